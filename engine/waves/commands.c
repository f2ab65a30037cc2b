#include "waves/commands.h"

#include "media/commands.h"
#include "waves/floating.h"
#include "waves/shores.h"
#include "waves/step.h"
#include "waves/wakes.h"

static uint32_t cells_along(const tac_spawn_waves *given, int way)
{
    return (uint32_t)most(1, divide_wide(given->size[way], given->spacing));
}

static tac_status check(const tac_command *command, tac_error *error)
{
    const tac_spawn_waves *given = &command->spawn_waves;
    for (int way = 0; way < 2; way++)
        if (cells_along(given, way) > TAC_MAX_WAVE_CELLS)
            return tac_fail(error, TAC_ERROR_LIMIT, "size",
                            "makes a side of %u cells, past the limit of %u; raise the spacing",
                            cells_along(given, way), (uint32_t)TAC_MAX_WAVE_CELLS);
    if (given->swell > 0 && given->edges != TAC_EDGES_ABSORB)
        return tac_fail(error, TAC_ERROR_INVALID, "swell",
                        "needs an edge to come in by; set edges to absorb");
    return TAC_OK;
}

static tac_status check_speed(const tac_world *world, const tac_pond *pond, tac_error *error)
{
    uint64_t substeps = tac_wave_substeps_needed(world, pond);
    if (substeps <= TAC_MAX_WAVE_SUBSTEPS)
        return TAC_OK;
    return tac_fail(
        error, TAC_ERROR_LIMIT, "spacing",
        "needs %U substeps a tick for waves so fast, past the limit of %u; raise it, or lower the depth",
        substeps, (uint32_t)TAC_MAX_WAVE_SUBSTEPS);
}

/* Land may lie wholly above the water. What stands in it already is given its room without a splash. */
static bool settle_in(tac_world *world, tac_medium *medium, const tac_pond *pond)
{
    tac_carver needs = {0};
    tac_carve_obstacles(world, &needs);
    if (!tac_scratch_reserve(&world->scratch, &world->host, needs.used) || !tac_reserve_departures(world))
        return false;
    tac_carver scratch = carver_of(&world->scratch);
    tac_obstacles obstacles = tac_carve_obstacles(world, &scratch);
    tac_find_obstacles(world, medium, medium->state.low,
                       add(medium->state.high, along_axis(1, TAC_MAX_POSITION)), 1, &obstacles);
    tac_sound_depths(pond, &obstacles);
    tac_displace_water(world, pond, &obstacles, pond->displaced);
    return true;
}

static tac_status build(tac_world *world, tac_medium *medium, const tac_command *command, tac_error *error)
{
    const tac_spawn_waves *given = &command->spawn_waves;
    const tac_waves_state state = {.medium = medium->state.id,
                                   .spacing = given->spacing,
                                   .depth = given->depth,
                                   .damping = given->damping,
                                   .smoothing = given->smoothing,
                                   .density = given->density,
                                   .drag_coefficient = given->drag_coefficient,
                                   .linear_drag = given->linear_drag,
                                   .swell = given->swell,
                                   .swell_period = given->swell_period,
                                   .columns = cells_along(given, 0),
                                   .rows = cells_along(given, 1),
                                   .edges = given->edges};
    tac_pond pond = tac_pond_of(world, medium, &state);
    TRY(check_speed(world, &pond, error));
    medium->state.origin.x -= state.spacing * state.columns / 2;
    medium->state.origin.z -= state.spacing * state.rows / 2;
    tac_bound_waves(medium, &state, 0);
    for (uint32_t number = 0; number < medium->rules->array_count; number++)
        if (!tac_size_array(world, medium, number, tac_wave_array_length(&state, number), 0))
            return tac_out_of_memory(error);
    pond = tac_pond_of(world, medium, &state);
    if (!settle_in(world, medium, &pond))
        return tac_out_of_memory(error);
    tac_put_row(world, TAC_KIND_WAVES, &state);
    tac_wake_floaters(world, medium);
    return TAC_OK;
}

static tac_status spawn(tac_world *world, const tac_command *command, tac_id *made, tac_error *error)
{
    const tac_spawn_waves *given = &command->spawn_waves;
    const tac_medium_order order = {TAC_MEDIUM_WAVES, &given->head, 0,
                                    (uint64_t)cells_along(given, 0) * cells_along(given, 1), build};
    return tac_spawn_medium(world, command, &order, made, error);
}

const tac_op_rules tac_spawn_waves_rules = {.check = check, .perform = spawn};
