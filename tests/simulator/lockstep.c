/* What lockstep costs, how input fares on a lossy link, and how a desync and a lost server end. */
#include "simulator/match.h"

#include <tactus/internal/desync.h>

enum { PLAYERS = 8, MEASURED_SECONDS = 4, UDP_AND_IPV4_HEADERS = 28, MOST_BITS_A_SECOND = 64000 };

typedef struct cost {
    uint64_t messages, datagrams; /* bit/s to one client; the second with all headers */
} cost;

static cost measure(match *m)
{
    const seat *place = m->actors[0].seat;
    cost before = {tac_session_bytes_received(place->session),
                   place->bytes_down + UDP_AND_IPV4_HEADERS * place->datagrams_down};
    for (int frame = 0; frame < 60 * MEASURED_SECONDS; frame++) {
        for (actor *a = m->actors; a < m->actors + PLAYERS; a++) {
            uint64_t bits = stage_roll(m->stage, UINT32_MAX);
            const int16_t axes[] = {(int16_t)((int)(bits >> 16) - 32768),
                                    (int16_t)((int)(bits & 65535) - 32768)};
            tac_session_set_input(a->session, a->ball, axes, 2, 0, NULL);
        }
        play_frames(m, 1);
    }
    return (cost){(tac_session_bytes_received(place->session) - before.messages) * 8 / MEASURED_SECONDS,
                  (place->bytes_down + UDP_AND_IPV4_HEADERS * place->datagrams_down - before.datagrams) * 8 /
                      MEASURED_SECONDS};
}

static cost seat_and_measure(match *m, uint64_t round_trip_ms, uint32_t loss_percent)
{
    const tac_prediction prediction = tac_prediction_default();
    for (int i = 0; i < PLAYERS; i++)
        enter(m, round_trip_ms, loss_percent, i == 0 ? &prediction : NULL, 3 + 2 * i);
    measure(m);
    cost found = measure(m);
    print_message("%u ms, %u%% loss: %u bit/s of messages, %u of datagrams\n", (unsigned)round_trip_ms,
                  loss_percent, (unsigned)found.messages, (unsigned)found.datagrams);
    return found;
}

static void eight_steering_players_cost_under_64_kbit_whatever_the_bodies(void **state)
{
    match *m = *state;
    cost few = seat_and_measure(m, 50, 0);
    /* No coding could send fewer than the random bits themselves. */
    assert_in_range(few.messages, PLAYERS * 32 * 60, MOST_BITS_A_SECOND);
    assert_true(few.datagrams <= MOST_BITS_A_SECOND);

    for (int i = 0; i < 100; i++) {
        tac_shape shape;
        send_command(&m->actors[1], game_ball(&shape, (tac_vec3){TAC_WHOLE(10 + 2 * i), TAC_WHOLE(900), 0}));
    }
    play_frames(m, 60);
    assert_true(tac_session_body_count(m->actors[0].session) > 100);
    assert_in_range(measure(m).messages, few.messages * 98 / 100, few.messages * 102 / 100);
}

/* Repeating every tick would add as much as the messages take. */
static void repairs_at_5_percent_loss_stay_near_the_bound(void **state)
{
    cost found = seat_and_measure(*state, 150, 5);
    assert_true(found.messages <= MOST_BITS_A_SECOND);
    assert_true(found.datagrams <= MOST_BITS_A_SECOND + found.messages / 2);
}

typedef struct presses {
    uint32_t held, count;
} presses;

static void count_presses(void *context, const tac_world *world, tac_rules *rules)
{
    (void)rules;
    presses *seen = context;
    uint32_t held = tac_world_input(world, tac_make_id(2, 1)).buttons;
    seen->count += held && !seen->held;
    seen->held = held;
}

static void every_tap_of_a_button_arrives_through_heavy_loss(void **state)
{
    match *m = *state;
    static presses seen;
    m->hooks.after_step = count_presses;
    m->hooks.context = &seen;
    m->stage->room_config.hooks = &m->hooks;
    actor *a = enter(m, 150, 25, NULL, 5);
    for (int i = 0; i < 100; i++) {
        tac_session_set_input(a->session, a->ball, NULL, 0, 1, NULL);
        tac_session_set_input(a->session, a->ball, NULL, 0, 0, NULL);
        play_frames(m, 6);
    }
    play_frames(m, 60);
    assert_int_equal(seen.count, 100);

    tac_session_set_input(a->session, 2, NULL, 0, 1, NULL);
    play_frames(m, 60);
    assert_true(a->last[TAC_NOTICE_INPUT_REFUSED].id == 2 &&
                a->last[TAC_NOTICE_INPUT_REFUSED].error.status == TAC_ERROR_FORBIDDEN);
}

static tac_world *load(tac_bytes saved)
{
    tac_world *world = NULL;
    tac_error error;
    assert_ok(tac_world_load(saved.bytes, saved.size, NULL, &world, &error), &error);
    return world;
}

