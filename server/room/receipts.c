/* When a room has its chain signed, and who is sent the receipt. One is made at a time. */
#include "room/room.h"

bool tac_room_gives_receipts(const tac_room *room)
{
    return room->receipts.are_given && room->phase == TAC_ROOM_OPEN && !tac_room_is_ailing(room);
}

void tac_room_hold_leaver(tac_room *room, tac_member *member)
{
    member->awaited_receipt = room->receipts.awaited = room->receipts.ordered + 1;
    member->left_at = room->context->awake;
}

void tac_room_order_receipt(tac_room *room)
{
    tac_room_receipts *receipts = &room->receipts;
    bool is_due = receipts->interval > 0 && room->members.count > 0 && !room->turn.resting &&
                  room->tick + 1 >= receipts->ordered_at + receipts->interval;
    if (!receipts->are_given || receipts->settled < receipts->ordered ||
        (!is_due && receipts->awaited <= receipts->ordered))
        return;
    room->turn.wants_receipt = true;
    receipts->ordered++;
    receipts->is_for_all = is_due;
    if (is_due)
        receipts->ordered_at = room->tick + 1;
}

static void send_receipt(const tac_room *room, const char *receipt)
{
    tac_packet *packets[TAC_SPELLINGS];
    for (size_t i = 0; i < TAC_SPELLINGS; i++)
        packets[i] = tac_packet_of(
            &(tac_message){.type = TAC_MESSAGE_RECEIPT, .spelling = (tac_spelling)i, .text = receipt});
    for (size_t i = 0; i < room->members.count; i++) {
        const tac_member *member = room->members.items[i];
        if (room->receipts.is_for_all || room->turn.closing || tac_member_is_leaving(member))
            tac_outbox_put(member->outbox, packets[member->outbox->spelling]);
    }
    for (size_t i = 0; i < TAC_SPELLINGS; i++)
        tac_packet_release(packets[i]);
}

void tac_room_settle_receipt(tac_room *room)
{
    tac_recorder *recorder = &room->simulation.recorder;
    room->receipts.are_given = recorder->key && recorder->writer;
    if (tac_recorder_receipt_is_safe(recorder)) {
        send_receipt(room, recorder->receipt);
        recorder->receipt[0] = '\0';
    }
    if (!recorder->receipt[0])
        room->receipts.settled = room->receipts.ordered;
}

bool tac_room_receipt_wants_sync(const tac_room *room)
{
    const tac_room_receipts *receipts = &room->receipts;
    return receipts->settled < receipts->ordered &&
           (receipts->awaited > receipts->settled || room->outcome != TAC_TURN_TICKED);
}
