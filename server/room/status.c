/* How a room is doing, for its members and the log. */
#include <stdio.h>

#include "room/room.h"

#define LONGEST_TURN (2 * TAC_SECOND)

bool tac_room_is_ailing(const tac_room *room)
{
    return room->outcome == TAC_TURN_PAUSED ||
           (room->working && room->context->awake - room->began_at > LONGEST_TURN);
}

bool tac_room_is_stuck(const tac_room *room)
{
    return room->outcome == TAC_TURN_HALTED || room->outcome == TAC_TURN_PAUSED;
}

bool tac_room_is_ticking(const tac_room *room)
{
    return room->working && !room->turn.resting;
}

static tac_room_state state_of(const tac_room *room)
{
    if (room->outcome == TAC_TURN_HALTED)
        return TAC_ROOM_HALTED;
    if (room->terms.is_paused || tac_room_is_ailing(room))
        return TAC_ROOM_PAUSED;
    return room->context->now < room->slow_until ? TAC_ROOM_SLOW : TAC_ROOM_RUNNING;
}

/* The log has the whole cause of a pause, but clients have no business with the server's paths. */
static const char *explain(const tac_room *room, bool for_log)
{
    switch (room->state) {
    case TAC_ROOM_HALTED:
        return room->fault.message;
    case TAC_ROOM_PAUSED:
        if (!tac_room_is_ailing(room))
            return "a backend has paused it";
        if (room->outcome != TAC_TURN_PAUSED)
            return "a step, a hook or the disk is taking very long";
        return for_log ? room->fault.message : "the replay cannot be written";
    case TAC_ROOM_SLOW:
        return "ticks fell too far behind, so time was skipped";
    default:
        return "ticks are on time";
    }
}

static tac_message status_of(const tac_room *room)
{
    return (tac_message){
        .type = TAC_MESSAGE_STATUS, .tick = room->tick, .state = room->state, .text = explain(room, false)};
}

void tac_room_tell_state(const tac_room *room, const tac_member *member)
{
    tac_outbox_say(member->outbox, status_of(room));
}

void tac_room_update_state(tac_room *room)
{
    tac_room_state state = state_of(room);
    if (state == room->state || room->phase == TAC_ROOM_CLOSED)
        return;
    room->state = state;
    TAC_LOG(room->context,
            state == TAC_ROOM_RUNNING || (state == TAC_ROOM_PAUSED && !tac_room_is_ailing(room))
                ? TAC_LOG_INFO
                : TAC_LOG_WARNING,
            "room %s: %s at tick %U: %s", room->name, tac_room_state_name(state), room->tick,
            explain(room, true));
    tac_room_tap_message(room, status_of(room));
    for (size_t i = 0; i < room->members.count; i++)
        tac_room_tell_state(room, room->members.items[i]);
}

static double in_milliseconds(uint64_t time)
{
    return (double)time / (double)TAC_MILLISECOND;
}

void tac_room_log_summary(tac_room *room)
{
    const tac_clock *clock = &room->clock;
    char timing[200];
    (void)snprintf(
        timing, sizeof timing,
        "%.2f s; late by %.1f ms at the median, %.1f ms at the 99th percentile and %.1f ms at worst; "
        "%.0f ms skipped",
        in_milliseconds(room->deadline - room->opened_at) / 1000,
        in_milliseconds(tac_clock_lateness(clock, 50)), in_milliseconds(tac_clock_lateness(clock, 99)),
        in_milliseconds(clock->worst_lateness), in_milliseconds(clock->written_off));
    TAC_LOG(room->context, TAC_LOG_INFO, "room %s: ran %U ticks in %s", room->name,
            room->tick - room->first_tick, timing);
    if (room->fault.status != TAC_OK)
        TAC_LOG(room->context, TAC_LOG_WARNING, "room %s: the replay is not sealed: %s", room->name,
                room->fault.message);
}
