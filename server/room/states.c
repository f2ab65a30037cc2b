/* Which lockstep clients are sent a whole state, and when: joiners, and those that have lost step. */
#include "room/room.h"

void tac_room_take_resync(tac_room *room, tac_member *member, uint64_t tick)
{
    if (member->wants_resync || !member->has_world)
        return;
    member->wants_resync = true;
    member->evidence = tac_history_pin(&room->history, tick);
    TAC_LOG_LIMITED(room->context, TAC_LOG_WARNING, "room %s: client %u says that it lost step at tick %U",
                    room->name, member->issuer, tick);
}

static void end_resync(tac_member *member)
{
    tac_still_release(member->evidence);
    member->evidence = NULL;
    member->wants_resync = false;
}

void tac_member_forget_world(tac_member *member)
{
    end_resync(member);
    member->has_world = false;
    tac_watch_restart(member);
}

bool tac_room_owes_state(const tac_room *room, const tac_member *member)
{
    if (tac_member_is_away(member))
        return false;
    return !member->has_world || (member->wants_resync && room->tick >= member->next_resync_tick &&
                                  !tac_outbox_holds_state(member->outbox));
}

void tac_room_send_state(tac_room *room, tac_member *member)
{
    tac_keyframes *orders = &room->desk.ordered;
    if (member->evidence)
        tac_outbox_put_state(member->outbox,
                             tac_keyframes_order(orders, TAC_MESSAGE_PAST_STATE, member->compression,
                                                 member->evidence, &(tac_buffer){0}));
    tac_outbox_put_state(member->outbox, tac_keyframes_order(orders, TAC_MESSAGE_STATE, member->compression,
                                                             room->turn.still, &room->turn.slots.bytes));
    if (member->wants_resync)
        member->next_resync_tick = room->tick + room->clock.rate;
    end_resync(member);
    member->has_world = true;
}
