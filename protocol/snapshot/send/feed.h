/* What one client has been sent, and what it is known to have.
 *
 * A snapshot may be lost, so a body's pose stays owed until the client acknowledges one that carried it. That
 * is the idea of Quake III's snapshots, kept for each body so that a snapshot may leave some out. */
#pragma once

#include "snapshot/coding/poses.h"
#include "snapshot/send/view.h"

/* A body that the client may see. Times are the ticks of snapshots. */
typedef struct tac_entry {
    tac_rounded_pose pose;
    uint64_t changed;   /* since when the pose and the description have been as they are */
    uint64_t confirmed; /* the last snapshot with this body that the client is known to have applied */
    uint32_t hash;      /* of the pose */
    bool held;          /* it has been sent */
    bool chosen;        /* for the snapshot that is being written */

    uint64_t described; /* since when the description has been as it is */
    uint64_t sent, jumped;
    uint64_t forgotten; /* the last snapshot with this body whose fate will never be known */
    uint64_t priority;
    uint32_t revision;
    tac_motion anchor; /* as of `confirmed` */
} tac_entry;

typedef tac_entry *tac_entry_pointer;

typedef struct tac_removal {
    tac_id id;
    uint64_t tick;
} tac_removal;

/* A snapshot that was sent. */
typedef struct tac_receipt {
    uint64_t tick;
    tac_id *bodies;
    size_t count;
    tac_coded *coded; /* NULL unless the feed is */
} tac_receipt;

/* A shape of a held body that has a hull, mesh or height field. */
typedef struct tac_geometry_use {
    uint64_t hash;
    uint64_t tick; /* at which the body was first sent with it */
    tac_id body;
    uint32_t shape;
    bool is_new; /* in the snapshot that is being written */
} tac_geometry_use;

struct tac_feed {
    tac_feed_config config;
    TAC_LIST(tac_entry) entries; /* by id */
    TAC_LIST(tac_removal) removals;
    TAC_LIST(tac_geometry_use) geometry;     /* by hash, and then by tick */
    TAC_LIST(tac_geometry_use) new_geometry; /* in the last snapshot: one use of each, by hash */
    uint64_t updates;                        /* of the view, at the last survey */

    tac_receipt base;               /* its tick is 0 if there is none */
    TAC_LIST(tac_receipt) receipts; /* later ones, by tick */
    uint64_t last_tick, next_whole_tick;
    uint64_t parted_tick; /* of the last snapshot that its clients may have had from other feeds */
    uint64_t lens_tick;   /* of the last snapshot that was made through one */

    int64_t credit; /* bytes that the budget has left, times the tick rate */
    size_t last_count, last_size;

    TAC_LIST(tac_entry_pointer) owed; /* during a write */
    tac_buffer poses;                 /* likewise */
};

/* A snapshot that is being made. */
typedef struct tac_draft {
    tac_feed *feed;
    const tac_view *view;
    const tac_world *world;
    uint64_t tick;          /* the world's, but never 0 */
    uint32_t checksum;      /* of the client's view, if it is sent all that is owed */
    size_t count;           /* the first so many of `owed` are chosen, and rise by id */
    bool lost_descriptions; /* a held body has gone, or has other shapes */
    tac_coded *coded;
    tac_buffer *out;
} tac_draft;

/* NULL if there is none. */
static inline tac_entry *tac_feed_find(const tac_feed *feed, tac_id id)
{
    size_t place = TAC_SEARCH_BY_ID(feed->entries, id);
    return place < feed->entries.count && feed->entries.items[place].pose.id == id
               ? &feed->entries.items[place]
               : NULL;
}

/* Whether the two would send a client that sees everything the same. */
bool tac_feeds_write_alike(const tac_feed_config *a, const tac_feed_config *b);

/* NULL if memory ran out. */
tac_coded *tac_coded_copy(const tac_coded *original);

/* The calls that return bool give false if memory ran out. */

/* ---- survey.c ---- */

/* Brings the entries up to date, and lists those that are owed. */
bool tac_survey(tac_draft *draft, const tac_lens *lens);

/* Notes that the chosen bodies have been sent. */
bool tac_note_sent(tac_draft *draft);

/* ---- budget.c ---- */

/* Adds what the budget allows for the time since the last call, and says whether that leaves any. */
bool tac_budget_accrue(tac_feed *feed, uint64_t tick, uint32_t tick_rate);

/* Chooses among the owed bodies, and writes the snapshot. */
void tac_write_within_budget(tac_draft *draft);

/* ---- write.c ---- */

void tac_write_snapshot(tac_draft *draft);

/* ---- poses.c ---- */

/* Fills the feed's `poses`, and the draft's `coded`, for a compact snapshot. */
bool tac_write_poses(tac_draft *draft);

/* ---- geometry.c ---- */

/* For a body that is sent with a new description. */
bool tac_note_geometry(const tac_draft *draft, tac_id body);

/* Lists what is new among that, and forgets what the client will. */
bool tac_settle_geometry(const tac_draft *draft);

/* ---- receipts.c ---- */

/* Takes over the draft's `coded`. */
bool tac_keep_receipt(tac_draft *draft);
void tac_expire_receipts(tac_feed *feed, const tac_view *view);
void tac_drop_receipts(tac_feed *feed);
