/* The faces of a mesh that a body lies against, and what they hide from it. */
#pragma once

#include "geometry/solid.h"

enum { TAC_MAX_FLOORS = 8 };

typedef struct tac_floor {
    tac_vec3 normal; /* towards the body */
    tac_fixed offset;
    tac_fixed band;      /* how far under it the body may be */
    tac_fixed share;     /* of the travel, when the body reaches it */
    tac_vec3 corners[3]; /* of the first triangle that was found in its plane */
} tac_floor;

typedef struct tac_floors {
    tac_fixed tolerance; /* what rises no farther from a floor is flush with it */
    bool have_sides;     /* false of a height field, which cannot be met from within */
    uint32_t count;
    tac_floor items[TAC_MAX_FLOORS];
} tac_floors;

#define TAC_EACH_FLOOR(floor, floors) \
    for (const tac_floor *(floor) = (floors)->items; (floor) < (floors)->items + (floors)->count; (floor)++)

static inline tac_fixed height_over(const tac_floor *floor, tac_vec3 point)
{
    return dot(floor->normal, point) - floor->offset;
}

static inline bool lies_behind(const tac_floors *floors, const tac_floor *floor, const tac_vec3 corners[3])
{
    return height_over(floor, corners[0]) <= floors->tolerance &&
           height_over(floor, corners[1]) <= floors->tolerance &&
           height_over(floor, corners[2]) <= floors->tolerance;
}

/* As the side of a table does from its top. A body that is a hair deep in the top would run into it. */
static inline bool hangs_from(const tac_floors *floors, const tac_floor *floor, const tac_vec3 corners[3],
                              tac_vec3 normal)
{
    return floors->have_sides && dot(floor->normal, normal) < TAC_HALF && lies_behind(floors, floor, corners);
}

bool tac_hangs_from_a_floor(const tac_floors *floors, const tac_vec3 corners[3], tac_vec3 normal);

/* A side may be found before the top that it hangs from. Returns whether any was. */
bool tac_forget_hanging_faces(tac_floors *floors, tac_vec3 travel);
