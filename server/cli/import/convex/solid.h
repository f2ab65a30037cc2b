/* What space a mesh fills. It may be open, cross itself, or have triangles that face the wrong way. */
#pragma once

#include "import/mesh.h"

typedef struct cli_facet {
    point corners[3];
} cli_facet;

typedef TAC_LIST(cli_facet) cli_facet_list;

typedef struct cli_solid_node {
    box bounds;
    uint32_t first, count; /* a leaf's facets; with no count, `first` and the next node are its children */
} cli_solid_node;

typedef struct cli_solid {
    cli_facet_list facets;
    TAC_LIST(cli_solid_node) nodes;
    bool hollow; /* the surface alone, with nothing inside */
} cli_solid;

/* The mesh has a triangle at least. */
cli_solid cli_solid_of(const cli_mesh *mesh, bool hollow);
void cli_solid_free(cli_solid *solid);

/* A point is inside if the surface winds round it as seen along five or more of six rays, so a hole in the
 * surface does not empty the solid, and a lone sheet or a tube encloses nothing. */
bool cli_solid_contains(const cli_solid *solid, point at);

/* How many of the six find no winding. */
int cli_solid_free_rays(const cli_solid *solid, point at);

/* The distance to the surface; or, as soon as it finds one, any distance to it of at most `near_enough`.
 * `facet` holds a guess, and gets the facet that is at that distance. */
double cli_solid_distance(const cli_solid *solid, point at, double near_enough, uint32_t *facet);

double cli_facet_distance(const cli_facet *facet, point at);
