#include "destruction/cutting.h"

#include "base/invariant.h"
#include "commands/optional.h"
#include "commands/stated.h"
#include "dynamics/body.h"
#include "fields/fluids.h"
#include "geometry/facets.h"
#include "state/checksum.h"

/* Half of the smallest that a piece may be across, which is twice what a dynamic body must be. */
#define SMALLEST_PIECE TAC_MIN_DYNAMIC_SIZE

typedef struct cutter {
    const tac_world *world;
    TAC_ARRAY(tac_vec3) points;
    const tac_collider *shape; /* whose facets are being gathered */
    bool out_of_memory;
    uint64_t dice;
} cutter;

static void add_point(cutter *tool, tac_vec3 point)
{
    if (TAC_RESERVE(&tool->world->host, tool->points, (uint64_t)tool->points.count + 1))
        TAC_PUSH(tool->points, point);
    else
        tool->out_of_memory = true;
}

/* Of the points gathered, which are then forgotten. */
static tac_status build_hull(cutter *tool, const tac_geometry **hull, tac_error *error)
{
    const tac_geometry_source source = {
        .type = TAC_HULL, .points = tool->points.items, .point_count = tool->points.count};
    tool->points.count = 0;
    if (tool->out_of_memory) {
        tac_out_of_memory(error);
        return TAC_ERROR_MEMORY;
    }
    TRY(tac_check_source_size(&source, geometry_limits_of(&tool->world->state), error));
    return tac_build_geometry(&source, &tool->world->host, hull, error);
}

static void add_corner(cutter *tool, tac_vec3 corner)
{
    const tac_part whole = {tool->shape->state, tool->shape->solid.geometry};
    add_point(tool, add(centre_of_part(&whole), rotate(whole.state.rotation, corner)));
}

static void add_new_corners(void *context, const tac_vec3 corners[3])
{
    cutter *tool = context;
    for (int k = 0; k < 3; k++) {
        uint32_t count = tool->points.count;
        add_corner(tool, corners[k]);
        for (uint32_t i = 0; i < count && tool->points.count > count; i++)
            if (is_zero(subtract(tool->points.items[i], tool->points.items[count])))
                tool->points.count = count;
    }
}

static tac_status add_whole_shape(cutter *tool, const tac_collider *shape, tac_pieces *pieces,
                                  tac_error *error)
{
    tool->shape = shape;
    if (shape->solid.type != TAC_HULL)
        tac_visit_facets(&shape->solid, add_new_corners, tool);
    for (uint32_t i = 0; shape->solid.type == TAC_HULL && i < shape->solid.geometry->hull.vertex_count; i++)
        add_corner(tool, shape->solid.geometry->hull.vertices[i].position);
    tac_piece piece = {.from = &shape->state};
    TRY(build_hull(tool, &piece.hull, error));
    INVARIANT(piece.hull);
    if (largest_part(piece.hull->half_extents) < SMALLEST_PIECE)
        tac_release_geometry(piece.hull);
    else
        TAC_PUSH(*pieces, piece);
    return TAC_OK;
}

/* From -1/2 to 1/2. */
static tac_fixed roll(cutter *tool)
{
    tool->dice = tac_hash_bytes(&tool->dice, sizeof tool->dice);
    return (tac_fixed)(tool->dice >> 32) - TAC_HALF;
}

/* The part of a hull that lies behind a plane, `offset` from its centre. */
static tac_status cut_half(cutter *tool, const tac_geometry *whole, tac_vec3 normal, tac_fixed offset,
                           const tac_geometry **half)
{
    const tac_hull *hull = &whole->hull;
    for (const tac_hull_vertex *vertex = hull->vertices; vertex < hull->vertices + hull->vertex_count;
         vertex++) {
        tac_fixed height = dot(vertex->position, normal) - offset;
        if (height > 0)
            continue;
        add_point(tool, add(whole->centre, vertex->position));
        for (uint32_t k = 0; k < vertex->count; k++) {
            tac_vec3 edge =
                subtract(hull->vertices[hull->neighbours[vertex->first + k]].position, vertex->position);
            tac_fixed rise = dot(edge, normal);
            if (height + rise > 0)
                add_point(tool,
                          add(whole->centre, add_scaled(vertex->position, edge, divide(-height, rise))));
        }
    }
    TRY(build_hull(tool, half, NULL));
    return largest_part((*half)->half_extents) < SMALLEST_PIECE ? TAC_ERROR_LIMIT : TAC_OK;
}

