/* Finds the shapes that began to touch, hit each other and parted in a tick, from the solver's contacts. */
#pragma once

#include "state/world.h"

/* The most pairs that can begin to touch in this tick. */
uint32_t tac_most_touches(const tac_world *world);

uint64_t tac_touches_scratch_size(const tac_world *world);

void tac_report_touches(tac_world *world);
