/* Q32.32 arithmetic. Products are formed in 128 bits and rounded once, to nearest. */
#pragma once

#include "math/products.h"

#define TAC_HALF (TAC_ONE / 2)
#define TAC_PI INT64_C(13493037705)

/* Where saturating results stop, about 1.07e9: four of their squares still sum in a tac_wide. */
#define TAC_HUGE ((INT64_C(1) << 62) - 1)

static inline tac_fixed least(tac_fixed a, tac_fixed b)
{
    return a < b ? a : b;
}

static inline tac_fixed most(tac_fixed a, tac_fixed b)
{
    return a > b ? a : b;
}

static inline tac_fixed magnitude(tac_fixed a)
{
    return a < 0 ? -a : a;
}

/* Clamps to ±limit. */
static inline tac_fixed within(tac_fixed a, tac_fixed limit)
{
    return most(-limit, least(a, limit));
}

static inline tac_fixed with_sign_of(tac_fixed a, tac_fixed sign)
{
    return sign < 0 ? -a : a;
}

/* Drops `bits` bits, rounding to nearest. */
static inline int64_t round_off(int64_t a, int bits)
{
    return (a + (INT64_C(1) << (bits - 1))) >> bits;
}

static inline tac_wide widen(tac_fixed a)
{
    return (tac_wide)((tac_unsigned_wide)(tac_wide)a << 32);
}

/* For results known to be under 2^31. */
static inline tac_fixed to_fixed(tac_wide a)
{
    return (tac_fixed)((a + TAC_HALF) >> 32);
}

static inline tac_fixed saturate(tac_wide a)
{
    if (a > TAC_HUGE)
        return TAC_HUGE;
    return a < -TAC_HUGE ? -TAC_HUGE : (tac_fixed)a;
}

static inline tac_fixed to_fixed_saturated(tac_wide a)
{
    return saturate((a + TAC_HALF) >> 32);
}

static inline tac_fixed mul(tac_fixed a, tac_fixed b)
{
    return total_of(plus_product(TAC_EMPTY_SUM, a, b));
}

/* Rounds to nearest, alike for either sign. `b` is not 0. */
static inline tac_fixed divide_wide(tac_wide a, tac_fixed b)
{
    a += with_sign_of(magnitude(b) / 2, a < 0 ? -1 : 1);
    return a == saturate(a) ? (int64_t)a / b : saturate(a / b); /* the first is one instruction */
}

static inline tac_fixed divide(tac_fixed a, tac_fixed b)
{
    return divide_wide(widen(a), b);
}

/* A square root together with what it takes to divide by it. Good to 38 bits at any magnitude. */
typedef struct tac_root {
    tac_fixed value;
    int64_t inverse; /* 1 / value is inverse / 2^shift */
    int shift;
} tac_root;

/* `square` is above 0 and under 2^126. */
tac_root tac_root_of(tac_wide square);

/* `a` is no more than the root times 2^30. */
static inline tac_fixed over_root(tac_fixed a, tac_root root)
{
    return (shifted_down(wide_product(a, root.inverse), root.shift - 1) + 1) >> 1;
}

static inline tac_fixed square_root(tac_wide square)
{
    return square > 0 ? tac_root_of(square).value : 0;
}

/* exp(-x), for x of 0 or more. */
tac_fixed tac_decay(tac_fixed x);
