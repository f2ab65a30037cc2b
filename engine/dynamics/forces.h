/* Impulses, and forces and torques that are held for a number of ticks. */
#pragma once

#include "state/rows.h"

typedef struct tac_force_state {
    tac_id body;
    uint64_t serial; /* its place among the body's forces */
    uint64_t last_tick;
    tac_vec3 force, torque;
    tac_vec3 point; /* from the centre of mass, in the body */
    uint64_t input; /* as tac_input_axis numbers them */
    uint32_t frame, per_mass;
    tac_text key;
} tac_force_state;

extern const tac_kind tac_force_kind;

/* Releases those whose last tick is the one just made. */
void tac_release_spent_forces(tac_world *world);

/* What one substep does to a body's velocity, and to its spin as a speed: angular velocity about each
 * principal axis, times the radius of gyration there. */
typedef struct tac_kick {
    tac_vec3 linear, spin;
    tac_fixed kept[2]; /* the share of each that drag leaves */
    bool forced;       /* the body must stay awake */
    bool supports;
} tac_kick;

/* The kick of the world's gravity, which is all that most bodies get. */
tac_vec3 tac_fall_per_substep(const tac_world *world);

static inline tac_kick kick_of_fall(tac_vec3 fall)
{
    return (tac_kick){.linear = fall, .kept = {TAC_ONE, TAC_ONE}};
}

static inline bool may_do_more_than_fall(const tac_world *world, const tac_body_state *body)
{
    return body->gravity_scale != TAC_ONE || body->space != TAC_NO_ID || world->pushes.count > 0 ||
           row_count(world, TAC_KIND_FORCE) > 0;
}

/* Turns that kick into an awake dynamic body's own: of its gravity, its held forces and this tick's pushes.
 */
void tac_add_forces(tac_kick *kick, const tac_world *world, const tac_body *body, const tac_axes *principal);

/* A change of velocity that an impulse gives a body. */
tac_vec3 tac_velocity_from(const tac_body *body, tac_vec3 impulse);

/* Applies an impulse over mass at a point in the world. The speeds are left for the caller to limit. */
void tac_strike(const tac_world *world, tac_body *body, tac_vec3 velocity, tac_vec3 point);
