#define TAC_PORTABLE_LANES
#include "solver/passes.h"

const tac_kernel *tac_portable_kernel(void)
{
    return &kernel;
}

const tac_kernel *tac_choose_kernel(const tac_host *host)
{
    bool portable = host->portable;
#if defined(TAC_HAS_AVX2_KERNEL)
    if (!portable && !host->shuns_avx512 && __builtin_cpu_supports("avx512vbmi") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq"))
        return tac_avx512_kernel();
    if (!portable && __builtin_cpu_supports("avx2"))
        return tac_avx2_kernel();
#elif defined(TAC_HAS_FOUR_LANES)
    if (!portable)
        return tac_four_lane_kernel();
#endif
    (void)portable;
    return tac_portable_kernel();
}
