/* Vectors in long double, in metres, and seeded numbers: the independent side of the geometry tests. */
#pragma once

#include <math.h>

#include <tactus/base.h>

typedef long double real;

typedef struct real3 {
    real x, y, z;
} real3;

#define REAL_PI 3.14159265358979323846L

static inline real real_of(tac_fixed a)
{
    return (real)a / TAC_ONE;
}

static inline tac_fixed fixed_of(real a)
{
    return llroundl(a * TAC_ONE);
}

static inline real3 real3_of(tac_vec3 a)
{
    return (real3){real_of(a.x), real_of(a.y), real_of(a.z)};
}

static inline tac_vec3 vec3_of(real3 a)
{
    return (tac_vec3){fixed_of(a.x), fixed_of(a.y), fixed_of(a.z)};
}

static inline real3 plus(real3 a, real3 b)
{
    return (real3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline real3 minus(real3 a, real3 b)
{
    return (real3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline real3 times(real3 a, real factor)
{
    return (real3){a.x * factor, a.y * factor, a.z * factor};
}

static inline real inner(real3 a, real3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline real3 outer(real3 a, real3 b)
{
    return (real3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline real norm(real3 a)
{
    return sqrtl(inner(a, a));
}

/* From -1 to 1. */
static inline real roll(uint64_t *dice)
{
    *dice = *dice * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (real)(*dice >> 11) / (real)(UINT64_C(1) << 52) - 1;
}

static inline uint32_t roll_below(uint64_t *dice, uint32_t count)
{
    return (uint32_t)((roll(dice) + 1) / 2 * count);
}

static inline real3 roll_in_cube(uint64_t *dice)
{
    real x = roll(dice), y = roll(dice), z = roll(dice);
    return (real3){x, y, z};
}

static inline real3 roll_direction(uint64_t *dice)
{
    real3 a = roll_in_cube(dice);
    return times(a, 1 / norm(a));
}

typedef struct frame {
    real3 x, y, z;
} frame;

static inline frame roll_frame(uint64_t *dice)
{
    real3 x = roll_direction(dice);
    real3 y = outer(x, roll_direction(dice));
    y = times(y, 1 / norm(y));
    return (frame){x, y, outer(x, y)};
}

static inline real3 turned(const frame *axes, real3 a)
{
    return plus(times(axes->x, a.x), plus(times(axes->y, a.y), times(axes->z, a.z)));
}
