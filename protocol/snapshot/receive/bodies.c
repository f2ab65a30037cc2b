/* Bodies that come, go, or get other shapes. */
#include "snapshot/receive/replica.h"

#include <stdlib.h>

#include "snapshot/receive/shapes.h"

static tac_replica_body *find_among(const tac_replica *replica, size_t count, tac_id id)
{
    size_t place = tac_search_by_id(replica->bodies.items, count, sizeof(tac_replica_body), id);
    return place < count && replica->bodies.items[place].pose.id == id ? &replica->bodies.items[place] : NULL;
}

tac_replica_body *tac_replica_find(const tac_replica *replica, tac_id id)
{
    return find_among(replica, replica->bodies.count, id);
}

static void forget_description(tac_replica *replica, tac_description *description)
{
    tac_shelf_take_back(&replica->shelf, description->shapes, description->shape_count);
    tac_arena_free(&description->arena);
}

void tac_replica_drop_removed(tac_replica *replica)
{
    size_t kept = 0;
    for (size_t i = 0; i < replica->bodies.count; i++) {
        tac_replica_body *body = &replica->bodies.items[i];
        if (body->removed) {
            forget_description(replica, &body->description);
            free(body->trail.items);
        } else if (kept++ != i) {
            replica->bodies.items[kept - 1] = *body;
        }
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
    tac_replica_drop_loose_joints(replica);
}

tac_status tac_replica_remove_bodies(tac_replica *replica, const tac_node *list, tac_error *error)
{
    tac_status status = TAC_OK;
    for (uint32_t i = 0; status == TAC_OK && i < list->count; i++) {
        tac_id id = TAC_NO_ID;
        status = tac_node_whole(&list->items[i], NULL, 1, TAC_MAX_ID, &id, error);
        tac_replica_body *body = tac_replica_find(replica, id);
        if (body)
            body->removed = true;
    }
    return status;
}

static tac_status read_shapes(const tac_node *list, tac_description *body, tac_error *error)
{
    tac_status status = tac_node_expect(list, TAC_NODE_LIST, "shapes", error);
    if (status != TAC_OK)
        return status;
    tac_shape *shapes = tac_arena_take(&body->arena, list->count, sizeof *shapes);
    if (!shapes)
        return tac_out_of_memory(error);
    for (uint32_t i = 0; status == TAC_OK && i < list->count; i++)
        status = tac_read_shown_shape(tac_shape_schema(), &list->items[i], &body->arena, &shapes[i], error);
    body->shapes = shapes;
    body->shape_count = list->count;
    return status;
}

static tac_status read_description(const tac_node *map, tac_description *body, tac_error *error)
{
    uint64_t type = 0;
    tac_status status =
        tac_node_whole(tac_snapshot_field(map, TAC_KEY_TYPE), "type", 0, TAC_STATIC, &type, error);
    body->type = (tac_body_type)type;
    const char *name = NULL;
    if (status == TAC_OK && tac_snapshot_field(map, TAC_KEY_NAME))
        status = tac_node_text(tac_snapshot_field(map, TAC_KEY_NAME), "name", &name, error);
    body->name = name ? tac_arena_text(&body->arena, name, strlen(name)) : NULL;
    if (name && !body->name)
        return tac_out_of_memory(error);
    return status == TAC_OK ? read_shapes(tac_snapshot_field(map, TAC_KEY_SHAPES), body, error) : status;
}

static tac_status describe(tac_replica *replica, size_t sorted, tac_id id, const tac_node *map,
                           tac_error *error)
{
    uint64_t revision = 0;
    const tac_node *node = tac_snapshot_field(map, TAC_KEY_REVISION);
    tac_status status = node ? tac_node_whole(node, "revision", 0, UINT32_MAX, &revision, error) : TAC_OK;
    if (status == TAC_OK && !TAC_LIST_RESERVE(replica->bodies, 1))
        status = tac_out_of_memory(error);
    tac_replica_body *body = find_among(replica, sorted, id);
    if (body)
        body->removed = false;
    /* A body is described until the server hears that the client has it, so most are already known. */
    if (status != TAC_OK || (body && body->description.revision == revision))
        return status;

    tac_description description = {.revision = (uint32_t)revision};
    status = read_description(map, &description, error);
    if (status == TAC_OK)
        status = tac_shelf_lend(&replica->shelf, description.shapes, description.shape_count, error);
    if (status != TAC_OK) {
        tac_arena_free(&description.arena);
    } else if (body) {
        forget_description(replica, &body->description);
        body->description = description;
    } else {
        replica->bodies.items[replica->bodies.count++] =
            (tac_replica_body){.pose.id = id, .description = description};
    }
    return status;
}

tac_status tac_replica_describe_bodies(tac_replica *replica, const tac_node *list, tac_error *error)
{
    size_t sorted = replica->bodies.count;
    tac_status status = TAC_OK;
    tac_id id = TAC_NO_ID;
    for (uint32_t i = 0; status == TAC_OK && i < list->count; i++) {
        const tac_node *map = &list->items[i];
        status = tac_node_whole(tac_snapshot_field(map, TAC_KEY_ID), "id", id + 1, TAC_MAX_ID, &id, error);
        if (status == TAC_OK)
            status = describe(replica, sorted, id, map, error);
    }
    tac_replica_body *bodies = replica->bodies.items;
    if (sorted > 0 && replica->bodies.count > sorted && bodies[sorted].pose.id < bodies[sorted - 1].pose.id)
        qsort(bodies, replica->bodies.count, sizeof *bodies, tac_compare_leading_ids);
    return status;
}
