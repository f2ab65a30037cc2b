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

typedef struct tac_heights {
    tac_shorts of[TAC_SKETCH_POINTS / TAC_SHORTS];
    int16_t lowest;
} tac_heights;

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

/* `direction` is shorter than 2. */
static inline void measure_sketch(const tac_sketch *sketch, tac_vec3 direction, tac_heights *heights)
{
    tac_shorts x = eight_of((int16_t)(direction.x >> (32 - TAC_SKETCH_DIRECTION_BITS)));
    tac_shorts y = eight_of((int16_t)(direction.y >> (32 - TAC_SKETCH_DIRECTION_BITS)));
    tac_shorts z = eight_of((int16_t)(direction.z >> (32 - TAC_SKETCH_DIRECTION_BITS)));
    tac_shorts lowest = eight_of(INT16_MAX);
    for (uint32_t i = 0, count = sketch->count; i * TAC_SHORTS < count; i++) {
        const tac_shorts *parts = sketch->parts[i];
        heights->of[i] = high_halves(parts[0], x) + high_halves(parts[1], y) + high_halves(parts[2], z);
        lowest = lesser_shorts(lowest, heights->of[i]);
    }
    heights->lowest = least_short(lowest);
}

static inline int64_t sketched_height(const tac_heights *heights, uint32_t point)
{
    return heights->of[point / TAC_SHORTS][point % TAC_SHORTS];
}

/* A point that is truly at `level` or under it has a height below this. */
static inline int64_t steps_over(const tac_sketch *sketch, tac_fixed level)
{
    return (level >> sketch->shift) + TAC_SKETCH_ERROR + 1;
}

/* The points whose heights are below `steps`, as bits. */
static inline uint32_t points_under(const tac_sketch *sketch, const tac_heights *heights, int64_t steps)
{
    tac_shorts level = eight_of((int16_t)within(steps, INT16_MAX));
    uint32_t under = 0;
    for (uint32_t i = 0; i * TAC_SHORTS < sketch->count; i++)
        under |= bits_of(heights->of[i] < level) << i * TAC_SHORTS;
    return under & (uint32_t)((UINT64_C(1) << sketch->count) - 1);
}

/* The points of which one is the lowest. */
static inline uint32_t lowest_points(const tac_sketch *sketch, const tac_heights *heights)
{
    return points_under(sketch, heights, heights->lowest + 2 * TAC_SKETCH_ERROR + 1);
}

static inline uint32_t first_bit(uint32_t bits)
{
    return (uint32_t)__builtin_ctz(bits);
}
