#include "session/session.h"
#include "snapshot/events.h"

enum { MOST_BITS = 30 };

void tac_watcher_start(tac_watcher *watcher, const tac_join *join, tac_message *message)
{
    (void)watcher;
    message->snapshot_rate = join->snapshot_rate;
}

void tac_watcher_free(tac_watcher *watcher)
{
    tac_replica_free(&watcher->replica);
}

tac_status tac_watcher_welcome(tac_session *session, const tac_message *welcome, tac_error *error)
{
    if (welcome->position_bits > MOST_BITS || welcome->rotation_bits > MOST_BITS)
        return tac_fail(error, TAC_ERROR_DAMAGED, "welcome", "the precision makes no sense");
    session->watcher.replica.precision =
        (tac_precision){(uint32_t)welcome->position_bits, (uint32_t)welcome->rotation_bits};
    return TAC_OK;
}

void tac_watcher_resume(tac_session *session)
{
    if (session->mode == TAC_MODE_SNAPSHOTS && session->tick > 0)
        tac_session_remark(session, (tac_message){.type = TAC_MESSAGE_ACK, .tick = session->tick});
}

/* With two lanes, one snapshot may overtake another. */
static tac_status handle_snapshot(tac_session *session, const tac_message *snapshot, bool reliable,
                                  tac_error *error)
{
    if (snapshot->tick <= session->tick && session->tick > 0 &&
        (!reliable || session->transport & TAC_TRANSPORT_LATEST_LANE))
        return TAC_OK;
    if (snapshot->base > session->tick || snapshot->tick < session->tick)
        return tac_fail(error, TAC_ERROR_DAMAGED, "snapshot", "tick %U on base %U cannot follow tick %U",
                        snapshot->tick, snapshot->base, session->tick);
    tac_status status = tac_replica_apply(&session->watcher.replica, snapshot, error);
    if (status != TAC_OK)
        return status;
    session->tick = snapshot->tick;
    tac_session_remark(session, (tac_message){.type = TAC_MESSAGE_ACK, .tick = snapshot->tick});
    tac_session_notify(session, TAC_NOTICE_TICK, snapshot);
    return TAC_OK;
}

static tac_status handle_events(tac_session *session, const tac_message *message, tac_error *error)
{
    const tac_node *list = tac_message_find(message, TAC_KEY_EVENTS);
    tac_status status = tac_node_expect(list, TAC_NODE_LIST, "events", error);
    for (uint32_t i = 0; status == TAC_OK && i < list->count; i++) {
        tac_event event = {.size = sizeof event};
        status = tac_event_read(&list->items[i], &event, error);
        if (status == TAC_OK)
            tac_notices_add_event(&session->notices,
                                  (tac_told_event){.event = &event, .tick = message->tick});
    }
    return status;
}

tac_status tac_watcher_handle(tac_session *session, const tac_message *message, bool reliable,
                              tac_error *error)
{
    if (message->type == TAC_MESSAGE_SNAPSHOT)
        return handle_snapshot(session, message, reliable, error);
    if (message->type == TAC_MESSAGE_EVENTS)
        return handle_events(session, message, error);
    return tac_shelf_add(&session->watcher.replica.shelf, message, error);
}

tac_status tac_watcher_frame(tac_session *session, double now, tac_error *error)
{
    (void)session, (void)now, (void)error;
    return TAC_OK;
}

uint32_t tac_watcher_read_frame(const tac_session *session, tac_id *ids, float *poses, uint32_t capacity)
{
    return tac_session_read_poses(session, ids, poses, capacity);
}

uint64_t tac_watcher_shown_tick(const tac_session *session)
{
    return session->tick;
}
