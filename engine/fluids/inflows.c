#include "fluids/inflows.h"

#include "commands/optional.h"
#include "media/commands.h"
#include "state/columns.h"

enum { FLUIDS = 1 << TAC_MEDIUM_SMOKE | 1 << TAC_MEDIUM_LIQUID };

/* clang-format off */
#define INFLOW(...) COLUMN(tac_inflow_state, __VA_ARGS__)
static const tac_state_field inflow[] = {
    INFLOW(1, medium, UINT64, AN_ID),
    INFLOW(2, name, NAME, ANY_NAME),
    INFLOW(3, position, FIXED, EITHER_WAY(TAC_MAX_POSITION)),
    INFLOW(4, half_extents, FIXED, 0, TAC_LARGEST_INFLOW),
    INFLOW(5, velocity, FIXED, EITHER_WAY(TAC_MAX_SPEED)),
    INFLOW(6, smoke, FIXED, 0, TAC_ONE),
    INFLOW(7, is_ball, UINT32, 0, 1),
    INFLOW(8, sets_velocity, UINT32, 0, 1),
};
/* clang-format on */

static const char *fault_of_inflow(const tac_world *world, const void *row)
{
    tac_id medium = ((const tac_inflow_state *)row)->medium;
    if (!(FLUIDS >> tac_living_medium(world, medium).state.type & 1))
        return "medium";
    return tac_rows_of(world, TAC_KIND_INFLOW, medium).count < TAC_MAX_INFLOWS ? NULL : "name";
}

const tac_kind tac_inflow_kind = {KIND(inflow, true, 0, 2), .of_medium = true, .fault_of = fault_of_inflow};

tac_inflow tac_inflow_on(const tac_grid *grid, const tac_inflow_state *state)
{
    /* A ball must reach a cell's corners to be sure of its middle. */
    tac_fixed smallest = state->is_ball ? grid->spacing * 7 / 8 : grid->spacing / 2;
    tac_vec3 half = most_each(state->half_extents, all_axes(smallest));
    tac_vec3 spacing = all_axes(grid->spacing);
    tac_vec3 reach = add(half, spacing);
    tac_inflow made = {
        add(divide_each(subtract(state->position, grid->low), spacing), all_axes(TAC_ONE)),
        divide_each(half, spacing),
        state->is_ball,
        grid->lattice.axes,
        {0, 0, 0},
        tac_block_between(grid, subtract(state->position, reach), add(state->position, reach), 0)};
    for (int axis = 0; axis < made.axes; axis++)
        made.flow[axis] = flow_of(grid, part(state->velocity, axis));
    return made;
}

static tac_status check_set(const tac_command *command, tac_error *error)
{
    const tac_set_inflow *set = &command->set_inflow;
    if (is_given(set->half_extents) && set->radius != TAC_ABSENT)
        return tac_fail(error, TAC_ERROR_INVALID, "radius",
                        "cannot be given with half_extents: an inflow is a ball or a box");
    return TAC_OK;
}

static tac_status check_pouring(const tac_set_inflow *set, tac_error *error)
{
    if (set->smoke != TAC_ABSENT)
        return tac_fail(error, TAC_ERROR_INVALID, "smoke", "is only for smoke, and this medium is a liquid");
    if (!is_given(set->velocity))
        return tac_fail(error, TAC_ERROR_INVALID, "velocity", "is missing, and a liquid pours at that speed");
    return TAC_OK;
}

static tac_status set_inflow(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    const tac_set_inflow *set = &command->set_inflow;
    *made = TAC_NO_ID;
    tac_medium medium;
    TRY(tac_find_medium(world, set->medium, FLUIDS, &medium, error));
    if (medium.state.type == TAC_MEDIUM_LIQUID)
        TRY(check_pouring(set, error));
    tac_inflow_state row = {.medium = medium.state.id,
                            .position = set->position,
                            .half_extents = given_or(set->half_extents, all_axes(number_or(set->radius, 0))),
                            .velocity = given_or(set->velocity, TAC_ZERO),
                            .smoke = number_or(set->smoke, TAC_ONE),
                            .is_ball = set->radius != TAC_ABSENT,
                            .sets_velocity = is_given(set->velocity)};
    set_name(row.name, set->name);
    if (tac_rows_of(world, TAC_KIND_INFLOW, row.medium).count >= TAC_MAX_INFLOWS &&
        tac_find_row(world, TAC_KIND_INFLOW, &row).count == 0)
        return tac_fail(error, TAC_ERROR_LIMIT, "name", "a medium has at most %u inflows; remove one first",
                        (uint32_t)TAC_MAX_INFLOWS);
    if (!tac_reserve_rows(world, TAC_KIND_INFLOW, 1))
        return tac_out_of_memory(error);
    tac_put_row(world, TAC_KIND_INFLOW, &row);
    return TAC_OK;
}

static tac_status remove_inflow(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    const tac_remove_inflow *given = &command->remove_inflow;
    *made = TAC_NO_ID;
    tac_medium medium;
    TRY(tac_find_medium(world, given->medium, FLUIDS, &medium, error));
    tac_inflow_state key = {.medium = medium.state.id};
    set_name(key.name, given->name);
    tac_run found = tac_find_row(world, TAC_KIND_INFLOW, &key);
    if (found.count == 0)
        return tac_fail(error, TAC_ERROR_NOT_FOUND, "name", "the medium has no inflow named %q", given->name);
    tac_erase_rows(world, TAC_KIND_INFLOW, found);
    return TAC_OK;
}

const tac_op_rules tac_set_inflow_rules = {.check = check_set, .perform = set_inflow};
const tac_op_rules tac_remove_inflow_rules = {.perform = remove_inflow};
