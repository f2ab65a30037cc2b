/* The memory of spent tokens, and its file. */
#include "token/spent_file.h"

#include <unistd.h>

#include "cli/program.h"
#include "protocol/support.h"

enum { NO_LIMIT = 1 << 20 };

/* Every eighth starts its search at the same slot. */
static tac_spent_token token(uint32_t number, uint64_t expires)
{
    tac_spent_token made = {.ticket = {(uint8_t)(number % 8 * 9)}, .expires = expires};
    memcpy(made.ticket + sizeof made.ticket - sizeof number, &number, sizeof number);
    return made;
}

static bool has(const tac_spent *spent, uint32_t number)
{
    const tac_spent_token wanted = token(number, 0);
    return tac_spent_has(spent, wanted.ticket);
}

static void none_is_forgotten_before_it_expires(void **state)
{
    (void)state;
    enum { LIFE = 300, DATES = 1500 };
    tac_spent spent = {0};
    for (uint32_t date = 1; date <= DATES; date++) {
        assert_false(has(&spent, date));
        assert_ok(tac_spent_add(&spent, token(date, date + LIFE), date, NO_LIMIT, NULL), NULL);
        assert_true(has(&spent, date) && has(&spent, date > LIFE ? date - LIFE + 1 : 1));
        assert_true(spent.horizon <= date);
    }
    assert_true(spent.count < DATES);
    for (uint32_t date = 1; date <= DATES; date++)
        assert_true(has(&spent, date) || date + LIFE <= spent.horizon);
    tac_spent_free(&spent);
}

static void a_full_memory_refuses_newcomers_until_one_expires(void **state)
{
    (void)state;
    tac_spent spent = {0};
    assert_ok(tac_spent_add(&spent, token(1, 20), 1, 2, NULL), NULL);
    assert_ok(tac_spent_add(&spent, token(2, 10), 1, 2, NULL), NULL);
    assert_int_equal(tac_spent_add(&spent, token(3, 30), 9, 2, NULL), TAC_ERROR_LIMIT);
    assert_ok(tac_spent_add(&spent, token(3, 30), 10, 2, NULL), NULL);
    assert_true(has(&spent, 1) && !has(&spent, 2) && has(&spent, 3));
    assert_int_equal(spent.horizon, 10);
    tac_spent_free(&spent);
}

static void add_to_file(tac_spent_file *file, tac_spent_token added)
{
    tac_buffer records = {0};
    tac_spent_append_record(&records, &added);
    assert_ok(tac_spent_file_extend(file, &records, NULL), NULL);
    tac_buffer_free(&records);
}

static void the_file_gives_back_what_is_whole_and_unexpired(void **state)
{
    tac_spent spent = {0};
    tac_spent_file file;
    assert_ok(tac_spent_file_open(&file, "spent", &spent, 1, NULL), NULL);
    add_to_file(&file, token(1, 10));
    add_to_file(&file, token(2, UINT64_C(1) << 33));
    add_to_file(&file, token(3, 30));
    tac_spent_file_close(&file);
    size_t size = 0;
    read_file(*state, "spent", &size);
    assert_int_equal(truncate("spent", (off_t)size - 1), 0);

    assert_ok(tac_spent_file_open(&file, "spent", &spent, 10, NULL), NULL);
    assert_true(spent.count == 1 && has(&spent, 2));
    add_to_file(&file, token(4, 40));
    tac_spent_file_close(&file);
    tac_spent_free(&spent);
    assert_ok(tac_spent_file_open(&file, "spent", &spent, 10, NULL), NULL);
    assert_true(spent.count == 2 && has(&spent, 2) && has(&spent, 4));
    tac_spent_file_close(&file);
    tac_spent_free(&spent);
}

static void expect_refusal(const char *path, const char *mention)
{
    tac_spent spent = {0};
    tac_spent_file file;
    tac_error error;
    assert_int_not_equal(tac_spent_file_open(&file, path, &spent, 1, &error), TAC_OK);
    assert_mentions(error.message, mention);
    tac_spent_file_close(&file);
}

static void a_file_that_is_anothers_is_refused_and_left_alone(void **state)
{
    static const char text[] = "a secret that was named by mistake";
    write_file("other", BYTES(text));
    expect_refusal("other", "is not a file of spent tokens");
    assert_string_equal(read_file(*state, "other", NULL), text);

    tac_spent spent = {0};
    tac_spent_file first;
    assert_ok(tac_spent_file_open(&first, "shared", &spent, 1, NULL), NULL);
    expect_refusal("shared", "each server needs its own");
    tac_spent_file_close(&first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(none_is_forgotten_before_it_expires),
        cmocka_unit_test(a_full_memory_refuses_newcomers_until_one_expires),
        TEST_WITH_ARENA(the_file_gives_back_what_is_whole_and_unexpired),
        TEST_WITH_ARENA(a_file_that_is_anothers_is_refused_and_left_alone),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
