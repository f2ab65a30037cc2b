/* Closing the holes in a surface, so that cuts across them lose nothing. */
#pragma once

#include "import/convex/solid.h"

/* Adds a fan of triangles over each rim that has the solid behind it. The rim of a sheet, a tube or a
 * double wall has none, and stays open. `solid` is that of the mesh as it stands. */
void cli_close_holes(cli_mesh *mesh, const cli_solid *solid);