/* Returns how many ticks after the desync the two worlds of its report are. */
static uint64_t corrupt_and_repair(match *m, actor *a)
{
    tac_world *world = (tac_world *)tac_session_world(a->session);
    uint64_t tick = tac_world_tick(world) + 1;
    const tac_command change = game_push(3, (tac_vec3){TAC_ONE, 0, 0});
    assert_int_equal(tac_world_apply(world, &change, NULL, NULL), TAC_OK);
    play_frames(m, 180);

    const tac_notice *notice = &a->last[TAC_NOTICE_DESYNC];
    assert_true(a->heard[TAC_NOTICE_DESYNC] == 1 && notice->tick == tick);
    assert_string_equal(notice->error.field, "body(3).centre");
    assert_true(tac_session_tick(a->session) > tick + 100);

    tac_desync_report report;
    assert_int_equal(tac_desync_report_read(notice->bytes.bytes, notice->bytes.size, &report, NULL), TAC_OK);
    tac_world *client = load(report.client), *server = load(report.server);
    assert_int_equal(tac_world_diff(client, server, NULL), TAC_ERROR_DESYNC);
    assert_int_equal(tac_world_tick(client), tac_world_tick(server));
    uint64_t compared = tac_world_tick(server);
    tac_world_destroy(client);
    tac_world_destroy(server);
    return compared - report.tick;
}

static void a_desync_is_named_by_tick_object_and_field_and_repaired(void **state)
{
    match *m = *state;
    const tac_prediction prediction = tac_prediction_default();
    assert_int_equal(corrupt_and_repair(m, enter(m, 150, 5, &prediction, 5)), 0);
}

static void when_the_server_has_forgotten_the_tick_a_later_one_is_compared(void **state)
{
    match *m = *state;
    m->stage->limits.max_rewind = 0;
    assert_in_range(corrupt_and_repair(m, enter(m, 150, 0, NULL, 5)), 9, 12);
}

static void a_client_that_is_given_a_state_for_ticks_is_told_which(void **state)
{
    match *m = *state;
    m->stage->limits.max_backlog = 8192;
    actor *a = enter(m, 50, 0, NULL, 5);
    assert_int_equal(a->heard[TAC_NOTICE_MISSED], 0);
    uint64_t last = tac_session_tick(a->session);
    a->seat->cut_until = m->stage->now + 3 * SECONDS;
    seat_reset(a->seat);
    play_frames(m, 300);
    const tac_notice *missed = &a->last[TAC_NOTICE_MISSED];
    assert_true(a->heard[TAC_NOTICE_MISSED] == 1 && missed->first_tick == last + 1);
    assert_int_equal(a->heard[TAC_NOTICE_TICK] + missed->tick - missed->first_tick,
                     tac_session_tick(a->session) - a->last[TAC_NOTICE_JOINED].tick);
}

static void without_prediction_a_body_moves_evenly_between_ticks_that_come_unevenly(void **state)
{
    match *m = *state;
    tac_scene_free(&m->scene);
    m->scene = game_scene(20);
    actor *a = enter(m, 100, 5, NULL, 5);
    tac_shape shape;
    tac_command drifter = game_ball(&shape, (tac_vec3){0, TAC_WHOLE(9), 0});
    drifter.spawn.velocity.x = TAC_WHOLE(6);
    drifter.spawn.gravity_scale = drifter.spawn.linear_damping = 0;
    tac_id body = tac_session_next_id(a->session);
    send_command(a, drifter);
    play_frames(m, 600);
    int even = 0;
    for (int frame = 0; frame < 600; frame++) {
        double before = drawn_x(a, body);
        play_frames(m, 1);
        double way = drawn_x(a, body) - before;
        assert_true(way >= 0 && way < 0.2); /* a tick is 0.3 m */
        even += way > 0.08 && way < 0.12;
    }
    assert_true(even > 570);
    assert_in_range(tac_session_tick(a->session) - tac_session_shown_tick(a->session), 0, 6);
}

static void a_leave_outlasts_an_interruption(void **state)
{
    match *m = *state;
    actor *a = enter(m, 50, 0, NULL, 5);
    seat_reset(a->seat);
    send_command(a, game_push(a->ball, (tac_vec3){TAC_ONE, 0, 0}));
    tac_session_leave(a->session);
    play_frames(m, 60);
    assert_true(a->heard[TAC_NOTICE_INTERRUPTED] == 1 && a->heard[TAC_NOTICE_RESUMED] == 1);
    assert_int_equal(a->last[TAC_NOTICE_CLOSED].reason, TAC_REASON_LEFT);
    assert_int_equal(m->stage->room->members.count, 0);
}

static void a_session_gives_up_once_the_server_must_have(void **state)
{
    match *m = *state;
    m->stage->limits.resume_timeout = 2000;
    actor *a = enter(m, 50, 0, NULL, 5);
    a->seat->cut_until = UINT64_MAX;
    m->stage->step = 10 * MILLISECONDS;
    stage_run(m->stage, 30 * SECONDS);
    assert_true(a->heard[TAC_NOTICE_INTERRUPTED] == 1 && a->heard[TAC_NOTICE_CLOSED] == 0);
    stage_run(m->stage, 30 * SECONDS);
    assert_mentions(a->last[TAC_NOTICE_CLOSED].error.message, "could not be reached again");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MATCH_TEST(eight_steering_players_cost_under_64_kbit_whatever_the_bodies),
        MATCH_TEST(repairs_at_5_percent_loss_stay_near_the_bound),
        MATCH_TEST(every_tap_of_a_button_arrives_through_heavy_loss),
        MATCH_TEST(a_desync_is_named_by_tick_object_and_field_and_repaired),
        MATCH_TEST(when_the_server_has_forgotten_the_tick_a_later_one_is_compared),
        MATCH_TEST(a_client_that_is_given_a_state_for_ticks_is_told_which),
        MATCH_TEST(without_prediction_a_body_moves_evenly_between_ticks_that_come_unevenly),
        MATCH_TEST(a_leave_outlasts_an_interruption),
        MATCH_TEST(a_session_gives_up_once_the_server_must_have),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
