/* Says what people meant when their JSON does not parse. */
#include "scene/syntax_error.h"

#include <stdio.h>
#include <string.h>

#include <tactus/internal/arena.h>

enum { EXCERPT_BEFORE = 48, EXCERPT_AFTER = 16 };

static const char comment[] = "JSON has no comments; remove this one";
static const char not_finite[] = "a number must be finite";
static const char lower_case[] = "JSON spells true, false and null in lower case";
static const char curly_quote[] = "this is a curly quote; JSON takes only the straight one, \"";
static const char leading_zero[] = "a number needs a digit before its point, as in 0.5";

/* By how the token that Jansson stopped at begins. */
static const struct {
    const char *start, *hint;
} token_hints[] = {
    {"/", comment},
    {"#", comment},
    {"NaN", not_finite},
    {"nan", not_finite},
    {"Infinity", not_finite},
    {"-Infinity", not_finite},
    {"inf", not_finite},
    {"-inf", not_finite},
    {"True", lower_case},
    {"TRUE", lower_case},
    {"False", lower_case},
    {"FALSE", lower_case},
    {"None", lower_case},
    {"NULL", lower_case},
    {"'", "JSON takes double quotes, not single ones"},
    {"\u201C", curly_quote},
    {"\u201D", curly_quote},
    {"\u201E", curly_quote},
    {"\u2018", curly_quote},
    {"\u00A0", "this is a no-break space; replace it with a plain one"},
    {"\u200B", "there is an invisible zero-width space here; delete it"},
    {"\uFEFF", "there is an invisible byte-order mark here; delete it"},
    {"\u2212", "this is a typographic minus sign; use -"},
    {"\u2013", "this is a dash; a negative number takes -"},
    {"+", "a number takes no plus sign"},
    {".", leading_zero},
    {"-.", leading_zero},
    {"`", "a Markdown code fence is not JSON; remove it"},
    {"<<<<<<<", "this is the marker of a merge conflict"},
};

static bool is_space(char character)
{
    return character == ' ' || character == '\t' || character == '\n' || character == '\r';
}

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static bool has_at(tac_text_span text, size_t at, const char *word)
{
    return strlen(word) <= text.size - at && memcmp(text.bytes + at, word, strlen(word)) == 0;
}

/* Jansson reports where a token ends, and ends its message in "near 'TOKEN'" if the token is short. */
static size_t token_start(tac_text_span text, size_t end, const json_error_t *cause)
{
    static const char lead[] = " near '";
    const char *quote = strstr(cause->text, lead);
    size_t length = quote ? strlen(quote) - strlen(lead) - 1 : 0;
    if (!quote || length > end || memcmp(text.bytes + end - length, quote + strlen(lead), length) != 0)
        return end;
    return end - length;
}

/* Where the last thing before `at` ends. */
static size_t skip_space_back(tac_text_span text, size_t at)
{
    while (at > 0 && is_space(text.bytes[at - 1]))
        at--;
    return at;
}

static const char *hint_for_code(const json_error_t *cause)
{
    switch (json_error_code(cause)) {
    case json_error_stack_overflow:
        return "lists and objects are nested too deep";
    case json_error_invalid_utf8:
        return "the next character is not UTF-8; save the file as UTF-8";
    case json_error_premature_end_of_input:
        return "the file ends too soon; it was cut short, or a bracket or quote is not closed";
    case json_error_duplicate_key:
        return "duplicate key; an object may have each key once";
    case json_error_numeric_overflow:
        return "the number is too large";
    case json_error_null_character:
    case json_error_null_byte_in_key:
        return "text may not hold a NUL character";
    default:
        return NULL;
    }
}

static const char *hint_for_token(tac_text_span text, size_t start, const json_error_t *cause)
{
    for (size_t i = 0; i < sizeof token_hints / sizeof *token_hints; i++)
        if (has_at(text, start, token_hints[i].start))
            return token_hints[i].hint;
    if (json_error_code(cause) == json_error_end_of_input_expected)
        return "the scene has ended, but the file goes on; remove the rest, or a bracket too many";

    size_t before = skip_space_back(text, start);
    char previous = before > 0 ? text.bytes[before - 1] : '\0';
    if (previous == ',' && (has_at(text, start, "]") || has_at(text, start, "}")))
        return "JSON allows no trailing comma; remove the one before this bracket";
    bool starts_value = has_at(text, start, "{") || has_at(text, start, "\"");
    if (starts_value && (previous == '}' || previous == ']'))
        return "a comma is missing before this, or a closing bracket";
    if (strstr(cause->text, "string or '}' expected"))
        return "expected a key in double quotes";
    return NULL;
}

/* CR, LF and CRLF each end a line. Columns count characters. */
static void name_place(tac_text_span text, size_t at, char *place, size_t size)
{
    size_t line = 1;
    size_t column = 1;
    for (size_t i = 0; i < at; i++) {
        bool ends_line = text.bytes[i] == '\n' || (text.bytes[i] == '\r' && !has_at(text, i, "\r\n"));
        line += ends_line;
        column = ends_line ? 1 : column + !is_continuation(text.bytes[i]);
    }
    snprintf(place, size, "line %zu, column %zu", line, column);
}

/* The text around `at` on one line, which shows the field that holds the mistake. */
static void copy_excerpt(tac_text_span text, size_t at, char excerpt[EXCERPT_BEFORE + EXCERPT_AFTER + 1])
{
    size_t lead_end = skip_space_back(text, at);
    size_t from = lead_end > EXCERPT_BEFORE - 1 ? lead_end - (EXCERPT_BEFORE - 1) : 0;
    size_t to = text.size - at > EXCERPT_AFTER ? at + EXCERPT_AFTER : text.size;
    while (from < at && is_continuation(text.bytes[from]))
        from++;
    while (to > at && to < text.size && is_continuation(text.bytes[to]))
        to--;
    size_t length = 0;
    for (size_t i = from; i < to; i++) {
        if (!is_space(text.bytes[i]))
            excerpt[length++] = text.bytes[i];
        else if (length > 0 && excerpt[length - 1] != ' ')
            excerpt[length++] = ' ';
    }
    excerpt[length] = '\0';
}

tac_status tac_fail_syntax(tac_error *error, tac_text_span text, const json_error_t *cause)
{
    /* Jansson leaves the message empty where an allocation fails. */
    if (!cause->text[0] || json_error_code(cause) == json_error_out_of_memory)
        return tac_out_of_memory(error);
    if (skip_space_back(text, text.size) == 0)
        return tac_fail(error, TAC_ERROR_INVALID, NULL, "is empty; the smallest scene is {\"commands\": []}");

    size_t end = cause->position > 0 ? (size_t)cause->position : 0;
    end = end < text.size ? end : text.size;
    size_t start = json_error_code(cause) == json_error_invalid_utf8 ? end : token_start(text, end, cause);
    const char *hint = hint_for_code(cause);
    if (!hint)
        hint = hint_for_token(text, start, cause);

    char place[64];
    char excerpt[EXCERPT_BEFORE + EXCERPT_AFTER + 1];
    name_place(text, start, place, sizeof place);
    copy_excerpt(text, start, excerpt);
    return tac_fail(error, TAC_ERROR_INVALID, place, "%s, in: %s", hint ? hint : cause->text, excerpt);
}
