#include "commands/stated.h"

#include <tactus/internal/world.h>

#include "base/array.h"
#include "base/try.h"
#include "commands/record.h"
#include "commands/table.h"
#include "geometry/source.h"

/* Without the holes. */
static tac_geometry_source source_of(const tac_shape *shape)
{
    const tac_geometry_source whole = {.type = shape->type,
                                       .points = shape->points,
                                       .point_count = shape->point_count,
                                       .triangles = shape->triangles,
                                       .triangle_count = shape->triangle_count,
                                       .heights = shape->heights,
                                       .rows = shape->rows,
                                       .columns = shape->columns,
                                       .spacing_x = shape->spacing[0],
                                       .spacing_z = shape->spacing[1],
                                       .materials =
                                           shape->material_rows > 0 ? shape->material_indices : NULL};
    return tac_trim_source(&whole);
}

static void point_at(tac_shape *shape, const tac_geometry *geometry)
{
    const tac_geometry_source *source = &geometry->source;
    shape->built = geometry;
    shape->points = source->points;
    shape->point_count = source->point_count;
    shape->triangles = source->triangles;
    shape->triangle_count = source->triangle_count;
    shape->material_indices = source->materials;
    shape->material_rows = source->materials ? source->triangle_count : 0;
    if (source->type != TAC_HEIGHT_FIELD)
        return;
    shape->heights = source->heights;
    shape->rows = source->rows;
    shape->columns = source->columns;
    shape->spacing[0] = source->spacing_x;
    shape->spacing[1] = source->spacing_z;
    shape->holes = NULL;
    shape->hole_count = 0;
    shape->material_rows = source->materials ? source->rows - 1 : 0;
    shape->material_columns = source->materials ? source->columns - 1 : 0;
}

static uint32_t holes_in(const tac_shape *shape)
{
    return shape->type == TAC_HEIGHT_FIELD ? shape->hole_count : 0;
}

const tac_geometry *tac_built_geometry(const tac_shape *shape)
{
    if (!shape->built || holes_in(shape) > 0)
        return NULL;
    const tac_geometry_source a = source_of(shape);
    const tac_geometry_source *b = &shape->built->source;
    bool same_grid = a.heights == b->heights && a.rows == b->rows && a.columns == b->columns &&
                     a.spacing_x == b->spacing_x && a.spacing_z == b->spacing_z;
    bool same_points = a.points == b->points && a.point_count == b->point_count;
    bool same_triangles = a.triangles == b->triangles && a.triangle_count == b->triangle_count;
    bool same =
        a.type == TAC_HEIGHT_FIELD ? same_grid : same_points && (a.type == TAC_HULL || same_triangles);
    return same && a.type == b->type && a.materials == b->materials ? shape->built : NULL;
}

static tac_status check_count(const char *field, uint64_t count, uint64_t limit, const char *setting,
                              tac_error *error)
{
    if (count <= limit)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_LIMIT, field,
                    "has %U, and the world's %s allows %U; simplify it or split it", count, setting, limit);
}

tac_status tac_check_source_size(const tac_geometry_source *source, tac_geometry_limits limits,
                                 tac_error *error)
{
    if (source->type == TAC_HULL)
        return check_count("points", source->point_count, limits.hull_points, "max_hull_points", error);
    if (source->type == TAC_HEIGHT_FIELD)
        return check_count("heights", (uint64_t)source->rows * source->columns, limits.heights, "max_heights",
                           error);
    if (check_count("triangles", source->triangle_count, limits.mesh_triangles, "max_mesh_triangles",
                    error) != TAC_OK)
        return TAC_ERROR_LIMIT;
    return check_count("vertices", source->point_count, 3 * (uint64_t)limits.mesh_triangles,
                       "max_mesh_triangles", error);
}

static tac_status check_material_counts(const tac_shape *shape, tac_error *error)
{
    if (shape->type == TAC_HULL || shape->material_rows == 0)
        return TAC_OK;
    if (shape->type == TAC_MESH && shape->material_rows != shape->triangle_count)
        return tac_fail(error, TAC_ERROR_INVALID, "triangle_materials",
                        "has %u items for %u triangles; give each one", shape->material_rows,
                        shape->triangle_count);
    if (shape->type == TAC_HEIGHT_FIELD &&
        (shape->material_rows != shape->rows - 1 || shape->material_columns != shape->columns - 1))
        return tac_fail(error, TAC_ERROR_INVALID, "cell_materials",
                        "has %u rows of %u for %u rows of %u heights; cells lie between heights, so give one "
                        "fewer each way",
                        shape->material_rows, shape->material_columns, shape->rows, shape->columns);
    return TAC_OK;
}

