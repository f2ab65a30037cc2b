/* Each limit at its default, and one past it. */
#include "server/rig.h"

#include <stdlib.h>

#include "cli/program.h"

#define NOTHING "{'op': 'batch', 'commands': []}"

static void flood(caller *c, int commands)
{
    for (int i = 0; i < commands; i++)
        command(c, NOTHING);
}

static int count_answers(caller *c, tac_status status)
{
    size_t from = c->heard.read;
    int count = 0;
    tac_message answer;
    while (hears(c, TAC_MESSAGE_ANSWER, &answer))
        count += answer.status == status;
    c->heard.read = from;
    return count;
}

static void a_burst_past_the_rate_is_refused_and_never_drops_the_player(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    caller *backend = join(r, AS_BACKEND);
    flood(c, 2001);
    flood(backend, 2001);
    pass_time(r, 500);
    flood(c, 501);
    run_ticks(r, 1);
    assert_int_equal(count_answers(c, TAC_OK), 2500);
    assert_int_equal(count_answers(c, TAC_ERROR_LIMIT), 2);
    assert_int_equal(count_answers(backend, TAC_OK), 2001);
    assert_int_equal(c->peer->phase, TAC_PEER_JOINED);
}

static void a_batch_counts_as_its_items_and_uses_its_ids_when_over_the_rate(void **state)
{
    rig *r = *state;
    r->limits.command_burst = 1;
    start(r, NULL);
    caller *c = join(r, "");
    command(c, "{'op': 'batch', 'commands': [{'op': 'spawn', " BALL "}, {'op': 'spawn', " BALL "}]}");
    command(c, "{'op': 'spawn', " BALL "}");
    run_ticks(r, 1);
    expect_refusal(c, TAC_ERROR_LIMIT, "");
    assert_int_equal(expect_applied(c).id, tac_make_id(c->issuer, 3));
}

static void a_large_command_counts_once_for_each_kibibyte(void **state)
{
    rig *r = *state;
    r->limits.command_burst = 4;
    start(r, NULL);
    caller *c = join(r, "");
    command(c, "{'op': 'despawn', 'body': '%03500d'}", 0);
    flood(c, 2);
    run_ticks(r, 1);
    assert_int_equal(count_answers(c, TAC_OK), 1);
    assert_int_equal(count_answers(c, TAC_ERROR_LIMIT), 1);
}

static void a_player_may_ask_for_a_tick_ten_seconds_ahead(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    say(c, "{'type': 'command', 'tick': 601, 'command': " NOTHING "}");
    say(c, "{'type': 'command', 'tick': 602, 'command': " NOTHING "}");
    run_ticks(r, 601);
    assert_int_equal(expect_refusal(c, TAC_ERROR_LIMIT, "tick").tick, 1);
    assert_int_equal(expect_applied(c).tick, 601);
}

static void a_player_may_have_1024_bodies(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, IN_LOCKSTEP);
    for (int i = 0; i <= 1024; i++)
        command(c, "{'op': 'spawn', 'name': '%d', 'position': [%d, 0, 0], " BALL "}", i, 2 * i);
    command(c, "{'op': 'despawn', 'body': '0'}");
    command(c, "{'op': 'spawn', 'name': 'again', " BALL "}");
    run_ticks(r, 1);
    assert_int_equal(count_answers(c, TAC_ERROR_LIMIT), 1);
    assert_true(has_body(r, "1023") && !has_body(r, "1024") && has_body(r, "again"));
}

static void unanswered_commands_hold_bounded_memory(void **state)
{
    rig *r = *state;
    r->limits.max_player_queue = 10 * sizeof(tac_request);
    r->limits.max_backend_queue = 20 * sizeof(tac_request);
    start(r, NULL);
    caller *c = join(r, "");
    caller *backend = join(r, AS_BACKEND);
    for (int round = 0; round < 2; round++) {
        flood(c, 11);
        flood(backend, 21);
        run_ticks(r, 1);
        assert_int_equal(count_answers(c, TAC_OK), 10 * (round + 1));
        assert_int_equal(count_answers(c, TAC_ERROR_LIMIT), round + 1);
        assert_int_equal(count_answers(backend, TAC_OK), 20 * (round + 1));
    }
}

