#include "server/rig.h"

#include <inttypes.h>

#define PUSH(body) "{'op': 'apply_impulse', 'body': " body ", 'impulse': [1, 0, 0]}"
#define SET(value) "{'op': 'set_data', 'key': 'k', 'value': " value "}"
#define NOTHING "{'op': 'batch', 'commands': []}"
#define CRATE_SCENE "{'commands': [{'op': 'spawn', 'name': 'crate', 'position': [50, 0, 0], " BALL "}]}"

static void a_tick_runs_the_scene_then_backends_then_players_by_issuer_and_sequence(void **state)
{
    rig *r = *state;
    start_recording(r, "{'commands': [{'tick': 3, 'op': 'set_data', 'key': 'k', 'value': 0}]}");
    caller *first = join(r, "");
    caller *second = join(r, "");
    caller *backend = join(r, AS_BACKEND);
    run_ticks(r, 1);
    say(first, "{'type': 'command', 'sequence': 5, 'tick': 3, 'command': " NOTHING "}");
    run_ticks(r, 1);
    command(second, NOTHING);
    command(first, NOTHING);
    command(backend, SET("1"));
    run_ticks(r, 1);
    assert_string_equal(list_entries(&r->arena, r->folder),
                        "1 joined 4.0\n1 joined 2.0\n1 joined 3.0\n"
                        "3 applied 0.0\n3 applied 4.1\n3 applied 2.5\n3 applied 2.6\n3 applied 3.1\n");
}

static void commands_run_at_the_tick_asked_for_or_the_next_if_late(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    run_ticks(r, 10);
    enum { COUNT = 200 };
    for (int sequence = 1; sequence <= COUNT; sequence++)
        say(c, "{'type': 'command', 'tick': %d, 'command': " NOTHING "}", 1 + sequence * 37 % 50);
    run_ticks(r, 45);
    for (int i = 0; i < COUNT; i++) {
        tac_message answer = expect_applied(c);
        uint64_t asked = 1 + answer.sequence * 37 % 50;
        assert_int_equal(answer.tick, asked > 10 ? asked : 11);
    }
    assert_int_equal(count_heard(c, TAC_MESSAGE_ANSWER), 0);
}

static void a_command_runs_at_its_expiry_and_not_after(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    run_ticks(r, 5);
    say(c, "{'type': 'command', 'expires': 6, 'command': " NOTHING "}");
    say(c, "{'type': 'command', 'expires': 5, 'command': {'op': 'spawn', " BALL "}}");
    say(c, "{'type': 'command', 'tick': 50, 'expires': 49, 'command': " NOTHING "}");
    run_ticks(r, 1);
    expect_applied(c);
    expect_refusal(c, TAC_ERROR_EXPIRED, "expires");
    expect_refusal(c, TAC_ERROR_EXPIRED, "expires");
    assert_int_equal(tac_world_body_count(world_of(r)), 0);
}

static void duplicates_are_dropped_and_use_no_id(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    const int sequences[] = {1, 1, 3, 2, 3, 4};
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        say(c, "{'type': 'command', 'sequence': %d, 'command': {'op': 'spawn', " BALL "}}", sequences[i]);
        run_ticks(r, i % 2);
    }
    for (uint32_t counter = 1; counter <= 3; counter++)
        assert_int_equal(expect_applied(c).id, tac_make_id(c->issuer, counter));
    assert_int_equal(count_heard(c, TAC_MESSAGE_ANSWER), 0);
}

static void a_bad_command_is_refused_by_field_and_changes_nothing(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    command(c, "{'op': 'spawn', 'shapes': [{'type': 'sphere', 'radius': -1}]}");
    command(c, "{'op': 'spawn', 'shapes': [{'type': 'sphere', 'raduis': 1}]}");
    command(c, "{'op': 'batch', 'commands': [{'op': 'spawn', " BALL "}, " PUSH("'ghost'") "]}");
    command(c, "7");
    say(c, "{'type': 'command', 'tick': 1.5, 'command': {'op': 'spawn', " BALL "}}");
    say(c, "{'type': 'command', 'tik': 9, 'command': {'op': 'spawn', " BALL "}}");
    say(c, "{'0': 3, '99': 1, '20': {'0': 9, '1': []}}");
    run_ticks(r, 1);
    expect_refusal(c, TAC_ERROR_INVALID, "shapes[0].radius");
    assert_mentions(expect_refusal(c, TAC_ERROR_INVALID, "shapes[0]").text, "did you mean \"radius\"");
    expect_refusal(c, TAC_ERROR_NOT_FOUND, "commands[1].body");
    expect_refusal(c, TAC_ERROR_INVALID, "command");
    expect_refusal(c, TAC_ERROR_INVALID, "command.tick");
    assert_mentions(expect_refusal(c, TAC_ERROR_INVALID, "").text, "\"tik\"");
    expect_refusal(c, TAC_ERROR_INVALID, "");

    tac_world *untouched = NULL;
    assert_int_equal(tac_world_create(NULL, NULL, &untouched, NULL), TAC_OK);
    assert_int_equal(tac_world_step(untouched, NULL), TAC_OK);
    assert_int_equal(tac_world_checksum(world_of(r)), tac_world_checksum(untouched));
    tac_world_destroy(untouched);
}

