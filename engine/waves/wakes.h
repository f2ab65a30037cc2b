/* What bodies do to the water. */
#pragma once

#include "media/obstacles.h"
#include "waves/waves.h"

/* Adds the bodies' volumes under the still surface to `displaced`, as heights over their footprints. */
void tac_displace_water(const tac_world *world, const tac_pond *pond, const tac_obstacles *obstacles,
                        int32_t *displaced);

/* Gives the water what drag has taken from the bodies in a tick, and wakes sleepers that it moves against. */
void tac_drag_water(tac_world *world, const tac_pond *pond, const tac_obstacles *obstacles, tac_fixed crest);
