/* What air and water do to one body. */
#pragma once

#include "collision/kept_apart.h"
#include "commands/limits.h"
#include "fields/fields.h"

/* `wetted` is the share of the body that is in the fluid. */
void tac_drag_body(const tac_world *world, const tac_body *body, const tac_field_state *fluid,
                   tac_fixed wetted);

bool tac_is_under_water(const tac_field_state *water, tac_vec3 point);

/* The share of a body's shapes that water meets. A character's capsule is mostly the room around its limbs,
 * and counts only as the volume that its mass has at its density. */
tac_fixed tac_solidity(const tac_world *world, const tac_body *body);

/* Buoyancy and drag, for a body whose centre is taken to be at `centre`. */
void tac_float_body(const tac_world *world, const tac_body *body, const tac_field_state *water,
                    tac_vec3 centre, tac_vec3 gravity);

/* Whether a shape stands in the way of air, water or a blast. */
static inline bool takes_up_room(const tac_body *body, const tac_collider *shape)
{
    return !shape->state.trigger && shape->state.use != TAC_USE_QUERIES &&
           !(body->state.has_legs && shape->state.index == TAC_TRUNK);
}
