/* Compiled with -mavx2. It is used only once the processor is known to have it. */
#include "media/passes.h"

const tac_media_kernel tac_wide_media_kernel = TAC_MEDIA_PASSES;
