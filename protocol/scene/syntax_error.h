#pragma once

#include <jansson.h>

#include <tactus/internal/json.h>

/* Turns Jansson's complaint about `text` into an error with the line, the column, the likely cause and
 * the text that leads up to it. */
tac_status tac_fail_syntax(tac_error *error, tac_text_span text, const json_error_t *cause);
