#include "base/scratch.h"

#include "base/array.h"

bool tac_scratch_reserve(tac_scratch *scratch, const tac_host *host, uint64_t size)
{
    size += TAC_CACHE_LINE; /* for alignment */
    if (size <= scratch->size)
        return true;
    size += size / 2;
    if ((size_t)size != size)
        return false;

    /* Not reallocated: there is nothing to keep, and a copy would touch every page. */
    tac_reallocate(host, scratch->memory, 0);
    scratch->memory = tac_reallocate(host, NULL, (size_t)size);
    scratch->size = scratch->memory ? (size_t)size : 0;
    return scratch->memory != NULL;
}
