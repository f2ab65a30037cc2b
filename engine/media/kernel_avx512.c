/* Compiled for AVX-512. It is used only where the solver's kernel for that is. */
#define TAC_SIXTEEN_LANES
#include "media/kernel.h"
#include "particles/pair_passes.h"

const tac_grain_pair_kernel tac_avx512_grain_pair_kernel = TAC_GRAIN_PAIR_PASSES;
