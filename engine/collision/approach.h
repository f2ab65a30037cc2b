/* Where two moving shapes touch now, or will within the tick. */
#pragma once

#include "collision/patch.h"
#include "state/world.h"

/* In world axes, with each point measured from the position of its own collider. */
typedef struct tac_touch {
    tac_vec3 normal; /* from the first collider to the second */
    uint32_t count;
    struct {
        tac_vec3 on[2];
        tac_fixed gap; /* as they stand now */
    } points[TAC_MAX_POINTS];
} tac_touch;

/* `fall` is the world's allowance for gravity. Leaves the count 0 if they stay clear of each other. */
void tac_find_touch(const tac_collider *first, const tac_collider *second, tac_fixed fall, tac_touch *touch);
