/* What a body's shapes add up to. */
#pragma once

#include "geometry/solid.h"

typedef struct tac_parts {
    const tac_part *items;
    uint32_t count;
} tac_parts;

/* Inertia is kept as radii of gyration, which are lengths: a moment or its inverse would leave Q32.32
 * for bodies well inside the supported range. */
typedef struct tac_inertia {
    tac_quat principal; /* the principal axes in the body */
    tac_vec3 gyration;  /* about each; at least reach / 64, which keeps the solver's arms in range */
    tac_fixed reach;    /* from the centre of mass to the farthest point */
} tac_inertia;

typedef struct tac_mass {
    tac_fixed mass; /* from the densities; saturates */
    tac_vec3 centre;
    tac_inertia inertia;
} tac_mass;

/* Only some of a body's shapes give it its mass and size: the solid ones, or if it has none its triggers,
 * or else those for queries alone. This gives the first, and the calls below pass over the others. */
const tac_part *tac_first_measured(tac_parts shapes);

/* The longest side of the box around the shapes, in the axes of the first. */
tac_fixed tac_size_across(tac_parts shapes);

/* The shapes are convex, and are within the size of a dynamic body. Overlaps count twice. */
tac_mass tac_mass_of(tac_parts shapes);

/* From `point` to the farthest point of any shape. A plane counts as 1 m. */
tac_fixed tac_reach_from(tac_parts shapes, tac_vec3 point);

/* Of a convex shape within the size of a dynamic body, with 48 fraction bits. */
tac_wide tac_volume_of(const tac_part *part);
