/* What the compiler's own vectors say alike for every instruction set. Its file sets LANES first. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "lanes/inline.h"

typedef int32_t narrow __attribute__((vector_size(4 * LANES)));
typedef uint32_t wrapping __attribute__((vector_size(4 * LANES)));

LANE_INLINE narrow every(int32_t value)
{
    return (narrow){0} + value;
}

LANE_INLINE narrow sum(narrow a, narrow b)
{
    return (narrow)((wrapping)a + (wrapping)b);
}

LANE_INLINE narrow difference(narrow a, narrow b)
{
    return (narrow)((wrapping)a - (wrapping)b);
}

LANE_INLINE narrow times(narrow a, narrow b)
{
    return (narrow)((wrapping)a * (wrapping)b);
}

LANE_INLINE narrow above(narrow a, narrow b)
{
    return a > b;
}
