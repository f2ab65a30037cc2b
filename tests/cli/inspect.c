#include "cli/program.h"

#include <stdio.h>

#include <tactus/internal/revision.h>

#include "protocol/replay_tools.h"

#define BALL "'shapes': [{'type': 'sphere', 'radius': 1}]"
#define ROGUE "=1+1; @A1\033[2J\xc2\x9b\n\""

static void add_command(tac_arena *arena, tac_replay_writer *writer, tac_world *world, uint32_t sender,
                        const char *json)
{
    tac_command command = parse_command(arena, json);
    if (command.op == TAC_SPAWN)
        command.spawn.id = tac_make_id(sender, 1);
    tac_error refusal;
    tac_status status = tac_world_apply(world, &command, NULL, &refusal);
    tac_replay_add_entry(writer, &(tac_replay_entry){.kind = status ? TAC_ENTRY_REFUSED : TAC_ENTRY_APPLIED,
                                                     .sender = sender,
                                                     .command = &command,
                                                     .status = status,
                                                     .text = status ? refusal.message : NULL});
}

/* Ada is issuer 2 and leaves at tick 6. Issuer 3 has a name that is meant to do harm. */
static void write_match(tac_arena *arena)
{
    static const struct {
        uint64_t tick;
        tac_replay_entry entry;
        const char *command;
    } script[] = {
        {1, {.kind = TAC_ENTRY_JOINED, .sender = 2, .text = "ada"}, NULL},
        {2, {.kind = TAC_ENTRY_JOINED, .sender = 3, .text = ROGUE}, NULL},
        {2, {.sender = 2}, "{'op': 'spawn', 'name': 'ball', 'position': [-1.5, 0, 0], " BALL "}"},
        {3, {.sender = 3}, "{'op': 'spawn', 'name': '-x;=y', 'position': [5, 0, 0], " BALL "}"},
        {4, {.sender = 2}, "{'op': 'despawn', 'body': 'nobody'}"},
        {5, {.kind = TAC_ENTRY_REJECTED, .sender = 3, .status = TAC_ERROR_FORBIDDEN, .text = " +no"}, NULL},
        {6, {.kind = TAC_ENTRY_LEFT, .sender = 2, .text = "bored"}, NULL},
        {6, {.kind = TAC_ENTRY_NOTES, .payload = (const uint8_t *)"\x90", .payload_size = 1}, NULL},
        {7,
         {.kind = TAC_ENTRY_MESSAGE, .sender = 3, .payload = (const uint8_t *)"hi", .payload_size = 2},
         NULL},
    };
    tac_world *world = NULL;
    tac_replay_writer *writer = NULL;
    tac_buffer replay = {0};
    assert_int_equal(tac_world_create(NULL, NULL, &world, NULL), TAC_OK);
    assert_int_equal(tac_replay_writer_create("yard", 0, &replay, &writer, NULL), TAC_OK);
    tac_replay_write_keyframe(writer, world, NULL, 0, &replay, NULL);
    for (uint64_t tick = 1; tick <= 9; tick++) {
        for (size_t i = 0; i < COUNT_OF(script); i++) {
            if (script[i].tick == tick && script[i].command)
                add_command(arena, writer, world, script[i].entry.sender, script[i].command);
            else if (script[i].tick == tick)
                tac_replay_add_entry(writer, &script[i].entry);
        }
        tac_world_step(world, NULL);
        tac_replay_write_tick(writer, world, &replay, NULL);
    }
    assert_int_equal(tac_replay_write_seal(writer, &replay, NULL), TAC_OK);
    write_file("match", replay.bytes, replay.size);
    write_file("torn", replay.bytes, replay.size - 1);
    tac_buffer_free(&replay);
    tac_replay_writer_destroy(writer);
    tac_world_destroy(world);
}

/* Checks one column of the JSON lines, as a compact list. */
static void expect_column(tac_arena *arena, const char *flags, const char *column, const char *expected)
{
    char line[128];
    snprintf(line, sizeof line, "inspect match --format jsonl %s", flags);
    expect_json(arena, 0, line, column, expected);
}

