/* Commands drawn at random. Most are accepted, and some are refused. */
#pragma once

#include "engine/support/worlds.h"

enum { MOST_DRAWN = 4, MOST_DRAWN_SHAPES = 3 };

/* `command` points into the rest. */
typedef struct drawn_command {
    tac_command command, parts[MOST_DRAWN];
    tac_shape shapes[MOST_DRAWN][MOST_DRAWN_SHAPES];
} drawn_command;

/* With `extreme`, numbers come from the whole of their ranges, and often from the very ends. */
tac_settings draw_settings(bool extreme);
void draw_command(const tac_world *world, bool extreme, drawn_command *drawn);
