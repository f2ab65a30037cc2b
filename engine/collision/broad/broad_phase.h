/* Finds the pairs of shapes that may touch. */
#pragma once

#include "state/world.h"

/* Makes a pair of every two shapes whose fat bounds have come to overlap. Changes no state, so a failure
 * leaves the world at its last whole tick. */
tac_status tac_find_new_pairs(tac_world *world, tac_error *error);

/* How many dynamic bodies have a shape whose swept bounds hold the point. */
uint32_t tac_dynamic_bodies_over(const tac_world *world, tac_vec3 point);
