/* A growing queue whose items keep the numbers that they came with. */
#pragma once

#include <tactus/base.h>

/* Starts zeroed. It holds the items from `first` up to `end`; its owner drops one by raising `first`, and
 * frees `items`. */
typedef struct tac_ring {
    uint8_t *items;
    uint64_t capacity, first, end;
} tac_ring;

static inline void *tac_ring_at(const tac_ring *ring, uint64_t number, size_t item_size)
{
    return ring->items + (size_t)(number & (ring->capacity - 1)) * item_size;
}

static inline bool tac_ring_has(const tac_ring *ring, uint64_t number)
{
    return number >= ring->first && number < ring->end;
}

/* Adds zeroed items until it has `number`, and returns that one. NULL if memory ran out. */
void *tac_ring_reach(tac_ring *ring, uint64_t number, size_t item_size);
