/* Interest, through the real room. These clients never acknowledge, so each snapshot lists all that they see.
 */
#include "server/rig.h"

#include <inttypes.h>
#include <stdio.h>

#define POST(name, x) \
    "{'op': 'spawn', 'name': '" name "', 'type': 'static', 'position': [" #x ", 0, 0], " BALL "}"
#define POSTS "{'commands': [" POST("a", 0) ", " POST("b", 10) ", " POST("c", 20) ", " POST("d", 30) "]}"
#define FLOATING(name, x) \
    "{'op': 'spawn', 'name': '" name "', 'position': [" #x ", 2, 0], 'gravity_scale': 0, " BALL "}"

static tac_message next_snapshot(rig *r, caller *c)
{
    count_heard(c, TAC_MESSAGE_SNAPSHOT);
    run_ticks(r, 1);
    return expect(c, TAC_MESSAGE_SNAPSHOT);
}

/* `names` are run together. */
static void assert_sees(rig *r, caller *c, const char *names)
{
    tac_message snapshot = next_snapshot(r, c);
    const tac_node *bodies = tac_message_find(&snapshot, TAC_KEY_BODIES);
    char seen[64] = "";
    for (uint32_t i = 0; bodies && i < bodies->count; i++)
        snprintf(seen + strlen(seen), sizeof seen - strlen(seen), "%s",
                 tac_node_find(&bodies->items[i], "name")->text);
    assert_string_equal(seen, names);
}

static tac_id spawn(rig *r, caller *c, const char *json)
{
    command(c, "%s", json);
    run_ticks(r, 1);
    return expect_applied(c).id;
}

static void move(caller *backend, const char *name, double x)
{
    command(backend, "{'op': 'set_pose', 'body': '%s', 'position': [%f, 2, 0]}", name, x);
}

static void a_client_sees_what_touches_its_ball_and_its_box(void **state)
{
    rig *r = *state;
    start(r, POSTS);
    caller *c = join(r, ", 'interest': true");
    run_ticks(r, 3);
    assert_int_equal(count_heard(c, TAC_MESSAGE_SNAPSHOT), 0);
    say(c, "{'type': 'interest', 'centre': [10, 0, 0], 'radius': 9.4}");
    assert_sees(r, c, "b");
    say(c, "{'type': 'interest', 'centre': [10, 0, 0], 'radius': 9.6}");
    assert_sees(r, c, "abc");
    say(c, "{'type': 'interest', 'low': [15, -1, -1], 'high': [29.6, 1, 1]}");
    assert_sees(r, c, "cd");
    say(c,
        "{'type': 'interest', 'low': [15, -1, -1], 'high': [40, 1, 1], 'centre': [0, 0, 0], 'radius': 25}");
    assert_sees(r, c, "c");
    say(c, "{'type': 'interest'}");
    assert_sees(r, c, "abcd");
}

static void large_bodies_are_seen_from_their_far_ends(void **state)
{
    rig *r = *state;
    start(r, "{'commands': [" GROUND ", " POST(
                 "a", 0) ", {'op': 'spawn', 'name': 'hill', 'type': 'static', 'shapes': "
                         "[{'type': 'height_field', 'spacing': [100, 100], 'heights': [[0, 0], [0, 1]]}]}]}");
    caller *c = join(r, "");
    say(c, "{'type': 'interest', 'centre': [100, 1, 100], 'radius': 1}");
    assert_sees(r, c, "groundhill");
    say(c, "{'type': 'interest', 'centre': [900, 1, 900], 'radius': 1}");
    assert_sees(r, c, "ground");
}

static void the_ball_follows_a_body_keeps_what_is_on_its_edge_and_stays_where_the_body_went(void **state)
{
    rig *r = *state;
    start(r, POSTS);
    caller *backend = join(r, AS_BACKEND), *c = join(r, "");
    say(c, "{'type': 'interest', 'follow': %" PRIu64 ", 'radius': 5}", tac_make_id(backend->issuer, 1));
    assert_sees(r, c, "");
    spawn(r, backend, FLOATING("X", 0));
    assert_sees(r, c, "aX");
    move(backend, "X", 5.8);
    assert_sees(r, c, "abX");
    move(backend, "X", 6.5);
    assert_sees(r, c, "bX");
    command(backend, "{'op': 'despawn', 'body': 'X'}");
    assert_sees(r, c, "b");
}

static void a_wish_never_hides_the_clients_own_bodies_or_those_lent_to_it(void **state)
{
    rig *r = *state;
    start(r, POSTS);
    caller *backend = join(r, AS_BACKEND), *c = join(r, "");
    tac_id lent = spawn(r, backend, FLOATING("L", 70));
    spawn(r, c, FLOATING("M", 50));
    say(c, "{'type': 'interest', 'centre': [0, 0, 0], 'radius': 1}");
    assert_sees(r, c, "aM");
    say(backend, "{'type': 'lend', 'body': %" PRIu64 ", 'to': %u, 'access': 'input'}", lent, c->issuer);
    assert_sees(r, c, "aLM");
}

