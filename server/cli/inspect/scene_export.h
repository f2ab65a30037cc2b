/* A world as a scene that builds the like of it. docs/cli.md lists what is lost. */
#pragma once

#include <tactus/internal/buffer.h>
#include <tactus/world.h>

/* `losses` gets a message that says what the scene leaves out. */
tac_status cli_append_scene(tac_buffer *out, const tac_world *world, tac_error *losses, tac_error *error);
