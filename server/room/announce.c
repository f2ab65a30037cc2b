/* Who is sent what of a tick. */
#include "room/room.h"

enum {
    /* A state or whole snapshot costs as much as the world is large. Spacing them out by its size keeps
     * a storm of joiners, or a client that never acknowledges, from slowing the ticks. */
    BODIES_PER_TICK_OF_SPACING = 1000,

    /* For a client that is not reading, encoding every snapshot would be waste. */
    STALLED_SNAPSHOTS_A_SECOND = 4
};

static bool is_stalled(const tac_room *room, const tac_member *member)
{
    const tac_outgoing *waiting = &member->outbox->snapshot;
    return waiting->packet &&
           room->context->awake - waiting->queued_at > TAC_SECOND / STALLED_SNAPSHOTS_A_SECOND;
}

static bool is_snapshot_due(const tac_room *room, const tac_member *member)
{
    if (!member->has_world)
        return true;
    if (room->outcome == TAC_TURN_HALTED)
        return false;
    uint64_t tick = room->tick + 1;
    if (is_stalled(room, member) &&
        tick - member->snapshot_tick < room->clock.rate / STALLED_SNAPSHOTS_A_SECOND)
        return false;
    return tick / member->snapshot_interval > member->snapshot_tick / member->snapshot_interval;
}

static int64_t order_snapshot(tac_turn *turn, const tac_member *member)
{
    tac_snapshot_order order = {member->acknowledged, member->snapshot_tick, member->outbox->spelling, NULL,
                                NULL};
    size_t i = 0;
    for (; i < turn->snapshots.count; i++) {
        const tac_snapshot_order *other = &turn->snapshots.items[i];
        if (other->acknowledged == order.acknowledged && other->last_sent == order.last_sent &&
            other->spelling == order.spelling)
            return (int64_t)i;
    }
    return TAC_LIST_ADD(turn->snapshots, order) ? (int64_t)i : TAC_NO_SNAPSHOT_ORDER;
}

static void gather_snapshot_wishes(tac_room *room, tac_member *member, bool may_send_whole)
{
    member->hears_events = true;
    room->turn.wants_events[member->outbox->spelling] = true;
    if (member->acknowledged + (uint64_t)TAC_SNAPSHOT_HISTORY_SECONDS * room->clock.rate <= room->tick)
        member->acknowledged = 0;
    if (is_snapshot_due(room, member) && (member->acknowledged > 0 || may_send_whole))
        member->snapshot_order = order_snapshot(&room->turn, member);
}

void tac_room_gather_wishes(tac_room *room)
{
    bool may_send_whole = room->tick + 1 >= room->next_whole_tick || room->outcome == TAC_TURN_HALTED;
    for (size_t i = 0; i < room->members.count; i++) {
        tac_member *member = room->members.items[i];
        member->snapshot_order = TAC_NO_SNAPSHOT_ORDER;
        if (member->mode == TAC_MODE_SNAPSHOTS)
            gather_snapshot_wishes(room, member, may_send_whole);
        else if (member->has_world)
            room->turn.wants_tick = true;
        else if (may_send_whole)
            room->turn.wants_state = true;
    }
}

void tac_room_answer(tac_room *room, const tac_request *request)
{
    tac_member *member = tac_room_find_member(room, request->issuer);
    if (!member || request->kind != TAC_REQUEST_COMMAND)
        return;
    member->queued -= request->weight;
    tac_outbox_answer(member->outbox, (tac_message){.type = TAC_MESSAGE_ANSWER,
                                                    .sequence = request->sequence,
                                                    .status = request->status,
                                                    .tick = room->tick,
                                                    .id = request->spawned,
                                                    .field = request->field,
                                                    .text = request->text});
}

/* A halted world is between two ticks. Only a client that has seen nothing yet is shown it, so that a
 * backend can join and choose what to despawn. */
void tac_room_send_snapshots(tac_room *room)
{
    for (size_t i = 0; i < room->members.count; i++) {
        tac_member *member = room->members.items[i];
        if (member->snapshot_order == TAC_NO_SNAPSHOT_ORDER ||
            (room->outcome == TAC_TURN_HALTED && member->has_world))
            continue;
        const tac_snapshot_order *order = &room->turn.snapshots.items[member->snapshot_order];
        if (order->geometry && member->has_world)
            tac_outbox_put(member->outbox, order->geometry);
        else if (order->geometry)
            tac_outbox_put_state(member->outbox, order->geometry);
        tac_outbox_put_snapshot(member->outbox, order->packet);
        member->has_world = true;
        member->snapshot_tick = room->tick;
    }
}

static void send_tick(const tac_turn *turn, tac_member *member)
{
    if (member->mode == TAC_MODE_SNAPSHOTS) {
        if (turn->has_events && member->hears_events)
            tac_outbox_put(member->outbox, turn->events[member->outbox->spelling]);
    } else if (member->has_world) {
        tac_outbox_put(member->outbox, turn->tick);
    } else if (turn->wants_state) {
        tac_outbox_put_state(member->outbox, turn->state);
        member->has_world = true;
    }
}

static bool has_encoded_whole(const tac_turn *turn)
{
    for (size_t i = 0; i < turn->snapshots.count; i++)
        if (turn->snapshots.items[i].acknowledged == 0)
            return true;
    return turn->wants_state;
}

void tac_room_announce_tick(tac_room *room)
{
    tac_turn *turn = &room->turn;
    room->tick++;
    for (size_t i = 0; i < turn->requests.count; i++)
        tac_room_answer(room, turn->requests.items[i]);
    tac_requests_clear(&turn->requests);
    turn->requests_run = 0;

    for (size_t i = 0; i < room->members.count; i++)
        send_tick(turn, room->members.items[i]);
    tac_room_send_snapshots(room);
    if (has_encoded_whole(turn))
        room->next_whole_tick = room->tick + 1 + turn->body_count / BODIES_PER_TICK_OF_SPACING;
}
