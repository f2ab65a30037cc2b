#include "server/rig.h"

#define FALLING_OUT \
    "{'world': {'max_position': 10}, 'commands': [{'op': 'spawn', 'name': 'stone', " BALL "}]}"

static void a_newer_snapshot_replaces_an_unsent_one_but_answers_and_events_wait(void **state)
{
    rig *r = *state;
    start(r, FALLING_OUT);
    caller *stalled = join(r, "");
    caller *reading = join(r, "");
    stalled->stalled = true;
    for (int i = 0; i < 120; i++) {
        command(stalled, "{'op': 'batch', 'commands': []}");
        run_ticks(r, 1);
    }
    assert_int_equal(count_heard(reading, TAC_MESSAGE_SNAPSHOT), 120);

    stalled->stalled = false;
    size_t from = stalled->heard.read;
    assert_int_equal(count_heard(stalled, TAC_MESSAGE_ANSWER), 120);
    stalled->heard.read = from;
    assert_int_equal(count_heard(stalled, TAC_MESSAGE_EVENTS), 1);
    stalled->heard.read = from;
    assert_in_range(expect(stalled, TAC_MESSAGE_SNAPSHOT).tick, 120 - 15, 120);
    assert_int_equal(count_heard(stalled, TAC_MESSAGE_SNAPSHOT), 0);
}

static void expect_drop_after_ten_seconds(rig *r, caller *c)
{
    run_ticks(r, 1);
    count_heard(c, TAC_MESSAGE_TICK);
    c->stalled = true;
    run_ticks(r, 1 + 600);
    assert_int_equal(c->peer->phase, TAC_PEER_JOINED);
    run_ticks(r, 1);
    c->stalled = false;
    assert_true(expect_goodbye(c, TAC_REASON_TOO_SLOW, "10000 ms behind").retry_after > 0);
}

static void a_client_ten_seconds_behind_is_told_and_disconnected(void **state)
{
    rig *r = *state;
    start(r, NULL);
    expect_drop_after_ten_seconds(r, join(r, IN_LOCKSTEP));
    expect_drop_after_ten_seconds(r, join(r, ""));
}

static void a_client_eight_mebibytes_behind_is_disconnected_after_a_whole_frame(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    c->stalled = true;
    tac_buffer ping = {0};
    append_frame(&ping, "{'type': 'ping'}");
    while (c->peer->outbox.counted < 8 << 20)
        say_bytes(c, ping.bytes, ping.size);
    tac_outbox_take(&c->peer->outbox, &c->heard.bytes, 7);
    pass_time(r, 1);
    assert_int_equal(c->peer->phase, TAC_PEER_JOINED);
    say_bytes(c, ping.bytes, ping.size);
    tac_buffer_free(&ping);
    pass_time(r, 1);
    c->stalled = false;
    expect(c, TAC_MESSAGE_PONG);
    expect_goodbye(c, TAC_REASON_TOO_SLOW, "8388608 bytes behind");
    assert_true(c->heard.bytes.size < 1024);
}

static void a_flooding_player_is_not_read_until_it_takes_its_refusals(void **state)
{
    rig *r = *state;
    r->limits.max_send_queue = 1 << 20;
    r->limits.silence_timeout = 1000;
    start(r, NULL);
    caller *c = join(r, "");
    caller *backend = join(r, AS_BACKEND);
    for (int i = 0; i < 3000; i++)
        command(backend, "{'op': 'despawn', 'body': 'nobody'}");
    assert_false(backend->peer->held);
    hang_up(backend);

    c->stalled = true;
    int sent = 0;
    for (int sweep = 0; sweep < 30; sweep++) {
        for (; !c->peer->held && sent < 100000; sent++)
            command(c, "{'op': 'despawn', 'body': 'nobody'}");
        pass_time(r, 100);
    }
    assert_in_range(sent, 2000, 20000);
    c->stalled = false;
    run_ticks(r, 1);
    assert_int_equal(count_heard(c, TAC_MESSAGE_ANSWER), sent);
    pass_time(r, 100);
    assert_false(c->peer->held);
    assert_int_equal(c->peer->phase, TAC_PEER_JOINED);
}

static void spawn_row(rig *r, int count)
{
    caller *backend = join(r, AS_BACKEND IN_LOCKSTEP);
    for (int i = 0; i < count; i++)
        command(backend, "{'op': 'spawn', 'type': 'static', 'position': [%d, 0, 0], " BALL "}", 2 * i);
    hang_up(backend);
    run_ticks(r, 1);
}

static void a_large_state_may_be_read_slowly_and_does_not_count_as_backlog(void **state)
{
    rig *r = *state;
    r->limits.max_send_queue = 4096;
    r->limits.max_send_delay = 100;
    start(r, NULL);
    spawn_row(r, 300);
    caller *c = join(r, IN_LOCKSTEP);
    c->stalled = true;
    for (int i = 0; i < 60; i++) {
        run_ticks(r, 1);
        tac_outbox_take(&c->peer->outbox, &c->heard.bytes, 10);
    }
    c->stalled = false;
    tac_message saved = expect(c, TAC_MESSAGE_STATE);
    assert_true(tac_message_find(&saved, TAC_KEY_WORLD)->count > 4096);
    assert_int_equal(count_heard(c, TAC_MESSAGE_TICK), 59);
}

