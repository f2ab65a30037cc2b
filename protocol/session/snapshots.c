#include <math.h>
#include <stdlib.h>

#include <tactus/internal/interest.h>
#include <tactus/internal/sized.h>

#include "session/session.h"
#include "snapshot/events.h"

/* Of media: above what a world holds at the highest of its limits. */
enum { MOST_MEDIA_WORDS = 1 << 26 };

void tac_watcher_start(tac_watcher *watcher, const tac_join *join, tac_message *message)
{
    message->snapshot_rate = join->snapshot_rate;
    message->position_bits = join->position_bits;
    message->rotation_bits = join->rotation_bits;
    message->budget = join->budget;
    message->media_rate = join->media_rate;
    watcher->album.most_words = MOST_MEDIA_WORDS;
    message->coding = TAC_POSE_CODING;
    message->has_interest = watcher->has_wish = join->interest != NULL;
    watcher->wish = tac_interest_default();
    if (join->interest)
        tac_copy_sized(&watcher->wish, join->interest);
}

void tac_watcher_free(tac_watcher *watcher)
{
    tac_replica_free(&watcher->replica);
    tac_album_clear(&watcher->album);
    free(watcher->confinements.items);
}

static tac_status check_interest(const tac_watcher *watcher, const tac_interest *interest, tac_error *error)
{
    if (interest->issuer != 0 && !watcher->is_backend)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, "issuer", "only a backend may set a client's interest");
    return tac_interest_check(interest, error);
}

tac_status tac_watcher_welcome(tac_session *session, const tac_message *welcome, tac_error *error)
{
    tac_watcher *watcher = &session->watcher;
    if (welcome->position_bits > TAC_MOST_POSITION_BITS || welcome->rotation_bits > TAC_MOST_ROTATION_BITS)
        return tac_fail(error, TAC_ERROR_DAMAGED, "welcome", "the precision makes no sense");
    watcher->replica.precision =
        (tac_precision){(uint32_t)welcome->position_bits, (uint32_t)welcome->rotation_bits};
    watcher->replica.tick_rate = session->tick_rate;
    watcher->playhead.ticks_per_ms = session->tick_rate / 1000.0;
    watcher->is_backend = welcome->role == TAC_ROLE_BACKEND;
    if (!watcher->has_wish)
        return TAC_OK;
    if (watcher->wish.issuer != 0)
        return tac_fail(error, TAC_ERROR_INVALID, "interest.issuer", "must be 0 in a join");
    return tac_session_set_interest(session, &watcher->wish, error);
}

static void acknowledge(tac_session *session)
{
    const tac_replica *replica = &session->watcher.replica;
    tac_session_remark(session,
                       (tac_message){.type = TAC_MESSAGE_ACK, .tick = replica->tick, .seen = replica->seen});
}

void tac_watcher_resume(tac_session *session)
{
    tac_watcher *watcher = &session->watcher;
    tac_album_clear(&watcher->album);
    if (watcher->has_wish)
        tac_interest_write(&session->output, &watcher->wish);
    for (size_t i = 0; i < watcher->confinements.count; i++)
        tac_interest_write(&session->output, &watcher->confinements.items[i]);
    if (watcher->is_lost)
        tac_session_queue(session, (tac_message){.type = TAC_MESSAGE_RESYNC, .tick = session->tick});
    else if (watcher->replica.tick > 0)
        acknowledge(session);
}

void tac_watcher_forget_member(tac_watcher *watcher, uint64_t issuer)
{
    for (size_t i = 0; i < watcher->confinements.count; i++)
        if (watcher->confinements.items[i].issuer == issuer)
            watcher->confinements.items[i] = watcher->confinements.items[--watcher->confinements.count];
}

tac_status tac_session_set_interest(tac_session *session, const tac_interest *interest, tac_error *error)
{
    tac_watcher *watcher = &session->watcher;
    tac_interest wanted = tac_interest_default();
    tac_status status = tac_read_sized(&wanted, interest, "tac_interest", error);
    if (status == TAC_OK)
        status = tac_session_check_open(session, error);
    if (status == TAC_OK)
        status = check_interest(watcher, &wanted, error);
    if (status != TAC_OK)
        return status;

    if (wanted.issuer == 0) {
        watcher->wish = wanted;
        watcher->has_wish = true;
    } else {
        tac_watcher_forget_member(watcher, wanted.issuer);
        if (!TAC_LIST_ADD(watcher->confinements, wanted))
            return tac_out_of_memory(error);
    }
    if (session->phase == TAC_SESSION_JOINED)
        tac_interest_write(&session->output, &wanted);
    return tac_buffer_status(&session->output, error);
}

