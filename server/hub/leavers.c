/* Seeing a client off. In a room that signs, its goodbye waits for a receipt that covers all that it did. */
#include "hub/peer.h"

#define LONGEST_WAIT (2 * TAC_SECOND)

void tac_peer_hear_leave(tac_peer *peer, const tac_message *leave)
{
    if (peer->member && peer->member->queued > 0)
        tac_inbox_hurry(&peer->room->inbox, peer->member->issuer, leave->tick);
    if (peer->member && tac_room_gives_receipts(peer->room))
        tac_room_hold_leaver(peer->room, peer->member);
    else
        tac_peer_dismiss(peer, TAC_REASON_LEFT, TAC_CLIENT_LEFT);
}

static bool is_done_waiting(const tac_room *room, const tac_member *member)
{
    return member->awaited_receipt <= room->receipts.settled || !room->receipts.are_given ||
           room->context->awake - member->left_at > LONGEST_WAIT;
}

void tac_hub_see_leavers_off(tac_room *room)
{
    if (room->receipts.awaited == 0)
        return;
    bool any_waits = false;
    for (size_t i = room->members.count; i-- > 0;) {
        tac_member *member = room->members.items[i];
        if (!tac_member_is_leaving(member))
            continue;
        if (!is_done_waiting(room, member))
            any_waits = true;
        else if (member->peer)
            tac_peer_dismiss(member->peer, TAC_REASON_LEFT, TAC_CLIENT_LEFT);
        else
            tac_room_remove_member(room, member, TAC_CLIENT_LEFT);
    }
    if (!any_waits)
        room->receipts.awaited = 0;
}
