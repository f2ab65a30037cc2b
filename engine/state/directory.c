#include "state/directory.h"

#include "state/rows.h"
#include "state/text_heap.h"

static tac_ref label_of(const tac_world *world, tac_object_kind kind, uint32_t slot)
{
    if (kind == TAC_OBJECT_BODY) {
        const tac_body_state *body = &world->bodies.items[slot].state;
        return (tac_ref){body->id, name_or_null(world, body->name)};
    }
    const tac_joint_state *joint = &world->joints.items[slot].state;
    return (tac_ref){joint->id, name_or_null(world, joint->name)};
}

static int compare(const tac_world *world, tac_object_kind kind, uint32_t slot, tac_ref ref)
{
    if (ref.name) {
        const char *name = label_of(world, kind, slot).name;
        return strcmp(name ? name : "", ref.name);
    }
    tac_id id =
        kind == TAC_OBJECT_BODY ? world->bodies.items[slot].state.id : world->joints.items[slot].state.id;
    return (id > ref.id) - (id < ref.id);
}

/* By name if the reference has one, and otherwise by id. */
#define LIST_FOR(world, kind, ref)                                                  \
    ((kind) == TAC_OBJECT_BODY ? ((ref).name ? &(world)->by_name : &(world)->by_id) \
                               : ((ref).name ? &(world)->joints_by_name : &(world)->joints_by_id))

static uint32_t place_of(const tac_world *world, tac_object_kind kind, tac_ref ref)
{
    const tac_slots *list = LIST_FOR(world, kind, ref);
    uint32_t place = 0;
    TAC_LOWER_BOUND(place, list->count, compare(world, kind, list->items[middle], ref) < 0);
    return place;
}

uint32_t tac_place_of_id(const tac_world *world, tac_object_kind kind, tac_id id)
{
    return place_of(world, kind, (tac_ref){id, NULL});
}

uint32_t tac_find_object(const tac_world *world, tac_object_kind kind, tac_ref ref)
{
    const tac_slots *list = LIST_FOR(world, kind, ref);
    uint32_t place = place_of(world, kind, ref);
    return place < list->count && compare(world, kind, list->items[place], ref) == 0 ? list->items[place]
                                                                                     : TAC_NONE;
}

bool tac_id_is_in_use(const tac_world *world, tac_id id)
{
    const tac_ref ref = {id, NULL};
    return tac_find_object(world, TAC_OBJECT_BODY, ref) != TAC_NONE ||
           tac_find_object(world, TAC_OBJECT_JOINT, ref) != TAC_NONE ||
           tac_row_of(world, TAC_KIND_MEDIUM, id);
}

bool tac_may_load_object(const tac_world *world, tac_object_kind kind, tac_id id)
{
    const tac_ref ref = {id, NULL};
    return place_of(world, kind, ref) == LIST_FOR(world, kind, ref)->count && tac_id_counter(id) != 0 &&
           (tac_id_issuer(id) != 0 || id <= world->state.issued);
}

void tac_list_object(tac_world *world, tac_object_kind kind, uint32_t slot)
{
    world->directory_stamp = world->now;
    const tac_ref label = label_of(world, kind, slot);
    const tac_ref keys[2] = {{label.id, NULL}, label};
    for (int i = 0; i < (label.name ? 2 : 1); i++) {
        uint32_t place = place_of(world, kind, keys[i]);
        tac_slots *list = LIST_FOR(world, kind, keys[i]);
        TAC_INSERT(*list, place, slot);
    }
}

void tac_unlist_object(tac_world *world, tac_object_kind kind, uint32_t slot)
{
    world->directory_stamp = world->now;
    const tac_ref label = label_of(world, kind, slot);
    const tac_ref keys[2] = {{label.id, NULL}, label};
    for (int i = 0; i < (label.name ? 2 : 1); i++) {
        uint32_t place = place_of(world, kind, keys[i]);
        tac_slots *list = LIST_FOR(world, kind, keys[i]);
        TAC_ERASE(*list, place, 1);
    }
}

uint32_t tac_find_shape(const tac_world *world, tac_id body, uint32_t index)
{
    uint32_t slot = find_id(world, body);
    if (slot != TAC_NONE)
        TAC_EACH_SHAPE (shape, world, &world->bodies.items[slot])
            if (world->shapes.items[shape].state.index == index)
                return shape;
    return TAC_NONE;
}
