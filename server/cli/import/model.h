/* Model files, through Assimp. */
#pragma once

#include <tactus/error.h>

#include "import/mesh.h"

typedef struct cli_model {
    cli_mesh mesh; /* every instance of every mesh, placed by its nodes, in the file's unit and axes */
    double unit;   /* in metres: what the file says, or else 1 */
    point axes[3]; /* its right, up and front: what it says, or else x, y and z */
} cli_model;

/* Every coordinate is finite. A failed read leaves nothing to free. */
tac_status cli_read_model(const char *path, cli_model *model, tac_error *error);
