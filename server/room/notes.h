/* What a replay keeps of the loop's half of a room, so that it can be taken up again. A keyframe's roster is
 * a list of notes that say everything, and a tick's notes say what is new. docs/rooms.md gives the format. */
#pragma once

#include <tactus/internal/grants.h>

#include "base/tuple.h"

/* The first item of a note. The numbers are stored and never change. */
typedef enum tac_note_kind {
    TAC_NOTE_ROOM = 1,
    TAC_NOTE_MEMBER = 2,
    TAC_NOTE_REQUEST = 3,
    TAC_NOTE_INTEREST = 4,
    TAC_NOTE_ANSWER = 5,
    TAC_NOTE_SUBMISSIONS = 6
} tac_note_kind;

enum { TAC_ROOM_LABEL_SIZE = 32 };

/* What a room's owner has decided of it. */
typedef struct tac_room_terms {
    uint64_t last_tick;
    uint32_t idle_seconds;
    bool is_paused;
    uint8_t label[TAC_ROOM_LABEL_SIZE]; /* for whoever opened it to know it by */
} tac_room_terms;

/* In stored_grants.c. */
void tac_grants_pack(const tac_grants *grants, tac_buffer *out);
tac_grants tac_grants_unpack(tac_tuple tuple);
