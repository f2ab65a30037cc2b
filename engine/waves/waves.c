#include "waves/waves.h"

#include "fields/fields.h"
#include "media/load.h"
#include "state/columns.h"
#include "waves/floating.h"
#include "waves/step.h"

/* clang-format off */
#define WAVES(...) COLUMN(tac_waves_state, __VA_ARGS__)
static const tac_state_field waves[] = {
    WAVES(1, medium, UINT64, AN_ID),
    WAVES(2, spacing, FIXED, TAC_MIN_WAVE_SPACING, TAC_MAX_WAVE_SPACING),
    WAVES(3, depth, FIXED, TAC_MIN_WAVE_DEPTH, TAC_MAX_WAVE_DEPTH),
    WAVES(4, damping, FIXED, 0, TAC_MAX_DAMPING),
    WAVES(5, smoothing, FIXED, 0, TAC_MAX_SMOOTHING),
    WAVES(6, density, FIXED, 0, TAC_MAX_FLUID_DENSITY),
    WAVES(7, drag_coefficient, FIXED, 0, TAC_MAX_DRAG_COEFFICIENT),
    WAVES(8, linear_drag, FIXED, 0, TAC_MAX_LINEAR_DRAG),
    WAVES(9, swell, FIXED, 0, TAC_MAX_SWELL),
    WAVES(10, swell_period, FIXED, TAC_MIN_SWELL_PERIOD, TAC_MAX_SWELL_PERIOD),
    WAVES(11, swell_phase, FIXED, 0, TAC_ONE - 1),
    WAVES(12, level, FIXED, 0, TAC_WHOLE(TAC_HIGHEST_WAVE >> TAC_WAVE_BITS)),
    WAVES(13, columns, UINT32, 1, TAC_MAX_WAVE_CELLS),
    WAVES(14, rows, UINT32, 1, TAC_MAX_WAVE_CELLS),
    WAVES(15, edges, UINT64, TAC_EDGES_REFLECT, TAC_EDGES_ABSORB),
};

static const tac_array_spec arrays[] = {
    [TAC_WAVE_HEIGHTS] = {"heights", TAC_MOVING, EITHER_WAY(TAC_HIGHEST_WAVE)},
    [TAC_WAVE_FLOWS_X] = {"flows_x", TAC_MOVING, EITHER_WAY(TAC_HIGHEST_WAVE)},
    [TAC_WAVE_FLOWS_Z] = {"flows_z", TAC_MOVING, EITHER_WAY(TAC_HIGHEST_WAVE)},
    [TAC_WAVE_DISPLACED] = {"displaced", TAC_MOVING, 0, TAC_HIGHEST_WAVE},
    [TAC_WAVE_DEPTHS] = {"depths", TAC_STILL, 0, 1 << TAC_UNIT_BITS},
    [TAC_WAVE_OUTFLOWS] = {"outflows", TAC_MOVING, EITHER_WAY(TAC_HIGHEST_WAVE)},
};
/* clang-format on */

static const char *fault_of_waves(const tac_world *world, const void *row)
{
    const tac_waves_state *state = row;
    return tac_living_medium(world, state->medium).state.type == TAC_MEDIUM_WAVES ? NULL : "medium";
}

const tac_kind tac_waves_kind = {KIND(waves, true, 0, 1), .of_medium = true, .fault_of = fault_of_waves};

tac_pond tac_pond_of(const tac_world *world, const tac_medium *medium, const tac_waves_state *state)
{
    const tac_buffer *numbers = medium->arrays;
    tac_pond pond = {.state = state,
                     .origin = medium->state.origin,
                     .stride = pond_stride(state),
                     .heights = numbers[TAC_WAVE_HEIGHTS].items,
                     .flows = {numbers[TAC_WAVE_FLOWS_X].items, numbers[TAC_WAVE_FLOWS_Z].items},
                     .displaced = numbers[TAC_WAVE_DISPLACED].items,
                     .depths = numbers[TAC_WAVE_DEPTHS].items,
                     .outflows = numbers[TAC_WAVE_OUTFLOWS].items,
                     .gravity = most(0, -world->state.gravity.y)};
    pond.wave_speed = square_root(wide_product(pond.gravity, state->depth));
    pond.speed_per_flow = divide(pond.wave_speed, state->depth);
    return pond;
}

