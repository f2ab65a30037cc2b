/* Both directions pack the same item: a number, and how a sample differs from an earlier one. */
#include <tactus/internal/inputs.h>

#include <string.h>

/* The low bits of an item's head. */
enum { NEW_AXES = 1, NEW_BUTTONS = 2, NEW_BODY = 4, FLAG_BITS = 3 };

/* Among slots, a head below this stands for a run: items that follow on and change only the same axes. */
enum { LONGEST_RUN = 1 << FLAG_BITS };

bool tac_inputs_match(const tac_input_sample *a, const tac_input_sample *b)
{
    return a->buttons == b->buttons && memcmp(a->axes, b->axes, sizeof a->axes) == 0;
}

_Static_assert((int)TAC_AXES == (int)TAC_INPUT_AXES, "the wire carries every axis");

tac_command tac_input_command(const tac_input_sample *sample)
{
    tac_command command = tac_command_default(TAC_SET_INPUT);
    command.body.id = sample->body;
    command.set_input.buttons = sample->buttons;
    memcpy(command.set_input.axes, sample->axes, sizeof sample->axes);
    return command;
}

static void put_varint(tac_buffer *out, uint64_t number)
{
    uint8_t bytes[10];
    size_t size = 0;
    for (; number >= 128; number >>= 7)
        bytes[size++] = (uint8_t)(number | 128);
    bytes[size++] = (uint8_t)number;
    tac_buffer_append(out, bytes, size);
}

static void put_slot_head(tac_input_packer *packer, uint32_t slot, unsigned flags)
{
    tac_buffer *out = &packer->bytes;
    if (flags != 0 || packer->axes == 0 || slot != packer->next_slot) {
        put_varint(out, (uint64_t)(slot + 1) << FLAG_BITS | flags);
        packer->run = 0;
    } else if (packer->run > 0 && out->bytes[packer->run - 1] + 1 < LONGEST_RUN) {
        out->bytes[packer->run - 1]++;
    } else {
        put_varint(out, 0);
        packer->run = out->failed ? 0 : out->size;
    }
    packer->next_slot = slot + 1;
}

/* `before` is NULL to name the body afresh. Only a slot names its sender. */
static void put_item(tac_input_packer *packer, uint64_t number, const tac_input_sample *before,
                     const tac_input_sample *sample, bool in_slot)
{
    static const tac_input_sample neutral;
    const tac_input_sample *base = before ? before : &neutral;
    uint8_t axes = 0;
    for (int i = 0; i < TAC_INPUT_AXES; i++)
        axes |= (uint8_t)((sample->axes[i] != base->axes[i]) << i);
    unsigned flags = (before ? 0U : NEW_BODY) | (sample->buttons != base->buttons ? NEW_BUTTONS : 0U) |
                     (axes != packer->axes ? NEW_AXES : 0U);
    tac_buffer *out = &packer->bytes;
    if (in_slot)
        put_slot_head(packer, (uint32_t)number, flags);
    else
        put_varint(out, number << FLAG_BITS | flags);
    if (!before && in_slot)
        put_varint(out, sample->issuer);
    if (!before) {
        put_varint(out, tac_id_issuer(sample->body));
        put_varint(out, tac_id_counter(sample->body));
    }
    if (flags & NEW_BUTTONS)
        put_varint(out, sample->buttons);
    if (flags & NEW_AXES)
        tac_buffer_append(out, &axes, 1);
    packer->axes = axes;
    for (int i = 0; i < TAC_INPUT_AXES; i++) {
        uint16_t bits = (uint16_t)sample->axes[i];
        if (axes >> i & 1)
            tac_buffer_append(out, (const uint8_t[]){(uint8_t)bits, (uint8_t)(bits >> 8)}, 2);
    }
}

void tac_input_write(tac_buffer *out, uint64_t sequence, uint64_t tick, const tac_input_sample *samples,
                     uint32_t count)
{
    tac_input_packer packer = {0};
    for (uint32_t i = 0; i < count; i++) {
        bool continues = i > 0 && samples[i - 1].body == samples[i].body;
        uint64_t age = samples[i].tick != 0 && samples[i].tick < tick ? tick - samples[i].tick : 0;
        put_item(&packer, age, continues ? &samples[i - 1] : NULL, &samples[i], false);
    }
    const tac_message head = {
        .type = TAC_MESSAGE_INPUT, .spelling = TAC_COMPACT, .input_sequence = sequence, .tick = tick};
    out->failed |= packer.bytes.failed;
    size_t begun = tac_message_begin(out, &head, count > 0);
    if (count > 0) {
        tac_key_pack(out, TAC_COMPACT, TAC_KEY_INPUTS);
        tac_pack_bytes(out, packer.bytes.bytes, packer.bytes.size);
    }
    tac_message_end(out, begun);
    tac_buffer_free(&packer.bytes);
}

