/* A bad network, for testing a game with tac_client_impair. Times are microseconds. */
#pragma once

#include <tactus/base.h>

/* Chances are in millionths. */
enum { TAC_CERTAIN = 1000000, TAC_PERCENT = TAC_CERTAIN / 100 };

typedef struct tac_impairment_config {
    uint32_t size;
    uint32_t loss;  /* the share lost in the long run; TAC_CERTAIN is a partition */
    uint32_t burst; /* above 1, losses come in runs of this mean length */
    uint32_t duplicates;
    uint32_t reordering; /* the chance of being held back, so that later datagrams overtake */
    uint64_t delay;
    uint64_t jitter; /* up to this much more delay, which keeps the order */
    uint64_t rate;   /* bytes a second through a bottleneck; 0 for none */
    uint64_t queue;  /* bytes that may wait at the bottleneck before it drops */

    /* For a byte stream: everything arrives once and in order, and a loss costs a round trip instead. */
    bool stream;
} tac_impairment_config;

static inline tac_impairment_config tac_impairment_config_default(void)
{
    tac_impairment_config config = {sizeof config, 0, 0, 0, 0, 0, 0, 0, 65536, false};
    return config;
}
