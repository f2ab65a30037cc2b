#include "simulator/match.h"

#include <math.h>

static const tac_vec3 along_x = {TAC_WHOLE(3), 0, 0};

static tac_prediction undelayed(void)
{
    tac_prediction prediction = tac_prediction_default();
    prediction.max_delay = 0;
    return prediction;
}

static tac_body_info body_in(const tac_world *world, tac_id id)
{
    tac_body_info body = tac_body_info_default();
    assert_true(tac_world_find_body(world, (tac_ref){.id = id}, &body));
    return body;
}

/* A rival's input changes at every tick, so every frame rolls back too. */
static void a_players_own_push_shows_on_the_next_frame(void **state)
{
    match *m = *state;
    const tac_prediction prediction = undelayed();
    actor *a = enter(m, 150, 5, &prediction, 5), *rival = enter(m, 150, 5, NULL, 9);
    for (int i = 0; i < 20; i++) {
        for (int16_t frame = 0; frame < 50; frame++) {
            tac_session_set_input(rival->session, rival->ball, &frame, 1, 0, NULL);
            play_frames(m, 1);
        }
        double before = drawn_x(a, a->ball);
        send_command(a, game_push(a->ball, along_x));
        play_frames(m, 1);
        assert_true(drawn_x(a, a->ball) > before + 0.001);
        assert_true(body_in(tac_session_predicted_world(a->session), a->ball).velocity.x > TAC_ONE);
        assert_int_equal(body_in(tac_session_world(a->session), a->ball).velocity.x, 0);
        tac_command stop = tac_command_default(TAC_SET_VELOCITY);
        stop.body.id = a->ball;
        stop.set_velocity.velocity = stop.set_velocity.angular_velocity = (tac_vec3){0, 0, 0};
        send_command(a, stop);
    }
    assert_true(stats_of(a).rollbacks > 500);
    assert_int_equal(stats_of(a).desyncs, 0);
}

static void a_lone_player_on_a_clean_link_is_never_corrected(void **state)
{
    match *m = *state;
    tac_prediction prediction = undelayed();
    prediction.hooks = m->stage->room_config.hooks = &m->hooks;
    actor *a = enter(m, 150, 0, &prediction, 5);
    uint64_t rollbacks = stats_of(a).rollbacks;
    for (int frame = 0; frame < 300; frame++) {
        const int16_t axis = (int16_t)(1000 + 10 * frame);
        tac_session_set_input(a->session, a->ball, &axis, 1, 0, NULL);
        if (frame % 20 == 0)
            send_command(a, game_push(a->ball, (tac_vec3){0, 0, TAC_ONE}));
        play_frames(m, 1);
    }
    assert_true(body_in(tac_session_world(a->session), a->ball).position.x > TAC_WHOLE(5));
    assert_int_equal(stats_of(a).rollbacks, rollbacks);
}

static void the_delay_is_the_least_that_keeps_prediction_short(void **state)
{
    match *m = *state;
    tac_prediction prediction = tac_prediction_default();
    prediction.max_delay = 6;
    /* The round trips are of 1.2, 12 and 24 ticks. */
    actor *near = enter(m, 20, 0, &prediction, 3), *middling = enter(m, 200, 0, &prediction, 5),
          *far = enter(m, 400, 0, &prediction, 7);
    assert_int_equal(stats_of(near).input_delay, 0);
    assert_in_range(stats_of(middling).input_delay, 4, 6);
    assert_in_range(stats_of(middling).predicted_ticks, prediction.usual_ticks - 1,
                    prediction.usual_ticks + 1);
    assert_int_equal(stats_of(far).input_delay, 6);
    assert_in_range(stats_of(far).round_trip, 400, 410);
}

static void a_correction_fades_on_screen_and_ends_where_the_world_is(void **state)
{
    match *m = *state;
    tac_prediction smooth = undelayed(), abrupt = undelayed();
    abrupt.smoothing = 0;
    actor *watchers[] = {enter(m, 200, 0, &smooth, 3), enter(m, 200, 0, &abrupt, 5)};
    actor *pusher = enter(m, 0, 0, NULL, 7);
    send_command(pusher, game_push(pusher->ball, along_x));
    double last[2] = {0}, largest_jump[2] = {0};
    for (int frame = 0; frame < 600; frame++) {
        play_frames(m, 1);
        for (int i = 0; i < 2; i++) {
            double x = drawn_x(watchers[i], pusher->ball);
            largest_jump[i] = fmax(largest_jump[i], fabs(x - last[i]));
            last[i] = x;
        }
    }
    /* The ball has rolled for 0.2 s at over 2 m/s before they hear of it. */
    assert_true(largest_jump[1] > 0.4);
    assert_true(largest_jump[0] < largest_jump[1] / 2);
    assert_float_equal(last[0], last[1], 0.001);
}

