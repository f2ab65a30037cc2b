/* Compiled with -mavx2. It is called only once the processor is known to have it. */
#include "solver/passes.h"

const tac_kernel *tac_avx2_kernel(void)
{
    return &kernel;
}
