/* A room's turns: when each is due, what goes to the worker, and what is done with the results. */
#include "room/room.h"

#include <stdlib.h>

#define RETRY_INTERVAL (250 * TAC_MILLISECOND)
#define REST_INTERVAL (50 * TAC_MILLISECOND)
#define SLOW_SPELL TAC_SECOND

static void close_if_over(tac_room *room)
{
    if (room->terms.last_tick > 0 && room->tick >= room->terms.last_tick)
        tac_room_close(room);
}

void tac_room_open(tac_room *room)
{
    room->opened_at = room->deadline = room->context->now;
    room->first_tick = room->tick;
    tac_clock_restart(&room->clock, room->opened_at + TAC_SECOND / room->clock.rate);
    close_if_over(room);
}

static bool is_held_back(const tac_room *room)
{
    return room->terms.is_paused && room->tick >= room->step_until;
}

static bool keeps_time(const tac_room *room)
{
    return !tac_room_is_stuck(room) && room->outcome != TAC_TURN_RESTED && !room->terms.is_paused;
}

uint64_t tac_room_due(const tac_room *room)
{
    if (room->working || room->phase == TAC_ROOM_CLOSED)
        return TAC_NEVER;
    if (room->phase == TAC_ROOM_CLOSING)
        return 0;
    if (tac_room_is_stuck(room))
        return room->retry_at;
    if (room->is_unloaded)
        return tac_room_is_idle(room) ? TAC_NEVER : 0;
    if (is_held_back(room))
        return room->wants_keyframe ? 0 : room->retry_at;
    return keeps_time(room) ? tac_clock_deadline(&room->clock) : 0;
}

/* The time for which a room did not keep time is not made up. */
static void advance_clock(tac_room *room)
{
    uint64_t now = room->context->now;
    room->is_timed = keeps_time(room);
    if (!room->is_timed)
        tac_clock_restart(&room->clock, now);
    room->deadline = tac_clock_deadline(&room->clock);
    if (tac_clock_begin_tick(&room->clock, &room->context->limits, now)) {
        room->slow_until = now + SLOW_SPELL;
        room->context->tally.skipped += now - room->deadline;
    }
}

/* A stuck room may be halfway through a tick. The file cannot be changed under a sync. */
static void order_keyframe(tac_room *room)
{
    tac_turn *turn = &room->turn;
    const tac_recorder *recorder = &room->simulation.recorder;
    bool wanted = room->wants_keyframe || turn->unloading || recorder->owes_part;
    if (tac_room_is_stuck(room) && !recorder->owes_part)
        return;
    if (room->simulation.next_ledger.size > 0)
        return;
    room->wants_keyframe = false;
    if (room->keyframe_interval == 0)
        return;
    if (turn->closing)
        wanted |= room->tick > room->keyframe_tick || room->members.count > 0 || room->inbox.heap.count > 0 ||
                  room->has_new_terms;
    else
        turn->rotating = room->rotation_interval > 0 && recorder->writer && !room->is_syncing &&
                         room->tick - recorder->first_tick >= room->rotation_interval;
    if (!wanted && !turn->rotating &&
        (room->tick % room->keyframe_interval != 0 || room->tick == room->keyframe_tick))
        return;
    tac_room_write_roster(room, &turn->roster);
    room->keyframe_tick = room->tick;
}

static void take_requests(tac_room *room)
{
    if (room->is_durable)
        tac_room_write_notes(room, &room->turn.notes);
    tac_inbox_take_due(&room->inbox, room->tick + 1, &room->turn.requests);
    tac_room_gather_inputs(room);
    room->is_mid_tick = true;
}

void tac_room_begin_turn(tac_room *room)
{
    tac_turn *turn = &room->turn;
    turn->closing = room->phase == TAC_ROOM_CLOSING;
    turn->suspending = room->is_suspended;
    turn->unloading = !turn->closing && !tac_room_is_stuck(room) && tac_room_is_idle(room);
    turn->resting = !turn->closing && !room->is_mid_tick && (turn->unloading || is_held_back(room));
    order_keyframe(room);
    room->is_timed = false;
    if (!turn->closing && !turn->resting) {
        advance_clock(room);
        if (room->outcome != TAC_TURN_PAUSED || !room->is_mid_tick)
            take_requests(room);
    }
    tac_room_order_receipt(room);
    tac_room_gather_wishes(room);
    tac_room_order_media(room);
    tac_room_open_round(room);
    tac_room_prepare_still(room);
    room->began_at = room->context->awake;
    room->working = true;
}

