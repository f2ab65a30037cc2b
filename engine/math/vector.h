/* Vectors in Q32.32. Unless its name says that it saturates, a function needs its result under 2^31. */
#pragma once

#include "math/fixed.h"

#define TAC_ZERO ((tac_vec3){0, 0, 0})

_Static_assert(sizeof(tac_vec3) == 3 * sizeof(tac_fixed), "a vector's parts are reached by index");

static inline tac_fixed *part_of(tac_vec3 *a, int axis)
{
    return (tac_fixed *)((char *)a + (size_t)axis * sizeof(tac_fixed));
}

static inline tac_fixed part(tac_vec3 a, int axis)
{
    return *part_of(&a, axis);
}

/* The same without a copy, for a vector that is in memory already. */
static inline tac_fixed part_at(const tac_vec3 *a, int axis)
{
    return *(const tac_fixed *)((const char *)a + (size_t)axis * sizeof(tac_fixed));
}

static inline tac_vec3 along_axis(int axis, tac_fixed size)
{
    return (tac_vec3){axis == 0 ? size : 0, axis == 1 ? size : 0, axis == 2 ? size : 0};
}

static inline bool is_zero(tac_vec3 a)
{
    return (a.x | a.y | a.z) == 0;
}

static inline tac_vec3 add(tac_vec3 a, tac_vec3 b)
{
    return (tac_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline tac_vec3 subtract(tac_vec3 a, tac_vec3 b)
{
    return (tac_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline tac_vec3 negate(tac_vec3 a)
{
    return (tac_vec3){-a.x, -a.y, -a.z};
}

static inline tac_vec3 absolute(tac_vec3 a)
{
    return (tac_vec3){magnitude(a.x), magnitude(a.y), magnitude(a.z)};
}

static inline tac_vec3 scale(tac_vec3 a, tac_fixed factor)
{
    return (tac_vec3){mul(a.x, factor), mul(a.y, factor), mul(a.z, factor)};
}

static inline tac_vec3 add_scaled(tac_vec3 a, tac_vec3 b, tac_fixed factor)
{
    return add(a, scale(b, factor));
}

static inline tac_vec3 scale_each(tac_vec3 a, tac_vec3 factors)
{
    return (tac_vec3){mul(a.x, factors.x), mul(a.y, factors.y), mul(a.z, factors.z)};
}

static inline tac_vec3 divide_each(tac_vec3 a, tac_vec3 divisors)
{
    return (tac_vec3){divide(a.x, divisors.x), divide(a.y, divisors.y), divide(a.z, divisors.z)};
}

static inline tac_vec3 all_axes(tac_fixed value)
{
    return (tac_vec3){value, value, value};
}

static inline tac_vec3 least_each(tac_vec3 a, tac_vec3 b)
{
    return (tac_vec3){least(a.x, b.x), least(a.y, b.y), least(a.z, b.z)};
}

static inline tac_vec3 most_each(tac_vec3 a, tac_vec3 b)
{
    return (tac_vec3){most(a.x, b.x), most(a.y, b.y), most(a.z, b.z)};
}

/* The nearest point of the box from -limits to +limits. */
static inline tac_vec3 within_each(tac_vec3 a, tac_vec3 limits)
{
    return (tac_vec3){within(a.x, limits.x), within(a.y, limits.y), within(a.z, limits.z)};
}

static inline tac_wide wide_dot(tac_vec3 a, tac_vec3 b)
{
    return wide_product(a.x, b.x) + wide_product(a.y, b.y) + wide_product(a.z, b.z);
}

static inline tac_sum plus_dot(tac_sum sum, tac_vec3 a, tac_vec3 b)
{
    return plus_product(plus_product(plus_product(sum, a.x, b.x), a.y, b.y), a.z, b.z);
}

static inline tac_fixed dot(tac_vec3 a, tac_vec3 b)
{
    return total_of(plus_dot(TAC_EMPTY_SUM, a, b));
}

static inline tac_vec3 cross(tac_vec3 a, tac_vec3 b)
{
    return (tac_vec3){two_products(a.y, b.z, -a.z, b.y), two_products(a.z, b.x, -a.x, b.z),
                      two_products(a.x, b.y, -a.y, b.x)};
}

static inline tac_vec3 cross_saturated(tac_vec3 a, tac_vec3 b)
{
    return (tac_vec3){to_fixed_saturated(wide_product(a.y, b.z) - wide_product(a.z, b.y)),
                      to_fixed_saturated(wide_product(a.z, b.x) - wide_product(a.x, b.z)),
                      to_fixed_saturated(wide_product(a.x, b.y) - wide_product(a.y, b.x))};
}

static inline tac_fixed largest_part(tac_vec3 a)
{
    return most(magnitude(a.x), most(magnitude(a.y), magnitude(a.z)));
}

/* Y wins a tie, then X. */
static inline int longest_axis(tac_vec3 a)
{
    tac_vec3 size = absolute(a);
    if (size.y >= size.x && size.y >= size.z)
        return 1;
    return size.x >= size.z ? 0 : 2;
}

/* From the length to 1.23 times it, with no root. */
static inline tac_fixed rough_length(tac_vec3 a)
{
    return (magnitude(a.x) + magnitude(a.y) + magnitude(a.z) + largest_part(a)) / 2;
}

static inline tac_fixed length(tac_vec3 a)
{
    return square_root(wide_dot(a, a));
}

static inline bool is_shorter(tac_vec3 a, tac_fixed limit)
{
    return wide_dot(a, a) < wide_product(limit, limit);
}

static inline tac_vec3 vector_over_root(tac_vec3 a, tac_root root)
{
    return (tac_vec3){over_root(a.x, root), over_root(a.y, root), over_root(a.z, root)};
}

/* `a` is not zero. It may be as short as one step of Q32.32. */
static inline tac_vec3 normalise(tac_vec3 a)
{
    return vector_over_root(a, tac_root_of(wide_dot(a, a)));
}

static inline tac_vec3 limit_length(tac_vec3 a, tac_fixed limit)
{
    return wide_dot(a, a) <= wide_product(limit, limit) ? a : scale(normalise(a), limit);
}

/* a / divisor, shortened to `limit` without losing its direction. Any a of parts up to 2e9 will do. */
static inline tac_vec3 divide_limited(tac_vec3 a, tac_fixed divisor, tac_fixed limit)
{
    if (widen(largest_part(a)) > wide_product(divisor, limit))
        return scale(normalise(largest_part(a) > TAC_HUGE ? scale(a, TAC_HALF) : a), limit);
    return limit_length(divide_each(a, all_axes(divisor)), limit);
}
