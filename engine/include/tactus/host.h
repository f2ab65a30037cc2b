/* What the program around a world lends it. None of it can change a result. */
#pragma once

#include <tactus/base.h>

/* Does items `begin` to `end` - 1 of a job. */
typedef void tac_task(void *job, uint32_t begin, uint32_t end);

/* Must call `task` on ranges that cover 0 to `count` - 1 once each, on any threads and in any order,
 * and return when all are done. A range shorter than `grain` is not worth a thread. A task never calls
 * parallel_for itself. */
typedef void tac_parallel_for(void *context, tac_task *task, void *job, uint32_t count, uint32_t grain);

/* The stages of a step, in order. A later release may add others, with higher numbers. */
typedef enum tac_stage {
    TAC_STAGE_NONE = -1,
    TAC_STAGE_PAIRS = 0,
    TAC_STAGE_COLLIDE = 1,
    TAC_STAGE_FORCES = 2,
    TAC_STAGE_ISLANDS = 3,
    TAC_STAGE_SOLVE = 4,
    TAC_STAGE_SWEEP = 5,
    TAC_STAGE_SLEEP = 6,
    TAC_STAGE_EVENTS = 7,
    TAC_STAGE_BOUNDS = 8,
    TAC_STAGE_CHECKSUM = 9,
    TAC_STAGE_MEDIA = 10
} tac_stage;

TAC_API const char *tac_stage_name(tac_stage stage);

typedef struct tac_host {
    uint32_t size;
    bool portable;  /* use the portable kernels even where the processor has faster ones */
    bool no_avx512; /* use AVX2 in its place */

    tac_parallel_for *parallel_for; /* NULL: everything runs on the calling thread */
    void *parallel_context;

    /* Called as each stage begins, and with TAC_STAGE_NONE when the last has ended. For profilers. */
    void (*on_stage)(void *context, tac_stage stage);
    void *stage_context;

    /* As realloc, except that size 0 frees. Called from the calling thread only. NULL: the C library. */
    void *(*reallocate)(void *context, void *memory, size_t size);
    void *memory_context;
} tac_host;

static inline tac_host tac_host_default(void)
{
    tac_host host = {sizeof host, false, false, NULL, NULL, NULL, NULL, NULL, NULL};
    return host;
}
