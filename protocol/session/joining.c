/* The first join, which is kept until its welcome comes so that it can be sent again. */
#include "session/session.h"

/* Few, so that a server that never answers is soon given up. */
enum { MOST_JOINS = 3 };

void tac_session_write_join(tac_session *session, const tac_join *join)
{
    bool lockstep = join->mode == TAC_MODE_LOCKSTEP;
    tac_message message = {.type = TAC_MESSAGE_JOIN,
                           .protocol = TAC_PROTOCOL_VERSION,
                           .revision = tac_physics_revision(),
                           .features = TAC_FEATURE_LEVEL,
                           .room = join->room,
                           .mode = join->mode,
                           .role = join->role,
                           .key = join->key,
                           .token = join->token,
                           .name = join->name,
                           .compact = true,
                           .nonce = join->secret ? NULL : join->nonce,
                           .resume = join->secret,
                           .fresh = join->secret != NULL,
                           .attempt = join->secret ? session->now % TAC_MAX_ID : 0,
                           .compression = join->decompress ? TAC_COMPRESSION_ZSTD : TAC_COMPRESSION_NONE,
                           .history = join->history || (lockstep && join->resynchronise)};
    tac_watcher_start(&session->watcher, join, &message);
    tac_message_write(&session->output, &message);
}

void tac_session_repeat_join(tac_session *session)
{
    tac_first_join *first = &session->first_join;
    tac_message join;
    if (tac_message_read(first->frame.bytes + TAC_FRAME_HEADER_SIZE,
                         first->frame.size - TAC_FRAME_HEADER_SIZE, &session->received, &join,
                         NULL) != TAC_OK)
        return;
    first->tries++;
    first->is_repeatable = join.nonce || join.resume;
    join.resumable = true;
    join.attempt += first->is_repeatable ? first->tries : 0;
    session->output.size = 0;
    tac_message_write(&session->output, &join);
    if (session->output.failed)
        tac_out_of_memory(&tac_session_close(session)->error);
}

/* The server holds a lost player's place only if the join says that it may come back, and only the transport
 * knows that. So the join, which has not gone yet, is written again. */
void tac_session_set_transport(tac_session *session, uint32_t features)
{
    session->transport = features;
    tac_first_join *first = &session->first_join;
    if (session->phase != TAC_SESSION_JOINING || first->has_left || first->tries > 0 || !session->resume ||
        session->probe || !(features & TAC_TRANSPORT_REDIALS))
        return;
    tac_buffer_append(&first->frame, session->output.bytes, session->output.size);
    if (!first->frame.failed)
        tac_session_repeat_join(session);
}

bool tac_session_can_repeat_join(const tac_session *session)
{
    const tac_first_join *first = &session->first_join;
    return session->phase == TAC_SESSION_JOINING && first->is_repeatable && first->has_left &&
           !session->leaving && first->tries < MOST_JOINS;
}
