/* One turn of a room, on its worker. */
#include "simulation/simulation.h"

/* Returns whether the turn may go on. */
static bool weather(const tac_simulation *simulation, tac_turn *turn, tac_status status,
                    const tac_error *error)
{
    if (status == TAC_OK)
        return true;
    if (simulation->recorder.optional) {
        tac_fail(&turn->warning, status, NULL, "going on unrecorded: %s", error->message);
        return true;
    }
    turn->outcome = TAC_TURN_PAUSED;
    turn->fault = *error;
    return false;
}

/* For want of memory a keyframe is skipped: the replay holds without it. */
static void add_keyframe(tac_simulation *simulation, const tac_turn *turn)
{
    const tac_bytes roster = {turn->roster.bytes, turn->roster.size};
    tac_recorder *recorder = &simulation->recorder;
    tac_buffer ledger = {0};
    tac_ledger_write(simulation, roster, false, &ledger);
    if (!ledger.failed)
        tac_recorder_add_keyframe(recorder, simulation->world, (tac_bytes){ledger.bytes, ledger.size});
    tac_buffer_free(&ledger);
    simulation->has_new_keyframe = true;
    if (turn->rotating || recorder->owes_part)
        tac_ledger_write(simulation, roster, true, &simulation->next_ledger);
    if (simulation->next_ledger.failed)
        tac_buffer_free(&simulation->next_ledger);
}

static bool start_part_if_due(tac_simulation *simulation, tac_turn *turn)
{
    tac_buffer *ledger = &simulation->next_ledger;
    if (ledger->size == 0 && !simulation->recorder.owes_part)
        return true;
    tac_error error;
    tac_status status = ledger->size > 0
                            ? tac_recorder_rotate(&simulation->recorder, simulation->world,
                                                  (tac_bytes){ledger->bytes, ledger->size}, &error)
                            : tac_out_of_memory(&error);
    if (!weather(simulation, turn, status, &error))
        return false;
    tac_buffer_free(ledger);
    return true;
}

static void add_notes(tac_simulation *simulation, tac_turn *turn)
{
    if (turn->notes.size > 0 && !turn->notes.failed)
        tac_recorder_add_entry(&simulation->recorder,
                               &(tac_replay_entry){.kind = TAC_ENTRY_NOTES,
                                                   .payload = turn->notes.bytes,
                                                   .payload_size = (uint32_t)turn->notes.size});
    tac_buffer_free(&turn->notes);
}

static void step(tac_simulation *simulation, tac_turn *turn)
{
    bool halted = tac_world_step_in(simulation->world, turn->memory, &turn->fault) != TAC_OK;
    tac_log_inputs(simulation, halted);
    if (halted) {
        turn->outcome = TAC_TURN_HALTED;
        tac_publish_snapshots(&simulation->studio, simulation->world, &simulation->loans, &turn->watching,
                              true);
        return;
    }
    tac_recorder_add_tick(&simulation->recorder, simulation->world);
    simulation->phase = TAC_STORING;
}

static bool store(tac_simulation *simulation, tac_turn *turn, bool sync)
{
    tac_error error;
    tac_status status =
        tac_recorder_store(&simulation->recorder, tac_world_tick(simulation->world), sync, &error);
    if (!weather(simulation, turn, status, &error))
        return false;
    simulation->has_new_keyframe = false;
    return true;
}

static void store_and_publish(tac_simulation *simulation, tac_turn *turn)
{
    if (!store(simulation, turn, false))
        return;
    turn->outcome = TAC_TURN_TICKED;
    tac_publish_world(simulation, turn);
    simulation->phase = TAC_BETWEEN_TICKS;
    if (simulation->hooks.after_step)
        simulation->hooks.after_step(simulation->hooks.context, simulation->world, &simulation->rules);
}

/* No tick will follow to take a keyframe to the disk. */
static void rest(tac_simulation *simulation, tac_turn *turn)
{
    if (simulation->has_new_keyframe && !store(simulation, turn, true))
        return;
    turn->outcome = TAC_TURN_RESTED;
    tac_publish_world(simulation, turn);
    if (turn->unloading)
        tac_simulation_unload(simulation);
}

static void close_replay(tac_simulation *simulation, tac_turn *turn)
{
    if (simulation->phase == TAC_STORING)
        store_and_publish(simulation, turn);
    if (simulation->phase != TAC_STORING)
        tac_recorder_seal(&simulation->recorder, turn->suspending, &turn->fault);
}

static bool has_world(tac_simulation *simulation, tac_turn *turn)
{
    if (simulation->world || tac_simulation_reload(simulation, &turn->fault) == TAC_OK)
        return true;
    turn->outcome = TAC_TURN_PAUSED;
    return false;
}

/* A turn takes up where the last one failed. */
static void make_progress(tac_simulation *simulation, tac_turn *turn)
{
    bool wants_keyframe = turn->roster.size > 0 && !turn->roster.failed;
    if ((!turn->closing || wants_keyframe) && !has_world(simulation, turn))
        return;
    if (wants_keyframe)
        add_keyframe(simulation, turn);
    if (!start_part_if_due(simulation, turn))
        return;
    if (turn->closing) {
        close_replay(simulation, turn);
        return;
    }
    if (simulation->phase == TAC_BETWEEN_TICKS && turn->resting) {
        rest(simulation, turn);
        return;
    }
    if (simulation->phase == TAC_BETWEEN_TICKS) {
        tac_run_opening_commands(simulation, turn);
        simulation->phase = TAC_TAKING_COMMANDS;
    }
    if (simulation->phase == TAC_TAKING_COMMANDS) {
        add_notes(simulation, turn);
        tac_run_requests(simulation, turn);
        tac_run_inputs(simulation, turn);
        step(simulation, turn);
    }
    if (simulation->phase == TAC_STORING)
        store_and_publish(simulation, turn);
}

void tac_simulation_take_turn(tac_simulation *simulation, tac_turn *turn)
{
    make_progress(simulation, turn);
    if (turn->wants_receipt && turn->outcome != TAC_TURN_PAUSED)
        tac_recorder_add_receipt(&simulation->recorder);
}
