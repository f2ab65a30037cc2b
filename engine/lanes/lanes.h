/* Arithmetic in the widest lanes that the including file is compiled for. A kernel is one source, compiled
 * once for each instruction set, and all give the same bits. `&`, `|`, `^`, `~` and `>>` work on a `narrow`
 * too. */
#pragma once

#include <string.h>

#include "lanes/sets.h"

#if defined(TAC_PORTABLE_LANES)
#include "lanes/portable.h"
#elif defined(TAC_SIXTEEN_LANES)
#include "lanes/avx512.h"
#elif defined(__AVX2__)
#include "lanes/avx2.h"
#elif defined(__wasm_simd128__)
#include "lanes/simd128.h"
#elif defined(TAC_HAS_FOUR_LANES)
#include "lanes/neon.h"
#else
#include "lanes/portable.h"
#endif

enum { LANE_UNIT = 30 };

/* Before a loop of up to four turns, so that the arrays that it indexes can stay in registers. GCC refuses
 * the request when UBSan has put a check in the loop's condition. */
#if defined(__SANITIZE_ADDRESS__)
#define UNROLLED
#else
#define UNROLLED _Pragma("GCC unroll 4")
#endif

/* Consecutive numbers, at any alignment. */
LANE_INLINE narrow load_lanes(const int32_t *from)
{
    narrow lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

LANE_INLINE void store_lanes(int32_t *to, narrow lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

LANE_INLINE int32_t lane_of(const narrow *lanes, int lane)
{
    int32_t value = 0;
    memcpy(&value, (const char *)lanes + (size_t)lane * sizeof value, sizeof value);
    return value;
}

LANE_INLINE void set_lane(narrow *lanes, int lane, int32_t value)
{
    memcpy((char *)lanes + (size_t)lane * sizeof value, &value, sizeof value);
}

/* Has the compiler read a block again when it next needs it. It would otherwise keep what it has read, and
 * for lack of registers copy that to the stack. */
LANE_INLINE void reload(void)
{
    __asm__("" ::: "memory");
}

LANE_INLINE narrow choose(narrow mask, narrow yes, narrow no)
{
    return (mask & yes) | (~mask & no);
}

LANE_INLINE narrow opposite(narrow a)
{
    return difference(every(0), a);
}

LANE_INLINE narrow size_of(narrow a)
{
    return larger(a, opposite(a));
}

LANE_INLINE narrow clamped(narrow a, narrow low, narrow high)
{
    return smaller(larger(a, low), high);
}

LANE_INLINE narrow scaled(narrow a, narrow b, int bits)
{
    return rounded(product(a, b), bits);
}

LANE_INLINE wide dot_lanes(const narrow a[3], const narrow b[3])
{
    return plus(plus(product(a[0], b[0]), product(a[1], b[1])), product(a[2], b[2]));
}

/* Of the lower halves of two numbers, as signed. It is one instruction where `scaled` is up to eleven. Give
 * first the one that is used again. */
LANE_INLINE narrow short_times(narrow a, narrow b)
{
    return dot_halves(a & every(0xFFFF), b);
}

LANE_INLINE narrow short_dot(const narrow a[3], const narrow b[3])
{
    return sum(sum(short_times(a[0], b[0]), short_times(a[1], b[1])), short_times(a[2], b[2]));
}

/* Rounds off, half up. */
LANE_INLINE narrow less_bits(narrow a, int bits)
{
    return sum(a, every(1 << (bits - 1))) >> bits;
}

LANE_INLINE void gather_four(narrow fields[4], const void *const from[LANES], size_t first)
{
    narrow runs[4];
    load_runs(runs, from, first);
    transpose(fields, runs);
}

LANE_INLINE void scatter_four(void *const to[LANES], size_t first, const narrow fields[4])
{
    narrow runs[4];
    transpose(runs, fields);
    store_runs(to, first, runs);
}

LANE_INLINE void gather(narrow fields[8], const void *const from[LANES])
{
    gather_four(fields, from, 0);
    gather_four(fields + 4, from, 4);
}

/* From number `first` of one item of an array for each lane. */
LANE_INLINE void load_four(narrow fields[4], const void *items, size_t item_size, const narrow *indices,
                           size_t first)
{
    const void *addresses[LANES];
    for (int lane = 0; lane < LANES; lane++)
        addresses[lane] = (const char *)items + (uint32_t)lane_of(indices, lane) * item_size;
    gather_four(fields, addresses, first);
}

LANE_INLINE wide cross_part(const narrow a[3], const narrow b[3], int i)
{
    int j = (i + 1) % 3;
    int k = (i + 2) % 3;
    return minus(product(a[j], b[k]), product(a[k], b[j]));
}

/* 1 / value in Q1.30, for a value of 1 or more with `bits` fraction bits. Anything less counts as 1. */
LANE_INLINE narrow reciprocal(narrow value, int bits)
{
    narrow result = larger(value, every(1 << bits));
    for (int lane = 0; lane < LANES; lane++)
        set_lane(&result, lane,
                 (int32_t)((UINT64_C(1) << (LANE_UNIT + bits)) / (uint32_t)lane_of(&result, lane)));
    return result;
}

/* 1 / sqrt(x) in Q1.30, for an x from 1 to 4 in Q3.28. The first guess, 1.34 - 0.415 x + 0.052 x², is within
 * 3%. */
LANE_INLINE narrow inverse_root(narrow x)
{
    narrow slope = sum(every(-445602857), scaled(x, every(55834575), 28));
    narrow guess = sum(every(1438814044), scaled(x, slope, 28));
    for (int step = 0; step < 2; step++) {
        narrow excess = difference(every(1 << LANE_UNIT), scaled(scaled(x, guess, LANE_UNIT), guess, 28));
        guess = sum(guess, scaled(guess, excess, LANE_UNIT + 1));
    }
    return guess;
}

/* The power of two that takes a size above 0 to at least 2^(bits - 1). It is 1 for a larger one. */
LANE_INLINE narrow power_to_fill(narrow size, int bits)
{
    narrow power = every(1);
    for (int step = 16; step > 0; step /= 2) {
        narrow small = above(every(1 << (bits - step)), size);
        size = choose(small, times(size, every(1 << step)), size);
        power = choose(small, times(power, every(1 << step)), power);
    }
    return power;
}
