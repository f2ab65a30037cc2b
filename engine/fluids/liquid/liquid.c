#include "fluids/liquid/liquid.h"

#include "media/commands.h"
#include "media/limits.h"
#include "media/load.h"
#include "state/columns.h"

enum { FARTHEST = (TAC_LONGEST_GRID + 1) * TAC_CELL };

/* clang-format off */
#define LIQUID(...) COLUMN(tac_liquid_state, __VA_ARGS__)
static const tac_state_field liquid[] = {
    LIQUID(1, medium, UINT64, AN_ID),
    GRID_COLUMNS(tac_liquid_state),
    LIQUID(8, flip, FIXED, 0, TAC_ONE),
    LIQUID(9, drift_correction, FIXED, 0, TAC_ONE),
    LIQUID(10, count, UINT32, 0, TAC_MAX_MEDIUM_POINTS),
    LIQUID(11, gone, UINT32, 0, TAC_MAX_MEDIUM_POINTS),
    LIQUID(12, is_fresh, UINT64, 0, 1),
};

static const tac_array_spec arrays[TAC_LIQUID_ARRAYS] = {
    {"x", TAC_MOVING, 0, FARTHEST},
    {"y", TAC_MOVING, 0, FARTHEST},
    {"z", TAC_MOVING, 0, FARTHEST},
    {"velocity_x", TAC_MOVING, -TAC_TOP_FLOW, TAC_TOP_FLOW},
    {"velocity_y", TAC_MOVING, -TAC_TOP_FLOW, TAC_TOP_FLOW},
    {"velocity_z", TAC_MOVING, -TAC_TOP_FLOW, TAC_TOP_FLOW},
};
/* clang-format on */

static const char *fault_of_liquid(const tac_world *world, const void *row)
{
    const tac_liquid_state *state = row;
    const tac_medium medium = tac_living_medium(world, state->medium);
    if (medium.state.type != TAC_MEDIUM_LIQUID)
        return "medium";
    return state->count <= medium.state.points ? NULL : "count";
}

const tac_kind tac_liquid_kind = {KIND(liquid, true, 0, 1), .of_medium = true, .fault_of = fault_of_liquid};

static tac_grid grid_of(const tac_world *world, const tac_medium *medium)
{
    return tac_grid_of(world, medium, &((const tac_liquid_state *)own_row_of(world, medium))->grid);
}

static uint32_t length_of(const tac_medium *medium, const tac_fluid_grid *grid, uint32_t number)
{
    return number % 3 == 2 && grid->layers == 1 ? 0 : in_whole_lanes(medium->state.points);
}

tac_points tac_points_of(const tac_world *world, const tac_medium *medium)
{
    const tac_liquid_state *state = own_row_of(world, medium);
    tac_points points = {
        .count = state->count, .room = medium->state.points, .axes = state->grid.layers > 1 ? 3 : 2};
    for (int axis = 0; axis < 3; axis++) {
        points.places[axis] = medium->arrays[TAC_LIQUID_PLACES + axis].items;
        points.velocity[axis] = medium->arrays[TAC_LIQUID_VELOCITIES + axis].items;
    }
    return points;
}

void tac_add_point(tac_points *points, const int32_t place[3], const int32_t velocity[3])
{
    uint64_t noise = points->count;
    for (int axis = 0; axis < points->axes; axis++) {
        noise = (noise + 1) * UINT64_C(0x9E3779B97F4A7C15);
        noise ^= noise >> 29;
        points->places[axis][points->count] =
            place[axis] + (int32_t)((noise >> 32) % TAC_POINT_GAP) - TAC_POINT_RADIUS;
        points->velocity[axis][points->count] = velocity[axis];
    }
    points->count++;
}

/* The sites that start with a point, counted in gaps from the tank's low corner. */
static tac_block fill_of(const tac_spawn_liquid *spawn)
{
    const int64_t cells[3] = {spawn->grid.columns, spawn->grid.rows, spawn->grid.layers};
    tac_block sites = {{0, 0, 0}, {0, 0, 0}};
    for (int axis = 0; axis < (cells[2] > 1 ? 3 : 2); axis++) {
        sites.low[axis] = (int32_t)round_off(2 * cells[axis] * part(spawn->fill_from, axis), 32);
        sites.high[axis] = (int32_t)round_off(2 * cells[axis] * part(spawn->fill_to, axis), 32) - 1;
    }
    return sites;
}

static uint64_t points_for(const tac_spawn_liquid *spawn)
{
    const tac_block sites = fill_of(spawn);
    uint64_t count = 1;
    for (int axis = 0; axis < 3; axis++)
        count *= (uint32_t)(sites.high[axis] + 1 - sites.low[axis]);
    return count + spawn->spare_points;
}

