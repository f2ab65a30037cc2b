/* What each message from the server does to a session. */
#include "session/session.h"

#include <tactus/internal/results.h>

enum { MOST_TICK_RATE = 65535, PONG_NOTICE_INTERVAL = 900 };

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

tac_notice *tac_session_notify(tac_session *session, tac_notice_type type, const tac_message *message)
{
    tac_notice *notice = tac_notices_add(&session->notices, type, message->tick);
    notice->checksum = message->checksum;
    notice->sequence = message->sequence;
    notice->id = message->id;
    notice->state = message->state;
    notice->issuer = (uint32_t)message->issuer;
    /* This also escapes what the server wrote. */
    if (message->text || message->status != TAC_OK)
        tac_fail(&notice->error, message->status, message->field, "%s", or_empty(message->text));
    return notice;
}

static void take_terms(tac_session *session, const tac_message *welcome)
{
    session->phase = TAC_SESSION_JOINED;
    tac_buffer_free(&session->first_join.frame);
    session->mode = welcome->mode;
    session->issuer = (uint32_t)welcome->issuer;
    session->next_id = welcome->next_id;
    session->sequence = session->inherited = welcome->sequence;
    session->query_echo = welcome->query_count;
    session->tick_rate = (uint32_t)welcome->tick_rate;
    session->clock.ticks_per_ms = session->tick_rate / 1000.0;
    session->max_frame = welcome->max_frame;
    session->inputs.timeout = welcome->input_timeout;

    tac_resumption *resumption = &session->resumption;
    if (welcome->secret && strlen(welcome->secret) == TAC_SECRET_LENGTH)
        memcpy(resumption->secret, welcome->secret, TAC_SECRET_LENGTH);
    resumption->timeout = welcome->resume_timeout;
    resumption->received = welcome->received;
    resumption->attempt = welcome->attempt;
    resumption->epoch = welcome->epoch;

    if (session->mode == TAC_MODE_SNAPSHOTS) {
        tac_predictor_destroy(session->predictor);
        session->predictor = NULL;
        session->clock.delays = NULL;
    }
    session->pinged_at = session->predictor ? 0 : session->now;
}

static tac_status handle_welcome(tac_session *session, const tac_message *welcome, tac_error *error)
{
    if (welcome->protocol != TAC_PROTOCOL_VERSION || !welcome->compact)
        return tac_fail(error, TAC_ERROR_VERSION, NULL, "the server does not speak compact protocol %u",
                        (uint32_t)TAC_PROTOCOL_VERSION);
    bool compatible = welcome->revision == tac_physics_revision() && welcome->features <= TAC_FEATURE_LEVEL;
    /* A resume keeps its mode, even if a server of another release has taken the room up. */
    if (welcome->mode == TAC_MODE_LOCKSTEP && !compatible)
        return tac_fail(
            error, TAC_ERROR_VERSION, "mode",
            "the room now has physics revision %U and feature level %U, and this client has %u and "
            "%u; join it for snapshots",
            welcome->revision, welcome->features, tac_physics_revision(), (uint32_t)TAC_FEATURE_LEVEL);
    if (session->phase == TAC_SESSION_RESUMING)
        return tac_session_finish_resuming(session, welcome, error);
    if (welcome->tick_rate == 0 || welcome->tick_rate > MOST_TICK_RATE || welcome->mode > session->mode ||
        welcome->issuer == 0 || welcome->issuer > TAC_MAX_ISSUER)
        return tac_fail(error, TAC_ERROR_DAMAGED, "welcome", "the tick rate, issuer or mode makes no sense");
    bool refused = welcome->mode != session->mode;
    tac_status refusal = compatible ? TAC_ERROR_FORBIDDEN : TAC_ERROR_VERSION;
    if (refused && !session->fall_back)
        return tac_fail(error, refusal, "mode", "%s", or_empty(welcome->text));

    take_terms(session, welcome);
    tac_status status = tac_watcher_welcome(session, welcome, error);
    if (status == TAC_OK)
        tac_session_notify(session, TAC_NOTICE_JOINED, welcome)->error.status = refused ? refusal : TAC_OK;
    return status;
}

