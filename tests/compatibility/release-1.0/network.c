/* A game's own server, and its clients. */
#include <pthread.h>

#include "program.h"

enum { PATIENCE = 60000 };

/* What the hook read of the second shape of its refused spawn. */
static tac_fixed refused_radius;

static void give_ball(void *context, uint32_t issuer, tac_role role, const char *name, tac_rules *rules)
{
    (void)context;
    tac_shape shapes[] = {tac_shape_default(TAC_SPHERE), tac_shape_default(TAC_SPHERE)};
    shapes[0].radius = TAC_ONE;
    shapes[1].radius = TAC_ONE / 2;
    tac_command spawn = tac_command_default(TAC_SPAWN);
    spawn.spawn.name = name;
    spawn.spawn.gravity_scale = 0;
    spawn.spawn.shapes = shapes;
    spawn.spawn.shape_count = 2;
    tac_id ball = TAC_NO_ID;
    if (role != TAC_ROLE_PLAYER || !name || tac_rules_submit(rules, &spawn, &ball, NULL) != TAC_OK)
        return;
    tac_rules_submit(rules, &spawn, NULL, NULL);
    tac_rules_lend(rules, ball, issuer, TAC_ACCESS_COMMANDS, NULL);
}

static void note_refusal(void *context, const tac_command *command, const tac_error *error)
{
    (void)context;
    if (error->status == TAC_ERROR_TAKEN)
        refused_radius = ((const tac_shape *)tac_item_at(command->spawn.shapes, 1))->radius;
}

static void *serve(void *server)
{
    tac_server_run(server, NULL);
    return NULL;
}

static tac_notice await(tac_client *client, tac_notice_type type)
{
    GUARDED(tac_notice, notice, tac_notice_default());
    do {
        assert_true(tac_client_poll(client, PATIENCE, &notice.value) && INTACT(notice));
        assert_ok(notice.value.error.status, &notice.value.error);
    } while (notice.value.type != type);
    return notice.value;
}

static tac_client *connect_as(const char *url, tac_mode mode, const char *name)
{
    const tac_prediction prediction = tac_prediction_default();
    const tac_interest interest = tac_interest_default();
    tac_join join = tac_join_default();
    join.mode = mode;
    join.name = name;
    join.key = "key";
    join.timeout = PATIENCE;
    join.prediction = &prediction;
    join.interest = &interest;
    tac_client *client = NULL;
    tac_error error;
    assert_ok(tac_client_connect(url, &join, &client, &error), &error);
    const tac_impairment_config network = tac_impairment_config_default();
    assert_ok(tac_client_impair(client, &network, 1, &error), &error);
    return client;
}

static void play(tac_client *client, double height)
{
    tac_error error;
    tac_command move = tac_command_default(TAC_SET_POSE);
    move.body.id = await(client, TAC_NOTICE_LENT).id;
    move.set_pose.position = tac_vector(10, height, 0);
    const tac_timing timing = tac_timing_default();
    assert_ok(tac_client_send(client, &move, &timing, NULL, &error), &error);
    const tac_notice moved = await(client, TAC_NOTICE_ANSWER);
    assert_int_equal(moved.sequence, 1);

    tac_query rays[] = {tac_query_default(TAC_QUERY_RAY), tac_query_default(TAC_QUERY_RAY)};
    for (int i = 0; i < 2; i++) {
        rays[i].origin = tac_vector(5 * i, height, 0);
        rays[i].direction = tac_vector(1, 0, 0);
        rays[i].find = TAC_FIND_ALL;
    }
    assert_ok(tac_client_query(client, 0, rays, 2, NULL, &error), &error);
    const tac_notice results = await(client, TAC_NOTICE_RESULTS);
    tac_hit hits[2];
    tac_answer answer = tac_answer_into(hits, 2);
    assert_ok(tac_notice_result(&results, 1, &answer, &error), &error);
    assert_true(answer.count == 2 && hits[1].body == move.body.id);
    assert_near(hits[1].distance, 4.5);

    const tac_session *session = tac_client_session(client);
    while (tac_session_tick(session) < moved.tick)
        await(client, TAC_NOTICE_TICK);
    GUARDED(tac_body_info, ball, tac_body_info_default());
    assert_true(tac_session_find_body(session, move.body, &ball.value) && INTACT(ball));
    assert_near(ball.value.position.x, 10);
    GUARDED(tac_session_stats, stats, tac_session_stats_default());
    tac_session_read_stats(session, &stats.value);
    assert_true(stats.value.desyncs == 0 && INTACT(stats));
    tac_client_close(client);
}

static void watch_through_the_flat_abi(const char *url)
{
    static const char options[] = "\x81\xa3key\xa3key";
    tactus *handle = tactus_create();
    assert_int_equal(tactus_abi(), TACTUS_ABI);
    assert_int_equal(tactus_open(handle, url, options, sizeof options - 1), 0);
    const uint8_t *notice = NULL;
    while (tactus_find_body(handle, "ada") == 0)
        assert_true(tactus_poll(handle, PATIENCE, &notice) > 0);
    tactus_destroy(handle);
}

void clients_play_on_a_server_with_hooks(void **state)
{
    (void)state;
    tac_limits limits = tac_limits_default();
    limits.handshake_timeout = limits.silence_timeout = PATIENCE;
    tac_server_config config = tac_server_config_default();
    config.port = 0;
    config.websocket = false;
    config.key = "key";
    config.grants = TAC_GRANT_LOCKSTEP | TAC_GRANT_TELEPORT;
    config.limits = &limits;
    tac_hooks hooks = tac_hooks_default();
    hooks.joined = give_ball;
    hooks.refused = note_refusal;
    tac_room_config room = tac_room_config_default();
    room.hooks = &hooks;

    tac_server *server = NULL;
    tac_error error;
    assert_ok(tac_server_create(&config, &server, &error), &error);
    assert_ok(tac_server_add_room(server, &room, &error), &error);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, serve, server), 0);
    play(connect_as(tac_server_url(server, 0), TAC_MODE_SNAPSHOTS, "ada"), 10);
    play(connect_as(tac_server_url(server, 1), TAC_MODE_LOCKSTEP, "bob"), 20);
    watch_through_the_flat_abi(tac_server_url(server, 0));
    tac_server_stop(server);
    pthread_join(thread, NULL);
    tac_server_destroy(server);
    assert_int_equal(refused_radius, TAC_ONE / 2);
}
