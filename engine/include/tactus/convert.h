/* The door between floats and Q32.32. The engine itself never includes this header. */
#pragma once

#include <tactus/base.h>

/* Rounds to the nearest number, halves away from zero. Every step is exact in IEEE 754, so all
 * machines agree. Returns false, and leaves `result` alone, for NaN and beyond ±2^31. */
static inline bool tac_fixed_from_double(double value, tac_fixed *result)
{
    if (!(value > -2147483648.0 && value < 2147483648.0))
        return false;
    double scaled = value * 4294967296.0;
    tac_fixed whole = (tac_fixed)scaled;
    double rest = scaled - (double)whole;
    *result = whole + (rest >= 0.5) - (rest <= -0.5);
    return true;
}

/* For values in a program. One that does not fit becomes INT64_MAX, which every command refuses. */
static inline tac_fixed tac_number(double value)
{
    tac_fixed result = INT64_MAX;
    tac_fixed_from_double(value, &result);
    return result;
}

static inline tac_vec3 tac_vector(double x, double y, double z)
{
    tac_vec3 result = {tac_number(x), tac_number(y), tac_number(z)};
    return result;
}

/* Exact up to ±2^21, which covers every position, rotation and speed. */
static inline double tac_to_double(tac_fixed value)
{
    return (double)value / 4294967296.0;
}
