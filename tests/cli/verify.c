#include "cli/program.h"

#include <stdio.h>
#include <unistd.h>

#include <tactus/internal/revision.h>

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

static void json_gives_a_line_for_each_file_whatever_its_verdict(void **state)
{
    tac_buffer replay = record(*state);
    write_forgery("forged.replay", &replay, "ada", "eve");
    write_file("torn.replay", replay.bytes, offset_of_tick(&replay, 80) + 1);
    const char *out =
        expect_exit(*state, 1, "verify --json match.replay forged.replay torn.replay \033\xff\"").out;
    json_t *lines = parse_lines(out);
    assert_int_equal(json_array_size(lines), 4);
    static const char *const verdicts[] = {"verified", "diverged", "torn", "unreadable"};
    static const int statuses[] = {0, 1, 1, 2}, last_ticks[] = {100, 69, 79};
    for (size_t i = 0; i < 4; i++) {
        const json_t *line = json_array_get(lines, i);
        assert_string_equal(json_string_value(json_object_get(line, "verdict")), verdicts[i]);
        assert_int_equal(json_integer_value(json_object_get(line, "status")), statuses[i]);
        if (i < 3)
            assert_int_equal(json_integer_value(json_object_get(line, "last_tick")), last_ticks[i]);
        else
            assert_true(json_is_null(json_object_get(line, "last_tick")));
    }
    assert_int_equal(json_integer_value(json_object_get(json_array_get(lines, 1), "differing_tick")), 70);
    assert_int_equal(json_integer_value(json_object_get(json_array_get(lines, 2), "offset")),
                     offset_of_tick(&replay, 80));
    assert_mentions(out, "\"file\": \"\\u001b\\ufffd\\\"\"");
    json_decref(lines);
}

/* Each file has one byte changed: before wrapping if `forged`, so that only the simulation can tell. */
static void write_changed(const char *path, tac_buffer *bytes, size_t at, bool forged)
{
    tac_buffer wrapped = {0};
    bytes->bytes[at] ^= 1;
    if (forged)
        wrap_replay(bytes->bytes, bytes->size, &wrapped);
    write_file(path, forged ? wrapped.bytes : bytes->bytes, forged ? wrapped.size : bytes->size);
    bytes->bytes[at] ^= 1;
    tac_buffer_free(&wrapped);
}

static void write_bad_replays(tac_arena *arena, const char *path)
{
    tac_buffer replay = {0}, unwrapped = {0};
    replay.bytes = (uint8_t *)read_file(arena, path, &replay.size);
    write_forgery("a", &replay, "ada", "eve");
    write_file("b", replay.bytes, offset_of_tick(&replay, 200));
    write_changed("c", &replay, offset_of_tick(&replay, 133) + 9, false);
    tac_buffer diverging = {0};
    diverging.bytes = (uint8_t *)read_file(arena, "a", &diverging.size);
    write_file("d", diverging.bytes, diverging.size - 1);
    unwrap_replay(&replay, &unwrapped);
    size_t keyframes = 0, ticks = 0;
    for (size_t at = 0; at < unwrapped.size; at += UNWRAPPED_HEAD + unwrapped_size(unwrapped.bytes + at)) {
        size_t middle = at + UNWRAPPED_HEAD + unwrapped_size(unwrapped.bytes + at) / 2;
        if (unwrapped.bytes[at] == 'K' && ++keyframes <= 2)
            write_changed(keyframes == 1 ? "e" : "f", &unwrapped, middle, true);
        if (unwrapped.bytes[at] == 'T' && ++ticks == 250)
            write_changed("g", &unwrapped, middle, true);
    }
    tac_buffer_free(&unwrapped);
}

/* Short stretches fill several batches, and a small limit cuts long ones in the middle. */
static void threads_change_no_verdict_offset_or_count(void **state)
{
    write_json("scene.json", "{'commands': [{'op': 'spawn', 'shapes': [{'type': 'sphere', 'radius': 1}]},"
                             "{'tick': 70, 'op': 'set_data', 'body': 1, 'key': 'winner', 'value': 'ada'},"
                             "{'tick': 220, 'op': 'apply_impulse', 'body': 1, 'impulse': [9, 0, 0]}]}");
    static const char *const spacings[] = {"3", "130", "600"}, *const limits[] = {"1GiB", "4KiB"};
    for (size_t i = 0; i < COUNT_OF(spacings); i++) {
        char line[128];
        snprintf(line, sizeof line, "run scene.json --ticks 300 --record good --keyframe-every %s",
                 spacings[i]);
        expect_exit(*state, 0, line);
        write_bad_replays(*state, "good");
        outcome alone = expect_exit(*state, 1, "verify --json good a b c d e f g");
        assert_mentions(alone.err, "a: diverges at tick 70");
        assert_mentions(alone.err, "it is also damaged");
        assert_mentions(alone.err, "f: damaged at byte");
        assert_mentions(alone.err, "g: diverges at tick 250");
        for (size_t j = 0; j < COUNT_OF(limits); j++) {
            snprintf(line, sizeof line, "verify --json good a b c d e f g --threads 3 --max-block-size %s",
                     limits[j]);
            outcome spread = expect_exit(*state, 1, line);
            assert_string_equal(spread.out, alone.out);
            assert_string_equal(spread.err, alone.err);
        }
    }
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
        TEST_WITH_ARENA(json_gives_a_line_for_each_file_whatever_its_verdict),
        TEST_WITH_ARENA(threads_change_no_verdict_offset_or_count),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
