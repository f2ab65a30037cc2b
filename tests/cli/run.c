#include "cli/program.h"

#include <math.h>
#include <unistd.h>

#define SPHERE "'shapes': [{'type': 'sphere', 'radius': 0.5}]"

static const char drifters[] =
    "{'world': {'gravity': [0, 0, 0], 'max_position': 100}, 'commands': ["
    "{'op': 'spawn', 'type': 'static', 'position': [0, -9, 0], " SPHERE "},"
    "{'op': 'spawn', 'name': 'probe', 'position': [0.1, -1e-9, 0], " SPHERE "},"
    "{'op': 'spawn', 'position': [0, 5, 0], " SPHERE "},"
    "{'op': 'spawn', 'name': 'runaway', 'position': [98.5, 0, 0], 'velocity': [60, 0, 0], " SPHERE "},"
    "{'tick': 3, 'op': 'set_velocity', 'body': 'probe', 'velocity': [0, 0, 6]}]}";

static json_t *field_of_body(json_t *state, size_t index, const char *field)
{
    return json_object_get(json_array_get(json_object_get(state, "bodies"), index), field);
}

static void a_state_is_printed_with_exact_numbers_and_without_static_bodies(void **state)
{
    write_json("scene.json", drifters);
    const char *line = expect_exit(*state, 0, "run scene.json --ticks 0 --trace").out;
    assert_mentions(
        line, requote(*state, "'bodies': [{'id': 2, 'name': 'probe', 'position': [0.1, -0.000000001, 0], "
                              "'rotation': [0, 0, 0, 1], 'velocity': [0, 0, 0], "
                              "'angular_velocity': [0, 0, 0], 'asleep': false}, {'id': 3, 'name': null,"));
    assert_mentions(line, "\"events\": [], \"queries\": []}\n");
}

static void a_joint_or_medium_with_no_name_has_null_as_a_body_does(void **state)
{
    write_json("scene.json", "{'commands': [{'op': 'spawn', " SPHERE "}, {'op': 'spawn_rope', 'length': 1},"
                             "{'op': 'add_joint', 'type': 'ball', 'body_b': 1}]}");
    const char *line = expect_exit(*state, 0, "run scene.json --ticks 0 --trace").out;
    assert_mentions(line, requote(*state, "'media': [{'id': 2, 'name': null,"));
    assert_mentions(line, requote(*state, "'joints': [{'id': 3, 'name': null,"));
}

static void a_timed_command_acts_just_before_the_step_to_its_tick(void **state)
{
    write_json("scene.json", drifters);
    json_t *states = parse_lines(expect_exit(*state, 0, "run scene.json --ticks 4 --trace").out);
    assert_int_equal(json_array_size(states), 5);
    for (size_t tick = 0; tick <= 4; tick++) {
        json_t *printed = json_array_get(states, tick);
        double z = json_number_value(json_array_get(field_of_body(printed, 0, "position"), 2));
        assert_int_equal(json_integer_value(json_object_get(printed, "tick")), tick);
        assert_int_equal(json_string_length(json_object_get(printed, "checksum")), 16);
        assert_true(fabs(z - (tick < 3 ? 0 : 0.1 * (double)(tick - 2))) < 1e-5);
    }
    json_decref(states);
}

static void json_prints_the_last_state_of_the_trace_with_its_time(void **state)
{
    write_json("scene.json", drifters);
    json_t *trace = parse_lines(expect_exit(*state, 0, "run scene.json --ticks 4 --trace").out);
    json_t *last = parse_lines(expect_exit(*state, 0, "run - --ticks 4 --json <scene.json").out);
    assert_int_equal(json_array_size(last), 1);
    assert_true(json_is_real(json_object_get(json_array_get(last, 0), "ms_per_tick")));
    json_object_del(json_array_get(last, 0), "ms_per_tick");
    assert_true(json_equal(json_array_get(last, 0), json_array_get(trace, 4)));
    json_decref(trace);
    json_decref(last);
}

