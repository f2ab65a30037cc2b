/* A merge sort that allocates nothing, which qsort does not promise. Inlined so that each use gets its
 * item size and comparison built in. */
#pragma once

#include <stdbool.h>
#include <string.h>

typedef bool tac_before(const void *a, const void *b);

/* Merges the sorted runs before and after `split`. `spare` has room for the second. */
static inline __attribute__((always_inline)) void merge_runs(void *items, size_t split, size_t count,
                                                             size_t size, void *spare, tac_before *before)
{
    if (split == 0 || split == count)
        return;
    char *first = items;
    char *left = first + split * size;
    char *right = (char *)spare + (count - split) * size;
    memcpy(spare, left, (count - split) * size);
    for (char *out = first + count * size; right > (char *)spare;) {
        out -= size;
        if (left > first && before(right - size, left - size))
            memcpy(out, left -= size, size);
        else
            memcpy(out, right -= size, size);
    }
}

/* `spare` has room for half the items. */
static inline __attribute__((always_inline)) void sort_items(void *items, size_t count, size_t size,
                                                             void *spare, tac_before *before)
{
    for (size_t run = 1; run < count; run *= 2)
        for (size_t start = 0; start + run < count; start += 2 * run) {
            size_t length = count - start < 2 * run ? count - start : 2 * run;
            merge_runs((char *)items + start * size, run, length, size, spare, before);
        }
}