static void say_length(caller *c, uint32_t length)
{
    const uint8_t header[] = {(uint8_t)(length >> 24), (uint8_t)(length >> 16), (uint8_t)(length >> 8),
                              (uint8_t)length};
    say_bytes(c, header, sizeof header);
}

/* A ping with an unknown field of as many bytes as it takes. */
static void say_padded_ping(caller *c, uint32_t length)
{
    static const char start[] = "\x82\0\x0a\x63\xc6";
    uint32_t padding = length - (uint32_t)sizeof start + 1 - 4;
    say_length(c, length);
    say_bytes(c, BYTES(start));
    say_length(c, padding);
    void *zeros = calloc(padding, 1);
    say_bytes(c, zeros, padding);
    free(zeros);
}

static void expect_refusal_of_length(caller *c, uint32_t length)
{
    say_length(c, length);
    expect_goodbye(c, TAC_REASON_TOO_LARGE, "past the limit");
    assert_true(c->peer->framer.pieces.capacity <= 64 * 1024);
}

static void frames_past_the_limit_are_refused_from_their_length_alone(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *stranger = dial(r);
    say_padded_ping(stranger, 4096);
    expect(stranger, TAC_MESSAGE_PONG);
    expect_refusal_of_length(stranger, 4097);

    caller *player = join(r, "");
    say_padded_ping(player, 1 << 20);
    expect(player, TAC_MESSAGE_PONG);
    expect_refusal_of_length(player, (1 << 20) + 1);

    caller *backend = join(r, AS_BACKEND);
    say_length(backend, 256 << 20);
    assert_int_equal(backend->peer->phase, TAC_PEER_JOINED);
    assert_true(backend->peer->framer.pieces.capacity <= 64 * 1024);
    expect_refusal_of_length(join(r, AS_BACKEND), (256 << 20) + 1);
}

static void expect_depth_limit(rig *r, int depth)
{
    caller *c = dial(r);
    for (int lists = depth - 1; lists <= depth; lists++) {
        uint8_t frame[64] = {0, 0, 0, (uint8_t)(5 + lists), 0x82, 0, TAC_MESSAGE_PING, 99};
        memset(frame + 8, 0x91, (size_t)lists);
        say_bytes(c, frame, 9 + (size_t)lists);
    }
    expect(c, TAC_MESSAGE_PONG);
    expect_goodbye(c, TAC_REASON_BAD_FRAME, "deep");
}

static void frames_may_nest_32_deep_or_as_configured(void **state)
{
    rig *r = *state;
    start(r, NULL);
    expect_depth_limit(r, 32);
    r->hub.context.limits.max_depth = 5;
    expect_depth_limit(r, 5);
}

static void a_stranger_has_five_seconds_to_join_even_if_it_pings(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = dial(r);
    pass_time(r, 5000);
    say(c, "{'type': 'ping'}");
    expect(c, TAC_MESSAGE_PONG);
    pass_time(r, 1);
    expect_goodbye(c, TAC_REASON_TIMEOUT, "no join");
    pass_time(r, 2001);
    assert_int_equal(c->peer->phase, TAC_PEER_ABANDONED);
}

static void a_stranger_cannot_pile_up_pongs(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = dial(r);
    for (int i = 0; i < 1000; i++)
        say(c, "{'type': 'ping'}");
    expect_goodbye(c, TAC_REASON_TOO_SLOW, "pongs");
    assert_in_range(c->heard.bytes.size, 4096, 4096 + 200);
}

static void a_client_may_be_silent_for_fifteen_seconds(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    pass_time(r, 15000);
    say(c, "{'type': 'ping'}");
    expect(c, TAC_MESSAGE_PONG);
    pass_time(r, 15000);
    assert_int_equal(c->peer->phase, TAC_PEER_JOINED);
    pass_time(r, 1);
    assert_true(expect_goodbye(c, TAC_REASON_TIMEOUT, "ping").retry_after > 0);
}

