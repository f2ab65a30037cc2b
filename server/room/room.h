/* The half of a room that lives on the loop's thread: who is in it, what waits, and when it ticks.
 *
 * Whoever drives it calls tac_room_begin_turn once tac_room_due has come, then tac_room_work on any
 * thread, and then tac_room_end_turn. Clients come, go and send all the while. */
#pragma once

#include "query/desk.h"
#include "record/folder.h"
#include "room/clock.h"
#include "room/command_draft.h"
#include "room/inbox.h"
#include "room/member.h"
#include "room/notes.h"
#include "room/submissions.h"
#include "room/workshop.h"
#include "simulation/simulation.h"

/* The highest issuers are left to the engine, for what it makes by itself. */
#define TAC_LAST_ISSUER (TAC_MAX_ISSUER - 16)

typedef TAC_LIST(tac_error) tac_remarks;

typedef enum tac_room_phase { TAC_ROOM_OPEN, TAC_ROOM_CLOSING, TAC_ROOM_CLOSED } tac_room_phase;

/* Receipts are numbered from 1. One is settled once it has been sent, or could not be made. */
typedef struct tac_room_receipts {
    bool are_given;
    bool is_for_all; /* the last ordered; otherwise for leavers, whose number must not cost the rest */
    uint64_t ordered, settled;
    uint64_t awaited;              /* the last that a leaver waits for; 0 if none does */
    uint64_t interval, ordered_at; /* in ticks */
} tac_room_receipts;
/* Hears, in the plain spelling, what the room tells its backends: events, game messages, and who comes and
 * goes. `packet` is NULL for one that was not made. */
typedef struct tac_tap {
    void (*hear)(void *context, const tac_packet *packet);
    void *context;
} tac_tap;

typedef struct tac_room {
    tac_context *context;
    char name[TAC_LONGEST_ROOM_NAME + 1];
    tac_room_phase phase;
    uint64_t tick;       /* the last one announced */
    uint64_t first_tick; /* at which this process opened it */
    uint64_t epoch;      /* 0 unless it was taken up from its replay; then new each time */
    tac_link driver;     /* woken when tac_room_due may have come closer */

    tac_room_terms terms;
    bool has_new_terms, stops_server;
    bool is_durable, is_suspended;
    uint64_t step_until; /* the tick up to which it runs though paused */
    uint64_t wanted_at;  /* in time awake */
    bool is_drowsy;      /* it was unloaded when its last server ended, and has not been wanted since */
    bool is_unloaded;

    /* In ticks: how far its snapshots and syncs are out of step with other rooms'. */
    uint64_t phase_ticks;

    /* Of its replay, in ticks. The intervals are 0 if there is none. */
    uint64_t keyframe_interval, keyframe_tick, rotation_interval;
    bool wants_keyframe;
    bool is_syncing;      /* its driver keeps this */
    char *replay_path;    /* of the part being written; may be NULL */
    uint64_t replay_size; /* up to the end of its last whole record */

    tac_room_receipts receipts;

    /* From tac_room_create until tac_room_attach. */
    tac_remarks remarks;
    struct tac_past *past;

    TAC_LIST(tac_member_pointer) members; /* by issuer */
    uint32_t next_issuer;
    uint64_t left_behind; /* the weight of what those who have gone since the last tick have left waiting */
    tac_submissions submissions;
    tac_tap tap; /* zeros if nobody listens */
    tac_inbox inbox;
    tac_workshop workshop;
    tac_desk desk;
    tac_history history;
    uint64_t history_until; /* the tick up to which it is wanted */
    uint32_t body_count, medium_count;
    uint64_t next_whole_tick; /* no state or whole snapshot is encoded before it */
    tac_darkroom darkroom;
    uint64_t next_media_tick;

    tac_clock clock;
    uint64_t opened_at, deadline, retry_at, slow_until; /* `deadline` is the last tick's that has begun */
    uint64_t began_at;                                  /* of the last turn, in time awake */
    bool is_timed;                                      /* the last turn was due by the clock */
    bool is_mid_tick;    /* its requests have been taken, so it is made even if the room is paused */
    tac_outcome outcome; /* of the last turn */
    tac_error fault;     /* its cause; once closed, why the replay is not sealed */
    tac_room_state state;

    bool working; /* while set, the next two belong to the worker */
    tac_turn turn;
    tac_simulation simulation;
} tac_room;

/* ---- opening.c ---- */

typedef enum tac_room_source { TAC_ROOM_NEW, TAC_ROOM_RECORDED, TAC_ROOM_RECORDED_OR_NEW } tac_room_source;

typedef struct tac_room_order {
    tac_room_config config;
    tac_room_source source;
    tac_found_replay replay; /* its path is NULL to look for one */
    const tac_node *scene;   /* to decode and keep, in place of the config's; may be NULL */
    uint8_t label[TAC_ROOM_LABEL_SIZE];
} tac_room_order;

