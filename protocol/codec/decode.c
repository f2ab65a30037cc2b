/* A record from a map, in either spelling. Nothing here knows any op. */
#include "codec/record.h"

#include <tactus/internal/suggest.h>

typedef struct decoder {
    tac_arena *arena;
    const tac_node *outermost;
    const char *outer_key; /* passed over in the outermost record; may be NULL */
    tac_error *error;
} decoder;

static tac_status decode_record(const decoder *decode, const tac_schema *schema, const tac_node *node,
                                void *record);

static bool same_text(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

static const tac_field *field_named(const tac_variant *variant, const char *name)
{
    for (uint32_t i = 0; i < variant->field_count; i++)
        if (same_text(variant->fields[i].name, name))
            return &variant->fields[i];
    return NULL;
}

static const tac_field *field_numbered(const tac_variant *variant, uint64_t number)
{
    for (uint32_t i = 0; i < variant->field_count; i++)
        if (variant->fields[i].number == number)
            return &variant->fields[i];
    return NULL;
}

static bool some_variant_has(const tac_schema *schema, const char *name)
{
    for (uint32_t i = 0; i < schema->variant_count; i++)
        if (field_named(&schema->variants[i], name))
            return true;
    return false;
}

static tac_suggestion suggest_variant(const tac_schema *schema, const char *typed)
{
    tac_suggestion suggestion = tac_suggest(typed);
    for (uint32_t i = 0; i < schema->variant_count; i++)
        tac_suggestion_offer(&suggestion, schema->variants[i].name);
    return suggestion;
}

/* The tag's own key may be what is misspelt. */
static void refuse_missing_tag(const tac_schema *schema, const tac_node *map, tac_error *error)
{
    for (uint32_t i = 0; i < map->count; i++) {
        const tac_node *key = tac_node_key(map, i);
        if (key->type != TAC_NODE_TEXT || some_variant_has(schema, key->text))
            continue;
        tac_suggestion suggestion = tac_suggest(key->text);
        tac_suggestion_offer(&suggestion, schema->tag);
        if (suggestion.nearest) {
            tac_fail_unknown(error, NULL, "key", &suggestion);
            return;
        }
    }
    tac_suggestion names = suggest_variant(schema, "");
    tac_fail(error, TAC_ERROR_INVALID, schema->tag, "is missing: expected one of: %s", names.known);
}

static const tac_variant *find_plain_variant(const tac_schema *schema, const tac_node *map, tac_error *error)
{
    const tac_node *tag = tac_node_find(map, schema->tag);
    if (!tag) {
        refuse_missing_tag(schema, map, error);
        return NULL;
    }
    const char *name = NULL;
    if (tac_node_text(tag, schema->tag, &name, error) != TAC_OK)
        return NULL;
    for (uint32_t i = 0; i < schema->variant_count; i++)
        if (same_text(schema->variants[i].name, name))
            return &schema->variants[i];
    tac_suggestion suggestion = suggest_variant(schema, name);
    tac_fail_unknown(error, schema->tag, schema->name, &suggestion);
    return NULL;
}

static const tac_variant *find_compact_variant(const tac_schema *schema, const tac_node *map,
                                               tac_error *error)
{
    uint64_t number = 0;
    const tac_node *tag = tac_node_find_number(map, TAC_TAG_KEY);
    if (tac_node_whole(tag, schema->tag, 1, UINT32_MAX, &number, error) != TAC_OK)
        return NULL;
    const tac_variant *variant = tac_schema_variant(schema, (uint32_t)number);
    if (!variant)
        tac_fail(error, TAC_ERROR_INVALID, schema->tag, "unknown %s number %U", schema->name, number);
    return variant;
}

static const tac_variant *find_variant(const tac_schema *schema, const tac_node *map, tac_spelling spelling,
                                       tac_error *error)
{
    if (!schema->tag)
        return &schema->variants[0];
    return spelling == TAC_PLAIN ? find_plain_variant(schema, map, error)
                                 : find_compact_variant(schema, map, error);
}

static tac_status refuse_name(const decoder *decode, const tac_schema *schema, const tac_variant *variant,
                              const tac_node *map, const char *name)
{
    if (same_text(name, decode->outer_key))
        return tac_fail(decode->error, TAC_ERROR_INVALID, NULL,
                        "unknown key %q: it belongs in the outermost command", name);
    tac_suggestion suggestion = tac_suggest(name);
    if (schema->tag)
        tac_suggestion_offer(&suggestion, schema->tag);
    for (uint32_t i = 0; i < variant->field_count; i++) {
        const tac_field *field = &variant->fields[i];
        if (field->items && some_variant_has(field->items, name))
            return tac_fail(decode->error, TAC_ERROR_INVALID, NULL, "unknown key %q: it belongs in %s%q",
                            name, field->type == TAC_FIELD_LIST ? "an item of " : "", field->name);
        tac_suggestion_offer(&suggestion, field->name);
    }
    if (decode->outer_key && map == decode->outermost)
        tac_suggestion_offer(&suggestion, decode->outer_key);
    return tac_fail_unknown(decode->error, NULL, "key", &suggestion);
}

/* Leaves `field` NULL for a key that is known but is no field. */
static tac_status find_field(const decoder *decode, const tac_schema *schema, const tac_variant *variant,
                             const tac_node *map, const tac_node *key, const tac_field **field)
{
    if (key->type != tac_node_key(map, 0)->type)
        return tac_fail(decode->error, TAC_ERROR_INVALID, NULL,
                        "keys must be all names or all numbers, not some of each");
    if (key->type == TAC_NODE_WHOLE) {
        *field = field_numbered(variant, key->whole);
        if (*field || (schema->tag && key->whole == TAC_TAG_KEY))
            return TAC_OK;
        return tac_fail(decode->error, TAC_ERROR_INVALID, NULL, "%s has no field number %U", variant->name,
                        key->whole);
    }
    const char *name = NULL;
    tac_status status = tac_node_text(key, NULL, &name, decode->error);
    if (status != TAC_OK)
        return status;
    *field = field_named(variant, name);
    bool outer = map == decode->outermost && same_text(name, decode->outer_key);
    if (*field || outer || same_text(name, schema->tag))
        return TAC_OK;
    return refuse_name(decode, schema, variant, map, name);
}

static tac_status decode_list(const decoder *decode, const tac_field *field, const tac_node *node,
                              void *record)
{
    if (node->type != TAC_NODE_LIST || node->count < field->min || node->count > field->max) {
        tac_error wanted;
        const char *item = field->items->name;
        tac_fail(&wanted, TAC_OK, NULL, "a list of %U to %U %s%s", (uint64_t)field->min, (uint64_t)field->max,
                 item, item[strlen(item) - 1] == 's' ? " items" : "s");
        return tac_node_mismatch(node, NULL, wanted.message, decode->error);
    }
    size_t size = field->items->size;
    char *items = tac_arena_take(decode->arena, node->count, size);
    if (!items)
        return tac_out_of_memory(decode->error);
    for (uint32_t i = 0; i < node->count; i++) {
        tac_status status = decode_record(decode, field->items, &node->items[i], items + i * size);
        if (status != TAC_OK) {
            tac_error_within_item(decode->error, "", i);
            return status;
        }
    }
    tac_field_set_list(field, record, items, node->count);
    return TAC_OK;
}

static tac_status decode_inner(const decoder *decode, const tac_field *field, const tac_node *node,
                               void *record)
{
    void *inner = tac_arena_take(decode->arena, 1, field->items->size);
    if (!inner)
        return tac_out_of_memory(decode->error);
    tac_field_set_list(field, record, inner, 1);
    return decode_record(decode, field->items, node, inner);
}

static tac_status decode_field(const decoder *decode, const tac_field *field, const tac_node *node,
                               tac_spelling spelling, void *record)
{
    tac_status status = TAC_OK;
    if (field->type == TAC_FIELD_LIST)
        status = decode_list(decode, field, node, record);
    else if (field->type == TAC_FIELD_RECORD)
        status = decode_inner(decode, field, node, record);
    else
        status = tac_field_decode(field, node, spelling, decode->arena, record, decode->error);
    if (status != TAC_OK)
        tac_error_within(decode->error, field->name);
    return status;
}

static tac_status check_required(const tac_variant *variant, uint64_t given, tac_error *error)
{
    for (uint32_t i = 0; i < variant->field_count; i++) {
        const tac_field *field = &variant->fields[i];
        if (field->presence == TAC_REQUIRED && !(given >> field->number & 1))
            return tac_fail(error, TAC_ERROR_INVALID, field->name, "is missing, and %q needs it",
                            variant->name);
    }
    return TAC_OK;
}

static tac_status decode_record(const decoder *decode, const tac_schema *schema, const tac_node *node,
                                void *record)
{
    if (!node || node->type != TAC_NODE_MAP)
        return tac_node_mismatch(node, NULL, "an object", decode->error);
    bool numbered = node->count > 0 && tac_node_key(node, 0)->type == TAC_NODE_WHOLE;
    tac_spelling spelling = numbered ? TAC_COMPACT : TAC_PLAIN;
    const tac_variant *variant = find_variant(schema, node, spelling, decode->error);
    if (!variant)
        return TAC_ERROR_INVALID;
    tac_schema_init(schema, variant->number, record, schema->size);

    uint64_t given = 0; /* a bit for each field's number */
    for (uint32_t i = 0; i < node->count; i++) {
        const tac_field *field = NULL;
        tac_status status = find_field(decode, schema, variant, node, tac_node_key(node, i), &field);
        if (status == TAC_OK && field) {
            status = decode_field(decode, field, tac_node_value(node, i), spelling, record);
            given |= UINT64_C(1) << field->number;
        }
        if (status != TAC_OK)
            return status;
    }
    return check_required(variant, given, decode->error);
}

tac_status tac_record_decode(const tac_schema *schema, const tac_node *node, tac_arena *arena, void *record,
                             tac_error *error)
{
    const decoder decode = {.arena = arena, .outermost = node, .error = error};
    tac_status status = decode_record(&decode, schema, node, record);
    return status == TAC_OK ? tac_schema_check(schema, record, error) : status;
}

tac_status tac_command_decode_with(const tac_node *node, const char *outer_key, tac_arena *arena,
                                   tac_command *command, tac_error *error)
{
    const decoder decode = {.arena = arena, .outermost = node, .outer_key = outer_key, .error = error};
    tac_status status = decode_record(&decode, tac_command_schema(), node, command);
    return status == TAC_OK ? tac_command_check(command, error) : status;
}

tac_status tac_command_decode(const tac_node *node, tac_arena *arena, tac_command *command, tac_error *error)
{
    return tac_command_decode_with(node, NULL, arena, command, error);
}

tac_status tac_query_decode_with(const tac_node *node, const char *outer_key, tac_arena *arena,
                                 tac_query *query, tac_error *error)
{
    const decoder decode = {.arena = arena, .outermost = node, .outer_key = outer_key, .error = error};
    tac_status status = decode_record(&decode, tac_query_schema(), node, query);
    return status == TAC_OK ? tac_query_check(query, error) : status;
}

tac_status tac_query_decode(const tac_node *node, tac_arena *arena, tac_query *query, tac_error *error)
{
    return tac_query_decode_with(node, NULL, arena, query, error);
}

tac_status tac_settings_decode(const tac_node *node, tac_settings *settings, tac_error *error)
{
    tac_arena unused = {0};
    tac_status status = tac_record_decode(tac_settings_schema(), node, &unused, settings, error);
    tac_arena_free(&unused);
    return status == TAC_OK ? tac_settings_check(settings, error) : status;
}
