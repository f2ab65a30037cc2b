/* Text as editors and shells save it. Windows PowerShell's `>` writes UTF-16. */
#include <tactus/internal/json.h>

#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, FIRST_LEAD = 0xD800, FIRST_TRAIL = 0xDC00, LAST_TRAIL = 0xDFFF };

typedef struct encoding {
    size_t width; /* bytes in a unit */
    bool big_endian;
} encoding;

static uint32_t unit_at(const uint8_t *bytes, encoding form)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < form.width; i++)
        unit = unit << 8 | bytes[form.big_endian ? i : form.width - 1 - i];
    return unit;
}

/* JSON starts with a mark or an ASCII character, which only the right encoding reads as one. */
static encoding detect(const uint8_t *bytes, size_t size)
{
    static const encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < sizeof wide / sizeof *wide; i++) {
        uint32_t first = size >= wide[i].width ? unit_at(bytes, wide[i]) : 0;
        if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80))
            return wide[i];
    }
    return (encoding){1, false};
}

static void append_utf8(tac_buffer *out, uint32_t code)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t trailing = (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
    uint8_t bytes[4];
    for (size_t i = trailing; i > 0; i--, code >>= 6)
        bytes[i] = (uint8_t)(0x80 | (code & 0x3F));
    bytes[0] = (uint8_t)(leads[trailing] | code);
    tac_buffer_append(out, bytes, trailing + 1);
}

/* Returns how many bytes the character at `bytes` takes, or 0 if it is cut or malformed. */
static size_t read_character(const uint8_t *bytes, size_t left, encoding form, uint32_t *code)
{
    if (left < form.width)
        return 0;
    *code = unit_at(bytes, form);
    if (*code < FIRST_LEAD || *code > LAST_TRAIL)
        return *code <= 0x10FFFF ? form.width : 0;
    uint32_t trail = form.width == 2 && left >= 4 ? unit_at(bytes + 2, form) : 0;
    if (*code >= FIRST_TRAIL || trail < FIRST_TRAIL || trail > LAST_TRAIL)
        return 0;
    *code = 0x10000 + ((*code - FIRST_LEAD) << 10 | (trail - FIRST_TRAIL));
    return 4;
}

static tac_status convert(const uint8_t *bytes, size_t size, encoding form, tac_buffer *out, tac_error *error)
{
    for (size_t at = 0; at < size;) {
        uint32_t code = 0;
        size_t step = read_character(bytes + at, size - at, form, &code);
        if (step == 0)
            return tac_fail(error, TAC_ERROR_INVALID, NULL,
                            "starts as UTF-%u but stops being so at byte %U; save it as UTF-8",
                            (uint32_t)(8 * form.width), (uint64_t)at);
        append_utf8(out, code);
        at += step;
    }
    return tac_buffer_status(out, error);
}

tac_status tac_decode_file_text(const void *bytes, size_t size, tac_buffer *storage, tac_text_span *text,
                                tac_error *error)
{
    *text = (tac_text_span){bytes, size};
    encoding form = detect(bytes, size);
    if (form.width > 1) {
        tac_status status = convert(bytes, size, form, storage, error);
        if (status != TAC_OK)
            return status;
        *text = (tac_text_span){(const char *)storage->bytes, storage->size};
    }

    /* A tool that adds a mark does not always look for one that is there. */
    static const char mark[] = "\xEF\xBB\xBF";
    while (text->size >= strlen(mark) && memcmp(text->bytes, mark, strlen(mark)) == 0) {
        text->bytes += strlen(mark);
        text->size -= strlen(mark);
    }
    return TAC_OK;
}
