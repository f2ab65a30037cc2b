/* Measuring a sketch along a direction. */
#pragma once

#include "geometry/sketch.h"
#include "math/short_operations.h"

typedef struct tac_heights {
    tac_shorts of[TAC_SKETCH_POINTS / TAC_SHORTS];
    int16_t lowest;
} tac_heights;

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
