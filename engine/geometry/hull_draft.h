/* A hull while it is being built: a closed surface of triangles, exactly convex, over points on a grid.
 *
 * Lengths are in grid steps and positions within ±2^29, so a cross product of two edges is exact in 64 bits
 * and a volume in 128. Unit vectors are Q32.32, which makes a height along one a count of 2^-32 steps. */
#pragma once

#include "base/array.h"
#include "geometry/built.h"

typedef struct tac_draft_point {
    tac_vec3 position;
    int64_t roundness; /* 0 to 1 in Q2.30; see hull_wrap.c */
    uint32_t edge;     /* one that starts here; TAC_NONE unless this is a vertex */
    uint32_t degree;   /* how many edges of faces start here */
    uint32_t vertex;   /* its number in the finished hull */
} tac_draft_point;

/* Triangle t has the edges 3t to 3t + 2, counter-clockwise. */
typedef struct tac_draft_edge {
    uint32_t start, twin;
} tac_draft_edge;

typedef struct tac_draft_triangle {
    tac_vec3 normal;
    int64_t offset; /* INT64_MAX while the slot is vacant, so that nothing is above it */
    uint32_t face;
} tac_draft_triangle;

typedef struct tac_hull_draft {
    tac_vec3 origin; /* of the grid, in the shape */
    int shift;       /* a step is 2^shift of Q32.32 */
    int64_t tolerance;

    tac_draft_point *points;
    tac_draft_edge *edges;
    tac_draft_triangle *triangles;
    uint32_t point_count, triangle_count, face_count; /* vacant triangles count too */

    /* Room for each stage's lists: one entry for each triangle that there can be, and for each edge. */
    uint32_t *vacant, *queue, *edge_list;
    uint32_t vacant_count;
} tac_hull_draft;

/* The stages, in order. */
tac_status tac_wrap_points(tac_hull_draft *draft, tac_error *error);
void tac_merge_faces(tac_hull_draft *draft);

/* Sets the hull's volume, outer radius and spread. Returns its centroid, on the grid. */
tac_vec3 tac_weigh_hull(const tac_hull_draft *draft, tac_hull *hull);

static inline int64_t grid_dot(tac_vec3 a, tac_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline tac_vec3 grid_cross(tac_vec3 a, tac_vec3 b)
{
    return (tac_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Twice the area, along the normal. */
static inline tac_vec3 area_between(tac_vec3 a, tac_vec3 b, tac_vec3 c)
{
    return grid_cross(subtract(b, a), subtract(c, a));
}

/* A length on the grid, in Q32.32. */
static inline tac_vec3 off_grid(const tac_hull_draft *draft, tac_vec3 a)
{
    int64_t step = INT64_C(1) << draft->shift;
    return (tac_vec3){a.x * step, a.y * step, a.z * step};
}

static inline uint32_t next_edge(uint32_t edge)
{
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline uint32_t previous_edge(uint32_t edge)
{
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static inline tac_vec3 start_of(const tac_hull_draft *draft, uint32_t edge)
{
    return draft->points[draft->edges[edge].start].position;
}

static inline bool is_vacant(const tac_hull_draft *draft, uint32_t triangle)
{
    return draft->triangles[triangle].offset == INT64_MAX;
}

static inline tac_vec3 area_of(const tac_hull_draft *draft, uint32_t triangle)
{
    return area_between(start_of(draft, 3 * triangle), start_of(draft, 3 * triangle + 1),
                        start_of(draft, 3 * triangle + 2));
}

/* Whether the edge lies between two triangles of one face. */
static inline bool is_inner(const tac_hull_draft *draft, uint32_t edge)
{
    return draft->triangles[edge / 3].face == draft->triangles[draft->edges[edge].twin / 3].face;
}

/* The next edge that starts where this one does, counter-clockwise. */
static inline uint32_t turn_left(const tac_hull_draft *draft, uint32_t edge)
{
    return draft->edges[previous_edge(edge)].twin;
}

/* The edge after this one on the border of its face. */
static inline uint32_t next_on_border(const tac_hull_draft *draft, uint32_t edge)
{
    edge = next_edge(edge);
    while (is_inner(draft, edge))
        edge = next_edge(draft->edges[edge].twin);
    return edge;
}
