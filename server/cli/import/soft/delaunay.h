/* The Delaunay tetrahedra of a set of points. */
#pragma once

#include "import/soft/exact.h"

#define CLI_NO_TETRAHEDRON UINT32_MAX

typedef struct cli_tetrahedron {
    uint32_t corners[4];    /* of positive orientation */
    uint32_t neighbours[4]; /* each across the face that lacks that corner */
} cli_tetrahedron;

typedef TAC_LIST(cli_tetrahedron) cli_tetrahedra;

/* They fill the convex hull, none is flat, and no site is inside the sphere of any. Sites may lie on common
 * planes and spheres; one that repeats another is left out. There are none if all lie in one plane. */
cli_tetrahedra cli_delaunay(const cli_site *sites, uint32_t count);
