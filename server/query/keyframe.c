#include "query/keyframe.h"

#include <tactus/internal/replay.h>

tac_packet *tac_keyframes_order(tac_keyframes *orders, tac_message_type type, tac_compression compression,
                                tac_still *still, const tac_buffer *slots)
{
    for (size_t i = 0; i < orders->count; i++) {
        const tac_keyframe *order = &orders->items[i];
        if (order->type == type && order->compression == compression && order->still == still)
            return order->packet;
    }
    tac_packet *packet = still && TAC_LIST_RESERVE(*orders, 1) ? tac_packet_promise() : NULL;
    if (!packet)
        return NULL;
    tac_keyframe *order = &orders->items[orders->count++];
    *order =
        (tac_keyframe){type, compression, tac_still_share(still), {.failed = slots->failed}, packet, {0}};
    tac_buffer_append(&order->slots, slots->bytes, slots->size);
    return packet;
}

static void encode(tac_keyframe *order)
{
    const tac_world *world = order->still->world;
    tac_buffer saved = {0}, compressed = {0};
    tac_buffer_append_world(&saved, world);
    bool compress = order->compression == TAC_COMPRESSION_ZSTD && !saved.failed;
    if (compress)
        tac_buffer_append_compressed(&compressed, saved.bytes, saved.size);
    const tac_message head = {.type = order->type,
                              .spelling = TAC_COMPACT,
                              .tick = tac_world_tick(world),
                              .checksum = tac_world_checksum(world),
                              .compression = order->compression,
                              .world_size = compress ? saved.size : 0};
    const tac_buffer *sent = compress ? &compressed : &saved;
    tac_buffer *frame = &order->frame;
    frame->failed = sent->failed || order->slots.failed;
    size_t begun = tac_message_begin(frame, &head, 1U + (order->slots.size > 0));
    if (order->slots.size > 0) {
        tac_key_pack(frame, TAC_COMPACT, TAC_KEY_INPUTS);
        tac_pack_bytes(frame, order->slots.bytes, order->slots.size);
    }
    tac_key_pack(frame, TAC_COMPACT, TAC_KEY_WORLD);
    tac_pack_bytes(frame, sent->bytes, sent->size);
    tac_message_end(frame, begun);
    tac_buffer_free(&saved);
    tac_buffer_free(&compressed);
}

void tac_keyframes_encode(tac_keyframes *orders)
{
    for (size_t i = 0; i < orders->count; i++)
        encode(&orders->items[i]);
}

void tac_keyframes_deliver(tac_keyframes *orders)
{
    for (size_t i = 0; i < orders->count; i++) {
        tac_keyframe *order = &orders->items[i];
        tac_packet_fulfil(order->packet, &order->frame);
        tac_packet_release(order->packet);
        tac_still_release(order->still);
        tac_buffer_free(&order->slots);
    }
    orders->count = 0;
}
