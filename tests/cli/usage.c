#include "cli/program.h"

static void help_and_version_go_to_standard_output(void **state)
{
    assert_mentions(expect_exit(*state, 0, "--version").out, "tactus " TAC_VERSION ", physics revision");
    assert_mentions(expect_exit(*state, 0, "--help").out, "verify");
    const char *help = expect_exit(*state, 0, "run --no-such-flag -h").out;
    assert_mentions(help, "Usage: tactus run SCENE --ticks N");
    assert_mentions(help, "--simd on|off");
    assert_mentions(help, "Default: 1GiB.");
    assert_string_equal(expect_exit(*state, 0, "help run").out, help);
}

static void bad_usage_exits_2_and_says_what_to_type(void **state)
{
    static const char *const cases[][2] = {
        {"", "Subcommands:"},
        {"verfiy", "unknown subcommand 'verfiy' (did you mean 'verify'?)"},
        {"run --ticks 1", "missing SCENE"},
        {"run a b --ticks 1", "unexpected argument 'b'"},
        {"run a", "--ticks: is required"},
        {"run a --tikcs=1", "unknown flag '--tikcs' (did you mean '--ticks'?)"},
        {"run a -ticks 1", "(did you mean '--ticks'?)"},
        {"run a --ticks", "--ticks: needs a value"},
        {"run a --ticks 1 --record --json", "--record: needs a value"},
        {"run a --ticks -1", "found '-1'"},
        {"run a --ticks 1.5", "found '1.5'"},
        {"run a --ticks 99999999999999999999", "expected a whole number"},
        {"run a --ticks 1 --threads 0", "--threads: expected a whole number from 1 to 256"},
        {"run a --ticks 1 --restore-every 0", "--restore-every: expected a whole number from 1"},
        {"run a --ticks 1 --simd of", "(did you mean 'off'?)"},
        {"run a --ticks 1 --json=yes", "--json: takes no value"},
        {"verify a --max-block-size 1TB", "such as 64MiB"},
        {"verify", "missing REPLAY"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome result = expect_exit(*state, 2, cases[i][0]);
        assert_mentions(result.err, requote(*state, cases[i][1]));
        assert_string_equal(result.out, "");
    }
}

static void flags_take_either_spelling_in_any_place_and_the_last_wins(void **state)
{
    write_json("--odd", "{}");
    assert_mentions(expect_exit(*state, 0, "run --ticks 9 --json --ticks=3 -- --odd").out, "\"tick\": 3,");
}

static void control_characters_in_a_path_are_escaped(void **state)
{
    assert_mentions(expect_exit(*state, 2, "run a\033[2J\n%s\xff\u00e9 --ticks 1").err,
                    "a\\x1b[2J\\x0a%s\\xff\u00e9: cannot open");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(help_and_version_go_to_standard_output),
        TEST_WITH_ARENA(bad_usage_exits_2_and_says_what_to_type),
        TEST_WITH_ARENA(flags_take_either_spelling_in_any_place_and_the_last_wins),
        TEST_WITH_ARENA(control_characters_in_a_path_are_escaped),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
