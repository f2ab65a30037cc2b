/* Answering pings. A datagram's headers are twice as long as a pong, so where a lockstep tick is about to
 * leave, the pong rides with it. */
#include "room/room.h"

enum { LONGEST_HOLD = 20000 }; /* microseconds */

static void say(const tac_room *room, tac_outbox *outbox, const tac_held_pong *pong)
{
    tac_outbox_say_latest(outbox,
                          (tac_message){.type = TAC_MESSAGE_PONG,
                                        .echo = pong->echo,
                                        .tick = pong->tick,
                                        .state = room->state,
                                        .lead = pong->lead,
                                        .held = (room->context->now - pong->came_at) / TAC_MILLISECOND});
}

/* If the last is still held, the tick is late, and no more wait for it. */
void tac_room_answer_ping(const tac_room *room, tac_member *member, tac_outbox *outbox, uint64_t echo)
{
    const tac_held_pong pong = {true, echo, room->tick, room->context->now,
                                tac_room_lead(room, room->tick + 1)};
    if (member && member->mode == TAC_MODE_LOCKSTEP && outbox->latest_limit > 0 && !member->pong.waits &&
        room->state == TAC_ROOM_RUNNING && pong.lead <= LONGEST_HOLD)
        member->pong = pong;
    else
        say(room, outbox, &pong);
}

void tac_room_release_pong(const tac_room *room, tac_member *member)
{
    if (member->pong.waits)
        say(room, member->outbox, &member->pong);
    member->pong.waits = false;
}
