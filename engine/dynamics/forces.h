/* Impulses, and forces and torques that are held for a number of ticks. */
#pragma once

#include "state/rows.h"

typedef struct tac_force_state {
    tac_id body;
    uint64_t serial; /* its place among the body's forces */
    uint64_t last_tick;
    tac_vec3 force, torque; /* in the world */
    tac_vec3 point;         /* from the centre of mass, in the body */
} tac_force_state;

extern const tac_kind tac_force_kind;

/* Gives the force its serial. Needs room for it. */
void tac_hold_force(tac_world *world, tac_force_state held);

/* Releases those whose last tick is the one just made. */
void tac_release_spent_forces(tac_world *world);

/* A change of a body's velocity, and of its spin as a speed: angular velocity about each principal
 * axis, times the radius of gyration there. */
typedef struct tac_kick {
    tac_vec3 linear, spin;
    bool forced; /* a held force is part of it */
} tac_kick;

/* What gravity, the held forces and this tick's pushes do to an awake dynamic body in one substep. */
tac_kick tac_kick_per_substep(const tac_world *world, const tac_body *body, const tac_axes *principal);

/* Applies an impulse at a point in the world. The speeds are left for the caller to limit. */
void tac_strike(tac_body *body, tac_vec3 impulse, tac_vec3 point);
