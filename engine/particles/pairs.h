/* Particles against each other: the spatial hash, the colours, and the impulses that outlast a substep. */
#pragma once

#include "particles/kernel.h"

enum { TAC_PAIR_COLOURS = 32 };

typedef struct tac_grain_pairs {
    tac_grain_hash hash;
    struct tac_grain_spot *unsorted; /* spots and buckets, by index in the medium */
    uint32_t *ranks;   /* in the swarm, by index in the medium; TAC_NONE for one that has gone */
    uint32_t *taken;   /* a bit for each colour that a particle has a pair of */
    uint8_t *colours;  /* of the pairs as they are listed */
    uint32_t *entries; /* and where each is among all the neighbours */
    tac_pair_list *lists;
    tac_pair_block *blocks;
    uint32_t most_pairs;
    uint32_t first_blocks[TAC_PAIR_COLOURS + 1];
} tac_grain_pairs;

tac_grain_pairs tac_carve_grain_pairs(uint32_t capacity, tac_carver *carver);

/* Sets the swarm's `order` and `count`: by bucket, so that neighbours lie near each other in memory. */
void tac_sort_grains(tac_swarm *swarm, tac_grain_pairs *pairs);

/* Adds the impulses that it remembers to the swarm's gains. */
void tac_find_grain_pairs(const tac_swarm *swarm, tac_grain_pairs *pairs);

void tac_solve_grain_pairs(const tac_swarm *swarm, const tac_grain_pairs *pairs, bool is_last);

/* After the last sweep. */
void tac_remember_grain_pairs(const tac_swarm *swarm, const tac_grain_pairs *pairs);