void tac_input_packer_clear(tac_input_packer *packer)
{
    tac_buffer_clear(&packer->bytes);
    *packer = (tac_input_packer){.bytes = packer->bytes};
}

void tac_input_slots_pack(tac_input_slots *slots, uint32_t slot, const tac_input_sample *sample,
                          tac_input_packer *packer)
{
    if (slot == slots->count && !TAC_LIST_ADD(*slots, (tac_input_sample){0})) {
        packer->bytes.failed = true;
        return;
    }
    tac_input_sample *held = &slots->items[slot];
    put_item(packer, slot, held->body == sample->body && held->issuer == sample->issuer ? held : NULL, sample,
             true);
    *held = *sample;
}

void tac_input_slots_pack_all(const tac_input_slots *slots, tac_input_packer *packer)
{
    for (size_t i = 0; i < slots->count; i++)
        put_item(packer, i, NULL, &slots->items[i], true);
}

/* Once `broken` is set, all that it reads is zero. */
typedef struct unpacker {
    tac_bytes left;
    uint8_t axes;
    bool broken;
} unpacker;

static uint8_t get_byte(unpacker *from)
{
    from->broken |= from->left.size == 0;
    if (from->broken)
        return 0;
    from->left.size--;
    return *from->left.bytes++;
}

static uint64_t get_varint(unpacker *from, uint64_t most)
{
    uint64_t number = 0;
    uint8_t byte = 128;
    for (int shift = 0; byte & 128 && shift < 63; shift += 7) {
        byte = get_byte(from);
        number |= (uint64_t)(byte & 127) << shift;
    }
    from->broken |= byte & 128 || number > most;
    return from->broken ? 0 : number;
}

/* `sample` comes in as the earlier one. */
static void get_item(unpacker *from, uint64_t head, tac_input_sample *sample, bool in_slot)
{
    if (head & NEW_BODY) {
        *sample = (tac_input_sample){.issuer = in_slot ? (uint32_t)get_varint(from, TAC_MAX_ISSUER) : 0};
        uint32_t issuer = (uint32_t)get_varint(from, TAC_MAX_ISSUER);
        sample->body = tac_make_id(issuer, (uint32_t)get_varint(from, UINT32_MAX));
    }
    from->broken |= sample->body == TAC_NO_ID;
    if (head & NEW_BUTTONS)
        sample->buttons = (uint32_t)get_varint(from, UINT32_MAX);
    if (head & NEW_AXES)
        from->axes = get_byte(from);
    for (int i = 0; i < TAC_INPUT_AXES; i++) {
        if (!(from->axes >> i & 1))
            continue;
        int32_t low = get_byte(from);
        int32_t value = ((low | get_byte(from) << 8) ^ 0x8000) - 0x8000;
        sample->axes[i] = (int16_t)(value < -TAC_FULL_AXIS ? -TAC_FULL_AXIS : value);
    }
}

/* Makes room for as many samples as the bytes could hold, up to `most`. */
static tac_status start_reading(const tac_message *message, tac_arena *arena, size_t most, unpacker *from,
                                tac_input_sample **samples, tac_error *error)
{
    const tac_node *packed = tac_message_find(message, TAC_KEY_INPUTS);
    if (packed && tac_node_expect(packed, TAC_NODE_BYTES, "inputs", error) != TAC_OK)
        return TAC_ERROR_INVALID;
    *from = (unpacker){.left = {packed ? packed->bytes : NULL, packed ? packed->count : 0}};
    *samples = tac_arena_take(arena, from->left.size < most ? from->left.size + 1 : most, sizeof **samples);
    return *samples ? TAC_OK : tac_out_of_memory(error);
}

static tac_status finish_reading(const unpacker *from, uint32_t count, tac_error *error)
{
    if (from->broken)
        return tac_fail(error, TAC_ERROR_DAMAGED, "inputs", "item %u is cut short or out of range",
                        count - 1);
    if (from->left.size > 0)
        return tac_fail(error, TAC_ERROR_DAMAGED, "inputs", "has more than %u items", count);
    return TAC_OK;
}

