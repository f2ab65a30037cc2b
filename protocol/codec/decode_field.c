/* One field of a record, by its type in the command table. */
#include "codec/record.h"

tac_status tac_own_text(tac_arena *arena, const char **text, tac_error *error)
{
    if (!*text)
        return TAC_OK;
    *text = tac_arena_text(arena, *text, strlen(*text));
    return *text ? TAC_OK : tac_out_of_memory(error);
}

static tac_status decode_number(const tac_node *node, tac_spelling spelling, tac_fixed min, tac_fixed max,
                                tac_fixed *number, tac_error *error)
{
    if (spelling == TAC_PLAIN)
        return tac_node_number(node, NULL, min, max, number, error);
    if (tac_node_integer(node, NULL, number, NULL) != TAC_OK)
        return tac_node_mismatch(node, NULL, "a raw Q32.32 integer, since the keys are numbers", error);

    /* Checked here, and not left to the engine, which would take TAC_ABSENT for a field left out. */
    if (*number < min || *number > max)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "expected a number from %f to %f, found %f", min, max,
                        *number);
    return TAC_OK;
}

static tac_status decode_numbers(const tac_field *field, const tac_node *node, tac_spelling spelling,
                                 tac_fixed *numbers, tac_error *error)
{
    uint32_t count = tac_numbers_in(field);
    static const char *const forms[] = {
        [2] = "a list of two numbers", "a list [x, y, z]", "a quaternion [x, y, z, w]"};
    if (node->type != TAC_NODE_LIST || node->count != count)
        return tac_node_mismatch(node, NULL, forms[count], error);
    for (uint32_t i = 0; i < count; i++) {
        tac_status status =
            decode_number(&node->items[i], spelling, field->min, field->max, &numbers[i], error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "", i);
            return status;
        }
    }
    return TAC_OK;
}

static tac_status decode_axis(const tac_node *node, tac_spelling spelling, int16_t *axis, tac_error *error)
{
    int64_t number = 0;
    if (spelling == TAC_PLAIN) {
        tac_status status = tac_node_number(node, NULL, -TAC_ONE, TAC_ONE, &number, error);
        *axis = tac_axis_from_fixed(number);
        return status;
    }
    if (tac_node_integer(node, NULL, &number, NULL) != TAC_OK || number < -TAC_AXIS_STEPS ||
        number > TAC_AXIS_STEPS)
        return tac_node_mismatch(node, NULL, "an integer from -32767 to 32767, since the keys are numbers",
                                 error);
    *axis = (int16_t)number;
    return TAC_OK;
}

static tac_status decode_axes(const tac_node *node, tac_spelling spelling, int16_t *axes, tac_error *error)
{
    if (node->type != TAC_NODE_LIST || node->count > TAC_AXES)
        return tac_node_mismatch(node, NULL, "a list of up to 8 numbers", error);
    for (uint32_t i = 0; i < node->count; i++) {
        tac_status status = decode_axis(&node->items[i], spelling, &axes[i], error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "", i);
            return status;
        }
    }
    return TAC_OK;
}

static tac_status decode_count(const tac_field *field, const tac_node *node, uint32_t *count,
                               tac_error *error)
{
    uint64_t whole = 0;
    tac_status status = tac_node_whole(node, NULL, (uint64_t)field->min, (uint64_t)field->max, &whole, error);
    *count = (uint32_t)whole;
    return status;
}

static tac_status decode_choice(const tac_field *field, const tac_node *node, uint32_t *choice,
                                tac_error *error)
{
    uint32_t index = 0;
    tac_status status = tac_node_choice(node, NULL, field->choices + field->min,
                                        (uint32_t)(field->max - field->min) + 1, &index, error);
    *choice = index + (uint32_t)field->min;
    return status;
}

static tac_status decode_switch(const tac_node *node, tac_switch *position, tac_error *error)
{
    bool on = false;
    tac_status status = tac_node_boolean(node, NULL, &on, error);
    *position = on ? TAC_ON : TAC_OFF;
    return status;
}

static tac_status decode_text(const tac_field *field, const tac_node *node, tac_arena *arena,
                              const char **text, tac_error *error)
{
    /* `run` prints a body with no name as null, so null reads back as none. */
    if (node->type == TAC_NODE_NIL && field->presence == TAC_OPTIONAL)
        return TAC_OK;
    tac_status status = tac_node_text(node, NULL, text, error);
    return status == TAC_OK ? tac_own_text(arena, text, error) : status;
}

