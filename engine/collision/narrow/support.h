/* The parts of a convex solid's core that lie farthest in a direction. All in the solid's own frame. */
#pragma once

#include "geometry/solid.h"

/* `direction` is of unit length. `hint` is where a hull's last search ended; start it at 0. */
tac_vec3 tac_support(const tac_solid *solid, tac_vec3 direction, uint32_t *hint);

/* The same for a posed solid, in its parent's frame. */
static inline tac_vec3 posed_support(const tac_solid *solid, const tac_pose *pose, tac_vec3 direction,
                                     uint32_t *hint)
{
    if (solid->type == TAC_SPHERE)
        return pose->position;
    return add(pose->position,
               out_of_frame(&pose->axes, tac_support(solid, into_frame(&pose->axes, direction), hint)));
}

/* A face with more corners is thinned out to these. */
enum { TAC_FEATURE_CORNERS = 32 };

/* A point, a segment, or a face with its corners in turn. */
typedef struct tac_feature {
    tac_vec3 normal; /* of a face; otherwise zero */
    uint32_t count;  /* 0 for a plane, which has no outline */
    tac_vec3 corners[TAC_FEATURE_CORNERS];
} tac_feature;

/* The face that looks most nearly along `direction` and holds the support, or a round solid's line. */
void tac_facing_feature(const tac_solid *solid, tac_vec3 direction, uint32_t *hint, tac_feature *feature);

/* Redraws a cylinder's cap with its corners crowded towards `point`, where an octagon would leave a small
 * solid near the rim with nothing under it. */
void tac_refine_cap(const tac_solid *cylinder, tac_vec3 point, tac_feature *cap);

/* Of unit length, by the right hand. */
tac_vec3 tac_triangle_normal(const tac_vec3 corners[3]);

/* The edges that `point` lies beyond, seen along an axis: bit i is for the edge from corner i to the next.
 * 0 if it is on the triangle or its border. */
uint32_t tac_edges_beyond(const tac_vec3 corners[3], int axis, tac_vec3 point);
