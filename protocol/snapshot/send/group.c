/* One feed for several clients that see everything. It stands for a client that has only what they all have.
 */
#include "snapshot/send/feed.h"

#include <stdlib.h>

static bool is_of_tick(const tac_feed *feed, uint64_t tick)
{
    for (size_t i = 0; i < feed->receipts.count; i++)
        if (feed->receipts.items[i].tick == tick)
            return true;
    return feed->base.tick == tick;
}

static uint64_t last_sent(const tac_feed *feed)
{
    return feed->receipts.count > 0 ? feed->receipts.items[feed->receipts.count - 1].tick : feed->base.tick;
}

/* The group's snapshots carry all that has changed since its base. That is enough for a client which has a
 * later state, if since then both have been shown everything, and it no tick that the group was not. */
bool tac_feed_can_join(const tac_feed *feed, const tac_feed *group)
{
    bool can = tac_feeds_write_alike(&feed->config, &group->config) && group->base.tick > feed->lens_tick &&
               group->base.tick > group->lens_tick && is_of_tick(group, feed->base.tick) &&
               last_sent(feed) == last_sent(group);
    for (size_t i = 0; can && i < feed->receipts.count; i++)
        can = is_of_tick(group, feed->receipts.items[i].tick);
    return can;
}

static void forget_coded(tac_receipt *receipt)
{
    tac_coded_destroy(receipt->coded);
    receipt->coded = NULL;
}

void tac_feed_code_afresh(tac_feed *feed)
{
    feed->parted_tick = last_sent(feed);
    forget_coded(&feed->base);
    for (size_t i = 0; i < feed->receipts.count; i++)
        forget_coded(&feed->receipts.items[i]);
    for (size_t i = 0; i < feed->entries.count; i++)
        feed->entries.items[i].anchor.tick = 0;
}

#define COPY_LIST(to, from)                \
    (TAC_LIST_RESERVE(to, (from).count) && \
     ((from).count == 0 ||                 \
      (memcpy((to).items, (from).items, ((to).count = (from).count) * sizeof *(to).items), true)))

tac_coded *tac_coded_copy(const tac_coded *original)
{
    tac_coded *copy = tac_coded_create(original->tick, original);
    if (!copy || COPY_LIST(copy->bodies, original->bodies))
        return copy;
    tac_coded_destroy(copy);
    return NULL;
}

/* `to` must be freed even after a failure. */
static bool copy_receipt(tac_receipt *to, const tac_receipt *from)
{
    *to = (tac_receipt){from->tick, calloc(from->count + 1, sizeof *from->bodies), from->count,
                        from->coded ? tac_coded_copy(from->coded) : NULL};
    if (to->bodies && from->count > 0)
        memcpy(to->bodies, from->bodies, from->count * sizeof *from->bodies);
    return to->bodies && !to->coded == !from->coded;
}

void tac_feed_copy(tac_feed *to, const tac_feed *from)
{
    tac_feed_restart(to);
    to->updates = from->updates;
    to->last_tick = from->last_tick;
    to->lens_tick = from->lens_tick;
    to->parted_tick = from->parted_tick;
    bool whole = COPY_LIST(to->entries, from->entries) && COPY_LIST(to->removals, from->removals) &&
                 COPY_LIST(to->geometry, from->geometry) && copy_receipt(&to->base, &from->base) &&
                 TAC_LIST_RESERVE(to->receipts, from->receipts.count);
    for (size_t i = 0; whole && i < from->receipts.count; i++)
        whole = copy_receipt(&to->receipts.items[to->receipts.count++], &from->receipts.items[i]);
    if (!whole)
        tac_feed_restart(to);
}
