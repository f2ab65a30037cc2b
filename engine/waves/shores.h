/* Static shapes as the bed and the banks of a pond. */
#pragma once

#include "media/obstacles.h"
#include "waves/waves.h"

/* Fills in the pond's depths, from a plumb line at the middle of each cell. */
void tac_sound_depths(const tac_pond *pond, const tac_obstacles *obstacles);
