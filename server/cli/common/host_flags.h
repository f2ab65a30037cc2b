/* The flags that say how to compute. None of them changes a result. */
#pragma once

#include <tactus/threads.h>

#include "terminal/flags.h"

typedef struct cli_host_options {
    uint64_t threads;
    uint32_t simd_off;
} cli_host_options;

extern const char *const cli_simd_choices[];

/* Two rows of a flag table, given the offset of a cli_host_options. */
/* clang-format off */
#define CLI_HOST_FLAGS(where)                                                                            \
    {.name = "--threads", .value = "N", .type = CLI_COUNT, .min = 1, .max = TAC_MAX_THREADS,             \
     .offset = (where) + offsetof(cli_host_options, threads), .help = "Threads that share the work."},   \
    {.name = "--simd", .type = CLI_CHOICE, .choices = cli_simd_choices,                                  \
     .offset = (where) + offsetof(cli_host_options, simd_off),                                           \
     .help = "Off uses the portable kernels, which give the same bits."}
/* clang-format on */

/* Starts the threads, or prints why not. The caller destroys the pool after the host's last world. */
cli_exit cli_start_host(const cli_host_options *options, tac_host *host, tac_thread_pool **pool);