static void ids_go_by_receipt_and_are_used_up_even_by_malformed_spawns(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    say(c, "{'type': 'command', 'tick': 2, 'command': {'op': 'spawn', " BALL "}}");
    command(c, "{'op': 'spawn', 'colour': 'red'}");
    command(c, "{'op': 'batch', 'commands': [{'op': 'spawn'}, 5, {'op': 'despawn'}, {'op': 'spawn'}]}");
    command(c, "{'0': 9, '1': [{'0': 1}]}");
    command(c, "{'op': 'spawn', " BALL "}");
    run_ticks(r, 2);
    for (int i = 0; i < 3; i++)
        assert_int_equal(expect(c, TAC_MESSAGE_ANSWER).status, TAC_ERROR_INVALID);
    assert_int_equal(expect_applied(c).id, tac_make_id(c->issuer, 6));
    assert_int_equal(expect_applied(c).id, tac_make_id(c->issuer, 1));
}

static void a_stated_id_must_be_the_senders_own_and_unused(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    const tac_id stated[] = {tac_make_id(c->issuer, 10), tac_make_id(c->issuer, 10),
                             tac_make_id(c->issuer + 1, 50), tac_make_id(c->issuer, UINT32_MAX)};
    for (size_t i = 0; i < COUNT_OF(stated); i++)
        command(c, "{'op': 'spawn', 'id': %" PRIu64 ", " BALL "}", stated[i]);
    command(c, "{'op': 'spawn', " BALL "}");
    run_ticks(r, 1);
    assert_int_equal(expect_applied(c).id, stated[0]);
    expect_refusal(c, TAC_ERROR_FORBIDDEN, "id");
    expect_refusal(c, TAC_ERROR_FORBIDDEN, "id");
    assert_int_equal(expect_applied(c).id, stated[3]);
    expect_refusal(c, TAC_ERROR_LIMIT, "id");
}

static void a_player_commands_only_its_own_bodies(void **state)
{
    rig *r = *state;
    start(r, CRATE_SCENE);
    caller *owner = join(r, "");
    caller *rival = join(r, "");
    command(owner,
            "{'op': 'batch', 'commands': [{'op': 'spawn', 'name': 'mine', " BALL "}, " PUSH("'mine'") "]}");
    command(rival, PUSH("'mine'"));
    command(rival, PUSH("%" PRIu64), tac_make_id(owner->issuer, 1));
    command(rival, "{'op': 'despawn', 'body': 'crate'}");
    command(rival, "{'op': 'set_data', 'body': 1, 'key': 'k', 'value': 1}");
    command(rival, SET("1"));
    command(rival,
            "{'op': 'batch', 'commands': [{'op': 'spawn', 'name': 'new', " BALL "}, " PUSH("'mine'") "]}");
    run_ticks(r, 1);
    expect_applied(owner);
    for (int i = 0; i < 5; i++)
        expect_refusal(rival, TAC_ERROR_FORBIDDEN, "body");
    expect_refusal(rival, TAC_ERROR_FORBIDDEN, "commands[1].body");
    assert_false(has_body(r, "new"));

    caller *backend = join(r, AS_BACKEND);
    command(backend, "{'op': 'batch', 'commands': [" PUSH("'mine'") ", " PUSH("'crate'") ", " SET("1") "]}");
    run_ticks(r, 1);
    expect_applied(backend);
}

static void a_player_cannot_take_a_name_that_the_scene_will_use(void **state)
{
    rig *r = *state;
    start(r,
          "{'commands': [{'op': 'spawn', 'name': 'door', " BALL "}, {'tick': 1, 'op': 'despawn', 'body': 1},"
          "{'tick': 5, 'op': 'spawn', 'name': 'prize', " BALL
          "}, {'tick': 6, 'op': 'despawn', 'body': 'door'}]}");
    caller *c = join(r, "");
    command(c, "{'op': 'spawn', 'name': 'prize', " BALL "}");
    command(c, "{'op': 'batch', 'commands': [{'op': 'spawn', 'name': 'door', " BALL "}]}");
    command(c, "{'op': 'spawn', 'name': 'mine', " BALL "}");
    run_ticks(r, 6);
    expect_refusal(c, TAC_ERROR_TAKEN, "name");
    expect_refusal(c, TAC_ERROR_TAKEN, "commands[0].name");
    expect_applied(c);
    assert_true(has_body(r, "prize"));
}

