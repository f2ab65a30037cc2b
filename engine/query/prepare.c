#include "query/prepare.h"

#include "commands/resolve.h"
#include "commands/stated.h"
#include "query/probe.h"
#include "state/channels.h"
#include "state/directory.h"
#include "state/geometries.h"

static bool moves(const tac_query *query)
{
    return query->type == TAC_QUERY_RAY || query->type == TAC_QUERY_SWEEP;
}

static uint32_t shape_count_of(const tac_query *query)
{
    return query->type == TAC_QUERY_SWEEP || query->type == TAC_QUERY_OVERLAP ? query->shape_count : 0;
}

static tac_shape shape_of(const tac_query *query, uint32_t index)
{
    tac_shape shape;
    tac_schema_read(tac_shape_schema(), query->shapes, index, &shape, NULL);
    return shape;
}

static tac_status check_shape(const tac_shape *shape, tac_error *error)
{
    if (shape->type == TAC_PLANE || shape->type == TAC_MESH || shape->type == TAC_HEIGHT_FIELD)
        return tac_fail(error, TAC_ERROR_INVALID, "type",
                        "a query cannot be made of a %s; use spheres, capsules, boxes, cylinders or hulls",
                        tac_record_variant(tac_shape_schema(), shape)->name);
    return TAC_OK;
}

static tac_status read_query(const tac_query *given, tac_query *query, tac_error *error)
{
    tac_status status = tac_schema_check(tac_query_schema(), given, error);
    if (status != TAC_OK)
        return status;
    tac_schema_read(tac_query_schema(), given, 0, query, NULL);
    if (moves(query) && is_zero(query->direction))
        return tac_fail(error, TAC_ERROR_INVALID, "direction",
                        "is zero, which points nowhere; [0, -1, 0] points down");
    for (uint32_t i = 0; i < shape_count_of(query) && status == TAC_OK; i++) {
        const tac_shape shape = shape_of(query, i);
        status = check_shape(&shape, error);
        if (status != TAC_OK)
            tac_error_within_item(error, "shapes", i);
    }
    return status;
}

tac_status tac_query_check(const tac_query *query, tac_error *error)
{
    tac_query known;
    return read_query(query, &known, error);
}

static tac_status find_hull(const tac_world *world, const tac_shape *shape, const tac_geometry **hull,
                            tac_error *error)
{
    *hull = shape->type == TAC_HULL ? tac_built_geometry(shape) : NULL;
    if (shape->type == TAC_HULL && !*hull)
        return tac_fail(error, TAC_ERROR_INVALID, "points",
                        "a query allocates nothing, so call tac_shape_build on the hull first");
    if (shape->type != TAC_GEOMETRY)
        return TAC_OK;
    *hull = tac_find_named_geometry(world, shape->geometry);
    if (!*hull)
        return tac_refuse_geometry_name("geometry", shape->geometry, error);
    if ((*hull)->source.type != TAC_HULL)
        return tac_fail(error, TAC_ERROR_WRONG_TYPE, "geometry",
                        "%q is not convex, so a query cannot be made of it; name a hull", shape->geometry);
    return TAC_OK;
}

static tac_status place_probe(const tac_world *world, const tac_query *query, uint32_t index,
                              tac_probe *probe, tac_error *error)
{
    const tac_shape shape = shape_of(query, index);
    const tac_geometry *hull = NULL;
    tac_status status = find_hull(world, &shape, &hull, error);
    if (status != TAC_OK)
        return status;
    const tac_part piece = tac_plain_part(&shape, hull);
    probe->solid = solid_of_part(&piece);

    tac_quat turn = tac_normalise_rotation(query->rotation);
    probe->pose.axes = tac_axes_of(compose(turn, tac_normalise_rotation(shape.rotation)));
    probe->pose.position = add(query->origin, rotate(turn, shape.position));
    if (hull)
        probe->pose.position = add(probe->pose.position, out_of_frame(&probe->pose.axes, hull->centre));
    return TAC_OK;
}

static tac_status place_probes(const tac_world *world, tac_prepared_query *prepared, tac_error *error)
{
    const tac_query *query = &prepared->query;
    tac_search *search = &prepared->search;
    if (query->type == TAC_QUERY_CLOSEST_POINT)
        prepared->probes[search->probe_count++] =
            (tac_probe){{.type = TAC_SPHERE}, {query->origin, tac_axes_of(TAC_UNTURNED)}};

    for (uint32_t i = 0; i < shape_count_of(query); i++) {
        tac_probe *probe = &prepared->probes[search->probe_count++];
        tac_status status = place_probe(world, query, i, probe, error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "shapes", i);
            return status;
        }
        tac_vec3 centre = subtract(probe->pose.position, query->origin);
        tac_vec3 extents = turned_extents(&probe->solid, &probe->pose.axes);
        search->low = least_each(i > 0 ? search->low : centre, subtract(centre, extents));
        search->high = most_each(i > 0 ? search->high : centre, add(centre, extents));
    }
    return TAC_OK;
}

static tac_shape_test *test_for(tac_query_type type)
{
    if (type == TAC_QUERY_RAY)
        return tac_test_ray;
    return type == TAC_QUERY_SWEEP ? tac_test_sweep : tac_test_nearest;
}

tac_status tac_prepare_query(const tac_world *world, const tac_query *query, tac_prepared_query *prepared,
                             tac_error *error)
{
    tac_status status = read_query(query, &prepared->query, error);
    if (status == TAC_OK)
        status = tac_resolve_filter(world, &prepared->query.filtering, &prepared->filter, error);
    if (status != TAC_OK)
        return status;
    const tac_query *known = &prepared->query;
    tac_fixed reach = known->type == TAC_QUERY_OVERLAP ? 0 : known->max_distance;
    prepared->ignored = tac_find_body(world, known->ignore_body);
    prepared->test = test_for(known->type);
    prepared->search =
        (tac_search){.line = {known->origin, moves(known) ? tac_heading_of(known->direction) : TAC_ZERO},
                     .reach = reach,
                     .horizon = reach,
                     .any_will_do = known->find == TAC_FIND_ANY,
                     .probes = prepared->probes};
    return place_probes(world, prepared, error);
}
