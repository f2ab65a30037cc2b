#include "control/input.h"

#include "dynamics/sleep.h"
#include "state/columns.h"
#include "state/directory.h"

static const tac_state_field input[] = {
    COLUMN(tac_input_state, 1, body, UINT64, AN_ID),
    COLUMN(tac_input_state, 2, axes, INT32, EITHER_WAY(TAC_AXIS_STEPS)),
    COLUMN(tac_input_state, 3, buttons, UINT64, A_COUNT),
};

static bool is_neutral(const tac_input_state *held)
{
    return memcmp(held, &(tac_input_state){.body = held->body}, sizeof *held) == 0;
}

static const char *fault_of_input(const tac_world *world, const void *row)
{
    (void)world;
    return is_neutral(row) ? "axes" : NULL;
}

const tac_kind tac_input_kind = {KIND(input, true, 0, 1), .of_body = true, .fault_of = fault_of_input};

tac_input tac_world_input(const tac_world *world, tac_id body)
{
    const tac_input_state *held = tac_row_of(world, TAC_KIND_INPUT, body);
    tac_input given = {.buttons = held ? (uint32_t)held->buttons : 0};
    for (int i = 0; held && i < TAC_AXES; i++)
        given.axes[i] = (int16_t)held->axes[i];
    return given;
}

tac_fixed tac_input_axis(const tac_world *world, tac_id body, uint32_t number)
{
    const tac_input_state *held = number > 0 ? tac_row_of(world, TAC_KIND_INPUT, body) : NULL;
    if (!held)
        return number > 0 ? 0 : TAC_ONE;
    return tac_axis_to_fixed((int16_t)held->axes[number - 1]);
}

static tac_status plan_set_input(tac_plan *plan, tac_planned *step, tac_error *error)
{
    (void)step;
    (void)error;
    plan->rows[TAC_KIND_INPUT]++;
    return TAC_OK;
}

static void set_input(tac_world *world, const tac_planned *step)
{
    const tac_set_input *given = &step->command.set_input;
    const tac_input before = tac_world_input(world, step->body);
    if (given->buttons == before.buttons && memcmp(given->axes, before.axes, sizeof before.axes) == 0)
        return;
    tac_input_state held = {.body = step->body, .buttons = given->buttons};
    for (int i = 0; i < TAC_AXES; i++)
        held.axes[i] = given->axes[i];
    if (is_neutral(&held))
        tac_erase_rows_of(world, TAC_KIND_INPUT, held.body);
    else
        tac_put_row(world, TAC_KIND_INPUT, &held);

    tac_rouse(world, find_id(world, step->body));
}

const tac_op_rules tac_set_input_rules = {.plan = plan_set_input, .apply = set_input, .foresees = true};
