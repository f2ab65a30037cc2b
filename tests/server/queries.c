#include "server/rig.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/program.h"
#include "server/process.h"

#define DOWN "{'type': 'ray', 'origin': [0, 100, 0], 'direction': [0, -1, 0]}"
#define ALL_DOWN "{'type': 'ray', 'find': 'all', 'origin': [0, 100, 0], 'direction': [0, -1, 0]}"

/* The top of the lift is at y = 1 + tick. */
static const char shaft[] = "{'commands': [" GROUND ", {'op': 'spawn', 'type': 'kinematic', 'position': "
                            "[0, 0.5, 0], 'velocity': [0, 60, 0], " BALL "}]}";

static void finish_round(rig *r)
{
    tac_room_answer_round(r->room);
    tac_room_close_round(r->room);
}

static void run_round(rig *r)
{
    run_ticks(r, 1);
    assert_true(tac_room_claim_round(r->room));
    finish_round(r);
}

static const tac_node *in_result(const tac_message *results, uint32_t index, const char *key)
{
    assert_int_equal(results->status, TAC_OK);
    const tac_node *list = tac_message_find(results, TAC_KEY_RESULTS);
    assert_true(index < list->count);
    return tac_node_find(&list->items[index], key);
}

static void assert_first_distance(const tac_message *results, int64_t metres)
{
    tac_fixed distance = 0;
    const tac_node *node = tac_node_find(in_result(results, 0, "hits")->items, "distance");
    assert_int_equal(tac_node_number(node, NULL, 0, INT64_MAX, &distance, NULL), TAC_OK);
    assert_int_equal((distance + TAC_ONE / 2000) / (TAC_ONE / 1000), metres * 1000);
}

static void expect_no_results(caller *c, tac_status status, const char *field, const char *mention)
{
    tac_message results = expect(c, TAC_MESSAGE_RESULTS);
    assert_int_equal(results.status, status);
    assert_string_equal(results.field ? results.field : "", field);
    assert_mentions(results.text, mention);
    assert_null(tac_message_find(&results, TAC_KEY_RESULTS));
}

static void ticks_go_on_while_queries_are_answered_from_the_tick_that_they_name(void **state)
{
    rig *r = *state;
    start(r, shaft);
    caller *player = join(r, "");
    run_ticks(r, 4);
    say(player, "{'type': 'query', 'echo': 7, 'query': " DOWN "}");
    run_ticks(r, 1);
    assert_true(tac_room_claim_round(r->room));
    say(player, "{'type': 'query', 'echo': 8, 'query': " DOWN "}");
    run_ticks(r, 10);
    assert_false(tac_room_claim_round(r->room));
    finish_round(r);
    run_round(r);
    const uint64_t ticks[] = {5, 16};
    for (uint64_t i = 0; i < 2; i++) {
        tac_message results = expect(player, TAC_MESSAGE_RESULTS);
        assert_int_equal(results.echo, 7 + i);
        assert_int_equal(results.tick, ticks[i]);
        assert_first_distance(&results, 99 - (int64_t)ticks[i]);
    }
}

static void a_query_sees_the_commands_that_were_sent_before_it(void **state)
{
    rig *r = *state;
    start(r, "{'world': {'gravity': [0, 0, 0]}}");
    caller *player = join(r, "");
    command(player, "{'op': 'spawn', 'position': [0, 39.5, 0], " BALL "}");
    say(player, "{'type': 'query', 'query': " DOWN "}");
    run_round(r);
    tac_message results = expect(player, TAC_MESSAGE_RESULTS);
    assert_first_distance(&results, 60);
}

static void a_bad_message_of_queries_is_refused_whole_with_its_place(void **state)
{
    rig *r = *state;
    start(r, shaft);
    caller *player = join(r, "");
    say(player, "{'type': 'query', 'queries': [" DOWN ", {'type': 'closest_point', 'orign': [0, 0, 0]}]}");
    expect_no_results(player, TAC_ERROR_INVALID, "queries[1]", "did you mean \"origin\"");
    say(player, "{'type': 'query', 'query': {'type': 'ray', 'origin': [0, 0, 0], 'direction': [0, 0, 0]}}");
    expect_no_results(player, TAC_ERROR_INVALID, "query.direction", "is zero");
    say(player, "{'type': 'query', 'expires': 9, 'query': " DOWN "}");
    expect_no_results(player, TAC_ERROR_INVALID, "", "\"expires\"");
    say(player, "{'type': 'query', 'queries': []}");
    expect_no_results(player, TAC_ERROR_INVALID, "queries", "from 1 to 4096");
    say(player, "{'type': 'query'}");
    expect_no_results(player, TAC_ERROR_INVALID, "", "either");
    say(player, "{'type': 'query', 'queries': [" DOWN ", {'type': 'closest_point', 'origin': [0, 0, 0], "
                "'channel': 'smell'}]}");
    run_round(r);
    expect_no_results(player, TAC_ERROR_NOT_FOUND, "queries[1].channel", "smell");
}

