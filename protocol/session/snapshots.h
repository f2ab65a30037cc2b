/* A session's side of snapshots mode. */
#pragma once

#include <tactus/session.h>

#include "snapshot/replica.h"

/* Starts zeroed. */
typedef struct tac_watcher {
    tac_replica replica;
} tac_watcher;

/* Puts its wishes in the join. Called in either mode, since lockstep may fall back. */
void tac_watcher_start(tac_watcher *watcher, const tac_join *join, tac_message *message);
void tac_watcher_free(tac_watcher *watcher);

/* The first welcome, and any later one. */
tac_status tac_watcher_welcome(tac_session *session, const tac_message *welcome, tac_error *error);
void tac_watcher_resume(tac_session *session);

/* A "snapshot", "geometry" or "events". A failure closes the session. */
tac_status tac_watcher_handle(tac_session *session, const tac_message *message, bool reliable,
                              tac_error *error);

/* As the tac_session calls of the same names. */
tac_status tac_watcher_frame(tac_session *session, double now, tac_error *error);
uint32_t tac_watcher_read_frame(const tac_session *session, tac_id *ids, float *poses, uint32_t capacity);
uint64_t tac_watcher_shown_tick(const tac_session *session);
