/* A session's side of snapshots mode. */
#pragma once

#include <tactus/session.h>

#include "snapshot/media/album.h"
#include "snapshot/receive/playhead.h"
#include "snapshot/receive/replica.h"

/* Starts zeroed. */
typedef struct tac_watcher {
    tac_replica replica;
    tac_album album;
    tac_playhead playhead;
    bool is_backend;
    bool is_lost; /* it has asked to start again, and takes only a whole snapshot */
    /* Ticks whose events a restart may have lost, or 0. It tells once it has the world to judge them by. */
    uint64_t first_missed, last_missed;

    /* What it has said, to be said again on a new link. */
    bool has_wish;
    tac_interest wish;
    TAC_LIST(tac_interest) confinements;
} tac_watcher;

/* Puts its wishes in the join. Called in either mode, since lockstep may fall back. */
void tac_watcher_start(tac_watcher *watcher, const tac_join *join, tac_message *message);
void tac_watcher_free(tac_watcher *watcher);

/* The first welcome, and any later one. */
tac_status tac_watcher_welcome(tac_session *session, const tac_message *welcome, tac_error *error);
void tac_watcher_resume(tac_session *session);

/* For a client that has left the room. */
void tac_watcher_forget_member(tac_watcher *watcher, uint64_t issuer);

/* A "snapshot", "geometry", "events" or "media". A failure closes the session. */
tac_status tac_watcher_handle(tac_session *session, const tac_message *message, tac_error *error);

/* As the tac_session calls of the same names. */
void tac_watcher_frame(tac_watcher *watcher, double now);
uint32_t tac_watcher_read_frame(const tac_session *session, tac_id *ids, float *poses, uint32_t capacity);
uint64_t tac_watcher_shown_tick(const tac_session *session);
