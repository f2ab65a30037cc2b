#include "simulation/simulation.h"

#include <stdlib.h>

#include <tactus/sized.h>

/* A keyframe's room is this list: the server's own sequence mark and spawn count, the roster and the loans.
 */
static tac_buffer describe_room(const tac_simulation *simulation, tac_bytes roster)
{
    tac_buffer room = {0};
    tac_pack_list(&room, 4);
    tac_pack_whole(&room, simulation->rules.sequence);
    tac_pack_whole(&room, simulation->rules.spawns);
    tac_buffer_append(&room, roster.bytes, roster.size);
    tac_loans_write(&simulation->loans, &room);
    return room;
}

static tac_status start_recording(tac_simulation *simulation, const tac_room_config *config, tac_bytes roster,
                                  tac_error *error)
{
    tac_buffer room = describe_room(simulation, roster);
    tac_status status = tac_buffer_status(&room, error);
    if (status == TAC_OK)
        status = tac_recorder_start(&simulation->recorder, config, simulation->world, simulation->tick_rate,
                                    (tac_bytes){room.bytes, room.size}, error);
    tac_buffer_free(&room);
    return status;
}

tac_status tac_simulation_start(tac_simulation *simulation, const tac_room_config *config,
                                const tac_scene_listener *listener, tac_bytes roster, tac_error *error)
{
    simulation->rules.calls = tac_server_rule_calls();
    simulation->scene = config->scene;
    simulation->keep_bodies = config->keep_bodies;
    simulation->hooks = tac_hooks_default();
    if (config->hooks)
        tac_copy_sized(&simulation->hooks, config->hooks);
    tac_status status =
        config->scene ? tac_scene_build(config->scene, config->host, listener, &simulation->world, error)
                      : tac_world_create(NULL, config->host, &simulation->world, error);
    if (status != TAC_OK)
        return status;

    tac_settings settings = tac_settings_default();
    tac_world_settings(simulation->world, &settings);
    simulation->tick_rate = settings.tick_rate;
    if (!tac_studio_start(&simulation->studio, settings.tick_rate) ||
        (config->scene && !tac_scene_names_gather(&simulation->scene_names, config->scene)))
        return tac_out_of_memory(error);
    return config->record_directory ? start_recording(simulation, config, roster, error) : TAC_OK;
}

void tac_simulation_free(tac_simulation *simulation)
{
    tac_studio_free(&simulation->studio);
    free(simulation->scene_names.items);
    tac_recorder_free(&simulation->recorder);
    tac_lockstep_log_free(&simulation->log);
    tac_bulletins_clear(&simulation->bulletins);
    free(simulation->bulletins.items);
    free(simulation->loans.items);
    free(simulation->holds.items);
    free(simulation->held_inputs.items);
    free(simulation->spare_inputs.items);
    free(simulation->changed_inputs.items);
    tac_requests_clear(&simulation->rules.submitted);
    free(simulation->rules.submitted.items);
    if (simulation->world)
        tac_world_destroy(simulation->world);
}

/* For want of memory a keyframe is skipped: the replay holds without it. */
static void add_keyframe_if_due(tac_simulation *simulation, const tac_turn *turn)
{
    if (turn->roster.size == 0 || turn->roster.failed)
        return;
    tac_buffer room = describe_room(simulation, (tac_bytes){turn->roster.bytes, turn->roster.size});
    if (!room.failed)
        tac_recorder_add_keyframe(&simulation->recorder, simulation->world,
                                  (tac_bytes){room.bytes, room.size});
    tac_buffer_free(&room);
}

static void step(tac_simulation *simulation, tac_turn *turn)
{
    bool halted = tac_world_step(simulation->world, &turn->fault) != TAC_OK;
    tac_log_inputs(simulation, halted);
    if (halted) {
        turn->outcome = TAC_TURN_HALTED;
        tac_publish_snapshots(&simulation->studio, simulation->world, &simulation->loans, &turn->watching,
                              true);
        return;
    }
    tac_recorder_add_tick(&simulation->recorder, simulation->world);
    add_keyframe_if_due(simulation, turn);
    simulation->phase = TAC_STORING;
}

static void store_and_publish(tac_simulation *simulation, tac_turn *turn)
{
    tac_error error;
    if (tac_recorder_store(&simulation->recorder, tac_world_tick(simulation->world), &error) != TAC_OK) {
        if (!simulation->recorder.optional) {
            turn->outcome = TAC_TURN_PAUSED;
            turn->fault = error;
            return;
        }
        tac_fail(&turn->warning, error.status, NULL, "going on unrecorded: %s", error.message);
    }
    tac_publish_tick(simulation, turn);
    turn->outcome = TAC_TURN_TICKED;
    simulation->phase = TAC_BETWEEN_TICKS;
    if (simulation->hooks.after_step)
        simulation->hooks.after_step(simulation->hooks.context, simulation->world, &simulation->rules);
}

/* A halted world holds half a tick's commands, so it can have no keyframe. */
static void close_replay(tac_simulation *simulation, tac_turn *turn)
{
    if (simulation->phase == TAC_STORING)
        store_and_publish(simulation, turn);
    if (simulation->phase == TAC_STORING)
        return;
    if (simulation->phase == TAC_BETWEEN_TICKS)
        add_keyframe_if_due(simulation, turn);
    tac_recorder_seal(&simulation->recorder, &turn->fault);
}

/* A turn takes up where the last one failed. */
void tac_simulation_take_turn(tac_simulation *simulation, tac_turn *turn)
{
    if (turn->closing) {
        close_replay(simulation, turn);
        return;
    }
    if (simulation->phase == TAC_BETWEEN_TICKS) {
        tac_run_opening_commands(simulation, turn);
        simulation->phase = TAC_TAKING_COMMANDS;
    }
    if (simulation->phase == TAC_TAKING_COMMANDS) {
        tac_run_requests(simulation, turn);
        tac_run_inputs(simulation, turn);
        step(simulation, turn);
    }
    if (simulation->phase == TAC_STORING)
        store_and_publish(simulation, turn);
}
