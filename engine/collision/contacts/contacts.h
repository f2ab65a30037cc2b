#pragma once

#include "state/world.h"

/* Updates the manifold of every pair with an awake body, and wakes what those bodies touch. Leaves
 * `active` complete and sorted. */
void tac_update_contacts(tac_world *world);

/* What it takes from the scratch. */
uint64_t tac_contacts_scratch_size(uint64_t shapes, uint64_t pairs);
