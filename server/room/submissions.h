/* Commands that come with no session, from the HTTP API. A room's all share one issuer, which is not a
 * member. What became of those with a key is remembered, in the replay too, so that a retry runs nothing. */
#pragma once

#include "simulation/request.h"

enum { TAC_MARK_SIZE = 12 };

/* Hashes of the caller's key, and of what it asked for under that key. */
typedef struct tac_mark {
    uint8_t key[TAC_MARK_SIZE], content[TAC_MARK_SIZE];
} tac_mark;

typedef struct tac_submission {
    uint64_t sequence;
    tac_mark mark;
    bool has_mark, is_settled;
    tac_status status;
    uint64_t tick;
    tac_id spawned;
    char *field, *text; /* of a refusal; either may be NULL */
} tac_submission;

/* Starts zeroed. */
typedef struct tac_submissions {
    uint32_t issuer; /* 0 until the first comes */
    uint64_t sequence, spawns;
    uint64_t noted;                /* the last sequence number that the replay has been told of */
    uint64_t queued;               /* the weight of those that wait */
    TAC_LIST(tac_submission) list; /* by sequence */
    bool is_untidy;
} tac_submissions;

void tac_submissions_free(tac_submissions *all);

/* Both give NULL if there is none. */
tac_submission *tac_submissions_find(const tac_submissions *all, uint64_t sequence);
const tac_submission *tac_submissions_find_key(const tac_submissions *all, const uint8_t key[TAC_MARK_SIZE]);

/* `submission` may be NULL. The texts are copied. */
void tac_submission_settle(tac_submission *submission, const tac_message *answer);

/* Forgets the settled ones, but for the last `most` that have a mark. */
void tac_submissions_tidy(tac_submissions *all, uint64_t most);

/* Appends a whole note, with the marked ones that follow sequence number `after`. */
void tac_submissions_pack(const tac_submissions *all, uint64_t after, tac_buffer *out);

/* Adds what such a note holds after its kind. False if memory ran out. */
bool tac_submissions_unpack(tac_submissions *all, tac_tuple *note);
