/* Queries of a recent tick. */
#include "server/rig.h"

/* Its near face is at x = 1 + tick. */
#define RUNNER \
    "{'op': 'spawn', 'type': 'kinematic', 'position': [1.5, 0, 0], 'velocity': [60, 0, 0], " BALL "}"

static tac_message look_at(rig *r, caller *c, unsigned tick)
{
    say(c,
        "{'type': 'query', 'tick': %u, 'query': {'type': 'ray', 'origin': [0, 0, 0], 'direction': [1, 0, "
        "0]}}",
        tick);
    run_ticks(r, 1);
    answer_round(r);
    return expect(c, TAC_MESSAGE_RESULTS);
}

static void assert_seen_as_at(rig *r, caller *c, unsigned tick)
{
    tac_message results = look_at(r, c, tick);
    assert_int_equal(results.status, TAC_OK);
    assert_int_equal(results.tick, tick);
    const tac_node *hits = tac_node_find(tac_message_find(&results, TAC_KEY_RESULTS)->items, "hits");
    tac_fixed distance = 0;
    tac_node_number(tac_node_find(hits->items, "distance"), NULL, 0, INT64_MAX, &distance, NULL);
    assert_in_range(distance, TAC_WHOLE(1 + tick) - TAC_ONE / 1000, TAC_WHOLE(1 + tick) + TAC_ONE / 1000);
}

static void a_query_sees_the_world_of_any_tick_of_the_last_second(void **state)
{
    rig *r = *state;
    start(r, "{'commands': [" RUNNER "]}");
    caller *player = join(r, ", 'history': true");
    run_ticks(r, 100);
    assert_seen_as_at(r, player, 40);
    assert_seen_as_at(r, player, 101);
    assert_int_equal(look_at(r, player, 41).status, TAC_ERROR_EXPIRED);
    assert_int_equal(look_at(r, player, 104).status, TAC_ERROR_INVALID);
}

static void a_room_keeps_no_history_until_somebody_asks(void **state)
{
    rig *r = *state;
    start(r, "{'commands': [" RUNNER "]}");
    caller *player = join(r, "");
    run_ticks(r, 10);
    assert_int_equal(r->room->history.count, 0);
    assert_mentions(look_at(r, player, 9).text, "history");
    run_ticks(r, 5);
    assert_seen_as_at(r, player, 11);
}

static void a_larger_world_keeps_fewer_ticks(void **state)
{
    rig *r = *state;
    r->limits.max_history_bodies = 40;
    start(r,
          "{'commands': [" RUNNER ", {'op': 'spawn', 'type': 'static', 'position': [0, 9, 0], " BALL "}]}");
    caller *player = join(r, ", 'history': true");
    run_ticks(r, 100);
    assert_seen_as_at(r, player, 81);
    assert_mentions(look_at(r, player, 81).text, "last 20 ticks");
    assert_true(r->room->history.count <= 22);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_query_sees_the_world_of_any_tick_of_the_last_second),
        RIG_TEST(a_room_keeps_no_history_until_somebody_asks),
        RIG_TEST(a_larger_world_keeps_fewer_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
