/* What a character cannot walk into: slopes that are too steep, and other characters. Were it left to push,
 * it would climb the one and shove the other. Vectors are in the character's own axes, whose y is up. */
#pragma once

#include "control/character.h"

enum { TAC_MOST_WALLS = 12 };

typedef struct tac_wall {
    tac_pair_key key;
    uint32_t patch;
    tac_vec3 normal;   /* level, of unit length, and towards the character */
    tac_fixed slope;   /* the upward part of the true normal */
    tac_fixed gap;     /* 0 or more */
    tac_vec3 velocity; /* of the other body */
} tac_wall;

typedef struct tac_walls {
    tac_wall items[TAC_MOST_WALLS];
    uint32_t count;
} tac_walls;

/* From this tick's contacts. */
void tac_find_walls(const tac_world *world, const tac_body *body, const tac_character_state *walker,
                    tac_walls *walls);

/* Those that come down to meet the floor that it walks on, whose normal is `floor`. */
void tac_add_ceilings(const tac_world *world, const tac_body *body, const tac_character_state *walker,
                      tac_vec3 floor, tac_walls *walls);

void tac_keep_wall(tac_walls *walls, const tac_wall *wall);

/* Takes out of a level velocity what would carry it past a wall in this tick. Both it and `floor` are against
 * the character's space. A wall that comes nearer than the floor does is left to push. */
tac_vec3 tac_slide_along_walls(const tac_world *world, const tac_walls *walls, tac_vec3 floor,
                               tac_vec3 velocity);

/* Whether slopes that are each too steep hold it up between them. */
bool tac_is_wedged(const tac_walls *walls, tac_fixed skin);