static tac_status check_holes(const tac_shape *shape, tac_error *error)
{
    for (size_t i = 0; i < holes_in(shape); i++) {
        const uint32_t *cell = &shape->holes[2 * i];
        if (cell[0] < shape->rows - 1 && cell[1] < shape->columns - 1)
            continue;
        tac_fail(error, TAC_ERROR_INVALID, "", "[%u, %u] is no cell: they run from [0, 0] to [%u, %u]",
                 cell[0], cell[1], shape->rows - 2, shape->columns - 2);
        tac_error_within_item(error, "holes", i);
        return TAC_ERROR_INVALID;
    }
    return TAC_OK;
}

tac_status tac_check_stated(const tac_shape *shape, tac_error *error)
{
    tac_status status = check_material_counts(shape, error);
    if (status != TAC_OK || tac_built_geometry(shape))
        return status;
    tac_geometry_source source = source_of(shape);
    status = tac_check_source(&source, error);
    return status == TAC_OK ? check_holes(shape, error) : status;
}

/* Material indices with the holes among them, for the caller to free. */
static uint8_t *punch_holes(const tac_shape *shape, const tac_geometry_source *source, const tac_host *host)
{
    size_t count = (size_t)material_places(source);
    uint8_t *cells = tac_reallocate(host, NULL, count);
    if (!cells)
        return NULL;
    if (source->materials)
        memcpy(cells, source->materials, count);
    else
        memset(cells, 0, count);
    for (size_t i = 0; i < shape->hole_count; i++)
        cells[(size_t)shape->holes[2 * i] * (shape->columns - 1) + shape->holes[2 * i + 1]] = TAC_HOLE;
    return cells;
}

static tac_status find_or_build(const tac_geometry_source *source, const tac_geometry *built,
                                const tac_geometry_supply *supply, const tac_geometry **geometry,
                                tac_error *error)
{
    const tac_geometry *known =
        supply->find ? supply->find(supply->context, built ? built->hash : tac_hash_source(source)) : NULL;
    if (known && known != built && !tac_same_source(&known->source, source))
        return tac_fail(error, TAC_ERROR_TAKEN, "type",
                        "another geometry of this world has the same hash; change any one number in it");
    if (!known && !built)
        return tac_build_geometry(source, supply->host, geometry, error);
    *geometry = known ? known : built;
    tac_retain_geometry(*geometry);
    return TAC_OK;
}

tac_status tac_obtain_geometry(const tac_shape *shape, const tac_geometry_supply *supply,
                               const tac_geometry **geometry, tac_error *error)
{
    tac_geometry_source source = source_of(shape);
    tac_status status = tac_check_source_size(&source, supply->limits, error);
    if (status == TAC_OK)
        status = tac_check_stated(shape, error);
    if (status != TAC_OK)
        return status;
    if (holes_in(shape) == 0)
        return find_or_build(&source, tac_built_geometry(shape), supply, geometry, error);

    uint8_t *cells = punch_holes(shape, &source, supply->host);
    source.materials = cells;
    status = cells ? find_or_build(&source, NULL, supply, geometry, error) : tac_out_of_memory(error);
    tac_reallocate(supply->host, cells, 0);
    return status;
}

tac_shape tac_shape_from_part(const tac_part *part)
{
    const tac_shape_state *state = &part->state;
    tac_shape shape = tac_shape_of_state(state);
    shape.trigger = state->trigger;
    shape.events = state->events;
    shape.use = (tac_shape_use)state->use;
    if (part->geometry)
        point_at(&shape, part->geometry);
    return shape;
}

tac_status tac_shape_build(tac_shape *shape, const tac_settings *limits, const tac_host *host,
                           tac_error *error)
{
    tac_shape own;
    TRY(tac_schema_read(tac_shape_schema(), shape, 0, &own, error));
    if (!tac_shape_needs_building(&own))
        return TAC_OK;

    tac_settings settings = tac_settings_default();
    tac_host own_host;
    tac_status status = tac_schema_check(&tac_geometry_table, &own, error);
    if (status == TAC_OK && limits)
        status = tac_schema_read(tac_settings_schema(), limits, 0, &settings, error);
    if (status == TAC_OK)
        status = tac_read_host(host, &own_host, error);
    const tac_geometry_supply supply = {
        .host = &own_host,
        .limits = {settings.max_hull_points, settings.max_mesh_triangles, settings.max_heights}};
    const tac_geometry *geometry = NULL;
    if (status == TAC_OK)
        status = tac_obtain_geometry(&own, &supply, &geometry, error);
    if (geometry) {
        point_at(&own, geometry);
        tac_hand_out(shape, &own, sizeof own);
    }
    return status;
}

bool tac_shape_needs_building(const tac_shape *shape)
{
    return holds_geometry(shape) && !tac_built_geometry(shape);
}

void tac_shape_retain(const tac_shape *shape)
{
    if (shape->built)
        tac_retain_geometry(shape->built);
}

void tac_shape_release(tac_shape *shape)
{
    if (!shape->built)
        return;
    tac_release_geometry(shape->built);
    tac_schema_init(tac_shape_schema(), shape->type, shape, shape->size);
}

uint64_t tac_shape_geometry_hash(const tac_shape *shape)
{
    return shape->built ? shape->built->hash : 0;
}
