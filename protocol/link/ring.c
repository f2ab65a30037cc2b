#include "link/ring.h"

#include <stdlib.h>
#include <string.h>

static bool grow(tac_ring *ring, uint64_t needed, size_t item_size)
{
    tac_ring grown = *ring;
    for (grown.capacity = 8; grown.capacity < needed;)
        grown.capacity *= 2;
    grown.items = malloc((size_t)grown.capacity * item_size);
    if (!grown.items)
        return false;
    for (uint64_t number = ring->first; number < ring->end; number++)
        memcpy(tac_ring_at(&grown, number, item_size), tac_ring_at(ring, number, item_size), item_size);
    free(ring->items);
    *ring = grown;
    return true;
}

void *tac_ring_reach(tac_ring *ring, uint64_t number, size_t item_size)
{
    if (number - ring->first >= ring->capacity && !grow(ring, number - ring->first + 1, item_size))
        return NULL;
    for (; ring->end <= number; ring->end++)
        memset(tac_ring_at(ring, ring->end, item_size), 0, item_size);
    return tac_ring_at(ring, number, item_size);
}
