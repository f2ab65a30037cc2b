/* One visit of a room to a worker thread. The loop fills in what is wanted, keeps its hands off while
 * the worker runs, and then sends out the results. Nothing else passes between the two. */
#pragma once

#include <tactus/internal/inputs.h>
#include <tactus/internal/world.h>

#include "query/history.h"
#include "simulation/request.h"
#include "simulation/snapshots.h"

typedef enum tac_outcome {
    TAC_TURN_IDLE,   /* there was no tick to make */
    TAC_TURN_TICKED, /* the tick is made and stored */
    TAC_TURN_HALTED, /* the step failed; the tick stays open for more commands */
    TAC_TURN_PAUSED, /* the replay cannot be written, so nobody may hear of a tick that is made */
    TAC_TURN_RESTED  /* it was asked for no tick, and has shown the world as it stands */
} tac_outcome;

/* What one sender holds for one body at this tick. The worker sets `status`. */
typedef struct tac_held_input {
    tac_input_sample sample;
    bool privileged;
    tac_status status;
} tac_held_input;

typedef struct tac_turn {
    /* These last until their tick is announced, which may take several turns. */
    tac_requests requests;
    size_t requests_run;
    tac_buffer notes; /* for the replay; the worker empties it */

    bool closing, suspending; /* with the second, the match goes on after a restart */
    bool resting, unloading;  /* with the second, the world is then packed away */
    bool rotating;            /* the keyframe ends a part of the replay */
    bool wants_tick, wants_state, wants_receipt;
    TAC_LIST(tac_held_input) inputs; /* by sender and body */
    tac_still *still;                /* to copy the world into; may be NULL */
    tac_watching watching;
    tac_buffer roster; /* the loop's part of a keyframe before the tick; empty if none is due */

    tac_borrowed memory; /* the worker's own, for the step; may be empty */

    tac_outcome outcome;
    tac_error fault;   /* why it halted or paused, or could not be closed */
    tac_error warning; /* for the log */
    uint32_t body_count, medium_count;
    bool copied;
    tac_packet *tick;
    tac_input_packer slots; /* for a state */
} tac_turn;

/* Drops what was wanted and made, and keeps the requests. */
void tac_turn_reset(tac_turn *turn);
void tac_turn_free(tac_turn *turn);
