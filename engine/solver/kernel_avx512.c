/* Compiled for AVX-512 with VBMI. It is called only once the processor is known to have them. */
#define TAC_SIXTEEN_LANES
#include "solver/link_passes.h"

const tac_kernel *tac_avx512_kernel(void)
{
    static const tac_kernel kernel = {LANES_NAME, LANES, TAC_LINK_PASSES, .narrower = tac_avx2_kernel};
    return &kernel;
}
