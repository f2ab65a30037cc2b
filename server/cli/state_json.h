#pragma once

#include <tactus/buffer.h>
#include <tactus/world.h>

/* Appends a state as one line of JSON. `ms_per_tick` may be NULL. */
void cli_append_state(tac_buffer *out, const tac_world *world, const double *ms_per_tick);
