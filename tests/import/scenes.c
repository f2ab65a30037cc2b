#include "scenes.h"

#include <stdio.h>

void write_text(const char *path, const char *text)
{
    write_file(path, text, strlen(text));
}

void write_obj(const char *path, cli_mesh mesh)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (const point *at = mesh.vertices.items; at < mesh.vertices.items + mesh.vertices.count; at++)
        fprintf(file, "v %.7f %.7f %.7f\n", at->x, at->y, at->z);
    for (size_t i = 0; i < mesh.triangles.count; i++) {
        const uint32_t *c = mesh.triangles.items[i].corners;
        fprintf(file, "f %u %u %u\n", c[0] + 1, c[1] + 1, c[2] + 1);
    }
    assert_int_equal(fclose(file), 0);
    cli_mesh_free(&mesh);
}

static outcome import(tac_arena *arena, int status, const char *arguments)
{
    char line[512];
    snprintf(line, sizeof line, "import --output scene.json %s", arguments);
    return expect_exit(arena, status, line);
}

json_t *import_body(tac_arena *arena, const char *arguments)
{
    static json_t *scene;
    assert_string_equal(import(arena, 0, arguments).out, "");
    expect_exit(arena, 0, "run scene.json --ticks 1");
    json_decref(scene);
    scene = json_load_file("scene.json", JSON_DECODE_INT_AS_REAL, NULL);
    json_t *commands = json_object_get(scene, "commands");
    assert_non_null(commands);
    return json_array_get(commands, json_array_size(commands) - 1);
}

json_t *shape_of(json_t *body, size_t index)
{
    return json_array_get(json_object_get(body, "shapes"), index);
}

const char *text_of(json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

point point_of(json_t *list)
{
    assert_int_equal(json_array_size(list), 3);
    return (point){json_number_value(json_array_get(list, 0)), json_number_value(json_array_get(list, 1)),
                   json_number_value(json_array_get(list, 2))};
}

void assert_json(tac_arena *arena, json_t *value, const char *expected)
{
    json_t *wanted = json_loads(requote(arena, expected), JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY, NULL);
    if (!json_equal(value, wanted))
        fail_msg("%s is not %s", value ? json_dumps(value, JSON_ENCODE_ANY) : "nothing", expected);
    json_decref(wanted);
}

void assert_refused(tac_arena *arena, const char *arguments, const char *message)
{
    write_text("scene.json", "earlier work");
    outcome result = import(arena, 2, arguments);
    assert_mentions(result.err, message);
    assert_string_equal(result.out, "");
    assert_string_equal(read_file(arena, "scene.json", NULL), "earlier work");
}
