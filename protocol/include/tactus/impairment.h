/* One direction of a bad network, with no socket and no clock. The same seed and calls give the same result.
 * Times are microseconds. */
#pragma once

#include <tactus/error.h>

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

typedef struct tac_impairment tac_impairment;

/* NULL if memory ran out. */
TAC_API tac_impairment *tac_impairment_create(const tac_impairment_config *config, uint64_t seed);
TAC_API void tac_impairment_destroy(tac_impairment *impairment);

/* What is already on its way keeps its time of arrival. */
TAC_API void tac_impairment_change(tac_impairment *impairment, const tac_impairment_config *config);

/* `label`, such as an address, comes out with the bytes. False if memory ran out. */
TAC_API bool tac_impairment_put(tac_impairment *impairment, const void *bytes, size_t size, uint64_t label,
                                uint64_t now);

/* The next datagram that has arrived, which lasts until the next take; NULL if none has. `label` may be
 * NULL. */
TAC_API const uint8_t *tac_impairment_take(tac_impairment *impairment, uint64_t now, size_t *size,
                                           uint64_t *label);

/* When the next arrives; UINT64_MAX if nothing is on its way. */
TAC_API uint64_t tac_impairment_due(const tac_impairment *impairment);
