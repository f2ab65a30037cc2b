/* Files of each released format must open in every later build. */
#include "cli/program.h"

static void copy_here(tac_arena *arena, const char *path, const char *name)
{
    size_t size = 0;
    const char *bytes = read_file(arena, path, &size);
    write_file(name, bytes, size);
}

static void a_scene_of_format_1_plays(void **state)
{
    copy_here(*state, TACTUS_FIXTURES "/format1/yard.json", "yard.json");
    const char *last = expect_exit(*state, 0, "run yard.json --ticks 90 --json").out;
    assert_mentions(last, requote(*state, "{'id': 3, 'name': 'lift', 'position': [6, 4, 0]"));
    assert_mentions(last, requote(*state, "{'id': 5, 'name': 'log'"));
    assert_null(strstr(last, "ball"));
}

static void a_replay_of_format_1_verifies_or_is_intact_under_another_revision(void **state)
{
    copy_here(*state, TACTUS_FIXTURES "/format1/yard.replay", "yard.replay");
    outcome result = run_tactus(*state, "verify yard.replay");
    if (result.status == 3)
        assert_mentions(result.err, "intact from tick 0 to 90,");
    else if (result.status == 0)
        assert_mentions(result.out, "sealed\n  commands applied: 7, refused: 1, joins: 0, keyframes: 2");
    else
        fail_msg("%sIf the change is meant, see tests/fixtures/format1/README.md.", result.err);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(a_scene_of_format_1_plays),
        TEST_WITH_ARENA(a_replay_of_format_1_verifies_or_is_intact_under_another_revision),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
