/* What a body's shapes add up to. */
#pragma once

#include "geometry/solid.h"

/* Shapes as a command or a saved world holds them. */
typedef struct tac_shape_list {
    const void *items;
    uint32_t count;
    tac_shape_state (*at)(const void *items, uint32_t index);
} tac_shape_list;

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

/* The longest side of the box around the shapes, in the axes of the first. */
tac_fixed tac_size_across(tac_shape_list shapes);

/* The shapes hold no plane, and are within the size of a dynamic body. Overlaps count twice. */
tac_mass tac_mass_of(tac_shape_list shapes);

/* From `point` to the farthest point of any shape. A plane counts as 1 m. */
tac_fixed tac_reach_from(tac_shape_list shapes, tac_vec3 point);
