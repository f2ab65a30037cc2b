/* The sending side of snapshots, as docs/snapshots.md specifies them. A room has one view, which reads its
 * world once a tick, and a feed for each client, which knows what that client has. */
#pragma once

#include <tactus/internal/wire.h>

/* Positions are rounded to 2^-position_bits m, and the parts of a rotation to 2^-rotation_bits. */
typedef struct tac_precision {
    uint32_t position_bits, rotation_bits;
} tac_precision;

enum {
    TAC_POSITION_BITS = 10,
    TAC_MOST_POSITION_BITS = 11, /* with which any position in range still fits a 32-bit word */
    TAC_ROTATION_BITS = 12,
    TAC_LEAST_ROTATION_BITS = 4,
    TAC_MOST_ROTATION_BITS = 15,

    TAC_LEAST_BUDGET = 500, /* bytes a second */

    TAC_POSE_CODING = 1,              /* the `coding` of a join that asks for coded poses */
    TAC_SNAPSHOT_HISTORY_SECONDS = 4, /* how old a snapshot may be and still be built on */
    TAC_SEEN_TICKS = 32               /* the bits of an ack's `seen` */
};

/* ---- The view ---- */

typedef struct tac_view tac_view;

/* NULL if memory ran out. */
TAC_API tac_view *tac_view_create(uint32_t tick_rate);
TAC_API void tac_view_destroy(tac_view *view);

/* Notes what differs from the last update as having changed at `tick`. That is the world's tick, or the
 * next one if some of its commands are already applied. Ticks at which nobody is sent a snapshot may be
 * skipped. If memory runs out the view starts afresh, and later snapshots are whole. */
TAC_API tac_status tac_view_update(tac_view *view, const tac_world *world, uint64_t tick, tac_error *error);

/* A ball about a body's origin that holds all its shapes, in metres. A plane's reach is infinite. */
typedef struct tac_outline {
    tac_id id;
    double centre[3], reach;
} tac_outline;

/* Of the body with the lowest id that is not below `id`. NULL if there is none. */
TAC_API const tac_outline *tac_view_outline_from(const tac_view *view, tac_id id);

/* ---- Feeds ---- */

typedef struct tac_feed_config {
    tac_spelling spelling;
    bool coded; /* only if compact */
    tac_precision precision;
    uint64_t budget; /* bytes of snapshots a second; 0 for no limit */
} tac_feed_config;

/* How much a body matters to a client: 0 hides it, and under a budget it is sent about in proportion. `held`
 * says whether the client has it now. */
typedef struct tac_lens {
    uint32_t (*weigh)(const void *context, const tac_outline *body, bool held);
    const void *context;
} tac_lens;

typedef struct tac_feed tac_feed;

/* NULL if memory ran out. */
TAC_API tac_feed *tac_feed_create(const tac_feed_config *config);
TAC_API void tac_feed_destroy(tac_feed *feed);

/* For a client that has lost all that it was sent. */
TAC_API void tac_feed_restart(tac_feed *feed);

/* Takes the fields of an `ack`. One that is out of date, or of a snapshot that was not sent, does nothing. */
TAC_API void tac_feed_acknowledge(tac_feed *feed, uint64_t tick, uint64_t seen);

/* The tick that the next snapshot would build on, or 0 if it would be whole. */
TAC_API uint64_t tac_feed_base(const tac_feed *feed, const tac_view *view);

/* Whether the body has been sent, and its removal has not. */
TAC_API bool tac_feed_holds(const tac_feed *feed, tac_id body);

/* Appends the frame of a snapshot. The world must be as it was at the view's last update, and at a later tick
 * than in the last call. `lens` may be NULL, to show everything. False, with nothing appended, if the client
 * is to get no snapshot of this tick. */
TAC_API bool tac_feed_write(tac_feed *feed, const tac_view *view, const tac_world *world,
                            const tac_lens *lens, tac_buffer *out);

/* In place of that, with no lens: takes the whole snapshot that `twin` has just written, also with none, as
 * its own. False if its own would differ, and it must be written after all. */
TAC_API bool tac_feed_share(tac_feed *feed, const tac_feed *twin, const tac_view *view,
                            const tac_world *world);

/* Of the geometry that the last snapshot is the first to need. Its frames must be sent, and reliably. */
TAC_API bool tac_feed_owes_geometry(const tac_feed *feed);
TAC_API bool tac_feeds_owe_same_geometry(const tac_feed *a, const tac_feed *b);
TAC_API void tac_feed_write_geometry(const tac_feed *feed, const tac_world *world, tac_buffer *out);

/* ---- One feed for a group of clients with no lens or budget ---- */

typedef struct tac_ack {
    uint64_t tick, seen;
} tac_ack;

TAC_API bool tac_ack_covers(tac_ack ack, uint64_t tick);

/* Takes the latest ack of each client, and builds only on what they all have. */
TAC_API void tac_feed_acknowledge_all(tac_feed *feed, const tac_ack *acks, size_t count);

/* The last snapshot up to this tick that was sent after the base; 0 if there is none. */
TAC_API uint64_t tac_feed_last_unacknowledged(const tac_feed *feed, uint64_t tick);

/* Whether the client of `feed` may be sent the group's snapshots from now on. Then call the second on the
 * group: the clients' decoders have learnt different things, so poses are coded from nothing until all have
 * such a snapshot. */
TAC_API bool tac_feed_can_join(const tac_feed *feed, const tac_feed *group);
TAC_API void tac_feed_code_afresh(tac_feed *feed);

/* For a client that leaves its group. For want of memory it starts again. */
TAC_API void tac_feed_copy(tac_feed *to, const tac_feed *from);

/* Such as "dynamic", for a type that exists. */
TAC_API const char *tac_body_type_name(tac_body_type type);
TAC_API const char *tac_joint_type_name(tac_joint_type type);

/* Appends a body's shape as snapshots give it, with any geometry named for its content. */
TAC_API void tac_write_named_shape(tac_buffer *out, tac_spelling spelling, const tac_world *world,
                                   tac_id body, uint32_t index);

/* ---- Events ---- */

/* Appends one event's map. */
TAC_API void tac_event_write(tac_buffer *out, tac_spelling spelling, const tac_event *event);

typedef struct tac_event_filter {
    bool (*passes)(const void *context, const tac_event *event);
    const void *context;
} tac_event_filter;

/* Appends the frame with the events of the world's last step, unless none passes. `filter` may be NULL. */
TAC_API void tac_events_write(const tac_world *world, const tac_event_filter *filter, tac_spelling spelling,
                              tac_buffer *out);