static void queries_and_commands_share_a_players_rate(void **state)
{
    rig *r = *state;
    r->limits.command_rate = 1;
    r->limits.command_burst = 3;
    start(r, shaft);
    caller *player = join(r, "");
    caller *backend = join(r, AS_BACKEND);
    command(player, "{'op': 'spawn', 'position': [9, 9, 9], " BALL "}");
    say(player, "{'type': 'query', 'queries': [" DOWN ", " DOWN "]}");
    say(player, "{'type': 'query', 'query': " DOWN "}");
    say(backend, "{'type': 'query', 'queries': [" DOWN ", " DOWN ", " DOWN ", " DOWN "]}");
    expect_no_results(player, TAC_ERROR_LIMIT, "", "3 at once");
    run_round(r);
    assert_int_equal(expect(player, TAC_MESSAGE_RESULTS).status, TAC_OK);
    assert_int_equal(expect(backend, TAC_MESSAGE_RESULTS).status, TAC_OK);
}

static void heavy_queries_count_as_many(void **state)
{
    rig *r = *state;
    r->limits.command_rate = 1;
    r->limits.command_burst = 3;
    start(r, NULL);
    caller *player = join(r, "");
    caller *backend = join(r, AS_BACKEND);
    for (int i = 0; i < 200; i++)
        command(backend, "{'op': 'spawn', 'type': 'static', 'position': [%d, 0, 0], " BALL "}", i);
    say(player, "{'type': 'query', 'query': {'type': 'closest_point', 'origin': [0, 9, 0], 'find': 'all'}}");
    run_round(r);
    tac_message results = expect(player, TAC_MESSAGE_RESULTS);
    assert_int_equal(in_result(&results, 0, "hits")->count, 200);
    say(player, "{'type': 'query', 'query': " DOWN "}");
    expect_no_results(player, TAC_ERROR_LIMIT, "", "3 at once");
}

static void a_players_work_is_bounded_across_its_messages_and_apart_from_others(void **state)
{
    rig *r = *state;
    r->limits.max_player_query_work = 25;
    start(r, shaft);
    caller *greedy = join(r, "");
    caller *modest = join(r, "");
    for (int i = 0; i < 5; i++)
        say(greedy, "{'type': 'query', 'query': " ALL_DOWN "}");
    say(modest, "{'type': 'query', 'query': " ALL_DOWN "}");
    run_round(r);
    for (int i = 0; i < 2; i++)
        assert_int_equal(expect(greedy, TAC_MESSAGE_RESULTS).status, TAC_OK);
    for (int i = 0; i < 3; i++)
        expect_no_results(greedy, TAC_ERROR_LIMIT, "query", "work allowed");
    assert_int_equal(expect(modest, TAC_MESSAGE_RESULTS).status, TAC_OK);

    say(modest, "{'type': 'query', 'query': {'type': 'overlap', 'origin': [0, 0, 0], 'shapes': "
                "[{'type': 'hull', 'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}]}}");
    run_round(r);
    expect_no_results(modest, TAC_ERROR_LIMIT, "query.shapes", "define_geometry");
}

static void past_the_most_hits_each_query_gets_its_first_and_the_true_count(void **state)
{
    rig *r = *state;
    r->limits.max_query_hits = 2;
    start(r, shaft);
    caller *player = join(r, "");
    say(player, "{'type': 'query', 'queries': [" ALL_DOWN ", " ALL_DOWN "]}");
    run_round(r);
    tac_message results = expect(player, TAC_MESSAGE_RESULTS);
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(in_result(&results, i, "found")->whole, 2);
        assert_int_equal(in_result(&results, i, "hits")->count, 2 - i);
    }
}

static void a_sender_may_leave_while_it_is_being_answered(void **state)
{
    rig *r = *state;
    start(r, shaft);
    caller *leaver = join(r, "");
    caller *stayer = join(r, "");
    say(leaver, "{'type': 'query', 'query': " DOWN "}");
    say(stayer, "{'type': 'query', 'query': " DOWN "}");
    run_ticks(r, 1);
    assert_true(tac_room_claim_round(r->room));
    hang_up(leaver);
    finish_round(r);
    assert_int_equal(count_heard(stayer, TAC_MESSAGE_RESULTS), 1);
}

static void a_room_that_halts_refuses_queries_rather_than_keep_them_waiting(void **state)
{
    rig *r = *state;
    start(r, "{'world': {'max_contacts': 1}, 'commands': [" GROUND "]}");
    caller *player = join(r, "");
    for (int x = 0; x < 10; x += 5)
        command(player, "{'op': 'spawn', 'position': [%d, 0.5, 0], " BALL "}", x);
    for (int i = 0; i < 2; i++) {
        say(player, "{'type': 'query', 'query': " DOWN "}");
        run_ticks(r, 1);
        expect_no_results(player, TAC_ERROR_LIMIT, "", "halted");
    }
}

