#include "session/session.h"

#include <stdlib.h>

#include <tactus/results.h>
#include <tactus/sized.h>

enum { PING_INTERVAL = 1000, BUSY_OUTPUT = 64 * 1024, FULL_OUTPUT = 8 * 1024 * 1024 };

/* The state of the largest world that a replay may hold. */
#define LARGEST_FRAME (UINT64_C(1) << 30)

static void queue_join(tac_session *session, const tac_join *join)
{
    tac_message message = {.type = TAC_MESSAGE_JOIN,
                           .protocol = TAC_PROTOCOL_VERSION,
                           .revision = TAC_PHYSICS_REVISION,
                           .features = TAC_FEATURE_LEVEL,
                           .room = join->room,
                           .mode = join->mode,
                           .role = join->role,
                           .key = join->key,
                           .name = join->name,
                           .snapshot_rate = join->snapshot_rate,
                           .compact = true};
    tac_message_write(&session->output, &message);
}

tac_status tac_session_create(const tac_join *join, uint64_t now, tac_session **session, tac_error *error)
{
    tac_join wanted = tac_join_default();
    if (join)
        tac_copy_sized(&wanted, join);
    tac_session *made = malloc(sizeof *made);
    *session = NULL;
    if (!made)
        return tac_out_of_memory(error);
    *made = (tac_session){.mode = wanted.mode,
                          .fall_back = wanted.fall_back,
                          .probe = wanted.probe,
                          .host = tac_host_default(),
                          .timeout = wanted.timeout,
                          .heard_at = now,
                          .next_ping = now + PING_INTERVAL};
    if (wanted.host)
        tac_copy_sized(&made->host, wanted.host);
    if (wanted.probe)
        tac_session_remark(made, (tac_message){.type = TAC_MESSAGE_PING, .echo = now, .room = wanted.room});
    else
        queue_join(made, &wanted);
    if (made->output.failed) {
        tac_session_destroy(made);
        return tac_out_of_memory(error);
    }
    *session = made;
    return TAC_OK;
}

void tac_session_destroy(tac_session *session)
{
    if (!session)
        return;
    if (session->world)
        tac_world_destroy(session->world);
    tac_replica_free(&session->replica);
    tac_framer_free(&session->framer);
    tac_buffer_free(&session->output);
    tac_arena_free(&session->received);
    tac_arena_free(&session->scratch);
    free(session);
}

tac_notice *tac_session_close(tac_session *session)
{
    session->phase = TAC_SESSION_CLOSED;
    session->output.size = 0;
    session->closing = (tac_notice){.type = TAC_NOTICE_CLOSED, .tick = session->tick};
    return &session->closing;
}

void tac_session_fail(tac_session *session, const tac_error *cause)
{
    if (session->phase != TAC_SESSION_CLOSED)
        tac_session_close(session)->error = *cause;
}

static void handle_frame(tac_session *session, tac_bytes frame, uint64_t now)
{
    session->bytes_received += frame.size;
    tac_arena_clear(&session->received);
    tac_message message;
    tac_error error;
    tac_status status = tac_message_read(frame.bytes, frame.size, &session->received, &message, &error);
    if (status == TAC_OK)
        status = tac_session_handle(session, &message, now, &error);
    if (status == TAC_OK)
        return;
    tac_notice *closing = tac_session_close(session);
    closing->error = error;
    if (status == TAC_ERROR_DESYNC) {
        closing->tick = message.tick;
        tac_fail(&closing->error, status, error.field, "desync at tick %U: %s", message.tick, error.message);
    }
}

static bool tell(tac_notice *waiting, tac_notice *notice)
{
    if (!waiting->type)
        return false;
    waiting->size = sizeof *waiting;
    tac_copy_sized(notice, waiting);
    waiting->type = 0;
    return true;
}

static bool take_notice(tac_session *session, tac_notice *notice)
{
    if (!session->notice.type && session->event_count > 0) {
        session->notice =
            (tac_notice){.type = TAC_NOTICE_EVENT, .tick = session->event_tick, .event = session->events++};
        session->event_count--;
    }
    return tell(&session->notice, notice) || tell(&session->closing, notice);
}

static void ping_if_due(tac_session *session, uint64_t now)
{
    if (session->phase != TAC_SESSION_JOINED || now < session->next_ping)
        return;
    tac_session_remark(session, (tac_message){.type = TAC_MESSAGE_PING, .echo = now});
    session->next_ping = now + PING_INTERVAL;
}

bool tac_session_receive(tac_session *session, tac_bytes *input, uint64_t now, tac_notice *notice)
{
    ping_if_due(session, now);
    while (!take_notice(session, notice)) {
        if (session->phase == TAC_SESSION_CLOSED)
            input->size = 0;
        if (input->size == 0)
            return false;
        session->heard_at = now;
        tac_bytes frame;
        tac_error error;
        if (tac_framer_next(&session->framer, input, LARGEST_FRAME, &frame, &error) != TAC_OK)
            tac_session_fail(session, &error);
        else if (frame.bytes)
            handle_frame(session, frame, now);
    }
    return true;
}

/* Takes back the message that starts at `begun` if memory ran out while it was written. */
static bool keep_if_whole(tac_buffer *output, size_t begun)
{
    if (!output->failed)
        return true;
    output->size = begun;
    output->failed = false;
    return false;
}

