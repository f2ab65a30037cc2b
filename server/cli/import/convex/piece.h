/* The part of a solid that lies below some planes. Lengths are in units of the model's longest side. */
#pragma once

#include "import/convex/solid.h"

/* A point this near a plane is on it. Above the noise of a model in floats. */
#define CLI_ON_PLANE 2e-6

/* Cuts are never capped, which would need a closed mesh. The hull of a piece is that of its share of the
 * surface and of the edges where two of its walls meet inside the solid, which are kept as flat facets. */
typedef struct cli_piece {
    cli_facet_list facets;
    TAC_LIST(plane) walls;
} cli_piece;

/* -1, 0 or 1. */
static inline int cli_side_of(double height)
{
    return (height > CLI_ON_PLANE) - (height < -CLI_ON_PLANE);
}

/* Adds to halves[0] what is below the plane or lies in it, and to halves[1] what is above. */
void cli_split_facets(const cli_facet_list *facets, plane cut, cli_facet_list halves[2]);

void cli_split_piece(const cli_solid *solid, const cli_piece *piece, plane cut, cli_piece halves[2]);
void cli_piece_free(cli_piece *piece);