/* On any thread. For TAC_ROOM_RECORDED it fails as tac_recover does. */
tac_status tac_room_create(const tac_room_order *order, const tac_limits *limits, tac_room **room,
                           tac_error *error);

/* Then on the loop. After a failure it can only be destroyed. */
tac_status tac_room_attach(tac_room *room, tac_context *context, tac_error *error);
void tac_room_destroy(tac_room *room);

/* In restore.c: the part of that which is for a room with a past. */
tac_status tac_room_restore(tac_room *room, tac_error *error);

/* ---- life.c ---- */

/* Keeps it from being idle for a while, and loads it if it was. */
void tac_room_want(tac_room *room);
bool tac_room_is_idle(const tac_room *room);

/* A paused room still takes turns, in which it answers queries and shows newcomers the world. Commands wait.
 * The pause is on the disk once a turn has rested with `wants_keyframe` clear. */
void tac_room_pause(tac_room *room);
void tac_room_resume(tac_room *room);

/* Pauses it, once it has made this tick as fast as it can. */
void tac_room_step_to(tac_room *room, uint64_t tick);

/* Its next turn will be its last. After the second, a durable room's match goes on at the next start. */
void tac_room_close(tac_room *room);
void tac_room_suspend(tac_room *room);

/* ---- room.c ---- */

/* Starts its clock. */
void tac_room_open(tac_room *room);

/* TAC_NEVER during a turn, while it is unloaded and idle, and once it has closed. */
uint64_t tac_room_due(const tac_room *room);
void tac_room_begin_turn(tac_room *room);
void tac_room_work(tac_room *room);

/* `started` is when the worker took it up. */
void tac_room_end_turn(tac_room *room, uint64_t started);

/* Whether a new one of the room's intervals of so many ticks has begun since `last`, counting the next tick.
 */
bool tac_room_begins_interval(const tac_room *room, uint64_t last, uint64_t interval);

/* Whether the turn that has just ended should be followed by tac_room_sync, on any thread. */
bool tac_room_wants_sync(const tac_room *room);
void tac_room_sync(tac_room *room);

/* Copies what the loop needs to know of the recorder, between turns. */
void tac_room_note_replay(tac_room *room);

/* ---- status.c ---- */

/* Whether the disk or a very long turn is holding it up. */
bool tac_room_is_ailing(const tac_room *room);

/* Whether its last turn failed, as its `fault` tells. */
bool tac_room_is_stuck(const tac_room *room);

/* Whether a worker has a turn that is not a rest, so that the next tick can no longer be held back. */
bool tac_room_is_ticking(const tac_room *room);

/* Works out the room's state, and tells the members and the log if it has changed. */
void tac_room_update_state(tac_room *room);
void tac_room_tell_state(const tac_room *room, const tac_member *member);
void tac_room_log_summary(tac_room *room);

/* ---- members.c ---- */

bool tac_room_is_full(const tac_room *room);

/* All that a join settles, but for what it watches and its secret. */
tac_member tac_member_of(const tac_message *join, const tac_grants *grants);

/* The member starts away. NULL if memory ran out. The first is for one whose join has been made before. */
tac_member *tac_room_seat_member(tac_room *room, const tac_member *applicant, uint32_t issuer);
tac_member *tac_room_add_member(tac_room *room, const tac_member *applicant);
void tac_room_remove_member(tac_room *room, tac_member *member, const char *why);
void tac_room_destroy_member(tac_room *room, tac_member *member);

/* It has lost its connection and may resume. The second removes those who have taken too long. */
void tac_room_park_member(tac_room *room, tac_member *member);
void tac_room_expire_members(tac_room *room);

/* The backends are told of one member, or one backend of them all. */
void tac_room_tell_presence(const tac_room *room, const tac_member *member, tac_presence_state presence);
void tac_room_tell_members(const tac_room *room, const tac_member *backend);

/* At the next tick, of all that is lent to it. */
void tac_room_tell_loans(tac_room *room, tac_member *member);

tac_member *tac_room_find_member(const tac_room *room, uint32_t issuer);

/* False if memory ran out. It keeps a place in the inbox for every member's leave. */
bool tac_room_queue(tac_room *room, tac_request *request);

/* ---- notes.c ---- */

/* Between two ticks, for a keyframe; and as a tick's requests are taken. The second may write nothing. */
void tac_room_write_roster(const tac_room *room, tac_buffer *out);
void tac_room_write_notes(tac_room *room, tac_buffer *out);

/* Whether a request that waits outlasts the turn that is being taken. */
bool tac_room_will_run(const tac_room *room, const tac_request *request);

/* ---- receipts.c ---- */

bool tac_room_gives_receipts(const tac_room *room);

/* Asks for a receipt that covers all that the member has sent. The hub then sees it off. */
void tac_room_hold_leaver(tac_room *room, tac_member *member);

