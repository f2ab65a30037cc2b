/* Models whose volumes and openings are known in closed form. All stand upright about the y axis. */
#pragma once

#include "import/mesh.h"

#define PI 3.14159265358979323846

void add_box(cli_mesh *mesh, point low, point high);

/* Arms 2 m long and 1 m thick along x and y, as two boxes that overlap: 3 m³. */
cli_mesh make_l_shape(void);

/* A top of 2 x 0.1 x 1 m, on legs of 0.1 x 0.9 x 0.1 m at its corners: 0.236 m³. */
cli_mesh make_table(void);

/* Radii of 1 and 0.25 m, about the origin. */
cli_mesh make_torus(void);

/* 1 m tall from y = 0, with an outer radius of 0.5 m, and a wall and bottom of 0.1 m. */
cli_mesh make_cup(void);
