/* Writing a refusal. */
#pragma once

#include <tactus/error.h>

/* Fills `error` and returns `status`. The format knows only these, and cuts what does not fit:
 *   %s  const char *, with control characters escaped     %q  the same, in quotes, 64 bytes at most
 *   %u  uint32_t       %U  uint64_t       %f  tac_fixed */
TAC_API tac_status tac_fail(tac_error *error, tac_status status, const char *field, const char *format, ...);

/* The same for TAC_ERROR_MEMORY. */
TAC_API tac_status tac_out_of_memory(tac_error *error);

/* Put `name` or `name[index]` in front of the error's field, on the way out of a nested check. */
TAC_API void tac_error_within(tac_error *error, const char *name);
TAC_API void tac_error_within_item(tac_error *error, const char *name, size_t index);

/* Takes the first such name off again, for a command that was made on the user's behalf. */
TAC_API void tac_error_out_of_item(tac_error *error);

/* Whether the bytes are well-formed UTF-8 with no NUL, as all text in a world must be. */
TAC_API bool tac_is_text(const char *bytes, size_t length);
