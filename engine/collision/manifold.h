/* A pair's manifold: kept while the pair's pose holds, and otherwise built again. */
#pragma once

#include "state/world.h"

/* Brings the contact and its terms up to date for this tick. Returns the number of points. */
uint32_t tac_update_manifold(const tac_world *world, const tac_active_pair *active, tac_fixed fall);

void tac_clear_manifold(tac_pair *pair);
