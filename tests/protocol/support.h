/* What the tests of the formats share. JSON in them has ' for ", which a C string would have to escape. */
#pragma once

#include "support/testing.h"

#include <tactus/internal/codec.h>
#include <tactus/internal/scene.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A literal that may hold NULs, as a pointer and a size. */
#define BYTES(literal) (literal), sizeof(literal) - 1

/* The same text with each ' as ". */
const char *requote(tac_arena *arena, const char *json);

tac_node parse_json(tac_arena *arena, const char *json);
tac_command parse_command(tac_arena *arena, const char *json);
tac_scene parse_scene(const char *json);

void assert_ok(tac_status status, const tac_error *error);
void assert_mentions(const char *text, const char *part);

/* `message` is a part of the error's, with ' for ". */
void assert_error(const tac_error *error, const char *field, const char *message);

/* For cmocka_unit_test_setup_teardown: the state is an arena. */
int make_arena(void **state);
int free_arena(void **state);
#define TEST_WITH_ARENA(test) cmocka_unit_test_setup_teardown(test, make_arena, free_arena)