static void ignore_wake(void *context)
{
    (void)context;
}

static void expect_crowd_limit(rig *r, size_t limit, const char *greeting, const char *mention)
{
    tac_buffer frame = {0};
    append_frame(&frame, greeting);
    for (size_t i = 1; i < limit; i++) {
        tac_peer *peer = tac_peer_create(&r->hub, "one of many", (tac_link){ignore_wake, NULL});
        tac_peer_receive(peer, (tac_bytes){frame.bytes, frame.size});
    }
    tac_buffer_free(&frame);
    caller *last = join(r, "");
    caller *refused = ask_to_join(r, "");
    assert_true(expect_goodbye(refused, TAC_REASON_FULL, mention).retry_after > 0);
    hang_up(last);
    hang_up(join(r, ""));
    hang_up(refused);
    while (r->hub.peers)
        tac_peer_destroy(r->hub.peers);
}

static void newcomers_past_10000_connections_are_told_when_to_retry(void **state)
{
    start(*state, NULL);
    expect_crowd_limit(*state, 10000, "{'type': 'ping'}", "connections");
}

static void newcomers_past_1024_in_a_room_are_told_when_to_retry(void **state)
{
    start(*state, NULL);
    expect_crowd_limit(*state, 1024, "{'type': 'join', 'protocol': 1}", "the room is full");
}

static void clients_cannot_flood_the_log(void **state)
{
    rig *r = *state;
    start(r, NULL);
    for (int i = 0; i < 250; i++) {
        tac_peer *peer = tac_peer_create(&r->hub, "a pest", (tac_link){ignore_wake, NULL});
        tac_peer_receive(peer, (tac_bytes){(const uint8_t *)"GET ", 4});
        tac_peer_destroy(peer);
    }
    size_t lines = 0;
    for (const char *at = log_of(r); *at; at++)
        lines += *at == '\n';
    assert_int_equal(lines, 200);
    pass_time(r, 50);
    join(r, "");
    assert_mentions(log_of(r), "50 lines were left out");
}

static void the_manual_lists_every_limit(void **state)
{
    rig *r = *state;
    const char *page = read_file(&r->arena, SERVER_PAGE, NULL);
#define ASSERT_LISTED(member, flag, unit, initial, least, most, help) \
    assert_non_null(strstr(page, "| `" flag "` |"));
    TAC_LIMITS(ASSERT_LISTED)
}

static void a_limit_out_of_range_is_refused_by_name(void **state)
{
    rig *r = *state;
    r->limits.command_rate = 0;
    tac_error error;
    assert_int_equal(tac_hub_init(&r->hub, &r->config, 0, &error), TAC_ERROR_INVALID);
    assert_error(&error, "command_rate", "from 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_burst_past_the_rate_is_refused_and_never_drops_the_player),
        RIG_TEST(a_batch_counts_as_its_items_and_uses_its_ids_when_over_the_rate),
        RIG_TEST(a_large_command_counts_once_for_each_kibibyte),
        RIG_TEST(a_player_may_ask_for_a_tick_ten_seconds_ahead),
        RIG_TEST(a_player_may_have_1024_bodies),
        RIG_TEST(unanswered_commands_hold_bounded_memory),
        RIG_TEST(frames_past_the_limit_are_refused_from_their_length_alone),
        RIG_TEST(frames_may_nest_32_deep_or_as_configured),
        RIG_TEST(a_stranger_has_five_seconds_to_join_even_if_it_pings),
        RIG_TEST(a_stranger_cannot_pile_up_pongs),
        RIG_TEST(a_client_may_be_silent_for_fifteen_seconds),
        RIG_TEST(newcomers_past_10000_connections_are_told_when_to_retry),
        RIG_TEST(newcomers_past_1024_in_a_room_are_told_when_to_retry),
        RIG_TEST(clients_cannot_flood_the_log),
        RIG_TEST(the_manual_lists_every_limit),
        RIG_TEST(a_limit_out_of_range_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
