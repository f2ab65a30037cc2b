/* Media take their tick after the bodies, one after another by id. */
#pragma once

#include "state/world.h"

/* Reserves all the memory that they need, and changes no state. */
bool tac_prepare_media(tac_world *world);

void tac_step_media(tac_world *world);
