/* From add_joint to a joint in the world. */
#pragma once

#include "state/world.h"

/* `bodies` holds the ids of A, of B, and of the body whose input it follows. There is room for all that the
 * command needs. */
void tac_build_joint(tac_world *world, tac_id id, const tac_id bodies[3], const tac_add_joint *join);

/* A point of the world, from the origin of a body and in its axes. NULL stands for the world. */
tac_vec3 tac_point_in_body(const tac_body *body, tac_vec3 point);
