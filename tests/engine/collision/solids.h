/* Distances between solids, by slow and plain means, in long double. */
#pragma once

#include "engine/support/reference.h"

typedef struct real_face {
    vec normal;
    real offset;
} real_face;

/* A box of half extents `core`, any of which may be 0, grown by a radius; or the cylinder in that box; or
 * the hull of some points, which is a triangle if there are three. A plane lies under y = 0. */
typedef struct real_solid {
    vec core, at;
    matrix frame;
    real radius;
    bool is_plane, is_cylinder;
    const vec *points;
    const real_face *faces;
    uint32_t point_count, face_count;
} real_solid;

/* Below 0 inside. Outside a hull, it is the distance to the farthest plane of a face. */
real distance_to_point(const real_solid *solid, vec point);

/* The point farthest along a unit direction. Not for a plane. */
vec farthest_point(const real_solid *solid, vec direction);

/* How far `b` is clear of `a` along a unit direction. A plane must be `a`, and has only its normal. */
real clearance_along(const real_solid *a, const real_solid *b, vec direction);

/* For spheres, capsules, boxes and planes: the distance between them, or below 0, the shortest move that
 * parts them. Two boxes that are apart may be farther than this, since only their separating axes are tried.
 */
real distance_between(const real_solid *a, const real_solid *b);

/* For any two: the greatest clearance that a search finds, from `start` and from the normals of faces and
 * pairs of edges. The true distance is never less. */
real best_clearance(const real_solid *a, const real_solid *b, vec start);
