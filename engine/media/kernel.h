/* The passes of media that run in lanes. Their source, passes.h, is compiled once for each instruction set.
 */
#pragma once

#include "lanes/sets.h"
#include "state/world.h"

/* Each folder lists its own, in its own order. */
typedef struct tac_media_kernel {
    const struct tac_particle_kernel *particles;
    const struct tac_grain_pair_kernel *grain_pairs;
    const struct tac_deformable_kernel *deformables;
    const struct tac_grid_kernel *grids;
    const struct tac_wave_kernel *waves;
} tac_media_kernel;

extern const tac_media_kernel tac_portable_media_kernel;
extern const tac_media_kernel tac_wide_media_kernel; /* AVX2, NEON or WebAssembly SIMD */

/* Only these fill sixteen lanes. */
extern const struct tac_grain_pair_kernel tac_avx512_grain_pair_kernel;

/* With as many lanes as the world's solver has, up to eight. */
const tac_media_kernel *tac_media_kernel_of(const tac_world *world);
const struct tac_grain_pair_kernel *tac_grain_pair_kernel_of(const tac_world *world);
