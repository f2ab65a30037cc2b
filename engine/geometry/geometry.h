/* Hulls, meshes and height fields. A geometry is immutable, and an exact function of its source, so many
 * shapes and many worlds can share one. Its coordinates are measured from its `centre`. */
#pragma once

#include <tactus/host.h>
#include <tactus/shape.h>

#include "geometry/sketch.h"
#include "math/rotation.h"

/* What a geometry is built from, as the user gave it. This is what is saved and hashed. */
typedef struct tac_geometry_source {
    uint32_t type; /* TAC_HULL, TAC_MESH or TAC_HEIGHT_FIELD */

    const tac_vec3 *points; /* a hull's points or a mesh's vertices */
    uint32_t point_count;
    const uint32_t *triangles; /* three indices each, counter-clockwise seen from outside */
    uint32_t triangle_count;

    const tac_fixed *heights; /* row by row; [i][j] stands at x = j * spacing_x, z = i * spacing_z */
    uint32_t rows, columns;
    tac_fixed spacing_x, spacing_z;

    /* NULL, or one for each cell or triangle: an index into its shape's materials, or TAC_HOLE. */
    const uint8_t *materials;
} tac_geometry_source;

/* What the formats hold. No setting can raise them. */
enum {
    TAC_MAX_HULL_POINTS = 4096,
    TAC_MAX_MESH_TRIANGLES = 4 * 1024 * 1024,
    TAC_MAX_MESH_VERTICES = 3 * TAC_MAX_MESH_TRIANGLES,
    TAC_MAX_HEIGHT_FIELD_SIDE = 4097
};

typedef struct tac_hull_face {
    tac_vec3 normal; /* outwards */
    tac_fixed offset;
    uint32_t first, count; /* in `face_vertices`, counter-clockwise seen from outside */
} tac_hull_face;

typedef struct tac_hull_vertex {
    tac_vec3 position;
    uint32_t first, count; /* in both `neighbours` and `vertex_faces` */
} tac_hull_vertex;

/* A position on a grid that spans its hull. Each part is within ±2^29. */
typedef struct tac_hull_point {
    int32_t x, y, z;
} tac_hull_point;

/* Faces that lie in one plane, to within the rounding of an imported model, are merged. Each is strictly
 * convex, and no vertex is above its plane. A vertex's neighbours run counter-clockwise, and its face i lies
 * between neighbours i and i + 1: so the edge to neighbour i has face i on its left, and face i - 1 on its
 * right. */
typedef struct tac_hull {
    const tac_hull_vertex *vertices;
    const tac_hull_face *faces;
    const uint16_t *face_vertices, *neighbours, *vertex_faces;
    uint32_t vertex_count, face_count;
    tac_fixed inner_radius; /* from the centre to the nearest face */
    tac_fixed outer_radius; /* and to the farthest vertex */

    /* For tac_hull_support: the vertices again, and the edges from before faces were merged. */
    const tac_hull_point *points;
    const uint16_t *first_link, *links;
    tac_sketch sketch; /* of the vertices, if they are few */

    tac_wide volume; /* with 48 fraction bits; saturates at 2^20 m³ */
    tac_axes spread; /* the mean of x x' over the solid, with lengths in units of outer_radius */
} tac_hull;

struct tac_geometry {
    tac_geometry_source source; /* points into the geometry's own memory */
    uint64_t hash;              /* of the source; never 0 */
    tac_vec3 centre;            /* in the shape: a hull's centroid, and otherwise the middle of its bounds */
    tac_vec3 half_extents;      /* about the centre */
    uint32_t material_count;    /* one more than the highest material index, or 0 */
    uint64_t size;              /* in bytes, all told */
    tac_hull hull;              /* if it is one */
};

/* Checks the source and builds from it, with one reference for the caller. Needs no world, so it can run on
 * any thread. A refusal names the field as a command has it, such as "triangles[7]". */
tac_status tac_build_geometry(const tac_geometry_source *source, const tac_host *host,
                              const tac_geometry **geometry, tac_error *error);

/* The checks of tac_build_geometry that take one pass and no memory. */
tac_status tac_check_source(const tac_geometry_source *source, tac_error *error);

uint64_t tac_hash_source(const tac_geometry_source *source);
bool tac_same_source(const tac_geometry_source *a, const tac_geometry_source *b);

/* Safe from any thread. The last release frees it, through the allocator that built it. */
void tac_retain_geometry(const tac_geometry *geometry);
void tac_release_geometry(const tac_geometry *geometry);

/* The vertex farthest along `direction`, which is shorter than 2. Exact. Large hulls climb from `start`,
 * which therefore decides ties. */
uint32_t tac_hull_support(const tac_hull *hull, tac_vec3 direction, uint32_t start);

/* One of a mesh or height field. None has zero area, but a sliver's may show only in wide products. */
typedef struct tac_triangle {
    tac_vec3 corners[3];
    uint32_t index; /* in the source; for a height field, twice the cell's, plus 0 or 1 */
    uint32_t material;
} tac_triangle;

/* A box that moves from `centre` to `centre` + `travel`. A ray has no extents; an overlap has no travel. */
typedef struct tac_box_sweep {
    tac_vec3 centre, half_extents, travel;
} tac_box_sweep;

/* Returns the share of the travel that is still of interest: TAC_ONE for all of it, below 0 to stop. The
 * least share so far holds. */
typedef tac_fixed tac_triangle_visitor(void *context, const tac_triangle *triangle);

/* Visits, once each, at least the triangles that the box touches, the nearer ones mostly first. The order
 * follows from the arguments alone. Allocates nothing. */
void tac_visit_triangles(const tac_geometry *geometry, const tac_box_sweep *sweep,
                         tac_triangle_visitor *visit, void *context);
