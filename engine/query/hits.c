#include "query/hits.h"

static bool comes_before(const tac_hit *a, const tac_hit *b)
{
    if (a->distance != b->distance)
        return a->distance < b->distance;
    if (a->depth != b->depth)
        return a->depth > b->depth;
    return a->body != b->body ? a->body < b->body : a->shape < b->shape;
}

static void replace_top(tac_hit *hits, uint32_t count, const tac_hit *hit)
{
    uint64_t at = 0;
    for (uint64_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && comes_before(&hits[child], &hits[child + 1]);
        if (!comes_before(hit, &hits[child]))
            break;
        hits[at] = hits[child];
        at = child;
    }
    hits[at] = *hit;
}

void tac_keep_hit(tac_hit *hits, uint32_t capacity, uint32_t *count, const tac_hit *hit)
{
    if (*count == capacity) {
        if (capacity > 0 && comes_before(hit, &hits[0]))
            replace_top(hits, capacity, hit);
        return;
    }
    uint32_t at = (*count)++;
    for (; at > 0 && comes_before(&hits[(at - 1) / 2], hit); at = (at - 1) / 2)
        hits[at] = hits[(at - 1) / 2];
    hits[at] = *hit;
}

void tac_sort_hits(tac_hit *hits, uint32_t count)
{
    while (count > 1) {
        const tac_hit displaced = hits[--count];
        hits[count] = hits[0];
        replace_top(hits, count, &displaced);
    }
}
