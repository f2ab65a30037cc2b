#pragma once

#include <tactus/internal/buffer.h>

/* Appends a file that holds keys or certificates. The error does not name it. */
tac_status tac_read_key_file(const char *path, tac_buffer *bytes, tac_error *error);

/* "cannot `action`: " and the meaning of an errno. */
tac_status tac_fail_errno(tac_error *error, int code, const char *action);

/* Puts the path, and the error's field, before its message. */
tac_status tac_error_in_file(tac_error *error, tac_status status, const char *path);
