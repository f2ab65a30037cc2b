#include "token/base64url.h"

#include <string.h>

#include <sodium.h>

enum { VARIANT = sodium_base64_VARIANT_URLSAFE_NO_PADDING };

void tac_base64url_append(tac_buffer *out, const void *bytes, size_t size)
{
    size_t with_nul = sodium_base64_encoded_len(size, VARIANT);
    char *text = (char *)tac_buffer_reserve(out, with_nul);
    if (!text)
        return;
    sodium_bin2base64(text, with_nul, bytes, size, VARIANT);
    out->size += with_nul - 1;
}

/* libsodium 1.0.18 takes a byte above 127 for a digit where char is signed. */
static bool is_ascii(tac_text_span text)
{
    uint8_t bits = 0;
    for (size_t i = 0; i < text.size; i++)
        bits |= (uint8_t)text.bytes[i];
    return bits < 0x80;
}

bool tac_base64url_read(tac_text_span text, uint8_t *bytes, size_t capacity, size_t *size)
{
    return is_ascii(text) &&
           sodium_base642bin(bytes, capacity, text.bytes, text.size, NULL, size, NULL, VARIANT) == 0;
}

bool tac_base64url_read_exactly(const char *text, uint8_t *bytes, size_t size)
{
    size_t found = 0;
    return tac_base64url_read((tac_text_span){text, strlen(text)}, bytes, size, &found) && found == size;
}

void tac_server_key_format(const uint8_t *key, char text[TAC_SERVER_KEY_TEXT_SIZE])
{
    sodium_bin2base64(text, TAC_SERVER_KEY_TEXT_SIZE, key, TAC_SERVER_KEY_SIZE, VARIANT);
}
