/* Finding bodies by id and by name. */
#pragma once

#include "state/world.h"

/* The first place in `by_id` whose body's id is not below `id`. */
uint32_t tac_place_of_id(const tac_world *world, tac_id id);

/* The body's slot, or TAC_NONE. */
uint32_t tac_find_body(const tac_world *world, tac_ref ref);

static inline uint32_t find_id(const tac_world *world, tac_id id)
{
    return tac_find_body(world, (tac_ref){id, NULL});
}

void tac_list_body(tac_world *world, uint32_t slot);
void tac_unlist_body(tac_world *world, uint32_t slot);

/* The slot of a body's shape, or TAC_NONE. */
uint32_t tac_find_shape(const tac_world *world, tac_id body, uint32_t index);
