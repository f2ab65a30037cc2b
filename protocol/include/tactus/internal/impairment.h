/* One direction of a bad network, with no socket and no clock. The same seed and calls give the same result.
 * Times are microseconds. */
#pragma once

#include <tactus/impairment.h>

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
