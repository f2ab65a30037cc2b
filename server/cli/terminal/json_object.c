#include "terminal/json_object.h"

#include <inttypes.h>
#include <stdio.h>

void cli_json_key(tac_buffer *out, const char *key)
{
    if (out->size > 0 && out->bytes[out->size - 1] != '{' && out->bytes[out->size - 1] != '[')
        cli_append(out, ", ");
    if (!key)
        return;
    cli_append(out, "\"");
    cli_append(out, key);
    cli_append(out, "\": ");
}

void cli_json_open(tac_buffer *out, const char *key, const char *bracket)
{
    cli_json_key(out, key);
    cli_append(out, bracket);
}

void cli_json_null(tac_buffer *out, const char *key)
{
    cli_json_key(out, key);
    cli_append(out, "null");
}

void cli_json_boolean(tac_buffer *out, const char *key, bool value)
{
    cli_json_key(out, key);
    cli_append(out, value ? "true" : "false");
}

void cli_json_whole(tac_buffer *out, const char *key, uint64_t value)
{
    cli_json_key(out, key);
    cli_append_whole(out, value);
}

void cli_json_number(tac_buffer *out, const char *key, tac_fixed value)
{
    cli_json_key(out, key);
    char text[TAC_FIXED_TEXT_SIZE];
    tac_buffer_append(out, text, tac_format_fixed(value, text));
}

static void append_numbers(tac_buffer *out, const tac_fixed *numbers, size_t count)
{
    char *start = (char *)tac_buffer_reserve(out, count * (TAC_FIXED_TEXT_SIZE + 2) + 1);
    if (!start)
        return;
    char *at = start;
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            *at++ = ',';
        *at++ = i > 0 ? ' ' : '[';
        at += tac_format_fixed(numbers[i], at);
    }
    *at++ = ']';
    out->size += (size_t)(at - start);
}

void cli_json_vector(tac_buffer *out, const char *key, tac_vec3 vector)
{
    cli_json_key(out, key);
    append_numbers(out, (const tac_fixed[]){vector.x, vector.y, vector.z}, 3);
}

void cli_json_rotation(tac_buffer *out, const char *key, tac_quat rotation)
{
    cli_json_key(out, key);
    append_numbers(out, (const tac_fixed[]){rotation.x, rotation.y, rotation.z, rotation.w}, 4);
}

void cli_json_checksum(tac_buffer *out, const char *key, uint64_t checksum)
{
    char digits[17];
    snprintf(digits, sizeof digits, "%016" PRIx64, checksum);
    cli_json_text(out, key, digits);
}

void cli_json_text(tac_buffer *out, const char *key, const char *text)
{
    cli_json_key(out, key);
    if (text)
        cli_append_json_string(out, text);
    else
        cli_append(out, "null");
}

void cli_json_hex(tac_buffer *out, const char *key, const uint8_t *bytes, size_t size)
{
    cli_json_key(out, key);
    if (bytes)
        cli_append_json_hex(out, bytes, size);
    else
        cli_append(out, "null");
}
