/* NEON and WebAssembly SIMD. */
#include "media/kernel.h"

#if defined(TAC_HAS_FOUR_LANES)
#include "media/passes.h"

const tac_media_kernel tac_wide_media_kernel = TAC_MEDIA_PASSES;
#endif
