/* Between geometry as a tac_shape states it and as it is built. */
#pragma once

#include "geometry/solid.h"

typedef struct tac_geometry_limits {
    uint32_t hull_points, mesh_triangles, heights;
} tac_geometry_limits;

static inline tac_geometry_limits geometry_limits_of(const tac_world_state *world)
{
    return (tac_geometry_limits){world->max_hull_points, world->max_mesh_triangles, world->max_heights};
}

static inline bool holds_geometry(const tac_shape *shape)
{
    return shape->type == TAC_HULL || shape->type == TAC_MESH || shape->type == TAC_HEIGHT_FIELD;
}

/* How many material indices it takes: one for each triangle or cell. */
static inline uint64_t material_places(const tac_geometry_source *source)
{
    bool has_cells = source->rows > 0 && source->columns > 0;
    return has_cells ? (uint64_t)(source->rows - 1) * (source->columns - 1) : source->triangle_count;
}

static inline bool has_only_its_own_fields(const tac_geometry_source *source)
{
    if (source->type == TAC_HEIGHT_FIELD)
        return source->point_count == 0 && source->triangle_count == 0;
    return (source->rows | source->columns) == 0 && (source->spacing_x | source->spacing_z) == 0 &&
           (source->type == TAC_MESH || source->triangle_count == 0);
}

tac_status tac_check_source_size(const tac_geometry_source *source, tac_geometry_limits limits,
                                 tac_error *error);

/* The next three take a hull, mesh or height field that has passed the command table's checks. */

/* What tac_shape_build made of it, unless the shape has been changed since. Otherwise NULL. */
const tac_geometry *tac_built_geometry(const tac_shape *shape);

/* The checks that take one pass and no memory. */
tac_status tac_check_stated(const tac_shape *shape, tac_error *error);

/* Looks for a geometry before it is built. Gives NULL if it knows none. */
typedef const tac_geometry *tac_geometry_finder(const void *context, uint64_t hash);

typedef struct tac_geometry_supply {
    const tac_host *host;
    tac_geometry_limits limits;
    tac_geometry_finder *find; /* may be NULL */
    const void *context;
} tac_geometry_supply;

/* Gives the caller a reference to the shape's geometry, which is built only if it has to be. */
tac_status tac_obtain_geometry(const tac_shape *shape, const tac_geometry_supply *supply,
                               const tac_geometry **geometry, tac_error *error);

/* All of a shape but its materials and channel. Its arrays are the geometry's. */
tac_shape tac_shape_from_part(const tac_part *part);
