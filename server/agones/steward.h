/* Decides what to ask of Agones, from its record and the server's rooms. It has no socket and no clock.
 *
 * An allocator adds one to the counter, and only later does the matchmaker open that room. So the count is
 * never set, which would wipe out such a promise; it is only moved, by rooms that are known to have ended, to
 * have come with no allocation, or never to have come. Where a change may or may not have been made, the
 * count is left too high, and that mends itself. */
#pragma once

#include <tactus/server.h>

#include "agones/record.h"
#include "base/durations.h"

/* How long Agones may take to show an allocation that the matchmaker already knows of. */
#define TAC_AGONES_LAG (2 * TAC_SECOND)

/* A sidecar that restarts forgets what it was asked. */
#define TAC_AGONES_REPEAT (10 * TAC_SECOND)

typedef struct tac_agones_load {
    uint64_t rooms, most_rooms;
    uint64_t ended; /* rooms so far */
    bool is_opening, is_ready;
} tac_agones_load;

typedef enum tac_agones_verb {
    TAC_AGONES_WAIT,
    TAC_AGONES_ASK_READY,
    TAC_AGONES_ASK_ALLOCATE,
    TAC_AGONES_ASK_SHUTDOWN,
    TAC_AGONES_SET_CAPACITY,
    TAC_AGONES_MOVE_COUNT,
    TAC_AGONES_STOP /* the server */
} tac_agones_verb;

typedef struct tac_agones_step {
    tac_agones_verb verb;
    int64_t amount;
} tac_agones_step;

/* Starts zeroed, but for the first two. */
typedef struct tac_steward {
    uint64_t patience; /* for a promised room, and before an empty server leaves */
    tac_agones_when_empty when_empty;

    bool has_begun;
    tac_agones_record last;
    uint64_t capacity;       /* when it takes rooms */
    uint64_t expected_count; /* more than this is an allocation */
    uint64_t ended, freed;   /* rooms: all that it has heard of, and those that Agones still counts */
    uint64_t allocated_at, busy_at, agreed_at;
    uint64_t may_ask_at; /* for a change of state */
    bool has_asked_ready, is_leaving;
} tac_steward;

/* Give it a fresh record each time, and take the step before the next. */
tac_agones_step tac_steward_decide(tac_steward *steward, const tac_agones_record *record,
                                   const tac_agones_load *load, uint64_t now);

/* The last step may not have reached Agones. */
void tac_steward_doubt(tac_steward *steward);
