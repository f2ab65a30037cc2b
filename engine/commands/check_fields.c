/* Checks a record against the types and ranges of the command table. */
#include "commands/record.h"
#include "commands/table.h"

static tac_status check_numbers(const tac_field *field, const tac_fixed *numbers, int count, tac_error *error)
{
    for (int i = 0; i < count; i++)
        if (numbers[i] < field->min || numbers[i] > field->max)
            return tac_fail(error, TAC_ERROR_INVALID, field->name,
                            "%f is out of range: %smust be from %f to %f%s%s", numbers[i],
                            count > 1 ? "each part " : "", field->min, field->max, field->unit ? " " : "",
                            field->unit ? field->unit : "");
    return TAC_OK;
}

static tac_status check_whole(const tac_field *field, uint64_t value, tac_error *error)
{
    if (value >= (uint64_t)field->min && value <= (uint64_t)field->max)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, field->name, "%U is out of range: must be from %U to %U", value,
                    (uint64_t)field->min, (uint64_t)field->max);
}

static tac_status check_rotation(const tac_field *field, const tac_fixed *parts, tac_error *error)
{
    if ((parts[0] | parts[1] | parts[2] | parts[3]) == 0)
        return tac_fail(error, TAC_ERROR_INVALID, field->name,
                        "is zero, which is no rotation; [0, 0, 0, 1] leaves a thing unturned");
    return check_numbers(field, parts, 4, error);
}

static tac_status check_text(const tac_field *field, const char *text, tac_error *error)
{
    if (!text)
        return tac_fail(error, TAC_ERROR_INVALID, field->name, "has no text");
    size_t length = strlen(text);
    if (length < (size_t)field->min)
        return tac_fail(error, TAC_ERROR_INVALID, field->name, "is empty");
    if (length > (size_t)field->max)
        return tac_fail(error, TAC_ERROR_INVALID, field->name, "is %U bytes long; the most is %U",
                        (uint64_t)length, (uint64_t)field->max);
    if (!tac_is_text(text, length))
        return tac_fail(error, TAC_ERROR_INVALID, field->name, "is not valid UTF-8");
    return TAC_OK;
}

static tac_status check_ref(const tac_field *field, const tac_ref *ref, tac_error *error)
{
    if (ref->name)
        return check_text(field, ref->name, error);
    if (ref->id > TAC_MAX_ID)
        return tac_fail(error, TAC_ERROR_INVALID, field->name, "%U is not an id: ids are below 2^53",
                        ref->id);
    return TAC_OK;
}

static tac_status check_value(const tac_field *field, const tac_value *value, tac_error *error)
{
    if (value->type == TAC_VALUE_TEXT)
        return check_text(field, value->text, error);
    if (value->type == TAC_VALUE_NUMBER && (value->number == TAC_ABSENT || value->number == INT64_MAX))
        return tac_fail(error, TAC_ERROR_INVALID, field->name, "is out of range: must be within ±2147483648");
    if ((uint32_t)value->type > TAC_VALUE_TEXT)
        return tac_fail(error, TAC_ERROR_INVALID, field->name, "has the unknown type %u",
                        (uint32_t)value->type);
    return TAC_OK;
}

static tac_status check_list_length(const tac_field *field, const void *record, tac_error *error)
{
    uint32_t count = 0;
    tac_field_list(field, record, &count);
    if (count >= field->min && count <= field->max)
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, field->name, "has %u items; it must have from %U to %U", count,
                    (uint64_t)field->min, (uint64_t)field->max);
}

/* A table's cells may be millions, so they are left to the code that builds from them. */
static tac_status check_array(const tac_field *field, const void *record, tac_error *error)
{
    uint32_t count = 0;
    if (tac_field_list(field, record, &count))
        return TAC_OK;
    return tac_fail(error, TAC_ERROR_INVALID, field->name, "is NULL, yet counts %u items", count);
}

static tac_status check_names(const tac_field *field, const tac_names *names, tac_error *error)
{
    const tac_field name = {.name = "", A_NAME};
    for (uint32_t i = 0; i < names->count; i++)
        if (check_text(&name, names->items[i], error) != TAC_OK) {
            tac_error_within_item(error, field->name, i);
            return TAC_ERROR_INVALID;
        }
    return TAC_OK;
}

