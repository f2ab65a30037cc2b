#include "server/rig.h"

static void deadlines_do_not_drift_however_late_each_tick_starts(void **state)
{
    rig *r = *state;
    tac_clock clock = {.rate = 60};
    tac_clock_restart(&clock, 5);
    for (uint64_t tick = 0; tick < 60 * 3600; tick++)
        assert_false(tac_clock_begin_tick(&clock, &r->limits,
                                          tac_clock_deadline(&clock) + tick % 16 * TAC_MILLISECOND));
    assert_int_equal(tac_clock_deadline(&clock), 5 + 3600 * TAC_SECOND);
}

static uint64_t ticks_run_at_once_after_a_stall(const tac_limits *limits, uint64_t stall, tac_clock *clock)
{
    *clock = (tac_clock){.rate = 100};
    uint64_t ticks = 0;
    for (; tac_clock_deadline(clock) <= stall; ticks++)
        tac_clock_begin_tick(clock, limits, stall);
    return ticks;
}

static void four_overdue_ticks_are_made_up_and_a_fifth_is_not(void **state)
{
    rig *r = *state;
    tac_clock clock;
    assert_int_equal(ticks_run_at_once_after_a_stall(&r->limits, 45 * TAC_MILLISECOND, &clock), 5);
    assert_int_equal(clock.written_off, 0);
    assert_int_equal(tac_clock_deadline(&clock), 50 * TAC_MILLISECOND);

    assert_int_equal(ticks_run_at_once_after_a_stall(&r->limits, 95 * TAC_MILLISECOND, &clock), 5);
    assert_int_equal(clock.written_off, 55 * TAC_MILLISECOND);
    assert_int_equal(tac_clock_deadline(&clock), 105 * TAC_MILLISECOND);
}

static void debt_past_the_limit_is_dropped_at_once(void **state)
{
    rig *r = *state;
    r->limits.max_catch_up = 1000;
    tac_clock clock;
    assert_int_equal(ticks_run_at_once_after_a_stall(&r->limits, 250 * TAC_MILLISECOND, &clock), 26);
    assert_int_equal(ticks_run_at_once_after_a_stall(&r->limits, 250 * TAC_MILLISECOND + 1, &clock), 1);
}

static void lateness_is_reported_by_percentile(void **state)
{
    (void)state;
    tac_clock clock = {.rate = 60};
    for (uint64_t i = 0; i < 99; i++)
        tac_clock_note_lateness(&clock, i < 50 ? 450000 : 1950000);
    tac_clock_note_lateness(&clock, 3 * TAC_SECOND);
    assert_int_equal(tac_clock_lateness(&clock, 50), 500000);
    assert_int_equal(tac_clock_lateness(&clock, 99), 2000000);
    assert_int_equal(tac_clock_lateness(&clock, 100), 3 * TAC_SECOND);
}

static void a_paused_process_neither_fast_forwards_nor_times_clients_out(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    run_ticks(r, 1);
    tac_context_set_time(&r->hub.context, r->hub.context.now + 600 * TAC_SECOND);
    run_ticks(r, 1);
    assert_int_equal(c->peer->phase, TAC_PEER_JOINED);
    assert_int_equal(tac_room_due(r->room), r->hub.context.now + TAC_SECOND / 60);
    assert_int_equal(expect(c, TAC_MESSAGE_STATUS).state, TAC_ROOM_SLOW);
    run_ticks(r, 61);
    assert_int_equal(expect(c, TAC_MESSAGE_STATUS).state, TAC_ROOM_RUNNING);
}

static void clients_are_served_while_a_step_runs_and_told_if_it_hangs(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, "");
    pass_time(r, 17);
    tac_room_begin_turn(r->room);
    command(c, "{'op': 'spawn', " BALL "}");
    caller *late = join(r, IN_LOCKSTEP);
    pass_time(r, 2100);
    say(c, "{'type': 'ping'}");
    assert_int_equal(expect(c, TAC_MESSAGE_PONG).state, TAC_ROOM_PAUSED);

    tac_room_work(r->room);
    tac_hub_end_turn(&r->hub, r->room, r->hub.context.now);
    run_ticks(r, 1);
    assert_int_equal(expect_applied(c).tick, 2);
    assert_int_equal(expect(late, TAC_MESSAGE_STATE).tick, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(deadlines_do_not_drift_however_late_each_tick_starts),
        RIG_TEST(four_overdue_ticks_are_made_up_and_a_fifth_is_not),
        RIG_TEST(debt_past_the_limit_is_dropped_at_once),
        RIG_TEST(lateness_is_reported_by_percentile),
        RIG_TEST(a_paused_process_neither_fast_forwards_nor_times_clients_out),
        RIG_TEST(clients_are_served_while_a_step_runs_and_told_if_it_hangs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
