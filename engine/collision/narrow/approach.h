/* Where two moving solids touch now, or will within the tick. */
#pragma once

#include "collision/narrow/patch.h"

typedef struct tac_approach {
    tac_encounter encounter; /* whose margin takes in the travel */
    tac_vec3 travel;         /* of B against A, in this tick */
    tac_fixed near;          /* points that will stay farther apart than this are left out */
} tac_approach;

typedef struct tac_touch_point {
    tac_vec3 on[2]; /* each from the position of its own solid */
    tac_fixed gap;  /* as they stand now */
} tac_touch_point;

typedef struct tac_touch {
    tac_vec3 normal; /* from the first solid to the second */
    uint32_t count, material;
    tac_touch_point points[TAC_MAX_POINTS];
} tac_touch;

/* For two convex solids. The count is 0 if they stay clear of each other. Returns how far apart they stand
 * now, at the least. */
tac_fixed tac_meet(const tac_approach *approach, tac_touch *touch);

/* From a patch that was found with B moved on by `share` of its travel. */
void tac_touch_of_patch(const tac_approach *approach, const tac_patch *patch, tac_fixed share,
                        tac_touch *touch);

/* Of a ball about a convex solid's centre that holds it. */
static inline tac_fixed outer_radius_of(const tac_solid *solid)
{
    return solid->type == TAC_HULL ? solid->geometry->hull.outer_radius
                                   : rough_length(solid->core) + solid->radius;
}

static inline tac_fixed deepest_gap(const tac_touch *touch)
{
    tac_fixed deepest = TAC_HUGE;
    for (uint32_t i = 0; i < touch->count; i++)
        deepest = least(deepest, touch->points[i].gap);
    return deepest;
}
