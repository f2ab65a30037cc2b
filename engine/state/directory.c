#include "state/directory.h"

#include "state/text_heap.h"

static const char *name_of(const tac_world *world, uint32_t slot)
{
    return text_at(world, world->bodies.items[slot].state.name);
}

static int compare(const tac_world *world, uint32_t slot, tac_ref ref)
{
    tac_id id = world->bodies.items[slot].state.id;
    return ref.name ? strcmp(name_of(world, slot), ref.name) : (id > ref.id) - (id < ref.id);
}

/* In `by_name` if the reference has a name, and otherwise in `by_id`. */
static uint32_t place_of(const tac_world *world, tac_ref ref)
{
    const tac_slots *list = ref.name ? &world->by_name : &world->by_id;
    uint32_t low = 0;
    for (uint32_t high = list->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (compare(world, list->items[middle], ref) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t tac_place_of_id(const tac_world *world, tac_id id)
{
    return place_of(world, (tac_ref){id, NULL});
}

uint32_t tac_find_body(const tac_world *world, tac_ref ref)
{
    const tac_slots *list = ref.name ? &world->by_name : &world->by_id;
    uint32_t place = place_of(world, ref);
    return place < list->count && compare(world, list->items[place], ref) == 0 ? list->items[place]
                                                                               : TAC_NONE;
}

void tac_list_body(tac_world *world, uint32_t slot)
{
    const tac_body_state *body = &world->bodies.items[slot].state;
    uint32_t place = tac_place_of_id(world, body->id);
    TAC_INSERT(world->by_id, place, slot);
    if (body->name.length > 0) {
        place = place_of(world, (tac_ref){TAC_NO_ID, name_of(world, slot)});
        TAC_INSERT(world->by_name, place, slot);
    }
}

void tac_unlist_body(tac_world *world, uint32_t slot)
{
    const tac_body_state *body = &world->bodies.items[slot].state;
    uint32_t place = tac_place_of_id(world, body->id);
    TAC_ERASE(world->by_id, place, 1);
    if (body->name.length > 0) {
        place = place_of(world, (tac_ref){TAC_NO_ID, name_of(world, slot)});
        TAC_ERASE(world->by_name, place, 1);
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
