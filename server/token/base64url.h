/* Base64 as JOSE spells it: the URL alphabet, with no padding. */
#pragma once

#include <tactus/internal/json.h>
#include <tactus/internal/token.h>

void tac_base64url_append(tac_buffer *out, const void *bytes, size_t size);

/* Each byte string has one spelling, and any other is refused. */
bool tac_base64url_read(tac_text_span text, uint8_t *bytes, size_t capacity, size_t *size);
bool tac_base64url_read_exactly(const char *text, uint8_t *bytes, size_t size);

void tac_server_key_format(const uint8_t *key, char text[TAC_SERVER_KEY_TEXT_SIZE]);
