/* Making smoke and liquid, and reading them in real numbers. */
#pragma once

#include <stdio.h>
#include <stdlib.h>

#include "engine/support/twins.h"

/* For a slow test whose code the others run too. */
#if defined(__SANITIZE_ADDRESS__)
#define SKIP_IF_SANITIZED() skip()
#else
#define SKIP_IF_SANITIZED() (void)0
#endif

/* Their low corners are at the origin, except that their middles have z = 0. Smoke has no buoyancy. */
tac_command smoke_command(uint32_t columns, uint32_t rows, uint32_t layers, real spacing);
tac_command liquid_command(uint32_t columns, uint32_t rows, uint32_t layers, real spacing, vec fill_to);

tac_command walled(tac_command smoke);
tac_command inflow_command(tac_id medium, vec position, vec half_extents);
tac_command push_command(tac_id medium, vec position, real radius, vec velocity);
tac_shape cylinder_along_z(real radius, real half_length);
tac_settings at_rate(uint32_t tick_rate);

tac_medium_info info_of(const tac_world *world, tac_id medium);

/* Through the low face of a cell, which counts from 0, in m/s. */
real air_speed(const tac_world *world, tac_id smoke, int axis, int x, int y, int z);

typedef struct smoke_view {
    real amount; /* in cells */
    real peak;
    vec centre;
    real spread; /* the root mean square distance from the centre */
} smoke_view;

smoke_view look_at_smoke(const tac_world *world, tac_id smoke);

/* It lasts until the test ends. */
typedef struct liquid_view {
    vec *points;
    uint32_t count;
    vec centre, low, high;
} liquid_view;

liquid_view look_at_liquid(const tac_world *world, tac_id liquid);
