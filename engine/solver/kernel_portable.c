#define TAC_PORTABLE_LANES
#include "solver/passes.h"

const tac_kernel *tac_portable_kernel(void)
{
    return &kernel;
}

#if defined(TAC_HAS_AVX2_KERNEL)
/* Each set that the kernel is compiled with: a virtual machine can hide any one of them. */
static bool has_avx512(void)
{
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512vbmi");
}
#endif

const tac_kernel *tac_choose_kernel(const tac_host *host)
{
    bool portable = host->portable;
#if defined(TAC_HAS_AVX2_KERNEL)
    if (!portable && __builtin_cpu_supports("avx2"))
        return !host->no_avx512 && has_avx512() ? tac_avx512_kernel() : tac_avx2_kernel();
#elif defined(TAC_HAS_FOUR_LANES)
    if (!portable)
        return tac_four_lane_kernel();
#endif
    (void)portable;
    return tac_portable_kernel();
}
