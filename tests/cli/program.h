/* Runs the real `tactus` in a scratch folder, which is the tests' working directory. */
#pragma once

#include "protocol/support.h"

#include <jansson.h>

typedef struct outcome {
    int status;
    const char *out, *err; /* in the arena */
} outcome;

/* The arguments are split at spaces. "<FILE" and ">FILE" redirect as in a shell. */
outcome run_tactus(tac_arena *arena, const char *arguments);

/* Fails the test unless the exit status is this one. */
outcome expect_exit(tac_arena *arena, int status, const char *arguments);

void write_file(const char *path, const void *bytes, size_t size);
void write_json(const char *path, const char *json);

/* With a NUL after it. `size` may be NULL. */
char *read_file(tac_arena *arena, const char *path, size_t *size);

/* A JSON list of the lines. */
json_t *parse_lines(const char *text);

/* Checks one key of every line, as a compact list. */
void expect_json(tac_arena *arena, int status, const char *arguments, const char *key, const char *expected);

/* For cmocka_run_group_tests. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);
