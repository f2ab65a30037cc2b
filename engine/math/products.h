/* Products of 64-bit numbers. Each target has its own way to them, and all give the same bits. */
#pragma once

#include <tactus/base.h>

/* Q64.64: an exact product of two numbers, or a sum of a few. Its sign is exact. */
__extension__ typedef __int128 tac_wide;
__extension__ typedef unsigned __int128 tac_unsigned_wide;

/* Each branch has a tac_sum: a sum of products on its way to Q32.32, which is rounded once, to nearest. */
#if defined(__wasm__) || defined(TAC_PRODUCTS_IN_HALVES)

/* WebAssembly has no wide product, and the compiler's routine for one is a call that goes through memory. */
static inline tac_wide wide_product(int64_t a, int64_t b)
{
    int64_t a_low = (uint32_t)a, b_low = (uint32_t)b;
    int64_t first = (a >> 32) * b_low + (int64_t)((uint64_t)a_low * (uint64_t)b_low >> 32);
    int64_t second = a_low * (b >> 32) + (uint32_t)first;
    int64_t high = (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
    return (tac_wide)((tac_unsigned_wide)(uint64_t)high << 64 | (uint64_t)a * (uint64_t)b);
}

/* Only the bits that reach the result: `high` counts its steps, and `low` the fractions of one. */
typedef struct tac_sum {
    uint64_t low, high;
} tac_sum;

#define TAC_EMPTY_SUM ((tac_sum){UINT64_C(1) << 31, 0})

/* Code that is built to be small would call these two, and pass each sum through memory. */
static inline __attribute__((always_inline)) tac_sum plus_product(tac_sum sum, int64_t a, int64_t b)
{
    uint64_t a_low = (uint32_t)a, lowest = a_low * (uint32_t)b;
    return (tac_sum){sum.low + (uint32_t)lowest, sum.high + (uint64_t)(a >> 32) * (uint64_t)b +
                                                     a_low * (uint64_t)(b >> 32) + (lowest >> 32)};
}

static inline __attribute__((always_inline)) tac_fixed total_of(tac_sum sum)
{
    return (tac_fixed)(sum.high + (sum.low >> 32));
}

#elif defined(__x86_64__) && defined(__OPTIMIZE__) && __GNUC__ >= 9 && !defined(__clang__)

/* gcc widens a factor that several products share, and then multiplies with three instructions for one. It
 * also moves each 128-bit sum through spare registers. Constants are left to it, so that products by 0 fall
 * away. The braces hold the two dialects of assembly. */
static inline tac_wide wide_product(int64_t a, int64_t b)
{
    if (__builtin_constant_p(a) || __builtin_constant_p(b))
        return (tac_wide)a * b;
    tac_wide product;
    __asm__ inline("imul{q} %2" : "=A"(product) : "%a"(a), "rm"(b) : "cc");
    return product;
}

typedef struct tac_sum {
    uint64_t low, high;
} tac_sum;

#define TAC_EMPTY_SUM ((tac_sum){UINT64_C(1) << 31, 0})

static inline __attribute__((always_inline)) bool is_known_empty(tac_sum sum)
{
    return __builtin_constant_p(sum.low) && sum.low == TAC_EMPTY_SUM.low && sum.high == 0;
}

static inline __attribute__((always_inline)) tac_sum plus_product(tac_sum sum, int64_t a, int64_t b)
{
    if ((__builtin_constant_p(a) && a == 0) || (__builtin_constant_p(b) && b == 0))
        return sum;
    tac_sum product;
    __asm__ inline("imul{q} %3" : "=a"(product.low), "=d"(product.high) : "%0"(a), "rm"(b) : "cc");

    /* The empty sum is too large for an instruction to hold, but its negative is not. */
    if (is_known_empty(sum)) {
        __asm__ inline("sub {%2, %0|%0, %2}\n\tsbb {%3, %1|%1, %3}"
                       : "+r"(product.low), "+r"(product.high)
                       : "n"(INT32_MIN), "n"(-1)
                       : "cc");
        return product;
    }
    __asm__ inline("add {%2, %0|%0, %2}\n\tadc {%3, %1|%1, %3}"
                   : "+&r"(sum.low), "+r"(sum.high)
                   : "r"(product.low), "r"(product.high)
                   : "cc");
    return sum;
}

static inline __attribute__((always_inline)) tac_fixed total_of(tac_sum sum)
{
    if (is_known_empty(sum))
        return 0;
    __asm__ inline("shrd {$32, %1, %0|%0, %1, 32}" : "+r"(sum.low) : "r"(sum.high) : "cc");
    return (tac_fixed)sum.low;
}

#else

static inline tac_wide wide_product(int64_t a, int64_t b)
{
    return (tac_wide)a * b;
}

typedef tac_wide tac_sum;

#define TAC_EMPTY_SUM ((tac_sum)1 << 31)

static inline tac_sum plus_product(tac_sum sum, int64_t a, int64_t b)
{
    return sum + wide_product(a, b);
}

static inline tac_fixed total_of(tac_sum sum)
{
    return (tac_fixed)(sum >> 32);
}

#endif

/* a b + c d in Q32.32, for a result under 2^31. */
static inline tac_fixed two_products(tac_fixed a, tac_fixed b, tac_fixed c, tac_fixed d)
{
    return total_of(plus_product(plus_product(TAC_EMPTY_SUM, a, b), c, d));
}

/* For 1 to 127 bits, and a result that fits. A shift of the whole would be a call on some targets. */
static inline int64_t shifted_down(tac_wide a, int bits)
{
    int64_t high = (int64_t)(a >> 64);
    return bits >= 64 ? high >> (bits - 64) : (int64_t)((uint64_t)high << (64 - bits) | (uint64_t)a >> bits);
}
