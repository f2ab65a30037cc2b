/* The output file, which is replaced whole or left alone. Both print why they fail. */
#pragma once

#include <tactus/internal/buffer.h>

#include "terminal/report.h"

/* Finds what can be known before the work: a missing folder, or that it is the input. */
cli_exit cli_check_output(const char *path, const char *input_path);

/* The path NULL is standard output. */
cli_exit cli_write_output(const char *path, const tac_buffer *bytes);
