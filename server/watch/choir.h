/* Coding a snapshot costs about as much as a step. So clients that see everything, on the same terms, and
 * acknowledge about as promptly, are sent the same bytes from one feed. One that falls behind takes a copy of
 * it and goes on alone. */
#pragma once

#include "watch/viewer.h"

typedef struct tac_choir {
    uint64_t number;
    tac_viewer *voice; /* it has the feed */
    uint64_t opens_at; /* the tick before which it takes no newcomer */
} tac_choir;

/* Starts zeroed. Only a room's worker touches it. */
typedef struct tac_choirs {
    TAC_LIST(tac_choir) all;
    uint64_t last_number;
    TAC_LIST(tac_ack) acks;
} tac_choirs;

void tac_choirs_free(tac_choirs *choirs);

/* Settles who is in which, and makes their snapshots. `viewers` are all of the room's; those that it has
 * served no longer want a snapshot. */
void tac_choirs_serve(tac_choirs *choirs, const tac_viewers *viewers, const tac_scenery *scenery);
