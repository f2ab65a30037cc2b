/* A record as a map, in either spelling. */
#include "codec/record.h"

static void encode_item(tac_buffer *out, const tac_schema *schema, const void *items, size_t index,
                        tac_spelling spelling);

/* A key, a tag or a choice: each has both a name and a number. */
static void encode_word(tac_buffer *out, const char *name, uint32_t number, tac_spelling spelling)
{
    if (spelling == TAC_PLAIN)
        tac_pack_text(out, name);
    else
        tac_pack_whole(out, number);
}

static void encode_number(tac_buffer *out, tac_fixed number, tac_spelling spelling)
{
    if (spelling == TAC_PLAIN)
        tac_pack_number(out, number);
    else
        tac_pack_integer(out, number);
}

static void encode_numbers(tac_buffer *out, const tac_fixed *numbers, uint32_t count, tac_spelling spelling)
{
    tac_pack_list(out, count);
    for (uint32_t i = 0; i < count; i++)
        encode_number(out, numbers[i], spelling);
}

static void encode_ref(tac_buffer *out, const tac_ref *ref)
{
    if (ref->name)
        tac_pack_text(out, ref->name);
    else
        tac_pack_whole(out, ref->id);
}

void tac_value_encode(tac_buffer *out, const tac_value *value, tac_spelling spelling)
{
    if (value->type == TAC_VALUE_BOOLEAN)
        tac_pack_boolean(out, value->boolean);
    else if (value->type == TAC_VALUE_NUMBER)
        encode_number(out, value->number, spelling);
    else
        tac_pack_text(out, value->type == TAC_VALUE_TEXT ? value->text : NULL);
}

static void encode_names(tac_buffer *out, const tac_names *names)
{
    tac_pack_list(out, names->count);
    for (uint32_t i = 0; i < names->count; i++)
        tac_pack_text(out, names->items[i]);
}

static void encode_axes(tac_buffer *out, const int16_t *axes, tac_spelling spelling)
{
    uint32_t count = TAC_AXES;
    while (count > 0 && axes[count - 1] == 0)
        count--;
    tac_pack_list(out, count);
    for (uint32_t i = 0; i < count; i++)
        encode_number(out, spelling == TAC_PLAIN ? tac_axis_to_fixed(axes[i]) : axes[i], spelling);
}

static void encode_list(tac_buffer *out, const tac_field *field, const void *record, tac_spelling spelling)
{
    uint32_t count = 0;
    const void *items = tac_field_list(field, record, &count);
    if (field->type == TAC_FIELD_LIST)
        tac_pack_list(out, count);
    for (uint32_t i = 0; i < count; i++)
        encode_item(out, field->items, items, i, spelling);
}

static void encode_field(tac_buffer *out, const tac_field *field, const void *record, tac_spelling spelling)
{
    const void *at = (const char *)record + field->offset;
    switch (field->type) {
    case TAC_FIELD_BOOLEAN:
        tac_pack_boolean(out, *(const bool *)at);
        break;
    case TAC_FIELD_SWITCH:
        tac_pack_boolean(out, *(const tac_switch *)at == TAC_ON);
        break;
    case TAC_FIELD_COUNT:
        tac_pack_whole(out, *(const uint32_t *)at);
        break;
    case TAC_FIELD_CHOICE:
        encode_word(out, field->choices[*(const uint32_t *)at], *(const uint32_t *)at, spelling);
        break;
    case TAC_FIELD_ID:
        tac_pack_whole(out, *(const tac_id *)at);
        break;
    case TAC_FIELD_NUMBER:
        encode_number(out, *(const tac_fixed *)at, spelling);
        break;
    case TAC_FIELD_PAIR:
    case TAC_FIELD_VECTOR:
    case TAC_FIELD_ROTATION:
        encode_numbers(out, at, tac_numbers_in(field), spelling);
        break;
    case TAC_FIELD_TEXT:
        tac_pack_text(out, *(const char *const *)at);
        break;
    case TAC_FIELD_REF:
        encode_ref(out, at);
        break;
    case TAC_FIELD_VALUE:
        tac_value_encode(out, at, spelling);
        break;
    case TAC_FIELD_NAMES:
        encode_names(out, at);
        break;
    case TAC_FIELD_TABLE:
        tac_table_encode(out, field, record, spelling);
        break;
    case TAC_FIELD_AXES:
        encode_axes(out, at, spelling);
        break;
    case TAC_FIELD_LIST:
    case TAC_FIELD_RECORD:
        encode_list(out, field, record, spelling);
        break;
    }
}

/* The item has passed tac_schema_check, so reading it cannot fail. */
static void encode_item(tac_buffer *out, const tac_schema *schema, const void *items, size_t index,
                        tac_spelling spelling)
{
    tac_record record;
    tac_schema_read(schema, items, index, &record, NULL);
    const tac_variant *variant = tac_record_variant(schema, &record);

    uint32_t pairs = schema->tag != NULL;
    for (uint32_t i = 0; i < variant->field_count; i++)
        pairs += !tac_field_is_default(&variant->fields[i], &record);
    tac_pack_map(out, pairs);
    if (schema->tag) {
        encode_word(out, schema->tag, TAC_TAG_KEY, spelling);
        encode_word(out, variant->name, variant->number, spelling);
    }
    for (uint32_t i = 0; i < variant->field_count; i++) {
        const tac_field *field = &variant->fields[i];
        if (tac_field_is_default(field, &record))
            continue;
        encode_word(out, field->name, field->number, spelling);
        encode_field(out, field, &record, spelling);
    }
}

tac_status tac_record_encode(tac_buffer *out, const tac_schema *schema, const void *record,
                             tac_spelling spelling, tac_error *error)
{
    tac_status status = tac_schema_check(schema, record, error);
    if (status != TAC_OK)
        return status;
    encode_item(out, schema, record, 0, spelling);
    return tac_buffer_status(out, error);
}

tac_status tac_command_encode(tac_buffer *out, const tac_command *command, tac_error *error)
{
    return tac_record_encode(out, tac_command_schema(), command, TAC_COMPACT, error);
}