/* A room that has been taken up from its replay cannot know which answers arrived, so it repeats some. */
static void handle_answer(tac_session *session, const tac_message *answer)
{
    if (!tac_unanswered_drop(&session->resumption.commands, answer->sequence) &&
        session->resumption.epoch != 0 && answer->sequence > session->inherited &&
        tac_session_can_resume(session))
        return;
    session->unanswered -= session->unanswered > 0 && answer->sequence > session->inherited;
    if (session->predictor)
        tac_actions_take_answer(&session->predictor->actions, answer->sequence, answer->status == TAC_OK,
                                answer->tick);
    tac_session_notify(session, TAC_NOTICE_ANSWER, answer);
}

static void handle_pong(tac_session *session, const tac_message *pong)
{
    tac_tick_clock_take_pong(&session->clock, pong, session->now);
    if (session->now < session->next_pong_notice)
        return;
    session->next_pong_notice = session->now + PONG_NOTICE_INTERVAL;
    tac_session_notify(session, TAC_NOTICE_PONG, pong)->round_trip = tac_round_trip_of(pong, session->now);
}

/* A "message", "lend" or "member". The bytes are copied, since the frame is the caller's. */
static tac_status handle_post(tac_session *session, tac_notice_type type, const tac_message *message,
                              tac_error *error)
{
    const char *text = message->name ? message->name : or_empty((const char *)message->payload.bytes);
    size_t size = message->name ? strlen(message->name) : message->payload.size;
    const char *copy = tac_arena_text(&session->received, text, size);
    if (!copy)
        return tac_out_of_memory(error);
    tac_notice *notice = tac_session_notify(session, type, message);
    notice->bytes = (tac_bytes){(const uint8_t *)copy, size};
    notice->id = message->body;
    notice->access = message->access;
    notice->role = message->role;
    notice->presence = message->presence;
    if (message->presence == TAC_MEMBER_LEFT)
        tac_watcher_forget_member(&session->watcher, message->issuer);
    return TAC_OK;
}

static tac_status handle_results(tac_session *session, const tac_message *message, tac_error *error)
{
    const tac_answer *results = NULL;
    uint32_t count = 0;
    tac_status status = message->status == TAC_OK
                            ? tac_results_read(message, &session->received, &results, &count, error)
                            : TAC_OK;
    if (status != TAC_OK)
        return status;
    tac_unanswered_drop(&session->resumption.queries, message->echo);
    tac_notice *notice = tac_session_notify(session, TAC_NOTICE_RESULTS, message);
    notice->echo = message->echo;
    notice->results = results;
    notice->result_count = count;
    return TAC_OK;
}

static tac_status status_of(tac_reason reason)
{
    switch (reason) {
    case TAC_REASON_LEFT:
    case TAC_REASON_STOPPING:
    case TAC_REASON_RESTARTING:
    case TAC_REASON_CLOSED:
        return TAC_OK;
    case TAC_REASON_BAD_FRAME:
        return TAC_ERROR_DAMAGED;
    case TAC_REASON_VERSION:
        return TAC_ERROR_VERSION;
    case TAC_REASON_FORBIDDEN:
    case TAC_REASON_KICKED:
        return TAC_ERROR_FORBIDDEN;
    case TAC_REASON_NO_ROOM:
    case TAC_REASON_NO_SESSION:
        return TAC_ERROR_NOT_FOUND;
    case TAC_REASON_TOO_LARGE:
    case TAC_REASON_FULL:
    case TAC_REASON_TOO_SLOW:
        return TAC_ERROR_LIMIT;
    default:
        return TAC_ERROR_SYSTEM;
    }
}

