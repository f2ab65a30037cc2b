/* The vertices of a box or a small hull, to test against many triangles. Most of the triangles under a body
 * are clear of it or meet it at a vertex, and its sketch shows so for a small part of the cost of finding
 * their gap. A vertex is posed only when the sketch cannot rule it out. */
#pragma once

#include "geometry/sketch_heights.h"
#include "geometry/solid.h"

typedef struct tac_cloud {
    const tac_sketch *sketch; /* NULL for any other solid */
    const tac_solid *solid;
    const tac_axes *axes;
    uint32_t posed; /* as bits */
    tac_vec3 points[TAC_SKETCH_POINTS];
    tac_sketch of_box;
} tac_cloud;

/* The solid stands at the origin. */
void tac_begin_cloud(tac_cloud *cloud, const tac_solid *solid, const tac_axes *axes);

tac_vec3 tac_cloud_point(tac_cloud *cloud, uint32_t index);

/* Along a direction of unit length or less. */
void tac_measure_cloud(const tac_cloud *cloud, tac_vec3 direction, tac_heights *heights);

/* `heights` are along `normal`, here and below. */
tac_vec3 tac_lowest_of_cloud(tac_cloud *cloud, const tac_heights *heights, tac_vec3 normal);

/* Whether a plane through one of the triangle's `edges`, as bits, keeps the solid `near` away from it
 * through all of its travel. `normal` is the triangle's, either way round. */
bool tac_cloud_clears_triangle(const tac_cloud *cloud, const tac_heights *heights, const tac_vec3 corners[3],
                               uint32_t edges, tac_vec3 normal, tac_fixed near, tac_vec3 travel);