void tac_room_work(tac_room *room)
{
    tac_simulation_take_turn(&room->simulation, &room->turn);
}

static void refuse_the_rest(tac_room *room)
{
    tac_requests *rest = &room->turn.requests;
    tac_inbox_take_due(&room->inbox, UINT64_MAX, rest);
    tac_error cause;
    tac_fail(&cause, TAC_ERROR_EXPIRED, NULL, "the room closed before the command's tick");
    for (size_t i = 0; i < rest->count; i++) {
        if (tac_room_will_run(room, rest->items[i]))
            continue;
        if (rest->items[i]->status == TAC_OK)
            tac_request_refuse(rest->items[i], &cause);
        rest->items[i]->spawned = TAC_NO_ID;
        tac_room_answer(room, rest->items[i]);
    }
    tac_requests_clear(rest);
    tac_room_drop_held(room, &cause);
}

static void note_loading(tac_room *room)
{
    bool is_unloaded = !room->simulation.world;
    if (is_unloaded == room->is_unloaded)
        return;
    room->is_unloaded = is_unloaded;
    TAC_LOG_LIMITED(room->context, TAC_LOG_INFO, "room %s: %s at tick %U", room->name,
                    is_unloaded ? "unloaded" : "loaded", room->tick);
    if (!is_unloaded)
        return;
    tac_history_free(&room->history);
    room->history = (tac_history){0};
    tac_darkroom_free(&room->darkroom);
    room->darkroom = (tac_darkroom){0};
}

void tac_room_note_replay(tac_room *room)
{
    const tac_recorder *recorder = &room->simulation.recorder;
    room->is_durable = room->simulation.is_durable && (recorder->writer || recorder->owes_part);
    room->replay_size = recorder->file.written;
    if (!recorder->writer || (room->replay_path && strcmp(room->replay_path, recorder->file.path) == 0))
        return;
    free(room->replay_path);
    room->replay_path = strdup(recorder->file.path);
    TAC_LOG(room->context, TAC_LOG_INFO, "room %s: recording to %s", room->name, recorder->file.path);
}

void tac_room_end_turn(tac_room *room, uint64_t started)
{
    tac_turn *turn = &room->turn;
    room->working = false;
    if (room->is_timed)
        tac_clock_note_lateness(&room->clock, started - room->deadline);
    room->outcome = turn->outcome;
    room->fault = turn->fault;
    room->retry_at = room->context->now + (tac_room_is_stuck(room) ? RETRY_INTERVAL : REST_INTERVAL);
    if (turn->warning.status != TAC_OK)
        TAC_LOG_LIMITED(room->context, TAC_LOG_WARNING, "room %s: %s", room->name, turn->warning.message);
    tac_room_note_replay(room);

    tac_room_date_still(room);
    if (turn->outcome == TAC_TURN_TICKED)
        tac_room_announce_tick(room);
    else if (turn->outcome == TAC_TURN_RESTED)
        tac_room_show_newcomers(room);
    else if (turn->outcome == TAC_TURN_HALTED)
        tac_room_send_snapshots(room);
    tac_room_settle_media(room);
    tac_room_settle_receipt(room);
    close_if_over(room);
    if (turn->closing) {
        refuse_the_rest(room);
        room->phase = TAC_ROOM_CLOSED;
        tac_room_log_summary(room);
    }
    tac_room_settle_round(room);
    tac_room_update_state(room);
    tac_turn_reset(turn);
    note_loading(room);
}

bool tac_room_begins_interval(const tac_room *room, uint64_t last, uint64_t interval)
{
    return (room->tick + 1 + room->phase_ticks) / interval > (last + room->phase_ticks) / interval;
}

bool tac_room_wants_sync(const tac_room *room)
{
    const tac_recorder *recorder = &room->simulation.recorder;
    if (room->phase != TAC_ROOM_OPEN || !recorder->writer || room->is_syncing)
        return false;
    if (tac_room_receipt_wants_sync(room) && room->outcome != TAC_TURN_PAUSED)
        return true;
    return room->outcome == TAC_TURN_TICKED && !recorder->sync_every_tick &&
           ((room->tick + room->phase_ticks) % room->clock.rate == 0 || is_held_back(room));
}

void tac_room_sync(tac_room *room)
{
    tac_replay_file_sync(&room->simulation.recorder.file);
}