static void a_player_cannot_see_past_what_a_backend_confines_it_to(void **state)
{
    rig *r = *state;
    start(r, POSTS);
    caller *backend = join(r, AS_BACKEND), *c = join(r, "");
    tac_id hidden = spawn(r, backend, FLOATING("X", 16));
    say(backend, "{'type': 'interest', 'issuer': %u, 'low': [-5, -5, -5], 'high': [15, 5, 5]}", c->issuer);
    say(backend, "{'type': 'interest', 'issuer': 999, 'centre': [0, 0, 0], 'radius': 1}");
    say(c, "{'type': 'interest'}");
    assert_sees(r, c, "ab");
    assert_sees(r, backend, "abcdX");

    say(c, "{'type': 'interest', 'follow': %" PRIu64 ", 'radius': 8}", hidden);
    assert_sees(r, c, "");
    say(c, "{'type': 'query', 'queries': [{'type': 'ray', 'origin': [16, 9, 0], 'direction': [0, -1, 0]}]}");
    run_ticks(r, 2);
    assert_int_equal(expect(c, TAC_MESSAGE_RESULTS).status, TAC_ERROR_FORBIDDEN);
    say(c, "{'type': 'interest', 'issuer': %u}", c->issuer);
    expect_goodbye(c, TAC_REASON_BAD_FRAME, "only a backend");
}

static void a_joint_is_shown_only_with_both_its_bodies(void **state)
{
    rig *r = *state;
    start(r, POSTS);
    caller *backend = join(r, AS_BACKEND), *c = join(r, "");
    spawn(r, backend, FLOATING("X", 0));
    spawn(r, backend,
          "{'op': 'add_joint', 'name': 'tether', 'type': 'rope', 'body_a': 'b', 'body_b': 'X', "
          "'anchor': [10, 0.5, 0], 'anchor_b': [1, 2, 0]}");
    tac_message snapshot = next_snapshot(r, c);
    const tac_node *joint = tac_message_find(&snapshot, TAC_KEY_JOINTS)->items;
    assert_string_equal(tac_node_find(joint, "type")->text, "rope");
    assert_true(tac_node_find(joint, "anchor_a")->items[1].real == 0.5);
    say(c, "{'type': 'interest', 'centre': [0, 0, 0], 'radius': 5}");
    snapshot = next_snapshot(r, c);
    assert_null(tac_message_find(&snapshot, TAC_KEY_JOINTS));
}

static bool was_sent(const caller *c, const char *text)
{
    for (size_t at = 0; at + strlen(text) <= c->heard.bytes.size; at++)
        if (memcmp(c->heard.bytes.bytes + at, text, strlen(text)) == 0)
            return true;
    return false;
}

static void no_byte_tells_of_a_hidden_body_its_data_or_its_events(void **state)
{
    rig *r = *state;
    start(r, "{'commands': [" GROUND "]}");
    caller *backend = join(r, AS_BACKEND), *c = join(r, ", 'snapshot_rate': 2");
    say(backend, "{'type': 'interest', 'issuer': %u, 'centre': [0, 0, 0], 'radius': 9}", c->issuer);
    const char *const names[] = {"shown", "secret"};
    for (int i = 0; i < 2; i++) {
        command(backend,
                "{'op': 'spawn', 'name': '%s', 'position': [%d, 1, 0], "
                "'shapes': [{'type': 'sphere', 'radius': 0.5, 'events': true}]}",
                names[i], 50 * i);
        command(backend, "{'op': 'set_data', 'body': '%s', 'key': 'plan', 'value': '%s plan'}", names[i],
                names[i]);
    }
    run_ticks(r, 120);
    assert_true(was_sent(c, "shown plan") && was_sent(c, "contact_begin") &&
                was_sent(backend, "secret plan"));
    assert_false(was_sent(c, "secret"));

    /* It is told that a body which it holds has left the ground, and not where that lands. */
    count_heard(c, TAC_MESSAGE_EVENTS);
    move(backend, "shown", 80);
    run_ticks(r, 120);
    tac_message events = expect(c, TAC_MESSAGE_EVENTS);
    const tac_node *list = tac_message_find(&events, TAC_KEY_EVENTS);
    assert_int_equal(list->count, 1);
    assert_string_equal(tac_node_find(list->items, "event")->text, "contact_end");
    assert_int_equal(count_heard(c, TAC_MESSAGE_EVENTS), 0);
}

