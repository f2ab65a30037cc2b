/* Makes and reads the structs of the command table, whichever release the caller was built against. */
#include "commands/record.h"

enum { SIZE_OFFSET = 0, TAG_OFFSET = 4, HEADER_SIZE = 8, LARGEST_RECORD = 4096 };

static uint32_t word_at(const void *record, size_t offset)
{
    uint32_t word = 0;
    memcpy(&word, (const char *)record + offset, sizeof word);
    return word;
}

const tac_variant *tac_schema_variant(const tac_schema *schema, uint32_t number)
{
    for (uint32_t i = 0; i < schema->variant_count; i++)
        if (!schema->tag || schema->variants[i].number == number)
            return &schema->variants[i];
    return NULL;
}

const tac_variant *tac_record_variant(const tac_schema *schema, const void *record)
{
    return tac_schema_variant(schema, word_at(record, TAG_OFFSET));
}

static size_t numbers_in(const tac_field *field)
{
    switch (field->type) {
    case TAC_FIELD_NUMBER:
        return 1;
    case TAC_FIELD_PAIR:
        return 2;
    case TAC_FIELD_VECTOR:
        return 3;
    case TAC_FIELD_ROTATION:
        return 4;
    default:
        return 0;
    }
}

/* Writes a field's default over zeroed bytes. */
static void set_default(const tac_field *field, char *at)
{
    if (field->presence != TAC_DEFAULTED) {
        const tac_fixed absent[4] = {TAC_ABSENT, TAC_ABSENT, TAC_ABSENT, TAC_ABSENT};
        memcpy(at, absent, numbers_in(field) * sizeof(tac_fixed));
    } else if (field->type == TAC_FIELD_BOOLEAN) {
        *(bool *)at = field->initial[0] != 0;
    } else if (field->type == TAC_FIELD_COUNT || field->type == TAC_FIELD_CHOICE) {
        uint32_t word = (uint32_t)field->initial[0];
        memcpy(at, &word, sizeof word);
    } else if (field->type != TAC_FIELD_AXES) {
        memcpy(at, field->initial, numbers_in(field) * sizeof(tac_fixed));
    }
}

void tac_schema_init(const tac_schema *schema, uint32_t variant, void *record, size_t size)
{
    tac_record whole;
    memset(&whole, 0, schema->size);
    const uint32_t header[2] = {(uint32_t)size, schema->tag ? variant : 0};
    memcpy(&whole, header, sizeof header);

    const tac_variant *found = tac_schema_variant(schema, variant);
    for (uint32_t i = 0; found && i < found->field_count; i++)
        set_default(&found->fields[i], (char *)&whole + found->fields[i].offset);
    memset(record, 0, size);
    memcpy(record, &whole, size < schema->size ? size : schema->size);
}

tac_status tac_schema_read(const tac_schema *schema, const void *items, size_t index, void *record,
                           tac_error *error)
{
    uint32_t size = word_at(items, SIZE_OFFSET);
    bool plausible = size >= HEADER_SIZE && size <= LARGEST_RECORD && size % sizeof(uint32_t) == 0;
    const char *item = (const char *)items + (plausible ? index * size : 0);
    if (!plausible || word_at(item, SIZE_OFFSET) != size)
        return tac_fail(error, TAC_ERROR_INVALID, "size", "is not set; start each %s from its default",
                        schema->name);
    if (size > schema->size)
        return tac_fail(error, TAC_ERROR_VERSION, "size",
                        "this %s was made for a later release than " TAC_VERSION, schema->name);

    if (size < schema->size)
        tac_schema_init(schema, word_at(item, TAG_OFFSET), record, schema->size);
    memcpy(record, item, size);
    memcpy(record, &schema->size, sizeof schema->size);
    return TAC_OK;
}

void tac_hand_out(void *theirs, const void *ours, size_t our_size)
{
    uint32_t size = word_at(theirs, SIZE_OFFSET);
    memcpy(theirs, ours, size < our_size ? size : our_size);
    memcpy(theirs, &size, sizeof size);
}

