#include "protocol/support.h"

#include <tactus/internal/suggest.h>

static void a_buffer_keeps_its_bytes_as_it_grows_and_is_consumed(void **state)
{
    (void)state;
    tac_buffer buffer = {0};
    for (uint32_t i = 0; i < 10000; i++)
        tac_buffer_append(&buffer, &i, sizeof i);
    tac_buffer_consume(&buffer, 100 * sizeof(uint32_t));
    assert_int_equal(buffer.size, 9900 * sizeof(uint32_t));
    for (uint32_t i = 100; i < 10000; i++)
        assert_memory_equal(buffer.bytes + (i - 100) * sizeof i, &i, sizeof i);
    tac_buffer_free(&buffer);
}

static void a_failed_buffer_ignores_appends_until_cleared(void **state)
{
    (void)state;
    tac_buffer buffer = {0};
    tac_buffer_append(&buffer, "ab", 2);
    assert_null(tac_buffer_reserve(&buffer, SIZE_MAX));
    tac_buffer_append(&buffer, "cd", 2);
    assert_int_equal(buffer.size, 2);
    assert_int_equal(tac_buffer_status(&buffer, NULL), TAC_ERROR_MEMORY);
    tac_buffer_clear(&buffer);
    assert_int_equal(tac_buffer_status(&buffer, NULL), TAC_OK);
    tac_buffer_free(&buffer);
}

static void arena_pieces_are_zeroed_aligned_and_apart(void **state)
{
    enum { PIECES = 60 };
    for (int round = 0; round < 2; round++) {
        uint8_t *pieces[PIECES];
        for (size_t i = 0; i < PIECES; i++) {
            size_t size = i % 7 == 6 ? 100000 : 1 + 37 * i;
            pieces[i] = tac_arena_take(*state, size, 1);
            assert_int_equal((uintptr_t)pieces[i] % 8, 0);
            assert_int_equal(pieces[i][0] | pieces[i][size - 1], 0);
            memset(pieces[i], (int)i + 1, size);
        }
        for (size_t i = 0; i < PIECES; i++)
            assert_int_equal(pieces[i][0], i + 1);
        tac_arena_clear(*state);
    }
}

static void an_arena_stops_at_its_limit(void **state)
{
    tac_arena *arena = *state;
    assert_null(tac_arena_take(arena, SIZE_MAX / 2, 4));
    arena->limit = 64;
    assert_non_null(tac_arena_take(arena, 8, 8));
    assert_false(arena->full);
    assert_null(tac_arena_take(arena, 1, 1));
    assert_true(arena->full);
}

static const char *nearest_to(const char *typed)
{
    static const char *const words[] = {"position", "rotation", "velocity",    "angular_velocity",
                                        "mass",     "shapes",   "half_extents"};
    tac_suggestion suggestion = tac_suggest(typed);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        tac_suggestion_offer(&suggestion, words[i]);
    return suggestion.nearest ? suggestion.nearest : "nothing";
}

static void the_nearest_word_is_found_for_each_kind_of_slip(void **state)
{
    (void)state;
    static const char *const slips[][2] = {
        {"veloctiy", "velocity"},
        {"postion", "position"},
        {"masss", "mass"},
        {"MASS", "mass"},
        {"halfExtents", "half_extents"},
        {"angular-velocity", "angular_velocity"},
        {"pos", "position"},
        {"shape", "shapes"},
        {"extents", "half_extents"},
        {"linear_velocity", "velocity"},
        {"ang_velocity", "angular_velocity"},
        {"vel", "velocity"},
        {"colour", "nothing"},
        {"", "nothing"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        assert_string_equal(nearest_to(slips[i][0]), slips[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_keeps_its_bytes_as_it_grows_and_is_consumed),
        cmocka_unit_test(a_failed_buffer_ignores_appends_until_cleared),
        TEST_WITH_ARENA(arena_pieces_are_zeroed_aligned_and_apart),
        TEST_WITH_ARENA(an_arena_stops_at_its_limit),
        cmocka_unit_test(the_nearest_word_is_found_for_each_kind_of_slip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
