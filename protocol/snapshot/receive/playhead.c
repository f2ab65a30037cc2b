#include "snapshot/receive/playhead.h"

#include <math.h>

#define MARGIN_MS 4.0
#define MOST_JITTER_MS 250.0   /* an outage is not waited for a second time */
#define LONGEST_DRIFT_MS 500.0 /* past which the picture skips, or waits, and does not ease */
#define MOST_STRETCH 0.1       /* of time on screen */

static double wanted_lag(const tac_playhead *playhead)
{
    uint64_t count = playhead->arrivals < TAC_PLAYHEAD_SAMPLES ? playhead->arrivals : TAC_PLAYHEAD_SAMPLES;
    double least = INFINITY, most = -INFINITY;
    for (uint64_t i = 0; i < count; i++) {
        least = fmin(least, playhead->needs[i]);
        most = fmax(most, playhead->needs[i]);
    }
    return fmin(most, least + MOST_JITTER_MS * playhead->ticks_per_ms) + MARGIN_MS * playhead->ticks_per_ms;
}

/* The picture must not have passed the snapshot before this one. */
void tac_playhead_note_arrival(tac_playhead *playhead, uint64_t tick, double now)
{
    if (!playhead->started)
        playhead->newest = playhead->shown = (double)tick;
    if (!playhead->drawing)
        playhead->shown = playhead->newest;
    double need = now * playhead->ticks_per_ms - playhead->newest;
    playhead->newest = (double)tick;
    if (playhead->started)
        playhead->needs[playhead->arrivals++ % TAC_PLAYHEAD_SAMPLES] = need;
    playhead->started = true;
    playhead->wanted_lag = wanted_lag(playhead);
    if (playhead->arrivals == 1)
        playhead->lag = playhead->wanted_lag;
}

void tac_playhead_move(tac_playhead *playhead, double now)
{
    double most = fmax(now - playhead->now, 0) * playhead->ticks_per_ms * MOST_STRETCH;
    playhead->now = now;
    playhead->drawing = true;
    if (playhead->arrivals == 0)
        return;
    double drift = playhead->wanted_lag - playhead->lag;
    bool eases = fabs(drift) < LONGEST_DRIFT_MS * playhead->ticks_per_ms;
    playhead->lag += eases ? fmin(fmax(drift, -most), most) : drift;
    playhead->shown =
        fmax(playhead->shown, fmin(now * playhead->ticks_per_ms - playhead->lag, playhead->newest));
}
