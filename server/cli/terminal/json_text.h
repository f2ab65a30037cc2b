/* JSON written straight into a buffer. Jansson could give neither the exact digits of a Q32.32 nor text that
 * is safe to show on a terminal, and a trace prints millions of numbers. */
#pragma once

#include <tactus/internal/buffer.h>
#include <tactus/internal/schema.h>

void cli_append(tac_buffer *out, const char *text);
void cli_append_whole(tac_buffer *out, uint64_t value);

/* Two digits a byte, in quotes. */
void cli_append_json_hex(tac_buffer *out, const uint8_t *bytes, size_t size);

/* In quotes. A byte that is not UTF-8 becomes U+FFFD. */
void cli_append_json_string(tac_buffer *out, const char *text);

/* A command, settings or the like, as a scene spells it. */
tac_status cli_append_json_record(tac_buffer *out, const tac_schema *schema, const void *record,
                                  tac_error *error);
