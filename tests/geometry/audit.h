/* Holds a geometry to its promises by brute force. Each function returns the first one broken, or NULL. */
#pragma once

#include <tactus/command.h>

#include "geometry/geometry.h"
#include "real.h"

/* Its lists agree, its faces are flat and convex, it holds its source, and its support is the farthest. */
const char *flaw_in_hull(const tac_geometry *geometry);

/* Every triangle of the source that the box touches is visited, or an equal one is, and none twice. A
 * visitor that shortens the travel at each hit still meets the first. */
const char *flaw_in_sweep(const tac_geometry *geometry, const tac_box_sweep *sweep);

/* The share of the travel at which the box first touches the triangle, or above 1 if it never does. */
real first_touch(const tac_box_sweep *sweep, const tac_vec3 corners[3]);
