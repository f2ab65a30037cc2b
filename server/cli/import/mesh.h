/* A triangle mesh on its way from a file to a scene. */
#pragma once

#include "import/point.h"

/* Counter-clockwise seen from outside. */
typedef struct cli_triangle {
    uint32_t corners[3];
} cli_triangle;

typedef struct cli_mesh {
    point_list vertices;
    TAC_LIST(cli_triangle) triangles;
} cli_mesh;

void cli_mesh_free(cli_mesh *mesh);
void cli_mesh_drop_unused_vertices(cli_mesh *mesh);

/* Joins each vertex to an earlier one that is within `distance`, then drops the triangles that have no area
 * or repeat another, and the vertices that none uses. Coordinates are within ±10^7. */
void cli_mesh_clean(cli_mesh *mesh, double distance);

/* If nearly every triangle has a twin that faces the other way, drops the twins. */
void cli_mesh_drop_back_faces(cli_mesh *mesh);
