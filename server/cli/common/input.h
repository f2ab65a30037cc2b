/* Files named on the command line, where "-" is standard input. */
#pragma once

#include <stdio.h>

#include <tactus/internal/buffer.h>

#include "terminal/report.h"

/* Prints why it cannot, and then returns NULL. */
FILE *cli_open_input(const char *path);
void cli_close_input(FILE *file);

/* What messages call it. */
const char *cli_input_name(const char *path);

/* Appends the rest of a file, or prints why not. `flag` is the one that raises the limit, or NULL. */
cli_exit cli_read_rest(FILE *file, const char *subject, uint64_t size_limit, const char *flag,
                       tac_buffer *bytes);

/* The same for a whole file, which it opens and closes. */
cli_exit cli_read_file(const char *path, uint64_t size_limit, const char *flag, tac_buffer *bytes);
