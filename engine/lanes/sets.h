/* The instruction sets that kernels are compiled for. */
#pragma once

/* What media lay out for lanes is padded to a multiple of this. Only contacts, joints and pairs of particles
 * use sixteen. */
enum { TAC_MOST_LANES = 8 };

#if defined(__wasm_simd128__) || (defined(__aarch64__) && defined(__ARM_NEON))
#define TAC_HAS_FOUR_LANES
#endif
