#include "wire/table.h"

void tac_key_pack(tac_buffer *out, tac_spelling spelling, tac_key key)
{
    if (spelling == TAC_COMPACT)
        tac_pack_whole(out, key);
    else
        tac_pack_text(out, tac_key_name(key));
}

static void pack_choice(tac_buffer *out, tac_spelling spelling, const tac_choices *names, uint32_t number)
{
    if (spelling == TAC_COMPACT)
        tac_pack_whole(out, number);
    else
        tac_pack_text(out, tac_name_of(names, number));
}

/* Text in the plain form, because many languages would round a 64-bit integer to a double. */
static void pack_checksum(tac_buffer *out, tac_spelling spelling, uint64_t checksum)
{
    if (spelling == TAC_COMPACT) {
        tac_pack_whole(out, checksum);
        return;
    }
    char digits[17] = {0};
    for (int i = 0; i < 16; i++)
        digits[i] = "0123456789abcdef"[checksum >> (60 - 4 * i) & 15];
    tac_pack_text(out, digits);
}

void tac_pack_quantity(tac_buffer *out, tac_spelling spelling, tac_fixed number)
{
    if (spelling == TAC_PLAIN)
        tac_pack_number(out, number);
    else
        tac_pack_integer(out, number);
}

void tac_pack_vector(tac_buffer *out, tac_spelling spelling, tac_vec3 vector)
{
    tac_pack_list(out, 3);
    tac_pack_quantity(out, spelling, vector.x);
    tac_pack_quantity(out, spelling, vector.y);
    tac_pack_quantity(out, spelling, vector.z);
}

static const void *place_of(const tac_slot *slot, const tac_message *message)
{
    return (const char *)message + slot->offset;
}

static bool is_written(const tac_slot *slot, const tac_message *message)
{
    const void *place = place_of(slot, message);
    if (slot->required)
        return true;
    switch (slot->type) {
    case TAC_SLOT_BOOLEAN:
        return *(const bool *)place;
    case TAC_SLOT_CHOICE:
        return *(const uint32_t *)place != 0;
    case TAC_SLOT_TEXT:
        return *(const char *const *)place && **(const char *const *)place;
    case TAC_SLOT_VECTOR: {
        const tac_vec3 *vector = place;
        return vector->x != 0 || vector->y != 0 || vector->z != 0;
    }
    case TAC_SLOT_BYTES:
        return ((const tac_bytes *)place)->size > 0;
    default:
        return *(const uint64_t *)place != 0;
    }
}

static void pack_slot(tac_buffer *out, const tac_slot *slot, const tac_message *message)
{
    const void *place = place_of(slot, message);
    tac_key_pack(out, message->spelling, slot->key);
    switch (slot->type) {
    case TAC_SLOT_BOOLEAN:
        tac_pack_boolean(out, *(const bool *)place);
        break;
    case TAC_SLOT_CHOICE:
        pack_choice(out, message->spelling, slot->choices, *(const uint32_t *)place);
        break;
    case TAC_SLOT_TEXT:
        tac_pack_text(out, *(const char *const *)place);
        break;
    case TAC_SLOT_CHECKSUM:
        pack_checksum(out, message->spelling, *(const uint64_t *)place);
        break;
    case TAC_SLOT_INTEGER:
        tac_pack_integer(out, *(const int64_t *)place);
        break;
    case TAC_SLOT_NUMBER:
        tac_pack_quantity(out, message->spelling, *(const tac_fixed *)place);
        break;
    case TAC_SLOT_VECTOR:
        tac_pack_vector(out, message->spelling, *(const tac_vec3 *)place);
        break;
    case TAC_SLOT_BYTES:
        tac_pack_bytes(out, ((const tac_bytes *)place)->bytes, ((const tac_bytes *)place)->size);
        break;
    default:
        tac_pack_whole(out, *(const uint64_t *)place);
    }
}

size_t tac_message_begin(tac_buffer *out, const tac_message *message, uint32_t more)
{
    size_t begun = out->size;
    tac_buffer_append(out, (const uint8_t[TAC_FRAME_HEADER_SIZE]){0}, TAC_FRAME_HEADER_SIZE);

    const tac_slot *slots = tac_message_slots(message->type);
    uint32_t pairs = 1 + more;
    for (const tac_slot *slot = slots; slot->type != TAC_SLOT_END; slot++)
        pairs += is_written(slot, message);
    tac_pack_map(out, pairs);
    tac_key_pack(out, message->spelling, TAC_KEY_TYPE);
    pack_choice(out, message->spelling, tac_message_types(), message->type);
    for (const tac_slot *slot = slots; slot->type != TAC_SLOT_END; slot++)
        if (is_written(slot, message))
            pack_slot(out, slot, message);
    return begun;
}

void tac_message_end(tac_buffer *out, size_t begun)
{
    uint64_t length = out->size - begun - TAC_FRAME_HEADER_SIZE;
    if (length > UINT32_MAX)
        out->failed = true;
    if (out->failed)
        return;
    for (size_t i = 0; i < TAC_FRAME_HEADER_SIZE; i++)
        out->bytes[begun + i] = (uint8_t)(length >> (24 - 8 * i));
}

void tac_message_write(tac_buffer *out, const tac_message *message)
{
    tac_message_end(out, tac_message_begin(out, message, 0));
}
