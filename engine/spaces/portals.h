/* Bodies that stand in a portal, and cross it. */
#pragma once

#include "spaces/spaces.h"

/* At the end of a step, once the passengers have been carried. Takes so much of the scratch. */
void tac_cross_portals(tac_world *world);
uint64_t tac_portals_scratch_size(const tac_world *world);

/* When a space loses its portals. */
void tac_clear_doorways(tac_world *world, tac_id host);
