#include <tactus/internal/scene.h>

#include <stdlib.h>

#include "codec/record.h"
#include "scene/definitions.h"
#include "scene/names.h"
#include "scene/queries.h"

static tac_status check_keys(const tac_node *root, tac_error *error)
{
    static const char *const keys[] = {"world", "commands", "queries"};
    if (root->type != TAC_NODE_MAP)
        return tac_node_mismatch(root, NULL, "a scene, which is an object such as {\"commands\": [...]}",
                                 error);
    const tac_variant *settings = tac_schema_variant(tac_settings_schema(), 0);
    for (uint32_t i = 0; i < settings->field_count; i++)
        if (tac_node_find(root, settings->fields[i].name))
            return tac_fail(error, TAC_ERROR_INVALID, NULL, "unknown key %q: it belongs in \"world\"",
                            settings->fields[i].name);
    return tac_node_check_keys(root, keys, sizeof keys / sizeof *keys, error);
}

static tac_status read_settings(const tac_node *node, tac_settings *settings, tac_error *error)
{
    *settings = tac_settings_default();
    tac_status status = node ? tac_settings_decode(node, settings, error) : TAC_OK;
    if (status != TAC_OK)
        tac_error_within(error, "world");
    return status;
}

static tac_status read_command(const tac_node *node, tac_arena *arena, tac_scene_command *timed,
                               tac_error *error)
{
    tac_status status = tac_command_decode_with(node, "tick", arena, &timed->command, error);
    const tac_node *tick = tac_node_find(node, "tick");
    return status == TAC_OK && tick
               ? tac_node_whole(tick, "tick", 0, TAC_LAST_SCENE_TICK, &timed->tick, error)
               : status;
}

static int compare_turns(const void *first, const void *second)
{
    const tac_scene_command *a = first;
    const tac_scene_command *b = second;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static tac_status read_commands(const tac_node *list, tac_scene *scene, tac_error *error)
{
    if (!list)
        return TAC_OK;
    if (list->type != TAC_NODE_LIST)
        return tac_node_mismatch(list, "commands", "a list", error);
    tac_scene_command *commands = tac_arena_take(&scene->arena, list->count, sizeof *commands);
    if (!commands)
        return tac_out_of_memory(error);
    scene->commands = commands;
    for (uint32_t i = 0; i < list->count; i++) {
        commands[i].index = i;
        tac_status status = read_command(&list->items[i], &scene->arena, &commands[i], error);
        scene->command_count += status == TAC_OK;
        if (status == TAC_OK && tac_command_needs_building(&commands[i].command))
            status = tac_command_build(&commands[i].command, &scene->settings, error);
        if (status != TAC_OK) {
            tac_error_within_item(error, "commands", i);
            return status;
        }
    }
    qsort(commands, list->count, sizeof *commands, compare_turns);
    return TAC_OK;
}

tac_status tac_scene_decode(const tac_node *root, tac_scene *scene, tac_error *error)
{
    *scene = (tac_scene){0};
    tac_status status = check_keys(root, error);
    if (status == TAC_OK)
        status = read_settings(tac_node_find(root, "world"), &scene->settings, error);
    if (status == TAC_OK)
        status = read_commands(tac_node_find(root, "commands"), scene, error);
    if (status == TAC_OK)
        status = tac_read_scene_queries(tac_node_find(root, "queries"), scene, error);
    if (status == TAC_OK)
        status = tac_check_scene_names(scene, error);
    if (status == TAC_OK)
        status = tac_check_scene_definitions(scene, error);
    if (status != TAC_OK)
        tac_scene_free(scene);
    return status;
}

void tac_scene_free(tac_scene *scene)
{
    for (uint32_t i = 0; i < scene->command_count; i++)
        tac_command_release(&scene->commands[i].command);
    for (uint32_t i = 0; i < scene->query_count; i++)
        tac_query_release(&scene->queries[i].query);
    tac_arena_free(&scene->arena);
    *scene = (tac_scene){0};
}
