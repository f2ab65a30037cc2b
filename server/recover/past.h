/* Taking a room up from its replay, on any thread: its last keyframe, and the ticks since made again. */
#pragma once

#include <tactus/interest.h>

#include "record/folder.h"
#include "room/member.h"
#include "room/notes.h"
#include "room/submissions.h"
#include "simulation/simulation.h"

typedef struct tac_past_member {
    uint32_t issuer;
    uint64_t sequence, spawns;
    uint64_t noted_sequence; /* all up to it are accounted for by its note */
    tac_message terms;       /* a join */
    tac_grants grants;
    uint8_t secret_hash[TAC_SECRET_HASH_SIZE];
    tac_interest confinement; /* its issuer is 0 if there is none */
    bool has_left;
} tac_past_member;

/* The sequence numbers by which a join and a leave go among a sender's outcomes. */
#define TAC_PAST_JOIN UINT64_C(0)
#define TAC_PAST_LEAVE UINT64_MAX

/* What became of a request. */
typedef struct tac_past_outcome {
    uint32_t issuer;
    bool is_answer; /* it is of a numbered request, and so may still be owed */
    tac_status status;
    uint64_t sequence, tick;
    tac_id spawned;
    const char *field, *text;
} tac_past_outcome;

/* The loop's half of the room, as the replay leaves it. */
typedef struct tac_past {
    tac_room_terms terms;
    uint32_t next_issuer;
    bool was_unloaded;
    TAC_LIST(tac_past_member) members; /* by issuer */
    TAC_LIST(tac_past_outcome) outcomes;
    tac_submissions submissions;
    tac_requests requests; /* that have yet to run */
    uint64_t trimmed;      /* bytes of a torn tail */

    bool damaged;
    tac_arena arena;
} tac_past;

/* Gives a simulation that has had only tac_simulation_init its world and its recorder. `replay` is NULL to
 * look for the room's newest. The file is changed only if this succeeds, and then only by the loss of a torn
 * tail.
 *
 * TAC_ERROR_NOT_FOUND, with the simulation as it was, if there is no match to take up. TAC_ERROR_TAKEN if
 * another server has it. TAC_ERROR_DAMAGED if the file cannot be used. */
tac_status tac_recover(tac_simulation *simulation, const tac_room_config *config,
                       const tac_found_replay *replay, tac_past **past, tac_error *error);

/* ---- redo.c: the same of a replay's items, from its last keyframe on ---- */

tac_status tac_redo_keyframe(tac_simulation *simulation, tac_past *past, const tac_replay_item *item,
                             bool is_of_this_revision, tac_error *error);
tac_status tac_redo_tick(tac_simulation *simulation, tac_past *past, const tac_replay_item *item,
                         tac_error *error);

/* ---- past.c ---- */

void tac_past_destroy(tac_past *past);

/* NULL if it has no note. */
tac_past_member *tac_past_find_member(const tac_past *past, uint32_t issuer);

/* Parses a copy of the bytes, which lasts as long as the past. */
tac_status tac_past_unpack(tac_past *past, tac_bytes bytes, tac_node *root, tac_error *error);
tac_status tac_past_take_notes(tac_past *past, tac_tuple notes, tac_error *error);

/* Notes that a client has used this sequence number and the ids of this command, which may be NULL. */
void tac_past_note_use(tac_past *past, uint32_t issuer, uint64_t sequence, const tac_command *command);

/* The highest counter among the command's ids of this issuer; 0 if it has none. */
uint32_t tac_last_counter_of(const tac_command *command, uint32_t issuer);

/* ---- reckon.c ---- */

/* After the last tick: drops the requests that have run, and answers those that were turned away unrecorded.
 */
tac_status tac_past_reckon(tac_past *past, uint64_t tick, tac_error *error);
