/* Distances between solids, by slow and plain means, in long double. */
#pragma once

#include "engine/support/reference.h"

/* A box of half extents `core`, any of which may be 0, grown by a radius. A plane lies under y = 0. */
typedef struct real_solid {
    vec core, at;
    matrix frame;
    real radius;
    bool is_plane;
} real_solid;

/* Below 0 inside. */
real distance_to_point(const real_solid *solid, vec point);

/* How far `b` is clear of `a` along a unit direction. A plane must be `a`, and has only its normal. */
real clearance_along(const real_solid *a, const real_solid *b, vec direction);

/* The distance between them, or below 0, the shortest move that parts them. Two boxes that are apart may
 * be farther than this, since only their separating axes are tried. */
real distance_between(const real_solid *a, const real_solid *b);
