/* The tick of a pond. */
#pragma once

#include "waves/waves.h"

/* If gravity is changed so that more are needed, the waves run too slowly. */
enum { TAC_MAX_WAVE_SUBSTEPS = 32 };

uint64_t tac_wave_substeps_needed(const tac_world *world, const tac_pond *pond);

void tac_measure_waves(const tac_world *world, const tac_medium *medium, tac_carver *carver);
bool tac_step_waves(tac_world *world, tac_medium *medium, tac_carver scratch);
