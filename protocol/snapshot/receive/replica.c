#include "snapshot/receive/replica.h"

#include <stdlib.h>

#include <tactus/internal/search.h>

bool tac_replica_find_datum(const tac_replica *replica, const tac_datum *datum, size_t *index)
{
    size_t low = 0;
    TAC_LOWER_BOUND(low, replica->data.count,
                    tac_compare_data(&replica->data.items[middle].datum, datum) < 0);
    *index = low;
    return low < replica->data.count && tac_compare_data(&replica->data.items[low].datum, datum) == 0;
}

/* The bodies are only marked, so that those which a whole snapshot brings again keep their trails. */
static void forget_all(tac_replica *replica)
{
    for (size_t i = 0; i < replica->bodies.count; i++)
        replica->bodies.items[i].removed = true;
    for (size_t i = 0; i < replica->data.count; i++)
        free(replica->data.items[i].texts);
    for (size_t i = 0; i < replica->joints.count; i++)
        free(replica->joints.items[i].name);
    replica->data.count = replica->joints.count = 0;
}

void tac_replica_free(tac_replica *replica)
{
    forget_all(replica);
    tac_replica_drop_removed(replica);
    tac_shelf_free(&replica->shelf);
    for (size_t i = 0; i < replica->kept.count; i++)
        tac_coded_destroy(replica->kept.items[i]);
    free((void *)replica->kept.items);
    free(replica->bodies.items);
    free(replica->data.items);
    free(replica->joints.items);
    *replica = (tac_replica){.precision = replica->precision, .tick_rate = replica->tick_rate};
}

static uint32_t length_of(const tac_node *list)
{
    return list && list->type == TAC_NODE_LIST ? list->count : 0;
}

bool tac_replica_is_ready_for(const tac_replica *replica, const tac_message *snapshot)
{
    if (replica->has_snapshot && snapshot->tick <= replica->tick)
        return false;
    const tac_node *bodies = tac_message_find(snapshot, TAC_KEY_BODIES);
    for (uint32_t i = 0; i < length_of(bodies); i++) {
        const tac_node *shapes = tac_snapshot_field(&bodies->items[i], TAC_KEY_SHAPES);
        for (uint32_t j = 0; j < length_of(shapes); j++)
            if (tac_shelf_lacks(&replica->shelf, &shapes->items[j]))
                return false;
    }
    return true;
}

static bool store_datum(tac_replica *replica, const tac_datum *datum)
{
    size_t index = 0;
    tac_kept_datum *at = NULL;
    if (tac_replica_find_datum(replica, datum, &index)) {
        at = &replica->data.items[index];
        free(at->texts);
        memmove(at, at + 1, (--replica->data.count - index) * sizeof *at);
    }
    if (datum->value.type == TAC_VALUE_NONE)
        return true;
    tac_kept_datum kept;
    if (!TAC_LIST_RESERVE(replica->data, 1) || !tac_keep_datum(datum, &kept))
        return false;
    at = &replica->data.items[index];
    memmove(at + 1, at, (replica->data.count++ - index) * sizeof *at);
    *at = kept;
    return true;
}

static tac_status apply_data(tac_replica *replica, const tac_node *list, tac_error *error)
{
    tac_status status = TAC_OK;
    for (uint32_t i = 0; status == TAC_OK && i < list->count; i++) {
        const tac_node *map = &list->items[i];
        tac_datum datum = {.key = ""};
        status = tac_node_text(tac_snapshot_field(map, TAC_KEY_KEY), "key", &datum.key, error);
        if (status == TAC_OK && tac_snapshot_field(map, TAC_KEY_BODY))
            status = tac_node_whole(tac_snapshot_field(map, TAC_KEY_BODY), "body", 1, TAC_MAX_ID,
                                    &datum.owner, error);
        if (status == TAC_OK && tac_snapshot_field(map, TAC_KEY_VALUE))
            status =
                tac_value_decode(tac_snapshot_field(map, TAC_KEY_VALUE), TAC_COMPACT, &datum.value, error);
        /* The partial snapshot that described its body may have been lost. */
        bool has_owner = datum.owner == TAC_NO_ID || tac_replica_find(replica, datum.owner);
        if (status == TAC_OK && has_owner && !store_datum(replica, &datum))
            status = tac_out_of_memory(error);
    }
    return status;
}

