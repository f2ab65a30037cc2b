#include <stdlib.h>
#include <string.h>

#include "wire/table.h"

const tac_node *tac_key_find(const tac_node *map, tac_spelling spelling, tac_key key)
{
    const tac_node *node =
        spelling == TAC_COMPACT ? tac_node_find_number(map, key) : tac_node_find(map, tac_key_name(key));
    return node && node->type != TAC_NODE_NIL ? node : NULL;
}

/* An unknown name among open ones reads as the first number that has no name. */
static tac_status read_choice(const tac_node *node, tac_spelling spelling, const char *field,
                              const tac_choices *names, uint32_t *result, tac_error *error)
{
    if (spelling == TAC_COMPACT) {
        uint64_t number = 0;
        uint64_t most = names->open ? INT32_MAX : names->count - 1;
        tac_status status = tac_node_whole(node, field, 0, most, &number, error);
        *result = (uint32_t)number;
        return status;
    }
    tac_status status = tac_node_choice(node, field, names->names, names->count, result, error);
    if (status == TAC_OK || !names->open || !node || node->type != TAC_NODE_TEXT)
        return status;
    *result = names->count;
    return TAC_OK;
}

static tac_status read_checksum(const tac_node *node, tac_spelling spelling, const char *field,
                                uint64_t *result, tac_error *error)
{
    if (spelling == TAC_COMPACT)
        return tac_node_whole(node, field, 0, UINT64_MAX, result, error);
    if (!node || node->type != TAC_NODE_TEXT || node->count != 16 ||
        strspn(node->text, "0123456789abcdef") != 16)
        return tac_node_mismatch(node, field, "16 hexadecimal digits", error);
    *result = strtoull(node->text, NULL, 16);
    return TAC_OK;
}

tac_status tac_unpack_quantity(const tac_node *node, tac_spelling spelling, const char *field,
                               tac_fixed *result, tac_error *error)
{
    const tac_fixed most = TAC_WHOLE(2000000);
    if (spelling == TAC_PLAIN)
        return tac_node_number(node, field, -most, most, result, error);
    tac_status status = tac_node_integer(node, field, result, error);
    if (status == TAC_OK && (*result < -most || *result > most))
        return tac_fail(error, TAC_ERROR_INVALID, field, "must be from %f to %f", -most, most);
    return status;
}

tac_status tac_unpack_vector(const tac_node *node, tac_spelling spelling, const char *field, tac_vec3 *result,
                             tac_error *error)
{
    if (!node || node->type != TAC_NODE_LIST || node->count != 3)
        return tac_node_mismatch(node, field, "a list [x, y, z]", error);
    tac_fixed *parts[] = {&result->x, &result->y, &result->z};
    tac_status status = TAC_OK;
    for (int i = 0; i < 3 && status == TAC_OK; i++)
        status = tac_unpack_quantity(&node->items[i], spelling, field, parts[i], error);
    return status;
}

static tac_status read_bytes(const tac_node *node, const char *field, tac_bytes *result, tac_error *error)
{
    if (!node || (node->type != TAC_NODE_BYTES && node->type != TAC_NODE_TEXT))
        return tac_node_mismatch(node, field, "bytes or text", error);
    *result =
        (tac_bytes){node->type == TAC_NODE_TEXT ? (const uint8_t *)node->text : node->bytes, node->count};
    return TAC_OK;
}

static tac_status read_slot(const tac_slot *slot, tac_message *message, tac_error *error)
{
    const tac_node *node = tac_message_find(message, slot->key);
    if (!node && !slot->required)
        return TAC_OK;
    const char *field = tac_key_name(slot->key);
    void *place = (char *)message + slot->offset;
    switch (slot->type) {
    case TAC_SLOT_BOOLEAN:
        return tac_node_boolean(node, field, place, error);
    case TAC_SLOT_CHOICE:
        return read_choice(node, message->spelling, field, slot->choices, place, error);
    case TAC_SLOT_TEXT:
        return tac_node_text(node, field, place, error);
    case TAC_SLOT_CHECKSUM:
        return read_checksum(node, message->spelling, field, place, error);
    case TAC_SLOT_INTEGER:
        return tac_node_integer(node, field, place, error);
    case TAC_SLOT_NUMBER:
        return tac_unpack_quantity(node, message->spelling, field, place, error);
    case TAC_SLOT_VECTOR:
        return tac_unpack_vector(node, message->spelling, field, place, error);
    case TAC_SLOT_BYTES:
        return read_bytes(node, field, place, error);
    default:
        return tac_node_whole(node, field, 0, TAC_MAX_ID, place, error);
    }
}

static tac_status read_type(tac_message *message, tac_error *error)
{
    if (message->map.type != TAC_NODE_MAP)
        return tac_node_mismatch(&message->map, NULL, "a message, which is a map", error);
    message->spelling = tac_node_find_number(&message->map, TAC_KEY_TYPE) ? TAC_COMPACT : TAC_PLAIN;
    const tac_choices *types = tac_message_types();
    uint32_t type = 0;
    tac_status status =
        read_choice(tac_message_find(message, TAC_KEY_TYPE), message->spelling, "type", types, &type, error);
    message->type = type < types->count ? (tac_message_type)type : TAC_MESSAGE_UNKNOWN;
    return status;
}

tac_status tac_message_read(const void *bytes, size_t size, tac_arena *arena, tac_message *message,
                            tac_error *error)
{
    *message = (tac_message){.size = size};
    tac_status status = tac_unpack(bytes, size, arena, &message->map, error);
    if (status == TAC_OK)
        status = read_type(message, error);
    if (status != TAC_OK)
        return status;
    for (const tac_slot *slot = tac_message_slots(message->type); slot->type != TAC_SLOT_END; slot++) {
        status = read_slot(slot, message, error);
        if (status != TAC_OK) {
            tac_error_within(error, tac_message_type_name(message->type));
            return status;
        }
    }
    return TAC_OK;
}

tac_status tac_message_check_keys(const tac_message *message, const tac_key *keys, size_t count,
                                  tac_error *error)
{
    const char *names[8];
    uint32_t known = 0;
    uint32_t numbered = 0;
    for (; known < count && known < sizeof names / sizeof *names; known++) {
        names[known] = tac_key_name(keys[known]);
        numbered += tac_node_find_number(&message->map, keys[known]) != NULL;
    }
    if (message->spelling == TAC_PLAIN)
        return tac_node_check_keys(&message->map, names, known, error);
    if (numbered < message->map.count)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "the message has an unknown key");
    return TAC_OK;
}