static void start_again(tac_session *session, uint64_t tick, const tac_error *cause)
{
    tac_notice *notice = tac_notices_add(&session->notices, TAC_NOTICE_DESYNC, tick);
    tac_fail(&notice->error, TAC_ERROR_DESYNC, cause->field, "desync at tick %U: %s", tick, cause->message);
    session->desync.count++;
    session->watcher.is_lost = true;
    tac_session_queue(session, (tac_message){.type = TAC_MESSAGE_RESYNC, .tick = tick});
}

static tac_status handle_snapshot(tac_session *session, const tac_message *snapshot, tac_error *error)
{
    tac_watcher *watcher = &session->watcher;
    if ((watcher->is_lost && snapshot->base > 0) || !tac_replica_is_ready_for(&watcher->replica, snapshot))
        return TAC_OK;
    if (snapshot->base > session->tick)
        return tac_fail(error, TAC_ERROR_DAMAGED, "snapshot", "tick %U on base %U cannot follow tick %U",
                        snapshot->tick, snapshot->base, session->tick);
    tac_playhead_note_arrival(&watcher->playhead, snapshot->tick, (double)session->now);
    watcher->replica.shown = watcher->playhead.shown;
    tac_status status = tac_replica_apply(&watcher->replica, snapshot, error);
    if (status == TAC_ERROR_DESYNC && session->resynchronise) {
        start_again(session, snapshot->tick, error);
        return TAC_OK;
    }
    if (status != TAC_OK)
        return status;
    watcher->is_lost = false;
    session->tick = snapshot->tick;
    acknowledge(session);
    if (watcher->first_missed > 0)
        tac_notices_add(&session->notices, TAC_NOTICE_MISSED, watcher->last_missed)->first_tick =
            watcher->first_missed;
    watcher->first_missed = 0;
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

static tac_status handle_media(tac_session *session, const tac_message *message, tac_error *error)
{
    if (message->echo > 0)
        tac_session_queue(session, (tac_message){.type = TAC_MESSAGE_MEDIA, .echo = message->echo});
    return tac_album_take(&session->watcher.album, message->payload, error);
}

tac_status tac_watcher_handle(tac_session *session, const tac_message *message, tac_error *error)
{
    if (message->type == TAC_MESSAGE_SNAPSHOT)
        return handle_snapshot(session, message, error);
    if (message->type == TAC_MESSAGE_EVENTS)
        return handle_events(session, message, error);
    if (message->type == TAC_MESSAGE_MEDIA)
        return handle_media(session, message, error);
    return tac_shelf_add(&session->watcher.replica.shelf, message, error);
}

void tac_watcher_frame(tac_watcher *watcher, double now)
{
    tac_playhead_move(&watcher->playhead, now);
}

uint32_t tac_watcher_read_frame(const tac_session *session, tac_id *ids, float *poses, uint32_t capacity)
{
    const tac_watcher *watcher = &session->watcher;
    if (!watcher->playhead.drawing)
        return tac_session_read_poses(session, ids, poses, capacity);
    uint32_t count = 0;
    for (size_t i = 0; i < watcher->replica.bodies.count && count < capacity; i++) {
        const tac_replica_body *body = &watcher->replica.bodies.items[i];
        if (!tac_trail_pose(&body->trail, watcher->playhead.shown, watcher->replica.precision,
                            poses + (size_t)count * TAC_FLOATS_PER_POSE))
            continue;
        if (ids)
            ids[count] = body->pose.id;
        count++;
    }
    return count;
}

uint64_t tac_watcher_shown_tick(const tac_session *session)
{
    const tac_playhead *playhead = &session->watcher.playhead;
    double shown = round(playhead->shown);
    return playhead->drawing && shown < (double)session->tick ? (uint64_t)shown : session->tick;
}
