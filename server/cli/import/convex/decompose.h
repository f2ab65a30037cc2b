/* Approximate convex decomposition of any mesh, after CoACD (Wei, Liu, Ling and Su, 2022): cut the most
 * concave piece with a plane, again and again, then merge the hulls that did not need parting. */
#pragma once

#include "import/convex/hull.h"

typedef TAC_LIST(cli_hull) cli_hull_list;

typedef enum cli_decomposing_stage { CLI_CUTTING, CLI_MERGING } cli_decomposing_stage;

/* Lengths are in the mesh's unit. */
typedef struct cli_decomposing {
    size_t most_hulls, most_points;
    double tolerance; /* the concavity that is good enough; above 0 */
    double thickness; /* of a hull around a flat piece; at least 1/10,000 of the mesh's longest side */
    bool hollow;      /* wrap the surface alone, and leave empty what it encloses */

    void (*on_progress)(cli_decomposing_stage stage, size_t hulls); /* may be NULL */
} cli_decomposing;

typedef struct cli_decomposition {
    cli_hull_list hulls; /* largest first */
    double concavity;    /* how far they stand off the solid */
} cli_decomposition;

/* The mesh is clean and has a triangle at least. The result follows from the arguments alone. */
cli_decomposition cli_decompose(const cli_mesh *mesh, const cli_decomposing *settings);
void cli_decomposition_free(cli_decomposition *result);
