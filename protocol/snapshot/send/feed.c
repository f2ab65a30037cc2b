#include "snapshot/send/feed.h"

#include <stdlib.h>

enum {
    /* A client that takes coded poses acknowledges, so a whole snapshot of more bytes than this is not
     * repeated before its ack has had time to come. */
    LARGE_WHOLE = 4096,
    LARGE_WHOLES_A_SECOND = 4
};

tac_feed *tac_feed_create(const tac_feed_config *config)
{
    tac_feed *feed = malloc(sizeof *feed);
    if (feed)
        *feed = (tac_feed){.config = *config};
    return feed;
}

void tac_feed_restart(tac_feed *feed)
{
    tac_drop_receipts(feed);
    free(feed->receipts.items);
    free(feed->entries.items);
    free(feed->removals.items);
    free(feed->geometry.items);
    free(feed->new_geometry.items);
    free(feed->owed.items);
    tac_buffer_free(&feed->poses);
    *feed = (tac_feed){.config = feed->config};
}

void tac_feed_destroy(tac_feed *feed)
{
    if (feed)
        tac_feed_restart(feed);
    free(feed);
}

uint64_t tac_feed_base(const tac_feed *feed, const tac_view *view)
{
    return tac_view_remembers(view, feed->base.tick) ? feed->base.tick : 0;
}

bool tac_feed_holds(const tac_feed *feed, tac_id body)
{
    const tac_entry *entry = tac_feed_find(feed, body);
    return entry && entry->held;
}

static tac_draft draft_of(tac_feed *feed, const tac_view *view, const tac_world *world, tac_buffer *out)
{
    uint64_t tick = tac_world_tick(world);
    return (tac_draft){.feed = feed, .view = view, .world = world, .tick = tick + (tick == 0), .out = out};
}

static bool commit(tac_draft *draft)
{
    return tac_note_sent(draft) && tac_settle_geometry(draft) && tac_keep_receipt(draft);
}

/* Whether a snapshot may be made now. */
static bool begin(tac_feed *feed, const tac_view *view, uint64_t tick)
{
    feed->new_geometry.count = 0;
    tac_expire_receipts(feed, view);
    return feed->base.tick > 0 || tick >= feed->next_whole_tick;
}

bool tac_feed_write(tac_feed *feed, const tac_view *view, const tac_world *world, const tac_lens *lens,
                    tac_buffer *out)
{
    uint64_t tick = tac_world_tick(world);
    if (!begin(feed, view, tick) || !tac_budget_accrue(feed, tick, view->tick_rate))
        return false;

    feed->lens_tick = lens ? tick : feed->lens_tick;
    size_t start = out->size;
    tac_draft draft = draft_of(feed, view, world, out);
    bool surveyed = tac_survey(&draft, lens);
    if (surveyed)
        tac_write_within_budget(&draft);
    if (!surveyed || out->failed || !commit(&draft)) {
        out->failed = true;
        tac_coded_destroy(draft.coded);
        tac_feed_restart(feed);
    } else if (feed->base.tick == 0 && feed->config.coded && out->size - start > LARGE_WHOLE) {
        feed->next_whole_tick = tick + view->tick_rate / LARGE_WHOLES_A_SECOND;
    }
    return true;
}

bool tac_feeds_write_alike(const tac_feed_config *a, const tac_feed_config *b)
{
    return a->spelling == b->spelling && a->coded == b->coded && a->budget == 0 && b->budget == 0 &&
           a->precision.position_bits == b->precision.position_bits &&
           a->precision.rotation_bits == b->precision.rotation_bits;
}

bool tac_feed_share(tac_feed *feed, const tac_feed *twin, const tac_view *view, const tac_world *world)
{
    uint64_t tick = tac_world_tick(world);
    const tac_receipt *last =
        twin->receipts.count > 0 ? &twin->receipts.items[twin->receipts.count - 1] : NULL;
    const tac_coded *coded = last && last->tick == tick ? last->coded : NULL;
    if (!begin(feed, view, tick) || feed->base.tick > 0 ||
        !tac_feeds_write_alike(&feed->config, &twin->config) || (feed->config.coded && !coded))
        return false;

    tac_draft draft = draft_of(feed, view, world, NULL);
    draft.coded = coded ? tac_coded_copy(coded) : NULL;
    bool sound = (!coded || draft.coded) && tac_survey(&draft, NULL);
    draft.count = feed->owed.count;
    if (sound && commit(&draft)) {
        feed->next_whole_tick = twin->next_whole_tick;
        return true;
    }
    tac_coded_destroy(draft.coded);
    tac_feed_restart(feed);
    return false;
}