static void try_granted_commands(rig *r, caller *c)
{
    command(c, "{'op': 'spawn', 'name': 'ball', " BALL "}");
    command(c, "{'op': 'set_pose', 'body': 'ball', 'position': [0, 9, 0]}");
    command(c, "{'op': 'spawn', 'type': 'static', " BALL "}");
    command(c, "{'op': 'batch', 'commands': [{'op': 'spawn', 'type': 'kinematic', " BALL "}]}");
    run_ticks(r, 1);
    expect_applied(c);
}

static void with_a_key_teleports_and_scenery_need_grants(void **state)
{
    rig *r = *state;
    r->config.key = "k";
    start(r, NULL);
    caller *c = join(r, ", 'key': 'k'");
    try_granted_commands(r, c);
    expect_refusal(c, TAC_ERROR_FORBIDDEN, "op");
    expect_refusal(c, TAC_ERROR_FORBIDDEN, "type");
    expect_refusal(c, TAC_ERROR_FORBIDDEN, "commands[0].type");
}

static void each_grant_allows_only_its_own_commands(void **state)
{
    rig *r = *state;
    r->config.key = "k";
    r->config.grants = TAC_GRANT_SCENERY;
    start(r, NULL);
    caller *c = join(r, ", 'key': 'k'");
    try_granted_commands(r, c);
    expect_refusal(c, TAC_ERROR_FORBIDDEN, "op");
    expect_applied(c);
    expect_applied(c);
}

static void without_a_key_nothing_needs_a_grant(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    try_granted_commands(r, c);
    for (int i = 0; i < 3; i++)
        expect_applied(c);
}

static void a_players_bodies_and_later_commands_go_with_it_and_a_backends_bodies_stay(void **state)
{
    rig *r = *state;
    start_recording(r, CRATE_SCENE);
    caller *leaver = join(r, "");
    caller *backend = join(r, AS_BACKEND);
    command(leaver, "{'op': 'spawn', 'name': 'old', " BALL "}");
    command(backend, "{'op': 'spawn', 'name': 'goal', " BALL "}");
    run_ticks(r, 1);
    say(leaver, "{'type': 'command', 'tick': 5, 'command': {'op': 'spawn', " BALL "}}");
    command(leaver, "{'op': 'spawn', 'name': 'last', " BALL "}");
    say(leaver, "{'type': 'leave'}");
    expect_goodbye(leaver, TAC_REASON_LEFT, "left");
    hang_up(backend);
    run_ticks(r, 10);
    assert_true(has_body(r, "crate") && has_body(r, "goal"));
    assert_int_equal(tac_world_body_count(world_of(r)), 2);
    assert_mentions(list_entries(&r->arena, r->folder),
                    "2 left 3.0\n2 rejected 2.2\n2 applied 2.3\n2 left 2.0\n2 applied 1.1\n2 applied 1.2\n");
    verify_recording(r->folder);
}

static void a_room_may_keep_a_leavers_bodies(void **state)
{
    rig *r = *state;
    r->room_config.keep_bodies = true;
    start(r, NULL);
    caller *c = join(r, "");
    command(c, "{'op': 'spawn', 'name': 'gift', " BALL "}");
    hang_up(c);
    run_ticks(r, 2);
    assert_true(has_body(r, "gift"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_tick_runs_the_scene_then_backends_then_players_by_issuer_and_sequence),
        RIG_TEST(commands_run_at_the_tick_asked_for_or_the_next_if_late),
        RIG_TEST(a_command_runs_at_its_expiry_and_not_after),
        RIG_TEST(duplicates_are_dropped_and_use_no_id),
        RIG_TEST(a_bad_command_is_refused_by_field_and_changes_nothing),
        RIG_TEST(ids_go_by_receipt_and_are_used_up_even_by_malformed_spawns),
        RIG_TEST(a_stated_id_must_be_the_senders_own_and_unused),
        RIG_TEST(a_player_commands_only_its_own_bodies),
        RIG_TEST(a_player_cannot_take_a_name_that_the_scene_will_use),
        RIG_TEST(with_a_key_teleports_and_scenery_need_grants),
        RIG_TEST(each_grant_allows_only_its_own_commands),
        RIG_TEST(without_a_key_nothing_needs_a_grant),
        RIG_TEST(a_players_bodies_and_later_commands_go_with_it_and_a_backends_bodies_stay),
        RIG_TEST(a_room_may_keep_a_leavers_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
