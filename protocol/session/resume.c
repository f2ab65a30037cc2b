/* Going on over a new link when one is lost. */
#include "session/session.h"

/* In ms. The first attempt comes at once. */
enum { LEAST_BACKOFF = 250, MOST_BACKOFF = 4000 };

uint32_t tac_session_link_number(const tac_session *session)
{
    return session->phase == TAC_SESSION_WAITING || session->phase == TAC_SESSION_CLOSED
               ? 0
               : session->link_number;
}

const char *tac_session_secret(const tac_session *session)
{
    return session->resumption.secret[0] ? session->resumption.secret : NULL;
}

bool tac_session_can_resume(const tac_session *session)
{
    return session->phase != TAC_SESSION_CLOSED && session->resumption.secret[0] && session->resume &&
           session->transport & TAC_TRANSPORT_REDIALS;
}

void tac_session_interrupt(tac_session *session, const tac_error *cause, uint64_t delay)
{
    tac_resumption *resumption = &session->resumption;
    if (session->phase == TAC_SESSION_WAITING)
        return;
    if (session->phase == TAC_SESSION_JOINED) {
        tac_notices_add(&session->notices, TAC_NOTICE_INTERRUPTED, session->tick)->error = *cause;
        resumption->lost_at = session->now;
        resumption->backoff = 0;
    } else if (resumption->backoff < MOST_BACKOFF) {
        resumption->backoff = resumption->backoff > 0 ? 2 * resumption->backoff : LEAST_BACKOFF;
    }
    session->phase = TAC_SESSION_WAITING;
    resumption->retry_at = session->now + (delay > resumption->backoff ? delay : resumption->backoff);
    tac_framer_free(&session->framer);
    session->framer = (tac_framer){0};
    session->output.size = 0;
    for (int i = 0; i < TAC_LATEST_KINDS; i++)
        session->latest[i].size = 0;
}

void tac_session_redial(tac_session *session)
{
    tac_resumption *resumption = &session->resumption;
    if (session->now < resumption->retry_at)
        return;
    /* The server may have noticed the loss later than the client did. */
    if (session->issuer != 0 && session->now - resumption->lost_at > resumption->timeout + session->timeout) {
        tac_fail(&tac_session_close(session)->error, TAC_ERROR_SYSTEM, NULL,
                 "the server could not be reached again in %U ms", session->now - resumption->lost_at);
        return;
    }
    session->phase = session->issuer != 0 ? TAC_SESSION_RESUMING : TAC_SESSION_JOINING;
    session->link_number++;
    session->heard_at = session->now;
    if (session->phase == TAC_SESSION_JOINING) {
        tac_session_repeat_join(session);
        return;
    }
    tac_message_write(&session->output,
                      &(tac_message){.type = TAC_MESSAGE_JOIN,
                                     .protocol = TAC_PROTOCOL_VERSION,
                                     .resume = resumption->secret,
                                     .received = resumption->received,
                                     .attempt = ++resumption->attempt,
                                     .epoch = resumption->epoch,
                                     .query_count = session->query_echo - resumption->queries.count});
    if (session->output.failed)
        tac_out_of_memory(&tac_session_close(session)->error);
}

/* The room has been taken up from its replay, and the whole world will be sent. After a power cut that is of
 * an earlier tick than the last one shown. */
static void begin_epoch(tac_session *session, const tac_message *welcome)
{
    session->resumption.epoch = welcome->epoch;
    session->resumption.received = welcome->received;
    tac_watcher *watcher = &session->watcher;
    watcher->playhead = (tac_playhead){.ticks_per_ms = watcher->playhead.ticks_per_ms};
    watcher->first_missed = welcome->tick > session->tick ? session->tick + 1 : 0;
    watcher->last_missed = welcome->tick;
    if (welcome->tick >= session->tick)
        return;
    tac_replica_free(&watcher->replica);
    tac_playback_free(&session->playback);
    if (session->predictor)
        session->predictor->running = false;
}

tac_status tac_session_finish_resuming(tac_session *session, const tac_message *welcome, tac_error *error)
{
    tac_resumption *resumption = &session->resumption;
    bool is_new_epoch = welcome->epoch != resumption->epoch;
    if (is_new_epoch)
        begin_epoch(session, welcome);
    if (welcome->issuer != session->issuer || welcome->mode != session->mode ||
        welcome->received != resumption->received || welcome->sequence > session->sequence)
        return tac_fail(error, TAC_ERROR_DAMAGED, "welcome", "it is not of the session that was resumed");
    session->phase = TAC_SESSION_JOINED;
    resumption->count++;
    session->receipts.shown_count = 0; /* after a power cut, the last ticks may be made afresh */
    tac_unanswered_write(&resumption->commands, welcome->sequence, &session->output);
    tac_unanswered_write(&resumption->queries, is_new_epoch ? 0 : welcome->query_count, &session->output);
    if (session->desync.tick != 0)
        tac_desync_ask(session);
    if (session->leaving)
        tac_session_queue(session, (tac_message){.type = TAC_MESSAGE_LEAVE, .tick = session->last_aim});
    tac_tick_clock_forget(&session->clock);
    session->pinged_at = session->inputs.due = 0;
    tac_watcher_resume(session);
    tac_session_notify(session, TAC_NOTICE_RESUMED, welcome)->restarted = is_new_epoch;
    return tac_buffer_status(&session->output, error);
}
