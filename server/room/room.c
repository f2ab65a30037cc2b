#include "room/room.h"

#include <stdlib.h>

#include <tactus/sized.h>

#define RETRY_INTERVAL (250 * TAC_MILLISECOND)
#define SLOW_SPELL TAC_SECOND

/* The name becomes part of a path, so it is kept to characters that mean nothing there. */
static tac_status check_config(const tac_room_config *config, tac_error *error)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    const char *name = config->name ? config->name : "";
    size_t length = strspn(name, allowed);
    if (length == 0 || length > TAC_LONGEST_ROOM_NAME || name[length] != '\0')
        return tac_fail(error, TAC_ERROR_INVALID, "name",
                        "%q is not 1 to %u letters, digits, \"-\" and \"_\"", name,
                        (uint32_t)TAC_LONGEST_ROOM_NAME);
    if (config->keyframe_seconds == 0)
        return tac_fail(error, TAC_ERROR_INVALID, "keyframe_seconds", "must be at least 1");
    return TAC_OK;
}

static void log_scene_refusal(void *context, const tac_scene_command *command, const tac_error *refusal)
{
    (void)command;
    tac_room *room = context;
    if (refusal)
        TAC_LOG_LIMITED(room->context, TAC_LOG_WARNING, "room %s: the scene's %s: %s", room->name,
                        refusal->field, refusal->message);
}

static tac_status start_simulation(tac_room *room, const tac_room_config *config, tac_error *error)
{
    tac_buffer roster = {0};
    tac_room_write_roster(room, &roster);
    tac_status status = tac_buffer_status(&roster, error);
    if (status == TAC_OK)
        status =
            tac_simulation_start(&room->simulation, config, &(tac_scene_listener){log_scene_refusal, room},
                                 (tac_bytes){roster.bytes, roster.size}, error);
    tac_buffer_free(&roster);
    return status;
}

tac_status tac_room_create(tac_context *context, const tac_room_config *config, tac_room **room,
                           tac_error *error)
{
    tac_room_config known = tac_room_config_default();
    if (config)
        tac_copy_sized(&known, config);
    tac_status status = check_config(&known, error);
    if (status != TAC_OK)
        return status;
    tac_room *made = calloc(1, sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    made->context = context;
    memcpy(made->name, known.name, strlen(known.name));
    made->last_tick = known.last_tick;
    made->next_issuer = TAC_SERVER_ISSUER + 1;
    made->simulation.max_player_bodies = context->limits.max_player_bodies;
    status = start_simulation(made, &known, error);
    if (status != TAC_OK) {
        tac_room_destroy(made);
        return status;
    }
    made->workshop.limits = tac_settings_default();
    tac_world_settings(made->simulation.world, &made->workshop.limits);
    made->clock.rate = made->simulation.tick_rate;
    if (known.record_directory) {
        made->keyframe_interval = (uint64_t)known.keyframe_seconds * made->clock.rate;
        TAC_LOG(context, TAC_LOG_INFO, "room %s: recording to %s", made->name,
                made->simulation.recorder.file.path);
    }
    *room = made;
    return TAC_OK;
}

void tac_room_destroy(tac_room *room)
{
    tac_room_drop_held(room, NULL);
    free(room->workshop.issuers.items);
    for (size_t i = 0; i < room->members.count; i++)
        tac_room_destroy_member(room, room->members.items[i]);
    free(room->members.items);
    tac_inbox_free(&room->inbox);
    tac_desk_free(&room->desk);
    tac_darkroom_free(&room->darkroom);
    tac_turn_free(&room->turn);
    tac_history_free(&room->history);
    tac_simulation_free(&room->simulation);
    free(room);
}

void tac_room_open(tac_room *room)
{
    room->opened_at = room->deadline = room->context->now;
    tac_clock_restart(&room->clock, room->opened_at + TAC_SECOND / room->clock.rate);
}

void tac_room_close(tac_room *room)
{
    if (room->phase == TAC_ROOM_OPEN)
        room->phase = TAC_ROOM_CLOSING;
}

static bool is_stuck(const tac_room *room)
{
    return room->outcome == TAC_TURN_HALTED || room->outcome == TAC_TURN_PAUSED;
}

uint64_t tac_room_due(const tac_room *room)
{
    if (room->working || room->phase == TAC_ROOM_CLOSED)
        return TAC_NEVER;
    if (room->phase == TAC_ROOM_CLOSING)
        return 0;
    return is_stuck(room) ? room->retry_at : tac_clock_deadline(&room->clock);
}

/* The time for which a room was stuck is not made up. */
static void advance_clock(tac_room *room)
{
    uint64_t now = room->context->now;
    if (is_stuck(room))
        tac_clock_restart(&room->clock, now);
    room->deadline = tac_clock_deadline(&room->clock);
    if (tac_clock_begin_tick(&room->clock, &room->context->limits, now))
        room->slow_until = now + SLOW_SPELL;
}

void tac_room_begin_turn(tac_room *room)
{
    tac_turn *turn = &room->turn;
    turn->closing = room->phase == TAC_ROOM_CLOSING;
    if (!turn->closing)
        advance_clock(room);
    if (!turn->closing && room->outcome != TAC_TURN_PAUSED) {
        tac_inbox_take_due(&room->inbox, room->tick + 1, &turn->requests);
        tac_room_gather_inputs(room);
    }
    if (room->keyframe_interval > 0 && (turn->closing || (room->tick + 1) % room->keyframe_interval == 0))
        tac_room_write_roster(room, &turn->roster);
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
        if (rest->items[i]->status == TAC_OK)
            tac_request_refuse(rest->items[i], &cause);
        rest->items[i]->spawned = TAC_NO_ID;
        tac_room_answer(room, rest->items[i]);
    }
    tac_requests_clear(rest);
    tac_room_drop_held(room, &cause);
}

void tac_room_end_turn(tac_room *room, uint64_t started)
{
    tac_turn *turn = &room->turn;
    room->working = false;
    if (!turn->closing && !is_stuck(room))
        tac_clock_note_lateness(&room->clock, started - room->deadline);
    room->outcome = turn->outcome;
    room->fault = turn->fault;
    room->retry_at = room->context->now + RETRY_INTERVAL;
    if (turn->warning.status != TAC_OK)
        TAC_LOG_LIMITED(room->context, TAC_LOG_WARNING, "room %s: %s", room->name, turn->warning.message);

    tac_room_date_still(room);
    if (turn->outcome == TAC_TURN_TICKED)
        tac_room_announce_tick(room);
    else if (turn->outcome == TAC_TURN_HALTED)
        tac_room_send_snapshots(room);
    tac_room_settle_media(room);
    if (room->last_tick > 0 && room->tick >= room->last_tick)
        tac_room_close(room);
    if (turn->closing) {
        refuse_the_rest(room);
        room->phase = TAC_ROOM_CLOSED;
        tac_room_log_summary(room);
    }
    tac_room_settle_round(room);
    tac_room_update_state(room);
    tac_turn_reset(turn);
}

bool tac_room_wants_sync(const tac_room *room)
{
    const tac_recorder *recorder = &room->simulation.recorder;
    return room->phase == TAC_ROOM_OPEN && room->outcome == TAC_TURN_TICKED && recorder->writer &&
           !recorder->sync_every_tick && room->tick % room->clock.rate == 0;
}

void tac_room_sync(tac_room *room)
{
    tac_replay_file_sync(&room->simulation.recorder.file);
}
