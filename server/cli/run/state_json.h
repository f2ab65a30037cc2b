#pragma once

#include <tactus/internal/buffer.h>
#include <tactus/internal/scene.h>

/* Appends a state as one line of JSON, with the answers to the scene's queries of its tick. `ms_per_tick` may
 * be NULL. */
tac_status cli_append_state(tac_buffer *out, const tac_scene *scene, const tac_world *world,
                            const double *ms_per_tick, tac_error *error);
