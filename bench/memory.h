/* An allocator for one world, which can tell how much of its memory the world has used. A world reserves room
 * for the worst tick that it could have, and the system gives it only the pages that it writes. */
#pragma once

#include <tactus/world.h>

typedef struct ledger {
    struct block *first;
} ledger;

typedef struct footprint {
    size_t written, reserved; /* bytes; a page counts as written unless it is all zeros */
    uint32_t contacts;        /* patches that touch */
} footprint;

/* For tac_host.reallocate, with a ledger as its context. */
void *ledger_reallocate(void *context, void *memory, size_t size);

footprint footprint_of(const tac_world *world, const ledger *blocks);
