/* The worker's side of snapshots and events. */
#pragma once

#include "watch/choir.h"

/* What snapshot clients want of one turn, and what it makes for them. Starts zeroed. */
typedef struct tac_watching {
    tac_viewers viewers; /* it holds a reference to each */

    /* Clients that see everything share their events. */
    bool wants_events[TAC_SPELLINGS], has_events;
    tac_packet *events[TAC_SPELLINGS];

    /* When more want a whole snapshot than one tick can make, they take turns, by issuer. */
    uint64_t whole_bodies;
    uint32_t first_whole, next_first_whole;

    tac_darkroom *darkroom; /* NULL unless this turn takes likenesses */
} tac_watching;

void tac_watching_reset(tac_watching *watching);
void tac_watching_free(tac_watching *watching);

/* What lasts from turn to turn. Starts zeroed. */
typedef struct tac_studio {
    tac_view *view;
    tac_choirs choirs;
} tac_studio;

/* False if memory ran out. */
bool tac_studio_start(tac_studio *studio, uint32_t tick_rate);
void tac_studio_free(tac_studio *studio);

void tac_publish_snapshots(tac_studio *studio, const tac_world *world, const tac_loans *loans,
                           tac_watching *watching, bool halted);
