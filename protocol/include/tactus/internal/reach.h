/* Sizes as doubles, for judgements that never reach a world. */
#pragma once

#include <tactus/world.h>

TAC_API double tac_magnitude(tac_vec3 vector);

/* The radius about its body's origin that holds a shape. It is infinite for a plane, and for geometry that
 * the shape only names. */
TAC_API double tac_shape_reach(const tac_shape *shape);
