/* Which clients are sent which snapshots and events. */
#include "room/room.h"

enum {
    /* For a client that is not reading, encoding every snapshot would be waste. */
    STALLED_SNAPSHOTS_A_SECOND = 4,

    /* Over all clients. One whole snapshot is made however large it is. A client that sees everything
     * shares its bytes with others, and counts for a fraction. */
    WHOLE_BODIES_A_TICK = 16384,
    SHARERS_FOR_ONE = 8
};

static bool is_stalled(const tac_room *room, const tac_member *member)
{
    const tac_outgoing *waiting = &member->outbox->snapshot;
    return waiting->packet &&
           room->context->awake - waiting->queued_at > TAC_SECOND / STALLED_SNAPSHOTS_A_SECOND;
}

static bool is_snapshot_due(const tac_room *room, const tac_member *member)
{
    if (tac_member_is_away(member) || member->watch.awaits_wish)
        return false;
    if (!member->has_world)
        return true;
    if (room->outcome == TAC_TURN_HALTED || room->turn.resting)
        return false;
    uint64_t tick = room->tick + 1;
    if (is_stalled(room, member) &&
        tick - member->watch.snapshot_tick < room->clock.rate / STALLED_SNAPSHOTS_A_SECOND)
        return false;
    return tac_room_begins_interval(room, member->watch.snapshot_tick, member->watch.interval);
}

/* Starting again costs the world and its geometry, so a client gets that once a second at most. */
static void resynchronise_if_due(const tac_room *room, tac_member *member)
{
    tac_watch *watch = &member->watch;
    if (!watch->wants_resync || room->tick < watch->next_resync_tick ||
        tac_outbox_holds_state(member->outbox))
        return;
    watch->wants_resync = false;
    watch->next_resync_tick = room->tick + room->clock.rate;
    tac_member_forget_world(member);
}

static void hand_over(tac_member *member)
{
    tac_watch *watch = &member->watch;
    tac_viewer *viewer = watch->viewer;
    if (watch->must_restart) {
        tac_feed_restart(viewer->feed);
        viewer->choir = 0;
    }
    viewer->interval = watch->interval;
    viewer->ack = (tac_ack){watch->acknowledged, watch->seen};
    if (viewer->choir == 0)
        tac_feed_acknowledge(viewer->feed, watch->acknowledged, watch->seen);
    viewer->sight.issuer = member->issuer;
    if (watch->has_new_wish)
        viewer->sight.wish = watch->wish;
    if (watch->has_new_imposed)
        viewer->sight.imposed = watch->imposed;
    watch->must_restart = watch->has_new_wish = watch->has_new_imposed = false;
}

static bool claim_whole(tac_room *room, const tac_viewer *viewer, bool may_send_whole)
{
    uint32_t issuer = viewer->sight.issuer;
    tac_watching *watching = &room->turn.watching;
    if (!may_send_whole)
        watching->next_first_whole = watching->first_whole;
    if (!may_send_whole || issuer < watching->first_whole)
        return false;
    bool shares = viewer->config.budget == 0 && !tac_sight_is_narrowed(&viewer->sight);
    uint64_t cost = room->body_count / (shares ? SHARERS_FOR_ONE : 1);
    if (watching->whole_bodies == 0 || watching->whole_bodies + cost <= WHOLE_BODIES_A_TICK) {
        watching->whole_bodies += cost;
        return true;
    }
    if (watching->next_first_whole == 0)
        watching->next_first_whole = issuer;
    return false;
}

void tac_room_order_snapshot(tac_room *room, tac_member *member, bool may_send_whole)
{
    tac_watching *watching = &room->turn.watching;
    tac_viewer *viewer = member->watch.viewer;
    member->watch.in_turn = TAC_LIST_ADD(watching->viewers, viewer);
    if (!member->watch.in_turn) {
        tac_outbox_put(member->outbox, NULL);
        return;
    }
    viewer->references++;
    resynchronise_if_due(room, member);
    hand_over(member);
    watching->wants_events[viewer->config.spelling] |= !tac_sight_is_narrowed(&viewer->sight);
    viewer->is_newcomer = !member->has_world;
    viewer->wants_snapshot =
        is_snapshot_due(room, member) &&
        (viewer->choir != 0 || tac_feed_base(viewer->feed, room->simulation.studio.view) > 0 ||
         claim_whole(room, viewer, may_send_whole));
}

void tac_room_send_snapshots(tac_room *room)
{
    for (size_t i = 0; i < room->members.count; i++) {
        tac_member *member = room->members.items[i];
        const tac_viewer *viewer = member->watch.viewer;
        if (!viewer->made_snapshot || member->watch.must_restart)
            continue;
        if (viewer->made_geometry && member->has_world)
            tac_outbox_put_world(member->outbox, viewer->geometry);
        else if (viewer->made_geometry)
            tac_outbox_put_state(member->outbox, viewer->geometry);
        tac_outbox_put_snapshot(member->outbox, viewer->snapshot);
        member->has_world = true;
        member->watch.snapshot_tick = room->tick;
    }
}

void tac_room_send_events(tac_room *room, tac_member *member)
{
    const tac_watching *watching = &room->turn.watching;
    const tac_viewer *viewer = member->watch.viewer;
    if (viewer->made_events)
        tac_outbox_put(member->outbox, viewer->events);
    else if (watching->has_events && member->watch.in_turn && !tac_sight_is_narrowed(&viewer->sight))
        tac_outbox_put(member->outbox, watching->events[viewer->config.spelling]);
}

bool tac_room_made_whole_snapshot(const tac_room *room)
{
    for (size_t i = 0; i < room->turn.watching.viewers.count; i++)
        if (room->turn.watching.viewers.items[i]->made_whole)
            return true;
    return false;
}
