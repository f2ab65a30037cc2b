#pragma once

#include "state/world.h"

/* Applies a batch's commands one by one to a copy of the world, which takes its place if none is refused. */
tac_status tac_apply_to_copy(tac_world *world, const tac_command *batch, tac_id *spawned, tac_error *error);
