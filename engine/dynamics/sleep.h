/* Sleeping and waking. Dynamic bodies that touch or are joined do both together. A body of another type is
 * awake exactly while it has a velocity. */
#pragma once

#include "state/world.h"

/* Adds the body to `awake` or takes it out, to match its state. */
void tac_list_if_awake(tac_world *world, uint32_t slot);

/* Wakes a sleeping dynamic body and all that it is in touch with, directly or through others. */
void tac_wake_island(tac_world *world, uint32_t slot);

/* Before a command changes or removes a body: wakes it, or if it is not dynamic, what touches it. */
void tac_wake_around(tac_world *world, uint32_t slot);

/* The same, for a body that is not about to be changed and hashed again. */
void tac_rouse(tac_world *world, uint32_t slot);
void tac_wake_all(tac_world *world);

/* After a body that is not dynamic has appeared somewhere: wakes what it may now touch. */
void tac_wake_overlapping(tac_world *world, uint32_t slot);

/* How a body moved in a tick. The means include what contacts did to push it clear. */
typedef struct tac_motion {
    tac_vec3 first_velocity, mean_velocity, mean_angular_velocity;
    bool touching;
} tac_motion;

/* Counts a tick of stillness, or starts again. */
void tac_note_stillness(const tac_world *world, tac_body *body, const tac_motion *motion);

static inline uint32_t ticks_to_sleep(const tac_world *world)
{
    return (world->state.tick_rate + 1) / 2;
}

/* Takes the bodies that this step put to sleep out of `awake`. */
void tac_unlist_sleepers(tac_world *world);
