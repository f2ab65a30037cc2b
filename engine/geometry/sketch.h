/* A few points in 16 bits, to be measured eight at a time. A sketch only rules points out; those that are
 * left are measured exactly. */
#pragma once

#include "math/shorts.h"
#include "math/vector.h"

enum { TAC_SKETCH_POINTS = 32, TAC_SKETCH_DIRECTION_BITS = 14 };

/* The most that a height is off, in steps: three products and their factors are each rounded down. */
enum { TAC_SKETCH_ERROR = 6 };

typedef struct tac_sketch {
    uint32_t count; /* 0 if there is no sketch */
    int shift;      /* a step of height is 2^shift steps of Q32.32 */
    tac_shorts parts[TAC_SKETCH_POINTS / TAC_SHORTS][3];
} tac_sketch;

/* For points within `radius` of the origin. */
static inline void begin_sketch(tac_sketch *sketch, tac_fixed radius)
{
    /* A hair short of the full range, so that a height along a direction of length 2 fits. */
    int bits = 64 - __builtin_clzll((uint64_t)(radius + radius / 256) | INT16_MAX);
    sketch->count = 0;
    sketch->shift = bits - 15 + 16 - TAC_SKETCH_DIRECTION_BITS;
}

static inline int16_t sketched(const tac_sketch *sketch, tac_fixed length)
{
    return (int16_t)(length >> (sketch->shift - 16 + TAC_SKETCH_DIRECTION_BITS));
}

/* The first of eight stands in for those that are yet to come. */
static inline void add_to_sketch(tac_sketch *sketch, tac_vec3 point)
{
    uint32_t lane = sketch->count % TAC_SHORTS;
    tac_shorts *parts = sketch->parts[sketch->count++ / TAC_SHORTS];
    for (int axis = 0; axis < 3; axis++) {
        if (lane == 0)
            parts[axis] = eight_of(sketched(sketch, part(point, axis)));
        parts[axis][lane] = sketched(sketch, part(point, axis));
    }
}
