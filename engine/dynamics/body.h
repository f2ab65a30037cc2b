/* A body's life: joining the world, being changed by a command, and leaving. */
#pragma once

#include "commands/limits.h"
#include "state/world.h"

bool tac_reserve_bodies(tac_world *world, uint32_t bodies, uint32_t shapes);

/* Returns the slot. Wakes nothing. */
uint32_t tac_add_body(tac_world *world, const tac_body_state *state, tac_parts shapes,
                      const tac_inertia *inertia);

/* For a body that has none, and whose state is set. */
void tac_give_shapes(tac_world *world, uint32_t slot, tac_parts shapes, const tac_inertia *inertia);

/* Takes its shapes, contacts, joints, rows and data with it, and wakes what it touched. */
void tac_remove_body(tac_world *world, uint32_t slot);

/* Brings all that follows from a body's pose and velocity up to date, after a command changed them. */
void tac_refresh_body(tac_world *world, uint32_t slot);

/* limit_length, for a vector that is seldom near its limit. */
static inline tac_vec3 limit_speed(tac_vec3 speed, tac_fixed limit)
{
    /* Quicker than the largest part, and no smaller. */
    tac_fixed bound = magnitude(speed.x) | magnitude(speed.y) | magnitude(speed.z);
    return bound <= limit / 2 ? speed : limit_length(speed, limit);
}

/* To the world's top speed, and to the axes that are not locked. */
void tac_limit_speeds(const tac_world *world, tac_body_state *body, tac_fixed reach);

static inline tac_vec3 origin_of(const tac_body_state *body)
{
    return is_zero(body->local_centre) ? body->centre
                                       : subtract(body->centre, rotate(body->rotation, body->local_centre));
}

static inline void set_origin(tac_body_state *body, tac_vec3 origin)
{
    body->centre = add(origin, rotate(body->rotation, body->local_centre));
}

/* Of the point of the body that is now at a point of the world. */
static inline tac_vec3 velocity_of_point(const tac_body_state *body, tac_vec3 point)
{
    tac_vec3 circling = cross_saturated(body->angular_velocity, subtract(point, body->centre));
    return add(body->velocity, limit_length(circling, TAC_MAX_SPEED));
}

static inline bool is_moving(const tac_body_state *body)
{
    return !is_zero(body->velocity) || !is_zero(body->angular_velocity);
}

/* The body's principal axes of inertia, in the world. */
static inline tac_axes principal_axes_of(const tac_body *body)
{
    tac_quat principal = body->inertia.principal;
    return tac_axes_of(is_unturned(principal) ? body->state.rotation
                                              : compose(body->state.rotation, principal));
}
