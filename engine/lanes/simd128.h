/* Four lanes in WebAssembly. portable.h says what each function computes. */
#pragma once

#include <wasm_simd128.h>

enum { LANES = 4 };
#define LANES_NAME "simd128"

#include "lanes/vector.h"

typedef struct wide {
    v128_t low, high;
} wide;

LANE_INLINE narrow dot_halves(narrow a, narrow b)
{
    return wasm_i32x4_dot_i16x8(a, b);
}

LANE_INLINE narrow larger(narrow a, narrow b)
{
    return wasm_i32x4_max(a, b);
}

LANE_INLINE narrow smaller(narrow a, narrow b)
{
    return wasm_i32x4_min(a, b);
}

LANE_INLINE bool any(narrow mask)
{
    return wasm_v128_any_true(mask);
}

LANE_INLINE uint32_t lane_bits(narrow mask)
{
    return wasm_i32x4_bitmask(mask);
}

/* Given the intrinsics, LLVM widens a factor that is used twice or in a loop, and then needs `i64x2.mul`. No
 * processor has that before AVX-512, and V8 takes eight instructions for it. */
LANE_INLINE wide product(narrow a, narrow b)
{
    wide result;
    __asm__("local.get %1\n local.get %2\n i64x2.extmul_low_i32x4_s\n local.set %0"
            : "=r"(result.low)
            : "r"(a), "r"(b));
    __asm__("local.get %1\n local.get %2\n i64x2.extmul_high_i32x4_s\n local.set %0"
            : "=r"(result.high)
            : "r"(a), "r"(b));
    return result;
}

LANE_INLINE wide plus(wide a, wide b)
{
    return (wide){wasm_i64x2_add(a.low, b.low), wasm_i64x2_add(a.high, b.high)};
}

LANE_INLINE wide minus(wide a, wide b)
{
    return (wide){wasm_i64x2_sub(a.low, b.low), wasm_i64x2_sub(a.high, b.high)};
}

LANE_INLINE narrow rounded(wide a, int bits)
{
    v128_t half = wasm_i64x2_splat(INT64_C(1) << (bits - 1));
    return wasm_i32x4_shuffle(wasm_u64x2_shr(wasm_i64x2_add(a.low, half), (uint32_t)bits),
                              wasm_u64x2_shr(wasm_i64x2_add(a.high, half), (uint32_t)bits), 0, 2, 4, 6);
}

LANE_INLINE void transpose(narrow out[4], const narrow in[4])
{
    const v128_t first[2] = {wasm_i32x4_shuffle(in[0], in[1], 0, 4, 1, 5),
                             wasm_i32x4_shuffle(in[0], in[1], 2, 6, 3, 7)};
    const v128_t second[2] = {wasm_i32x4_shuffle(in[2], in[3], 0, 4, 1, 5),
                              wasm_i32x4_shuffle(in[2], in[3], 2, 6, 3, 7)};
    for (size_t i = 0; i < 2; i++) {
        out[2 * i] = wasm_i64x2_shuffle(first[i], second[i], 0, 2);
        out[2 * i + 1] = wasm_i64x2_shuffle(first[i], second[i], 1, 3);
    }
}

#include "lanes/four.h"
