#include "base/array.h"

#include <stdlib.h>

void *tac_reallocate(const tac_host *host, void *memory, size_t size)
{
    if (!memory && size == 0)
        return NULL;
    if (host->reallocate)
        return host->reallocate(host->memory_context, memory, size);
    if (size > 0)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

bool tac_resize(const tac_host *host, void *items, uint32_t *capacity, uint64_t count, size_t item_size)
{
    if (count >= TAC_NONE || count > SIZE_MAX / item_size)
        return false;

    void *memory = NULL;
    memcpy(&memory, items, sizeof memory);
    memory = tac_reallocate(host, memory, (size_t)count * item_size);
    if (!memory)
        return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = (uint32_t)count;
    return true;
}

bool tac_grow(const tac_host *host, void *items, uint32_t *capacity, uint64_t wanted, size_t item_size)
{
    uint64_t roomy = (uint64_t)*capacity + *capacity / 2 + 8;
    return tac_resize(host, items, capacity, wanted > roomy || roomy >= TAC_NONE ? wanted : roomy, item_size);
}
