/* Axis-aligned boxes on a grid of 1/1024 m, which covers ±2,097 km in 32 bits. */
#pragma once

#include "math/vector.h"

typedef struct tac_bounds {
    int32_t low[3], high[3];
} tac_bounds;

enum { TAC_GRID_SHIFT = 22 };

static inline int32_t grid_floor(tac_fixed value)
{
    return (int32_t)within(value >> TAC_GRID_SHIFT, INT32_MAX);
}

/* Rounds outwards. */
static inline tac_bounds bounds_between(tac_vec3 low, tac_vec3 high)
{
    return (tac_bounds){{grid_floor(low.x), grid_floor(low.y), grid_floor(low.z)},
                        {-grid_floor(-high.x), -grid_floor(-high.y), -grid_floor(-high.z)}};
}

static inline bool bounds_overlap(const tac_bounds *a, const tac_bounds *b)
{
    int apart = 0;
    for (int i = 0; i < 3; i++)
        apart |= (a->low[i] > b->high[i]) | (b->low[i] > a->high[i]);
    return !apart;
}

static inline bool bounds_contain(const tac_bounds *outer, const tac_bounds *inner)
{
    int outside = 0;
    for (int i = 0; i < 3; i++)
        outside |= (inner->low[i] < outer->low[i]) | (inner->high[i] > outer->high[i]);
    return !outside;
}

static inline tac_bounds bounds_union(const tac_bounds *a, const tac_bounds *b)
{
    tac_bounds both;
    for (int i = 0; i < 3; i++) {
        both.low[i] = a->low[i] < b->low[i] ? a->low[i] : b->low[i];
        both.high[i] = a->high[i] > b->high[i] ? a->high[i] : b->high[i];
    }
    return both;
}
