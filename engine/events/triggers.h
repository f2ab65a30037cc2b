/* Finds the bodies that entered and left triggers in a tick. */
#pragma once

#include "state/world.h"

/* The most that this tick can report. */
uint32_t tac_most_enters(const tac_world *world);

uint64_t tac_triggers_scratch_size(const tac_world *world);

/* Returns false if some enters had to wait for a later tick. */
bool tac_report_triggers(tac_world *world);
