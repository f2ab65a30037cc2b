/* The tick of an emitter and its particles. */
#pragma once

#include "media/medium.h"

void tac_measure_particles(const tac_world *world, const tac_medium *medium, tac_carver *carver);
bool tac_step_particles(tac_world *world, tac_medium *medium, tac_carver scratch);
