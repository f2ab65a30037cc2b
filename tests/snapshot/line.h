/* A world, and feeds joined to replicas by lines that lose, delay and double as UDP does. */
#pragma once

#include "server/talk.h"

#include "snapshot/receive/replica.h"

enum { KEPT_WORLDS = 128 /* more than the longest delay */ };

typedef struct source {
    tac_world *world;
    tac_world *past[KEPT_WORLDS];
    tac_view *view;
    uint32_t tick_rate;
    tac_arena arena;
    uint64_t random;
} source;

int make_source(void **state);
int free_source(void **state);
#define SOURCE_TEST(test) cmocka_unit_test_setup_teardown(test, make_source, free_source)

/* Starts again with an empty world. */
void reset_source(source *s, uint32_t tick_rate, uint64_t seed);
tac_status apply(source *s, const char *format, ...) PRINTS(2);
void step(source *s);
uint32_t pick(source *s, uint32_t count);

typedef struct parcel {
    uint64_t due;
    tac_buffer frames; /* empty for an ack */
    uint64_t tick, seen;
} parcel;

/* Set the first group, and call open_line. Times are in ticks. */
typedef struct line {
    tac_feed_config config;
    uint32_t delay, jitter, loss_percent, ack_loss_percent;
    bool (*shows)(tac_id body, uint64_t tick); /* NULL for all */
    const tac_lens *lens;                      /* or this, to give weights */

    tac_feed *feed;
    tac_replica replica;
    TAC_LIST(parcel) parcels;
    uint64_t now, stream_due;
    size_t last_size; /* of the snapshot sent at the last call, or 0 */
    uint64_t bytes, complete, partial, whole, early, revised, joints, geometry_messages;
} line;

extern const tac_feed_config coded, packed;

void open_line(line *l, const source *s);
void close_line(line *l);

/* Sends a snapshot of the world, and then delivers what is due. */
void run_line(line *l, source *s);

/* Whatever a complete snapshot leaves in the replica is checked against the world of its tick. */
void deliver(line *l, source *s);
