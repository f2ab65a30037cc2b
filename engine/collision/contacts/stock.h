/* Hands out manifolds, and takes them back, on several threads at once. The world's pool learns of it all
 * afterwards. A pair either gains patches or loses them, so the room for `most_patches` is enough. */
#pragma once

#include <stdatomic.h>

#include "collision/broad/pairs.h"

typedef struct tac_stock {
    _Atomic uint32_t taken, returned;
    uint32_t *returns; /* has room for every manifold */
} tac_stock;

static inline uint32_t take_manifold(const tac_world *world, tac_stock *stock)
{
    uint32_t earlier = atomic_fetch_add_explicit(&stock->taken, 1, memory_order_relaxed);
    uint32_t vacant = world->vacant_manifolds.count;
    uint32_t slot = earlier < vacant ? world->vacant_manifolds.items[vacant - 1 - earlier]
                                     : world->manifolds.count + (earlier - vacant);
    world->manifolds.items[slot] = (tac_manifold){.next_patch = TAC_NONE};
    return slot;
}

static inline void return_manifold(tac_stock *stock, uint32_t slot)
{
    stock->returns[atomic_fetch_add_explicit(&stock->returned, 1, memory_order_relaxed)] = slot;
}

/* Once the threads are done. */
static inline void settle_stock(tac_world *world, tac_stock *stock)
{
    uint32_t taken = stock->taken, returned = stock->returned;
    uint32_t reused = (uint32_t)least(taken, world->vacant_manifolds.count);
    world->vacant_manifolds.count -= reused;
    world->manifolds.count += taken - reused;
    for (uint32_t i = 0; i < returned; i++)
        tac_release_manifold(world, stock->returns[i]);
}