/* As a turn begins, and between turns. */
void tac_room_order_receipt(tac_room *room);
void tac_room_settle_receipt(tac_room *room);

/* Whether a receipt should not wait for the sync that comes once a second. */
bool tac_room_receipt_wants_sync(const tac_room *room);

/* ---- intake.c ---- */

/* Takes a "command", "message" or "lend". `draft` is the message's, in any state, and may be emptied.
 * `malformed` is NULL, or what is wrong with its simple fields. */
void tac_room_take_command(tac_room *room, tac_member *member, const tac_message *message,
                           tac_command_draft *draft, const tac_error *malformed);

/* Whether the member may send a message of so many commands or queries now; if so it counts as sent. */
tac_status tac_room_check_load(const tac_room *room, tac_member *member, const tac_message *message,
                               uint64_t parts, tac_error *error);

/* ---- visitors.c ---- */

/* Queues a backend's command that has been built, as the last of `submissions`. `mark` may be NULL. After a
 * failure the request is still the caller's. */
tac_status tac_room_submit(tac_room *room, tac_request *request, const tac_mark *mark, tac_error *error);
bool tac_room_is_submitted(const tac_room *room, const tac_request *request);

/* As tac_room_want, and a paused room takes its next turn at once. */
void tac_room_attend(tac_room *room);

void tac_room_tap(const tac_room *room, const tac_packet *packet);
void tac_room_tap_message(const tac_room *room, tac_message message);

/* ---- queries.c ---- */

/* Takes over an inquiry that has a `reader`, unless it fails. `tick` is a recent one, or 0 for the next. */
tac_status tac_room_inquire(tac_room *room, tac_inquiry inquiry, uint64_t tick, tac_error *error);

void tac_room_take_queries(tac_room *room, tac_member *member, const tac_message *message);

/* As a turn begins, and as it ends. */
void tac_room_open_round(tac_room *room);
void tac_room_settle_round(tac_room *room);

/* Whoever drives the room tries to claim a round after each turn. If there is one, it calls
 * tac_room_answer_round on any thread and then tac_room_close_round. Turns go on meanwhile. */
bool tac_room_claim_round(tac_room *room);
void tac_room_answer_round(tac_room *room);
void tac_room_close_round(tac_room *room);

/* ---- workshop.c ---- */

/* Puts a request in the inbox, or holds it if it or an earlier one of its issuer needs building. Room must
 * have been reserved in both. */
void tac_room_admit(tac_room *room, tac_request *request);

/* NULL if nothing of this issuer is held. */
const tac_request *tac_room_first_held(const tac_room *room, uint32_t issuer);

/* If the first gives true, tac_room_build must follow on any thread, and then tac_room_end_build. Turns go
 * on meanwhile. */
bool tac_room_begin_build(tac_room *room);
void tac_room_build(tac_room *room);
void tac_room_end_build(tac_room *room);

/* Destroys what is held, and answers it with `cause` unless that is NULL. */
void tac_room_drop_held(tac_room *room, const tac_error *cause);

/* ---- announce.c ---- */

void tac_room_gather_wishes(tac_room *room);
void tac_room_answer(tac_room *room, const tac_request *request);
void tac_room_announce_tick(tac_room *room);

/* After a turn that has rested. */
void tac_room_show_newcomers(tac_room *room);

/* ---- inputs.c ---- */

/* A failure means a bad frame. */
tac_status tac_room_take_input(const tac_room *room, tac_member *member, const tac_message *message,
                               tac_arena *arena, tac_error *error);
void tac_member_drop_inputs(tac_member *member);

/* As a turn begins, and as its tick is announced. */
void tac_room_gather_inputs(tac_room *room);
void tac_room_send_timings(tac_room *room);

/* Microseconds until this tick's turn begins; negative if it has. */
int64_t tac_room_lead(const tac_room *room, uint64_t tick);

/* ---- pongs.c ---- */

/* `member` is NULL for a stranger. */
void tac_room_answer_ping(const tac_room *room, tac_member *member, tac_outbox *outbox, uint64_t echo);
void tac_room_release_pong(const tac_room *room, tac_member *member);

/* ---- states.c ---- */

void tac_room_take_resync(tac_room *room, tac_member *member, uint64_t tick);
void tac_member_forget_world(tac_member *member);
bool tac_room_owes_state(const tac_room *room, const tac_member *member);
void tac_room_send_state(tac_room *room, tac_member *member);

/* ---- stills.c ---- */

/* Some member may come to ask of a recent tick. */
void tac_room_offer_history(tac_room *room);

/* NULL, with an error, if that tick is not kept. */
tac_still *tac_room_pin_tick(tac_room *room, uint64_t tick, tac_error *error);

/* As a turn begins, and as it ends. */
void tac_room_prepare_still(tac_room *room);
void tac_room_date_still(tac_room *room);
