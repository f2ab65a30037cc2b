/* Shapes of every kind, each both as the engine takes it and in long double. */
#pragma once

#include <tactus/query.h>

#include "engine/support/worlds.h"

enum { MOST_POINTS = 25, MOST_TRIANGLES = 120 };

typedef struct figure {
    tac_shape_type type;
    real size; /* about how far across */
    vec half;  /* the box that the radius grows; for a cylinder, the box that holds it */
    real radius;

    /* A hull's triangles are all that bound it. A height field has two for each cell, holes included. */
    vec points[MOST_POINTS];
    uint32_t triangles[MOST_TRIANGLES][3];
    bool is_hole[MOST_TRIANGLES];
    uint32_t point_count, triangle_count;

    vec centre;        /* a point of the figure, in its own frame */
    real inner_radius; /* of a ball about that which a convex figure holds */

    vec at;
    tac_quat rotation;
    matrix frame;
} figure;

extern const tac_shape_type every_kind[8];
extern const tac_shape_type convex_kinds[5];

/* If `tidy`, its lengths are on a coarse binary grid and it is turned by right angles or not at all, so
 * that faces, edges and corners line up exactly with those of other tidy figures. */
figure random_figure(tac_shape_type type, real size, vec at, bool tidy);

/* Rounds to the grid of tidy figures of that size. */
vec tidied(vec point, real size);

/* Half the time near the world's origin, and otherwise anywhere in it. */
vec random_place(void);

/* It is built, and lasts as long as the test. */
tac_shape shape_of(const figure *form);
tac_id spawn_figure(tac_world *world, const figure *form, tac_body_type type);

bool has_triangles(const figure *form);
vec in_world(const figure *form, vec local);
void corners_of(const figure *form, uint32_t triangle, vec corners[3]);

/* A corner, the middle of an edge or a point near the figure. */
vec random_target(const figure *form, bool tidy);

tac_query ray_query(vec origin, vec direction, real max_distance);

/* For TAC_FIND_CLOSEST. Also checks that TAC_FIND_ANY agrees. */
bool ask(const tac_world *world, tac_query query, tac_hit *hit);
