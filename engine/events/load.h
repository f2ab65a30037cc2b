#pragma once

#include "state/saved_reader.h"

/* Reads and checks the next meeting of a saved world whose bodies have been loaded. */
tac_status tac_load_meeting(tac_world *world, tac_saved_world *saved, tac_error *error);
