/* Sixteen lanes. portable.h says what each function computes. */
#pragma once

#include <immintrin.h>

enum { LANES = 16 };
#define LANES_NAME "avx512"

#include "lanes/vector.h"

/* The instruction multiplies the even lanes only, so odd ones are moved down and kept apart. */
typedef struct wide {
    __m512i even, odd;
} wide;

LANE_INLINE narrow dot_halves(narrow a, narrow b)
{
    return (narrow)_mm512_madd_epi16((__m512i)a, (__m512i)b);
}

LANE_INLINE narrow larger(narrow a, narrow b)
{
    return (narrow)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

LANE_INLINE narrow smaller(narrow a, narrow b)
{
    return (narrow)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

LANE_INLINE bool any(narrow mask)
{
    return _mm512_test_epi32_mask((__m512i)mask, (__m512i)mask) != 0;
}

LANE_INLINE uint32_t lane_bits(narrow mask)
{
    return _mm512_movepi32_mask((__m512i)mask);
}

LANE_INLINE __m512i odd_lanes(narrow a)
{
    return _mm512_shuffle_epi32((__m512i)a, _MM_PERM_DDBB);
}

LANE_INLINE wide product(narrow a, narrow b)
{
    return (wide){_mm512_mul_epi32((__m512i)a, (__m512i)b), _mm512_mul_epi32(odd_lanes(a), odd_lanes(b))};
}

LANE_INLINE wide plus(wide a, wide b)
{
    return (wide){_mm512_add_epi64(a.even, b.even), _mm512_add_epi64(a.odd, b.odd)};
}

LANE_INLINE wide minus(wide a, wide b)
{
    return (wide){_mm512_sub_epi64(a.even, b.even), _mm512_sub_epi64(a.odd, b.odd)};
}

/* VBMI's multishift fills each byte from any bit of a product on. `places` names bits, bits + 8, bits + 16
 * and bits + 24 for both halves: the even products fill the lower halves, and the odd ones the upper. */
LANE_INLINE narrow rounded(wide a, int bits)
{
    const __mmask64 upper_halves = UINT64_C(0xF0F0F0F0F0F0F0F0);
    __m512i half = _mm512_set1_epi64(1LL << (bits - 1));
    __m512i places = _mm512_set1_epi32(0x18100800 + bits * 0x01010101);
    __m512i even = _mm512_multishift_epi64_epi8(places, _mm512_add_epi64(a.even, half));
    return (narrow)_mm512_mask_multishift_epi64_epi8(even, upper_halves, places,
                                                     _mm512_add_epi64(a.odd, half));
}

/* Of the four 4 by 4 squares that lie side by side in four registers. */
LANE_INLINE void transpose(narrow out[4], const narrow in[4])
{
    __m512i ab_low = _mm512_unpacklo_epi32((__m512i)in[0], (__m512i)in[1]);
    __m512i ab_high = _mm512_unpackhi_epi32((__m512i)in[0], (__m512i)in[1]);
    __m512i cd_low = _mm512_unpacklo_epi32((__m512i)in[2], (__m512i)in[3]);
    __m512i cd_high = _mm512_unpackhi_epi32((__m512i)in[2], (__m512i)in[3]);
    out[0] = (narrow)_mm512_unpacklo_epi64(ab_low, cd_low);
    out[1] = (narrow)_mm512_unpackhi_epi64(ab_low, cd_low);
    out[2] = (narrow)_mm512_unpacklo_epi64(ab_high, cd_high);
    out[3] = (narrow)_mm512_unpackhi_epi64(ab_high, cd_high);
}

LANE_INLINE __m128i run_at(const void *item, size_t first)
{
    return _mm_loadu_si128((const void *)((const int32_t *)item + first));
}

/* Each run is loaded straight into the quarter of the register where it belongs. */
LANE_INLINE void load_runs(narrow runs[4], const void *const from[LANES], size_t first)
{
    for (int lane = 0; lane < 4; lane++) {
        __m512i four = _mm512_castsi128_si512(run_at(from[lane], first));
        four = _mm512_inserti32x4(four, run_at(from[lane + 4], first), 1);
        four = _mm512_inserti32x4(four, run_at(from[lane + 8], first), 2);
        runs[lane] = (narrow)_mm512_inserti32x4(four, run_at(from[lane + 12], first), 3);
    }
}

LANE_INLINE void put_run(void *item, size_t first, __m128i run)
{
    _mm_storeu_si128((void *)((int32_t *)item + first), run);
}

LANE_INLINE void store_runs(void *const to[LANES], size_t first, const narrow runs[4])
{
    for (int lane = 0; lane < 4; lane++) {
        __m512i four = (__m512i)runs[lane];
        put_run(to[lane], first, _mm512_castsi512_si128(four));
        put_run(to[lane + 4], first, _mm512_extracti32x4_epi32(four, 1));
        put_run(to[lane + 8], first, _mm512_extracti32x4_epi32(four, 2));
        put_run(to[lane + 12], first, _mm512_extracti32x4_epi32(four, 3));
    }
}
