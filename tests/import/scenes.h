/* Running `tactus import` and reading what it wrote. */
#pragma once

#include "cli/program.h"
#include "models.h"

void write_text(const char *path, const char *text);
void write_obj(const char *path, cli_mesh mesh); /* frees the mesh */

/* Imports to scene.json, has `tactus run` accept that, and returns the last command. It lasts until the next
 * call, as do the values in it. */
json_t *import_body(tac_arena *arena, const char *arguments);
json_t *shape_of(json_t *body, size_t index);
const char *text_of(json_t *object, const char *key);
point point_of(json_t *list);

/* `expected` has ' for ", and its numbers are compared as doubles. */
void assert_json(tac_arena *arena, json_t *value, const char *expected);

/* The import exits 2 with this in its message, and leaves the output as it was. */
void assert_refused(tac_arena *arena, const char *arguments, const char *message);
