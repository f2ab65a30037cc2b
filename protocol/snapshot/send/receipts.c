/* The snapshots that wait for an ack, and what an ack proves. */
#include "snapshot/send/feed.h"

#include <stdlib.h>

enum {
    /* Once the receipts list this many bodies, only a few more are kept each second. That bounds what a
     * client costs by not acknowledging, and one that is far away still gets a base. */
    MANY_BODIES = 1 << 17,
    SPARSE_RECEIPTS_A_SECOND = 2
};

static void free_receipt(tac_receipt *receipt)
{
    free(receipt->bodies);
    tac_coded_destroy(receipt->coded);
    *receipt = (tac_receipt){0};
}

static void remove_first(tac_feed *feed, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free_receipt(&feed->receipts.items[i]);
    feed->receipts.count -= count;
    if (count > 0)
        memmove(feed->receipts.items, feed->receipts.items + count,
                feed->receipts.count * sizeof(tac_receipt));
}

void tac_drop_receipts(tac_feed *feed)
{
    free_receipt(&feed->base);
    remove_first(feed, feed->receipts.count);
}

/* The client may have applied it, so the anchors of its bodies are in doubt until a later one is confirmed.
 */
static void give_up_on(tac_feed *feed, const tac_receipt *receipt)
{
    for (size_t i = 0; receipt->coded && i < receipt->count; i++) {
        tac_entry *entry = tac_feed_find(feed, receipt->bodies[i]);
        if (entry && entry->forgotten < receipt->tick)
            entry->forgotten = receipt->tick;
    }
}

/* A receipt's bodies rise by id, so each is most often the entry after the last. That may be NULL. */
static tac_entry *find_after(const tac_feed *feed, tac_entry *last, tac_id id)
{
    bool is_next = last && last + 1 < feed->entries.items + feed->entries.count && last[1].pose.id == id;
    return is_next ? last + 1 : tac_feed_find(feed, id);
}

static void confirm(tac_feed *feed, const tac_receipt *receipt)
{
    tac_entry *entry = NULL;
    for (size_t i = 0; i < receipt->count; i++) {
        entry = find_after(feed, entry, receipt->bodies[i]);
        if (!entry || receipt->tick < entry->described)
            continue;
        entry->confirmed = receipt->tick;
        if (receipt->coded)
            entry->anchor = receipt->coded->bodies.items[i].motion;
    }
}

/* Tick 0 stands for no ack, so a snapshot of that tick is never a base. */
bool tac_ack_covers(tac_ack ack, uint64_t tick)
{
    uint64_t age = ack.tick - tick;
    return tick > 0 && tick <= ack.tick &&
           (age == 0 || (age <= TAC_SEEN_TICKS && (ack.seen >> (age - 1) & 1)));
}

static bool is_covered_by_all(const tac_ack *acks, size_t count, uint64_t tick)
{
    for (size_t i = 0; i < count; i++)
        if (!tac_ack_covers(acks[i], tick))
            return false;
    return count > 0;
}

static bool is_known_lost(const tac_ack *acks, size_t count, uint64_t tick)
{
    for (size_t i = 0; i < count; i++)
        if (tac_ack_covers(acks[i], tick) || acks[i].tick - tick > TAC_SEEN_TICKS)
            return false;
    return true;
}

void tac_feed_acknowledge_all(tac_feed *feed, const tac_ack *acks, size_t count)
{
    tac_receipt *receipts = feed->receipts.items;
    size_t settled = feed->receipts.count;
    while (settled > 0 && !is_covered_by_all(acks, count, receipts[settled - 1].tick))
        settled--;
    if (settled == 0)
        return;
    for (size_t i = 0; i < settled; i++) {
        if (is_covered_by_all(acks, count, receipts[i].tick))
            confirm(feed, &receipts[i]);
        else if (!is_known_lost(acks, count, receipts[i].tick))
            give_up_on(feed, &receipts[i]);
    }
    tac_receipt old_base = feed->base;
    feed->base = receipts[settled - 1];
    receipts[settled - 1] = old_base;
    remove_first(feed, settled);
}

void tac_feed_acknowledge(tac_feed *feed, uint64_t tick, uint64_t seen)
{
    tac_feed_acknowledge_all(feed, &(tac_ack){tick, seen}, 1);
}

uint64_t tac_feed_last_unacknowledged(const tac_feed *feed, uint64_t tick)
{
    size_t count = feed->receipts.count;
    while (count > 0 && feed->receipts.items[count - 1].tick > tick)
        count--;
    return count > 0 ? feed->receipts.items[count - 1].tick : 0;
}

void tac_expire_receipts(tac_feed *feed, const tac_view *view)
{
    if (feed->base.tick > 0 && !tac_view_remembers(view, feed->base.tick))
        tac_drop_receipts(feed);
    size_t count = 0;
    while (count < feed->receipts.count && !tac_view_remembers(view, feed->receipts.items[count].tick))
        count++;
    for (size_t i = 0; i < count; i++)
        give_up_on(feed, &feed->receipts.items[i]);
    remove_first(feed, count);
}

static bool is_worth_keeping(const tac_draft *draft)
{
    const tac_feed *feed = draft->feed;
    size_t listed = 0;
    for (size_t i = 0; i < feed->receipts.count; i++)
        listed += feed->receipts.items[i].count;
    return listed < MANY_BODIES || draft->tick - feed->receipts.items[feed->receipts.count - 1].tick >=
                                       draft->view->tick_rate / SPARSE_RECEIPTS_A_SECOND;
}

bool tac_keep_receipt(tac_draft *draft)
{
    tac_feed *feed = draft->feed;
    tac_id *bodies = TAC_LIST_RESERVE(feed->receipts, 1) ? calloc(draft->count + 1, sizeof *bodies) : NULL;
    if (!bodies)
        return false;
    for (size_t i = 0; i < draft->count; i++)
        bodies[i] = feed->owed.items[i]->pose.id;
    tac_receipt receipt = {tac_world_tick(draft->world), bodies, draft->count, draft->coded};
    draft->coded = NULL;
    if (is_worth_keeping(draft)) {
        feed->receipts.items[feed->receipts.count++] = receipt;
    } else {
        give_up_on(feed, &receipt);
        free_receipt(&receipt);
    }
    return true;
}
