/* One visit of a room to a worker thread. The loop fills in what is wanted, keeps its hands off while
 * the worker runs, and then sends out the results. Nothing else passes between the two. */
#pragma once

#include "base/packet.h"
#include "simulation/request.h"

enum { TAC_SPELLINGS = 2 };

typedef enum tac_outcome {
    TAC_TURN_IDLE,   /* there was no tick to make */
    TAC_TURN_TICKED, /* the tick is made and stored */
    TAC_TURN_HALTED, /* the step failed; the tick stays open for more commands */
    TAC_TURN_PAUSED  /* the tick is made, but is not in the replay, so nobody may hear of it */
} tac_outcome;

/* Clients with the same base, last snapshot and spelling share one. */
typedef struct tac_snapshot_order {
    uint64_t acknowledged, last_sent;
    tac_spelling spelling;
    tac_packet *packet;
    tac_packet *geometry; /* to go before it; NULL if none is new */
} tac_snapshot_order;

typedef struct tac_turn {
    /* These last until their tick is announced, which may take several turns. */
    tac_requests requests;
    size_t requests_run;

    bool closing;
    bool wants_tick, wants_state, wants_events[TAC_SPELLINGS];
    bool wants_copy; /* of the world, for queries */
    TAC_LIST(tac_snapshot_order) snapshots;
    tac_buffer roster; /* the loop's part of a keyframe; empty if none is due */

    tac_outcome outcome;
    tac_error fault;   /* why it halted or paused, or could not be closed */
    tac_error warning; /* for the log */
    uint32_t body_count;
    bool has_events;
    tac_packet *tick, *state, *events[TAC_SPELLINGS];
} tac_turn;

/* Drops what was wanted and made, and keeps the requests. */
void tac_turn_reset(tac_turn *turn);
void tac_turn_free(tac_turn *turn);
