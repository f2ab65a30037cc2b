/* Events on the wire, for clients that have no world of their own to make them. */
#include "snapshot/events.h"

#include <tactus/internal/pack.h>
#include <tactus/internal/snapshot.h>

typedef enum field_form { AS_ID, AS_NAME, AS_INDEX, AS_VECTOR, AS_NUMBER } field_form;

typedef struct event_field {
    tac_key key;
    field_form form;
    size_t offset;
} event_field;

static const event_field fields[] = {
    {TAC_KEY_BODY, AS_ID, offsetof(tac_event, body)},
    {TAC_KEY_NAME, AS_NAME, offsetof(tac_event, name)},
    {TAC_KEY_TRIGGER, AS_ID, offsetof(tac_event, trigger)},
    {TAC_KEY_TRIGGER_NAME, AS_NAME, offsetof(tac_event, trigger_name)},
    {TAC_KEY_OTHER, AS_ID, offsetof(tac_event, other)},
    {TAC_KEY_OTHER_NAME, AS_NAME, offsetof(tac_event, other_name)},
    {TAC_KEY_SHAPE, AS_INDEX, offsetof(tac_event, shape)},
    {TAC_KEY_OTHER_SHAPE, AS_INDEX, offsetof(tac_event, other_shape)},
    {TAC_KEY_POINT, AS_VECTOR, offsetof(tac_event, point)},
    {TAC_KEY_NORMAL, AS_VECTOR, offsetof(tac_event, normal)},
    {TAC_KEY_IMPULSE, AS_NUMBER, offsetof(tac_event, impulse)},
    {TAC_KEY_SPEED, AS_NUMBER, offsetof(tac_event, speed)},
    {TAC_KEY_JOINT, AS_ID, offsetof(tac_event, joint)},
    {TAC_KEY_JOINT_NAME, AS_NAME, offsetof(tac_event, joint_name)},
};

enum { FIELD_COUNT = sizeof fields / sizeof fields[0] };

static bool has_field(const tac_event *event, const event_field *field)
{
    const void *value = (const char *)event + field->offset;
    if (field->form == AS_ID)
        return *(const tac_id *)value != TAC_NO_ID;
    if (field->form == AS_NAME)
        return *(const char *const *)value != NULL;
    return field->key == TAC_KEY_SPEED ? event->type == TAC_EVENT_CONTACT_HIT
                                       : tac_is_contact_event(event->type);
}

static void write_number(tac_buffer *out, tac_spelling spelling, tac_fixed number)
{
    if (spelling == TAC_COMPACT)
        tac_pack_integer(out, number);
    else
        tac_pack_number(out, number);
}

static void write_value(tac_buffer *out, tac_spelling spelling, field_form form, const void *value)
{
    switch (form) {
    case AS_ID:
        tac_pack_whole(out, *(const tac_id *)value);
        break;
    case AS_NAME:
        tac_pack_text(out, *(const char *const *)value);
        break;
    case AS_INDEX:
        tac_pack_whole(out, *(const uint32_t *)value);
        break;
    case AS_VECTOR:
        tac_pack_vector(out, spelling, *(const tac_vec3 *)value);
        break;
    case AS_NUMBER:
        write_number(out, spelling, *(const tac_fixed *)value);
        break;
    }
}

void tac_event_write(tac_buffer *out, tac_spelling spelling, const tac_event *event)
{
    uint32_t count = 1;
    for (const event_field *field = fields; field < fields + FIELD_COUNT; field++)
        count += has_field(event, field);
    tac_pack_map(out, count);
    tac_key_pack(out, spelling, TAC_KEY_EVENT);
    if (spelling == TAC_COMPACT)
        tac_pack_whole(out, event->type);
    else
        tac_pack_text(out, tac_event_type_name(event->type));
    for (const event_field *field = fields; field < fields + FIELD_COUNT; field++) {
        if (!has_field(event, field))
            continue;
        tac_key_pack(out, spelling, field->key);
        write_value(out, spelling, field->form, (const char *)event + field->offset);
    }
}

static bool passes(const tac_event_filter *filter, const tac_event *event)
{
    return !filter || filter->passes(filter->context, event);
}

void tac_events_write(const tac_world *world, const tac_event_filter *filter, tac_spelling spelling,
                      tac_buffer *out)
{
    tac_event event = {.size = sizeof event};
    uint32_t count = 0;
    for (uint32_t i = 0; tac_world_event_at(world, i, &event); i++)
        count += passes(filter, &event);
    if (count == 0)
        return;
    tac_message head = {.type = TAC_MESSAGE_EVENTS, .spelling = spelling, .tick = tac_world_tick(world)};
    size_t begun = tac_message_begin(out, &head, 1);
    tac_key_pack(out, spelling, TAC_KEY_EVENTS);
    tac_pack_list(out, count);
    for (uint32_t i = 0; tac_world_event_at(world, i, &event); i++)
        if (passes(filter, &event))
            tac_event_write(out, spelling, &event);
    tac_message_end(out, begun);
}

static tac_status read_vector(const tac_node *node, const char *name, tac_vec3 *vector, tac_error *error)
{
    if (node->type != TAC_NODE_LIST || node->count != 3)
        return tac_node_mismatch(node, name, "a list of three numbers", error);
    tac_fixed *const parts[] = {&vector->x, &vector->y, &vector->z};
    tac_status status = TAC_OK;
    for (int i = 0; i < 3 && status == TAC_OK; i++)
        status = tac_node_integer(&node->items[i], name, parts[i], error);
    return status;
}

static tac_status read_index(const tac_node *node, const char *name, uint32_t *index, tac_error *error)
{
    uint64_t whole = 0;
    tac_status status = tac_node_whole(node, name, 0, UINT32_MAX, &whole, error);
    *index = (uint32_t)whole;
    return status;
}

static tac_status read_value(const tac_node *node, const event_field *field, void *value, tac_error *error)
{
    const char *name = tac_key_name(field->key);
    switch (field->form) {
    case AS_ID:
        return tac_node_whole(node, name, 0, TAC_MAX_ID, value, error);
    case AS_NAME:
        return tac_node_text(node, name, value, error);
    case AS_INDEX:
        return read_index(node, name, value, error);
    case AS_VECTOR:
        return read_vector(node, name, value, error);
    case AS_NUMBER:
        break;
    }
    return tac_node_integer(node, name, value, error);
}

tac_status tac_event_read(const tac_node *map, tac_event *event, tac_error *error)
{
    uint64_t type = 0;
    tac_status status =
        tac_node_whole(tac_key_find(map, TAC_COMPACT, TAC_KEY_EVENT), "event", 0, INT32_MAX, &type, error);
    *event = (tac_event){.size = sizeof *event, .type = (tac_event_type)type};
    for (const event_field *field = fields; field < fields + FIELD_COUNT && status == TAC_OK; field++) {
        const tac_node *node = tac_key_find(map, TAC_COMPACT, field->key);
        if (node)
            status = read_value(node, field, (char *)event + field->offset, error);
    }
    return status;
}
