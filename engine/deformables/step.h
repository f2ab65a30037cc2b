/* A deformable's `measure` and `step`. */
#pragma once

#include "deformables/deformable.h"

void tac_measure_deformable_step(const tac_world *world, const tac_medium *medium, tac_carver *carver);
bool tac_step_deformable(tac_world *world, tac_medium *medium, tac_carver scratch);
