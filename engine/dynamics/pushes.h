/* Forces that are worked out afresh in each tick, before the solve, and so are never state. */
#pragma once

#include "state/world.h"

/* Far past what can leave a body under its top speed, and small enough that pushes sum in range. */
#define TAC_LARGEST_PUSH TAC_WHOLE(10000000)

bool tac_reserve_pushes(tac_world *world);

/* After the last body has woken. */
void tac_clear_pushes(tac_world *world);

/* The body is awake and dynamic. */
static inline tac_push *push_on(const tac_world *world, const tac_body *body)
{
    return &world->pushes.items[body->awake_index];
}

/* A force over the body's mass, at a lever from its centre. */
void tac_push_at(const tac_world *world, const tac_body *body, tac_vec3 acceleration, tac_vec3 lever);

/* The velocity that a body at rest would gain at a lever, along a unit direction, from a unit of impulse over
 * mass there. `spin` gets the angular velocity. */
tac_fixed tac_response_at(const tac_body *body, const tac_axes *principal, tac_vec3 lever, tac_vec3 direction,
                          tac_vec3 *spin);
