/* The Delaunay tetrahedra of some samples, sorted into those that belong to the solid and the rest. */
#pragma once

#include "import/soft/delaunay.h"
#include "import/soft/samples.h"

/* A tetrahedron's quality is its volume over that of a regular one with the same mean square of its edges. */
#define CLI_LEAST_QUALITY 0.2

typedef enum cli_verdict {
    CLI_OUTSIDE,
    CLI_KEPT,
    CLI_SLIVER /* inside, too flat to keep, and not at the surface, where it could be peeled off */
} cli_verdict;

typedef struct cli_draft {
    const cli_surface *surface;
    cli_samples samples;
    double coarsening; /* steps of the surface's grid in one of the sites' */
    double shortest;   /* edge that may be kept, on the surface's grid */
    cli_site *sites;   /* one for each sample */
    cli_tetrahedra tetrahedra;
    uint8_t *verdicts;
} cli_draft;

/* Takes over the samples. */
cli_draft cli_make_draft(const cli_surface *surface, cli_samples samples, double shortest);
void cli_draft_free(cli_draft *draft);

size_t cli_count_verdicts(const cli_draft *draft, cli_verdict verdict);

/* 0 if an edge is too short. */
double cli_quality_of(const cli_draft *draft, const cli_tetrahedron *shape);

/* Moves the corners of slivers a little, and makes the tetrahedra again, until none is left or it gives up.
 */
void cli_shake_out_slivers(cli_draft *draft);

/* Where thin parts have left one solid in several pieces, keeps the fewest tetrahedra that join them by their
 * faces. Returns how many pieces there then are. */
size_t cli_join_pieces(cli_draft *draft);