/* Across its longest way, more or less. Fails only for memory. */
static tac_status cut_in_two(cutter *tool, tac_piece *piece, tac_pieces *pieces, tac_error *error)
{
    const tac_geometry *whole = piece->hull;
    tac_vec3 normal = along_axis(longest_axis(whole->half_extents), TAC_ONE);
    for (int axis = 0; axis < 3; axis++)
        *part_of(&normal, axis) +=
            mul(roll(tool), divide(part(whole->half_extents, axis), largest_part(whole->half_extents)));
    normal = normalise(normal);
    tac_fixed offset = mul(roll(tool), largest_part(whole->half_extents) / 3);
    const tac_geometry *halves[2] = {NULL, NULL};
    tac_status status = cut_half(tool, whole, normal, offset, &halves[0]);
    if (status == TAC_OK)
        status = cut_half(tool, whole, negate(normal), -offset, &halves[1]);
    if (status == TAC_OK) {
        piece->hull = halves[0];
        TAC_PUSH(*pieces, ((tac_piece){halves[1], piece->from, false}));
        tac_release_geometry(whole);
        return TAC_OK;
    }
    for (int k = 0; k < 2; k++)
        if (halves[k])
            tac_release_geometry(halves[k]);
    piece->is_final = true;
    return status == TAC_ERROR_MEMORY ? tac_out_of_memory(error) : TAC_OK;
}

/* The largest as it looks from the point, which may be absent. NULL if none can be cut. */
static tac_piece *next_to_cut(const tac_pieces *pieces, tac_vec3 point, tac_fixed reach)
{
    tac_piece *best = NULL;
    tac_fixed largest = 0;
    for (tac_piece *piece = pieces->items; piece < pieces->items + pieces->count; piece++) {
        tac_fixed distance =
            is_given(point) ? least(length(subtract(piece->hull->centre, point)), 2 * reach) : 0;
        tac_fixed size = divide(piece->hull->hull.outer_radius, distance + reach / 2 + 1);
        if (!piece->is_final && size > largest) {
            best = piece;
            largest = size;
        }
    }
    return best;
}

static tac_status cut_with(cutter *tool, const tac_body *body, const tac_fracture *how, tac_pieces *pieces,
                           tac_error *error)
{
    const tac_world *world = tool->world;
    if (!TAC_RESERVE(&world->host, *pieces, (uint64_t)body->state.shape_count + how->pieces))
        return tac_out_of_memory(error);
    TAC_EACH_SHAPE (slot, world, body)
        if (takes_up_room(body, &world->shapes.items[slot]))
            TRY(add_whole_shape(tool, &world->shapes.items[slot], pieces, error));
    tac_vec3 point = how->point;
    if (is_given(point))
        point = rotate(inverse(body->state.rotation), subtract(point, origin_of(&body->state)));
    for (tac_piece *piece = NULL;
         pieces->count < how->pieces && (piece = next_to_cut(pieces, point, body->inertia.reach));)
        TRY(cut_in_two(tool, piece, pieces, error));
    return TAC_OK;
}

tac_status tac_cut_body(const tac_world *world, const tac_body *body, const tac_fracture *how,
                        tac_pieces *pieces, tac_error *error)
{
    cutter tool = {.world = world, .dice = body->state.id ^ (uint64_t)how->seed << 32 ^ how->seed};
    tac_status status = cut_with(&tool, body, how, pieces, error);
    TAC_RELEASE(&world->host, tool.points);
    return status;
}

void tac_release_pieces(const tac_world *world, tac_pieces *pieces)
{
    for (uint32_t i = 0; i < pieces->count; i++)
        tac_release_geometry(pieces->items[i].hull);
    TAC_RELEASE(&world->host, *pieces);
}
