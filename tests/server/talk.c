#include "server/talk.h"

#include <stdlib.h>

static void pack_node(tac_buffer *out, const tac_node *node);

static void pack_pairs(tac_buffer *out, const tac_node *map)
{
    tac_pack_map(out, map->count);
    for (uint32_t i = 0; i < map->count; i++) {
        const char *key = tac_node_key(map, i)->text;
        if (*key && strspn(key, "0123456789") == strlen(key))
            tac_pack_whole(out, strtoull(key, NULL, 10));
        else
            tac_pack_text(out, key);
        pack_node(out, tac_node_value(map, i));
    }
}

static void pack_node(tac_buffer *out, const tac_node *node)
{
    if (node->type == TAC_NODE_MAP) {
        pack_pairs(out, node);
    } else if (node->type == TAC_NODE_LIST) {
        tac_pack_list(out, node->count);
        for (uint32_t i = 0; i < node->count; i++)
            pack_node(out, &node->items[i]);
    } else if (node->type == TAC_NODE_BOOLEAN) {
        tac_pack_boolean(out, node->boolean);
    } else if (node->type == TAC_NODE_WHOLE) {
        tac_pack_whole(out, node->whole);
    } else if (node->type == TAC_NODE_NEGATIVE) {
        tac_pack_integer(out, node->negative);
    } else if (node->type == TAC_NODE_REAL && node->real == (double)(int64_t)node->real) {
        tac_pack_integer(out, (int64_t)node->real);
    } else if (node->type == TAC_NODE_REAL) {
        tac_pack_real(out, node->real);
    } else {
        tac_pack_text(out, node->type == TAC_NODE_TEXT ? node->text : NULL);
    }
}

void append_frame(tac_buffer *out, const char *json)
{
    tac_arena arena = {0};
    tac_node node = parse_json(&arena, json);
    size_t begun = out->size;
    tac_buffer_append(out, "size", TAC_FRAME_HEADER_SIZE);
    pack_node(out, &node);
    tac_message_end(out, begun);
    tac_arena_free(&arena);
}

bool find_message(transcript *heard, tac_message_type type, tac_message *message)
{
    while (heard->bytes.size - heard->read >= TAC_FRAME_HEADER_SIZE) {
        const uint8_t *at = heard->bytes.bytes + heard->read;
        size_t size = (size_t)at[0] << 24 | (size_t)at[1] << 16 | (size_t)at[2] << 8 | at[3];
        if (heard->bytes.size - heard->read - TAC_FRAME_HEADER_SIZE < size)
            return false;
        heard->read += TAC_FRAME_HEADER_SIZE + size;
        const char *copy = tac_arena_text(&heard->arena, (const char *)at + TAC_FRAME_HEADER_SIZE, size);
        tac_error error;
        assert_ok(tac_message_read(copy, size, &heard->arena, message, &error), &error);
        if (message->type == TAC_MESSAGE_STATE)
            heard->played = message->tick;
        if (message->type == TAC_MESSAGE_TICK)
            message->tick = ++heard->played;
        if (message->type == type)
            return true;
    }
    return false;
}

void free_transcript(transcript *heard)
{
    tac_buffer_free(&heard->bytes);
    tac_arena_free(&heard->arena);
}
