/* One snapshot client, as a room's worker knows it. The loop touches it only between turns, but for its count
 * of references: a member may leave while a turn still works for it. */
#pragma once

#include "base/packet.h"
#include "simulation/loans.h"
#include "watch/darkroom.h"
#include "watch/sight.h"

typedef struct tac_viewer {
    size_t references;
    tac_feed_config config;
    tac_feed *feed; /* empty while it is in a choir */
    tac_sight sight;
    uint64_t interval;    /* in ticks */
    tac_ack ack;          /* the latest */
    uint64_t choir;       /* the number of the one that it is in, or 0 */
    uint64_t alone_until; /* a tick */
    uint64_t alone_for;   /* the ticks of that spell */
    uint64_t founds_from; /* the tick from which it may try again to found one */

    /* Of one turn. A packet that was made but is NULL means that memory ran out. */
    bool wants_snapshot, is_newcomer;
    bool made_snapshot, made_geometry, made_whole, made_events;
    tac_packet *snapshot, *geometry, *events; /* the last only for a narrowed sight */
    bool wants_media, made_media;
    TAC_LIST(bool) hidden; /* for each of the darkroom's strips; empty if its sight is not narrowed */
} tac_viewer;

typedef tac_viewer *tac_viewer_pointer;
typedef TAC_LIST(tac_viewer_pointer) tac_viewers;

/* NULL if memory ran out. */
tac_viewer *tac_viewer_create(const tac_feed_config *config, const tac_grants *grants);
void tac_viewer_release(tac_viewer *viewer);
void tac_viewer_end_turn(tac_viewer *viewer);

/* Viewers whose packets later ones may share. */
enum { TAC_MOST_ORIGINALS = 8 };
typedef struct tac_originals {
    const tac_viewer *items[TAC_MOST_ORIGINALS];
    size_t count;
} tac_originals;

/* For one turn's work. `view` is NULL if it could not be brought up to date. The rest start empty. */
typedef struct tac_scenery {
    const tac_world *world;
    const tac_view *view;
    const tac_loans *loans;
    tac_originals wholes, geometry;
} tac_scenery;

/* Makes its own events, if its sight is narrowed, and its snapshot, if it wants one. */
void tac_viewer_serve(tac_viewer *viewer, tac_scenery *scenery, bool has_events);

/* Works out which media it is not to see. For want of memory it is shown nothing new. */
void tac_viewer_choose_media(tac_viewer *viewer, const tac_scenery *scenery, const tac_strips *strips);
