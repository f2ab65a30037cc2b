/* Filling a snapshot by priority, after Glenn Fiedler's priority accumulator. What a body costs is known only
 * once it is coded, so a snapshot that comes out too large is written again with fewer. */
#include "snapshot/send/feed.h"

#include <stdlib.h>

/* The first try is by the last snapshot's bytes for each body, with one more of this size for when it had
 * none. */
enum { USUAL_BODY_SIZE = 4 };

/* What one snapshot leaves over, the next may use, but no more is saved up. */
bool tac_budget_accrue(tac_feed *feed, uint64_t tick, uint32_t tick_rate)
{
    uint64_t ticks = feed->last_tick > 0 && tick > feed->last_tick ? tick - feed->last_tick : 1;
    feed->last_tick = tick;
    if (feed->config.budget == 0)
        return true;
    int64_t earned = (int64_t)(feed->config.budget * (ticks < tick_rate ? ticks : tick_rate));
    feed->credit = earned + (feed->credit < earned ? feed->credit : earned);
    return feed->credit > 0;
}

static int compare_places(const void *first, const void *second)
{
    const tac_entry *a = *(const tac_entry_pointer *)first, *b = *(const tac_entry_pointer *)second;
    return (a > b) - (a < b);
}

static int compare_priorities(const void *first, const void *second)
{
    const tac_entry *a = *(const tac_entry_pointer *)first, *b = *(const tac_entry_pointer *)second;
    if (a->priority != b->priority)
        return a->priority > b->priority ? -1 : 1;
    return compare_places(first, second);
}

/* Chooses `count` of the first `among`, which rise by id. */
static void choose(tac_draft *draft, size_t count, size_t among)
{
    tac_entry_pointer *owed = draft->feed->owed.items;
    if (count < among) {
        qsort((void *)owed, among, sizeof *owed, compare_priorities);
        qsort((void *)owed, count, sizeof *owed, compare_places);
    }
    for (size_t i = 0; i < among; i++)
        owed[i]->chosen = i < count;
    draft->count = count;
}

/* How many bodies fit, if `count` of them took `size` bytes. One always goes, so that all do in the end. */
static size_t scale(size_t count, size_t size, uint64_t allowance, size_t most)
{
    uint64_t fitting = count * allowance / size;
    fitting += fitting == 0;
    return fitting < most ? (size_t)fitting : most;
}

void tac_write_within_budget(tac_draft *draft)
{
    tac_feed *feed = draft->feed;
    size_t owed = feed->owed.count, start = draft->out->size;
    if (feed->config.budget == 0) {
        choose(draft, owed, owed);
        tac_write_snapshot(draft);
        return;
    }

    uint64_t allowance = (uint64_t)feed->credit / draft->view->tick_rate;
    choose(draft, scale(feed->last_count + 1, feed->last_size + USUAL_BODY_SIZE, allowance, owed), owed);
    for (;;) {
        tac_write_snapshot(draft);
        size_t size = draft->out->size - start - TAC_FRAME_HEADER_SIZE;
        if (draft->out->failed)
            return;
        if (size <= allowance || draft->count <= 1) {
            feed->credit -= (int64_t)size * draft->view->tick_rate;
            feed->last_count = draft->count;
            feed->last_size = size;
            return;
        }
        draft->out->size = start;
        choose(draft, scale(draft->count, size, allowance, draft->count - 1), draft->count);
    }
}
