/* Impulses, and forces and torques that are held for a number of ticks. */
#pragma once

#include "state/world.h"

typedef struct tac_force_run {
    uint32_t first, count;
} tac_force_run;

/* Where a body's forces are in the world's list, or would be. */
tac_force_run tac_forces_on(const tac_world *world, tac_id body);

/* Gives the force its serial. Needs room for it. */
void tac_hold_force(tac_world *world, tac_force_state force);
void tac_release_forces_on(tac_world *world, tac_id body);

/* Releases those whose last tick is the one just made. */
void tac_release_spent_forces(tac_world *world);

/* A change of a body's velocity, and of its spin as a speed: angular velocity about each principal
 * axis, times the radius of gyration there. */
typedef struct tac_kick {
    tac_vec3 linear, spin;
} tac_kick;

/* What gravity and the held forces do to a dynamic body in one substep. */
tac_kick tac_kick_per_substep(const tac_world *world, const tac_body *body, const tac_axes *principal,
                              tac_force_run forces);

/* Applies an impulse at a point in the world. The speeds are left for the caller to limit. */
void tac_strike(tac_body *body, tac_vec3 impulse, tac_vec3 point);
