/* A closed mesh, filled with coarse and well-shaped tetrahedra. */
#pragma once

#include <tactus/error.h>

#include "import/mesh.h"

enum { CLI_MOST_TETRAHEDRA = 50000 };

typedef struct cli_filling_wish {
    double steps; /* in a metre; the mesh's coordinates are whole numbers of them, and so are the filling's */
    double edge;  /* in metres, or 0 to go by the count */
    size_t count; /* of tetrahedra */
} cli_filling_wish;

typedef struct cli_corners {
    uint32_t at[4]; /* (b - a) x (c - a) . (d - a) is above 0 */
} cli_corners;

typedef struct cli_filling {
    point_list points;
    TAC_LIST(cli_corners) tetrahedra;
    double edge, volume, mesh_volume, worst_quality;
    size_t pieces;
} cli_filling;

/* The mesh is clean, and under 2^27 steps across. It is turned the right way out if need be. A refusal leaves
 * nothing to free. */
tac_status cli_fill_mesh(cli_mesh *mesh, const cli_filling_wish *wish, cli_filling *filling,
                         tac_error *error);

void cli_filling_free(cli_filling *filling);
