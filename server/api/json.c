#include "api/json.h"

#include <stdlib.h>
#include <string.h>

#include <sodium.h>

static int append_piece(const char *bytes, size_t size, void *out)
{
    tac_buffer_append(out, bytes, size);
    return 0;
}

void tac_json_append(tac_buffer *out, json_t *json)
{
    out->failed |= !json || json_dump_callback(json, append_piece, out, JSON_COMPACT) != 0;
    tac_buffer_append(out, "\n", 1);
    json_decref(json);
}

json_t *tac_json_of_error(const tac_error *error)
{
    return json_pack("{s{ss ss* ss}}", "error", "code", tac_status_name(error->status), "field",
                     error->field[0] ? error->field : NULL, "message", error->message);
}

static json_t *json_of_bytes(const tac_node *node)
{
    size_t size = sodium_base64_encoded_len(node->count, sodium_base64_VARIANT_ORIGINAL);
    char *text = malloc(size);
    json_t *json = text ? json_string(sodium_bin2base64(text, size, node->bytes, node->count,
                                                        sodium_base64_VARIANT_ORIGINAL))
                        : NULL;
    free(text);
    return json;
}

static json_t *json_of_node(const tac_node *node);

static json_t *json_of_items(const tac_node *node)
{
    bool is_map = node->type == TAC_NODE_MAP;
    json_t *json = is_map ? json_object() : json_array();
    for (size_t i = 0; json && i < node->count; i++) {
        int failed = is_map ? json_object_set_new(json, tac_node_key(node, i)->text,
                                                  json_of_node(tac_node_value(node, i)))
                            : json_array_append_new(json, json_of_node(&node->items[i]));
        if (failed) {
            json_decref(json);
            return NULL;
        }
    }
    return json;
}

static json_t *json_of_node(const tac_node *node)
{
    switch (node->type) {
    case TAC_NODE_BOOLEAN:
        return json_boolean(node->boolean);
    case TAC_NODE_WHOLE:
        return json_integer((json_int_t)node->whole);
    case TAC_NODE_NEGATIVE:
        return json_integer(node->negative);
    case TAC_NODE_REAL:
        return json_real(node->real);
    case TAC_NODE_TEXT:
        return json_stringn(node->text, node->count);
    case TAC_NODE_BYTES:
        return json_of_bytes(node);
    case TAC_NODE_LIST:
    case TAC_NODE_MAP:
        return json_of_items(node);
    default:
        return json_null();
    }
}

json_t *tac_json_of_packet(const tac_packet *packet)
{
    if (!packet || packet->frame.size <= TAC_FRAME_HEADER_SIZE)
        return NULL;
    tac_arena arena = {0};
    tac_node root;
    tac_status status = tac_unpack(packet->frame.bytes + TAC_FRAME_HEADER_SIZE,
                                   packet->frame.size - TAC_FRAME_HEADER_SIZE, &arena, &root, NULL);
    json_t *json = status == TAC_OK ? json_of_node(&root) : NULL;
    tac_arena_free(&arena);
    return json;
}

tac_status tac_read_whole(const tac_node *map, const char *key, uint64_t most, uint64_t *result,
                          tac_error *error)
{
    const tac_node *node = tac_node_find(map, key);
    return node && node->type != TAC_NODE_NIL ? tac_node_whole(node, key, 0, most, result, error) : TAC_OK;
}

tac_status tac_read_boolean(const tac_node *map, const char *key, bool *result, tac_error *error)
{
    const tac_node *node = tac_node_find(map, key);
    return node && node->type != TAC_NODE_NIL ? tac_node_boolean(node, key, result, error) : TAC_OK;
}

static void hash_whole(crypto_generichash_state *state, uint64_t whole)
{
    uint8_t bytes[sizeof whole];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(whole >> 8 * i);
    crypto_generichash_update(state, bytes, sizeof bytes);
}

static void hash_node(crypto_generichash_state *state, const tac_node *node);

/* A map counts as the sum of its pairs' hashes, which has no order. */
static void hash_pairs(crypto_generichash_state *state, const tac_node *map)
{
    uint8_t sum[TAC_DIGEST_SIZE] = {0}, digest[TAC_DIGEST_SIZE];
    for (size_t i = 0; i < map->count; i++) {
        tac_digest_of(&(tac_node){.type = TAC_NODE_LIST, .count = 2, .items = tac_node_key(map, i)}, digest);
        sodium_add(sum, digest, sizeof sum);
    }
    crypto_generichash_update(state, sum, sizeof sum);
}

static void hash_node(crypto_generichash_state *state, const tac_node *node)
{
    hash_whole(state, (uint64_t)node->type << 32 | node->count);
    if (node->type == TAC_NODE_BOOLEAN)
        hash_whole(state, node->boolean);
    else if (node->type == TAC_NODE_TEXT || node->type == TAC_NODE_BYTES)
        crypto_generichash_update(state, node->bytes, node->count);
    else if (node->type == TAC_NODE_MAP)
        hash_pairs(state, node);
    else if (node->type == TAC_NODE_LIST)
        for (size_t i = 0; i < node->count; i++)
            hash_node(state, &node->items[i]);
    else if (node->type != TAC_NODE_NIL)
        hash_whole(state, node->whole);
}

void tac_digest_of(const tac_node *document, uint8_t digest[TAC_DIGEST_SIZE])
{
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, TAC_DIGEST_SIZE);
    hash_node(&state, document);
    crypto_generichash_final(&state, digest, TAC_DIGEST_SIZE);
}
