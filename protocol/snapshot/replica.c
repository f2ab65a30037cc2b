#include "snapshot/replica.h"

#include <stdlib.h>
#include <string.h>

static int compare_bodies(const void *first, const void *second)
{
    tac_id a = ((const tac_replica_body *)first)->pose.id;
    tac_id b = ((const tac_replica_body *)second)->pose.id;
    return (a > b) - (a < b);
}

static tac_replica_body *find_among(const tac_replica *replica, size_t count, tac_id id)
{
    tac_replica_body wanted = {.pose.id = id};
    return count ? bsearch(&wanted, replica->bodies.items, count, sizeof wanted, compare_bodies) : NULL;
}

tac_replica_body *tac_replica_find(const tac_replica *replica, tac_id id)
{
    return find_among(replica, replica->bodies.count, id);
}

bool tac_replica_find_datum(const tac_replica *replica, const tac_datum *datum, size_t *index)
{
    size_t low = 0, high = replica->data.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (tac_compare_data(&replica->data.items[middle].datum, datum) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return low < replica->data.count && tac_compare_data(&replica->data.items[low].datum, datum) == 0;
}

static void forget_body(tac_replica *replica, tac_replica_body *body)
{
    tac_shelf_take_back(&replica->shelf, body->shapes, body->shape_count);
    tac_arena_free(&body->arena);
}

static void forget_all(tac_replica *replica)
{
    for (size_t i = 0; i < replica->bodies.count; i++)
        forget_body(replica, &replica->bodies.items[i]);
    for (size_t i = 0; i < replica->data.count; i++)
        free(replica->data.items[i].texts);
    replica->bodies.count = 0;
    replica->data.count = 0;
}

void tac_replica_free(tac_replica *replica)
{
    forget_all(replica);
    tac_shelf_free(&replica->shelf);
    free(replica->bodies.items);
    free(replica->data.items);
}

static void drop_removed(tac_replica *replica)
{
    size_t kept = 0;
    for (size_t i = 0; i < replica->bodies.count; i++) {
        if (replica->bodies.items[i].removed)
            forget_body(replica, &replica->bodies.items[i]);
        else
            replica->bodies.items[kept++] = replica->bodies.items[i];
    }
    replica->bodies.count = kept;

    kept = 0;
    for (size_t i = 0; i < replica->data.count; i++) {
        tac_id owner = replica->data.items[i].datum.owner;
        if (owner != TAC_NO_ID && !tac_replica_find(replica, owner))
            free(replica->data.items[i].texts);
        else
            replica->data.items[kept++] = replica->data.items[i];
    }
    replica->data.count = kept;
}

static tac_status apply_removed(tac_replica *replica, const tac_node *list, tac_error *error)
{
    tac_status status = TAC_OK;
    for (uint32_t i = 0; status == TAC_OK && i < list->count; i++) {
        tac_id id = TAC_NO_ID;
        status = tac_node_whole(&list->items[i], NULL, 1, TAC_MAX_ID, &id, error);
        tac_replica_body *body = tac_replica_find(replica, id);
        if (body)
            body->removed = true;
    }
    drop_removed(replica);
    return status;
}

static const tac_node *field(const tac_node *map, tac_key key)
{
    return tac_key_find(map, TAC_COMPACT, key);
}

static tac_status read_shapes(const tac_node *list, tac_replica_body *body, tac_error *error)
{
    tac_status status = tac_node_expect(list, TAC_NODE_LIST, "shapes", error);
    if (status != TAC_OK)
        return status;
    tac_shape *shapes = tac_arena_take(&body->arena, list->count, sizeof *shapes);
    if (!shapes)
        return tac_out_of_memory(error);
    for (uint32_t i = 0; status == TAC_OK && i < list->count; i++)
        status = tac_record_decode(tac_shape_schema(), &list->items[i], &body->arena, &shapes[i], error);
    body->shapes = shapes;
    body->shape_count = list->count;
    return status;
}

static tac_status read_description(const tac_node *map, tac_replica_body *body, tac_error *error)
{
    uint64_t type = 0;
    tac_status status = tac_node_whole(field(map, TAC_KEY_TYPE), "type", 0, TAC_STATIC, &type, error);
    body->type = (tac_body_type)type;
    const char *name = NULL;
    if (status == TAC_OK && field(map, TAC_KEY_NAME))
        status = tac_node_text(field(map, TAC_KEY_NAME), "name", &name, error);
    body->name = name ? tac_arena_text(&body->arena, name, strlen(name)) : NULL;
    if (name && !body->name)
        return tac_out_of_memory(error);
    return status == TAC_OK ? read_shapes(field(map, TAC_KEY_SHAPES), body, error) : status;
}

static tac_status add_body(tac_replica *replica, tac_id id, const tac_node *map, tac_error *error)
{
    tac_replica_body body = {.pose.id = id};
    tac_status status = read_description(map, &body, error);
    if (status == TAC_OK && !TAC_LIST_RESERVE(replica->bodies, 1))
        status = tac_out_of_memory(error);
    if (status == TAC_OK)
        status = tac_shelf_lend(&replica->shelf, body.shapes, body.shape_count, error);
    if (status == TAC_OK)
        replica->bodies.items[replica->bodies.count++] = body;
    else
        tac_arena_free(&body.arena);
    return status;
}

/* A body is described until the server hears that the client has it, so most are already known. */
static tac_status apply_bodies(tac_replica *replica, const tac_node *list, tac_error *error)
{
    size_t sorted = replica->bodies.count;
    tac_status status = TAC_OK;
    tac_id id = TAC_NO_ID;
    for (uint32_t i = 0; status == TAC_OK && i < list->count; i++) {
        status = tac_node_whole(field(&list->items[i], TAC_KEY_ID), "id", id + 1, TAC_MAX_ID, &id, error);
        if (status == TAC_OK && !find_among(replica, sorted, id))
            status = add_body(replica, id, &list->items[i], error);
    }
    if (sorted > 0 && replica->bodies.count > sorted)
        qsort(replica->bodies.items, replica->bodies.count, sizeof(tac_replica_body), compare_bodies);
    return status;
}

static tac_status apply_poses(tac_replica *replica, const tac_node *packed, tac_error *error)
{
    tac_bytes input = {packed->bytes, packed->count};
    tac_rounded_pose pose = {0};
    size_t next = 0;
    while (input.size > 0) {
        if (!tac_pose_unpack(&input, pose.id, &pose))
            return tac_fail(error, TAC_ERROR_DAMAGED, NULL, "a pose is cut short or out of range");
        while (next < replica->bodies.count && replica->bodies.items[next].pose.id < pose.id)
            next++;
        if (next == replica->bodies.count || replica->bodies.items[next].pose.id != pose.id)
            return tac_fail(error, TAC_ERROR_DESYNC, NULL, "body %U has not been described", pose.id);
        replica->bodies.items[next].pose = pose;
    }
    return TAC_OK;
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
        status = tac_node_text(field(map, TAC_KEY_KEY), "key", &datum.key, error);
        if (status == TAC_OK && field(map, TAC_KEY_BODY))
            status = tac_node_whole(field(map, TAC_KEY_BODY), "body", 1, TAC_MAX_ID, &datum.owner, error);
        if (status == TAC_OK && field(map, TAC_KEY_VALUE))
            status = tac_value_decode(field(map, TAC_KEY_VALUE), TAC_COMPACT, &datum.value, error);
        if (status == TAC_OK && !store_datum(replica, &datum))
            status = tac_out_of_memory(error);
    }
    return status;
}

