/* Eight lanes. portable.h says what each function computes. */
#pragma once

#include <immintrin.h>

enum { LANES = 8 };
#define LANES_NAME "avx2"

#include "lanes/vector.h"

/* The instruction multiplies the even lanes only, so odd ones are moved down and kept apart. */
typedef struct wide {
    __m256i even, odd;
} wide;

LANE_INLINE narrow dot_halves(narrow a, narrow b)
{
    return (narrow)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

LANE_INLINE narrow larger(narrow a, narrow b)
{
    return (narrow)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

LANE_INLINE narrow smaller(narrow a, narrow b)
{
    return (narrow)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

LANE_INLINE bool any(narrow mask)
{
    return !_mm256_testz_si256((__m256i)mask, (__m256i)mask);
}

LANE_INLINE uint32_t lane_bits(narrow mask)
{
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
}

LANE_INLINE __m256i odd_lanes(narrow a)
{
    return _mm256_shuffle_epi32((__m256i)a, 0xF5);
}

LANE_INLINE wide product(narrow a, narrow b)
{
    return (wide){_mm256_mul_epi32((__m256i)a, (__m256i)b), _mm256_mul_epi32(odd_lanes(a), odd_lanes(b))};
}

LANE_INLINE wide plus(wide a, wide b)
{
    return (wide){_mm256_add_epi64(a.even, b.even), _mm256_add_epi64(a.odd, b.odd)};
}

LANE_INLINE wide minus(wide a, wide b)
{
    return (wide){_mm256_sub_epi64(a.even, b.even), _mm256_sub_epi64(a.odd, b.odd)};
}

LANE_INLINE narrow rounded(wide a, int bits)
{
    __m256i half = _mm256_set1_epi64x(1LL << (bits - 1));
    __m256i even = _mm256_srli_epi64(_mm256_add_epi64(a.even, half), bits);
    __m256i odd = _mm256_slli_epi64(_mm256_add_epi64(a.odd, half), 32 - bits);
    return (narrow)_mm256_blend_epi32(even, odd, 0xAA);
}

/* Of the two 4 by 4 squares that lie side by side in four registers. */
LANE_INLINE void transpose(narrow out[4], const narrow in[4])
{
    __m256i ab_low = _mm256_unpacklo_epi32((__m256i)in[0], (__m256i)in[1]);
    __m256i ab_high = _mm256_unpackhi_epi32((__m256i)in[0], (__m256i)in[1]);
    __m256i cd_low = _mm256_unpacklo_epi32((__m256i)in[2], (__m256i)in[3]);
    __m256i cd_high = _mm256_unpackhi_epi32((__m256i)in[2], (__m256i)in[3]);
    out[0] = (narrow)_mm256_unpacklo_epi64(ab_low, cd_low);
    out[1] = (narrow)_mm256_unpackhi_epi64(ab_low, cd_low);
    out[2] = (narrow)_mm256_unpacklo_epi64(ab_high, cd_high);
    out[3] = (narrow)_mm256_unpackhi_epi64(ab_high, cd_high);
}

/* Each run is loaded straight into the half of the register where it belongs, which saves the slow shuffles
 * across halves. */
LANE_INLINE void load_runs(narrow runs[4], const void *const from[LANES], size_t first)
{
    for (int lane = 0; lane < 4; lane++)
        runs[lane] = (narrow)_mm256_loadu2_m128i((const void *)((const int32_t *)from[lane + 4] + first),
                                                 (const void *)((const int32_t *)from[lane] + first));
}

LANE_INLINE void store_runs(void *const to[LANES], size_t first, const narrow runs[4])
{
    for (int lane = 0; lane < 4; lane++)
        _mm256_storeu2_m128i((void *)((int32_t *)to[lane + 4] + first), (void *)((int32_t *)to[lane] + first),
                             (__m256i)runs[lane]);
}
