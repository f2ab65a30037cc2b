#include "math/rotation.h"

/* Of two parts of a unit quaternion, with 60 fraction bits. */
static int64_t fine_product(tac_fixed a, tac_fixed b)
{
    return mul(a * (INT64_C(1) << 28), b);
}

static tac_fixed twice(int64_t fine)
{
    return round_off(fine, 27);
}

tac_axes tac_axes_of(tac_quat q)
{
    int64_t xx = fine_product(q.x, q.x), xy = fine_product(q.x, q.y), xz = fine_product(q.x, q.z);
    int64_t yy = fine_product(q.y, q.y), yz = fine_product(q.y, q.z), zz = fine_product(q.z, q.z);
    int64_t xw = fine_product(q.x, q.w), yw = fine_product(q.y, q.w), zw = fine_product(q.z, q.w);
    return (tac_axes){{
        {TAC_ONE - twice(yy + zz), twice(xy + zw), twice(xz - yw)},
        {twice(xy - zw), TAC_ONE - twice(xx + zz), twice(yz + xw)},
        {twice(xz + yw), twice(yz - xw), TAC_ONE - twice(xx + yy)},
    }};
}

tac_quat tac_normalise_rotation(tac_quat q)
{
    tac_root root = tac_root_of(wide_norm(q));
    return (tac_quat){over_root(q.x, root), over_root(q.y, root), over_root(q.z, root), over_root(q.w, root)};
}

tac_quat tac_renormalise(tac_quat q)
{
    /* The 1 of the norm is what overflows, and the rest is small enough for 64 bits. */
    uint64_t norm = 0;
    const uint64_t parts[4] = {(uint64_t)q.x, (uint64_t)q.y, (uint64_t)q.z, (uint64_t)q.w};
    for (int i = 0; i < 4; i++)
        norm += parts[i] * parts[i];
    int64_t shrink = -(((int64_t)norm / 2 + TAC_HALF) >> 32);
    return (tac_quat){q.x + round_off(q.x * shrink, 32), q.y + round_off(q.y * shrink, 32),
                      q.z + round_off(q.z * shrink, 32), q.w + round_off(q.w * shrink, 32)};
}

/* 1 - s/a (1 - s/b (1 - s/c)): the series of cos x or of sin x / x, with s the square of x. */
static tac_fixed series(tac_fixed s, int a, int b, int c)
{
    return TAC_ONE - mul(s, TAC_ONE - mul(s, TAC_ONE - s / c) / b) / a;
}

tac_quat tac_rotation_by(tac_vec3 turn)
{
    /* Up to a quarter of a radian the series are exact to the last bit; a longer turn is that, doubled. */
    int doublings = 0;
    for (tac_fixed size = rough_length(turn); size > TAC_ONE / 4; size /= 2)
        doublings++;
    if (doublings > 0)
        turn = scale(turn, TAC_ONE >> least(doublings, 32));

    tac_fixed square = to_fixed(wide_dot(turn, turn) >> 2);
    tac_vec3 sine = scale(turn, series(square, 6, 20, 42) / 2);
    tac_quat q = {sine.x, sine.y, sine.z, series(square, 2, 12, 30)};
    while (doublings-- > 0)
        q = tac_renormalise(compose(q, q));
    return q;
}
