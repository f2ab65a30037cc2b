#pragma once

#include "collision/broad/colliders.h"
#include "collision/narrow/approach.h"

/* The patches in which two colliders touch or are about to, in world axes. Returns how many. Their solids are
 * at least `distance` apart, if that is above 0. */
uint32_t tac_find_touches(const tac_world *world, const tac_collider *first, const tac_collider *second,
                          tac_tick_scale tick, tac_touch touches[TAC_MAX_PATCHES], tac_fixed *distance);

/* Contacts begin within this gap even for a pair at rest. */
static inline tac_fixed margin_between(const tac_collider *a, const tac_collider *b)
{
    return TAC_MARGIN_IN_SLOPS * least(a->slop, b->slop);
}
