/* The one binary search. */
#pragma once

/* Raises `low` to the first place below `high` at which `is_before`, a test of the place `middle`, fails. */
#define TAC_LOWER_BOUND(low, high, is_before)                        \
    for (__typeof__(low) search_end = (high); (low) < search_end;) { \
        __typeof__(low) middle = (low) + (search_end - (low)) / 2;   \
        if (is_before)                                               \
            (low) = middle + 1;                                      \
        else                                                         \
            search_end = middle;                                     \
    }                                                                \
    (void)0
