/* One client's snapshots, made by the server's code and applied by the client's, with no socket between. */
#pragma once

#include "snapshot/receive/replica.h"

enum { LONGEST_ROUND_TRIP = 64 };

typedef struct trial_ack {
    uint64_t tick, seen;
} trial_ack;

typedef struct trial {
    const char *name;
    tac_feed_config config;
    uint32_t round_trip; /* ticks from a snapshot to the first that can build on it */

    tac_feed *feed;
    tac_replica replica;
    trial_ack acks[LONGEST_ROUND_TRIP];
    tac_buffer geometry, snapshot;
    tac_arena arena;

    /* Since they were last zeroed. */
    uint64_t bytes, snapshots;
    double writing, reading; /* seconds of CPU time */
} trial;

tac_status start_trial(trial *t, uint32_t tick_rate, tac_error *error);
void end_trial(trial *t);

/* Sends the snapshot of the world's tick, and fails unless the client then has every body within half a step.
 */
tac_status advance_trial(trial *t, const tac_view *view, const tac_world *world, tac_error *error);
