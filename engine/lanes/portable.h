/* One lane in plain C. This file defines what every other set of lanes must compute, bit for bit:
 * sums wrap, and a product keeps all 64 bits until it is rounded, once, half up. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "lanes/inline.h"

enum { LANES = 1 };
#define LANES_NAME "portable"

typedef int32_t narrow;
typedef uint64_t wide;

LANE_INLINE narrow every(int32_t value)
{
    return value;
}

LANE_INLINE narrow sum(narrow a, narrow b)
{
    return (narrow)((uint32_t)a + (uint32_t)b);
}

LANE_INLINE narrow difference(narrow a, narrow b)
{
    return (narrow)((uint32_t)a - (uint32_t)b);
}

/* The low 32 bits of the product. */
LANE_INLINE narrow times(narrow a, narrow b)
{
    return (narrow)((uint32_t)a * (uint32_t)b);
}

/* Takes each number as two signed halves, and adds the product of the lower ones to that of the upper. */
LANE_INLINE narrow dot_halves(narrow a, narrow b)
{
    return sum((int16_t)a * (int16_t)b, (a >> 16) * (b >> 16));
}

LANE_INLINE narrow larger(narrow a, narrow b)
{
    return a > b ? a : b;
}

LANE_INLINE narrow smaller(narrow a, narrow b)
{
    return a < b ? a : b;
}

/* A mask: -1 where true and 0 where false. */
LANE_INLINE narrow above(narrow a, narrow b)
{
    return -(a > b);
}

LANE_INLINE bool any(narrow mask)
{
    return mask != 0;
}

/* A bit for each lane of a mask, the first lowest. */
LANE_INLINE uint32_t lane_bits(narrow mask)
{
    return (uint32_t)mask & 1;
}

LANE_INLINE wide product(narrow a, narrow b)
{
    return (wide)((int64_t)a * b);
}

LANE_INLINE wide plus(wide a, wide b)
{
    return a + b;
}

LANE_INLINE wide minus(wide a, wide b)
{
    return a - b;
}

LANE_INLINE narrow rounded(wide a, int bits)
{
    return (narrow)((a + (UINT64_C(1) << (bits - 1))) >> bits);
}

/* A run is four consecutive numbers, from number `first` at each lane's address. Four `narrow`s hold the runs
 * of all lanes as they lay in memory, so two sets of runs can be added with no shuffling. */
LANE_INLINE void load_runs(narrow runs[4], const void *const from[LANES], size_t first)
{
    memcpy(runs, (const int32_t *)from[0] + first, 4 * sizeof(int32_t));
}

LANE_INLINE void store_runs(void *const to[LANES], size_t first, const narrow runs[4])
{
    for (size_t i = 0; i < 4; i++)
        ((int32_t *)to[0])[first + i] = runs[i];
}

/* From runs to fields, of which the first has the first number of each lane's run, and back. */
LANE_INLINE void transpose(narrow out[4], const narrow in[4])
{
    for (size_t i = 0; i < 4; i++)
        out[i] = in[i];
}
