/* The vertices of a box or a small hull, posed once, to test against many triangles. Most of the triangles
 * under a body are clear of it or meet it at a vertex, and this shows so for a tenth of the cost of
 * finding their gap. */
#pragma once

#include "geometry/solid.h"

enum { TAC_CLOUD_POINTS = 32 };

typedef struct tac_cloud {
    uint32_t count;                      /* 0 for any other solid */
    int64_t points[TAC_CLOUD_POINTS][3]; /* with 24 fraction bits */
    int64_t heights[TAC_CLOUD_POINTS];   /* along the last normal, likewise */
} tac_cloud;

/* The solid stands at the origin. */
void tac_pose_cloud(tac_cloud *cloud, const tac_solid *solid, const tac_axes *axes);

static inline tac_vec3 cloud_point(const tac_cloud *cloud, uint32_t index)
{
    const int64_t *point = cloud->points[index];
    return (tac_vec3){point[0] * 256, point[1] * 256, point[2] * 256};
}

/* Takes the heights along a unit normal, and returns the lowest vertex. */
uint32_t tac_measure_cloud(tac_cloud *cloud, tac_vec3 normal);

/* The vertices whose heights are `level` or less, as bits. */
uint32_t tac_cloud_below(const tac_cloud *cloud, tac_fixed level);

/* Whether a plane through an edge of the triangle keeps the solid `near` away from it through all of its
 * travel. `normal` is the triangle's, either way round, and was last given to tac_measure_cloud. */
bool tac_cloud_clears_triangle(const tac_cloud *cloud, const tac_vec3 corners[3], tac_vec3 normal,
                               tac_fixed near, tac_vec3 travel);
