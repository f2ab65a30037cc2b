#pragma once

#include <tactus/session.h>

#include "session/clock.h"
#include "session/desync.h"
#include "session/inputs.h"
#include "session/playback.h"
#include "session/prediction/predictor.h"
#include "session/receipts.h"
#include "session/snapshots.h"
#include "session/unanswered.h"

/* The state of the largest world that a replay may hold. */
#define TAC_LARGEST_FRAME (UINT64_C(1) << 30)

typedef enum tac_session_phase {
    TAC_SESSION_JOINING,
    TAC_SESSION_JOINED,
    TAC_SESSION_WAITING,  /* between two links; while `issuer` is 0, of the first join */
    TAC_SESSION_RESUMING, /* interrupted, with a join on its way */
    TAC_SESSION_CLOSED
} tac_session_phase;

/* A newer message of each kind replaces one that still waits. They leave in this order. */
typedef enum tac_latest_kind {
    TAC_LATEST_INPUT,
    TAC_LATEST_ACK,
    TAC_LATEST_PING,
    TAC_LATEST_KINDS
} tac_latest_kind;

typedef struct tac_resumption {
    char secret[TAC_SECRET_LENGTH + 1]; /* empty if the server gave none */
    uint64_t timeout;                   /* ms for which the server waits */
    uint64_t received;                  /* counted messages */
    uint64_t attempt;
    uint64_t epoch; /* it changes when the room is taken up from its replay */
    uint64_t lost_at, retry_at, backoff;
    uint64_t count;
    tac_unanswered commands, queries;
} tac_resumption;

typedef struct tac_first_join {
    tac_buffer frame;
    uint32_t tries;
    bool is_repeatable; /* the server will know it again */
    bool has_left;      /* some of it, so the server may have acted on it */
} tac_first_join;

struct tac_session {
    tac_session_phase phase;
    tac_mode mode; /* asked for, and once joined, given */
    bool fall_back, probe, resume, resynchronise, leaving;
    tac_host host;
    bool (*decompress)(const void *bytes, size_t size, void *out, size_t out_size);

    uint32_t transport; /* TAC_TRANSPORT_ */
    uint32_t link_number;
    tac_first_join first_join;
    tac_resumption resumption;
    uint64_t now, timeout, heard_at, pinged_at, next_pong_notice;
    tac_tick_clock clock;

    uint32_t issuer, tick_rate;
    uint64_t max_frame;
    tac_id next_id;
    uint64_t sequence, query_echo; /* the last that were sent */
    uint64_t last_aim;             /* the tick that the last command was aimed at */
    uint64_t unanswered;
    uint64_t inherited; /* the last sequence number of an earlier process */
    tac_held_inputs inputs;

    uint64_t tick;
    uint64_t played; /* the last lockstep tick that came, even during a desync */
    tac_world *world;
    tac_input_slots slots;
    tac_desync desync;
    tac_predictor *predictor; /* NULL if nothing is predicted */
    tac_watcher watcher;
    tac_playback playback; /* it follows the watcher's playhead */

    tac_session_receipts receipts;

    tac_framer framer;
    uint64_t bytes_received;
    tac_buffer output, latest[TAC_LATEST_KINDS];
    tac_buffer draft;   /* a message that is being written */
    tac_arena received; /* the last message */
    tac_arena scratch;  /* a command on its way in or out */

    tac_notices notices;
    tac_notice closing; /* told after all the others; its type is 0 if it is not due */
};

/* ---- session.c ---- */

/* Closes it with an `error` that the caller then fills in. */
tac_notice *tac_session_close(tac_session *session);

/* Queues an ack or a ping. */
void tac_session_remark(tac_session *session, tac_message message);

/* Queues `draft` as a message that a later one makes up for. False if it was left out, because so much is
 * unsent that it would only add to the wait. */
bool tac_session_queue_latest(tac_session *session, tac_latest_kind kind);

/* Queues a message on this link's stream, or closes the session for want of memory. Between links it does
 * nothing. */
void tac_session_queue(tac_session *session, tac_message message);

/* ---- handle.c ---- */

/* Acts on one message. A failure is the reason to close. */
tac_status tac_session_handle(tac_session *session, const tac_message *message, bool reliable,
                              tac_error *error);

/* Queues a notice with the message's tick, checksum, sequence, id, state and error. */
tac_notice *tac_session_notify(tac_session *session, tac_notice_type type, const tac_message *message);

/* ---- joining.c ---- */

void tac_session_write_join(tac_session *session, const tac_join *join);
bool tac_session_can_repeat_join(const tac_session *session);

/* Makes the kept join the whole output, as its next attempt. */
void tac_session_repeat_join(tac_session *session);

/* ---- resume.c ---- */

bool tac_session_can_resume(const tac_session *session);

/* Gives up the link, to try another in `delay` ms at the earliest. */
void tac_session_interrupt(tac_session *session, const tac_error *cause, uint64_t delay);

/* Starts the next attempt, or gives up, if it is time. */
void tac_session_redial(tac_session *session);
tac_status tac_session_finish_resuming(tac_session *session, const tac_message *welcome, tac_error *error);

/* ---- lockstep.c ---- */

/* The world of a "state" or "past_state". */
tac_status tac_lockstep_read_world(const tac_session *session, const tac_message *message, tac_world **world,
                                   tac_error *error);
tac_status tac_lockstep_load(tac_session *session, const tac_message *state, tac_error *error);
tac_status tac_lockstep_play(tac_session *session, const tac_message *tick, tac_error *error);

/* ---- receipts.c ---- */

tac_status tac_session_take_receipt(tac_session *session, const tac_message *message, tac_error *error);

/* ---- sending.c ---- */

tac_status tac_session_check_open(const tac_session *session, tac_error *error);

/* The first tick that a message sent now is likely to be in time for. */
uint64_t tac_session_aim(const tac_session *session);
