#pragma once

#include <tactus/session.h>

#include "snapshot/replica.h"

typedef enum tac_session_phase {
    TAC_SESSION_JOINING,
    TAC_SESSION_JOINED,
    TAC_SESSION_CLOSED
} tac_session_phase;

struct tac_session {
    tac_session_phase phase;
    tac_mode mode; /* asked for, and once joined, given */
    bool fall_back, probe;
    tac_host host;
    uint64_t timeout, heard_at, next_ping;

    uint32_t tick_rate;
    uint64_t max_frame;
    tac_id next_id;
    uint64_t sequence, query_echo; /* the last that were sent */

    uint64_t tick;
    tac_world *world;
    tac_replica replica;

    tac_framer framer;
    uint64_t bytes_received;
    tac_buffer output;
    tac_arena received; /* the last message, and the events that it brought */
    tac_arena scratch;  /* a command on its way in or out */

    /* What is still to be told, in this order. A notice whose type is 0 is none. */
    tac_notice notice;
    const tac_event *events;
    uint32_t event_count;
    uint64_t event_tick;
    tac_notice closing;
};

/* Acts on one message. A failure is the reason to close. */
tac_status tac_session_handle(tac_session *session, const tac_message *message, uint64_t now,
                              tac_error *error);

/* Queues an ack or a ping, unless so much is unsent that it would only add to the wait. */
void tac_session_remark(tac_session *session, tac_message message);

/* Closes it with an `error` that the caller then fills in. */
tac_notice *tac_session_close(tac_session *session);

tac_status tac_lockstep_load(tac_session *session, const tac_message *state, tac_error *error);
tac_status tac_lockstep_play(tac_session *session, const tac_message *tick, tac_error *error);
