/* What each message from the server does to a session. */
#include "session/session.h"
#include "snapshot/events.h"

#include <tactus/results.h>

enum { MOST_BITS = 30, MOST_TICK_RATE = 65535 };

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static tac_notice *notify(tac_session *session, tac_notice_type type, const tac_message *message)
{
    session->notice = (tac_notice){.type = type,
                                   .tick = message->tick,
                                   .checksum = message->checksum,
                                   .sequence = message->sequence,
                                   .id = message->id,
                                   .state = message->state};
    /* This also escapes what the server wrote. */
    if (message->text || message->status != TAC_OK)
        tac_fail(&session->notice.error, message->status, message->field, "%s", or_empty(message->text));
    return &session->notice;
}

static tac_status handle_welcome(tac_session *session, const tac_message *welcome, tac_error *error)
{
    if (welcome->protocol != TAC_PROTOCOL_VERSION || !welcome->compact)
        return tac_fail(error, TAC_ERROR_VERSION, NULL, "the server does not speak compact protocol %u",
                        (uint32_t)TAC_PROTOCOL_VERSION);
    if (welcome->position_bits > MOST_BITS || welcome->rotation_bits > MOST_BITS || welcome->tick_rate == 0 ||
        welcome->tick_rate > MOST_TICK_RATE || welcome->mode > session->mode)
        return tac_fail(error, TAC_ERROR_DAMAGED, "welcome",
                        "the precision, tick rate or mode makes no sense");

    bool refused = welcome->mode != session->mode;
    bool compatible = welcome->revision == TAC_PHYSICS_REVISION && welcome->features <= TAC_FEATURE_LEVEL;
    tac_status refusal = compatible ? TAC_ERROR_FORBIDDEN : TAC_ERROR_VERSION;
    if (refused && !session->fall_back)
        return tac_fail(error, refusal, "mode", "%s", or_empty(welcome->text));

    session->phase = TAC_SESSION_JOINED;
    session->mode = welcome->mode;
    session->next_id = welcome->next_id;
    session->tick_rate = (uint32_t)welcome->tick_rate;
    session->max_frame = welcome->max_frame;
    session->replica.precision =
        (tac_precision){(uint32_t)welcome->position_bits, (uint32_t)welcome->rotation_bits};
    notify(session, TAC_NOTICE_JOINED, welcome)->error.status = refused ? refusal : TAC_OK;
    return TAC_OK;
}

static tac_status handle_snapshot(tac_session *session, const tac_message *snapshot, tac_error *error)
{
    if (snapshot->base > session->tick || snapshot->tick < session->tick)
        return tac_fail(error, TAC_ERROR_DAMAGED, "snapshot", "tick %U on base %U cannot follow tick %U",
                        snapshot->tick, snapshot->base, session->tick);
    tac_status status = tac_replica_apply(&session->replica, snapshot, error);
    if (status == TAC_OK)
        tac_session_remark(session, (tac_message){.type = TAC_MESSAGE_ACK, .tick = snapshot->tick});
    return status;
}

static tac_status handle_events(tac_session *session, const tac_message *message, tac_error *error)
{
    const tac_node *list = tac_message_find(message, TAC_KEY_EVENTS);
    tac_status status = tac_node_expect(list, TAC_NODE_LIST, "events", error);
    if (status != TAC_OK)
        return status;
    tac_event *events = tac_arena_take(&session->received, list->count, sizeof *events);
    if (!events)
        return tac_out_of_memory(error);
    for (uint32_t i = 0; status == TAC_OK && i < list->count; i++)
        status = tac_event_read(&list->items[i], &events[i], error);
    session->events = events;
    session->event_count = status == TAC_OK ? list->count : 0;
    session->event_tick = message->tick;
    return status;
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
    tac_notice *notice = notify(session, TAC_NOTICE_RESULTS, message);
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
        return TAC_OK;
    case TAC_REASON_BAD_FRAME:
        return TAC_ERROR_DAMAGED;
    case TAC_REASON_VERSION:
        return TAC_ERROR_VERSION;
    case TAC_REASON_FORBIDDEN:
        return TAC_ERROR_FORBIDDEN;
    case TAC_REASON_NO_ROOM:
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
    tac_notice *closing = tac_session_close(session);
    closing->reason = goodbye->reason;
    closing->retry_after = goodbye->retry_after;
    tac_fail(&closing->error, status_of(goodbye->reason), NULL, "%s", or_empty(goodbye->text));
}

static tac_status finish_tick(tac_session *session, const tac_message *message, tac_status status)
{
    if (status == TAC_OK) {
        session->tick = message->tick;
        notify(session, TAC_NOTICE_TICK, message);
    }
    return status;
}

static bool is_in_turn(const tac_session *session, tac_message_type type)
{
    bool joined = session->phase == TAC_SESSION_JOINED;
    switch (type) {
    case TAC_MESSAGE_WELCOME:
        return !joined && !session->probe;
    case TAC_MESSAGE_ANSWER:
    case TAC_MESSAGE_RESULTS:
        return joined;
    case TAC_MESSAGE_SNAPSHOT:
    case TAC_MESSAGE_GEOMETRY:
    case TAC_MESSAGE_EVENTS:
        return joined && session->mode == TAC_MODE_SNAPSHOTS;
    case TAC_MESSAGE_STATE:
        return joined && session->mode == TAC_MODE_LOCKSTEP;
    case TAC_MESSAGE_TICK:
        return session->world != NULL;
    default:
        return true;
    }
}

tac_status tac_session_handle(tac_session *session, const tac_message *message, uint64_t now,
                              tac_error *error)
{
    if (!is_in_turn(session, message->type))
        return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "the server sent %q out of turn",
                        tac_message_type_name(message->type));
    switch (message->type) {
    case TAC_MESSAGE_WELCOME:
        return handle_welcome(session, message, error);
    case TAC_MESSAGE_SNAPSHOT:
        return finish_tick(session, message, handle_snapshot(session, message, error));
    case TAC_MESSAGE_EVENTS:
        return handle_events(session, message, error);
    case TAC_MESSAGE_STATE:
        return finish_tick(session, message, tac_lockstep_load(session, message, error));
    case TAC_MESSAGE_TICK:
        return finish_tick(session, message, tac_lockstep_play(session, message, error));
    case TAC_MESSAGE_GEOMETRY:
        return tac_shelf_add(&session->replica.shelf, message, error);
    case TAC_MESSAGE_RESULTS:
        return handle_results(session, message, error);
    case TAC_MESSAGE_ANSWER:
        notify(session, TAC_NOTICE_ANSWER, message);
        break;
    case TAC_MESSAGE_STATUS:
        notify(session, TAC_NOTICE_STATUS, message);
        break;
    case TAC_MESSAGE_PONG:
        notify(session, TAC_NOTICE_PONG, message)->round_trip = now > message->echo ? now - message->echo : 0;
        break;
    case TAC_MESSAGE_GOODBYE:
        handle_goodbye(session, message);
        break;
    default:
        break;
    }
    return TAC_OK;
}
