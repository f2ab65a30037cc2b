/* What a server has done since it started, for its metrics. Rooms add to it, and so it outlasts them. */
#pragma once

#include <stdint.h>

enum { TAC_HISTOGRAM_BOUNDS = 12 };

/* In nanoseconds. */
extern const uint64_t tac_histogram_bounds[TAC_HISTOGRAM_BOUNDS];

/* A time counts once, under the first bound that it does not pass, or else in the last place. */
typedef struct tac_histogram {
    uint64_t counts[TAC_HISTOGRAM_BOUNDS + 1];
    uint64_t sum;
} tac_histogram;

void tac_histogram_add(tac_histogram *histogram, uint64_t time);

typedef enum tac_way { TAC_WAY_TCP, TAC_WAY_UDP, TAC_WAY_WEBSOCKET, TAC_WAY_COUNT } tac_way;

/* Starts zeroed. */
typedef struct tac_tally {
    tac_histogram lateness, work; /* of ticks */
    uint64_t skipped;             /* nanoseconds */
    uint64_t applied, refused;    /* clients' commands, game messages and loans */
    uint64_t replay_faults;       /* turns that could not write */
    uint64_t received[TAC_WAY_COUNT], sent[TAC_WAY_COUNT];
} tac_tally;
