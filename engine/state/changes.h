/* Keeps track of what changes in a world's large arrays, so that a copy takes only that: see base/stamps.h.
 */
#pragma once

#include "state/world.h"

/* A world starts a family of its own, and joins that of each world that it is copied from. Stamps can be
 * compared only within one. */
bool tac_found_family(tac_world *world);
void tac_join_family(tac_world *world, const tac_world *member);
void tac_leave_family(tac_world *world);

/* Before a step or a command. Returns false if memory ran out. */
bool tac_begin_change(tac_world *world);

/* Every object then counts as changed. */
void tac_forget_stamps(tac_world *world);

/* With its shapes. */
static inline void stamp_body(tac_world *world, uint32_t slot)
{
    if (world->bodies.stamps.of_runs.count == 0)
        return;
    TAC_STAMP(world->bodies, slot);
    TAC_EACH_SHAPE (shape, world, &world->bodies.items[slot])
        TAC_STAMP(world->shapes, shape);
}

/* The stages of a step stamp nothing that is awake. This does, for them all. */
void tac_stamp_awake(tac_world *world);
