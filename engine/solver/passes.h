/* All the passes of a kernel, for the one file that compiles them for each instruction set. */
#pragma once

#include "solver/link_passes.h"
#include "solver/mover_kernel.h"

static const tac_kernel kernel = {LANES_NAME,     LANES, TAC_LINK_PASSES, kick_movers, swap_pushes,
                                  advance_movers, NULL};
