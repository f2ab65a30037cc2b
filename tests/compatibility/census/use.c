#include "census.h"

#include <stdio.h>

#include <tactus/internal/json.h>
#include <tactus/internal/replay.h>
#include <tactus/internal/results.h>

#include "base/try.h"

static tac_arena arena;

/* A field that is at its default does not count, since the compact spelling leaves it out. */
static void print_record(const tac_schema *schema, const void *record)
{
    const tac_variant *variant = tac_record_variant(schema, record);
    print_name("variant", schema, variant, NULL);
    putchar('\n');
    for (const tac_field *field = variant->fields; field < variant->fields + variant->field_count; field++) {
        if (!tac_field_is_default(field, record)) {
            print_name("field", schema, variant, field);
            putchar('\n');
        }
        uint32_t word = 0;
        if (field->type == TAC_FIELD_CHOICE)
            memcpy(&word, (const char *)record + field->offset, sizeof word);
        if (field->type == TAC_FIELD_CHOICE && word >= field->min) {
            print_name("choice", schema, variant, field);
            printf(".%s\n", field->choices[word]);
        }
        const void *items = field->items ? tac_field_list(field, record, &word) : NULL;
        for (uint32_t i = 0; items && i < word; i++)
            print_record(field->items, tac_item_at(items, i));
    }
}

/* It is decoded and not built, since building turns holes into materials. A scene's "tick" is left out. */
static tac_status print_map(const tac_schema *schema, const tac_node *map, tac_error *error)
{
    tac_node items[128];
    tac_node untimed = {.type = TAC_NODE_MAP, .items = items};
    TRY(tac_node_expect(map, TAC_NODE_MAP, schema->name, error));
    for (uint32_t i = 0; i < map->count && untimed.count < 64; i++)
        if (tac_node_value(map, i) != tac_node_find(map, "tick"))
            memcpy(&items[2 * (size_t)untimed.count++], tac_node_key(map, i), 2 * sizeof *items);
    tac_record record;
    TRY(tac_record_decode(schema, &untimed, &arena, &record, error));
    print_record(schema, &record);
    return TAC_OK;
}

static tac_status print_maps(const tac_schema *schema, const tac_node *list, tac_error *error)
{
    for (uint32_t i = 0; list && i < list->count; i++)
        TRY(print_map(schema, &list->items[i], error));
    return TAC_OK;
}

tac_status print_use_of_scene(const void *bytes, size_t size, tac_error *error)
{
    tac_node scene;
    TRY(tac_parse_json(bytes, size, &arena, &scene, error));
    TRY(print_map(tac_settings_schema(), tac_node_find(&scene, "world"), error));
    TRY(print_maps(tac_command_schema(), tac_node_find(&scene, "commands"), error));
    return print_maps(tac_query_schema(), tac_node_find(&scene, "queries"), error);
}

static size_t take_bytes(void *context, void *bytes, size_t size)
{
    tac_bytes *rest = context;
    size_t taken = size < rest->size ? size : rest->size;
    memcpy(bytes, rest->bytes, taken);
    *rest = (tac_bytes){rest->bytes + taken, rest->size - taken};
    return taken;
}

static tac_status print_items(tac_replay_reader *reader, tac_error *error)
{
    tac_replay_header header;
    TRY(tac_replay_read_header(reader, &header, error));
    tac_replay_item item;
    do {
        TRY(tac_replay_read(reader, &item, error));
        if (item.kind == TAC_ITEM_KEYFRAME)
            TRY(print_use_of_world(item.world, item.world_size, error));
        for (uint32_t i = 0; item.kind == TAC_ITEM_TICK && i < item.entry_count; i++) {
            printf("entry %d\n", (int)item.entries[i].kind);
            if (item.entries[i].kind == TAC_ENTRY_APPLIED)
                print_record(tac_command_schema(), item.entries[i].command);
        }
    } while (item.kind != TAC_ITEM_END);
    return TAC_OK;
}

tac_status print_use_of_replay(const void *bytes, size_t size, tac_error *error)
{
    tac_bytes rest = {bytes, size};
    tac_replay_reader *reader = NULL;
    TRY(tac_replay_reader_create(&(tac_replay_source){take_bytes, &rest, 0}, &reader, error));
    tac_status status = print_items(reader, error);
    tac_replay_reader_destroy(reader);
    return status;
}

static tac_status print_message(const tac_node *frame, tac_error *error)
{
    tac_message message;
    TRY(tac_message_read(frame->bytes, frame->count, &arena, &message, error));
    printf("message %s\n", tac_message_type_name(message.type));
    /* Some are malformed on purpose. */
    (void)print_map(tac_command_schema(), tac_message_find(&message, TAC_KEY_COMMAND), NULL);
    TRY(print_maps(tac_query_schema(), tac_message_find(&message, TAC_KEY_QUERIES), error));

    /* Each is [issuer, sequence, command]. */
    const tac_node *commands = tac_message_find(&message, TAC_KEY_COMMANDS);
    for (uint32_t i = 0; commands && i < commands->count; i++)
        TRY(print_map(tac_command_schema(), &commands->items[i].items[2], error));

    const tac_node *events = tac_message_find(&message, TAC_KEY_EVENTS);
    for (uint32_t i = 0; events && message.spelling == TAC_COMPACT && i < events->count; i++) {
        const tac_node *type = tac_key_find(&events->items[i], TAC_COMPACT, TAC_KEY_EVENT);
        printf("event %s\n", tac_event_type_name((tac_event_type)type->whole));
    }
    return TAC_OK;
}

/* match.mjs gives the format. */
tac_status print_use_of_transcript(const void *bytes, size_t size, tac_error *error)
{
    tac_node acts;
    TRY(tac_unpack(bytes, size, &arena, &acts, error));
    for (const tac_node *act = acts.items; act < acts.items + acts.count; act++)
        if (act->items[2].type == TAC_NODE_BYTES)
            TRY(print_message(&act->items[2], error));
    return TAC_OK;
}
