/* Eight numbers of 16 bits, in the one vector that every target has with no check at run time. */
#pragma once

#include <stdint.h>

enum { TAC_SHORTS = 8 };

/* Adds and compares with C's operators. Aligned as loosely as a host's allocator may align it. */
typedef int16_t tac_shorts __attribute__((vector_size(2 * TAC_SHORTS), aligned(2)));

static inline tac_shorts eight_of(int16_t value)
{
    return (tac_shorts){value, value, value, value, value, value, value, value};
}
