/* Convex hulls by Quickhull (Barber, Dobkin and Huhdanpaa, 1996). Sides are decided exactly, on a grid of
 * 2^19 steps across the points, so no input can tangle the faces. */
#pragma once

#include "import/mesh.h"

typedef struct cli_hull {
    cli_mesh mesh;
    double volume;
    double shortfall; /* how far beyond a face's plane the farthest of the points left out lies */
} cli_hull;

/* Takes the farthest points first, and stops at `most_points`, which is at least 4. Points that are thinner
 * than `thickness` are first widened to it. With no thickness, flat points give an empty hull. */
cli_hull cli_hull_of(const point *points, size_t count, size_t most_points, double thickness);
