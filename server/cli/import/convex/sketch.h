/* A coarse copy of a piece, on which a cut is cheap to try. */
#pragma once

#include "import/convex/solid.h"

typedef struct cli_edge {
    uint32_t from, to;
} cli_edge;

typedef struct cli_sketch {
    cli_mesh mesh; /* its triangles may be flat */
    TAC_LIST(cli_edge) edges;
} cli_sketch;

/* Keeps one corner in each cell of a grid. `most_points` is at least 8. */
cli_sketch cli_sketch_of(const cli_facet_list *facets, size_t most_points);
void cli_sketch_free(cli_sketch *sketch);

cli_facet_list cli_sketch_facets(const cli_sketch *sketch);

/* The volumes of the hulls below and above the plane. False if it leaves a side empty. */
bool cli_sketch_try_cut(const cli_sketch *sketch, plane cut, double volumes[2]);
