/* The poses that a snapshot carries, and the earlier ones that coded poses build on. */
#include "snapshot/receive/replica.h"

static tac_status set_pose(tac_replica *replica, uint64_t tick, const tac_rounded_pose *pose, uint32_t *sum,
                           tac_error *error)
{
    tac_replica_body *body = tac_replica_find(replica, pose->id);
    if (!body)
        return tac_fail(error, TAC_ERROR_DESYNC, NULL, "body %U has not been described", pose->id);
    /* A partial snapshot does not show that a body which it leaves out is still, unless that one slept. */
    uint64_t still_until = body->pose.asleep ? replica->tick : replica->complete_tick;
    if (!tac_trail_add(&body->trail, still_until, replica->shown, tick, pose))
        return tac_out_of_memory(error);
    body->pose = *pose;
    body->hash = tac_hash_pose(pose);
    *sum += body->hash;
    return TAC_OK;
}

static tac_status take_packed(tac_replica *replica, uint64_t tick, tac_bytes input, uint32_t *sum,
                              tac_error *error)
{
    tac_rounded_pose pose = {0};
    tac_status status = TAC_OK;
    while (status == TAC_OK && input.size > 0) {
        if (!tac_pose_unpack(&input, pose.id, &pose))
            return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "a pose is cut short or out of range");
        status = set_pose(replica, tick, &pose, sum, error);
    }
    return status;
}

/* Makes anchors of the motions up to this tick, and forgets the snapshots before it. */
static void settle(tac_replica *replica, uint64_t tick)
{
    size_t kept = 0;
    for (size_t i = 0; i < replica->kept.count; i++) {
        tac_coded *snapshot = replica->kept.items[i];
        for (size_t j = 0; snapshot->tick <= tick && j < snapshot->bodies.count; j++) {
            tac_replica_body *body = tac_replica_find(replica, snapshot->bodies.items[j].id);
            if (body)
                body->anchor = snapshot->bodies.items[j].motion;
        }
        if (snapshot->tick < tick)
            tac_coded_destroy(snapshot);
        else
            replica->kept.items[kept++] = snapshot;
    }
    replica->kept.count = kept;
}

static const tac_motion *find_anchor(const void *context, tac_id id)
{
    const tac_replica_body *body = tac_replica_find(context, id);
    return body && body->anchor.tick > 0 ? &body->anchor : NULL;
}

static tac_status take_coded(tac_replica *replica, tac_coded *snapshot, const tac_coded *base,
                             tac_bytes input, uint32_t *sum, tac_error *error)
{
    tac_status status = tac_decode_poses(snapshot, base, &(tac_anchors){find_anchor, replica},
                                         replica->precision, input, replica->bodies.count, error);
    for (size_t i = 0; status == TAC_OK && i < snapshot->bodies.count; i++) {
        const tac_coded_body *body = &snapshot->bodies.items[i];
        tac_rounded_pose pose = {.id = body->id, .asleep = body->motion.asleep};
        memcpy(pose.words, body->motion.words, sizeof pose.words);
        status = set_pose(replica, snapshot->tick, &pose, sum, error);
    }
    return status;
}

tac_status tac_replica_take_poses(tac_replica *replica, const tac_message *message, uint32_t *sum,
                                  tac_error *error)
{
    uint64_t history = (uint64_t)TAC_SNAPSHOT_HISTORY_SECONDS * replica->tick_rate;
    bool builds = message->base > 0 && !tac_snapshot_flag(message, TAC_KEY_AFRESH);
    if (builds || message->tick > history)
        settle(replica, builds ? message->base : message->tick - history);
    const tac_coded *base = builds && replica->kept.count > 0 ? replica->kept.items[0] : NULL;
    if (builds && (!base || base->tick != message->base))
        return tac_fail(error, TAC_ERROR_DESYNC, "base", "the snapshot of tick %U is not here",
                        message->base);
    tac_coded *snapshot = TAC_LIST_RESERVE(replica->kept, 1) ? tac_coded_create(message->tick, base) : NULL;
    if (!snapshot)
        return tac_out_of_memory(error);

    tac_key key = tac_message_find(message, TAC_KEY_CODED) ? TAC_KEY_CODED : TAC_KEY_POSES;
    const tac_node *node = tac_message_find(message, key);
    tac_status status = node ? tac_node_expect(node, TAC_NODE_BYTES, NULL, error) : TAC_OK;
    if (node && status == TAC_OK) {
        tac_bytes input = {node->bytes, node->count};
        status = key == TAC_KEY_CODED ? take_coded(replica, snapshot, base, input, sum, error)
                                      : take_packed(replica, message->tick, input, sum, error);
    }
    if (status == TAC_OK) {
        replica->kept.items[replica->kept.count++] = snapshot;
    } else {
        tac_coded_destroy(snapshot);
        tac_error_within(error, tac_key_name(key));
    }
    return status;
}

tac_status tac_replica_take_teleports(tac_replica *replica, const tac_node *list, tac_error *error)
{
    for (uint32_t i = 0; i < list->count; i++) {
        const tac_node *pair = &list->items[i];
        if (pair->type != TAC_NODE_LIST || pair->count != 2 || pair->items[0].type != TAC_NODE_WHOLE ||
            pair->items[1].type != TAC_NODE_WHOLE)
            return tac_node_mismatch(pair, NULL, "an id and a tick", error);
        tac_replica_body *body = tac_replica_find(replica, pair->items[0].whole);
        if (body && pair->items[1].whole > body->jumped) {
            body->jumped = pair->items[1].whole;
            tac_trail_break(&body->trail);
        }
    }
    return TAC_OK;
}
