#include "cli/program.h"

#include <stdio.h>
#include <unistd.h>

#include "protocol/replay_tools.h"

/* Records match.replay and removes its scene. */
static tac_buffer record(tac_arena *arena)
{
    write_json("scene.json", "{'commands': [{'op': 'spawn', 'shapes': [{'type': 'sphere', 'radius': 1}]},"
                             "{'tick': 70, 'op': 'set_data', 'body': 1, 'key': 'winner', 'value': 'ada'}]}");
    expect_exit(arena, 0, "run scene.json --ticks 100 --record match.replay");
    assert_int_equal(unlink("scene.json"), 0);
    tac_buffer replay = {0};
    replay.bytes = (uint8_t *)read_file(arena, "match.replay", &replay.size);
    return replay;
}

static void write_forgery(const char *path, const tac_buffer *replay, const char *from, const char *to)
{
    tac_buffer unwrapped = {0};
    tac_buffer forged = {0};
    unwrap_replay(replay, &unwrapped);
    assert_true(replace_first(&unwrapped, from, to));
    wrap_replay(unwrapped.bytes, unwrapped.size, &forged);
    write_file(path, forged.bytes, forged.size);
    tac_buffer_free(&unwrapped);
    tac_buffer_free(&forged);
}

/* Where the record of a tick starts. */
static size_t offset_of_tick(const tac_buffer *replay, uint64_t tick)
{
    size_t at = FIRST_RECORD;
    while (replay->bytes[at] != 'T' || --tick > 0)
        at += stored_size(replay->bytes + at);
    return at;
}

static void a_replay_verifies_without_its_scene(void **state)
{
    record(*state);
    outcome result = expect_exit(*state, 0, "verify match.replay");
    assert_mentions(result.out, "match.replay: verified ticks 0 to 100");
    assert_mentions(result.out, ", sealed\n  commands applied: 1, refused: 0, joins: 0, keyframes: 2");
    assert_string_equal(result.err, "");
    expect_exit(*state, 0, "verify - --threads 2 --simd off <match.replay");
}

static void damage_exits_1_with_its_offset_and_the_last_good_tick(void **state)
{
    tac_buffer replay = record(*state);
    size_t offset = offset_of_tick(&replay, 42);
    replay.bytes[offset + 14] ^= 0x10;
    write_file("flipped.replay", replay.bytes, replay.size);
    char place[64];
    snprintf(place, sizeof place, "flipped.replay: damaged at byte %zu:", offset);
    const char *message = expect_exit(*state, 1, "verify flipped.replay").err;
    assert_mentions(message, place);
    assert_mentions(message, "last good tick: 41\n");
}

static void a_cut_verifies_as_unsealed_only_between_records(void **state)
{
    tac_buffer replay = record(*state);
    write_file("cut.replay", replay.bytes, offset_of_tick(&replay, 80));
    const char *message = expect_exit(*state, 0, "verify cut.replay").out;
    assert_mentions(message, "ticks 0 to 79");
    assert_mentions(message, "unsealed");

    write_file("cut.replay", replay.bytes, offset_of_tick(&replay, 80) + 1);
    message = expect_exit(*state, 1, "verify cut.replay").err;
    assert_mentions(message, "torn at byte");
    assert_mentions(message, "last good tick: 79\n");

    write_file("cut.replay", replay.bytes, 5);
    assert_mentions(expect_exit(*state, 1, "verify cut.replay").err, "last good tick: none");
}

static void a_divergence_exits_1_with_its_first_tick_and_a_field(void **state)
{
    tac_buffer replay = record(*state);
    write_forgery("forged.replay", &replay, "ada", "eve");
    const char *message = expect_exit(*state, 1, "verify forged.replay").err;
    assert_mentions(message, "forged.replay: diverges at tick 70:");
    assert_mentions(message, "the keyframe of tick 100 against the simulation");
    assert_mentions(message, "eve");
}

static void the_gravest_of_several_results_is_the_exit_status(void **state)
{
    tac_buffer replay = record(*state);
    write_forgery("old.replay", &replay, (const char[]){'i', 'o', 'n', TAC_PHYSICS_REVISION, 0}, "ion\x7f");
    write_file("torn.replay", replay.bytes, replay.size - 1);
    assert_mentions(expect_exit(*state, 3, "verify old.replay match.replay").err, "physics revision 127");
    expect_exit(*state, 2, "verify absent.replay old.replay");
    assert_mentions(expect_exit(*state, 1, "verify absent.replay torn.replay old.replay match.replay").out,
                    "match.replay: verified");
}

static void what_is_no_replay_exits_2(void **state)
{
    write_json("scene.json", "{}");
    write_json("empty", "");
    assert_mentions(expect_exit(*state, 2, "verify scene.json").err, "scene.json: is not a Tactus replay");
    assert_mentions(expect_exit(*state, 2, "verify empty").err, "empty: is empty");
    assert_mentions(expect_exit(*state, 2, "verify .").err, ".: cannot read");
}

static void a_block_past_the_limit_exits_2_and_names_the_flag(void **state)
{
    record(*state);
    assert_mentions(expect_exit(*state, 2, "verify match.replay --max-block-size 100").err,
                    "--max-block-size");
    expect_exit(*state, 0, "verify match.replay --max-block-size 64KiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(a_replay_verifies_without_its_scene),
        TEST_WITH_ARENA(damage_exits_1_with_its_offset_and_the_last_good_tick),
        TEST_WITH_ARENA(a_cut_verifies_as_unsealed_only_between_records),
        TEST_WITH_ARENA(a_divergence_exits_1_with_its_first_tick_and_a_field),
        TEST_WITH_ARENA(the_gravest_of_several_results_is_the_exit_status),
        TEST_WITH_ARENA(what_is_no_replay_exits_2),
        TEST_WITH_ARENA(a_block_past_the_limit_exits_2_and_names_the_flag),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
