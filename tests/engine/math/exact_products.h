/* Holds whichever products its includer gets to the compiler's own. */
#pragma once

#include "engine/support/suite.h"
#include "math/products.h"

/* Of any size, and often with a half that is all zeros or all ones. */
static inline int64_t awkward_number(void)
{
    uint64_t bits = 0;
    for (int quarter = 0; quarter < 4; quarter++)
        bits = bits << 16 | (one_in(2) ? random_below(1 << 16) : random_below(2) * 0xFFFF);
    return (int64_t)bits >> (one_in(2) ? 0 : random_below(64));
}

static inline void assert_products_are_exact(void)
{
    for (int i = 0; i < 20000; i++) {
        int64_t a = awkward_number(), b = awkward_number(), c = awkward_number(), d = awkward_number();
        assert_that(wide_product(a, b) == (tac_wide)a * b);
        tac_unsigned_wide sum = (tac_unsigned_wide)((tac_wide)a * b) + (tac_unsigned_wide)((tac_wide)c * d);
        assert_that(two_products(a, b, c, d) == (tac_fixed)((sum + (1U << 31)) >> 32));
        assert_that(two_products(a, b, 0, d) == (tac_fixed)(((tac_wide)a * b + (1U << 31)) >> 32));
        assert_that(two_products(0, b, c, 0) == 0);
        int bits = 1 + (int)random_below(127);
        assert_that(shifted_down((tac_wide)sum, bits) == (int64_t)((tac_wide)sum >> bits));
    }
}
