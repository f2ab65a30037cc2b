#include "math/fixed.h"

static uint64_t high_half(uint64_t a, uint64_t b)
{
    return (uint64_t)((tac_unsigned_wide)a * b >> 64);
}

/* 1/sqrt(x) in Q2.62, for x of 1/4 to 1 in Q0.64. A parabola is within 2.5%, and each step of Newton's
 * method squares the error. */
static uint64_t inverse_root(uint64_t x)
{
    const uint64_t thousandth = (UINT64_C(1) << 62) / 1000;
    uint64_t y = 2670 * thousandth - high_half(x, 3285 * thousandth - high_half(x, 1638 * thousandth));
    for (int step = 0; step < 3; step++)
        y = high_half(y, (UINT64_C(3) << 60) - high_half(x, high_half(y, y))) << 3;
    return y;
}

tac_root tac_root_of(tac_wide square)
{
    /* square = x * 4^(64 - pairs), with x from 1/4 to 1. */
    uint64_t high = (uint64_t)(square >> 64);
    int pairs = (high ? __builtin_clzll(high) : 64 + __builtin_clzll((uint64_t)square)) / 2;
    uint64_t x = (uint64_t)((tac_unsigned_wide)square << (2 * pairs) >> 64);
    uint64_t y = inverse_root(x);
    uint64_t root = high_half(x, y); /* Q2.62 */
    uint64_t value = pairs > 2 ? ((root >> (pairs - 3)) + 1) >> 1 : root << (2 - pairs);
    return (tac_root){(tac_fixed)value, (int64_t)(y >> 1), 93 - pairs};
}

tac_fixed tac_decay(tac_fixed x)
{
    int halvings = 0;
    for (; x > TAC_ONE / 16; x = round_off(x, 1))
        halvings++;

    /* Five terms of the series leave under 1e-10 at 1/16. */
    tac_fixed result = TAC_ONE;
    for (int term = 5; term > 0; term--)
        result = TAC_ONE - mul(x, result) / term;
    while (halvings-- > 0)
        result = mul(result, result);
    return result;
}
