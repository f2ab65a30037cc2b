#pragma once

#include "state/world.h"

/* Applies a batch's commands one by one to a copy of the world, which takes its place if none is refused. */
tac_status tac_apply_to_copy(tac_world *world, const tac_command *batch, tac_id *spawned, tac_error *error);

/* Whether the command, or the only one of its batch, has rules that `perform` it. `alone` gets that one. */
bool tac_find_performed(const tac_command *command, tac_command *alone);

/* Runs something on a copy of the world, which takes the world's place if it succeeds. */
typedef tac_status tac_trial_run(tac_world *copy, void *context, tac_error *error);
tac_status tac_try_on_copy(tac_world *world, tac_trial_run *run, void *context, tac_error *error);
