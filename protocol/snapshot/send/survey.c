/* Which bodies a client may see, which it has lost sight of, and which it is owed. */
#include "snapshot/send/feed.h"

#include <stdlib.h>

/* A pose that has not been sent counts so many times one that only waits for its ack. */
enum { NEWS_VALUE = 8 };

static void refresh(tac_draft *draft, const tac_view_body *body, tac_entry *entry)
{
    tac_rounded_pose pose =
        tac_round_pose(body->outline.id, body->numbers, body->asleep, draft->feed->config.precision);
    if (entry->described == 0 || entry->revision != body->revision) {
        entry->described = entry->changed = draft->tick;
        entry->anchor.tick = 0;
        draft->lost_descriptions |= entry->held;
    } else if (!tac_poses_equal(&pose, &entry->pose)) {
        entry->changed = draft->tick;
    }
    entry->pose = pose;
    entry->hash = tac_hash_pose(&pose);
    entry->revision = body->revision;
    entry->jumped = body->jumped;
}

static bool let_go(tac_draft *draft, tac_entry *entry)
{
    bool held = entry->held;
    entry->held = false;
    draft->lost_descriptions |= held;
    return !held || TAC_LIST_ADD(draft->feed->removals, ((tac_removal){entry->pose.id, draft->tick}));
}

/* A whole snapshot replaces all that the client has. Nothing accumulates from one to the next, so under a
 * budget they carry the same bodies until one is acknowledged. */
static void weigh(tac_draft *draft, const tac_view_body *body, uint64_t weight, tac_entry *entry)
{
    draft->checksum += entry->hash + body->data_hash;
    if (draft->feed->base.tick == 0) {
        entry->confirmed = entry->anchor.tick = 0;
        entry->priority = weight;
    } else if (entry->confirmed < entry->changed) {
        entry->priority += entry->sent < entry->changed ? weight * NEWS_VALUE : weight;
    }
}

/* Entries before `kept` are done, those from `next` to `known` are still to be met, and new ones follow. */
typedef struct walk {
    size_t kept, next, known;
} walk;

static bool pass_lost_entries(tac_draft *draft, tac_id before, walk *at)
{
    tac_entry *entries = draft->feed->entries.items;
    for (; at->next < at->known && entries[at->next].pose.id < before; at->next++)
        if (!let_go(draft, &entries[at->next]))
            return false;
    return true;
}

static bool meet(tac_draft *draft, const tac_view_body *body, const tac_lens *lens, walk *at)
{
    tac_feed *feed = draft->feed;
    if (!pass_lost_entries(draft, body->outline.id, at))
        return false;
    tac_entry *entries = feed->entries.items;
    bool is_known = at->next < at->known && entries[at->next].pose.id == body->outline.id;
    uint32_t weight =
        lens ? lens->weigh(lens->context, &body->outline, is_known && entries[at->next].held) : 1;
    if (weight == 0)
        return true;

    tac_entry *entry = NULL;
    if (is_known) {
        entry = &entries[at->kept];
        if (at->kept++ != at->next++)
            *entry = entries[at->next - 1];
    } else if (TAC_LIST_ADD(feed->entries, (tac_entry){0})) {
        entry = &feed->entries.items[feed->entries.count - 1];
    } else {
        return false;
    }
    if (!is_known || body->changed > feed->updates)
        refresh(draft, body, entry);
    weigh(draft, body, weight, entry);
    return true;
}

/* Both runs rise by id, so they are merged from the back. */
static bool merge_new_entries(tac_feed *feed, walk at)
{
    tac_entry *entries = feed->entries.items;
    size_t added = feed->entries.count - at.known;
    feed->entries.count = at.kept + added;
    if (added == 0 || at.known == 0)
        return true;
    tac_entry *fresh = malloc(added * sizeof *fresh);
    if (!fresh)
        return false;
    memcpy(fresh, entries + at.known, added * sizeof *fresh);
    for (size_t to = feed->entries.count; added > 0;) {
        bool old_is_last = at.kept > 0 && entries[at.kept - 1].pose.id > fresh[added - 1].pose.id;
        entries[--to] = old_is_last ? entries[--at.kept] : fresh[--added];
    }
    free(fresh);
    return true;
}

bool tac_survey(tac_draft *draft, const tac_lens *lens)
{
    tac_feed *feed = draft->feed;
    walk at = {.known = feed->entries.count};
    draft->checksum = draft->view->world_data_hash;
    for (size_t i = 0; i < draft->view->bodies.count; i++)
        if (!meet(draft, &draft->view->bodies.items[i], lens, &at))
            return false;
    if (!pass_lost_entries(draft, UINT64_MAX, &at) || !merge_new_entries(feed, at))
        return false;
    feed->updates = draft->view->updates;

    feed->owed.count = 0;
    for (size_t i = 0; i < feed->entries.count; i++) {
        tac_entry *entry = &feed->entries.items[i];
        if (entry->confirmed < entry->changed && !TAC_LIST_ADD(feed->owed, entry))
            return false;
    }
    return true;
}

static void drop_settled_removals(const tac_draft *draft)
{
    tac_feed *feed = draft->feed;
    size_t kept = 0;
    for (size_t i = 0; i < feed->removals.count; i++) {
        tac_removal removal = feed->removals.items[i];
        if (removal.tick > feed->base.tick && tac_view_remembers(draft->view, removal.tick) &&
            !tac_feed_holds(feed, removal.id))
            feed->removals.items[kept++] = removal;
    }
    feed->removals.count = kept;
}

bool tac_note_sent(tac_draft *draft)
{
    tac_feed *feed = draft->feed;
    for (size_t i = 0; i < draft->count; i++) {
        tac_entry *entry = feed->owed.items[i];
        if (entry->sent < entry->described && !tac_note_geometry(draft, entry->pose.id))
            return false;
        entry->held = true;
        entry->chosen = false;
        entry->sent = draft->tick;
        entry->priority = 0;
    }
    /* What a whole snapshot leaves out is taken from the client, and earlier ones no longer vouch for it. */
    for (size_t i = draft->count; feed->base.tick == 0 && i < feed->owed.count; i++) {
        tac_entry *entry = feed->owed.items[i];
        entry->described = entry->changed = draft->tick + 1;
        if (!let_go(draft, entry))
            return false;
    }
    drop_settled_removals(draft);
    return true;
}
