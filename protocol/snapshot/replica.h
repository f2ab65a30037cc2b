/* The receiving side of snapshots: what a client knows of the world without running it. */
#pragma once

#include <tactus/list.h>

#include "snapshot/kept_datum.h"
#include "snapshot/shelf.h"
#include "snapshot/words.h"

typedef struct tac_replica_body {
    tac_rounded_pose pose;
    tac_body_type type;
    const char *name;
    tac_shape *shapes;
    uint32_t shape_count;
    tac_arena arena; /* holds the name and shapes */
    bool removed;    /* only while a snapshot is being applied */
} tac_replica_body;

/* Starts zeroed, but for its precision. Both lists are in the world's order. */
typedef struct tac_replica {
    tac_precision precision;
    TAC_LIST(tac_replica_body) bodies;
    TAC_LIST(tac_kept_datum) data;
    tac_shelf shelf;
} tac_replica;

void tac_replica_free(tac_replica *replica);

/* Applies a compact snapshot. TAC_ERROR_DESYNC if the view checksum then differs. After any failure the
 * replica can still be read, but only a whole snapshot makes it right again. `error` is not optional. */
tac_status tac_replica_apply(tac_replica *replica, const tac_message *snapshot, tac_error *error);

/* NULL if there is none. */
tac_replica_body *tac_replica_find(const tac_replica *replica, tac_id id);

/* Whether it has a datum of this owner and key. `index` gets where that is or would go. */
bool tac_replica_find_datum(const tac_replica *replica, const tac_datum *datum, size_t *index);
