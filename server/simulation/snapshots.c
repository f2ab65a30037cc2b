#include "simulation/snapshots.h"

#include <stdlib.h>

bool tac_studio_start(tac_studio *studio, uint32_t tick_rate)
{
    studio->view = tac_view_create(tick_rate);
    return studio->view != NULL;
}

void tac_studio_free(tac_studio *studio)
{
    tac_view_destroy(studio->view);
    tac_choirs_free(&studio->choirs);
}

void tac_watching_reset(tac_watching *watching)
{
    for (size_t i = 0; i < TAC_SPELLINGS; i++)
        tac_packet_release(watching->events[i]);
    for (size_t i = 0; i < watching->viewers.count; i++) {
        tac_viewer_end_turn(watching->viewers.items[i]);
        tac_viewer_release(watching->viewers.items[i]);
    }
    watching->viewers.count = 0;
    *watching = (tac_watching){.viewers = watching->viewers, .first_whole = watching->next_first_whole};
}

void tac_watching_free(tac_watching *watching)
{
    tac_watching_reset(watching);
    free((void *)watching->viewers.items);
}

static tac_packet *encode_events(const tac_world *world, tac_spelling spelling)
{
    tac_buffer frame = {0};
    tac_events_write(world, NULL, spelling, &frame);
    return tac_packet_adopt(&frame);
}

/* A world that has halted or been paused is shown only to a client that has seen nothing yet, so that a
 * backend can join and look into it. */
void tac_publish_snapshots(tac_studio *studio, const tac_world *world, const tac_loans *loans,
                           tac_watching *watching, bool halted)
{
    watching->has_events = !halted && tac_world_event_count(world) > 0;
    for (tac_spelling spelling = TAC_PLAIN; spelling <= TAC_COMPACT; spelling++)
        if (watching->has_events && watching->wants_events[spelling])
            watching->events[spelling] = encode_events(world, spelling);

    bool needs_view = false;
    for (size_t i = 0; i < watching->viewers.count; i++) {
        tac_viewer *viewer = watching->viewers.items[i];
        viewer->wants_snapshot &= !halted || viewer->is_newcomer;
        viewer->wants_media &= !halted;
        needs_view |= viewer->wants_snapshot || ((watching->has_events || viewer->wants_media) &&
                                                 tac_sight_is_narrowed(&viewer->sight));
    }
    if (watching->darkroom && !halted)
        tac_darkroom_take(watching->darkroom, world);
    bool current =
        needs_view && tac_view_update(studio->view, world, tac_world_tick(world) + halted, NULL) == TAC_OK;
    tac_scenery scenery = {.world = world, .view = current ? studio->view : NULL, .loans = loans};
    tac_choirs_serve(&studio->choirs, &watching->viewers, &scenery);
    for (size_t i = 0; i < watching->viewers.count; i++) {
        tac_viewer *viewer = watching->viewers.items[i];
        tac_viewer_serve(viewer, &scenery, watching->has_events);
        if (viewer->wants_media)
            tac_viewer_choose_media(viewer, &scenery, &watching->darkroom->strips);
    }
}
