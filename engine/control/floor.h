/* What a character stands on. Vectors are in its own axes, whose y is up, unless they say otherwise. */
#pragma once

#include "control/walls.h"
#include "query/cast.h"

/* One character's tick. */
typedef struct tac_stride {
    const tac_world *world;
    tac_body *body;
    tac_character_state *walker;
    tac_axes axes;
    tac_vec3 velocity;
    tac_vec3 wish;   /* level, against the ground */
    tac_vec3 pushed; /* its acceleration by fields, in the world */
    tac_walls walls;
} tac_stride;

typedef struct tac_floor {
    tac_footing footing;
    tac_vec3 normal; /* of the face under its middle, if it can stand on that, and otherwise up */
    tac_fixed drop;  /* from where its feet are to where they should be */
    tac_vec3 velocity;
    bool by_contact; /* its whole capsule rests on a dynamic body, and its legs do nothing */
} tac_floor;

static inline tac_vec3 level_part(tac_vec3 a)
{
    return (tac_vec3){a.x, 0, a.z};
}

/* Looks as far as `reach` under its feet. What it finds and cannot get onto joins the stride's walls. */
bool tac_find_floor(tac_stride *step, tac_fixed reach, tac_floor *found);