static void lists_follow_the_filters(void **state)
{
    write_match(*state);
    expect_column(*state, "", "joined", "[1,2]");
    expect_column(*state, "", "why_left", "['bored',null]");
    expect_column(*state, "--from 3", "applied", "[0,1]");
    expect_column(*state, "--from 7", "issuer", "[3]");
    expect_column(*state, "--list commands", "kind", "['applied','applied','refused','rejected']");
    expect_column(*state, "--list commands --from 3 --to 4", "op", "['spawn','despawn']");
    expect_column(*state, "--list refusals", "status", "['not_found','forbidden']");
    expect_column(*state, "--list refusals --player ada", "detail", "[{'op':'despawn','body':'nobody'}]");
    expect_column(*state, "--list entries --issuer 3", "tick", "[2,3,5,7]");
    expect_column(*state, "--list entries --tick 6", "kind", "['left']");
    expect_column(*state, "--list entries --tick 7", "detail", "[{'to':0,'payload':'6869'}]");
    expect_column(*state, "--list bodies --player ada --to 3", "x", "[-1.5,-1.5]");
}

static void users_text_stays_text_in_every_format(void **state)
{
    write_match(*state);
    static const char *const listings[] = {"players", "entries", "bodies"}, *const formats[] = {
                                                                                "text", "jsonl", "csv"};
    for (size_t i = 0; i < COUNT_OF(listings) * COUNT_OF(formats); i++) {
        char line[128];
        snprintf(line, sizeof line, "inspect match --list %s --format %s", listings[i / 3], formats[i % 3]);
        for (const char *at = expect_exit(*state, 0, line).out; *at; at++)
            assert_true(*at == '\n' || (*at >= ' ' && *at <= '~'));
    }
    const char *csv = expect_exit(*state, 0, "inspect match --list entries --format csv").out;
    assert_mentions(csv, "\n2,\"joined\",3,\"'=1+1;' @A1\\x1b[2J\\xc2\\x9b\\x0a\"\"\",");
    assert_mentions(csv, ",\"' +no\",");
    assert_mentions(csv, "\"\"name\"\": \"\"-x\\u003b=y\"\"");
    csv = expect_exit(*state, 0, "inspect match --list bodies --tick 3 --format csv").out;
    assert_mentions(csv, ",\"ball\",false,-1.5,");
    assert_mentions(csv, ",\"'-x;'=y\",");
    json_t *rows = parse_lines(expect_exit(*state, 0, "inspect match --issuer 3 --format jsonl").out);
    assert_string_equal(json_string_value(json_object_get(json_array_get(rows, 0), "player")), ROGUE);
    json_decref(rows);
}

static void what_cannot_be_given_is_explained(void **state)
{
    write_match(*state);
    outcome torn = expect_exit(*state, 1, "inspect torn");
    assert_mentions(torn.out, "ada");
    assert_mentions(torn.err, "torn at byte");
    assert_mentions(expect_exit(*state, 2, "inspect match --player eve").err, "nobody named \"eve\"");
    assert_mentions(expect_exit(*state, 2, "inspect match --scene --tick 10").err, "ends at tick 9");
    assert_mentions(expect_exit(*state, 2, "inspect match --scene").err, "needs --tick");
    assert_mentions(expect_exit(*state, 2, "inspect match --from 3 --to 2").err, "is after --to");
    assert_mentions(expect_exit(*state, 2, "inspect .").err, "cannot read");
}

static void record_yard(tac_arena *arena)
{
    write_json(
        "yard.json",
        "{'world': {'gravity': [0, -3, 0]}, 'commands': ["
        "{'op': 'define_channel', 'name': 'red'}, {'op': 'define_material', 'name': 'ice', 'friction': 0.01},"
        "{'op': 'spawn', 'name': 'gone', 'position': [50, 9, 0], " BALL "},"
        "{'op': 'spawn', 'type': 'static', 'shapes': [{'type': 'plane', 'material': 'ice'}]},"
        "{'op': 'spawn', 'name': 'ghost', 'position': [0, 2, 0], 'mass': 7, 'gravity_scale': 0.5,"
        " 'linear_damping': 0.25, 'lock_rotation': 'xz', 'shapes': [{'type': 'hull',"
        " 'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], 'channel': 'red', 'ignore': ['static']}]},"
        "{'op': 'spawn', 'name': 'bob', 'position': [9, 9, 0], " BALL "},"
        "{'op': 'add_joint', 'type': 'hinge', 'body_b': 'bob', 'anchor': [6, 9, 0], 'axis': [0, 0, 1]},"
        "{'tick': 5, 'op': 'despawn', 'body': 'gone'},"
        "{'tick': 25, 'op': 'set_data', 'body': 'bob', 'key': 'team', 'value': 'ada'}]}");
    expect_exit(arena, 0, "run yard.json --ticks 40 --keyframe-every 20 --record yard");
}

