/* The client over real sockets, with a bad network in front of its own. */
#include "server/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

static tac_client *open_by(served *s, const char *scheme, const tac_join *join)
{
    char url[64];
    snprintf(url, sizeof url, "%s://127.0.0.1:%u", scheme, (unsigned)s->port);
    tac_error error;
    assert_ok(tac_client_open(url, join, &s->clients[s->client_count], &error), &error);
    return s->clients[s->client_count++];
}

static tac_client *join_by(served *s, const char *scheme, const tac_join *join)
{
    tac_client *client = open_by(s, scheme, join);
    await_notice(client, TAC_NOTICE_JOINED);
    return client;
}

static void impair(tac_client *client, uint64_t round_trip, uint32_t percent_lost)
{
    tac_impairment_config link = tac_impairment_config_default();
    link.delay = round_trip * 1000 / 2;
    link.loss = percent_lost * TAC_PERCENT;
    assert_int_equal(tac_client_impair(client, &link, 1, NULL), TAC_OK);
}

static tac_session_stats stats_of(const tac_client *client)
{
    tac_session_stats stats = tac_session_stats_default();
    tac_session_read_stats(tac_client_session(client), &stats);
    return stats;
}

static uint64_t shown_tick(const tac_client *client)
{
    return tac_world_tick(tac_session_predicted_world(tac_client_session(client)));
}

/* Makes frames until one shows a later tick than the last did. */
static void next_frame(tac_client *client)
{
    tac_notice notice = tac_notice_default();
    for (uint64_t last = shown_tick(client); shown_tick(client) <= last;) {
        while (tac_client_poll(client, 1, &notice))
            assert_int_not_equal(notice.type, TAC_NOTICE_CLOSED);
        assert_int_equal(tac_client_frame(client, NULL), TAC_OK);
    }
}

static tac_fixed speed_of(const tac_world *world)
{
    tac_body_info ball = tac_body_info_default();
    assert_true(tac_world_find_body(world, (tac_ref){TAC_NO_ID, "mine"}, &ball));
    return ball.velocity.x;
}

static const char spawn[] =
    "{'op': 'spawn', 'name': 'mine', 'position': [0, 50, 0], 'mass': 1, 'gravity_scale': 0, " BALL "}";
static const char push[] = "{'op': 'apply_impulse', 'body': 'mine', 'impulse': [1, 0, 0]}";

static void a_players_own_push_shows_on_the_next_frame_at_150_ms_and_5_percent_loss(void **state)
{
    enum { PUSHES = 20, FRAMES_BETWEEN = 5 };
    served *s = *state;
    serve(s, "");
    tac_prediction prediction = tac_prediction_default();
    prediction.max_delay = 0;
    tac_join join = tac_join_default();
    join.mode = TAC_MODE_LOCKSTEP;
    join.prediction = &prediction;
    tac_client *client = join_by(s, "udp", &join);
    const tac_session *session = tac_client_session(client);
    impair(client, 150, 5);
    send_json(s, client, spawn);
    await_notice(client, TAC_NOTICE_ANSWER);
    await_notice(client, TAC_NOTICE_TICK);

    int shown_early = 0;
    for (int pushes = 1; pushes <= PUSHES; pushes++) {
        for (int i = 0; i < FRAMES_BETWEEN; i++)
            next_frame(client);
        send_json(s, client, push);
        next_frame(client);
        assert_int_equal(speed_of(tac_session_predicted_world(session)), TAC_WHOLE(pushes));
        shown_early += speed_of(tac_session_world(session)) < TAC_WHOLE(pushes);
    }
    /* Only a machine that stalled for a round trip at every push could have had them all confirmed. */
    assert_true(shown_early > 0);
    while (stats_of(client).unanswered > 0)
        next_frame(client);
    await_notice(client, TAC_NOTICE_TICK);
    assert_int_equal(speed_of(tac_session_world(session)), TAC_WHOLE(PUSHES));
    assert_int_equal(stats_of(client).desyncs, 0);
}

/* On a slow machine the room's time slows too, so all is counted in ticks. */
static void a_joiner_enters_a_busy_room_and_catches_up_while_it_runs(void **state)
{
    enum { BODIES = 1276 };
    served *s = *state;
    /* NOLINTNEXTLINE(cert-env33-c): the command is a constant */
    assert_int_equal(system("python3 '" SCENES "' pyramid 0.25 > pyramid.json"), 0);
    serve(s, "pyramid.json --silence-timeout 600000 --max-send-delay 600000");
    tac_join join = tac_join_default();
    join.mode = TAC_MODE_LOCKSTEP;
    join.timeout = PATIENCE;
    tac_client *client = open_by(s, "udp", &join);
    impair(client, 150, 5);
    uint64_t first = await_notice(client, TAC_NOTICE_TICK).tick, goal = 0;
    assert_int_equal(tac_session_body_count(tac_client_session(client)), BODIES);

    /* Pongs overtake ticks, so the next one tells where the room has got to meanwhile. */
    tac_notice notice = tac_notice_default();
    for (uint64_t tick = first; goal == 0 || tick < goal;) {
        assert_true(tac_client_poll(client, PATIENCE, &notice) && notice.type != TAC_NOTICE_CLOSED);
        if (notice.type == TAC_NOTICE_PONG && goal == 0)
            goal = notice.tick;
        if (notice.type == TAC_NOTICE_TICK)
            assert_int_equal(notice.tick, ++tick);
    }
    assert_true(goal > first);
    assert_int_equal(stats_of(client).desyncs + stats_of(client).resumes, 0);
}

static void resumes_with_each_push_applied_once(served *s, const char *scheme)
{
    serve(s, "");
    tac_join join = tac_join_default();
    join.mode = TAC_MODE_LOCKSTEP;
    join.timeout = 1500;
    tac_client *client = join_by(s, scheme, &join);
    send_json(s, client, spawn);
    await_notice(client, TAC_NOTICE_ANSWER);

    /* The first push arrives, and its answer is lost. */
    send_json(s, client, push);
    if (strcmp(scheme, "udp") == 0)
        impair(client, 0, 100);
    else
        assert_int_equal(shutdown((int)tac_client_descriptor(client), SHUT_RDWR), 0);
    send_json(s, client, push);
    await_notice(client, TAC_NOTICE_INTERRUPTED);
    send_json(s, client, push);
    impair(client, 0, 0);
    assert_false(await_notice(client, TAC_NOTICE_RESUMED).restarted);
    while (stats_of(client).unanswered > 0)
        await_notice(client, TAC_NOTICE_TICK);
    await_notice(client, TAC_NOTICE_TICK);
    assert_int_equal(speed_of(tac_session_world(tac_client_session(client))), TAC_WHOLE(3));
}

static void a_cut_tcp_connection_resumes(void **state)
{
    resumes_with_each_push_applied_once(*state, "tcp");
}

static void a_udp_link_resumes_after_a_blackout(void **state)
{
    resumes_with_each_push_applied_once(*state, "udp");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_players_own_push_shows_on_the_next_frame_at_150_ms_and_5_percent_loss),
        SERVER_TEST(a_joiner_enters_a_busy_room_and_catches_up_while_it_runs),
        SERVER_TEST(a_cut_tcp_connection_resumes),
        SERVER_TEST(a_udp_link_resumes_after_a_blackout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
