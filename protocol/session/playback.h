/* Drawing a lockstep world that is not predicted: a little behind and between its ticks, as snapshots are. */
#pragma once

#include "snapshot/receive/playhead.h"
#include "snapshot/receive/trail.h"

typedef struct tac_played_body {
    tac_id id;
    tac_trail trail;
} tac_played_body;

typedef TAC_LIST(tac_played_body) tac_played_bodies;

/* Starts zeroed. It costs nothing until the first frame. */
typedef struct tac_playback {
    tac_view *view; /* finds what has moved, and what has jumped */
    tac_played_bodies bodies, spare;
} tac_playback;

/* Leaves it as it started. */
void tac_playback_free(tac_playback *playback);

/* The first does nothing once it has started, and the second nothing until then. For want of memory it stops.
 */
void tac_playback_start(tac_playback *playback, const tac_world *world, uint32_t tick_rate);
void tac_playback_note(tac_playback *playback, const tac_world *world, double shown);

/* As tac_session_read_frame. */
uint32_t tac_playback_read(const tac_playback *playback, double shown, tac_id *ids, float *poses,
                           uint32_t capacity);
