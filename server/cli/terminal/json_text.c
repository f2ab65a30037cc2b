#include "terminal/json_text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <tactus/convert.h>
#include <tactus/internal/codec.h>

#include "terminal/report.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

void cli_append(tac_buffer *out, const char *text)
{
    tac_buffer_append(out, text, strlen(text));
}

void cli_append_whole(tac_buffer *out, uint64_t value)
{
    char digits[21];
    snprintf(digits, sizeof digits, "%" PRIu64, value);
    cli_append(out, digits);
}

void cli_append_json_hex(tac_buffer *out, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    cli_append(out, "\"");
    for (size_t i = 0; i < size; i++)
        tac_buffer_append(out, (const char[]){digits[bytes[i] >> 4], digits[bytes[i] & 15]}, 2);
    cli_append(out, "\"");
}

/* Beyond what JSON demands are the controls that a terminal obeys, and the separators at which some programs
 * split lines. */
static bool must_escape(const unsigned char *character, unsigned *code)
{
    if (character[0] == 0xC2 && character[1] < 0xA0) {
        *code = character[1];
        return true;
    }
    if (character[0] == 0xE2 && character[1] == 0x80 && (character[2] == 0xA8 || character[2] == 0xA9)) {
        *code = 0x2000U | (character[2] & 0x3FU);
        return true;
    }
    *code = character[0];
    return *code < 0x20 || *code == 0x7F || *code == '"' || *code == '\\';
}

void cli_append_json_string(tac_buffer *out, const char *text)
{
    cli_append(out, "\"");
    const char *unwritten = text;
    while (*text) {
        unsigned code = REPLACEMENT_CHARACTER;
        size_t length = cli_character_length(text);
        if (length > 0 && !must_escape((const unsigned char *)text, &code)) {
            text += length;
            continue;
        }
        char escape[8] = {'\\', *text};
        if (code != '"' && code != '\\')
            snprintf(escape, sizeof escape, "\\u%04x", code);
        tac_buffer_append(out, unwritten, (size_t)(text - unwritten));
        cli_append(out, escape);
        text += length > 0 ? length : 1;
        unwritten = text;
    }
    cli_append(out, unwritten);
    cli_append(out, "\"");
}

static void append_node(tac_buffer *out, const tac_node *node);

static void append_items(tac_buffer *out, const tac_node *node)
{
    bool is_map = node->type == TAC_NODE_MAP;
    cli_append(out, is_map ? "{" : "[");
    for (size_t i = 0; i < (size_t)node->count * (is_map ? 2 : 1); i++) {
        if (i > 0)
            cli_append(out, is_map && i % 2 == 1 ? ": " : ", ");
        append_node(out, &node->items[i]);
    }
    cli_append(out, is_map ? "}" : "]");
}

/* Every fraction in a record was a Q32.32. */
static void append_node(tac_buffer *out, const tac_node *node)
{
    char digits[TAC_FIXED_TEXT_SIZE + 1];
    switch (node->type) {
    case TAC_NODE_BOOLEAN:
        cli_append(out, node->boolean ? "true" : "false");
        break;
    case TAC_NODE_WHOLE:
        cli_append_whole(out, node->whole);
        break;
    case TAC_NODE_NEGATIVE:
        cli_append(out, "-");
        cli_append_whole(out, 0 - (uint64_t)node->negative);
        break;
    case TAC_NODE_REAL:
        tac_buffer_append(out, digits, tac_format_fixed(tac_number(node->real), digits));
        break;
    case TAC_NODE_TEXT:
        cli_append_json_string(out, node->text);
        break;
    case TAC_NODE_LIST:
    case TAC_NODE_MAP:
        append_items(out, node);
        break;
    default:
        cli_append(out, "null");
    }
}

tac_status cli_append_json_record(tac_buffer *out, const tac_schema *schema, const void *record,
                                  tac_error *error)
{
    tac_buffer packed = {0};
    tac_arena arena = {0};
    tac_node root;
    tac_status status = tac_record_encode(&packed, schema, record, TAC_PLAIN, error);
    if (status == TAC_OK)
        status = tac_unpack(packed.bytes, packed.size, &arena, &root, error);
    if (status == TAC_OK)
        append_node(out, &root);
    tac_arena_free(&arena);
    tac_buffer_free(&packed);
    return status == TAC_OK ? tac_buffer_status(out, error) : status;
}
