/* NEON and WebAssembly SIMD. A program that is compiled for either can count on it. */
#include "solver/kernel.h"

#if defined(TAC_HAS_FOUR_LANES)
#include "solver/passes.h"

const tac_kernel *tac_four_lane_kernel(void)
{
    return &kernel;
}
#endif