static double height_after(tac_arena *arena, const char *run, size_t body)
{
    json_t *lines = parse_lines(expect_exit(arena, 0, run).out);
    const json_t *found = json_array_get(json_object_get(json_array_get(lines, 0), "bodies"), body);
    assert_non_null(found);
    double height = json_number_value(json_array_get(json_object_get(found, "position"), 1));
    json_decref(lines);
    return height;
}

static void an_exported_scene_starts_as_its_tick_stood_and_moves_alike(void **state)
{
    record_yard(*state);
    outcome exported = expect_exit(*state, 0, "inspect yard --tick 30 --scene");
    assert_mentions(exported.err, "will not play on as the match did");
    assert_mentions(exported.out,
                    "{\"op\": \"set_data\", \"body\": 3, \"key\": \"team\", \"value\": \"ada\"}");
    assert_mentions(exported.out, "\"friction\": 0.01");
    assert_mentions(exported.out, "\"lock_rotation\": \"xz\"");
    write_file("tick.json", exported.out, strlen(exported.out));
    for (size_t body = 0; body < 2; body++) {
        assert_float_equal(height_after(*state, "run tick.json --ticks 0 --json", body),
                           height_after(*state, "run yard.json --ticks 30 --json", body), 1e-6);
        assert_float_equal(height_after(*state, "run tick.json --ticks 90 --json", body),
                           height_after(*state, "run yard.json --ticks 120 --json", body), 0.01);
    }
}

static void what_rides_in_a_space_is_exported_as_a_scene_that_runs(void **state)
{
    const char *scene = read_file(*state, TACTUS_FIXTURES "/../../examples/scenes/carriage.json", NULL);
    write_file("carriage.json", scene, strlen(scene));
    expect_exit(*state, 0, "run carriage.json --ticks 30 --record carriage");
    expect_exit(*state, 0, "inspect carriage --tick 30 --scene >tick.json");
    assert_string_equal(expect_exit(*state, 0, "run tick.json --ticks 1").err, "");
}

static void an_exported_world_is_its_tick_exactly(void **state)
{
    record_yard(*state);
    expect_exit(*state, 0, "run yard.json --ticks 30 --keyframe-every 30 --record short");
    expect_exit(*state, 0, "inspect yard --tick 30 --world >simulated");
    expect_exit(*state, 0, "inspect short --tick 30 --world >stored");
    expect_exit(*state, 0, "inspect yard --tick 31 --world >later");
    expect_exit(*state, 0, "diff simulated stored");
    expect_exit(*state, 1, "diff simulated later");
}

static void write_forged_yard(tac_arena *arena, const char *from, const char *to)
{
    tac_buffer replay = {0}, unwrapped = {0}, forged = {0};
    replay.bytes = (uint8_t *)read_file(arena, "yard", &replay.size);
    unwrap_replay(&replay, &unwrapped);
    assert_true(replace_first(&unwrapped, from, to));
    wrap_replay(unwrapped.bytes, unwrapped.size, &forged);
    write_file("forged", forged.bytes, forged.size);
    tac_buffer_free(&unwrapped);
    tac_buffer_free(&forged);
}

static void only_ticks_that_can_be_trusted_are_exported(void **state)
{
    record_yard(*state);
    write_forged_yard(*state, "ada", "eve");
    assert_mentions(expect_exit(*state, 1, "inspect forged --tick 30 --scene").err, "diverges at tick 25");
    expect_exit(*state, 0, "inspect forged --tick 40 --scene");

    write_forged_yard(*state, (const char[]){'i', 'o', 'n', TAC_PHYSICS_REVISION, 0}, "ion\x7f");
    expect_exit(*state, 0, "inspect forged --list commands");
    expect_exit(*state, 0, "inspect forged --tick 20 --scene");
    assert_string_equal(expect_exit(*state, 3, "inspect forged --tick 21 --scene").out, "");
    json_t *rows =
        parse_lines(expect_exit(*state, 3, "inspect forged --list bodies --from 1 --format jsonl").out);
    assert_int_equal(json_array_size(rows), 4);
    json_decref(rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(lists_follow_the_filters),
        TEST_WITH_ARENA(users_text_stays_text_in_every_format),
        TEST_WITH_ARENA(what_cannot_be_given_is_explained),
        TEST_WITH_ARENA(an_exported_scene_starts_as_its_tick_stood_and_moves_alike),
        TEST_WITH_ARENA(what_rides_in_a_space_is_exported_as_a_scene_that_runs),
        TEST_WITH_ARENA(an_exported_world_is_its_tick_exactly),
        TEST_WITH_ARENA(only_ticks_that_can_be_trusted_are_exported),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
