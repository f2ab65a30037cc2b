#include "cli/program.h"

#include <math.h>
#include <stdio.h>

#define DOWN "'direction': [0, -1, 0]"
#define CUBE "'shapes': [{'type': 'box', 'half_extents': [0.5, 0.5, 0.5]}]"

static const char *run_scene(tac_arena *arena, const char *json, int status)
{
    write_json("scene.json", json);
    outcome result = expect_exit(arena, status, "run scene.json --ticks 30 --trace --restore-every 7");
    return status == 0 ? result.out : result.err;
}

static double number_at(json_t *answer, const char *key, size_t index)
{
    json_t *value = json_object_get(answer, key);
    return json_number_value(json_is_array(value) ? json_array_get(value, index) : value);
}

static json_t *answers_at(json_t *states, size_t tick)
{
    return json_object_get(json_array_get(states, tick), "queries");
}

static void a_query_reads_the_state_of_its_tick_and_answers_keep_the_order_of_the_file(void **state)
{
    json_t *states = parse_lines(
        run_scene(*state,
                  "{'commands': [{'op': 'spawn', 'type': 'kinematic', 'velocity': [0, -6, 0], " CUBE "},"
                  "{'tick': 20, 'op': 'despawn', 'body': 1}], 'queries': ["
                  "{'tick': 20, 'type': 'ray', 'origin': [0, 9, 0], " DOWN "},"
                  "{'tick': 10, 'type': 'ray', 'origin': [0, 9, 0], " DOWN
                  "}, {'type': 'ray', 'origin': [0, 9, 0], " DOWN "},"
                  "{'tick': 10, 'type': 'ray', 'origin': [0, 5, 0], " DOWN "}]}",
                  0));
    for (size_t tick = 0; tick <= 30; tick++)
        assert_int_equal(json_array_size(answers_at(states, tick)), tick == 10 ? 2 : tick == 0 || tick == 20);
    assert_true(fabs(number_at(json_array_get(answers_at(states, 0), 0), "distance", 0) - 8.5) < 1e-5);
    assert_true(fabs(number_at(json_array_get(answers_at(states, 10), 0), "distance", 0) - 9.5) < 1e-5);
    assert_true(fabs(number_at(json_array_get(answers_at(states, 10), 1), "distance", 0) - 5.5) < 1e-5);
    assert_true(json_is_false(json_object_get(json_array_get(answers_at(states, 20), 0), "hit")));
    json_decref(states);
}

static void each_kind_of_answer_is_printed_in_its_own_form(void **state)
{
    const char *trace =
        run_scene(*state,
                  "{'commands': [{'op': 'define_material', 'name': 'ice'},"
                  "{'op': 'spawn', 'name': 'crate', 'type': 'static', 'position': [1, 2, 1], " CUBE "},"
                  "{'op': 'spawn', 'type': 'static', 'shapes': [{'type': 'mesh', 'material': 'ice',"
                  " 'vertices': [[0, 0, 0], [0, 0, 4], [4, 0, 0]], 'triangles': [[0, 1, 2]]}]}], 'queries': ["
                  "{'type': 'ray', 'origin': [1, 9, 1], " DOWN ", 'max_distance': 6},"
                  "{'type': 'ray', 'origin': [1, 9, 1], " DOWN ", 'find': 'any'},"
                  "{'type': 'ray', 'origin': [1, 9, 1], " DOWN "},"
                  "{'type': 'ray', 'origin': [9, 9, 9], " DOWN ", 'find': 'all'},"
                  "{'type': 'ray', 'origin': [1, 2, 1], " DOWN ", 'find': 'all'}]}",
                  0);
    assert_mentions(
        trace,
        requote(*state, "'queries': [{'hit': false}, {'hit': true}, {'hit': true, 'body': 'crate', "
                        "'shape': 0, 'distance': 6.5, 'point': [1, 2.5, 1], 'normal': [0, 1, 0]}, "
                        "{'hit': false, 'hits': []}, {'hit': true, 'hits': [{'body': 'crate', 'shape': 0, "
                        "'distance': 0, 'point': [1, 2, 1], 'normal': [0, 1, 0], 'depth': 0}, {'body': 2, "
                        "'shape': 0, 'distance': 2, 'point': [1, 0, 1], 'normal': [0, 1, 0], "
                        "'triangle': 0, 'material': 'ice'}]}]}"));
}

static void all_hits_are_printed_however_many_there_are(void **state)
{
    enum { BODIES = 150 };
    char json[BODIES * 128];
    int at = snprintf(json, sizeof json,
                      "{'queries': [{'type': 'ray', 'origin': [0, 9, 0], " DOWN
                      ", 'find': 'all'}], 'commands': [");
    for (int i = 0; i < BODIES; i++)
        at += snprintf(json + at, sizeof json - (size_t)at,
                       "{'op': 'spawn', 'type': 'static', 'position': [0, %d, 0], " CUBE "}%s", i - BODIES,
                       i + 1 < BODIES ? "," : "]}");
    json_t *states = parse_lines(run_scene(*state, json, 0));
    json_t *hits = json_object_get(json_array_get(answers_at(states, 0), 0), "hits");
    assert_int_equal(json_array_size(hits), BODIES);
    for (size_t i = 0; i < BODIES; i++)
        assert_int_equal(json_integer_value(json_object_get(json_array_get(hits, i), "body")), BODIES - i);
    json_decref(states);
}

static void a_bad_query_stops_the_run_before_its_first_step(void **state)
{
    static const char *const cases[][2] = {
        {"'direction': [0, 0, 0]", "queries[0].direction: is zero"},
        {DOWN ", 'max_distanse': 1", "(did you mean \"max_distance\"?)"},
        {DOWN ", 'max_distance': -1", "queries[0].max_distance"},
        {DOWN ", 'find': 'first'", "queries[0].find"},
        {DOWN ", 'ignore_body': 'crat'", "queries[0].ignore_body: nothing spawns a body named \"crat\""},
        {DOWN ", 'channel': 'camra'", "queries[0].channel"},
        {DOWN ", 'profile': 'ghost'", "queries[0].profile"},
        {DOWN ", 'ignore': ['camera', 'late']", "queries[0].ignore"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char json[512];
        snprintf(json, sizeof json,
                 "{'commands': [{'op': 'spawn', 'name': 'crate', " CUBE "},"
                 "{'tick': 901, 'op': 'define_channel', 'name': 'late'}],"
                 "'queries': [{'tick': 900, 'type': 'ray', 'origin': [0, 9, 0], %s}]}",
                 cases[i][0]);
        assert_mentions(run_scene(*state, json, 2), cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(a_query_reads_the_state_of_its_tick_and_answers_keep_the_order_of_the_file),
        TEST_WITH_ARENA(each_kind_of_answer_is_printed_in_its_own_form),
        TEST_WITH_ARENA(all_hits_are_printed_however_many_there_are),
        TEST_WITH_ARENA(a_bad_query_stops_the_run_before_its_first_step),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
