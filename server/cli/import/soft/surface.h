/* A mesh with a tree over its triangles, and what can be asked of it. It is on an integer grid, so that the
 * answers which must be exact are. */
#pragma once

#include "import/mesh.h"
#include "import/soft/exact.h"

typedef struct cli_surface {
    const cli_mesh *mesh;
    point origin;    /* of the grid, in the mesh */
    double steps;    /* in a metre */
    point *vertices; /* on the grid, as is all that follows */
    uint32_t *order; /* of the triangles. A node has a run of them, and each of its children half. */
    box *nodes;      /* the children of node i are 2 i and 2 i + 1, and the root is 1 */
} cli_surface;

/* The mesh's coordinates are whole numbers of steps, and it is under 2^27 of them across. */
cli_surface cli_make_surface(const cli_mesh *mesh, double steps);
void cli_surface_free(cli_surface *surface);

static inline point corner_of(const cli_surface *surface, uint32_t triangle, int corner)
{
    return surface->vertices[surface->mesh->triangles.items[triangle].corners[corner % 3]];
}

/* Twice its area long. */
static inline point normal_of(const cli_surface *surface, uint32_t triangle)
{
    return triangle_normal(corner_of(surface, triangle, 0), corner_of(surface, triangle, 1),
                           corner_of(surface, triangle, 2));
}

box cli_triangle_bounds(const cli_surface *surface, uint32_t triangle);

/* Visits at least the triangles whose bounds touch `wanted`, which the visitor may shrink. */
typedef void cli_triangle_visitor(void *context, uint32_t triangle);
void cli_visit_surface(const cli_surface *surface, const box *wanted, cli_triangle_visitor *visit,
                       void *context);

/* Of the site nearest to a point, if the surface is closed. */
bool cli_is_inside(const cli_surface *surface, point place);

/* False, and leaves `nearest` alone, if no point of the surface is within reach. */
bool cli_find_nearest(const cli_surface *surface, point place, double reach, point *nearest);

/* How far it is along a unit direction to the back of a triangle, or else `reach`. */
double cli_way_out(const cli_surface *surface, point from, point direction, double reach);