static tac_status read_plain_sample(const tac_message *message, tac_input_sample *sample, tac_error *error)
{
    const tac_node *axes = tac_message_find(message, TAC_KEY_AXES);
    if (message->body == TAC_NO_ID)
        return tac_node_mismatch(tac_message_find(message, TAC_KEY_BODY), "body", "a body's id", error);
    if (message->buttons > UINT32_MAX)
        return tac_fail(error, TAC_ERROR_INVALID, "buttons", "must fit in 32 bits");
    if (axes && (axes->type != TAC_NODE_LIST || axes->count > TAC_INPUT_AXES))
        return tac_node_mismatch(axes, "axes", "a list of up to 8 numbers", error);
    *sample = (tac_input_sample){
        .body = message->body, .tick = message->tick, .buttons = (uint32_t)message->buttons};
    for (uint32_t i = 0; axes && i < axes->count; i++) {
        tac_fixed fraction = 0;
        if (tac_node_number(&axes->items[i], NULL, -TAC_ONE, TAC_ONE, &fraction, error) != TAC_OK) {
            tac_error_within_item(error, "axes", i);
            return TAC_ERROR_INVALID;
        }
        sample->axes[i] =
            (int16_t)((fraction * TAC_FULL_AXIS + (fraction < 0 ? -TAC_ONE : TAC_ONE) / 2) / TAC_ONE);
    }
    return TAC_OK;
}

tac_status tac_input_read(const tac_message *message, tac_arena *arena, const tac_input_sample **samples,
                          uint32_t *count, tac_error *error)
{
    unpacker from;
    tac_input_sample *read = NULL;
    tac_status status = start_reading(message, arena, TAC_MAX_INPUT_SAMPLES, &from, &read, error);
    *samples = read;
    *count = 0;
    if (status != TAC_OK)
        return status;
    if (tac_message_find(message, TAC_KEY_BODY) || tac_message_find(message, TAC_KEY_AXES) ||
        message->buttons) {
        status = read_plain_sample(message, &read[(*count)++], error);
        if (status != TAC_OK)
            return status;
    }
    for (tac_input_sample sample = {0};
         from.left.size > 0 && !from.broken && *count < TAC_MAX_INPUT_SAMPLES;) {
        uint64_t head = get_varint(&from, UINT64_MAX);
        get_item(&from, head, &sample, false);
        from.broken |= head >> FLAG_BITS > message->tick;
        sample.tick = message->tick - (head >> FLAG_BITS);
        read[(*count)++] = sample;
    }
    return finish_reading(&from, *count, error);
}

tac_status tac_input_slots_read(tac_input_slots *slots, const tac_message *message, tac_arena *arena,
                                const tac_input_sample **changes, uint32_t *count, tac_error *error)
{
    /* Within a tick, a slot may go neutral and then pass to another sender. */
    enum { MOST_CHANGES = 2 * TAC_MAX_INPUT_SLOTS };
    unpacker from;
    tac_input_sample *read = NULL;
    tac_status status = start_reading(message, arena, MOST_CHANGES, &from, &read, error);
    *changes = read;
    *count = 0;
    if (status != TAC_OK)
        return status;
    if (message->type == TAC_MESSAGE_STATE)
        slots->count = 0;
    for (size_t slot = 0, run = 0; (from.left.size > 0 || run > 0) && !from.broken && *count < MOST_CHANGES;
         slot++) {
        uint64_t head = run > 0 ? run - 1 : get_varint(&from, ((TAC_MAX_INPUT_SLOTS + 1) << FLAG_BITS) - 1);
        run = head < LONGEST_RUN ? (size_t)head : 0;
        slot = head < LONGEST_RUN ? slot : (size_t)(head >> FLAG_BITS) - 1;
        /* A run takes bytes for each item, so a message has no more items than bytes. */
        from.broken |= head < LONGEST_RUN ? slot >= slots->count || from.axes == 0 || from.left.size == 0
                                          : slot > slots->count;
        if (from.broken)
            return finish_reading(&from, *count + 1, error);
        if (slot == slots->count && !TAC_LIST_ADD(*slots, (tac_input_sample){0}))
            return tac_out_of_memory(error);
        get_item(&from, head < LONGEST_RUN ? 0 : head, &slots->items[slot], true);
        read[(*count)++] = slots->items[slot];
    }
    return finish_reading(&from, *count, error);
}