static tac_status check_axes(const tac_field *field, const int16_t *axes, tac_error *error)
{
    for (int i = 0; i < TAC_AXES; i++)
        if (axes[i] < -TAC_AXIS_STEPS)
            return tac_fail(error, TAC_ERROR_INVALID, field->name, "has -32768; the least is -32767");
    return TAC_OK;
}

static tac_status check_field(const tac_field *field, const void *record, tac_error *error)
{
    if (field->presence != TAC_DEFAULTED && tac_field_is_absent(field, record))
        return field->presence == TAC_OPTIONAL
                   ? TAC_OK
                   : tac_fail(error, TAC_ERROR_INVALID, field->name, "is missing");

    const void *at = (const char *)record + field->offset;
    switch (field->type) {
    case TAC_FIELD_BOOLEAN:
        break;
    case TAC_FIELD_COUNT:
    case TAC_FIELD_CHOICE:
        return check_whole(field, *(const uint32_t *)at, error);
    case TAC_FIELD_SWITCH:
        return *(const uint32_t *)at <= TAC_ON
                   ? TAC_OK
                   : tac_fail(error, TAC_ERROR_INVALID, field->name, "is neither TAC_ON nor TAC_OFF");
    case TAC_FIELD_ID:
        return check_whole(field, *(const tac_id *)at, error);
    case TAC_FIELD_NUMBER:
        return check_numbers(field, at, 1, error);
    case TAC_FIELD_VECTOR:
        return check_numbers(field, at, 3, error);
    case TAC_FIELD_ROTATION:
        return check_rotation(field, at, error);
    case TAC_FIELD_TEXT:
        return check_text(field, *(const char *const *)at, error);
    case TAC_FIELD_REF:
        return check_ref(field, at, error);
    case TAC_FIELD_VALUE:
        return check_value(field, at, error);
    case TAC_FIELD_LIST:
        return check_list_length(field, record, error);
    case TAC_FIELD_RECORD:
        break;
    case TAC_FIELD_PAIR:
        return check_numbers(field, at, 2, error);
    case TAC_FIELD_NAMES:
        if (check_array(field, record, error) != TAC_OK || check_list_length(field, record, error) != TAC_OK)
            return TAC_ERROR_INVALID;
        return check_names(field, at, error);
    case TAC_FIELD_TABLE:
        return check_array(field, record, error);
    case TAC_FIELD_AXES:
        return check_axes(field, at, error);
    }
    return TAC_OK;
}

static tac_status check_item(const tac_schema *schema, const void *items, size_t index,
                             const tac_schema *parent, tac_error *error);

static tac_status check_items(const tac_schema *schema, const tac_field *field, const void *record,
                              tac_error *error)
{
    uint32_t count = 0;
    const void *items = tac_field_list(field, record, &count);
    for (uint32_t i = 0; i < count; i++) {
        tac_status status = check_item(field->items, items, i, schema, error);
        if (status != TAC_OK) {
            if (field->type == TAC_FIELD_RECORD)
                tac_error_within(error, field->name);
            else
                tac_error_within_item(error, field->name, i);
            return status;
        }
    }
    return TAC_OK;
}

static tac_status check_item(const tac_schema *schema, const void *items, size_t index,
                             const tac_schema *parent, tac_error *error)
{
    tac_record record;
    tac_status status = tac_schema_read(schema, items, index, &record, error);
    if (status != TAC_OK)
        return status;
    const tac_variant *variant = tac_record_variant(schema, &record);
    if (!variant)
        return tac_fail(error, TAC_ERROR_INVALID, schema->tag,
                        "is not one that release " TAC_VERSION " knows");

    for (uint32_t i = 0; i < variant->field_count && status == TAC_OK; i++) {
        const tac_field *field = &variant->fields[i];
        if (field->items && field->items == schema && parent == schema)
            return tac_fail(error, TAC_ERROR_INVALID, schema->tag,
                            "a %s cannot hold another; put its %s in the outer one", variant->name,
                            field->name);
        status = check_field(field, &record, error);
        if (status == TAC_OK && field->items)
            status = check_items(schema, field, &record, error);
    }
    return status;
}

tac_status tac_schema_check(const tac_schema *schema, const void *record, tac_error *error)
{
    return check_item(schema, record, 0, NULL, error);
}
