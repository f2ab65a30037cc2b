/* A scene as people save it reads like a clean one, and a mistyped one says where and why. */
#include "protocol/support.h"

#include <uchar.h>

#define CLEAN                                                                                         \
    "{\"world\": {\"tick_rate\": 100}, \"commands\": [{\"op\": \"spawn\", \"name\": \"é箱📦\",\n" \
    "\"position\": [0, 0.1, -3], \"shapes\": [{\"type\": \"sphere\", \"radius\": 0.5}]}]}"

static void assert_reads_as_clean(const void *bytes, size_t size)
{
    tac_scene scene;
    tac_error error;
    assert_ok(tac_scene_read(bytes, size, &scene, &error), &error);
    assert_int_equal(scene.settings.tick_rate, 100);
    assert_int_equal(scene.command_count, 1);
    const tac_spawn *spawn = &scene.commands[0].command.spawn;
    const tac_vec3 position = {0, TAC_FRACTION(1, 10), TAC_WHOLE(-3)};
    assert_string_equal(spawn->name, "é箱📦");
    assert_memory_equal(&spawn->position, &position, sizeof position);
    assert_int_equal(spawn->shapes[0].radius, TAC_ONE / 2);
    tac_scene_free(&scene);
}

static void marks_and_white_space_change_nothing(void **state)
{
    (void)state;
    assert_reads_as_clean(BYTES(CLEAN));
    assert_reads_as_clean(BYTES("\xEF\xBB\xBF\r\n\t" CLEAN "\r\n\r\n"));
    assert_reads_as_clean(BYTES("\xEF\xBB\xBF\xEF\xBB\xBF" CLEAN "\r"));
}

static void key_order_escapes_and_the_spelling_of_numbers_change_nothing(void **state)
{
    const char *text =
        requote(*state, "{'queries': [], 'commands': [{'shapes': [{'radius': 0.50000000000000000000,"
                        "'type': 'sphere'}], 'position': [-0.0, 1E-1, -0.3e+1], 'tick': 0.0,"
                        "'name': '\\u00e9\\u7bb1\\ud83d\\udce6', '\\u006fp': 'spawn'}],"
                        "'world': {'tick_rate': 1e2}}");
    assert_reads_as_clean(text, strlen(text));
}

static void assert_wide_text_reads(const void *units, size_t size, size_t width)
{
    uint8_t swapped[1024];
    for (size_t i = 0; i < size; i++)
        swapped[i] = ((const uint8_t *)units)[i ^ (width - 1)];
    for (size_t mark = 0; mark <= width; mark += width) {
        assert_reads_as_clean((const uint8_t *)units + mark, size - mark);
        assert_reads_as_clean(swapped + mark, size - mark);
    }
}

static void utf16_and_utf32_read_in_either_order_with_or_without_a_mark(void **state)
{
    (void)state;
    assert_wide_text_reads(u"\uFEFF" CLEAN, sizeof(u"\uFEFF" CLEAN) - sizeof(char16_t), sizeof(char16_t));
    assert_wide_text_reads(U"\uFEFF" CLEAN, sizeof(U"\uFEFF" CLEAN) - sizeof(char32_t), sizeof(char32_t));
}

static tac_error refusal_of(const void *bytes, size_t size)
{
    tac_scene scene;
    tac_error error;
    assert_int_equal(tac_scene_read(bytes, size, &scene, &error), TAC_ERROR_INVALID);
    return error;
}

static void a_syntax_error_gives_its_place_and_likely_cause(void **state)
{
    static const char *const cases[][3] = {
        {"", "", "is empty"},
        {"\xEF\xBB\xBF \r\n", "", "is empty"},
        {"{'commands': [\n  {},\n]}", "line 3, column 1", "no trailing comma"},
        {"{'commands': [],\r\n}", "line 2, column 1", "no trailing comma"},
        {"{\r\r  // note\r}", "line 3, column 3", "no comments"},
        {"/* note */ {}", "line 1, column 1", "no comments"},
        {"{'é': NaN}", "line 1, column 7", "must be finite"},
        {"{'mass': -Infinity}", "line 1, column 10", "must be finite, in: {'mass': -Infinity}"},
        {"{'mass': 1e999}", "line 1, column 10", "too large, in: {'mass'"},
        {"{'sleep': True}", "line 1, column 11", "lower case"},
        {"{'mass': .5}", "line 1, column 10", "a digit before its point"},
        {"{'mass': +5}", "line 1, column 10", "no plus sign"},
        {"{'mass': 1,5}", "line 1, column 12", "a key in double quotes"},
        {"{'mass': \u22125}", "line 1, column 10", "minus sign"},
        {"{'mass':\u00A05}", "line 1, column 9", "no-break space"},
        {"{\u201Cworld\u201D: {}}", "line 1, column 2", "curly quote"},
        {"{world: {}}", "line 1, column 2", "a key in double quotes"},
        {"{'commands': [{}\n{}]}", "line 2, column 1", "a comma is missing"},
        {"{'world': {},\n 'world': {}}", "line 2, column 2", "duplicate key"},
        {"{'commands': []}\n{'commands': []}", "line 2, column 1", "the file goes on"},
        {"{'commands': [\n{'op': 'spa", "line 2, column 8", "ends too soon"},
        {"{'name': 'caf\xE9'}", "line 1, column 14", "save the file as UTF-8"},
        {"{'name': 'a\\u0000b'}", "line 1, column 10", "NUL"},
        {"```json\n{}\n```", "line 1, column 1", "code fence"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tac_error error = refusal_of(requote(*state, cases[i][0]), strlen(cases[i][0]));
        assert_error(&error, cases[i][1], cases[i][2]);
    }
    assert_mentions(refusal_of(BYTES("{'world': {}}")).message, "double quotes, not single");
    assert_mentions(refusal_of(BYTES("\xFF\xFE{\0\0\xD8}\0")).message, "UTF-16 but stops being so at byte 4");
}

static void every_cut_of_a_scene_gives_a_line(void **state)
{
    (void)state;
    for (size_t size = 1; size < strlen(CLEAN); size++)
        assert_mentions(refusal_of(CLEAN, size).field, "line ");
}

static void deep_nesting_is_refused_without_overflowing_the_stack(void **state)
{
    static const size_t depths[] = {TAC_MAX_DEPTH + 1, 2000, 100000};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        char *text = tac_arena_take(*state, 2, depths[i]);
        memset(text, '[', depths[i]);
        memset(text + depths[i], ']', depths[i]);
        assert_mentions(refusal_of(text, 2 * depths[i]).message, "nested");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_and_white_space_change_nothing),
        TEST_WITH_ARENA(key_order_escapes_and_the_spelling_of_numbers_change_nothing),
        cmocka_unit_test(utf16_and_utf32_read_in_either_order_with_or_without_a_mark),
        TEST_WITH_ARENA(a_syntax_error_gives_its_place_and_likely_cause),
        cmocka_unit_test(every_cut_of_a_scene_gives_a_line),
        TEST_WITH_ARENA(deep_nesting_is_refused_without_overflowing_the_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
