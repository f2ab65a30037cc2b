#include "fluids/smoke/smoke.h"

#include "commands/optional.h"
#include "fields/fields.h"
#include "media/commands.h"
#include "media/load.h"
#include "state/columns.h"

/* clang-format off */
#define SMOKE(...) COLUMN(tac_smoke_state, __VA_ARGS__)
static const tac_state_field smoke[] = {
    SMOKE(1, medium, UINT64, AN_ID),
    GRID_COLUMNS(tac_smoke_state),
    SMOKE(8, wind, FIXED, EITHER_WAY(TAC_MAX_SPEED)),
    SMOKE(9, buoyancy, FIXED, EITHER_WAY(TAC_MAX_BUOYANCY)),
    SMOKE(10, fading, FIXED, 0, TAC_MAX_FADING),
    SMOKE(11, viscosity, FIXED, 0, TAC_MAX_VISCOSITY),
    SMOKE(12, has_wind, UINT64, 0, 1),
    SMOKE(13, sides, UINT32, TAC_SIDE_WALL, TAC_SIDE_INLET),
};

static const tac_array_spec arrays[TAC_SMOKE_ARRAYS] = {
    {"velocity_x", TAC_MOVING, -TAC_TOP_FLOW, TAC_TOP_FLOW},
    {"velocity_y", TAC_MOVING, -TAC_TOP_FLOW, TAC_TOP_FLOW},
    {"velocity_z", TAC_MOVING, -TAC_TOP_FLOW, TAC_TOP_FLOW},
    {"smoke", TAC_MOVING, 0, TAC_UNIT_GAIN},
    {"swell", TAC_MOVING, -TAC_TOP_FLOW, TAC_TOP_FLOW},
};
/* clang-format on */

static const char *fault_of_smoke(const tac_world *world, const void *row)
{
    tac_id medium = ((const tac_smoke_state *)row)->medium;
    return tac_living_medium(world, medium).state.type == TAC_MEDIUM_SMOKE ? NULL : "medium";
}

const tac_kind tac_smoke_kind = {KIND(smoke, true, 0, 1), .of_medium = true, .fault_of = fault_of_smoke};

static tac_grid grid_of(const tac_world *world, const tac_medium *medium)
{
    return tac_grid_of(world, medium, &((const tac_smoke_state *)own_row_of(world, medium))->grid);
}

static uint32_t length_of(const tac_lattice *lattice, uint32_t number)
{
    return number == 2 && lattice->axes == 2 ? 0 : lattice->count;
}

void tac_smoke_wind(const tac_world *world, const tac_medium *medium, int32_t wind[3])
{
    const tac_smoke_state *state = own_row_of(world, medium);
    const tac_grid grid = grid_of(world, medium);
    tac_vec3 velocity = state->has_wind ? state->wind : tac_ambience_at(world, medium->state.origin).flow;
    for (int axis = 0; axis < 3; axis++)
        wind[axis] = flow_of(&grid, part(velocity, axis));
}

static tac_status build(tac_world *world, tac_medium *medium, const tac_command *command, tac_error *error)
{
    const tac_spawn_smoke *spawn = &command->spawn_smoke;
    const tac_smoke_state row = {
        medium->state.id,
        spawn->grid,
        given_or(spawn->wind, TAC_ZERO),
        spawn->buoyancy,
        spawn->fading,
        spawn->viscosity,
        is_given(spawn->wind),
        {spawn->left, spawn->right, spawn->bottom, spawn->top, spawn->back, spawn->front}};
    tac_put_row(world, TAC_KIND_SMOKE, &row);
    tac_bound_grid(world, medium, &row.grid);
    const tac_lattice lattice = grid_of(world, medium).lattice;
    for (uint32_t number = 0; number < TAC_SMOKE_ARRAYS; number++)
        if (!tac_size_array(world, medium, number, length_of(&lattice, number), 0))
            return tac_out_of_memory(error);
    int32_t wind[3];
    tac_smoke_wind(world, medium, wind);
    for (int axis = 0; axis < 3; axis++)
        for (uint32_t i = 0; i < medium->arrays[axis].count; i++)
            medium->arrays[axis].items[i] = wind[axis];
    return TAC_OK;
}

