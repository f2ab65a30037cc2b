/* Working memory that holds nothing from one use to the next. */
#pragma once

#include <tactus/host.h>

typedef struct tac_scratch {
    char *memory;
    size_t size;
} tac_scratch;

/* Hands out parts of a scratch, each on its own cache lines. One that starts from zero only adds up sizes,
 * so one function can both measure and lay out. */
typedef struct tac_carver {
    char *memory;
    uint64_t used;
    bool has_memory;
} tac_carver;

enum { TAC_CACHE_LINE = 64 };

/* Asks for memory that will soon be read. gcc drops a call to a function that does nothing else, so this
 * and any such caller must be inlined. */
static inline __attribute__((always_inline)) void prefetch(const void *memory, size_t size)
{
#pragma GCC unroll 8
    for (size_t at = 0; at < size; at += TAC_CACHE_LINE)
        __builtin_prefetch((const char *)memory + at);
}

static inline void *carve(tac_carver *carver, uint64_t count, size_t item_size)
{
    void *part = carver->has_memory ? carver->memory + carver->used : NULL;
    carver->used += (count * item_size + TAC_CACHE_LINE - 1) / TAC_CACHE_LINE * TAC_CACHE_LINE;
    return part;
}

bool tac_scratch_reserve(tac_scratch *scratch, const tac_host *host, uint64_t size);

static inline tac_carver carver_of(const tac_scratch *scratch)
{
    return (tac_carver){scratch->memory + (0 - (uintptr_t)scratch->memory) % TAC_CACHE_LINE, 0, true};
}