static uint32_t view_checksum(const tac_replica *replica)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < replica->bodies.count; i++)
        sum += tac_hash_pose(&replica->bodies.items[i].pose);
    for (size_t i = 0; i < replica->data.count; i++)
        sum += tac_hash_datum(&replica->data.items[i].datum);
    return sum;
}

static const struct {
    tac_key key;
    tac_node_type type;
    tac_status (*apply)(tac_replica *replica, const tac_node *node, tac_error *error);
} parts[] = {
    {TAC_KEY_REMOVED, TAC_NODE_LIST, apply_removed},
    {TAC_KEY_BODIES, TAC_NODE_LIST, apply_bodies},
    {TAC_KEY_POSES, TAC_NODE_BYTES, apply_poses},
    {TAC_KEY_DATA, TAC_NODE_LIST, apply_data},
};

tac_status tac_replica_apply(tac_replica *replica, const tac_message *snapshot, tac_error *error)
{
    if (snapshot->base == 0)
        forget_all(replica);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        const tac_node *node = field(&snapshot->map, parts[i].key);
        if (node && (tac_node_expect(node, parts[i].type, NULL, error) != TAC_OK ||
                     parts[i].apply(replica, node, error) != TAC_OK)) {
            tac_error_within(error, tac_key_name(parts[i].key));
            return error->status;
        }
    }
    uint32_t checksum = view_checksum(replica);
    if (checksum != snapshot->view)
        return tac_fail(error, TAC_ERROR_DESYNC, NULL, "the view's checksum is %u here and %U on the server",
                        checksum, snapshot->view);
    tac_shelf_tidy(&replica->shelf, snapshot->tick);
    return TAC_OK;
}
