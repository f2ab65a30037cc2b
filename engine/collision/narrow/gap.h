/* The distance between two solids, and when a moving one first reaches another. All in A's frame.
 * A is a convex solid, a plane or a triangle; B is a convex solid. */
#pragma once

#include "geometry/solid.h"

typedef struct tac_gap {
    tac_fixed distance; /* below 0, the depth of the overlap */
    tac_vec3 normal;    /* from A to B */
    tac_vec3 on_b;      /* A's point is `distance` back along the normal */
} tac_gap;

/* Solids farther apart than `margin` may be given a smaller distance that is still over the margin, with a
 * rough normal and no point. Distances are good to 0.01 mm plus 6e-8 of the span of the pair.
 * Near the middle of a cylinder or of a hull of many points, the way out may be a little longer than need be.
 */
tac_gap tac_find_gap(const tac_solid *a, const tac_solid *b, const tac_pose *b_in_a, tac_fixed margin);

/* Slides B along `travel`, without turning. If it comes to touch A, gives the share of the travel that it
 * took and the gap there, which is within 0.05 mm of 0. Solids that overlap at the start give share 0. */
bool tac_first_touch(const tac_solid *a, const tac_solid *b, const tac_pose *b_in_a, tac_vec3 travel,
                     tac_fixed *share, tac_gap *gap);