static void throw_up(match *m, actor *a)
{
    memset(a->landings, 0, sizeof a->landings);
    send_command(a, game_push(a->ball, (tac_vec3){0, TAC_WHOLE(5), 0}));
    for (int frames = 0; a->landings[TAC_PREDICTED] == 0; frames++) {
        assert_true(frames < 120);
        play_frames(m, 1);
    }
}

static void an_event_is_predicted_once_and_then_confirmed_or_withdrawn(void **state)
{
    match *m = *state;
    const tac_prediction prediction = undelayed();
    actor *a = enter(m, 300, 0, &prediction, 5), *backend = enter(m, 0, 0, NULL, 9);
    m->stage->room->members.items[1]->role = TAC_ROLE_BACKEND;
    throw_up(m, a);
    assert_int_equal(a->landings[TAC_CONFIRMED], 0);
    play_frames(m, 120);
    assert_true(a->landings[TAC_PREDICTED] == 1 && a->landings[TAC_CONFIRMED] == 1 &&
                a->landings[TAC_WITHDRAWN] == 0);
    assert_int_equal(a->last_landing[TAC_CONFIRMED].prediction, a->last_landing[TAC_PREDICTED].prediction);

    throw_up(m, a);
    tac_command despawn = tac_command_default(TAC_DESPAWN);
    despawn.body.id = a->ball;
    send_command(backend, despawn);
    play_frames(m, 120);
    assert_true(a->landings[TAC_PREDICTED] == 1 && a->landings[TAC_CONFIRMED] == 0 &&
                a->landings[TAC_WITHDRAWN] == 1);
    assert_int_equal(a->last_landing[TAC_WITHDRAWN].prediction, a->last_landing[TAC_PREDICTED].prediction);
}

static void a_refused_command_is_taken_back(void **state)
{
    match *m = *state;
    const tac_prediction prediction = undelayed();
    actor *a = enter(m, 150, 0, &prediction, 5);
    double at_rest = drawn_x(a, 2);
    send_command(a, game_push(2, (tac_vec3){TAC_WHOLE(6), 0, 0}));
    play_frames(m, 5);
    assert_true(drawn_x(a, 2) > at_rest + 0.1);
    play_frames(m, 60);
    assert_int_equal(a->last[TAC_NOTICE_ANSWER].error.status, TAC_ERROR_FORBIDDEN);
    assert_float_equal(drawn_x(a, 2), at_rest, 0.001);
}

static void prediction_stops_at_its_limit_while_nothing_comes(void **state)
{
    match *m = *state;
    const tac_prediction prediction = undelayed();
    actor *a = enter(m, 50, 0, &prediction, 5), *other = enter(m, 50, 0, NULL, 7);
    a->seat->cut_until = m->stage->now + 3 * SECONDS;
    uint64_t tick = tac_session_tick(other->session);
    play_frames(m, 170);
    assert_int_equal(stats_of(a).predicted_ticks, prediction.max_ticks);
    assert_in_range(tac_session_tick(other->session), tick + 169, tick + 171);
    play_frames(m, 120);
    assert_in_range(stats_of(a).predicted_ticks, 1, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MATCH_TEST(a_players_own_push_shows_on_the_next_frame),
        MATCH_TEST(a_lone_player_on_a_clean_link_is_never_corrected),
        MATCH_TEST(the_delay_is_the_least_that_keeps_prediction_short),
        MATCH_TEST(a_correction_fades_on_screen_and_ends_where_the_world_is),
        MATCH_TEST(an_event_is_predicted_once_and_then_confirmed_or_withdrawn),
        MATCH_TEST(a_refused_command_is_taken_back),
        MATCH_TEST(prediction_stops_at_its_limit_while_nothing_comes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
