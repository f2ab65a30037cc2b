/* The pool of pairs, and the sorted list of those that a step must look at. */
#pragma once

#include "state/world.h"

static inline bool may_pair(const tac_collider *a, const tac_collider *b)
{
    return a->body != b->body && (a->body_type == TAC_DYNAMIC || b->body_type == TAC_DYNAMIC) &&
           filters_block(&a->filter, &b->filter);
}

/* How many patches a pair of these can have. */
static inline uint32_t patches_of(const tac_collider *a, const tac_collider *b)
{
    return is_triangulated(&a->solid) || is_triangulated(&b->solid) ? TAC_MAX_PATCHES : 1;
}

/* How many materials their patches can have. */
uint32_t tac_material_count(const tac_collider *a, const tac_collider *b);

static inline uint32_t pair_count(const tac_world *world)
{
    return world->pairs.count - world->vacant_pairs.count;
}

bool tac_reserve_pairs(tac_world *world, uint64_t more, uint64_t more_patches);

/* Returns the pair's slot. The lists must not be stale, or they could still name that slot. */
uint32_t tac_add_pair(tac_world *world, uint32_t shape, uint32_t other_shape);
void tac_remove_pair(tac_world *world, uint32_t slot);

/* The manifold must be in no chain. */
void tac_release_manifold(tac_world *world, uint32_t slot);

/* For a world being loaded, whose contacts come in order: a manifold for this patch, or TAC_NONE if it
 * is not the next of its pair. */
uint32_t tac_restore_patch(tac_world *world, uint32_t shape, uint32_t other_shape, uint32_t patch);

/* Queues a pair for `active`, unless it is listed already. */
void tac_activate_pair(tac_world *world, uint32_t slot);

/* Drops from the lists the pairs that have gone or fallen asleep, and forgets those that have parted. */
void tac_freshen_lists(tac_world *world);

/* Moves the waiting pairs to the end of `active`. */
void tac_admit_waiting(tac_world *world);

/* Sorts `active`, whose first `sorted` pairs are in order. Takes room for all its pairs from the scratch. */
void tac_sort_active(tac_world *world, uint32_t sorted);
