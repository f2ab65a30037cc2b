/* Commands drawn at random. Most are accepted, and some are refused. */
#pragma once

#include <tactus/internal/schema.h>

#include "engine/support/worlds.h"

enum { MOST_DRAWN = 4, MOST_DRAWN_SHAPES = 3 };

/* A grid with more triangles than a pair has patches, and than its search can hold at once. */
enum { DRAWN_CELLS = 5, DRAWN_POINTS = (DRAWN_CELLS + 1) * (DRAWN_CELLS + 1) };
enum { DRAWN_TRIANGLES = 2 * DRAWN_CELLS * DRAWN_CELLS };

typedef struct drawn_arrays {
    tac_vec3 points[DRAWN_POINTS];
    tac_fixed heights[DRAWN_POINTS];
    uint32_t triangles[DRAWN_TRIANGLES][3];
    uint8_t material_indices[DRAWN_TRIANGLES];
    const char *names[2];
} drawn_arrays;

typedef struct drawn_records {
    union {
        char bytes[MOST_DRAWN * TAC_LARGEST_RECORD];
        uint64_t alignment;
    } items;
    tac_fixed cells[12];
} drawn_records;

/* One of the ops from set_input on, or a force. The command points into `room`. */
tac_command draw_feature(const tac_world *world, bool extreme, drawn_records *room);

/* `command` points into the rest. */
typedef struct drawn_command {
    tac_command command, parts[MOST_DRAWN];
    tac_shape shapes[MOST_DRAWN][MOST_DRAWN_SHAPES];
    drawn_arrays arrays[MOST_DRAWN][MOST_DRAWN_SHAPES];
    drawn_records records[MOST_DRAWN];
} drawn_command;

/* With `extreme`, numbers come from the whole of their ranges, and often from the very ends. */
tac_settings draw_settings(bool extreme);
void draw_command(const tac_world *world, bool extreme, drawn_command *drawn);

/* Defines the materials that commands name, and lays rough ground, still or moving, where bodies spawn. */
void draw_level(tac_world *world, bool extreme);
