/* A pool of threads that serves a world's parallel_for. Link tactus::threads. */
#pragma once

#include <tactus/error.h>
#include <tactus/host.h>

enum { TAC_MAX_THREADS = 256 };

typedef struct tac_thread_pool tac_thread_pool;

/* `threads` counts the caller, who takes part in every job: 1 starts no thread. Jobs are split for that
 * many, but no more are started than there are cores, and never fewer than two. */
TAC_API tac_status tac_thread_pool_create(uint32_t threads, tac_thread_pool **pool, tac_error *error);
TAC_API void tac_thread_pool_destroy(tac_thread_pool *pool);

/* A tac_parallel_for whose context is the pool. Worlds on different threads may share a pool: a caller
 * who finds it busy does the job alone rather than wait. */
TAC_API void tac_thread_pool_run(void *pool, tac_task *task, void *job, uint32_t count, uint32_t grain);

/* Sets the host's parallel_for to the pool, which must outlive the host's worlds. */
TAC_API void tac_thread_pool_lend(tac_thread_pool *pool, tac_host *host);
