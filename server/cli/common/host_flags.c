#include "common/host_flags.h"

const char *const cli_simd_choices[] = {"on", "off", NULL};

cli_exit cli_start_host(const cli_host_options *options, tac_host *host, tac_thread_pool **pool)
{
    tac_error error;
    if (tac_thread_pool_create((uint32_t)options->threads, pool, &error) != TAC_OK)
        return cli_fail("--threads", &error);
    *host = tac_host_default();
    host->portable = options->simd_off != 0;
    tac_thread_pool_lend(*pool, host);
    return CLI_SUCCESS;
}
