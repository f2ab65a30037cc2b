/* The receiving side of snapshots: what a client knows of the world without running it. */
#pragma once

#include <tactus/internal/list.h>

#include "snapshot/coding/poses.h"
#include "snapshot/kept_datum.h"
#include "snapshot/receive/shelf.h"
#include "snapshot/receive/trail.h"
#include "snapshot/tie.h"

typedef struct tac_description {
    tac_body_type type;
    uint32_t revision;
    const char *name;
    tac_shape *shapes;
    uint32_t shape_count;
    tac_arena arena; /* holds the name and shapes */
} tac_description;

typedef struct tac_replica_body {
    tac_rounded_pose pose;
    uint32_t hash; /* of the pose */
    bool removed;  /* only while a snapshot is being applied */
    tac_description description;
    tac_trail trail;
    uint64_t jumped;   /* the tick of its last teleport, of which it hears several times */
    tac_motion anchor; /* its tick is 0 if there is none */
} tac_replica_body;

typedef tac_coded *tac_coded_pointer;

/* Starts zeroed, but for the first two. Bodies, data and joints are in the world's order. */
typedef struct tac_replica {
    tac_precision precision;
    uint32_t tick_rate;

    TAC_LIST(tac_replica_body) bodies;
    TAC_LIST(tac_kept_datum) data;
    TAC_LIST(tac_tie) joints;
    tac_shelf shelf;

    bool has_snapshot;
    uint64_t tick, seen;              /* the fields of the next ack */
    uint64_t complete_tick;           /* of the last snapshot that was not partial */
    TAC_LIST(tac_coded_pointer) kept; /* the last base and the snapshots after it */
    double shown;                     /* the tick last drawn: trails are kept from there on */
} tac_replica;

/* Leaves it as it started. */
void tac_replica_free(tac_replica *replica);

/* False for a snapshot that must be dropped as if it were lost: one that comes after a later one, or twice,
 * or before its geometry. */
bool tac_replica_is_ready_for(const tac_replica *replica, const tac_message *snapshot);

/* Applies a compact snapshot that it is ready for. TAC_ERROR_DESYNC if the view checksum then differs. After
 * any failure the replica can still be read, but only a whole snapshot makes it right again. `error` is not
 * optional. */
tac_status tac_replica_apply(tac_replica *replica, const tac_message *snapshot, tac_error *error);

/* NULL if there is none. */
tac_replica_body *tac_replica_find(const tac_replica *replica, tac_id id);

/* Whether it has a datum of this owner and key. `index` gets where that is or would go. */
bool tac_replica_find_datum(const tac_replica *replica, const tac_datum *datum, size_t *index);

/* With its anchors in the world. False if there is none. */
bool tac_replica_joint_at(const tac_replica *replica, size_t index, tac_joint_info *info);

/* ---- The steps of applying one ---- */

static inline const tac_node *tac_snapshot_field(const tac_node *map, tac_key key)
{
    return tac_key_find(map, TAC_COMPACT, key);
}

static inline bool tac_snapshot_flag(const tac_message *snapshot, tac_key key)
{
    const tac_node *flag = tac_message_find(snapshot, key);
    return flag && flag->type == TAC_NODE_BOOLEAN && flag->boolean;
}

/* bodies.c. The first only marks them, and the second takes the mark off. */
tac_status tac_replica_remove_bodies(tac_replica *replica, const tac_node *list, tac_error *error);
tac_status tac_replica_describe_bodies(tac_replica *replica, const tac_node *list, tac_error *error);
void tac_replica_drop_removed(tac_replica *replica);

/* joints.c */
tac_status tac_replica_take_joints(tac_replica *replica, const tac_node *list, tac_error *error);
void tac_replica_drop_loose_joints(tac_replica *replica);

/* poses.c. `sum` gets the hashes of the poses that the snapshot carries. */
tac_status tac_replica_take_poses(tac_replica *replica, const tac_message *message, uint32_t *sum,
                                  tac_error *error);
tac_status tac_replica_take_teleports(tac_replica *replica, const tac_node *list, tac_error *error);
