/* Commands, game messages and queries on their way out. Each is written as a draft, and queued only if whole.
 */
#include <tactus/internal/results.h>
#include <tactus/internal/sized.h>

#include "session/session.h"

enum { FULL_OUTPUT = 8 * 1024 * 1024 };

tac_status tac_session_check_open(const tac_session *session, tac_error *error)
{
    if (session->phase == TAC_SESSION_CLOSED)
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "the connection has closed");
    if (session->issuer == 0)
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "the server has not yet answered the join");
    return TAC_OK;
}

static tac_status start_draft(tac_session *session, tac_error *error)
{
    const tac_resumption *kept = &session->resumption;
    size_t unsent = session->phase == TAC_SESSION_JOINED ? session->output.size
                                                         : kept->commands.size + kept->queries.size;
    tac_buffer_clear(&session->draft);
    tac_status status = tac_session_check_open(session, error);
    if (status == TAC_OK && unsent > FULL_OUTPUT)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "too much is still unsent; poll and try again");
    return status;
}

static tac_status queue_draft(tac_session *session, tac_unanswered *kept, uint64_t number, tac_error *error)
{
    const tac_bytes frame = {session->draft.bytes, session->draft.size};
    if (session->draft.failed)
        return tac_out_of_memory(error);
    uint64_t size = frame.size - TAC_FRAME_HEADER_SIZE;
    if (size > session->max_frame)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "the message takes %U bytes, and the server allows %U",
                        size, session->max_frame);
    if (!tac_buffer_reserve(&session->output, frame.size) ||
        (tac_session_can_resume(session) && !tac_unanswered_keep(kept, number, frame))) {
        session->output.failed = false;
        return tac_out_of_memory(error);
    }
    if (session->phase == TAC_SESSION_JOINED)
        tac_buffer_append(&session->output, frame.bytes, frame.size);
    return TAC_OK;
}

uint64_t tac_session_aim(const tac_session *session)
{
    uint64_t aim = tac_tick_clock_aim(&session->clock);
    return aim > session->tick ? aim : session->tick + 1;
}

/* A predicted command asks for the tick at which it is shown. That never goes back, or a later command could
 * overtake an earlier one. */
static tac_message numbered(tac_session *session, tac_message_type type, const tac_timing *timing)
{
    uint64_t aim = tac_session_aim(session);
    if (session->predictor && aim > session->last_aim)
        session->last_aim = aim;
    uint64_t tick =
        timing->expires != 0 && timing->expires < session->last_aim ? timing->expires : session->last_aim;
    return (tac_message){.type = type,
                         .spelling = TAC_COMPACT,
                         .sequence = session->sequence + 1,
                         .tick = timing->tick != 0 ? timing->tick : tick,
                         .expires = timing->expires};
}

static tac_status queue_numbered(tac_session *session, uint64_t *sequence, tac_error *error)
{
    tac_status status = queue_draft(session, &session->resumption.commands, session->sequence + 1, error);
    if (status != TAC_OK)
        return status;
    session->sequence++;
    session->unanswered++;
    if (sequence)
        *sequence = session->sequence;
    return TAC_OK;
}

static tac_status prepare(tac_session *session, const tac_command *command, const tac_timing *timing,
                          tac_command *stamped, tac_error *error)
{
    tac_status status = start_draft(session, error);
    if (status == TAC_OK && (timing->tick > TAC_MAX_ID || timing->expires > TAC_MAX_ID))
        return tac_fail(error, TAC_ERROR_INVALID, timing->tick > TAC_MAX_ID ? "tick" : "expires",
                        "must be below 2^53");
    tac_arena_clear(&session->scratch);
    if (status == TAC_OK)
        status = tac_command_check(command, error);
    if (status == TAC_OK)
        status = tac_command_copy(command, &session->scratch, stamped, error);
    if (status == TAC_OK)
        tac_command_stamp_ids(stamped, session->next_id);
    return status;
}

tac_status tac_session_send(tac_session *session, const tac_command *command, const tac_timing *timing,
                            uint64_t *sequence, tac_error *error)
{
    tac_timing when = tac_timing_default();
    tac_command stamped;
    tac_status status = tac_read_sized(&when, timing, "tac_timing", error);
    if (status == TAC_OK)
        status = prepare(session, command, &when, &stamped, error);
    if (status != TAC_OK)
        return status;

    const tac_message head = numbered(session, TAC_MESSAGE_COMMAND, &when);
    size_t begun = tac_message_begin(&session->draft, &head, 1);
    tac_key_pack(&session->draft, TAC_COMPACT, TAC_KEY_COMMAND);
    status = tac_command_encode(&session->draft, &stamped, error);
    tac_message_end(&session->draft, begun);
    if (status == TAC_OK)
        status = queue_numbered(session, sequence, error);
    if (status != TAC_OK)
        return status;
    session->next_id += tac_command_spawn_count(&stamped);
    if (session->predictor)
        tac_predictor_add(session->predictor, (tac_action){.sequence = head.sequence,
                                                           .tick = head.tick,
                                                           .expires = head.expires,
                                                           .command = stamped});
    return TAC_OK;
}

tac_status tac_session_say(tac_session *session, uint32_t to, const void *bytes, size_t size,
                           uint64_t *sequence, tac_error *error)
{
    tac_status status = start_draft(session, error);
    if (status != TAC_OK)
        return status;
    if (size > session->max_frame)
        return tac_fail(error, TAC_ERROR_LIMIT, "payload", "the server allows %U bytes in a message",
                        session->max_frame);
    tac_message message = numbered(session, TAC_MESSAGE_MESSAGE, &(tac_timing){0});
    message.to = to;
    message.payload = (tac_bytes){bytes, size};
    tac_message_write(&session->draft, &message);
    return queue_numbered(session, sequence, error);
}

tac_status tac_session_lend(tac_session *session, tac_ref body, uint32_t to, tac_access access,
                            uint64_t *sequence, tac_error *error)
{
    tac_status status = start_draft(session, error);
    if (status != TAC_OK)
        return status;
    if (body.name && !tac_is_text(body.name, strlen(body.name)))
        return tac_fail(error, TAC_ERROR_INVALID, "name", "is not UTF-8 text");
    tac_message message = numbered(session, TAC_MESSAGE_LEND, &(tac_timing){0});
    message.body = body.id;
    message.name = body.name;
    message.to = to;
    message.access = access;
    tac_message_write(&session->draft, &message);
    return queue_numbered(session, sequence, error);
}

tac_status tac_session_query(tac_session *session, uint64_t tick, const tac_query *queries, uint32_t count,
                             uint64_t *echo, tac_error *error)
{
    tac_status status = start_draft(session, error);
    if (status == TAC_OK && tick > TAC_MAX_ID)
        return tac_fail(error, TAC_ERROR_INVALID, "tick", "must be below 2^53");
    if (status == TAC_OK)
        status = tac_queries_write(&session->draft, session->query_echo + 1, tick, queries, count, error);
    if (status == TAC_OK)
        status = queue_draft(session, &session->resumption.queries, session->query_echo + 1, error);
    if (status != TAC_OK)
        return status;
    session->query_echo++;
    if (echo)
        *echo = session->query_echo;
    return TAC_OK;
}

void tac_session_leave(tac_session *session)
{
    session->leaving = true;
    if (session->phase == TAC_SESSION_WAITING && session->issuer == 0)
        tac_session_close(session)->reason = TAC_REASON_LEFT;
    tac_session_queue(session, (tac_message){.type = TAC_MESSAGE_LEAVE, .tick = session->last_aim});
}
