#pragma once

#include "state/world.h"

/* Drops the new patches that a body has with the hidden side of a seam between separate shapes that stand
 * still. `active` is sorted. Takes a byte for each shape from the scratch. */
void tac_drop_ghost_patches(tac_world *world);
