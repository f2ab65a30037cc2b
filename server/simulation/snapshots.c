#include "simulation/snapshots.h"

#include <stdlib.h>

bool tac_studio_start(tac_studio *studio, uint32_t tick_rate)
{
    studio->view = tac_view_create((tac_precision){TAC_POSITION_BITS, TAC_ROTATION_BITS},
                                   (uint64_t)TAC_SNAPSHOT_HISTORY_SECONDS * tick_rate);
    return studio->view != NULL;
}

void tac_studio_free(tac_studio *studio)
{
    tac_view_destroy(studio->view);
}

void tac_watching_reset(tac_watching *watching)
{
    for (size_t i = 0; i < TAC_SPELLINGS; i++)
        tac_packet_release(watching->events[i]);
    for (size_t i = 0; i < watching->orders.count; i++) {
        tac_packet_release(watching->orders.items[i].packet);
        tac_packet_release(watching->orders.items[i].geometry);
    }
    watching->orders.count = 0;
    *watching = (tac_watching){.orders = watching->orders};
}

void tac_watching_free(tac_watching *watching)
{
    tac_watching_reset(watching);
    free(watching->orders.items);
}

static tac_packet *encode_events(const tac_world *world, tac_spelling spelling)
{
    tac_buffer frame = {0};
    tac_events_write(world, spelling, &frame);
    return tac_packet_adopt(&frame);
}

void tac_publish_snapshots(tac_studio *studio, const tac_world *world, tac_watching *watching,
                           uint64_t changed_at)
{
    if (watching->orders.count == 0 || tac_view_update(studio->view, world, changed_at, NULL) != TAC_OK)
        return;
    for (size_t i = 0; i < watching->orders.count; i++) {
        tac_snapshot_order *order = &watching->orders.items[i];
        tac_buffer geometry = {0};
        tac_view_write_geometry(studio->view, world, order->last_sent, order->spelling, &geometry);
        bool has_geometry = geometry.size > 0 || geometry.failed;
        order->geometry = has_geometry ? tac_packet_adopt(&geometry) : NULL;
        tac_buffer frame = {.failed = has_geometry && !order->geometry};
        tac_view_write(studio->view, world, tac_view_base(studio->view, order->acknowledged), order->spelling,
                       &frame);
        order->packet = tac_packet_adopt(&frame);
    }
}

void tac_publish_events(const tac_world *world, tac_watching *watching)
{
    watching->has_events = tac_world_event_count(world) > 0;
    for (tac_spelling spelling = TAC_PLAIN; spelling <= TAC_COMPACT; spelling++)
        if (watching->has_events && watching->wants_events[spelling])
            watching->events[spelling] = encode_events(world, spelling);
}
