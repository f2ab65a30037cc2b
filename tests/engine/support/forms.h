/* Geometry and definitions for tests. Arrays last until the test ends. */
#pragma once

#include "engine/support/worlds.h"

#define NAMES(...) \
    ((tac_names){(const char *const[]){__VA_ARGS__}, COUNT(((const char *const[]){__VA_ARGS__}))})

/* The corners of a cube about the origin. */
tac_shape cube_hull(real side);

/* A square of two triangles in y = 0, facing up. */
tac_shape square_mesh(real half_side);

/* Level at y = 0. */
tac_shape level_field(uint32_t rows, uint32_t columns, real spacing);

tac_shape named_geometry(const char *name);
tac_shape made_of(tac_shape shape, const char *material);
tac_shape filtered(tac_shape shape, tac_filtering filtering);

/* The command points to `shape`. */
tac_command geometry_command(const char *name, const tac_shape *shape);
tac_command removal_command(const char *name);
tac_command material_command(const char *name, real friction);
tac_command channel_command(const char *name, tac_response response);
tac_command profile_command(const char *name, tac_filtering filtering);
tac_command static_command(const tac_shape *shape);
