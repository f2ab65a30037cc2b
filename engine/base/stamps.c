#include "base/stamps.h"

#include "base/scratch.h"

static uint32_t pages_for(uint32_t runs)
{
    return (runs + TAC_STAMPS_IN_PAGE - 1) / TAC_STAMPS_IN_PAGE;
}

static bool reserve_runs(tac_stamps *stamps, const tac_host *host, uint32_t runs)
{
    return TAC_RESERVE(host, stamps->of_runs, runs) && TAC_RESERVE(host, stamps->of_pages, pages_for(runs));
}

bool tac_extend_stamps(tac_stamps *stamps, const tac_host *host, uint32_t count, size_t item_size,
                       uint64_t now)
{
    stamps->now = now;
    uint32_t runs = count / items_in_run(item_size);
    if (!reserve_runs(stamps, host, runs))
        return false;
    while (stamps->of_runs.count < runs)
        stamp_run(stamps, stamps->of_runs.count++);
    stamps->of_pages.count = pages_for(stamps->of_runs.count);
    return true;
}

bool tac_reserve_stamps_like(tac_stamps *to, const tac_host *host, const tac_stamps *from)
{
    return reserve_runs(to, host, from->of_runs.count);
}

void tac_release_stamps(tac_stamps *stamps, const tac_host *host)
{
    TAC_RELEASE(host, stamps->of_runs);
    TAC_RELEASE(host, stamps->of_pages);
}

static void copy_range(void *to, const void *from, size_t begin, size_t end, size_t item_size)
{
    if (begin < end)
        memcpy((char *)to + begin * item_size, (const char *)from + begin * item_size,
               (end - begin) * item_size);
}

static uint32_t fewer(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* The first run from `run` on whose stamps differ, or `end`. */
static uint32_t next_changed(const tac_stamps *a, const tac_stamps *b, uint32_t run, uint32_t end)
{
    for (; run < end; run++) {
        if (run % TAC_STAMPS_IN_PAGE == 0) {
            uint32_t page = run / TAC_STAMPS_IN_PAGE;
            while (page < pages_for(end) && a->of_pages.items[page] == b->of_pages.items[page])
                page++;
            run = page * TAC_STAMPS_IN_PAGE;
        }
        if (run >= end || a->of_runs.items[run] != b->of_runs.items[run])
            break;
    }
    return fewer(run, end);
}

void tac_copy_changed(void *to_items, tac_stamps *to, const void *from_items, const tac_stamps *from,
                      uint32_t count, size_t item_size)
{
    uint32_t in_run = items_in_run(item_size);
    uint32_t shared = fewer(to->of_runs.count, from->of_runs.count);
    for (uint32_t run = next_changed(to, from, 0, shared); run < shared;) {
        uint32_t first = run;
        for (; run < shared && to->of_runs.items[run] != from->of_runs.items[run]; run++)
            to->of_runs.items[run] = from->of_runs.items[run];
        uint32_t end = fewer(run * in_run, count);
        run = next_changed(to, from, run, shared);
        if (run < count / in_run) {
            prefetch((char *)to_items + (size_t)run * in_run * item_size, in_run * item_size);
            prefetch((const char *)from_items + (size_t)run * in_run * item_size, in_run * item_size);
        }
        copy_range(to_items, from_items, (size_t)first * in_run, end, item_size);
    }
    copy_range(to_items, from_items, (size_t)shared * in_run, count, item_size);
    copy_range(to->of_runs.items, from->of_runs.items, shared, from->of_runs.count, sizeof(uint64_t));
    copy_range(to->of_pages.items, from->of_pages.items, 0, from->of_pages.count, sizeof(uint64_t));
    to->of_runs.count = from->of_runs.count;
    to->of_pages.count = from->of_pages.count;
}
