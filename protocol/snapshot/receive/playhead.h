/* Which tick to draw: the latest that leaves time for the next snapshot to arrive. Times are in ms. */
#pragma once

#include <tactus/base.h>

enum { TAC_PLAYHEAD_SAMPLES = 64 };

/* Starts zeroed, but for its rate. A lag is the clock, in ticks, less a tick of the room. */
typedef struct tac_playhead {
    double ticks_per_ms;

    double needs[TAC_PLAYHEAD_SAMPLES]; /* for each snapshot, the least lag at which it came in time */
    bool started, drawing;
    uint64_t arrivals; /* after the first */
    double newest, wanted_lag, lag;

    double now;
    double shown; /* it never goes back, and never passes the newest snapshot */
} tac_playhead;

void tac_playhead_note_arrival(tac_playhead *playhead, uint64_t tick, double now);
void tac_playhead_move(tac_playhead *playhead, double now);