static void handle_goodbye(tac_session *session, const tac_message *goodbye)
{
    /* The leave got through, and only its goodbye was lost. */
    tac_reason reason =
        session->leaving && goodbye->reason == TAC_REASON_NO_SESSION ? TAC_REASON_LEFT : goodbye->reason;
    tac_error cause;
    tac_fail(&cause, status_of(reason), NULL, "%s", or_empty(goodbye->text));
    if (goodbye->retry_after > 0 && reason != TAC_REASON_STOPPING && tac_session_can_resume(session)) {
        tac_session_interrupt(session, &cause, goodbye->retry_after);
        return;
    }
    tac_notice *closing = tac_session_close(session);
    closing->reason = reason;
    closing->retry_after = goodbye->retry_after;
    closing->error = cause;
}

static bool is_in_turn(const tac_session *session, tac_message_type type)
{
    bool joined = session->phase == TAC_SESSION_JOINED;
    switch (type) {
    case TAC_MESSAGE_WELCOME:
        return !joined && !session->probe;
    case TAC_MESSAGE_SNAPSHOT:
    case TAC_MESSAGE_GEOMETRY:
    case TAC_MESSAGE_EVENTS:
    case TAC_MESSAGE_MEDIA:
        return joined && session->mode == TAC_MODE_SNAPSHOTS;
    case TAC_MESSAGE_STATE:
        return joined && session->mode == TAC_MODE_LOCKSTEP;
    case TAC_MESSAGE_TICK:
    case TAC_MESSAGE_PAST_STATE:
        return joined && session->world;
    case TAC_MESSAGE_UNKNOWN:
    case TAC_MESSAGE_PONG:
    case TAC_MESSAGE_GOODBYE:
        return true;
    default:
        return joined;
    }
}

static tac_status dispatch(tac_session *session, const tac_message *message, tac_error *error)
{
    switch (message->type) {
    case TAC_MESSAGE_WELCOME:
        return handle_welcome(session, message, error);
    case TAC_MESSAGE_SNAPSHOT:
    case TAC_MESSAGE_GEOMETRY:
    case TAC_MESSAGE_EVENTS:
    case TAC_MESSAGE_MEDIA:
#if defined(TAC_WITHOUT_SNAPSHOTS)
        break;
#else
        return tac_watcher_handle(session, message, error);
#endif
    case TAC_MESSAGE_STATE:
        return tac_lockstep_load(session, message, error);
    case TAC_MESSAGE_TICK:
        return tac_lockstep_play(session, message, error);
    case TAC_MESSAGE_PAST_STATE:
        return tac_desync_take_evidence(session, message, error);
    case TAC_MESSAGE_RESULTS:
        return handle_results(session, message, error);
    case TAC_MESSAGE_MESSAGE:
        return handle_post(session, TAC_NOTICE_MESSAGE, message, error);
    case TAC_MESSAGE_LEND:
        if (message->access == TAC_ACCESS_NONE && tac_id_issuer(message->body) != session->issuer)
            tac_session_let_go(session, message->body);
        return handle_post(session, TAC_NOTICE_LENT, message, error);
    case TAC_MESSAGE_MEMBER:
        return handle_post(session, TAC_NOTICE_MEMBER, message, error);
    case TAC_MESSAGE_RECEIPT:
        return tac_session_take_receipt(session, message, error);
    case TAC_MESSAGE_ANSWER:
        handle_answer(session, message);
        break;
    case TAC_MESSAGE_TIMING:
        tac_session_take_timing(session, message);
        break;
    case TAC_MESSAGE_STATUS:
        tac_session_notify(session, TAC_NOTICE_STATUS, message);
        break;
    case TAC_MESSAGE_PONG:
        handle_pong(session, message);
        break;
    case TAC_MESSAGE_GOODBYE:
        handle_goodbye(session, message);
        break;
    default:
        break;
    }
    return TAC_OK;
}

tac_status tac_session_handle(tac_session *session, const tac_message *message, bool reliable,
                              tac_error *error)
{
    if (!reliable && !tac_message_is_latest_wins(message->type))
        return TAC_OK;
    if (!is_in_turn(session, message->type))
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "the server sent %q out of turn",
                        tac_message_type_name(message->type));
    session->resumption.received +=
        session->phase == TAC_SESSION_JOINED && tac_message_is_counted(message->type);
    return dispatch(session, message, error);
}
