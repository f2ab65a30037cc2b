#include "protocol/support.h"

#include <stdlib.h>

#include <tactus/internal/json.h>

const char *requote(tac_arena *arena, const char *json)
{
    char *copy = tac_arena_text(arena, json, strlen(json));
    for (char *at = strchr(copy, '\''); at; at = strchr(at, '\''))
        *at = '"';
    return copy;
}

void assert_ok(tac_status status, const tac_error *error)
{
    if (status != TAC_OK)
        fail_msg("%s: %s", error->field, error->message);
}

tac_node parse_json(tac_arena *arena, const char *json)
{
    tac_node root;
    tac_error error;
    assert_ok(tac_parse_json(requote(arena, json), strlen(json), arena, &root, &error), &error);
    return root;
}

tac_command parse_command(tac_arena *arena, const char *json)
{
    tac_node node = parse_json(arena, json);
    tac_command command;
    tac_error error;
    assert_ok(tac_command_decode(&node, arena, &command, &error), &error);
    return command;
}

tac_scene parse_scene(const char *json)
{
    tac_arena arena = {0};
    tac_scene scene;
    tac_error error;
    assert_ok(tac_scene_read(requote(&arena, json), strlen(json), &scene, &error), &error);
    tac_arena_free(&arena);
    return scene;
}

void assert_mentions(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("expected <%s> in <%s>", part, text);
}

void assert_error(const tac_error *error, const char *field, const char *message)
{
    tac_arena arena = {0};
    assert_mentions(error->message, requote(&arena, message));
    assert_string_equal(error->field, field);
    tac_arena_free(&arena);
}

int make_arena(void **state)
{
    *state = calloc(1, sizeof(tac_arena));
    return *state ? 0 : -1;
}

int free_arena(void **state)
{
    tac_arena_free(*state);
    free(*state);
    return 0;
}
