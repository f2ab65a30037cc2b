/* The points that tetrahedra are made between: some thinly spread over a surface, and a lattice within. */
#pragma once

#include "import/soft/closed.h"

/* In the order in which they are taken, so that corners and creases are kept. */
typedef enum cli_sample_kind { CLI_AT_CORNER, CLI_ON_CREASE, CLI_ON_FACE, CLI_WITHIN } cli_sample_kind;

typedef struct cli_sample {
    point place;
    point normal, tangent; /* of the surface, and of a crease */
    double size;           /* of the edges about it; less than elsewhere in a thin part */
    cli_sample_kind kind;
    uint32_t shell; /* unless it is within */
} cli_sample;

typedef TAC_LIST(cli_sample) cli_samples;

/* Lengths are on the surface's grid. No two samples are nearer than `closest`, which is under half the size.
 */
cli_samples cli_take_samples(const cli_surface *surface, const cli_seams *seams, double size, double closest);
