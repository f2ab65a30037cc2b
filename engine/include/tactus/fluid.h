/* Smoke and liquid, which flow on a grid of cubic cells. docs/fluids.md says how. */
#pragma once

#include <tactus/medium.h>

/* It lies along the world's axes, about the medium's position. One layer makes it 2D, in the xy plane. */
typedef struct tac_fluid_grid {
    uint32_t columns, rows, layers; /* cells along x, y and z */
    uint32_t max_substeps;
    tac_fixed spacing;
    tac_fixed density;
} tac_fluid_grid;

typedef enum tac_grid_side { TAC_SIDE_WALL = 0, TAC_SIDE_OPEN = 1, TAC_SIDE_INLET = 2 } tac_grid_side;

typedef struct tac_spawn_smoke {
    tac_medium_head head;
    tac_fluid_grid grid;
    tac_grid_side left, right, bottom, top, back, front;
    tac_vec3 wind; /* absent: that of the world's fields */
    tac_fixed buoyancy, fading, viscosity;
} tac_spawn_smoke;

typedef struct tac_spawn_liquid {
    tac_medium_head head;
    tac_fluid_grid grid;
    tac_vec3 fill_from, fill_to; /* as shares of the tank's sides */
    tac_fixed flip, drift_correction;
    uint32_t spare_points; /* for inflows to pour */
} tac_spawn_liquid;

typedef struct tac_set_inflow {
    tac_ref medium;
    const char *name;
    tac_vec3 position;
    tac_vec3 half_extents; /* or */
    tac_fixed radius;
    tac_vec3 velocity;
    tac_fixed smoke;
} tac_set_inflow;

typedef struct tac_remove_inflow {
    tac_ref medium;
    const char *name;
} tac_remove_inflow;