static tac_status decode_names(const tac_field *field, const tac_node *node, tac_arena *arena,
                               tac_names *names, tac_error *error)
{
    if (node->type != TAC_NODE_LIST || node->count > field->max) {
        tac_error wanted;
        tac_fail(&wanted, TAC_OK, NULL, "a list of up to %U names", (uint64_t)field->max);
        return tac_node_mismatch(node, NULL, wanted.message, error);
    }
    const char **items = tac_arena_take(arena, node->count, sizeof *items);
    if (!items)
        return tac_out_of_memory(error);
    for (uint32_t i = 0; i < node->count; i++) {
        tac_status status = tac_node_text(&node->items[i], NULL, &items[i], error);
        if (status == TAC_OK)
            status = tac_own_text(arena, &items[i], error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "", i);
            return status;
        }
    }
    *names = (tac_names){items, node->count};
    return TAC_OK;
}

static tac_status decode_ref(const tac_node *node, tac_arena *arena, tac_ref *ref, tac_error *error)
{
    if (node->type == TAC_NODE_TEXT) {
        tac_status status = tac_node_text(node, NULL, &ref->name, error);
        return status == TAC_OK ? tac_own_text(arena, &ref->name, error) : status;
    }
    if (tac_node_whole(node, NULL, 1, TAC_MAX_ID, &ref->id, NULL) != TAC_OK)
        return tac_node_mismatch(node, NULL, "a name, or an id from 1 up", error);
    return TAC_OK;
}

tac_status tac_value_decode(const tac_node *node, tac_spelling spelling, tac_value *value, tac_error *error)
{
    *value = (tac_value){.type = TAC_VALUE_NONE};
    switch (node ? node->type : TAC_NODE_NIL) {
    case TAC_NODE_NIL:
        return TAC_OK;
    case TAC_NODE_BOOLEAN:
        value->type = TAC_VALUE_BOOLEAN;
        return tac_node_boolean(node, NULL, &value->boolean, error);
    case TAC_NODE_WHOLE:
    case TAC_NODE_NEGATIVE:
    case TAC_NODE_REAL:
        value->type = TAC_VALUE_NUMBER;
        return decode_number(node, spelling, TAC_ABSENT + 1, INT64_MAX - 1, &value->number, error);
    case TAC_NODE_TEXT:
        value->type = TAC_VALUE_TEXT;
        return tac_node_text(node, NULL, &value->text, error);
    default:
        return tac_node_mismatch(node, NULL, "a number, text, true, false or null", error);
    }
}

static tac_status decode_value(const tac_node *node, tac_spelling spelling, tac_arena *arena,
                               tac_value *value, tac_error *error)
{
    tac_status status = tac_value_decode(node, spelling, value, error);
    return status == TAC_OK ? tac_own_text(arena, &value->text, error) : status;
}

tac_status tac_field_decode(const tac_field *field, const tac_node *node, tac_spelling spelling,
                            tac_arena *arena, void *record, tac_error *error)
{
    void *at = (char *)record + field->offset;
    switch (field->type) {
    case TAC_FIELD_BOOLEAN:
        return tac_node_boolean(node, NULL, at, error);
    case TAC_FIELD_COUNT:
        return decode_count(field, node, at, error);
    case TAC_FIELD_CHOICE:
        return spelling == TAC_COMPACT ? decode_count(field, node, at, error)
                                       : decode_choice(field, node, at, error);
    case TAC_FIELD_SWITCH:
        return decode_switch(node, at, error);
    case TAC_FIELD_ID:
        return tac_node_whole(node, NULL, (uint64_t)field->min, (uint64_t)field->max, at, error);
    case TAC_FIELD_NUMBER:
        return decode_number(node, spelling, field->min, field->max, at, error);
    case TAC_FIELD_PAIR:
    case TAC_FIELD_VECTOR:
    case TAC_FIELD_ROTATION:
        return decode_numbers(field, node, spelling, at, error);
    case TAC_FIELD_TEXT:
        return decode_text(field, node, arena, at, error);
    case TAC_FIELD_REF:
        return decode_ref(node, arena, at, error);
    case TAC_FIELD_VALUE:
        return decode_value(node, spelling, arena, at, error);
    case TAC_FIELD_NAMES:
        return decode_names(field, node, arena, at, error);
    case TAC_FIELD_TABLE:
        return tac_table_decode(field, node, spelling, arena, record, error);
    case TAC_FIELD_AXES:
        return decode_axes(node, spelling, at, error);
    case TAC_FIELD_LIST:
    case TAC_FIELD_RECORD:
        break;
    }
    return tac_fail(error, TAC_ERROR_INVALID, NULL, "is not a single value");
}
