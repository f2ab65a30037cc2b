/* Which pairs of shapes the broad phase already knows: a hash set with linear probing. */
#pragma once

#include "base/stamps.h"

typedef struct tac_pair_set {
    TAC_STAMPED_ARRAY(uint64_t) table; /* 0 marks an empty place; its count is a power of two, or 0 */
} tac_pair_set;

/* Makes room for `pairs` in all. */
bool tac_pair_set_reserve(tac_pair_set *set, const tac_host *host, uint64_t pairs);

/* The two slots differ, and their order does not matter. */
bool tac_pair_set_has(const tac_pair_set *set, uint32_t a, uint32_t b);
void tac_pair_set_add(tac_pair_set *set, uint32_t a, uint32_t b);
void tac_pair_set_remove(tac_pair_set *set, uint32_t a, uint32_t b);
