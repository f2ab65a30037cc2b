/* Four lanes on ARM64. portable.h says what each function computes. */
#pragma once

#include <arm_neon.h>

enum { LANES = 4 };
#define LANES_NAME "neon"

#include "lanes/vector.h"

typedef struct wide {
    uint64x2_t low, high;
} wide;

LANE_INLINE narrow dot_halves(narrow a, narrow b)
{
    int16x8_t x = (int16x8_t)a, y = (int16x8_t)b;
    return vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y));
}

LANE_INLINE narrow larger(narrow a, narrow b)
{
    return vmaxq_s32(a, b);
}

LANE_INLINE narrow smaller(narrow a, narrow b)
{
    return vminq_s32(a, b);
}

LANE_INLINE bool any(narrow mask)
{
    return vmaxvq_u32((uint32x4_t)mask) != 0;
}

LANE_INLINE uint32_t lane_bits(narrow mask)
{
    return vaddvq_u32((uint32x4_t)(mask & (narrow){1, 2, 4, 8}));
}

LANE_INLINE wide product(narrow a, narrow b)
{
    return (wide){(uint64x2_t)vmull_s32(vget_low_s32(a), vget_low_s32(b)), (uint64x2_t)vmull_high_s32(a, b)};
}

LANE_INLINE wide plus(wide a, wide b)
{
    return (wide){vaddq_u64(a.low, b.low), vaddq_u64(a.high, b.high)};
}

LANE_INLINE wide minus(wide a, wide b)
{
    return (wide){vsubq_u64(a.low, b.low), vsubq_u64(a.high, b.high)};
}

/* The shift that also narrows takes only a literal count, which an unoptimised build would not have. */
LANE_INLINE narrow rounded(wide a, int bits)
{
    int64x2_t right = vdupq_n_s64(-bits);
    return vuzp1q_s32((narrow)vrshlq_u64(a.low, right), (narrow)vrshlq_u64(a.high, right));
}

LANE_INLINE void transpose(narrow out[4], const narrow in[4])
{
    for (int i = 0; i < 2; i++) {
        int64x2_t first = (int64x2_t)(i ? vtrn2q_s32(in[0], in[1]) : vtrn1q_s32(in[0], in[1]));
        int64x2_t second = (int64x2_t)(i ? vtrn2q_s32(in[2], in[3]) : vtrn1q_s32(in[2], in[3]));
        out[i] = (narrow)vtrn1q_s64(first, second);
        out[i + 2] = (narrow)vtrn2q_s64(first, second);
    }
}

#include "lanes/four.h"
