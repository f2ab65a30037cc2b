/* A session's life, and the bytes that pass through it. */
#include "session/session.h"

#include <stdlib.h>

#include <tactus/internal/sized.h>

/* In ms. A client that acts at a certain tick keeps closer track of the room's clock. */
enum { IDLE_PING_INTERVAL = 1000, STEERING_PING_INTERVAL = 250, PREDICTING_PING_INTERVAL = 100 };

enum { BUSY_OUTPUT = 4096, LONGEST_LATEST = 1000 };

static tac_status start(tac_session *session, const tac_join *join, tac_error *error)
{
    tac_status status = tac_read_sized(&session->host, join->host, "tac_host", error);
    if (status == TAC_OK)
        status = tac_check_sized(join->interest, sizeof *join->interest, "tac_interest", error);
    if (status != TAC_OK)
        return status;
    if (join->prediction && join->mode == TAC_MODE_LOCKSTEP) {
        status = tac_predictor_create(join->prediction, &session->host, &session->notices,
                                      &session->predictor, error);
        if (status != TAC_OK)
            return status;
        session->clock.delays = &session->predictor->settings;
    }
    if (join->probe)
        tac_session_queue(session,
                          (tac_message){.type = TAC_MESSAGE_PING, .echo = session->now, .room = join->room});
    else
        tac_session_write_join(session, join);
    return session->output.size == 0 ? tac_out_of_memory(error) : tac_buffer_status(&session->output, error);
}

