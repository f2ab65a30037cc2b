/* Finding bodies and joints by id and by name. */
#pragma once

#include "state/world.h"

/* The object's slot, or TAC_NONE. */
uint32_t tac_find_object(const tac_world *world, tac_object_kind kind, tac_ref ref);

/* The first place in the kind's list by id whose object's id is not below `id`. */
uint32_t tac_place_of_id(const tac_world *world, tac_object_kind kind, tac_id id);

/* By a body, a joint or a medium. */
bool tac_id_is_in_use(const tac_world *world, tac_id id);

/* Whether a saved object may have this id: it has been issued, and follows all that are listed. */
bool tac_may_load_object(const tac_world *world, tac_object_kind kind, tac_id id);

void tac_list_object(tac_world *world, tac_object_kind kind, uint32_t slot);
void tac_unlist_object(tac_world *world, tac_object_kind kind, uint32_t slot);

static inline uint32_t tac_find_body(const tac_world *world, tac_ref ref)
{
    return tac_find_object(world, TAC_OBJECT_BODY, ref);
}

static inline uint32_t find_id(const tac_world *world, tac_id id)
{
    return tac_find_body(world, (tac_ref){id, NULL});
}

/* NULL if no body has the id. */
static inline tac_body *body_with(const tac_world *world, tac_id id)
{
    uint32_t slot = find_id(world, id);
    return slot == TAC_NONE ? NULL : &world->bodies.items[slot];
}

/* Of a body that is known to live. */
static inline tac_body *living_body(const tac_world *world, tac_id id)
{
    return &world->bodies.items[find_id(world, id)];
}

/* The slot of a body's shape, or TAC_NONE. */
uint32_t tac_find_shape(const tac_world *world, tac_id body, uint32_t index);
