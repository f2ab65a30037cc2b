/* What a room's owner can do with it, and when it is idle. */
#include "room/room.h"

void tac_room_want(tac_room *room)
{
    room->wanted_at = room->context->awake;
    room->is_drowsy = false;
    if (room->driver.wake &&
        (room->outcome == TAC_TURN_RESTED || room->phase != TAC_ROOM_OPEN || room->terms.is_paused))
        room->driver.wake(room->driver.context);
}

static void set_paused(tac_room *room, bool paused)
{
    room->has_new_terms |= room->terms.is_paused != paused;
    room->wants_keyframe |= paused && !room->terms.is_paused;
    room->terms.is_paused = paused;
}

void tac_room_pause(tac_room *room)
{
    set_paused(room, true);
    room->step_until = 0;
    tac_room_want(room);
}

void tac_room_resume(tac_room *room)
{
    set_paused(room, false);
    room->step_until = 0;
    tac_room_want(room);
}

void tac_room_step_to(tac_room *room, uint64_t tick)
{
    set_paused(room, true);
    room->step_until = tick;
    tac_room_want(room);
}

static void begin_closing(tac_room *room, bool suspends)
{
    if (room->phase != TAC_ROOM_OPEN)
        return;
    room->phase = TAC_ROOM_CLOSING;
    room->is_suspended = suspends;
    if (room->driver.wake)
        room->driver.wake(room->driver.context);
}

void tac_room_close(tac_room *room)
{
    begin_closing(room, false);
}

void tac_room_suspend(tac_room *room)
{
    begin_closing(room, room->is_durable);
}

bool tac_room_is_idle(const tac_room *room)
{
    if (room->terms.idle_seconds == 0 || room->members.count > 0 || room->step_until > room->tick)
        return false;
    if (room->workshop.held > 0 || room->desk.phase != TAC_DESK_IDLE || room->desk.waiting.count > 0 ||
        room->darkroom.phase != TAC_DARKROOM_IDLE)
        return false;
    bool has_work = !room->terms.is_paused && room->inbox.heap.count > 0;
    return !has_work && (room->is_drowsy ||
                         room->context->awake - room->wanted_at >= room->terms.idle_seconds * TAC_SECOND);
}
