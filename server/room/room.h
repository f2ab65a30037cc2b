/* The half of a room that lives on the loop's thread: who is in it, what waits, and when it ticks.
 *
 * Whoever drives it calls tac_room_begin_turn once tac_room_due has come, then tac_room_work on any
 * thread, and then tac_room_end_turn. Clients come, go and send all the while. */
#pragma once

#include "query/desk.h"
#include "room/clock.h"
#include "room/inbox.h"
#include "room/member.h"
#include "room/workshop.h"
#include "simulation/simulation.h"

enum { TAC_LONGEST_ROOM_NAME = 64 };

typedef enum tac_room_phase { TAC_ROOM_OPEN, TAC_ROOM_CLOSING, TAC_ROOM_CLOSED } tac_room_phase;

typedef struct tac_room {
    tac_context *context;
    char name[TAC_LONGEST_ROOM_NAME + 1];
    tac_room_phase phase;
    uint64_t tick; /* the last one announced */
    uint64_t last_tick, keyframe_interval;

    TAC_LIST(tac_member_pointer) members; /* by issuer */
    uint32_t next_issuer;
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
    tac_outcome outcome;                                /* of the last turn */
    tac_error fault; /* its cause; once closed, why the replay is not sealed */
    tac_room_state state;

    bool working; /* while set, the next two belong to the worker */
    tac_turn turn;
    tac_simulation simulation;
} tac_room;

tac_status tac_room_create(tac_context *context, const tac_room_config *config, tac_room **room,
                           tac_error *error);
void tac_room_destroy(tac_room *room);

/* Starts its clock. */
void tac_room_open(tac_room *room);

/* Its next turn will be its last. */
void tac_room_close(tac_room *room);

/* TAC_NEVER during a turn, and once it has closed. */
uint64_t tac_room_due(const tac_room *room);
void tac_room_begin_turn(tac_room *room);
void tac_room_work(tac_room *room);

/* `started` is when the worker took it up. */
void tac_room_end_turn(tac_room *room, uint64_t started);

/* Whether the turn that has just ended should be followed by tac_room_sync, on any thread. */
bool tac_room_wants_sync(const tac_room *room);
void tac_room_sync(tac_room *room);

/* ---- status.c ---- */

/* Works out the room's state, and tells the members and the log if it has changed. */
void tac_room_update_state(tac_room *room);
void tac_room_tell_state(const tac_room *room, const tac_member *member);
void tac_room_log_summary(tac_room *room);

/* ---- members.c ---- */

bool tac_room_is_full(const tac_room *room);

/* `applicant` holds what the join settles. The member starts away. NULL if memory ran out. */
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
void tac_room_tell_loans(tac_room *room, const tac_member *player);

tac_member *tac_room_find_member(const tac_room *room, uint32_t issuer);

/* False if memory ran out. It keeps a place in the inbox for every member's leave. */
bool tac_room_queue(tac_room *room, tac_request *request);

/* ---- roster.c ---- */

/* Packs what a keyframe holds of the members and their waiting commands. */
void tac_room_write_roster(const tac_room *room, tac_buffer *out);

/* ---- intake.c ---- */

/* Takes a "command", "message" or "control". `malformed` is NULL, or what is wrong with its simple fields. */
void tac_room_take_command(tac_room *room, tac_member *member, const tac_message *message,
                           const tac_error *malformed);

/* Whether the member may send a message of so many commands or queries now; if so it counts as sent. */
tac_status tac_room_check_load(const tac_room *room, tac_member *member, const tac_message *message,
                               uint64_t parts, tac_error *error);

/* ---- queries.c ---- */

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
