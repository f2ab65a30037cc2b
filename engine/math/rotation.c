#include "math/rotation.h"

static tac_fixed twice(tac_fixed a, tac_fixed b, tac_fixed c, tac_fixed d)
{
    return to_fixed(wide_product(2 * a, b) + wide_product(2 * c, d));
}

tac_axes tac_axes_of(tac_quat q)
{
    return (tac_axes){{
        {TAC_ONE - twice(q.y, q.y, q.z, q.z), twice(q.x, q.y, q.z, q.w), twice(q.x, q.z, -q.y, q.w)},
        {twice(q.x, q.y, -q.z, q.w), TAC_ONE - twice(q.x, q.x, q.z, q.z), twice(q.y, q.z, q.x, q.w)},
        {twice(q.x, q.z, q.y, q.w), twice(q.y, q.z, -q.x, q.w), TAC_ONE - twice(q.x, q.x, q.y, q.y)},
    }};
}

tac_quat tac_normalise_rotation(tac_quat q)
{
    tac_root root = tac_root_of(wide_norm(q));
    return (tac_quat){over_root(q.x, root), over_root(q.y, root), over_root(q.z, root), over_root(q.w, root)};
}

tac_quat tac_renormalise(tac_quat q)
{
    tac_fixed factor = TAC_ONE - to_fixed((wide_norm(q) - widen(TAC_ONE)) / 2);
    return (tac_quat){mul(q.x, factor), mul(q.y, factor), mul(q.z, factor), mul(q.w, factor)};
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