static uint32_t view_checksum(const tac_replica *replica)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < replica->bodies.count; i++)
        sum += replica->bodies.items[i].hash;
    for (size_t i = 0; i < replica->data.count; i++)
        sum += tac_hash_datum(&replica->data.items[i].datum);
    return sum;
}

static uint32_t joints_checksum(const tac_replica *replica)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < replica->joints.count; i++)
        sum += replica->joints.items[i].hash;
    return sum;
}

typedef tac_status list_reader(tac_replica *replica, const tac_node *list, tac_error *error);

static bool apply_list(tac_replica *replica, const tac_message *snapshot, tac_key key, list_reader *apply,
                       tac_error *error)
{
    const tac_node *list = tac_message_find(snapshot, key);
    if (!list || (tac_node_expect(list, TAC_NODE_LIST, NULL, error) == TAC_OK &&
                  apply(replica, list, error) == TAC_OK))
        return true;
    tac_error_within(error, tac_key_name(key));
    return false;
}

static bool apply_comings_and_goings(tac_replica *replica, const tac_message *snapshot, tac_error *error)
{
    if (snapshot->base == 0)
        forget_all(replica);
    bool sound = apply_list(replica, snapshot, TAC_KEY_REMOVED, tac_replica_remove_bodies, error) &&
                 apply_list(replica, snapshot, TAC_KEY_BODIES, tac_replica_describe_bodies, error);
    if (snapshot->base == 0 || tac_message_find(snapshot, TAC_KEY_REMOVED))
        tac_replica_drop_removed(replica);
    return sound;
}

static void note_applied(tac_replica *replica, uint64_t tick)
{
    uint64_t gap = tick - replica->tick;
    bool in_reach = replica->has_snapshot && gap <= TAC_SEEN_TICKS;
    replica->seen = in_reach ? (uint32_t)((replica->seen * 2 + 1) << (gap - 1)) : 0;
    replica->tick = tick;
    replica->has_snapshot = true;
}

tac_status tac_replica_apply(tac_replica *replica, const tac_message *snapshot, tac_error *error)
{
    uint32_t carried = 0;
    if (!apply_comings_and_goings(replica, snapshot, error) ||
        tac_replica_take_poses(replica, snapshot, &carried, error) != TAC_OK ||
        !apply_list(replica, snapshot, TAC_KEY_TELEPORTS, tac_replica_take_teleports, error) ||
        !apply_list(replica, snapshot, TAC_KEY_DATA, apply_data, error) ||
        !apply_list(replica, snapshot, TAC_KEY_JOINTS, tac_replica_take_joints, error))
        return error->status;
    note_applied(replica, snapshot->tick);

    bool partial = tac_snapshot_flag(snapshot, TAC_KEY_PARTIAL);
    uint32_t checksum = partial ? carried : view_checksum(replica);
    if (checksum != snapshot->view)
        return tac_fail(error, TAC_ERROR_DESYNC, NULL, "the view's checksum is %u here and %U on the server",
                        checksum, snapshot->view);
    if (!partial && joints_checksum(replica) != snapshot->joint_view)
        return tac_fail(error, TAC_ERROR_DESYNC, "joints", "their checksum is %u here and %U on the server",
                        joints_checksum(replica), snapshot->joint_view);
    if (!partial) {
        replica->complete_tick = snapshot->tick;
        tac_shelf_tidy(&replica->shelf, snapshot->tick);
    }
    return TAC_OK;
}
