/* The predicted world: the confirmed one, run on with the player's own actions and the hooks' guesses.
 * Everybody else is taken to hold their input and to send no command. */
#pragma once

#include "session/prediction/actions.h"
#include "session/prediction/foresight.h"
#include "session/prediction/guesses.h"
#include "session/prediction/smoothing.h"

/* The delay stays within the 10 s that a server lets a command lie ahead, at the lowest tick rate. */
enum { TAC_MOST_PREDICTED_TICKS = 1024, TAC_MOST_DELAY = 60 };

typedef struct tac_predictor {
    tac_prediction settings;

    /* `opened` is the world before its last step, with the hooks' commands and without the player's. It is
     * what the picture starts from, and lets an action join that step for the price of one. */
    tac_world *world, *opened;
    bool running;        /* those two hold a prediction */
    uint64_t *checksums; /* of the last `max_ticks` predicted ticks, by tick */
    uint64_t base_tick;  /* the confirmed tick at the last frame */
    uint64_t changed_at; /* the earliest tick of an action that came since then, or UINT64_MAX */
    uint32_t server_ids_used;
    double now, fraction;

    tac_actions actions;
    tac_guesses guesses;
    tac_foresight foresight;
    tac_smoothing smoothing;
    uint64_t rollbacks, steps;
} tac_predictor;

tac_status tac_predictor_create(const tac_prediction *settings, const tac_host *host, tac_notices *notices,
                                tac_predictor **predictor, tac_error *error);
void tac_predictor_destroy(tac_predictor *predictor);

void tac_predictor_add(tac_predictor *predictor, tac_action action);

/* A command of a confirmed tick, and a state. Both show which id the server's hooks will give next. */
void tac_predictor_see_command(tac_predictor *predictor, const tac_command *command);
void tac_predictor_see_state(tac_predictor *predictor, const tac_world *confirmed);

/* After a tick's events have been confirmed, and after a state. */
void tac_predictor_settle(tac_predictor *predictor, uint64_t confirmed_tick);

/* Brings the prediction to `shown`, in ticks, or as near as it may go. 0 keeps it where it is. */
tac_status tac_predictor_run(tac_predictor *predictor, const tac_world *confirmed, double shown, double now,
                             tac_error *error);
