/* Numbers as text, UTF-8 and error messages. */
#include <stdlib.h>
#include <string.h>

#include <tactus/convert.h>
#include <tactus/error.h>
#include <tactus/internal/errors.h>

#include "engine/support/suite.h"

static const char *formatted(tac_fixed value)
{
    static char text[TAC_FIXED_TEXT_SIZE];
    size_t length = tac_format_fixed(value, text);
    assert_int_equal(length, strlen(text));
    return text;
}

TEST(numbers_print_as_they_were_written)
{
    const char *const texts[] = {"0", "1", "-9.81", "0.0001", "0.999999999", "-0.5", "1000000"};
    for (uint32_t i = 0; i < COUNT(texts); i++)
        assert_string_equal(formatted(fixed_of(strtold(texts[i], NULL))), texts[i]);
    assert_string_equal(formatted(1), "0.0000000002");
    assert_string_equal(formatted(INT64_MIN), "-2147483648");
    assert_string_equal(formatted(-INT64_MAX), "-2147483647.9999999998");
}

TEST(printed_numbers_read_back_exactly_through_a_double)
{
    for (int i = 0; i < 100000; i++) {
        uint32_t shift = 12 + random_below(52);
        tac_fixed value = (tac_fixed)(random_bits() >> shift) * (i % 2 ? 1 : -1);
        assert_int_equal(tac_number(strtod(formatted(value), NULL)), value);
    }
}

/* Writes a code point in `length` bytes, even if that is more than it needs. */
static void encode(uint32_t code, uint32_t length, char *bytes)
{
    for (uint32_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(length == 1 ? code : (0xF00U >> length) | code);
}

TEST(text_is_exactly_the_shortest_forms_of_unicode_scalars)
{
    const uint32_t ends[] = {1, 0x80, 0x800, 0x10000, 0x200000};
    for (uint32_t length = 1; length <= 4; length++)
        for (uint32_t code = 0; code < ends[length]; code++) {
            char bytes[4];
            encode(code, length, bytes);
            bool valid = code >= ends[length - 1] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
            assert_that(tac_is_text(bytes, length) == valid);
            assert_that(length == 1 || !tac_is_text(bytes, length - 1));
        }
    const char *const broken[] = {"\x80", "ok\xBF", "\xC3(", "\xE2\x82(", "\xF8\x88\x80\x80\x80", "\xFF"};
    for (uint32_t i = 0; i < COUNT(broken); i++)
        assert_false(tac_is_text(broken[i], strlen(broken[i])));
    assert_true(tac_is_text("", 0));
}

TEST(errors_format_each_kind_of_argument)
{
    tac_error error;
    assert_int_equal(tac_fail(&error, TAC_ERROR_LIMIT, "mass", "%s %q %u %U %f 100%%", "a", "b", UINT32_MAX,
                              UINT64_MAX, -TAC_ONE / 4),
                     TAC_ERROR_LIMIT);
    assert_string_equal(tac_status_name(error.status), "limit");
    assert_string_equal(error.field, "mass");
    assert_string_equal(error.message, "a \"b\" 4294967295 18446744073709551615 -0.25 100%");
    assert_int_equal(tac_fail(NULL, TAC_ERROR_TAKEN, "", "unheard"), TAC_ERROR_TAKEN);
}

TEST(errors_escape_control_characters_and_bad_bytes)
{
    tac_error error;
    tac_fail(&error, TAC_ERROR_INVALID, "a\nb", "%s", "\x1B[0m \xFF \xC2\x9B \xC3\xA9");
    assert_string_equal(error.field, "a\\x0ab");
    assert_string_equal(error.message, "\\x1b[0m \\xff \\xc2\\x9b \xC3\xA9");
}

TEST(an_error_may_quote_itself_and_gains_its_place_from_the_inside_out)
{
    tac_error error;
    tac_fail(&error, TAC_ERROR_INVALID, "radius", "is missing");
    tac_fail(&error, TAC_ERROR_DAMAGED, error.field, "it %s", error.message);
    tac_error_within_item(&error, "shapes", 0);
    tac_error_within_item(&error, "commands", 12);
    tac_error_within(&error, "scene");
    assert_string_equal(error.field, "scene.commands[12].shapes[0].radius");
    assert_string_equal(error.message, "it is missing");
}

static void check_cut_cleanly(const char *text, size_t size)
{
    assert_in_range(strlen(text), size - 4, size - 1);
    assert_true(tac_is_text(text, strlen(text)));
}

TEST(long_texts_are_cut_between_characters)
{
    for (size_t lead = 0; lead < 4; lead++) {
        char text[604] = "aaa";
        for (size_t at = lead; at < 600; at += 4)
            encode(0x1F3B2, 4, text + at);
        tac_error error;
        tac_fail(&error, TAC_ERROR_INVALID, text, "%s", text);
        check_cut_cleanly(error.message, sizeof error.message);
        check_cut_cleanly(error.field, sizeof error.field);
        tac_error_within_item(&error, "shapes", 7);
        check_cut_cleanly(error.field, sizeof error.field);

        tac_fail(&error, TAC_ERROR_INVALID, "", "%q is unknown", text);
        assert_in_range(strlen(error.message), 64, 90);
        assert_true(tac_is_text(error.message, strlen(error.message)));
        assert_non_null(strstr(error.message, "...\" is unknown"));
    }
}
