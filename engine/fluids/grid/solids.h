/* How deep each cell's middle is in the obstacles. */
#pragma once

#include "fluids/grid/flow.h"

/* In 2D, lengthens each box and cylinder that lies along z, so that the way out of it is in the plane. */
void tac_make_prisms(tac_flow *flow);

/* Returns false if nothing has moved since the last substep. */
bool tac_sound_solids(tac_flow *flow);

/* How far a thin shape's surface is moved out, so that it shuts the faces of a whole layer of cells. A
 * dynamic one keeps its size, and so its buoyancy. */
tac_fixed tac_padding_of(const tac_grid *grid, const tac_obstacle *obstacle);

/* The cells within so many of it, which may be ghosts. */
tac_block tac_block_about(const tac_grid *grid, tac_vec3 low, tac_vec3 high, int32_t margin, int32_t ghosts);