static void one_tick_may_answer_more_than_the_send_queue_holds(void **state)
{
    rig *r = *state;
    r->limits.max_send_queue = 4096;
    start(r, NULL);
    caller *backend = join(r, AS_BACKEND);
    for (int i = 0; i < 500; i++)
        command(backend, "{'op': 'despawn', 'body': 'nobody'}");
    run_ticks(r, 10);
    assert_int_equal(count_heard(backend, TAC_MESSAGE_ANSWER), 500);
    assert_int_equal(backend->peer->phase, TAC_PEER_JOINED);
}

static void unread_answers_fill_their_senders_queue(void **state)
{
    rig *r = *state;
    r->limits.max_send_queue = r->limits.max_backend_queue = 4096;
    start(r, NULL);
    caller *backend = join(r, AS_BACKEND);
    backend->stalled = true;
    for (int i = 0; i < 200; i++) {
        command(backend, "{'op': 'despawn', 'body': 'nobody'}");
        run_ticks(r, 1);
    }
    assert_in_range(backend->peer->outbox.answers, 4096, 4096 + 256);
    backend->stalled = false;
    expect_goodbye(backend, TAC_REASON_TOO_SLOW, "4096 bytes behind");
}

static void one_tick_larger_than_the_send_queue_may_be_read_slowly_but_not_two(void **state)
{
    rig *r = *state;
    r->limits.max_send_queue = 4096;
    start(r, NULL);
    caller *c = join(r, IN_LOCKSTEP);
    run_ticks(r, 1);
    for (int round = 0; round < 2; round++) {
        count_heard(c, TAC_MESSAGE_TICK);
        c->stalled = true;
        spawn_row(r, 300);
        run_ticks(r, 9);
        c->stalled = false;
        assert_true(expect(c, TAC_MESSAGE_TICK).size > 4096);
        assert_int_equal(count_heard(c, TAC_MESSAGE_TICK), 9);
    }
    c->stalled = true;
    spawn_row(r, 300);
    spawn_row(r, 300);
    run_ticks(r, 9);
    c->stalled = false;
    expect_goodbye(c, TAC_REASON_TOO_SLOW, "4096 bytes behind");
}

static void joiners_share_one_encoded_state_and_one_snapshot(void **state)
{
    rig *r = *state;
    start(r, FALLING_OUT);
    const tac_outbox *lockstep[] = {&join(r, IN_LOCKSTEP)->peer->outbox, &join(r, IN_LOCKSTEP)->peer->outbox};
    const tac_outbox *snapshots[] = {&join(r, "")->peer->outbox, &join(r, "")->peer->outbox};
    run_ticks(r, 1);
    assert_true(lockstep[0]->queue.items[0].bulk);
    assert_ptr_equal(lockstep[0]->queue.items[0].packet, lockstep[1]->queue.items[0].packet);
    assert_non_null(snapshots[0]->snapshot.packet);
    assert_ptr_equal(snapshots[0]->snapshot.packet, snapshots[1]->snapshot.packet);
}

static void a_large_world_is_encoded_whole_only_every_few_ticks(void **state)
{
    rig *r = *state;
    start(r, NULL);
    spawn_row(r, 2000);
    caller *never_acknowledges = join(r, ", 'compact': true");
    run_ticks(r, 1);
    caller *early = join(r, IN_LOCKSTEP);
    run_ticks(r, 1);
    caller *late = join(r, IN_LOCKSTEP);
    run_ticks(r, 7);
    assert_int_equal(count_heard(never_acknowledges, TAC_MESSAGE_SNAPSHOT), 3);
    assert_int_equal(expect(early, TAC_MESSAGE_STATE).tick, 5);
    assert_int_equal(expect(late, TAC_MESSAGE_STATE).tick, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_newer_snapshot_replaces_an_unsent_one_but_answers_and_events_wait),
        RIG_TEST(a_client_ten_seconds_behind_is_told_and_disconnected),
        RIG_TEST(a_client_eight_mebibytes_behind_is_disconnected_after_a_whole_frame),
        RIG_TEST(a_flooding_player_is_not_read_until_it_takes_its_refusals),
        RIG_TEST(a_large_state_may_be_read_slowly_and_does_not_count_as_backlog),
        RIG_TEST(one_tick_may_answer_more_than_the_send_queue_holds),
        RIG_TEST(unread_answers_fill_their_senders_queue),
        RIG_TEST(one_tick_larger_than_the_send_queue_may_be_read_slowly_but_not_two),
        RIG_TEST(joiners_share_one_encoded_state_and_one_snapshot),
        RIG_TEST(a_large_world_is_encoded_whole_only_every_few_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
