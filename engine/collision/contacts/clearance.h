/* Half of the pairs in a heap have boxes that overlap and shapes that do not. Such a pair is left alone until
 * its shapes have moved enough to close the distance that was last found between them.
 *
 * This is a cache, and so may skip only searches that would find nothing. The narrow phase finds a touch only
 * between solids that are within its `near`, a quarter of a slop, and twice the rough length of their travel.
 */
#pragma once

#include "collision/contacts/touches.h"

/* An odometer stops here, after a million kilometres or so, and its pairs are then searched every tick. */
#define TAC_LAST_READING (INT64_C(1) << 60)

/* No more than this is remembered, so no longer move need be counted. */
#define TAC_MOST_CLEARANCE TAC_WHOLE(16)

/* Adds to a collider's odometer at least as far as any of its points goes on the way to a new pose. */
static inline void note_move(tac_collider *collider, const tac_pose *to)
{
    const tac_pose *from = &collider->pose;
    tac_vec3 turn = TAC_ZERO;
    for (int i = 0; i < 3; i++)
        if (part_at(&collider->solid.core, i) > 0)
            turn = add(turn, absolute(subtract(to->axes.axis[i], from->axes.axis[i])));
    tac_fixed move = rough_length(subtract(to->position, from->position)) +
                     mul(turn.x + turn.y + turn.z, largest_part(collider->solid.core)) + 4;
    collider->odometer = least(collider->odometer + least(move, TAC_MOST_CLEARANCE), TAC_LAST_READING);
}

/* A collider's part in how far ahead the narrow phase looks. Rough lengths differ by a quarter between
 * frames. */
static inline tac_fixed stir_of(const tac_collider *collider)
{
    return collider->swing + rough_length(collider->travel) * 5 / 2;
}

/* For solids that have been found to be `distance` apart or more. */
static inline tac_fixed clear_until(const tac_collider *a, const tac_collider *b, tac_fixed distance)
{
    if (most(a->odometer, b->odometer) > TAC_LAST_READING - TAC_MOST_CLEARANCE)
        return 0;
    tac_fixed size = a->outer_radius + b->outer_radius, margin = margin_between(a, b);
    /* Boxes with edges that are all but parallel can seem to overlap from a 28th of their size away. */
    if (a->solid.type == TAC_BOX && b->solid.type == TAC_BOX)
        margin = most(margin, size / 24);
    return a->odometer + b->odometer + least(distance, TAC_MOST_CLEARANCE) - margin -
           least(a->slop, b->slop) / 4 - (size >> 19);
}

static inline bool is_still_clear(const tac_active_pair *pair, const tac_collider *a, const tac_collider *b,
                                  tac_tick_scale tick)
{
    return a->odometer + a->stir + b->odometer + b->stir + tick.fall < pair->clear_until;
}
