#include "math/fixed.h"

/* 1/sqrt(x) in Q2.14, good to 11 bits, for x of 1/4 to 1 in Q0.64. */
static uint64_t rough_inverse_root(uint64_t x)
{
    static const uint16_t at_sixty_fourths[] = {
        32768, 31790, 30894, 30070, 29309, 28602, 27945, 27330, 26755, 26214, 25705, 25225, 24770,
        24339, 23930, 23541, 23170, 22817, 22479, 22155, 21845, 21548, 21263, 20988, 20724, 20470,
        20225, 19988, 19760, 19539, 19326, 19119, 18919, 18725, 18536, 18354, 18176, 18004, 17837,
        17674, 17515, 17361, 17211, 17064, 16921, 16782, 16646, 16514, 16384};
    const uint16_t *ends = &at_sixty_fourths[(x >> 58) - 16];
    return ends[0] - ((uint64_t)(ends[0] - ends[1]) * (x >> 42 & 0xFFFF) >> 16);
}

/* No product here is wider than 64 bits. */
tac_root tac_root_of(tac_wide square)
{
    /* square = x * 4^(64 - pairs), with x from 1/4 to 1. */
    uint64_t high = (uint64_t)(square >> 64), low = (uint64_t)square;
    uint64_t top = high ? high : low;
    int zeros = __builtin_clzll(top) & ~1;
    int pairs = zeros / 2 + (high ? 0 : 32);
    uint64_t x = top << zeros | (high ? low >> 1 >> (63 - zeros) : 0);

    /* With e = 1 - x y², the truth is y (1 + e/2 + 3e²/8 + 5e³/16). As e is under 2^-10, the bits that
     * overflow on the way to it are known. */
    uint64_t y = rough_inverse_root(x);
    uint64_t root = (x >> 20) * y;             /* Q6.58 */
    int64_t e = (int64_t)(0 - root * y) >> 31; /* with 41 fraction bits */
    int64_t squared = e * e >> 41;
    int64_t more = e + (squared * 3 >> 2) + (squared * e * 5 >> 44); /* with 42 */

    root = (root << 4) + (uint64_t)((int64_t)(root >> 27) * more >> 11); /* Q2.62 */
    uint64_t value = pairs > 2 ? ((root >> (pairs - 3)) + 1) >> 1 : root << (2 - pairs);
    return (tac_root){(tac_fixed)value, (int64_t)y * ((INT64_C(1) << 42) + more) << 5, 93 - pairs};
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
