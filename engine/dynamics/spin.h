/* How a body's rotation follows from its spin. */
#pragma once

#include "state/world.h"

/* `rotation` after a further `turn`, in the world. */
tac_quat tac_turned(tac_quat rotation, tac_vec3 turn);

/* Whether a body with these radii of gyration turns about a fixed axis, as a ball does. */
static inline bool is_round(tac_vec3 gyration)
{
    return gyration.x == gyration.y && gyration.y == gyration.z;
}

/* For any other body: ends a tick in which the body's angular velocity rose by `gained` and summed to `turn`,
 * both about the `principal` axes that it began the tick with. */
void tac_turn_body(tac_body *body, const tac_axes *principal, tac_vec3 turn, tac_vec3 gained);
