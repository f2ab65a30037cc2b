/* Text without the C library's formatter, which would bring floats and locales into the engine. */
#include "base/text.h"

#include <string.h>

#include <tactus/internal/errors.h>

/* The length of the well-formed character at `at`, or 0: RFC 3629, section 4. */
static size_t character_length(const unsigned char *at, size_t left)
{
    if (at[0] < 0x80)
        return 1;
    size_t length = 2 + (size_t)(at[0] >= 0xE0) + (size_t)(at[0] >= 0xF0);
    if (at[0] < 0xC2 || at[0] > 0xF4 || length > left)
        return 0;
    uint32_t code = at[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3FU);
    }
    bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return overlong || surrogate || code > 0x10FFFF ? 0 : length;
}

bool tac_is_text(const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        size_t step = character_length((const unsigned char *)bytes + at, length - at);
        if (step == 0 || bytes[at] == '\0')
            return false;
        at += step;
    }
    return true;
}

tac_writer tac_writer_on(char *buffer, size_t size)
{
    buffer[0] = '\0';
    return (tac_writer){buffer, size - 1};
}

/* A piece is written whole or not at all, so a cut never splits a character. */
static void write_piece(tac_writer *writer, const char *piece, size_t length)
{
    if (length > writer->left) {
        writer->left = 0;
        return;
    }
    memcpy(writer->at, piece, length);
    writer->at += length;
    writer->left -= length;
    *writer->at = '\0';
}

void tac_write_char(tac_writer *writer, char character)
{
    write_piece(writer, &character, 1);
}

void tac_write_text(tac_writer *writer, const char *text, size_t most)
{
    static const char digits[] = "0123456789abcdef";
    size_t length = strlen(text);
    for (size_t at = 0; at < length;) {
        if (at >= most) {
            write_piece(writer, "...", 3);
            return;
        }
        const unsigned char *bytes = (const unsigned char *)text + at;
        size_t step = character_length(bytes, length - at);
        bool control =
            bytes[0] < 0x20 || bytes[0] == 0x7F || (step == 2 && bytes[0] == 0xC2 && bytes[1] < 0xA0);
        if (step == 0 || control) {
            const char escape[] = {'\\', 'x', digits[bytes[0] >> 4], digits[bytes[0] & 15]};
            write_piece(writer, escape, sizeof escape);
            step = 1;
        } else {
            write_piece(writer, text + at, step);
        }
        at += step;
    }
}

static void write_digits(tac_writer *writer, uint64_t value, size_t least)
{
    size_t count = 1;
    for (uint64_t rest = value / 10; rest > 0 || count < least; rest /= 10)
        count++;
    char digits[20];
    for (size_t i = count; i > 0; i--, value /= 10)
        digits[i - 1] = (char)('0' + value % 10);
    write_piece(writer, digits, count);
}

void tac_write_whole(tac_writer *writer, uint64_t value)
{
    write_digits(writer, value, 1);
}

void tac_write_fixed(tac_writer *writer, tac_fixed value)
{
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    if (value < 0)
        tac_write_char(writer, '-');
    tac_write_whole(writer, magnitude >> 32);

    /* `rest` is what the digits so far leave out, in units of 2^-32 of the last digit. They read back
     * once they are within half a step of Q32.32, which ten digits always are. A reader that goes
     * through a double rounds twice, so a large number must come closer by that rounding. */
    int spare_bits = __builtin_clzll(magnitude | 1) - 11;
    uint64_t rest = magnitude & UINT32_MAX;
    uint64_t digits = 0;
    uint64_t scale = 1;
    for (size_t count = 1; rest != 0; count++) {
        rest *= 10;
        scale *= 10;
        digits = digits * 10 + (rest >> 32);
        rest &= UINT32_MAX;
        bool up = rest > UINT32_MAX / 2;
        uint64_t miss = up ? (uint64_t)TAC_ONE - rest : rest;
        if (2 * miss + (scale >> (spare_bits > 1 ? spare_bits : 1)) < scale) {
            tac_write_char(writer, '.');
            write_digits(writer, digits + up, count);
            return;
        }
    }
}

size_t tac_format_fixed(tac_fixed value, char text[TAC_FIXED_TEXT_SIZE])
{
    tac_writer writer = tac_writer_on(text, TAC_FIXED_TEXT_SIZE);
    tac_write_fixed(&writer, value);
    return (size_t)(writer.at - text);
}
