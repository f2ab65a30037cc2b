#include "query/hits.h"

#include <tactus/internal/world.h>

static bool comes_before(const tac_hit *a, const tac_hit *b)
{
    if (a->distance != b->distance)
        return a->distance < b->distance;
    if (a->depth != b->depth)
        return a->depth > b->depth;
    return a->body != b->body ? a->body < b->body : a->shape < b->shape;
}

/* A program of an earlier release has smaller hits. They hold all that the order depends on. */
static tac_hit *hit_at(const tac_answer *answer, uint64_t index)
{
    return (tac_hit *)(void *)((char *)answer->hits + index * answer->hit_size);
}

static void put(const tac_answer *answer, uint64_t index, const tac_hit *hit)
{
    memcpy(hit_at(answer, index), hit, answer->hit_size);
}

static void replace_top(const tac_answer *answer, uint32_t count, const tac_hit *hit)
{
    uint64_t at = 0;
    for (uint64_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && comes_before(hit_at(answer, child), hit_at(answer, child + 1));
        if (!comes_before(hit, hit_at(answer, child)))
            break;
        put(answer, at, hit_at(answer, child));
        at = child;
    }
    put(answer, at, hit);
}

void tac_keep_hit(tac_answer *answer, uint32_t capacity, const tac_hit *hit)
{
    if (answer->count == capacity) {
        if (capacity > 0 && comes_before(hit, hit_at(answer, 0)))
            replace_top(answer, capacity, hit);
        return;
    }
    uint32_t at = answer->count++;
    for (; at > 0 && comes_before(hit_at(answer, (at - 1) / 2), hit); at = (at - 1) / 2)
        put(answer, at, hit_at(answer, (at - 1) / 2));
    put(answer, at, hit);
}

void tac_sort_hits(tac_answer *answer)
{
    for (uint32_t count = answer->count; count > 1;) {
        tac_hit displaced = {0};
        memcpy(&displaced, hit_at(answer, --count), answer->hit_size);
        put(answer, count, hit_at(answer, 0));
        replace_top(answer, count, &displaced);
    }
}

tac_status tac_answer_check(const tac_answer *answer, tac_error *error)
{
    if (answer->size > sizeof *answer || answer->hit_size > sizeof(tac_hit))
        return tac_fail(error, TAC_ERROR_VERSION, "size",
                        "this answer was made for a later release than " TAC_VERSION);
    /* The last fields of release 1.0. */
    if (answer->size <= offsetof(tac_answer, work_left) || answer->hit_size <= offsetof(tac_hit, inside))
        return tac_fail(error, TAC_ERROR_INVALID, "size",
                        "is not set; start each answer from tac_answer_into");
    if (answer->capacity > 0 && !answer->hits)
        return tac_fail(error, TAC_ERROR_INVALID, "hits", "is NULL, so the capacity must be 0");
    return TAC_OK;
}