uint64_t tac_wave_array_length(const tac_waves_state *state, uint32_t number)
{
    if (number == TAC_WAVE_OUTFLOWS)
        return state->edges == TAC_EDGES_ABSORB ? 2 * ((uint64_t)state->columns + state->rows) : 0;
    return (uint64_t)pond_stride(state) * (state->rows + 2);
}

void tac_bound_waves(tac_medium *medium, const tac_waves_state *state, int32_t crest)
{
    medium->state.low = subtract(medium->state.origin, along_axis(1, state->depth));
    medium->state.high =
        add(medium->state.origin, (tac_vec3){state->spacing * state->columns, widened(crest, TAC_WAVE_BITS),
                                             state->spacing * state->rows});
}

static bool padding_is_land(const tac_pond *pond)
{
    const int32_t *depth = pond->depths;
    bool is_land = true;
    for (uint32_t row = 0; row < pond->state->rows + 2; row++)
        for (uint32_t column = 0; column < pond->stride; column++, depth++)
            is_land &= *depth == 0 || (row > 0 && row <= pond->state->rows && column < pond->state->columns);
    return is_land;
}

static tac_status complete(tac_world *world, tac_medium *medium, tac_error *error)
{
    const tac_waves_state *state = own_row_of(world, medium);
    if (medium->state.cells != state->columns * state->rows)
        return tac_refuse_medium("cells", error);
    if (medium->state.points > 0)
        return tac_refuse_medium("points", error);
    for (uint32_t number = 0; number < TAC_COUNT_OF(arrays); number++)
        TRY(tac_require_length(medium, number, tac_wave_array_length(state, number), error));
    const tac_pond pond = tac_pond_of(world, medium, state);
    return padding_is_land(&pond) ? TAC_OK : tac_refuse_medium("depths", error);
}

/* The water has no upward velocity of its own, so a push downwards drives it apart instead. */
static void push(tac_world *world, tac_medium *medium, const tac_push_medium *given)
{
    const tac_pond pond = tac_pond_of(world, medium, own_row_of(world, medium));
    tac_push_medium level = *given;
    if (given->radius != TAC_ABSENT)
        level.outward_speed = within(given->outward_speed - given->velocity.y, TAC_MAX_SPEED);
    for (uint32_t row = 0; row < pond.state->rows; row++)
        for (uint32_t column = 0; column < pond.state->columns; column++)
            for (int way = 0; way < 2; way++) {
                size_t at = pond_cell(&pond, column, row);
                tac_vec3 face = subtract(pond_cell_middle(&pond, column, row),
                                         along_axis(2 * way, pond.state->spacing / 2));
                tac_fixed gain = part(tac_push_felt_at(&level, face), 2 * way);
                if (gain != 0 && pond.depths[at] > 0 && pond.depths[at - pond_step(&pond, way)] > 0)
                    pond.flows[way][at] = wave_number(pond.flows[way][at] + wave_flow(&pond, gain));
            }
}

static void describe(const tac_world *world, const tac_medium *medium, tac_medium_info *info)
{
    const tac_waves_state *state = own_row_of(world, medium);
    info->cells[0] = state->columns;
    info->cells[1] = 1;
    info->cells[2] = state->rows;
    info->spacing = state->spacing;
}

static void read_cells(const tac_world *world, const tac_medium *medium, tac_run run, tac_fixed *values)
{
    const tac_pond pond = tac_pond_of(world, medium, own_row_of(world, medium));
    uint32_t column = run.first % pond.state->columns;
    uint32_t row = run.first / pond.state->columns;
    for (uint32_t i = 0; i < run.count; i++) {
        values[i] =
            most(0, pond.state->depth + widened(pond.heights[pond_cell(&pond, column, row)], TAC_WAVE_BITS));
        if (++column == pond.state->columns) {
            column = 0;
            row++;
        }
    }
}

const tac_medium_rules tac_wave_rules = {.kind = TAC_KIND_WAVES,
                                         .arrays = arrays,
                                         .array_count = TAC_COUNT_OF(arrays),
                                         .complete = complete,
                                         .measure = tac_measure_waves,
                                         .step = tac_step_waves,
                                         .push = push,
                                         .leave = tac_wake_floaters,
                                         .describe = describe,
                                         .read_cells = read_cells};