tac_status tac_session_create(const tac_join *join, uint64_t now, tac_session **session, tac_error *error)
{
    tac_join wanted = tac_join_default();
    *session = NULL;
    tac_status read = tac_read_sized(&wanted, join, "tac_join", error);
    if (read != TAC_OK)
        return read;
    tac_session *made = malloc(sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    *made = (tac_session){.mode = wanted.mode,
                          .fall_back = wanted.fall_back,
                          .probe = wanted.probe,
                          .resume = wanted.resume,
                          .resynchronise = wanted.resynchronise,
                          .host = tac_host_default(),
                          .decompress = wanted.decompress,
                          .link_number = 1,
                          .now = now,
                          .timeout = wanted.timeout,
                          .heard_at = now,
                          .clock = {.margin = 0.5, .now = (double)now}};
    tac_status status = start(made, &wanted, error);
    if (status == TAC_OK)
        *session = made;
    else
        tac_session_destroy(made);
    return status;
}

void tac_session_destroy(tac_session *session)
{
    if (!session)
        return;
    tac_predictor_destroy(session->predictor);
    tac_desync_free(&session->desync);
    tac_world_destroy(session->world);
    free(session->slots.items);
    free(session->inputs.bodies.items);
    tac_playback_free(&session->playback);
    tac_watcher_free(&session->watcher);
    tac_notices_free(&session->notices);
    tac_framer_free(&session->framer);
    tac_unanswered_free(&session->resumption.commands);
    tac_unanswered_free(&session->resumption.queries);
    tac_buffer_free(&session->first_join.frame);
    tac_buffer_free(&session->output);
    tac_buffer_free(&session->draft);
    for (int i = 0; i < TAC_LATEST_KINDS; i++)
        tac_buffer_free(&session->latest[i]);
    tac_arena_free(&session->received);
    tac_arena_free(&session->scratch);
    free(session);
}

tac_notice *tac_session_close(tac_session *session)
{
    session->phase = TAC_SESSION_CLOSED;
    session->output.size = 0;
    session->closing =
        (tac_notice){.size = sizeof(tac_notice), .type = TAC_NOTICE_CLOSED, .tick = session->tick};
    return &session->closing;
}

void tac_session_fail(tac_session *session, const tac_error *cause)
{
    if (tac_session_can_resume(session) || tac_session_can_repeat_join(session))
        tac_session_interrupt(session, cause, 0);
    else if (tac_session_link_number(session) != 0)
        tac_session_close(session)->error = *cause;
}

static void handle_frame(tac_session *session, tac_bytes frame, bool reliable)
{
    session->bytes_received += frame.size;
    tac_arena_clear(&session->received);
    tac_message message;
    tac_error error;
    tac_status status = tac_message_read(frame.bytes, frame.size, &session->received, &message, &error);
    if (message.type == TAC_MESSAGE_TICK)
        message.tick = session->played + 1;
    if (status == TAC_OK)
        status = tac_session_handle(session, &message, reliable, &error);
    if (status == TAC_OK && session->notices.failed)
        status = tac_out_of_memory(&error);
    if (status == TAC_OK)
        return;
    tac_notice *closing = tac_session_close(session);
    closing->error = error;
    if (status == TAC_ERROR_DESYNC) {
        closing->tick = message.tick;
        tac_fail(&closing->error, status, error.field, "desync at tick %U: %s", message.tick, error.message);
    }
}

static bool take_notice(tac_session *session, tac_notice *notice)
{
    if (tac_notices_take(&session->notices, notice))
        return true;
    if (!session->closing.type)
        return false;
    tac_copy_sized(notice, &session->closing);
    session->closing.type = 0;
    return true;
}

static uint64_t ping_interval(const tac_session *session)
{
    if (session->predictor)
        return PREDICTING_PING_INTERVAL;
    return session->inputs.bodies.count > 0 ? STEERING_PING_INTERVAL : IDLE_PING_INTERVAL;
}

static void set_time(tac_session *session, uint64_t now)
{
    session->now = now;
    tac_tick_clock_move(&session->clock, (double)now);
    if (session->phase != TAC_SESSION_JOINED)
        return;
    if (now >= session->inputs.due)
        tac_session_send_inputs(session);
    if (now >= session->pinged_at + ping_interval(session)) {
        tac_session_remark(session, (tac_message){.type = TAC_MESSAGE_PING, .echo = now});
        session->pinged_at = now;
    }
}

bool tac_session_receive(tac_session *session, tac_bytes *input, uint64_t now, tac_notice *notice)
{
    set_time(session, now);
    while (!take_notice(session, notice)) {
        if (tac_session_link_number(session) == 0)
            input->size = 0;
        if (input->size == 0)
            return false;
        session->heard_at = now;
        tac_bytes frame;
        tac_error error;
        if (tac_framer_next(&session->framer, input, TAC_LARGEST_FRAME, &frame, &error) != TAC_OK)
            tac_session_close(session)->error = error;
        else if (frame.bytes)
            handle_frame(session, frame, true);
    }
    return true;
}

/* This lane may overtake the welcome. */
void tac_session_receive_latest(tac_session *session, tac_bytes message, uint64_t now)
{
    if (session->phase != TAC_SESSION_JOINED && !(session->probe && session->phase == TAC_SESSION_JOINING))
        return;
    set_time(session, now);
    session->heard_at = now;
    handle_frame(session, message, false);
}

static uint64_t earlier(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

uint64_t tac_session_advance(tac_session *session, uint64_t now)
{
    set_time(session, now);
    if (tac_session_link_number(session) != 0 && now >= session->heard_at + session->timeout) {
        tac_error cause;
        tac_fail(&cause, TAC_ERROR_SYSTEM, NULL, "the server has sent nothing for %U ms", session->timeout);
        tac_session_fail(session, &cause);
    } else if (session->phase == TAC_SESSION_WAITING) {
        tac_session_redial(session);
    }
    uint64_t lost_at = session->heard_at + session->timeout;
    if (session->phase == TAC_SESSION_WAITING)
        return session->resumption.retry_at;
    if (session->phase != TAC_SESSION_JOINED)
        return lost_at;
    return earlier(earlier(session->pinged_at + ping_interval(session), session->inputs.due), lost_at);
}

void tac_session_queue(tac_session *session, tac_message message)
{
    if (session->phase != TAC_SESSION_JOINING && session->phase != TAC_SESSION_JOINED)
        return;
    message.spelling = TAC_COMPACT;
    tac_message_write(&session->output, &message);
    if (session->output.failed)
        tac_out_of_memory(&tac_session_close(session)->error);
}

bool tac_session_queue_latest(tac_session *session, tac_latest_kind kind)
{
    const tac_buffer *draft = &session->draft;
    bool has_lane = session->transport & TAC_TRANSPORT_LATEST_LANE && draft->size <= LONGEST_LATEST;
    tac_buffer *out = has_lane ? &session->latest[kind] : &session->output;
    if (has_lane)
        out->size = 0;
    if (draft->failed || out->size > BUSY_OUTPUT)
        return false;
    tac_buffer_append(out, draft->bytes, draft->size);
    bool queued = !out->failed;
    out->failed = false;
    return queued;
}

void tac_session_remark(tac_session *session, tac_message message)
{
    message.spelling = TAC_COMPACT;
    message.received = session->resumption.secret[0] ? session->resumption.received : 0;
    tac_buffer_clear(&session->draft);
    tac_message_write(&session->draft, &message);
    tac_session_queue_latest(session, message.type == TAC_MESSAGE_PING ? TAC_LATEST_PING : TAC_LATEST_ACK);
}

bool tac_session_take_latest(tac_session *session, tac_bytes *message)
{
    for (int i = 0; i < TAC_LATEST_KINDS && session->phase == TAC_SESSION_JOINED; i++) {
        tac_buffer *waiting = &session->latest[i];
        if (waiting->size == 0)
            continue;
        *message = (tac_bytes){waiting->bytes + TAC_FRAME_HEADER_SIZE, waiting->size - TAC_FRAME_HEADER_SIZE};
        waiting->size = 0;
        return true;
    }
    return false;
}

tac_bytes tac_session_output(const tac_session *session)
{
    return (tac_bytes){session->output.bytes, session->output.size};
}

void tac_session_sent(tac_session *session, size_t size)
{
    session->first_join.has_left |= size > 0;
    tac_buffer_consume(&session->output, size);
}
