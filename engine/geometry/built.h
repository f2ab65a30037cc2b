/* What stands behind a tac_geometry, for its builders and walkers. */
#pragma once

#include <stdatomic.h>

#include "geometry/geometry.h"

/* 4,096 cells a side halve to one in 12 steps. */
enum { TAC_HEIGHT_LEVELS = 13 };

typedef struct tac_height_range {
    int32_t low, high;
} tac_height_range;

enum { TAC_BOX_GRID_BITS = 24 };

/* Steps of 2^shift in Q32.32, over a box about the origin. Its coordinates are within ±2^24. */
typedef struct tac_grid {
    tac_vec3 half_extents;
    int shift;
} tac_grid;

typedef struct tac_built {
    tac_geometry geometry;
    _Atomic uint32_t references;
    tac_host host;
    void *derived; /* the one block that holds whatever was derived from the source */

    tac_grid grid; /* of a mesh or height field */
    const union tac_mesh_node *nodes;
    uint32_t root_kind;                                /* what node 0 is; see mesh.h */
    const tac_height_range *levels[TAC_HEIGHT_LEVELS]; /* level n, from 1, has blocks of 2^n cells a side */
} tac_built;

static inline const tac_built *built_of(const tac_geometry *geometry)
{
    return (const tac_built *)geometry;
}

/* Called once. The block starts a cache line. NULL: out of memory. */
void *tac_allocate_derived(tac_built *built, size_t size);

/* Sets the centre, half extents and grid of a mesh or height field. */
void tac_set_bounds(tac_built *built, tac_vec3 low, tac_vec3 high);

/* Each has a checked source in `built`, and leaves the cleaning up of `built` to its caller. */
tac_status tac_build_hull(tac_built *built, tac_error *error);
tac_status tac_build_mesh(tac_built *built, tac_error *error);
tac_status tac_build_height_field(tac_built *built, tac_error *error);

void tac_visit_mesh(const tac_built *built, const tac_box_sweep *sweep, tac_triangle_visitor *visit,
                    void *context);
void tac_visit_height_field(const tac_built *built, const tac_box_sweep *sweep, tac_triangle_visitor *visit,
                            void *context);

/* The number of bits that `value` takes. */
static inline int bit_length(uint64_t value)
{
    return value ? 64 - __builtin_clzll(value) : 0;
}

static inline tac_vec3 midway(tac_vec3 a, tac_vec3 b)
{
    return (tac_vec3){(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2};
}

/* For the box between `low` and `high`, once the origin is moved midway between them. */
static inline tac_grid grid_between(tac_vec3 low, tac_vec3 high)
{
    tac_vec3 centre = midway(low, high);
    tac_vec3 half = most_each(subtract(high, centre), subtract(centre, low));
    return (tac_grid){half, (int)most(bit_length((uint64_t)largest_part(half)) - TAC_BOX_GRID_BITS, 0)};
}
