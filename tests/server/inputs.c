/* Held inputs, from the wire to the world and the replay. */
#include "server/rig.h"

/* The first body of the first client. */
#define MINE "8589934593"

static caller *join_with_ball(rig *r)
{
    start_recording(r, "{'commands': [" GROUND "]}");
    caller *player = join(r, "");
    command(player, "{'op': 'spawn', " BALL "}");
    run_ticks(r, 1);
    return player;
}

static tac_input held(const rig *r)
{
    return tac_world_input(world_of(r), tac_make_id(2, 1));
}

static void the_latest_input_is_held_until_its_sender_falls_silent(void **state)
{
    rig *r = *state;
    caller *player = join_with_ball(r);
    say(player, "{'type': 'input', 'input_sequence': 2, 'body': " MINE ", 'axes': [-1, 0.5]}");
    say(player, "{'type': 'input', 'input_sequence': 1, 'body': " MINE ", 'axes': [1, 1]}");
    run_ticks(r, 30);
    assert_true(held(r).axes[0] == -32767 && held(r).axes[1] == 16384);
    assert_int_equal(expect(player, TAC_MESSAGE_TIMING).input_sequence, 2);
    run_ticks(r, 1);
    assert_int_equal(held(r).axes[0], 0);
    say(player, "{'type': 'input'}");
    run_ticks(r, 1);
    assert_int_equal(held(r).axes[0], -32767);
    stop(r);
    assert_int_equal(verify_recording(r->folder).applied, 4);
}

static void an_input_waits_for_its_tick_and_may_be_changed_until_then(void **state)
{
    rig *r = *state;
    caller *player = join_with_ball(r);
    say(player, "{'type': 'input', 'input_sequence': 1, 'tick': 5, 'body': " MINE ", 'buttons': 1}");
    say(player, "{'type': 'input', 'input_sequence': 2, 'tick': 5, 'body': " MINE ", 'buttons': 2}");
    run_ticks(r, 3);
    assert_int_equal(held(r).buttons, 0);
    run_ticks(r, 1);
    assert_int_equal(held(r).buttons, 2);
    run_ticks(r, 1);
    /* It came as tick 1 ended, four ticks before tick 5 began. */
    assert_in_range(expect(player, TAC_MESSAGE_TIMING).lead, 66665, 66667);
}

static void a_press_that_comes_with_its_release_still_shows_for_a_tick(void **state)
{
    rig *r = *state;
    caller *player = join_with_ball(r);
    say(player, "{'type': 'input', 'body': " MINE ", 'buttons': 4}");
    say(player, "{'type': 'input', 'body': " MINE "}");
    run_ticks(r, 1);
    assert_int_equal(held(r).buttons, 4);
    run_ticks(r, 1);
    assert_int_equal(held(r).buttons, 0);
}

static void input_for_anothers_body_or_past_the_limit_is_refused(void **state)
{
    rig *r = *state;
    r->limits.max_player_inputs = 1;
    caller *player = join_with_ball(r);
    caller *rival = join(r, "");
    say(rival, "{'type': 'input', 'body': " MINE ", 'buttons': 1}");
    run_ticks(r, 6);
    assert_int_equal(held(r).buttons, 0);
    assert_int_equal(expect(rival, TAC_MESSAGE_TIMING).status, TAC_ERROR_FORBIDDEN);

    say(player, "{'type': 'input', 'body': " MINE ", 'buttons': 1}");
    say(player, "{'type': 'input', 'body': 8589934594, 'buttons': 1}");
    run_ticks(r, 6);
    assert_int_equal(held(r).buttons, 1);
    assert_int_equal(expect(player, TAC_MESSAGE_TIMING).status, TAC_ERROR_LIMIT);

    say(rival, "{'type': 'input', 'body': 1, 'axes': [0, 1.5]}");
    expect_goodbye(rival, TAC_REASON_BAD_FRAME, "input.axes[1]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_latest_input_is_held_until_its_sender_falls_silent),
        RIG_TEST(an_input_waits_for_its_tick_and_may_be_changed_until_then),
        RIG_TEST(a_press_that_comes_with_its_release_still_shows_for_a_tick),
        RIG_TEST(input_for_anothers_body_or_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