tac_status tac_read_host(const tac_host *given, tac_host *host, tac_error *error)
{
    *host = tac_host_default();
    if (given && (given->size == 0 || given->size > sizeof *host))
        return tac_fail(error, TAC_ERROR_INVALID, "size",
                        "is not this release's; start from tac_host_default");
    if (given)
        memcpy(host, given, given->size);
    return TAC_OK;
}

const void *tac_field_list(const tac_field *field, const void *record, uint32_t *count)
{
    const void *items = NULL;
    memcpy(&items, (const char *)record + field->offset, sizeof items);
    *count = field->type == TAC_FIELD_RECORD ? items != NULL : word_at(record, field->offset + sizeof items);
    return items;
}

void tac_field_set_list(const tac_field *field, void *record, const void *items, uint32_t count)
{
    memcpy((char *)record + field->offset, &items, sizeof items);
    if (field->type != TAC_FIELD_RECORD)
        memcpy((char *)record + field->offset + sizeof items, &count, sizeof count);
}

static size_t columns_offset(const tac_field *field)
{
    return field->offset + sizeof(void *) + sizeof(uint32_t);
}

uint32_t tac_field_columns(const tac_field *field, const void *record)
{
    return field->columns > 0 ? field->columns : word_at(record, columns_offset(field));
}

void tac_field_set_columns(const tac_field *field, void *record, uint32_t columns)
{
    if (field->columns == 0)
        memcpy((char *)record + columns_offset(field), &columns, sizeof columns);
}

bool tac_field_is_absent(const tac_field *field, const void *record)
{
    const void *at = (const char *)record + field->offset;
    uint32_t count = 0;
    switch (field->type) {
    case TAC_FIELD_BOOLEAN:
        return !*(const bool *)at;
    case TAC_FIELD_COUNT:
    case TAC_FIELD_CHOICE:
    case TAC_FIELD_SWITCH:
        return word_at(at, 0) == 0;
    case TAC_FIELD_ID:
        return *(const tac_id *)at == TAC_NO_ID;
    case TAC_FIELD_NUMBER:
    case TAC_FIELD_PAIR:
    case TAC_FIELD_VECTOR:
    case TAC_FIELD_ROTATION:
        return *(const tac_fixed *)at == TAC_ABSENT;
    case TAC_FIELD_TEXT:
        return !*(const char *const *)at;
    case TAC_FIELD_REF:
        return !((const tac_ref *)at)->name && ((const tac_ref *)at)->id == TAC_NO_ID;
    case TAC_FIELD_VALUE:
        return ((const tac_value *)at)->type == TAC_VALUE_NONE;
    case TAC_FIELD_AXES:
        return memcmp(at, (const int16_t[TAC_AXES]){0}, sizeof(int16_t[TAC_AXES])) == 0;
    case TAC_FIELD_LIST:
        /* A list that may be empty is never missing. */
        return !tac_field_list(field, record, &count) && (count > 0 || field->min > 0);
    case TAC_FIELD_RECORD:
    case TAC_FIELD_NAMES:
    case TAC_FIELD_TABLE:
        return (!tac_field_list(field, record, &count) || field->presence == TAC_OPTIONAL) && count == 0;
    }
    return false;
}

bool tac_field_is_default(const tac_field *field, const void *record)
{
    if (field->presence != TAC_DEFAULTED || field->type == TAC_FIELD_AXES)
        return tac_field_is_absent(field, record);
    const char *at = (const char *)record + field->offset;
    if (field->type == TAC_FIELD_BOOLEAN)
        return *(const bool *)at == (field->initial[0] != 0);
    if (numbers_in(field) == 0)
        return word_at(at, 0) == field->initial[0];
    return memcmp(at, field->initial, numbers_in(field) * sizeof(tac_fixed)) == 0;
}
