#include "cli/program.h"

#include <stdio.h>

#include <tactus/internal/desync.h>

#define BALL "{'op': 'spawn', 'name': 'ball', 'shapes': [{'type': 'sphere', 'radius': 1}]}"

static const char calm[] = "{'commands': [" BALL "]}";
static const char pushed[] =
    "{'commands': [" BALL ", {'tick': 7, 'op': 'apply_impulse', 'body': 'ball', 'impulse': [1, 0, 0]}]}";

static void record(tac_arena *arena, const char *scene, int ticks, const char *path)
{
    char words[128];
    write_json("scene.json", scene);
    snprintf(words, sizeof words, "run scene.json --ticks %d --record %s", ticks, path);
    expect_exit(arena, 0, words);
}

/* A falling ball, as `calm` has it at that tick unless it is given a speed. */
static tac_buffer save_world(tac_arena *arena, int ticks, tac_fixed speed, const char *path)
{
    tac_world *world = NULL;
    tac_error error;
    assert_ok(tac_world_create(NULL, NULL, &world, &error), &error);
    tac_command spawn = parse_command(arena, BALL);
    spawn.spawn.velocity.x = speed;
    assert_ok(tac_world_apply(world, &spawn, NULL, &error), &error);
    for (int i = 0; i < ticks; i++)
        assert_ok(tac_world_step(world, &error), &error);
    tac_buffer saved = {0};
    tac_buffer_append_world(&saved, world);
    tac_world_destroy(world);
    write_file(path, saved.bytes, saved.size);
    return saved;
}

static void replays_part_at_the_tick_of_the_push(void **state)
{
    tac_arena *arena = *state;
    record(arena, calm, 20, "calm.replay");
    record(arena, pushed, 20, "pushed.replay");
    record(arena, pushed, 6, "short.replay");
    const char *out = expect_exit(arena, 1, "diff calm.replay pushed.replay").out;
    assert_mentions(out, "tick 7: ");
    assert_mentions(out, "body(1).centre");
    assert_mentions(expect_exit(arena, 0, "diff calm.replay - <short.replay").out, "tick 0 to 6, where one");
}

static void a_saved_world_meets_another_a_replay_or_its_twin_in_a_report(void **state)
{
    tac_arena *arena = *state;
    record(arena, calm, 20, "calm.replay");
    tac_buffer saved[] = {save_world(arena, 9, 0, "calm.world"),
                          save_world(arena, 9, TAC_WHOLE(1), "drifting.world"),
                          save_world(arena, 30, 0, "late.world"),
                          {0}};
    tac_desync_report_write(
        &saved[3], &(tac_desync_report){8, {saved[0].bytes, saved[0].size}, {saved[1].bytes, saved[1].size}});
    write_file("report", saved[3].bytes, saved[3].size);
    for (size_t i = 0; i < sizeof saved / sizeof *saved; i++)
        tac_buffer_free(&saved[i]);

    assert_mentions(expect_exit(arena, 0, "diff calm.world calm.replay").out, "tick 9 to 9");
    const char *difference = expect_exit(arena, 1, "diff calm.world drifting.world").out;
    assert_mentions(difference, "body(1).centre");
    assert_string_equal(expect_exit(arena, 1, "diff calm.replay drifting.world").out, difference);
    assert_mentions(expect_exit(arena, 1, "diff report").out, difference);
    assert_mentions(expect_exit(arena, 1, "diff late.world calm.replay").out, "no tick in common");
}

static void other_files_are_refused_by_name(void **state)
{
    tac_arena *arena = *state;
    record(arena, calm, 20, "calm.replay");
    size_t size = 0;
    const char *bytes = read_file(arena, "calm.replay", &size);
    write_file("torn.replay", bytes, size - 5);
    write_file("empty", "", 0);
    assert_mentions(expect_exit(arena, 2, "diff calm.replay torn.replay").err, "torn.replay");
    assert_mentions(expect_exit(arena, 2, "diff calm.replay scene.json").err, "scene.json");
    assert_mentions(expect_exit(arena, 2, "diff empty calm.replay").err, "empty");
    assert_mentions(expect_exit(arena, 2, "diff calm.replay").err, "give two");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(replays_part_at_the_tick_of_the_push),
        TEST_WITH_ARENA(a_saved_world_meets_another_a_replay_or_its_twin_in_a_report),
        TEST_WITH_ARENA(other_files_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
