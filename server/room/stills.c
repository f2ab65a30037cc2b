/* When a room copies its world, and how long it keeps the copies. */
#include "room/room.h"

/* History outlasts the last query that wanted it by this long. */
enum { HISTORY_SECONDS = 30 };

static uint64_t depth_by_time(const tac_room *room)
{
    return room->context->limits.max_rewind * room->clock.rate / 1000 + 1;
}

static uint64_t depth_by_size(const tac_room *room)
{
    return room->context->limits.max_history_bodies / (room->body_count > 0 ? room->body_count : 1);
}

/* How many ticks it keeps, the latest included; 0 while nobody wants any. */
static uint64_t depth_of(const tac_room *room)
{
    const tac_limits *limits = &room->context->limits;
    if (room->tick >= room->history_until || limits->max_rewind == 0)
        return 0;
    uint64_t by_time = depth_by_time(room), by_size = depth_by_size(room);
    return by_time < by_size ? by_time : by_size;
}

static uint64_t oldest_kept(const tac_room *room)
{
    uint64_t depth = depth_of(room);
    return room->tick >= depth ? room->tick + 1 - depth : 1;
}

static void keep_history(tac_room *room)
{
    room->history_until = room->tick + (uint64_t)HISTORY_SECONDS * room->clock.rate;
}

/* A world so large that little could be kept is not copied at every tick on the mere chance of a use. */
void tac_room_offer_history(tac_room *room)
{
    if (4 * depth_by_size(room) >= depth_by_time(room))
        keep_history(room);
}

tac_still *tac_room_pin_tick(tac_room *room, uint64_t tick, tac_error *error)
{
    keep_history(room);
    tac_still *still = tick >= oldest_kept(room) ? tac_history_pin(&room->history, tick) : NULL;
    if (tick > room->tick)
        tac_fail(error, TAC_ERROR_INVALID, "tick", "%U is yet to come; the last is %U", tick, room->tick);
    else if (tick < oldest_kept(room))
        tac_fail(error, TAC_ERROR_EXPIRED, "tick",
                 "%U is too old; the room keeps its last %U ticks, up to %U", tick, depth_of(room),
                 room->tick);
    else if (!still)
        tac_fail(error, TAC_ERROR_EXPIRED, "tick",
                 "%U was not kept; ticks are from now on, or from a join that asks for \"history\"", tick);
    return still;
}

/* Readers that are slow may pin as many again as are kept. Past that, history gets gaps. */
void tac_room_prepare_still(tac_room *room)
{
    bool needed = room->desk.phase == TAC_DESK_COPYING || room->turn.wants_state;
    uint64_t depth = depth_of(room);
    tac_history_trim(&room->history, oldest_kept(room));
    if (needed || (depth > 0 && !room->turn.resting))
        room->turn.still =
            tac_history_take(&room->history, oldest_kept(room), needed ? SIZE_MAX : 2 * depth + 2);
}

/* A room at rest may be copied any number of times, so those copies are not history. */
void tac_room_date_still(tac_room *room)
{
    tac_turn *turn = &room->turn;
    if (turn->copied) {
        turn->still->tick = turn->outcome == TAC_TURN_TICKED ? room->tick + 1 : 0;
        return;
    }
    tac_still_release(turn->still);
    turn->still = NULL;
}
