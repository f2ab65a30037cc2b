/* The `coded` field of a snapshot, as docs/snapshots.md specifies it. */
#pragma once

#include <tactus/internal/list.h>

#include "snapshot/coding/motion.h"
#include "snapshot/coding/range.h"

enum {
    TAC_MISS_CLASSES = 7, /* the last is for a body with nothing to build on */
    TAC_RUN_CLASSES = 5,
    TAC_ACTIVITIES = 3
};

/* All that the coder has learnt. It holds nothing but odds. */
typedef struct tac_model {
    tac_odds new_gravity, anchored;
    tac_odds again[TAC_ACTIVITIES];
    tac_odds asleep[TAC_ACTIVITIES];
    tac_odds moves[TAC_PATH_COUNT][2], falls[TAC_PATH_COUNT][2], turns[2][2];
    tac_scale gravity, count, gap;
    tac_scale position[TAC_AXIS_COUNT][TAC_MISS_CLASSES][TAC_RUN_CLASSES];
    tac_scale rotation[TAC_AXIS_COUNT][TAC_MISS_CLASSES][TAC_RUN_CLASSES];
    tac_scale missing;
} tac_model;

typedef struct tac_coded_body {
    tac_id id;
    tac_motion motion;
} tac_coded_body;

/* A snapshot as both sides remember it, so that a later one can build on it. */
typedef struct tac_coded {
    uint64_t tick;
    int32_t gravity[TAC_AXIS_COUNT];
    TAC_LIST(tac_coded_body) bodies; /* by rising id */
    tac_model model;
} tac_coded;

/* NULL if memory ran out. It starts with no bodies, and with the gravity and odds of `base`, which is NULL
 * for a whole snapshot. */
tac_coded *tac_coded_create(uint64_t tick, const tac_coded *base);
void tac_coded_destroy(tac_coded *snapshot);

/* A body that the base lacks builds on its anchor: its last motion in any snapshot up to the base that the
 * client applied. `find` gives NULL if that is not known. */
typedef struct tac_anchors {
    const tac_motion *(*find)(const void *context, tac_id body);
    const void *context;
} tac_anchors;

/* `snapshot` is new, but for its gravity and its bodies' ids, words and `asleep`. It gets the rest. */
void tac_encode_poses(tac_coded *snapshot, const tac_coded *base, const tac_anchors *anchors,
                      tac_precision precision, tac_buffer *out);

/* Fills in a new snapshot, with no more than `most_bodies`. */
tac_status tac_decode_poses(tac_coded *snapshot, const tac_coded *base, const tac_anchors *anchors,
                            tac_precision precision, tac_bytes input, size_t most_bodies, tac_error *error);
