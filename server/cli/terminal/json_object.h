/* The members of JSON objects and lists. Each of these adds a comma first, unless the object has just begun.
 */
#pragma once

#include "terminal/json_text.h"

/* Begins a member, whose value the caller appends. A NULL key begins an item of a list, or a line's value. */
void cli_json_key(tac_buffer *out, const char *key);

/* `bracket` is "{" or "[". The caller closes it. */
void cli_json_open(tac_buffer *out, const char *key, const char *bracket);

void cli_json_null(tac_buffer *out, const char *key);
void cli_json_boolean(tac_buffer *out, const char *key, bool value);
void cli_json_whole(tac_buffer *out, const char *key, uint64_t value);
void cli_json_number(tac_buffer *out, const char *key, tac_fixed value);
void cli_json_vector(tac_buffer *out, const char *key, tac_vec3 vector);
void cli_json_rotation(tac_buffer *out, const char *key, tac_quat rotation);
void cli_json_checksum(tac_buffer *out, const char *key, uint64_t checksum);

/* NULL is null. */
void cli_json_text(tac_buffer *out, const char *key, const char *text);
void cli_json_hex(tac_buffer *out, const char *key, const uint8_t *bytes, size_t size);
