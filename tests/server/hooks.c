/* A small game on the public library: a ball for each player, and a point for each ball that falls out. */
#include "server/rig.h"

#include <tactus/client.h>
#include <uv.h>

typedef struct game {
    tac_arena arena;
    tac_server *server;
    tac_status served;
    tac_id ball;
    int steps_begun, leaves, refusals;
} game;

static void submit(game *g, tac_rules *rules, const char *json, tac_id *spawned)
{
    tac_command parsed = parse_command(&g->arena, json);
    tac_rules_submit(rules, &parsed, spawned, NULL);
}

static void give_ball(void *context, uint32_t issuer, tac_role role, const char *name, tac_rules *rules)
{
    (void)issuer;
    game *g = context;
    if (role == TAC_ROLE_PLAYER && name && strcmp(name, "ada") == 0)
        submit(g, rules, "{'op': 'spawn', 'velocity': [0, -90, 0], " BALL "}", &g->ball);
}

static void count_step(void *context, const tac_world *world, tac_rules *rules)
{
    game *g = context;
    g->steps_begun++;
    if (tac_world_tick(world) == 0)
        submit(g, rules, "{'op': 'despawn', 'body': 'nothing'}", NULL);
}

static void keep_score(void *context, const tac_world *world, tac_rules *rules)
{
    game *g = context;
    tac_event event = {.size = sizeof event};
    if (tac_world_event_at(world, 0, &event) && event.body == g->ball)
        submit(g, rules, "{'op': 'set_data', 'key': 'score', 'value': 1}", NULL);
}

static void count_leave(void *context, uint32_t issuer, tac_rules *rules)
{
    (void)issuer;
    (void)rules;
    game *g = context;
    g->leaves++;
    if (g->server)
        tac_server_stop(g->server);
}

static void count_refusal(void *context, const tac_command *refused, const tac_error *error)
{
    game *g = context;
    g->refusals += refused->op == TAC_DESPAWN && error->status == TAC_ERROR_NOT_FOUND;
}

static tac_hooks hooks_of(game *g)
{
    return (tac_hooks){sizeof(tac_hooks), g,           count_step,    keep_score,
                       give_ball,         count_leave, count_refusal, NULL};
}

#define SMALL_WORLD "{'world': {'max_position': 4}, 'commands': []}"

static void what_hooks_submit_is_recorded_so_a_replay_needs_no_game_code(void **state)
{
    rig *r = *state;
    game g = {0};
    tac_hooks hooks = hooks_of(&g);
    r->room_config.hooks = &hooks;
    start_recording(r, SMALL_WORLD);
    caller *c = join(r, ", 'name': 'ada'");
    run_ticks(r, 5);
    hang_up(c);
    run_ticks(r, 1);
    assert_int_equal(g.ball, tac_make_id(TAC_SERVER_ISSUER, 1));
    assert_int_equal(g.steps_begun, 6);
    assert_int_equal(g.refusals, 1);
    assert_int_equal(g.leaves, 1);
    assert_string_equal(list_entries(&r->arena, r->folder),
                        "1 refused 1.1\n1 joined 2.0\n1 applied 1.2\n4 applied 1.3\n6 left 2.0\n");
    assert_int_equal(verify_recording(r->folder).checksum, tac_world_checksum(world_of(r)));
    tac_arena_free(&g.arena);
}

static void run_server(void *context)
{
    game *g = context;
    g->served = tac_server_run(g->server, NULL);
}

static void a_game_links_the_server_and_its_lockstep_clients_need_no_rules(void **state)
{
    rig *r = *state;
    game g = {0};
    tac_hooks hooks = hooks_of(&g);
    make_folder(r->folder);
    r->scene = parse_scene(SMALL_WORLD);
    r->config.port = 0;
    r->room_config.hooks = &hooks;
    r->room_config.scene = &r->scene;
    r->room_config.record_directory = r->folder;
    tac_error error;
    assert_ok(tac_server_create(&r->config, &g.server, &error), &error);
    assert_ok(tac_server_add_room(g.server, &r->room_config, &error), &error);
    uv_thread_t thread;
    assert_int_equal(uv_thread_create(&thread, run_server, &g), 0);

    tac_join wanted = tac_join_default();
    wanted.mode = TAC_MODE_LOCKSTEP;
    wanted.name = "ada";
    tac_client *client = NULL;
    assert_ok(tac_client_connect(tac_server_url(g.server, 0), &wanted, &client, &error), &error);
    const tac_session *session = tac_client_session(client);
    tac_notice notice = tac_notice_default();
    while (tac_session_tick(session) < 70 || tac_session_data(session, TAC_NO_ID, "score").number != TAC_ONE)
        assert_true(tac_client_poll(client, 60000, &notice) && notice.type != TAC_NOTICE_CLOSED);
    tac_client_close(client);

    uv_thread_join(&thread);
    tac_server_destroy(g.server);
    assert_int_equal(g.served, TAC_OK);
    assert_true(verify_recording(r->folder).position.sealed);
    tac_arena_free(&g.arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(what_hooks_submit_is_recorded_so_a_replay_needs_no_game_code),
        RIG_TEST(a_game_links_the_server_and_its_lockstep_clients_need_no_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
