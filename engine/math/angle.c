#include "math/angle.h"

#define TAN_OF_EIGHTH_PI INT64_C(1779033704)

/* Up to tan(pi/8), eleven terms leave less than one step. */
static tac_fixed small_arctangent(tac_fixed ratio)
{
    tac_fixed square = mul(ratio, ratio);
    tac_fixed sum = 0;
#pragma GCC unroll 11
    for (int odd = 21; odd > 0; odd -= 2)
        sum = TAC_ONE / odd - mul(square, sum);
    return mul(ratio, sum);
}

tac_fixed tac_angle_of(tac_fixed y, tac_fixed x)
{
    tac_fixed shorter = least(magnitude(x), magnitude(y));
    tac_fixed longer = most(magnitude(x), magnitude(y));
    if (longer == 0)
        return 0;
    tac_fixed angle = widen(shorter) <= wide_product(longer, TAN_OF_EIGHTH_PI)
                          ? small_arctangent(divide(shorter, longer))
                          : TAC_PI / 4 - small_arctangent(divide(longer - shorter, longer + shorter));
    if (magnitude(y) > magnitude(x))
        angle = TAC_PI / 2 - angle;
    return with_sign_of(x < 0 ? TAC_PI - angle : angle, y);
}

void tac_sine_cosine(tac_fixed angle, tac_fixed *sine, tac_fixed *cosine)
{
    tac_quat twice = tac_rotation_by((tac_vec3){2 * (angle % (2 * TAC_PI)), 0, 0});
    *sine = twice.x;
    *cosine = twice.w;
}

tac_vec3 tac_turn_of(tac_quat rotation)
{
    tac_vec3 axis = vector_part(rotation);
    if (is_zero(axis))
        return TAC_ZERO;
    tac_root root = tac_root_of(wide_dot(axis, axis));
    tac_fixed angle = 2 * tac_angle_of(root.value, magnitude(rotation.w));
    return scale(vector_over_root(axis, root), with_sign_of(angle, rotation.w));
}

tac_vec3 tac_any_perpendicular(tac_vec3 a)
{
    return normalise(magnitude(a.x) > magnitude(a.z) ? (tac_vec3){-a.y, a.x, 0} : (tac_vec3){0, -a.z, a.y});
}

tac_quat tac_rotation_between(tac_vec3 from, tac_vec3 to)
{
    /* Nearer to opposite than this, their sum has too few bits to give a direction. */
    tac_vec3 halfway = add(from, to);
    halfway = largest_part(halfway) < TAC_ONE >> 16 ? tac_any_perpendicular(from) : normalise(halfway);
    tac_vec3 axis = cross(from, halfway);
    return tac_renormalise((tac_quat){axis.x, axis.y, axis.z, dot(from, halfway)});
}

tac_quat tac_frame_along(tac_vec3 axis, tac_vec3 up)
{
    tac_quat swung = tac_rotation_between(along_axis(0, TAC_ONE), normalise(axis));
    tac_vec3 seen = rotate(inverse(swung), normalise(up));
    bool parallel = is_shorter((tac_vec3){0, seen.y, seen.z}, TAC_ONE / 4096);
    return parallel ? swung : compose(swung, tac_rotation_by(along_axis(0, tac_angle_of(seen.z, seen.y))));
}
