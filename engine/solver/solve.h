#pragma once

#include "dynamics/islands.h"

/* Moves every awake body through the tick's substeps. Carves its workspaces from `memory`. */
void tac_solve_islands(tac_world *world, const tac_islands *islands, tac_carver memory);
