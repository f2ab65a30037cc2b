/* Joining late and resuming, as a client that speaks the plain form sees them. */
#include "server/rig.h"

#include <stdio.h>

#include <sodium.h>

static void a_resumed_client_gets_what_it_missed_and_repeats_nothing(void **state)
{
    rig *r = *state;
    start(r, "{'world': {'max_position': 10}, 'commands': []}");
    const char *secret = NULL;
    caller *first = join_resumably(r, "", &secret);
    command(first, "{'op': 'spawn', 'name': 'kept', 'gravity_scale': 0, " BALL "}");
    command(first, "{'op': 'spawn', 'position': [3, 0, 0], 'velocity': [400, 0, 0], " BALL "}");
    run_ticks(r, 1);
    assert_int_equal(expect_applied(first).sequence, 1);
    hang_up(first);
    run_ticks(r, 10);
    assert_true(has_body(r, "kept"));

    caller *second = resume(r, secret, ", 'received': 1");
    tac_message welcome = expect(second, TAC_MESSAGE_WELCOME);
    assert_true(welcome.sequence == 2 && welcome.next_id == tac_make_id(2, 3));
    assert_int_equal(expect_applied(second).sequence, 2);
    assert_int_equal(expect(second, TAC_MESSAGE_EVENTS).tick, 2);
    say(second, "{'type': 'command', 'sequence': 2, 'command': {'op': 'despawn', 'body': 'kept'}}");
    run_ticks(r, 1);
    assert_true(has_body(r, "kept"));
    assert_int_equal(count_heard(second, TAC_MESSAGE_ANSWER), 0);
}

static void only_the_secret_and_a_newer_attempt_take_a_session(void **state)
{
    rig *r = *state;
    start(r, NULL);
    const char *secret = NULL;
    caller *first = join_resumably(r, "", &secret);
    expect_goodbye(resume(r, "00000000000000000000000000000000", ""), TAC_REASON_NO_SESSION, "secret");
    expect_goodbye(resume(r, secret, ", 'received': 9"), TAC_REASON_BAD_FRAME, "received");
    assert_int_equal(first->peer->phase, TAC_PEER_JOINED);

    caller *second = resume(r, secret, ", 'attempt': 2");
    expect_goodbye(first, TAC_REASON_REPLACED, "resumed");
    expect_goodbye(resume(r, secret, ", 'attempt': 1"), TAC_REASON_REPLACED, "attempt 2");
    say(second, "{'type': 'leave'}");
    expect_goodbye(resume(r, secret, ", 'attempt': 3"), TAC_REASON_NO_SESSION, "ended");
}

#define NONCE ", 'nonce': '0123456789abcdef0123456789abcdef'"

static void a_join_is_welcomed_again_only_until_its_client_has_spoken(void **state)
{
    rig *r = *state;
    start(r, NULL);
    const char *secret = NULL, *again = NULL;
    caller *first = join_resumably(r, NONCE ", 'attempt': 1" IN_LOCKSTEP, &secret);
    run_ticks(r, 2);
    caller *second = join_resumably(r, NONCE ", 'attempt': 2" IN_LOCKSTEP, &again);
    run_ticks(r, 1);
    assert_string_equal(again, secret);
    assert_int_equal(expect(second, TAC_MESSAGE_STATE).tick, 1);
    expect_goodbye(first, TAC_REASON_REPLACED, "resumed");
    expect_goodbye(ask_to_join(r, NONCE ", 'attempt': 1"), TAC_REASON_REPLACED, "attempt 2");
    say(second, "{'type': 'ping'}");
    expect_goodbye(ask_to_join(r, NONCE ", 'attempt': 3"), TAC_REASON_FORBIDDEN, "only its secret");
    assert_int_equal(r->room->members.count, 1);

    join_resumably(r, NONCE ", 'name': 'another'", &again);
    assert_string_not_equal(again, secret);
    expect_goodbye(ask_to_join(r, ", 'nonce': 'short'"), TAC_REASON_BAD_FRAME, "nonce");
}

static void a_delayed_takeover_does_not_displace_a_later_one(void **state)
{
    rig *r = *state;
    start(r, NULL);
    const char *secret = NULL;
    join_resumably(r, "", &secret);
    expect(resume(r, secret, ", 'fresh': true, 'attempt': 9000"), TAC_MESSAGE_WELCOME);
    expect_goodbye(resume(r, secret, ", 'fresh': true, 'attempt': 8000"), TAC_REASON_REPLACED, "9000");
    pass_time(r, 5001);
    expect(resume(r, secret, ", 'fresh': true, 'attempt': 1"), TAC_MESSAGE_WELCOME);
}

