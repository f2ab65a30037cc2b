#define TAC_PORTABLE_LANES
#include "media/passes.h"
#include "solver/kernel.h"

const tac_media_kernel tac_portable_media_kernel = TAC_MEDIA_PASSES;

const tac_media_kernel *tac_media_kernel_of(const tac_world *world)
{
#if defined(__wasm_simd128__)
    /* The results are the same, and a page need not fetch both. */
    (void)world;
    return &tac_wide_media_kernel;
#else
#if defined(TAC_HAS_AVX2_KERNEL) || defined(TAC_HAS_FOUR_LANES)
    if (world->kernel->lanes > 1)
        return &tac_wide_media_kernel;
#endif
    (void)world;
    return &tac_portable_media_kernel;
#endif
}

const tac_grain_pair_kernel *tac_grain_pair_kernel_of(const tac_world *world)
{
#if defined(TAC_HAS_AVX2_KERNEL)
    if (world->kernel->lanes == TAC_PAIR_LANES)
        return &tac_avx512_grain_pair_kernel;
#endif
    return tac_media_kernel_of(world)->grain_pairs;
}