static tac_status check(const tac_command *command, tac_error *error)
{
    const tac_spawn_liquid *spawn = &command->spawn_liquid;
    tac_vec3 span = subtract(spawn->fill_to, spawn->fill_from);
    if ((span.x | span.y | span.z) < 0)
        return tac_fail(error, TAC_ERROR_INVALID, "fill_to", "is below fill_from on some axis");
    if (points_for(spawn) == 0)
        return tac_fail(error, TAC_ERROR_INVALID, "fill_to",
                        "leaves the tank empty; fill half a cell or more, or give spare_points to pour");
    return TAC_OK;
}

static tac_status build(tac_world *world, tac_medium *medium, const tac_command *command, tac_error *error)
{
    static const int32_t at_rest[3] = {0, 0, 0};
    const tac_spawn_liquid *spawn = &command->spawn_liquid;
    tac_liquid_state row = {medium->state.id, spawn->grid, spawn->flip, spawn->drift_correction,
                            .is_fresh = true};
    tac_put_row(world, TAC_KIND_LIQUID, &row);
    tac_bound_grid(world, medium, &row.grid);
    for (uint32_t number = 0; number < TAC_LIQUID_ARRAYS; number++)
        if (!tac_size_array(world, medium, number, length_of(medium, &row.grid, number), 0))
            return tac_out_of_memory(error);
    tac_points points = tac_points_of(world, medium);
    const tac_block sites = fill_of(spawn);
    TAC_EACH_CELL (site, sites) {
        int32_t place[3];
        for (int axis = 0; axis < 3; axis++)
            place[axis] = TAC_CELL + TAC_POINT_RADIUS + site[axis] * TAC_POINT_GAP;
        tac_add_point(&points, place, at_rest);
    }
    row.count = points.count;
    tac_put_row(world, TAC_KIND_LIQUID, &row);
    return TAC_OK;
}

static tac_status spawn(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    const tac_spawn_liquid *given = &command->spawn_liquid;
    const tac_medium_order order = {TAC_MEDIUM_LIQUID, &given->head, points_for(given),
                                    cells_in(&given->grid), build};
    return tac_spawn_medium(world, command, &order, made, error);
}

const tac_op_rules tac_spawn_liquid_rules = {.check = check, .perform = spawn};

static tac_status complete(tac_world *world, tac_medium *medium, tac_error *error)
{
    const tac_liquid_state *state = own_row_of(world, medium);
    if (medium->state.points == 0)
        return tac_refuse_medium("points", error);
    TRY(tac_check_loaded_grid(world, medium, &state->grid, error));
    for (uint32_t number = 0; number < TAC_LIQUID_ARRAYS; number++)
        TRY(tac_require_length(medium, number, length_of(medium, &state->grid, number), error));
    const tac_lattice lattice = grid_of(world, medium).lattice;
    const tac_points points = tac_points_of(world, medium);
    for (int axis = 0; axis < points.axes; axis++)
        for (uint32_t i = 0; i < points.count; i++)
            if (points.places[axis][i] < TAC_CELL ||
                points.places[axis][i] >= (lattice.cells[axis] + 1) * TAC_CELL)
                return tac_refuse_medium(arrays[TAC_LIQUID_PLACES + axis].name, error);
    return TAC_OK;
}

static void push(tac_world *world, tac_medium *medium, const tac_push_medium *given)
{
    const tac_grid grid = grid_of(world, medium);
    const tac_points points = tac_points_of(world, medium);
    for (uint32_t i = 0; i < points.count; i++) {
        int32_t place[3];
        place_of_point(&points, i, place);
        tac_vec3 felt = tac_push_felt_at(given, point_of_place(&grid, place));
        for (int axis = 0; !is_zero(felt) && axis < points.axes; axis++)
            points.velocity[axis][i] =
                (int32_t)within(points.velocity[axis][i] + flow_of(&grid, part(felt, axis)), TAC_TOP_FLOW);
    }
}

static void describe(const tac_world *world, const tac_medium *medium, tac_medium_info *info)
{
    const tac_liquid_state *state = own_row_of(world, medium);
    info->point_count = state->count;
    info->points_gone = state->gone;
    info->radius = state->grid.spacing / (TAC_CELL / TAC_POINT_RADIUS);
}

static void read_points(const tac_world *world, const tac_medium *medium, tac_run run, tac_vec3 *found)
{
    const tac_grid grid = grid_of(world, medium);
    const tac_points points = tac_points_of(world, medium);
    for (uint32_t i = 0; i < run.count; i++) {
        int32_t place[3];
        place_of_point(&points, run.first + i, place);
        found[i] = point_of_place(&grid, place);
    }
}

const tac_medium_rules tac_liquid_rules = {.kind = TAC_KIND_LIQUID,
                                           .arrays = arrays,
                                           .array_count = TAC_LIQUID_ARRAYS,
                                           .complete = complete,
                                           .measure = tac_measure_liquid,
                                           .step = tac_step_liquid,
                                           .push = push,
                                           .describe = describe,
                                           .read_points = read_points};
