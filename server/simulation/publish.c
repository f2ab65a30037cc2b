/* Encoding what clients are to hear of a tick: each message once, however many get it. A packet that is
 * wanted but NULL means that memory ran out. */
#include "simulation/simulation.h"

static tac_message head_of(tac_message_type type, const tac_world *world)
{
    return (tac_message){.type = type,
                         .spelling = TAC_COMPACT,
                         .tick = tac_world_tick(world),
                         .checksum = tac_world_checksum(world)};
}

static tac_packet *encode_tick(const tac_simulation *simulation)
{
    tac_message head = head_of(TAC_MESSAGE_TICK, simulation->world);
    tac_buffer frame = {.failed = simulation->applied.failed};
    size_t begun = tac_message_begin(&frame, &head, simulation->applied_count > 0);
    if (simulation->applied_count > 0) {
        tac_key_pack(&frame, TAC_COMPACT, TAC_KEY_COMMANDS);
        tac_pack_list(&frame, simulation->applied_count);
        tac_buffer_append(&frame, simulation->applied.bytes, simulation->applied.size);
    }
    tac_message_end(&frame, begun);
    return tac_packet_adopt(&frame);
}

static tac_packet *encode_state(const tac_world *world)
{
    tac_buffer saved = {0};
    tac_buffer_append_world(&saved, world);
    tac_message head = head_of(TAC_MESSAGE_STATE, world);
    tac_buffer frame = {.failed = saved.failed};
    size_t begun = tac_message_begin(&frame, &head, 1);
    tac_key_pack(&frame, TAC_COMPACT, TAC_KEY_WORLD);
    tac_pack_bytes(&frame, saved.bytes, saved.size);
    tac_message_end(&frame, begun);
    tac_buffer_free(&saved);
    return tac_packet_adopt(&frame);
}

static tac_packet *encode_events(const tac_world *world, tac_spelling spelling)
{
    tac_buffer frame = {0};
    tac_events_write(world, spelling, &frame);
    return tac_packet_adopt(&frame);
}

void tac_publish_snapshots(tac_simulation *simulation, tac_turn *turn, uint64_t changed_at)
{
    if (turn->snapshots.count == 0 ||
        tac_view_update(simulation->view, simulation->world, changed_at, NULL) != TAC_OK)
        return;
    for (size_t i = 0; i < turn->snapshots.count; i++) {
        tac_snapshot_order *order = &turn->snapshots.items[i];
        tac_buffer geometry = {0};
        tac_view_write_geometry(simulation->view, simulation->world, order->last_sent, order->spelling,
                                &geometry);
        bool has_geometry = geometry.size > 0 || geometry.failed;
        order->geometry = has_geometry ? tac_packet_adopt(&geometry) : NULL;
        tac_buffer frame = {.failed = has_geometry && !order->geometry};
        tac_view_write(simulation->view, simulation->world,
                       tac_view_base(simulation->view, order->acknowledged), order->spelling, &frame);
        order->packet = tac_packet_adopt(&frame);
    }
}

void tac_publish_tick(tac_simulation *simulation, tac_turn *turn)
{
    const tac_world *world = simulation->world;
    turn->body_count = tac_world_body_count(world);
    turn->has_events = tac_world_event_count(world) > 0;
    if (turn->wants_tick)
        turn->tick = encode_tick(simulation);
    if (turn->wants_state)
        turn->state = encode_state(world);
    for (tac_spelling spelling = TAC_PLAIN; spelling <= TAC_COMPACT; spelling++)
        if (turn->has_events && turn->wants_events[spelling])
            turn->events[spelling] = encode_events(world, spelling);
    tac_publish_snapshots(simulation, turn, tac_world_tick(world));
}