static void an_event_is_printed_at_its_tick_even_across_a_restore(void **state)
{
    write_json("scene.json", drifters);
    const char *trace = expect_exit(*state, 0, "run scene.json --ticks 2 --trace --restore-every 1").out;
    assert_mentions(strstr(trace, "\"tick\": 2"),
                    requote(*state, "[{'type': 'left_world', 'body': 'runaway'}]"));
}

static void trigger_and_contact_events_are_printed_alike_however_the_scene_is_run(void **state)
{
    write_json(
        "scene.json",
        "{'commands': [{'op': 'spawn', 'type': 'static', 'shapes': [{'type': 'plane', 'events': true}]},"
        "{'op': 'spawn', 'name': 'zone', 'type': 'static', 'shapes': [{'type': 'sphere', 'radius': 9,"
        "'trigger': true}]}, {'op': 'spawn', 'name': 'ball', 'position': [0, 2, 0], " SPHERE "},"
        "{'tick': 50, 'op': 'despawn', 'body': 'zone'}]}");
    const char *trace = expect_exit(*state, 0, "run scene.json --ticks 50 --trace").out;
    assert_mentions(trace,
                    requote(*state, "{'type': 'contact_hit', 'body': 1, 'other': 'ball', 'shape': 0,"));
    assert_mentions(strstr(trace, "\"tick\": 50"),
                    requote(*state, "[{'type': 'trigger_exit', 'trigger': 'zone', 'body': 'ball'}]"));
    const char *flags = "run scene.json --ticks 50 --trace --restore-every 1 --threads 2 --simd off";
    assert_string_equal(expect_exit(*state, 0, flags).out, trace);
}

static void with_no_flag_it_prints_a_summary(void **state)
{
    write_json("scene.json", drifters);
    outcome result = expect_exit(*state, 0, "run scene.json --ticks 6");
    assert_mentions(result.out, "6 (0.10 s)");
    assert_mentions(result.out, "2 awake, 0 asleep, 1 static");
    assert_string_equal(result.err, "");
}

static void any_name_comes_back_whole_on_one_line(void **state)
{
    write_json("scene.json", "{'commands': [{'op': 'spawn', " SPHERE
                             ", 'name': 'é📦 \\'%s\\' \\\\1\\n\\u001b\\u007f\\u0085\\u2028'}]}");
    const char *out = expect_exit(*state, 0, "run scene.json --ticks 1 --json").out;
    assert_mentions(out, "\\u000a\\u001b\\u007f\\u0085\\u2028");
    json_t *states = parse_lines(out);
    assert_string_equal(json_string_value(field_of_body(json_array_get(states, 0), 0, "name")),
                        "é📦 \"%s\" \\1\n\033\x7f\xc2\x85\u2028");
    json_decref(states);
}

static void no_way_of_running_changes_the_trace(void **state)
{
    size_t size = 0;
    const char *yard = read_file(*state, TACTUS_FIXTURES "/yard.json", &size);
    write_file("yard.json", yard, size);
    const char *plain = expect_exit(*state, 0, "run yard.json --ticks 90 --trace").out;
    static const char *const others[] = {
        "run yard.json --ticks 90 --trace --threads 4",
        "run yard.json --ticks 90 --trace --simd off",
        "run yard.json --ticks 90 --trace --restore-every 7",
        "run yard.json --ticks 90 --trace --record yard.replay --keyframe-every 1",
    };
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_string_equal(expect_exit(*state, 0, others[i]).out, plain);
}

static void a_command_for_a_gone_body_warns_and_the_run_goes_on(void **state)
{
    write_json(
        "scene.json",
        "{'commands': [{'op': 'spawn', 'name': 'ball', " SPHERE "},"
        "{'tick': 2, 'op': 'despawn', 'body': 'ball'}, {'tick': 3, 'op': 'despawn', 'body': 'ball'}]}");
    outcome result = expect_exit(*state, 0, "run scene.json --ticks 5 --json");
    assert_mentions(result.err, "scene.json: warning: commands[2].body: refused at tick 3");
    assert_mentions(result.err, "\"ball\"");
    assert_mentions(result.out, "\"tick\": 5");
}