static void assert_same_answer(const tac_world *world, const tac_query *query, const tac_answer *received)
{
    tac_hit hits[4];
    tac_answer own = tac_answer_into(hits, 4);
    assert_int_equal(tac_world_query(world, query, &own, NULL), TAC_OK);
    assert_true(own.found > 0);
    assert_int_equal(received->found, own.found);
    assert_int_equal(received->count, own.count);
    for (uint32_t i = 0; i < own.count; i++) {
        const tac_hit *hit = &received->hits[i];
        assert_true(hit->body == hits[i].body && hit->shape == hits[i].shape &&
                    hit->inside == hits[i].inside);
        assert_true(hit->distance == hits[i].distance && hit->depth == hits[i].depth);
        assert_int_equal(hit->triangle, hits[i].triangle);
        assert_memory_equal(&hit->point, &hits[i].point, sizeof hit->point);
        assert_memory_equal(&hit->normal, &hits[i].normal, sizeof hit->normal);
        assert_string_equal(hit->material ? hit->material : "", hits[i].material ? hits[i].material : "");
    }
}

static const char yard[] =
    "{'commands': [{'op': 'define_material', 'name': 'ice', 'friction': 0},"
    "{'op': 'spawn', 'type': 'static', 'shapes': [{'type': 'height_field', 'heights': [[0, 0], [0, 0]],"
    " 'spacing': [9, 9], 'material': 'ice'}]},"
    "{'op': 'spawn', 'type': 'kinematic', 'position': [3, 2, 4], 'angular_velocity': [0.3, 1, 0.2],"
    " 'shapes': [{'type': 'box', 'half_extents': [1, 0.5, 1]}]}],"
    "'queries': [{'type': 'ray', 'find': 'all', 'origin': [3.2, 9, 4], 'direction': [0, -1, 0]},"
    "{'type': 'sweep', 'origin': [3, 9, 4.1], 'direction': [0, -1, 0], " BALL "},"
    "{'type': 'overlap', 'origin': [3, 2.2, 4],"
    " 'shapes': [{'type': 'hull', 'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}]},"
    "{'type': 'closest_point', 'find': 'any', 'origin': [0, 5, 0]}]}";

static void the_c_client_gets_from_a_real_server_what_the_engine_answers_at_that_tick(void **state)
{
    enum { QUERIES = 4, ROUNDS = 5 };
    served *s = *state;
    write_json("yard.json", yard);
    serve(s, "yard.json");
    tac_scene scene;
    tac_world *world = NULL;
    const char *json = requote(&s->arena, yard);
    assert_int_equal(tac_scene_read(json, strlen(json), &scene, NULL), TAC_OK);
    assert_int_equal(tac_scene_build(&scene, NULL, NULL, &world, NULL), TAC_OK);
    tac_query queries[QUERIES];
    for (int i = 0; i < QUERIES; i++)
        queries[i] = scene.queries[i].query;

    tac_client *client = connect_client(s, TAC_MODE_SNAPSHOTS);
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t echo = 0;
        assert_int_equal(tac_client_query(client, 0, queries, QUERIES, &echo, NULL), TAC_OK);
        tac_notice notice = await_notice(client, TAC_NOTICE_RESULTS);
        assert_true(notice.echo == echo && notice.error.status == TAC_OK && notice.result_count == QUERIES);
        while (tac_world_tick(world) < notice.tick)
            assert_int_equal(tac_world_step(world, NULL), TAC_OK);
        tac_hit hits[64];
        tac_answer answer = tac_answer_into(hits, 64);
        for (uint32_t i = 0; i < QUERIES; i++) {
            assert_int_equal(tac_notice_result(&notice, i, &answer, NULL), TAC_OK);
            assert_same_answer(world, &queries[i], &answer);
        }
        assert_int_equal(tac_notice_result(&notice, QUERIES, &answer, NULL), TAC_ERROR_NOT_FOUND);
    }

    tac_error error;
    queries[1].direction = (tac_vec3){0, 0, 0};
    assert_int_equal(tac_client_query(client, 0, queries, QUERIES, NULL, &error), TAC_ERROR_INVALID);
    assert_string_equal(error.field, "queries[1].direction");
    queries[0].filtering.profile = "ghost";
    assert_int_equal(tac_client_query(client, 0, queries, 1, NULL, NULL), TAC_OK);
    assert_int_equal(await_notice(client, TAC_NOTICE_RESULTS).error.status, TAC_ERROR_NOT_FOUND);
    kill(s->child, SIGTERM);
    await_exit(s, 0);
    tac_world_destroy(world);
    tac_scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(ticks_go_on_while_queries_are_answered_from_the_tick_that_they_name),
        RIG_TEST(a_query_sees_the_commands_that_were_sent_before_it),
        RIG_TEST(a_bad_message_of_queries_is_refused_whole_with_its_place),
        RIG_TEST(queries_and_commands_share_a_players_rate),
        RIG_TEST(heavy_queries_count_as_many),
        RIG_TEST(a_players_work_is_bounded_across_its_messages_and_apart_from_others),
        RIG_TEST(past_the_most_hits_each_query_gets_its_first_and_the_true_count),
        RIG_TEST(a_sender_may_leave_while_it_is_being_answered),
        RIG_TEST(a_room_that_halts_refuses_queries_rather_than_keep_them_waiting),
        SERVER_TEST(the_c_client_gets_from_a_real_server_what_the_engine_answers_at_that_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
