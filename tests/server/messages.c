/* Game messages, and what backends hear of who is in the room. */
#include "server/rig.h"

static void assert_payload(tac_bytes payload, const char *text)
{
    assert_int_equal(payload.size, strlen(text));
    assert_memory_equal(payload.bytes, text, payload.size);
}

static void a_message_reaches_whom_it_names_and_nobody_else(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *callers[] = {join(r, ""), join(r, ""), join(r, AS_BACKEND), join(r, ", 'compact': true")};
    const uint32_t addresses[] = {TAC_SAY_TO_BACKENDS, callers[1]->issuer, TAC_SAY_TO_ALL};
    const size_t heard[][4] = {{0, 0, 1, 0}, {0, 1, 0, 0}, {0, 1, 1, 1}};
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        say(callers[0], "{'type': 'message', 'to': %u, 'payload': 'gg'}", addresses[i]);
        run_ticks(r, 1);
        expect_applied(callers[0]);
        for (size_t j = 0; j < COUNT_OF(callers); j++)
            assert_int_equal(count_heard(callers[j], TAC_MESSAGE_MESSAGE), heard[i][j]);
    }
}

static void a_message_comes_just_before_its_tick_and_is_recorded(void **state)
{
    rig *r = *state;
    start_recording(r, NULL);
    caller *player = join(r, ""), *backend = join(r, AS_BACKEND IN_LOCKSTEP);
    say(player, "{'type': 'message', 'tick': 4, 'payload': 'ready'}");
    run_ticks(r, 6);
    tac_message message = expect(backend, TAC_MESSAGE_MESSAGE);
    assert_true(message.tick == 4 && message.issuer == player->issuer);
    assert_payload(message.payload, "ready");
    assert_int_equal(expect(backend, TAC_MESSAGE_TICK).tick, 4);
    stop(r);
    verify_recording(r->folder);
    assert_mentions(list_entries(&r->arena, r->folder), "4 message 2.1\n");
    assert_true(replay_has_payload(&r->arena, r->folder, "ready", 5));
}

static void a_message_is_refused_without_the_grant_a_hearer_or_the_rate(void **state)
{
    rig *r = *state;
    r->config.key = "k";
    r->limits.message_rate = 2;
    start(r, NULL);
    caller *player = join(r, ", 'key': 'k'");
    say(player, "{'type': 'message', 'to': 2, 'payload': 'x'}");
    player->peer->member->grants.flags |= TAC_GRANT_MESSAGES;
    say(player, "{'type': 'message', 'to': 77, 'payload': 'x'}");
    say(player, "{'type': 'message', 'issuer': 1, 'payload': 'x'}");
    say(player, "{'type': 'message', 'payload': 'x'}");
    say(player, "{'type': 'message', 'payload': 'x'}");
    assert_int_equal(expect_refusal(player, TAC_ERROR_LIMIT, "").sequence, 5);
    run_ticks(r, 1);
    expect_refusal(player, TAC_ERROR_FORBIDDEN, "to");
    expect_refusal(player, TAC_ERROR_NOT_FOUND, "to");
    expect_refusal(player, TAC_ERROR_INVALID, "");
    expect_applied(player);
}

static void echo_and_lend(void *context, uint32_t issuer, tac_bytes payload, tac_rules *rules)
{
    (void)context;
    tac_rules_say(rules, issuer, payload, NULL);
    tac_rules_lend(rules, 1, 0, TAC_ACCESS_INPUT, NULL);
}

static void a_hook_hears_and_answers_within_the_tick(void **state)
{
    rig *r = *state;
    tac_hooks hooks = tac_hooks_default();
    hooks.message = echo_and_lend;
    r->room_config.hooks = &hooks;
    start(r, "{'commands': [" GROUND "]}");
    caller *player = join(r, "");
    say(player, "{'type': 'message', 'payload': 'hello'}");
    run_ticks(r, 1);
    tac_message echo = expect(player, TAC_MESSAGE_MESSAGE);
    assert_true(echo.issuer == TAC_SERVER_ISSUER && echo.tick == 1);
    assert_payload(echo.payload, "hello");

    caller *latecomer = join(r, "");
    run_ticks(r, 1);
    assert_int_equal(expect(latecomer, TAC_MESSAGE_LEND).access, TAC_ACCESS_INPUT);
}

static void a_backend_hears_who_is_here_away_and_gone(void **state)
{
    rig *r = *state;
    r->limits.resume_timeout = 1000;
    start(r, NULL);
    caller *player = join(r, ", 'name': 'ada', 'resumable': true"), *backend = join(r, AS_BACKEND);
    hang_up(player);
    pass_time(r, 1100);
    for (tac_presence_state presence = TAC_MEMBER_HERE; presence <= TAC_MEMBER_LEFT; presence++) {
        tac_message member = expect(backend, TAC_MESSAGE_MEMBER);
        assert_true(member.presence == presence && member.issuer == player->issuer);
        assert_string_equal(member.name, "ada");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_message_reaches_whom_it_names_and_nobody_else),
        RIG_TEST(a_message_comes_just_before_its_tick_and_is_recorded),
        RIG_TEST(a_message_is_refused_without_the_grant_a_hearer_or_the_rate),
        RIG_TEST(a_hook_hears_and_answers_within_the_tick),
        RIG_TEST(a_backend_hears_who_is_here_away_and_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
