/* Which clients are sent which snapshots and events. */
#include "room/room.h"

enum {
    NO_ORDER = -1,
    /* For a client that is not reading, encoding every snapshot would be waste. */
    STALLED_SNAPSHOTS_A_SECOND = 4
};

tac_status tac_watch_start(const tac_room *room, tac_member *member, const tac_message *join,
                           tac_error *error)
{
    (void)error;
    uint64_t rate = join->snapshot_rate > 0 ? join->snapshot_rate : room->clock.rate;
    member->watch = (tac_watch){.interval = (room->clock.rate + rate - 1) / rate, .order = NO_ORDER};
    return TAC_OK;
}

void tac_watch_describe(const tac_member *member, tac_message *welcome)
{
    (void)member;
    welcome->position_bits = TAC_POSITION_BITS;
    welcome->rotation_bits = TAC_ROTATION_BITS;
}

void tac_watch_restart(tac_member *member)
{
    member->watch.acknowledged = member->watch.snapshot_tick = 0;
    member->watch.order = NO_ORDER;
}

void tac_watch_end(tac_room *room, tac_member *member)
{
    (void)room, (void)member;
}

tac_status tac_watch_take(tac_room *room, tac_member *member, const tac_message *message, tac_error *error)
{
    (void)room;
    tac_watch *watch = &member->watch;
    if (message->type == TAC_MESSAGE_INTEREST)
        return tac_fail(error, TAC_ERROR_INVALID, "type", "this server does not filter by interest");
    if (message->type == TAC_MESSAGE_RESYNC)
        watch->acknowledged = 0;
    else if (message->tick > watch->acknowledged && message->tick <= watch->snapshot_tick)
        watch->acknowledged = message->tick;
    return TAC_OK;
}

static bool is_stalled(const tac_room *room, const tac_member *member)
{
    const tac_outgoing *waiting = &member->outbox->snapshot;
    return waiting->packet &&
           room->context->awake - waiting->queued_at > TAC_SECOND / STALLED_SNAPSHOTS_A_SECOND;
}

static bool is_snapshot_due(const tac_room *room, const tac_member *member)
{
    if (tac_member_is_away(member))
        return false;
    if (!member->has_world)
        return true;
    if (room->outcome == TAC_TURN_HALTED)
        return false;
    uint64_t tick = room->tick + 1;
    if (is_stalled(room, member) &&
        tick - member->watch.snapshot_tick < room->clock.rate / STALLED_SNAPSHOTS_A_SECOND)
        return false;
    return tick / member->watch.interval > member->watch.snapshot_tick / member->watch.interval;
}

static int64_t order_snapshot(tac_turn *turn, const tac_member *member)
{
    tac_snapshot_order order = {member->watch.acknowledged, member->watch.snapshot_tick,
                                member->outbox->spelling, NULL, NULL};
    size_t i = 0;
    for (; i < turn->watching.orders.count; i++) {
        const tac_snapshot_order *other = &turn->watching.orders.items[i];
        if (other->acknowledged == order.acknowledged && other->last_sent == order.last_sent &&
            other->spelling == order.spelling)
            return (int64_t)i;
    }
    return TAC_LIST_ADD(turn->watching.orders, order) ? (int64_t)i : NO_ORDER;
}

void tac_room_order_snapshot(tac_room *room, tac_member *member, bool may_send_whole)
{
    member->watch.order = NO_ORDER;
    member->watch.hears_events = true;
    room->turn.watching.wants_events[member->outbox->spelling] = true;
    if (member->watch.acknowledged + (uint64_t)TAC_SNAPSHOT_HISTORY_SECONDS * room->clock.rate <= room->tick)
        member->watch.acknowledged = 0;
    if (is_snapshot_due(room, member) && (member->watch.acknowledged > 0 || may_send_whole))
        member->watch.order = order_snapshot(&room->turn, member);
}

/* A halted world is between two ticks. Only a client that has seen nothing yet is shown it, so that a
 * backend can join and choose what to despawn. */
void tac_room_send_snapshots(tac_room *room)
{
    for (size_t i = 0; i < room->members.count; i++) {
        tac_member *member = room->members.items[i];
        if (member->watch.order == NO_ORDER || (room->outcome == TAC_TURN_HALTED && member->has_world))
            continue;
        const tac_snapshot_order *order = &room->turn.watching.orders.items[member->watch.order];
        if (order->geometry && member->has_world)
            tac_outbox_put_world(member->outbox, order->geometry);
        else if (order->geometry)
            tac_outbox_put_state(member->outbox, order->geometry);
        tac_outbox_put_snapshot(member->outbox, order->packet);
        member->has_world = true;
        member->watch.snapshot_tick = room->tick;
    }
}

void tac_room_send_events(tac_room *room, tac_member *member)
{
    const tac_watching *watching = &room->turn.watching;
    if (watching->has_events && member->watch.hears_events)
        tac_outbox_put(member->outbox, watching->events[member->outbox->spelling]);
}

bool tac_room_made_whole_snapshot(const tac_room *room)
{
    for (size_t i = 0; i < room->turn.watching.orders.count; i++)
        if (room->turn.watching.orders.items[i].acknowledged == 0)
            return true;
    return false;
}
