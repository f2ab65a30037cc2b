/* Jansson's tree as a tac_node tree. */
#include <tactus/internal/json.h>

#include <string.h>

#include <jansson.h>
#include <stdlib.h>

#include <tactus/internal/scene.h>

#include "scene/syntax_error.h"

static tac_status convert(json_t *json, uint32_t depth, tac_arena *arena, tac_node *node, tac_error *error);

static tac_status convert_text(const char *text, tac_arena *arena, tac_node *node, tac_error *error)
{
    size_t length = strlen(text);
    const char *copy = tac_arena_text(arena, text, length);
    *node = (tac_node){.type = TAC_NODE_TEXT, .count = (uint32_t)length, .text = copy};
    return copy ? TAC_OK : tac_out_of_memory(error);
}

static tac_status convert_list(json_t *json, uint32_t depth, tac_arena *arena, tac_node *node,
                               tac_error *error)
{
    size_t count = json_array_size(json);
    tac_node *items = tac_arena_take(arena, count, sizeof *items);
    if (!items)
        return tac_out_of_memory(error);
    *node = (tac_node){.type = TAC_NODE_LIST, .count = (uint32_t)count, .items = items};
    for (size_t i = 0; i < count; i++) {
        tac_status status = convert(json_array_get(json, i), depth, arena, &items[i], error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "", i);
            return status;
        }
    }
    return TAC_OK;
}

static tac_status convert_map(json_t *json, uint32_t depth, tac_arena *arena, tac_node *node,
                              tac_error *error)
{
    size_t count = json_object_size(json);
    tac_node *items = tac_arena_take(arena, count, 2 * sizeof *items);
    if (!items)
        return tac_out_of_memory(error);
    *node = (tac_node){.type = TAC_NODE_MAP, .count = (uint32_t)count, .items = items};
    for (void *pair = json_object_iter(json); pair; pair = json_object_iter_next(json, pair), items += 2) {
        const char *key = json_object_iter_key(pair);
        tac_status status = convert_text(key, arena, &items[0], error);
        if (status == TAC_OK)
            status = convert(json_object_iter_value(pair), depth, arena, &items[1], error);
        if (status != TAC_OK) {
            tac_error_within(error, key);
            return status;
        }
    }
    return TAC_OK;
}

static tac_status convert(json_t *json, uint32_t depth, tac_arena *arena, tac_node *node, tac_error *error)
{
    if ((json_is_array(json) || json_is_object(json)) && depth == TAC_MAX_DEPTH)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "lists and objects are nested more than %u deep",
                        depth);
    if (json_is_array(json))
        return convert_list(json, depth + 1, arena, node, error);
    if (json_is_object(json))
        return convert_map(json, depth + 1, arena, node, error);
    if (json_is_string(json))
        return convert_text(json_string_value(json), arena, node, error);
    if (json_is_number(json))
        *node = (tac_node){.type = TAC_NODE_REAL, .real = json_number_value(json)};
    else if (json_is_boolean(json))
        *node = (tac_node){.type = TAC_NODE_BOOLEAN, .boolean = json_is_true(json)};
    else
        *node = (tac_node){.type = TAC_NODE_NIL};
    return TAC_OK;
}

static tac_status parse_text(tac_text_span text, tac_arena *arena, tac_node *root, tac_error *error)
{
    /* Jansson keeps positions in an int. */
    if (text.size > INT32_MAX)
        return tac_fail(error, TAC_ERROR_LIMIT, NULL, "is larger than 2 GiB, the most that a scene can be");

    /* Integers are read as reals so that a huge one is refused by its field, like any other number. */
    json_error_t cause;
    json_t *json = json_loadb(text.size > 0 ? text.bytes : "", text.size,
                              JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY, &cause);
    if (!json)
        return tac_fail_syntax(error, text, &cause);
    tac_status status = convert(json, 0, arena, root, error);
    json_decref(json);
    return status;
}

tac_status tac_parse_json(const void *bytes, size_t size, tac_arena *arena, tac_node *root, tac_error *error)
{
    tac_buffer storage = {0};
    tac_text_span text;
    tac_status status = tac_decode_file_text(bytes, size, &storage, &text, error);
    if (status == TAC_OK)
        status = parse_text(text, arena, root, error);
    tac_buffer_free(&storage);
    return status;
}

tac_status tac_scene_read(const void *bytes, size_t size, tac_scene *scene, tac_error *error)
{
    *scene = (tac_scene){0};
    tac_arena document = {0};
    tac_node root;
    tac_status status = tac_parse_json(bytes, size, &document, &root, error);
    if (status == TAC_OK)
        status = tac_scene_decode(&root, scene, error);
    tac_arena_free(&document);
    return status;
}

tac_status tac_scene_create(const void *bytes, size_t size, tac_scene **scene, tac_error *error)
{
    tac_scene *made = malloc(sizeof *made);
    tac_status status = made ? tac_scene_read(bytes, size, made, error) : tac_out_of_memory(error);
    *scene = status == TAC_OK ? made : NULL;
    if (status != TAC_OK)
        free(made);
    return status;
}

void tac_scene_destroy(tac_scene *scene)
{
    if (scene)
        tac_scene_free(scene);
    free(scene);
}
