/* What a world keeps for its media beside their rows. */
#pragma once

#include "base/array.h"

enum { TAC_MOST_ARRAYS = 16 };

typedef struct tac_buffer {
    int32_t *items;
    uint32_t count, capacity;
    uint64_t stamp; /* of its last change */
} tac_buffer;

/* The numbers of one medium's arrays. */
typedef struct tac_store {
    tac_id medium;
    tac_buffer arrays[TAC_MOST_ARRAYS];
} tac_store;

/* Where a body stood before the solve. */
typedef struct tac_departure {
    uint64_t round; /* the world's `departure_round`, if the body was awake in this tick */
    tac_vec3 centre, velocity;
    tac_quat rotation;
} tac_departure;
