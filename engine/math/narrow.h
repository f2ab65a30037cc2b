/* Products that fit in 64 bits, for where the sizes are known. They cost half of a 128-bit one, and a
 * quarter in WebAssembly. The caller says why they fit. */
#pragma once

#include "math/vector.h"

/* Drops low bits, rounding down. */
static inline tac_vec3 shortened(tac_vec3 a, int bits)
{
    return (tac_vec3){a.x >> bits, a.y >> bits, a.z >> bits};
}

static inline tac_vec3 rounded_off(tac_vec3 a, int bits)
{
    return (tac_vec3){round_off(a.x, bits), round_off(a.y, bits), round_off(a.z, bits)};
}

static inline tac_vec3 exact_scale(tac_vec3 a, int64_t factor)
{
    return (tac_vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline int64_t exact_dot(tac_vec3 a, tac_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline tac_vec3 exact_cross(tac_vec3 a, tac_vec3 b)
{
    return (tac_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline tac_vec3 vector_of(const int32_t parts[3])
{
    return (tac_vec3){parts[0], parts[1], parts[2]};
}