void tac_session_remark(tac_session *session, tac_message message)
{
    size_t begun = session->output.size;
    if (begun > BUSY_OUTPUT)
        return;
    message.spelling = TAC_COMPACT;
    tac_message_write(&session->output, &message);
    keep_if_whole(&session->output, begun);
}

uint64_t tac_session_advance(tac_session *session, uint64_t now)
{
    uint64_t lost_at = session->heard_at + session->timeout;
    if (session->phase != TAC_SESSION_CLOSED && now >= lost_at)
        tac_fail(&tac_session_close(session)->error, TAC_ERROR_SYSTEM, NULL,
                 "the server has sent nothing for %U ms", session->timeout);
    if (session->phase != TAC_SESSION_JOINED)
        return lost_at;
    ping_if_due(session, now);
    return session->next_ping < lost_at ? session->next_ping : lost_at;
}

tac_bytes tac_session_output(const tac_session *session)
{
    return (tac_bytes){session->output.bytes, session->output.size};
}

void tac_session_sent(tac_session *session, size_t size)
{
    tac_buffer_consume(&session->output, size);
}

/* Takes back the message that starts at `begun` unless `status` is good and the server would take it. */
static tac_status keep_if_sound(tac_session *session, size_t begun, tac_status status, tac_error *error)
{
    tac_buffer *output = &session->output;
    if (!keep_if_whole(output, begun))
        return tac_out_of_memory(error);
    uint64_t size = output->size - begun - TAC_FRAME_HEADER_SIZE;
    if (status == TAC_OK && size > session->max_frame)
        status = tac_fail(error, TAC_ERROR_LIMIT, NULL,
                          "the message takes %U bytes, and the server allows %U", size, session->max_frame);
    if (status != TAC_OK)
        output->size = begun;
    return status;
}

static tac_status queue_command(tac_session *session, const tac_command *command, const tac_timing *timing,
                                tac_error *error)
{
    tac_message message = {.type = TAC_MESSAGE_COMMAND,
                           .spelling = TAC_COMPACT,
                           .sequence = session->sequence + 1,
                           .tick = timing->tick,
                           .expires = timing->expires};
    tac_buffer *output = &session->output;
    size_t begun = tac_message_begin(output, &message, 1);
    tac_key_pack(output, TAC_COMPACT, TAC_KEY_COMMAND);
    tac_status status = tac_command_encode(output, command, error);
    tac_message_end(output, begun);
    return keep_if_sound(session, begun, status, error);
}

static tac_status check_can_send(const tac_session *session, const tac_timing *timing, tac_error *error)
{
    if (session->phase != TAC_SESSION_JOINED)
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "%s",
                        session->phase == TAC_SESSION_CLOSED ? "the connection has closed"
                                                             : "the server has not yet answered the join");
    if (session->output.size > FULL_OUTPUT)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "too much is still unsent; poll and try again");
    if (timing->tick > TAC_MAX_ID || timing->expires > TAC_MAX_ID)
        return tac_fail(error, TAC_ERROR_INVALID, timing->tick > TAC_MAX_ID ? "tick" : "expires",
                        "must be below 2^53");
    return TAC_OK;
}

tac_status tac_session_send(tac_session *session, const tac_command *command, const tac_timing *timing,
                            uint64_t *sequence, tac_error *error)
{
    tac_timing when = tac_timing_default();
    if (timing)
        tac_copy_sized(&when, timing);
    tac_command stamped;
    tac_arena_clear(&session->scratch);
    tac_status status = check_can_send(session, &when, error);
    if (status == TAC_OK)
        status = tac_command_check(command, error);
    if (status == TAC_OK)
        status = tac_command_copy(command, &session->scratch, &stamped, error);
    if (status != TAC_OK)
        return status;
    tac_command_stamp_ids(&stamped, session->next_id);
    status = queue_command(session, &stamped, &when, error);
    if (status != TAC_OK)
        return status;
    session->next_id += tac_command_spawn_count(&stamped);
    session->sequence++;
    if (sequence)
        *sequence = session->sequence;
    return TAC_OK;
}

tac_status tac_session_query(tac_session *session, const tac_query *queries, uint32_t count, uint64_t *echo,
                             tac_error *error)
{
    const tac_timing at_once = tac_timing_default();
    tac_status status = check_can_send(session, &at_once, error);
    if (status != TAC_OK)
        return status;
    size_t begun = session->output.size;
    status = tac_queries_write(&session->output, session->query_echo + 1, queries, count, error);
    status = keep_if_sound(session, begun, status, error);
    if (status != TAC_OK)
        return status;
    session->query_echo++;
    if (echo)
        *echo = session->query_echo;
    return TAC_OK;
}

void tac_session_leave(tac_session *session)
{
    if (session->phase == TAC_SESSION_CLOSED)
        return;
    size_t begun = session->output.size;
    tac_message_write(&session->output, &(tac_message){.type = TAC_MESSAGE_LEAVE, .spelling = TAC_COMPACT});
    if (!keep_if_whole(&session->output, begun))
        tac_out_of_memory(&tac_session_close(session)->error);
}
