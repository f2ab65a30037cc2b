/* A convex solid as triangles, for what needs its surface or its inside and not its exact form. */
#pragma once

#include "geometry/solid.h"

/* From the solid's centre, counter-clockwise seen from outside. */
typedef void tac_facet_visitor(void *context, const tac_vec3 corners[3]);

/* Boxes and hulls are exact. A round solid has twelve sides, with their corners on its surface. */
void tac_visit_facets(const tac_solid *solid, tac_facet_visitor *visit, void *context);

/* Of its shadow along a unit direction of its own frame. Exact for every convex solid. */
tac_fixed tac_frontal_area(const tac_solid *solid, tac_vec3 direction);

/* The part of a solid that lies under a plane. */
typedef struct tac_immersion {
    tac_fixed share; /* of its volume */
    tac_vec3 centre; /* of that part */
} tac_immersion;

/* The plane is `level` above the solid's centre, along the unit `up` of the solid's frame. */
tac_immersion tac_immersion_of(const tac_solid *solid, tac_vec3 up, tac_fixed level);
