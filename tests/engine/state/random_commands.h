/* Commands drawn at random. Most are accepted, and some are refused. */
#pragma once

#include "engine/support/worlds.h"

enum { MOST_DRAWN = 4, MOST_DRAWN_SHAPES = 3, DRAWN_POINTS = 6 };

typedef struct drawn_arrays {
    tac_vec3 points[DRAWN_POINTS];
    tac_fixed heights[DRAWN_POINTS];
    const char *names[2];
} drawn_arrays;

/* `command` points into the rest. */
typedef struct drawn_command {
    tac_command command, parts[MOST_DRAWN];
    tac_shape shapes[MOST_DRAWN][MOST_DRAWN_SHAPES];
    drawn_arrays arrays[MOST_DRAWN][MOST_DRAWN_SHAPES];
} drawn_command;

/* With `extreme`, numbers come from the whole of their ranges, and often from the very ends. */
tac_settings draw_settings(bool extreme);
void draw_command(const tac_world *world, bool extreme, drawn_command *drawn);
