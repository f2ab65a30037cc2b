/* The engine's own rays and spheres, with which legs and wheels feel for the ground. */
#pragma once

#include "state/world.h"

typedef struct tac_cast {
    const tac_body *caster; /* it meets what the caster's first shape would, but for bodies joined to it */
    tac_vec3 origin, direction;
    tac_fixed radius, distance;
    tac_fixed lightest; /* it passes through dynamic bodies of less mass */
} tac_cast;

typedef struct tac_footing {
    const tac_body *body; /* NULL if nothing was met */
    const tac_collider *shape;
    tac_fixed distance;
    tac_vec3 point, normal;
    uint32_t material;
} tac_footing;

/* Passes out of any shape that it starts in. */
tac_footing tac_cast_down(const tac_world *world, const tac_cast *cast);

/* Of the surface that was met, over the coming tick, in the frame of the caster's space. */
tac_vec3 tac_footing_velocity(const tac_world *world, const tac_body *caster, const tac_footing *footing);