static tac_status spawn(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    const tac_spawn_smoke *given = &command->spawn_smoke;
    const tac_medium_order order = {TAC_MEDIUM_SMOKE, &given->head, 0, cells_in(&given->grid), build};
    return tac_spawn_medium(world, command, &order, made, error);
}

const tac_op_rules tac_spawn_smoke_rules = {.perform = spawn};

static tac_status complete(tac_world *world, tac_medium *medium, tac_error *error)
{
    const tac_smoke_state *state = own_row_of(world, medium);
    if (medium->state.points != 0)
        return tac_refuse_medium("points", error);
    TRY(tac_check_loaded_grid(world, medium, &state->grid, error));
    const tac_lattice lattice = grid_of(world, medium).lattice;
    for (uint32_t number = 0; number < TAC_SMOKE_ARRAYS; number++)
        TRY(tac_require_length(medium, number, length_of(&lattice, number), error));
    return TAC_OK;
}

static void add_flow(int32_t *number, int32_t more)
{
    *number = (int32_t)within((int64_t)*number + more, TAC_TOP_FLOW);
}

/* Pressure would cancel an outward push at once, so the air is let swell as the push would have it. */
static void push_faces(const tac_grid *grid, tac_medium *medium, const tac_push_medium *given, int axis)
{
    tac_block block = inner_block(&grid->lattice);
    if (given->radius != TAC_ABSENT) {
        tac_vec3 reach = all_axes(given->radius + grid->spacing);
        block = tac_block_between(grid, subtract(given->position, reach), add(given->position, reach), 0);
    }
    block.high[axis] += block.high[axis] == grid->lattice.cells[axis];
    tac_push_medium outward = *given;
    outward.velocity = TAC_ZERO;
    int32_t *swell = medium->arrays[TAC_SMOKE_SWELL].items;
    TAC_EACH_CELL (at, block) {
        int32_t cell = cell_index(&grid->lattice, at);
        tac_vec3 point = point_of_cell(grid, at, axis);
        add_flow(&medium->arrays[axis].items[cell],
                 flow_of(grid, part(tac_push_felt_at(given, point), axis)));
        if (given->outward_speed == 0)
            continue;
        int32_t spreading = flow_of(grid, part(tac_push_felt_at(&outward, point), axis));
        add_flow(&swell[cell - grid->lattice.stride[axis]], spreading);
        add_flow(&swell[cell], -spreading);
    }
}

static void push(tac_world *world, tac_medium *medium, const tac_push_medium *given)
{
    const tac_grid grid = grid_of(world, medium);
    for (int axis = 0; axis < grid.lattice.axes; axis++)
        push_faces(&grid, medium, given, axis);
}

static void describe(const tac_world *world, const tac_medium *medium, tac_medium_info *info)
{
    const tac_grid grid = grid_of(world, medium);
    for (int axis = 0; axis < 3; axis++)
        info->cells[axis] = (uint32_t)grid.lattice.cells[axis];
    info->spacing = grid.spacing;
}

static void read_cells(const tac_world *world, const tac_medium *medium, tac_run run, tac_fixed *values)
{
    const tac_lattice lattice = grid_of(world, medium).lattice;
    const int32_t *cells = lattice.cells;
    for (uint32_t done = 0; done < run.count;) {
        int32_t number = (int32_t)(run.first + done);
        int32_t at[3] = {number % cells[0] + 1, number / cells[0] % cells[1] + 1,
                         number / cells[0] / cells[1] + 1};
        for (; at[0] <= cells[0] && done < run.count; at[0]++)
            values[done++] =
                widened(medium->arrays[TAC_SMOKE_DENSITY].items[cell_index(&lattice, at)], TAC_GAIN_BITS);
    }
}

const tac_medium_rules tac_smoke_rules = {.kind = TAC_KIND_SMOKE,
                                          .arrays = arrays,
                                          .array_count = TAC_SMOKE_ARRAYS,
                                          .complete = complete,
                                          .measure = tac_measure_smoke,
                                          .step = tac_step_smoke,
                                          .push = push,
                                          .describe = describe,
                                          .read_cells = read_cells};
