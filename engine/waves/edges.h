/* Edges that let waves out, and a swell in. */
#pragma once

#include "waves/kernel.h"

/* Before the heights move: takes from each cell at an edge what flows out of it. */
void tac_drain_edges(const tac_wave_job *job);

/* After: `swell` is the height that the wave coming in has at its edge. */
void tac_drive_edges(const tac_wave_job *job, tac_fixed swell);
