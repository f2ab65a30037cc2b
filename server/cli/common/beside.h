/* What is built or installed along with the program. */
#pragma once

#include <limits.h>
#include <stdbool.h>

typedef struct cli_path {
    char text[PATH_MAX + 64];
} cli_path;

/* `relative` is from the program's own folder, and under 64 bytes. Returns 0, or an error of libuv's. */
int cli_beside_program(const char *relative, cli_path *path);

/* False if the viewer has not been built. */
bool cli_find_viewer(cli_path *folder);

#define CLI_NO_VIEWER "the viewer has not been built; run scripts/build-web, which needs Node and Emscripten"
