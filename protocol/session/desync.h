/* From a lockstep tick whose checksum differs until the server's state has replaced the world. */
#pragma once

#include <tactus/internal/wire.h>
#include <tactus/session.h>

/* Starts zeroed. */
typedef struct tac_desync {
    uint64_t tick; /* 0 while the world is in step */
    tac_error cause;
    tac_world *client, *server; /* as of that tick; either may be NULL */
    tac_buffer report;          /* of the last that has ended */
    uint64_t count;
} tac_desync;

void tac_desync_free(tac_desync *desync);
void tac_desync_begin(tac_session *session, uint64_t tick, const tac_error *cause);
void tac_desync_ask(tac_session *session);
tac_status tac_desync_take_evidence(tac_session *session, const tac_message *evidence, tac_error *error);

/* Tells of it. `state` is about to replace the session's world. */
void tac_desync_end(tac_session *session, const tac_world *state);
