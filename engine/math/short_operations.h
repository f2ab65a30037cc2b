/* What C has no operator for. Apart from the type, since the intrinsics are slow to parse. */
#pragma once

#include "math/shorts.h"

#ifdef __SSE2__
#include <emmintrin.h>

static inline tac_shorts high_halves(tac_shorts a, tac_shorts b)
{
    return (tac_shorts)_mm_mulhi_epi16((__m128i)a, (__m128i)b);
}

static inline tac_shorts lesser_shorts(tac_shorts a, tac_shorts b)
{
    return (tac_shorts)_mm_min_epi16((__m128i)a, (__m128i)b);
}

static inline uint32_t bits_of(tac_shorts truths)
{
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16((__m128i)truths, _mm_setzero_si128()));
}

#else

/* Of each product, rounded down. */
static inline tac_shorts high_halves(tac_shorts a, tac_shorts b)
{
    typedef int32_t longs __attribute__((vector_size(4 * TAC_SHORTS)));
    return __builtin_convertvector(
        __builtin_convertvector(a, longs) * __builtin_convertvector(b, longs) >> 16, tac_shorts);
}

static inline tac_shorts lesser_shorts(tac_shorts a, tac_shorts b)
{
    return b ^ ((a ^ b) & (a < b));
}

/* One for each result of a comparison. The product adds up four lanes in the top one. */
static inline uint32_t bits_of(tac_shorts truths)
{
    typedef uint64_t halves __attribute__((vector_size(2 * TAC_SHORTS)));
    halves bits = (halves)(truths & (tac_shorts){1, 2, 4, 8, 16, 32, 64, 128});
    return (uint32_t)((bits[0] | bits[1]) * UINT64_C(0x0001000100010001) >> 48);
}

#endif

static inline int16_t least_short(tac_shorts a)
{
    a = lesser_shorts(a, (tac_shorts){a[4], a[5], a[6], a[7], a[0], a[1], a[2], a[3]});
    a = lesser_shorts(a, (tac_shorts){a[2], a[3], a[0], a[1], a[6], a[7], a[4], a[5]});
    return a[0] < a[1] ? a[0] : a[1];
}
