/* When a solid that moves and turns first sinks too deep into another. */
#pragma once

#include "geometry/solid.h"

/* A solid through one tick, at a steady velocity and spin. In world axes. */
typedef struct tac_flying_solid {
    const tac_solid *solid;
    tac_pose pose;   /* at the start */
    tac_vec3 centre; /* that it turns about, at the start */
    tac_vec3 move, turn;
    tac_fixed core_reach; /* from the centre */
} tac_flying_solid;

/* The share of the tick that convex B can fly before it is `depth` into A, or half that deeper than it began:
 * TAC_ONE if it can fly all of it. Whatever happens, B's own middle does not reach A. `inner_radius` is that
 * of a ball about that middle inside B. */
tac_fixed tac_share_before_impact(const tac_flying_solid *a, const tac_flying_solid *b, tac_fixed depth,
                                  tac_fixed inner_radius);
