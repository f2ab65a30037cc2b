#include "watch/viewer.h"

#include <stdlib.h>

tac_viewer *tac_viewer_create(const tac_feed_config *config, const tac_grants *grants)
{
    tac_viewer *viewer = malloc(sizeof *viewer);
    tac_feed *feed = viewer ? tac_feed_create(config) : NULL;
    if (!feed) {
        free(viewer);
        return NULL;
    }
    *viewer = (tac_viewer){.references = 1, .config = *config, .feed = feed, .sight = tac_sight_of(grants)};
    return viewer;
}

void tac_viewer_release(tac_viewer *viewer)
{
    if (!viewer || --viewer->references > 0)
        return;
    tac_feed_destroy(viewer->feed);
    tac_sight_free(&viewer->sight);
    free(viewer->hidden.items);
    free(viewer);
}

void tac_viewer_end_turn(tac_viewer *viewer)
{
    tac_packet_release(viewer->snapshot);
    tac_packet_release(viewer->geometry);
    tac_packet_release(viewer->events);
    viewer->snapshot = viewer->geometry = viewer->events = NULL;
    viewer->made_snapshot = viewer->made_geometry = viewer->made_whole = viewer->made_events = false;
    viewer->wants_media = viewer->made_media = false;
}

/* A body that is lent to all is nobody's own. */
static bool aim(tac_sight *sight, const tac_scenery *scenery)
{
    sight->controlled.count = 0;
    for (size_t i = 0; i < scenery->loans->count; i++) {
        const tac_loan *loan = &scenery->loans->items[i];
        if (loan->to == sight->issuer && !TAC_LIST_ADD(sight->controlled, loan->body))
            return false;
    }
    return tac_sight_aim(sight, scenery->view);
}

typedef struct witness {
    const tac_viewer *viewer;
    const tac_view *view;
} witness;

/* A body that the client still holds may be seen to go, but nothing more is told of it. */
static bool may_be_named(const witness *w, tac_id id, bool is_parting)
{
    if (id == TAC_NO_ID)
        return true;
    bool held = tac_feed_holds(w->viewer->feed, id);
    const tac_outline *body = tac_view_outline_from(w->view, id);
    if (!body || body->id != id)
        return held;
    return (held && is_parting) || tac_sight_shows(&w->viewer->sight, body, held);
}

static bool is_witnessed(const void *context, const tac_event *event)
{
    bool is_parting = event->type == TAC_EVENT_TRIGGER_EXIT || event->type == TAC_EVENT_CONTACT_END;
    return may_be_named(context, event->body, is_parting) &&
           may_be_named(context, event->other, is_parting) &&
           may_be_named(context, event->trigger, is_parting);
}

static void make_events(tac_viewer *viewer, const tac_scenery *scenery)
{
    const witness w = {viewer, scenery->view};
    tac_buffer frame = {0};
    tac_events_write(scenery->world, &(tac_event_filter){is_witnessed, &w}, viewer->config.spelling, &frame);
    viewer->made_events = frame.size > 0 || frame.failed;
    viewer->events = viewer->made_events ? tac_packet_adopt(&frame) : NULL;
}

static uint32_t weigh(const void *sight, const tac_outline *body, bool held)
{
    return tac_sight_weigh(sight, body, held);
}

static uint32_t show(const void *sight, const tac_outline *body, bool held)
{
    return tac_sight_shows(sight, body, held);
}

static void offer(tac_originals *originals, const tac_viewer *viewer)
{
    if (originals->count < TAC_MOST_ORIGINALS)
        originals->items[originals->count++] = viewer;
}

static void make_snapshot(tac_viewer *viewer, tac_scenery *scenery, const tac_lens *lens)
{
    for (size_t i = 0; !lens && i < scenery->wholes.count; i++) {
        const tac_viewer *twin = scenery->wholes.items[i];
        if (tac_feed_share(viewer->feed, twin->feed, scenery->view, scenery->world)) {
            viewer->made_snapshot = true;
            viewer->snapshot = tac_packet_share(twin->snapshot);
            return;
        }
    }
    tac_buffer frame = {0};
    viewer->made_snapshot = tac_feed_write(viewer->feed, scenery->view, scenery->world, lens, &frame);
    viewer->made_whole = viewer->made_snapshot && tac_feed_base(viewer->feed, scenery->view) == 0;
    viewer->snapshot = viewer->made_snapshot ? tac_packet_adopt(&frame) : NULL;
    if (!lens && viewer->made_whole && viewer->snapshot)
        offer(&scenery->wholes, viewer);
}

static void make_geometry(tac_viewer *viewer, tac_scenery *scenery)
{
    viewer->made_geometry = true;
    for (size_t i = 0; i < scenery->geometry.count; i++) {
        if (tac_feeds_owe_same_geometry(viewer->feed, scenery->geometry.items[i]->feed)) {
            viewer->geometry = tac_packet_share(scenery->geometry.items[i]->geometry);
            return;
        }
    }
    tac_buffer frames = {0};
    tac_feed_write_geometry(viewer->feed, scenery->world, &frames);
    viewer->geometry = tac_packet_adopt(&frames);
    offer(&scenery->geometry, viewer);
}

void tac_viewer_serve(tac_viewer *viewer, tac_scenery *scenery, bool has_events)
{
    bool narrowed = tac_sight_is_narrowed(&viewer->sight), wants_events = narrowed && has_events;
    bool needs_sight = narrowed || viewer->config.budget > 0;
    if (!wants_events && !viewer->wants_snapshot)
        return;
    if (!scenery->view || (needs_sight && !aim(&viewer->sight, scenery))) {
        viewer->made_events = wants_events;
        viewer->made_snapshot = viewer->wants_snapshot;
        return;
    }
    if (wants_events)
        make_events(viewer, scenery);
    const tac_lens lens = {viewer->config.budget > 0 ? weigh : show, &viewer->sight};
    if (viewer->wants_snapshot)
        make_snapshot(viewer, scenery, needs_sight ? &lens : NULL);
    if (viewer->made_snapshot && tac_feed_owes_geometry(viewer->feed))
        make_geometry(viewer, scenery);
}

void tac_viewer_choose_media(tac_viewer *viewer, const tac_scenery *scenery, const tac_strips *strips)
{
    bool narrowed = tac_sight_is_narrowed(&viewer->sight);
    viewer->hidden.count = 0;
    viewer->made_media = !narrowed || (scenery->view && aim(&viewer->sight, scenery) &&
                                       TAC_LIST_RESERVE(viewer->hidden, strips->count));
    for (size_t i = 0; narrowed && viewer->made_media && i < strips->count; i++) {
        const tac_medium_info medium = tac_likeness_info(strips->items[i].likenesses[0]);
        viewer->hidden.items[viewer->hidden.count++] = !tac_sight_shows_medium(&viewer->sight, &medium);
    }
}