static void a_session_and_its_bodies_last_until_the_timeout(void **state)
{
    rig *r = *state;
    r->limits.resume_timeout = 1000;
    start(r, NULL);
    const char *secret = NULL;
    caller *player = join_resumably(r, "", &secret);
    command(player, "{'op': 'spawn', 'name': 'mine', " BALL "}");
    hang_up(player);
    run_ticks(r, 60);
    assert_true(has_body(r, "mine"));
    run_ticks(r, 1);
    assert_false(has_body(r, "mine"));
    expect_goodbye(resume(r, secret, ""), TAC_REASON_NO_SESSION, "ended");
}

static void past_the_backlog_ticks_give_way_to_a_state_and_answers_to_nothing(void **state)
{
    rig *r = *state;
    r->limits.max_backlog = 4096;
    start(r, NULL);
    const char *secret = NULL;
    caller *player = join_resumably(r, IN_LOCKSTEP, &secret);
    command(player, "{'op': 'spawn', " BALL "}");
    hang_up(player);
    run_ticks(r, 100);
    player = resume(r, secret, "");
    run_ticks(r, 2);
    expect_applied(player);
    assert_int_equal(expect(player, TAC_MESSAGE_STATE).tick, 101);
    assert_int_equal(expect(player, TAC_MESSAGE_TICK).tick, 102);

    for (int i = 0; i < 50; i++)
        command(player, "{'op': 'despawn', 'body': 'nothing'}");
    hang_up(player);
    run_ticks(r, 1);
    expect_goodbye(resume(r, secret, ", 'received': 3"), TAC_REASON_NO_SESSION, "fresh");
    assert_int_equal(expect(resume(r, secret, ", 'fresh': true"), TAC_MESSAGE_WELCOME).sequence, 51);
}

static void the_replay_keeps_only_a_hash_of_the_secret(void **state)
{
    rig *r = *state;
    start_recording(r, NULL);
    const char *secret = NULL;
    join_resumably(r, "", &secret);
    run_ticks(r, 1);
    stop(r);
    uint8_t hash[32];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)secret, strlen(secret), NULL, 0);
    assert_true(replay_has_payload(&r->arena, r->folder, hash, sizeof hash));
    assert_false(replay_has_payload(&r->arena, r->folder, secret, strlen(secret)));
    assert_null(strstr(log_of(r), secret));
}

static void joiners_share_one_state_and_ticks_go_on_while_it_is_encoded(void **state)
{
    rig *r = *state;
    start(r, "{'commands': [" GROUND "]}");
    caller *joiners[] = {join(r, IN_LOCKSTEP), join(r, IN_LOCKSTEP), join(r, IN_LOCKSTEP)};
    tac_context_set_time(&r->hub.context, tac_room_due(r->room));
    tac_room_begin_turn(r->room);
    tac_room_work(r->room);
    tac_hub_end_turn(&r->hub, r->room, r->hub.context.now);
    assert_true(tac_room_claim_round(r->room));
    assert_int_equal(r->room->desk.encoding.count, 1);
    run_ticks(r, 5);
    assert_int_equal(count_heard(joiners[0], TAC_MESSAGE_TICK), 0);
    tac_room_answer_round(r->room);
    tac_room_close_round(r->room);
    for (size_t i = 0; i < COUNT_OF(joiners); i++) {
        assert_int_equal(expect(joiners[i], TAC_MESSAGE_STATE).tick, 1);
        assert_int_equal(count_heard(joiners[i], TAC_MESSAGE_TICK), 5);
    }
}

static void a_client_that_keeps_asking_gets_a_state_once_a_second(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *player = join(r, IN_LOCKSTEP);
    for (int i = 0; i < 150; i++) {
        say(player, "{'type': 'resync', 'tick': 1}");
        run_ticks(r, 1);
    }
    assert_int_equal(count_heard(player, TAC_MESSAGE_STATE), 1 + 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_resumed_client_gets_what_it_missed_and_repeats_nothing),
        RIG_TEST(only_the_secret_and_a_newer_attempt_take_a_session),
        RIG_TEST(a_join_is_welcomed_again_only_until_its_client_has_spoken),
        RIG_TEST(a_delayed_takeover_does_not_displace_a_later_one),
        RIG_TEST(a_session_and_its_bodies_last_until_the_timeout),
        RIG_TEST(past_the_backlog_ticks_give_way_to_a_state_and_answers_to_nothing),
        RIG_TEST(the_replay_keeps_only_a_hash_of_the_secret),
        RIG_TEST(joiners_share_one_state_and_ticks_go_on_while_it_is_encoded),
        RIG_TEST(a_client_that_keeps_asking_gets_a_state_once_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