static void a_bad_scene_exits_2_before_it_prints_or_records(void **state)
{
    write_json("bad.json",
               "{'commands': [{'tick': 900, 'op': 'spawn', 'shapes': [{'type': 'sphere', 'raduis': 1}]}]}");
    outcome result = expect_exit(*state, 2, "run bad.json --ticks 1 --trace --record bad.replay");
    assert_string_equal(
        result.err, "bad.json: commands[0].shapes[0]: unknown key \"raduis\" (did you mean \"radius\"?)\n");
    assert_string_equal(result.out, "");
    assert_int_not_equal(access("bad.replay", F_OK), 0);
    assert_mentions(expect_exit(*state, 2, "run absent.json --ticks 1").err, "absent.json: cannot open");
    assert_mentions(expect_exit(*state, 2, "run . --ticks 1").err, ".: cannot read");
}

static void a_scene_reads_at_the_size_limit_and_not_past_it(void **state)
{
    write_json("scene.json", "{ }");
    expect_exit(*state, 0, "run scene.json --ticks 0 --max-scene-size 3");
    assert_mentions(expect_exit(*state, 2, "run scene.json --ticks 0 --max-scene-size 2").err,
                    "--max-scene-size");
}

static void a_halted_world_exits_2_and_its_replay_verifies(void **state)
{
    write_json("scene.json",
               "{'world': {'max_contacts': 1}, 'commands': [{'op': 'spawn', " SPHERE "},"
               "{'op': 'spawn', 'tick': 4, " SPHERE "}, {'op': 'spawn', 'tick': 4, " SPHERE "}]}");
    assert_mentions(expect_exit(*state, 2, "run scene.json --ticks 9 --record halt.replay").err,
                    "stopped at tick 3");
    assert_mentions(expect_exit(*state, 0, "verify halt.replay").out, "ticks 0 to 3");
}

static void a_replay_never_overwrites_its_scene(void **state)
{
    write_json("scene.json", "{}");
    assert_mentions(expect_exit(*state, 2, "run scene.json --ticks 1 --record ./scene.json").err,
                    "overwrite");
    assert_string_equal(read_file(*state, "scene.json", NULL), "{}");
}

static void a_failed_write_is_reported(void **state)
{
    write_json("scene.json", drifters);
    assert_mentions(expect_exit(*state, 2, "run scene.json --ticks 1 --record no/such").err,
                    "no/such: cannot create");
    if (access("/dev/full", W_OK) != 0)
        skip();
    assert_mentions(expect_exit(*state, 2, "run scene.json --ticks 1 --record /dev/full").err,
                    "No space left");
    assert_mentions(expect_exit(*state, 2, "run scene.json --ticks 1 --json >/dev/full").err,
                    "No space left");
    assert_mentions(expect_exit(*state, 2, "run scene.json --ticks 999 --trace >/dev/full").err,
                    "No space left");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(a_state_is_printed_with_exact_numbers_and_without_static_bodies),
        TEST_WITH_ARENA(a_joint_or_medium_with_no_name_has_null_as_a_body_does),
        TEST_WITH_ARENA(a_timed_command_acts_just_before_the_step_to_its_tick),
        TEST_WITH_ARENA(json_prints_the_last_state_of_the_trace_with_its_time),
        TEST_WITH_ARENA(an_event_is_printed_at_its_tick_even_across_a_restore),
        TEST_WITH_ARENA(trigger_and_contact_events_are_printed_alike_however_the_scene_is_run),
        TEST_WITH_ARENA(with_no_flag_it_prints_a_summary),
        TEST_WITH_ARENA(any_name_comes_back_whole_on_one_line),
        TEST_WITH_ARENA(no_way_of_running_changes_the_trace),
        TEST_WITH_ARENA(a_command_for_a_gone_body_warns_and_the_run_goes_on),
        TEST_WITH_ARENA(a_bad_scene_exits_2_before_it_prints_or_records),
        TEST_WITH_ARENA(a_scene_reads_at_the_size_limit_and_not_past_it),
        TEST_WITH_ARENA(a_halted_world_exits_2_and_its_replay_verifies),
        TEST_WITH_ARENA(a_replay_never_overwrites_its_scene),
        TEST_WITH_ARENA(a_failed_write_is_reported),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
