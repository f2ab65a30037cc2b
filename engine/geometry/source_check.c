/* Refuses a source that is past the limits or does not hold together, before any memory is spent on it. */
#include <tactus/command.h>
#include <tactus/internal/errors.h>

#include "geometry/geometry.h"

/* As far as a body may be from the origin. Two edges of 2^53 steps then multiply within a tac_wide. */
#define FARTHEST TAC_WHOLE(1000000)
#define FINEST_SPACING TAC_FRACTION(1, 10000)

static bool is_in_range(tac_fixed value)
{
    return value >= -FARTHEST && value <= FARTHEST;
}

static tac_status at_item(const char *list, size_t index, tac_status status, tac_error *error)
{
    tac_error_within_item(error, list, index);
    return status;
}

static tac_status refuse_coordinate(tac_fixed value, tac_error *error)
{
    return tac_fail(error, TAC_ERROR_INVALID, "", "%f is out of range: must be within ±%f m; check the unit",
                    value, FARTHEST);
}

static tac_status check_points(const tac_geometry_source *source, const char *field, tac_error *error)
{
    for (uint32_t i = 0; i < source->point_count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (!is_in_range(part(source->points[i], axis)))
                return at_item(field, i, refuse_coordinate(part(source->points[i], axis), error), error);
    return TAC_OK;
}

static tac_status check_hull(const tac_geometry_source *source, tac_error *error)
{
    uint32_t count = source->points ? source->point_count : 0;
    if (count == 0)
        return tac_fail(error, TAC_ERROR_INVALID, "points",
                        "is empty; a hull needs at least 4 points that are not in one plane");
    if (count < 4)
        return tac_fail(error, TAC_ERROR_INVALID, "points",
                        "has only %u, so the hull is flat; give at least 4 points that are not in one plane",
                        count);
    if (count > TAC_MAX_HULL_POINTS)
        return tac_fail(error, TAC_ERROR_LIMIT, "points",
                        "has %u points; the most for a hull is %u, so simplify the model or split it", count,
                        (uint32_t)TAC_MAX_HULL_POINTS);
    return check_points(source, "points", error);
}

static tac_status check_indices(const tac_geometry_source *source, tac_error *error)
{
    for (uint32_t i = 0; i < 3 * source->triangle_count; i++)
        if (source->triangles[i] >= source->point_count) {
            tac_fail(error, TAC_ERROR_INVALID, "",
                     "index %u is out of range: there are %u vertices, so an index must be from 0 to %u",
                     source->triangles[i], source->point_count, source->point_count - 1);
            return at_item("triangles", i / 3, TAC_ERROR_INVALID, error);
        }
    return TAC_OK;
}

static tac_status check_mesh(const tac_geometry_source *source, tac_error *error)
{
    if (source->triangle_count > TAC_MAX_MESH_TRIANGLES)
        return tac_fail(error, TAC_ERROR_LIMIT, "triangles",
                        "has %u triangles; the most for a mesh is %u, so split it into several",
                        source->triangle_count, (uint32_t)TAC_MAX_MESH_TRIANGLES);
    if (source->point_count > TAC_MAX_MESH_VERTICES)
        return tac_fail(error, TAC_ERROR_LIMIT, "vertices",
                        "has %u vertices; the most for a mesh is %u, so leave out those that are not used",
                        source->point_count, (uint32_t)TAC_MAX_MESH_VERTICES);
    if (!source->points || source->point_count == 0)
        return tac_fail(error, TAC_ERROR_INVALID, "vertices", "is empty; a mesh needs at least 3 vertices");
    if (!source->triangles || source->triangle_count == 0)
        return tac_fail(error, TAC_ERROR_INVALID, "triangles", "is empty; a mesh needs at least 1 triangle");
    tac_status status = check_points(source, "vertices", error);
    return status == TAC_OK ? check_indices(source, error) : status;
}

static tac_status check_spacing(tac_fixed spacing, uint32_t samples, tac_error *error)
{
    tac_fixed widest = FARTHEST / (samples - 1);
    if (spacing >= FINEST_SPACING && spacing <= widest)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, "spacing",
                    "%f is out of range: must be from %f to %f m, at which the field is %f m across", spacing,
                    FINEST_SPACING, widest, FARTHEST);
}

static tac_status check_heights(const tac_geometry_source *source, tac_error *error)
{
    for (uint32_t i = 0; i < source->rows * source->columns; i++)
        if (!is_in_range(source->heights[i])) {
            tac_status status = refuse_coordinate(source->heights[i], error);
            tac_error_within_item(error, "", i % source->columns);
            return at_item("heights", i / source->columns, status, error);
        }
    return TAC_OK;
}

static tac_status check_height_field(const tac_geometry_source *source, tac_error *error)
{
    if (source->rows > TAC_MAX_HEIGHT_FIELD_SIDE || source->columns > TAC_MAX_HEIGHT_FIELD_SIDE)
        return tac_fail(error, TAC_ERROR_LIMIT, "heights",
                        "is %u by %u; the most is %u a side, so split the terrain into tiles", source->rows,
                        source->columns, (uint32_t)TAC_MAX_HEIGHT_FIELD_SIDE);
    if (!source->heights || source->rows < 2 || source->columns < 2)
        return tac_fail(error, TAC_ERROR_INVALID, "heights",
                        "is %u by %u; a height field needs at least 2 rows of 2 heights",
                        source->heights ? source->rows : 0, source->heights ? source->columns : 0);
    tac_status status = check_spacing(source->spacing_x, source->columns, error);
    if (status == TAC_OK)
        status = check_spacing(source->spacing_z, source->rows, error);
    return status == TAC_OK ? check_heights(source, error) : status;
}

tac_status tac_check_source(const tac_geometry_source *source, tac_error *error)
{
    switch (source->type) {
    case TAC_HULL:
        return check_hull(source, error);
    case TAC_MESH:
        return check_mesh(source, error);
    case TAC_HEIGHT_FIELD:
        return check_height_field(source, error);
    default:
        return tac_fail(error, TAC_ERROR_INVALID, "type", "must be hull, mesh or height_field");
    }
}