static void under_a_budget_the_followed_body_is_in_every_snapshot_and_near_ones_are_in_more(void **state)
{
    enum { BODIES = 30, TICKS = 300 };
    rig *r = *state;
    start(r, NULL);
    caller *backend = join(r, AS_BACKEND), *c = join(r, ", 'budget': 30000");
    for (int i = 0; i < BODIES; i++)
        command(backend,
                "{'op': 'spawn', 'position': [%d, 0, 0], 'velocity': [0, 0, 1], 'gravity_scale': 0, " BALL
                "}",
                2 * i);
    say(c, "{'type': 'interest', 'follow': %" PRIu64 "}", tac_make_id(backend->issuer, BODIES));
    uint32_t sent[BODIES + 1] = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        tac_message snapshot = next_snapshot(r, c);
        say(c, "{'type': 'ack', 'tick': %" PRIu64 "}", snapshot.tick);
        const tac_node *bodies = tac_message_find(&snapshot, TAC_KEY_BODIES);
        for (uint32_t i = 0; i < bodies->count; i++)
            sent[(uint32_t)tac_node_find(&bodies->items[i], "id")->whole]++;
    }
    assert_int_equal(sent[BODIES], TICKS);
    assert_true(sent[1] > 5 && sent[BODIES - 1] > 4 * sent[1]);
}

static void clients_take_turns_when_more_want_whole_snapshots_than_a_tick_can_make(void **state)
{
    enum { BODIES = 6000, CLIENTS = 5 };
    rig *r = *state;
    start(r, NULL);
    caller *backend = join(r, AS_BACKEND ", 'interest': true"), *clients[CLIENTS];
    for (int i = 0; i < BODIES; i++)
        command(backend, "{'op': 'spawn', 'type': 'static', 'position': [%d, 0, 0], " BALL "}", 2 * i);
    run_ticks(r, 1);
    assert_int_equal(tac_world_body_count(world_of(r)), BODIES);
    for (int i = 0; i < CLIENTS; i++)
        clients[i] = join(r, ", 'budget': 60000");
    run_ticks(r, 1);
    assert_int_equal(count_heard(clients[CLIENTS - 1], TAC_MESSAGE_SNAPSHOT), 0);
    run_ticks(r, 40);
    for (int i = 0; i < CLIENTS; i++)
        assert_int_equal(count_heard(clients[i], TAC_MESSAGE_SNAPSHOT), 2);
}

static void bad_wishes_are_refused_by_name(void **state)
{
    static const char *const interests[][2] = {
        {"'centre': [0, 0, 0], 'raduis': 1", "did you mean"},
        {"'radius': 1", "radius: needs"},
        {"'follow': 1, 'radius': 0", "radius: must be above 0"},
        {"'follow': 1, 'radius': -1", "radius: must be above 0"},
        {"'follow': 1, 'centre': [0, 0, 0]", "centre: cannot"},
        {"'follow': 'a'", "follow: expected"},
        {"'low': [0, 0, 0]", "high:"},
        {"'low': [0, 2, 0], 'high': [1, 1, 1]", "high: is below"},
        {"'centre': [0, 0, 1e30]", "centre:"},
    };
    static const char *const joins[][2] = {
        {", 'position_bits': 12", "position_bits: must be from 1 to 11"},
        {", 'rotation_bits': 3", "rotation_bits: must be from 4 to 15"},
        {", 'budget': 499", "budget: must be from 500"},
        {", 'coding': 1", "coding: needs"},
    };
    rig *r = *state;
    start(r, NULL);
    for (size_t i = 0; i < COUNT_OF(interests); i++) {
        caller *c = join(r, "");
        say(c, "{'type': 'interest', %s}", interests[i][0]);
        expect_goodbye(c, TAC_REASON_BAD_FRAME, interests[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(joins); i++)
        expect_goodbye(ask_to_join(r, joins[i][0]), TAC_REASON_BAD_FRAME, joins[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_client_sees_what_touches_its_ball_and_its_box),
        RIG_TEST(large_bodies_are_seen_from_their_far_ends),
        RIG_TEST(the_ball_follows_a_body_keeps_what_is_on_its_edge_and_stays_where_the_body_went),
        RIG_TEST(a_wish_never_hides_the_clients_own_bodies_or_those_lent_to_it),
        RIG_TEST(a_player_cannot_see_past_what_a_backend_confines_it_to),
        RIG_TEST(a_joint_is_shown_only_with_both_its_bodies),
        RIG_TEST(no_byte_tells_of_a_hidden_body_its_data_or_its_events),
        RIG_TEST(under_a_budget_the_followed_body_is_in_every_snapshot_and_near_ones_are_in_more),
        RIG_TEST(clients_take_turns_when_more_want_whole_snapshots_than_a_tick_can_make),
        RIG_TEST(bad_wishes_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
