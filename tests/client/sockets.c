#include "server/process.h"

#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

static void bad_addresses_are_refused_before_connecting(void **state)
{
    (void)state;
    const char *const urls[] = {
        "",           "tcp://",      "https://127.0.0.1",        "ws://127.0.0.1/a\r\nCookie: b",
        "127.0.0.1:", "127.0.0.1:0", "127.0.0.1:65536",          "127.0.0.1:7x",
        "[::1",       "::1",         "tcp://127.0.0.1:7777/room"};
    for (size_t i = 0; i < COUNT_OF(urls); i++) {
        tac_client *client = NULL;
        tac_error error;
        assert_int_equal(tac_client_open(urls[i], NULL, &client, &error), TAC_ERROR_INVALID);
        assert_mentions(error.message, "tcp://127.0.0.1:7777");
        assert_null(client);
    }
}

static void a_port_where_nothing_listens_gives_a_clear_error(void **state)
{
    (void)state;
    int reserved = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    assert_int_equal(bind(reserved, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(reserved, (struct sockaddr *)&address, &size), 0);
    char url[32];
    snprintf(url, sizeof url, "127.0.0.1:%u", (unsigned)ntohs(address.sin_port));
    tac_client *client = NULL;
    tac_error error;
    assert_int_equal(tac_client_connect(url, NULL, &client, &error), TAC_ERROR_SYSTEM);
    assert_mentions(error.message, "cannot connect");
    close(reserved);
}

static tac_notice await_in_own_loop(tac_client *client, tac_notice_type type)
{
    for (tac_notice notice = tac_notice_default();;) {
        while (tac_client_poll(client, 0, &notice))
            if (notice.type == type)
                return notice;
        assert_int_not_equal(notice.type, TAC_NOTICE_CLOSED);
        struct pollfd watched = {.fd = (int)tac_client_descriptor(client),
                                 .events = tac_client_wants_to_write(client) ? POLLIN | POLLOUT : POLLIN};
        assert_int_equal(poll(&watched, 1, PATIENCE), 1);
    }
}

/* About five megabytes, which no socket takes in one piece. */
static tac_command make_large_batch(tac_arena *arena)
{
    enum { BODIES = 1000, SHAPES = 60 };
    tac_shape *shapes = tac_arena_take(arena, SHAPES, sizeof *shapes);
    for (int i = 0; i < SHAPES; i++) {
        shapes[i] = tac_shape_default(TAC_BOX);
        shapes[i].half_extents = (tac_vec3){TAC_ONE, TAC_ONE, TAC_ONE};
        shapes[i].position = (tac_vec3){TAC_ONE, TAC_WHOLE(100 + 3 * i), TAC_ONE};
        shapes[i].density = shapes[i].friction = shapes[i].restitution = TAC_ONE;
    }
    tac_command *spawns = tac_arena_take(arena, BODIES, sizeof *spawns);
    for (int i = 0; i < BODIES; i++) {
        spawns[i] = tac_command_default(TAC_SPAWN);
        spawns[i].spawn.type = TAC_STATIC;
        spawns[i].spawn.position.x = TAC_WHOLE(3 * i);
        spawns[i].spawn.shapes = shapes;
        spawns[i].spawn.shape_count = SHAPES;
    }
    tac_command batch = tac_command_default(TAC_BATCH);
    batch.batch = (tac_batch){spawns, BODIES};
    return batch;
}

static void a_loop_of_the_users_own_moves_messages_of_megabytes_both_ways(void **state)
{
    served *s = *state;
    serve(s, "--silence-timeout 600000 --max-send-delay 600000");
    tac_join join = tac_join_default();
    join.mode = TAC_MODE_LOCKSTEP;
    join.role = TAC_ROLE_BACKEND;
    join.timeout = PATIENCE;
    assert_int_equal(tac_client_open(s->url, &join, &s->clients[s->client_count++], NULL), TAC_OK);
    tac_client *client = s->clients[0];
    await_in_own_loop(client, TAC_NOTICE_TICK);
    uint32_t bodies = tac_session_body_count(tac_client_session(client));

    tac_command batch = make_large_batch(&s->arena);
    tac_error error;
    assert_ok(tac_client_send(client, &batch, NULL, NULL, &error), &error);
    tac_notice answer = await_in_own_loop(client, TAC_NOTICE_ANSWER);
    assert_ok(answer.error.status, &answer.error);
    assert_int_equal(await_in_own_loop(client, TAC_NOTICE_TICK).tick, answer.tick);
    assert_int_equal(tac_session_body_count(tac_client_session(client)), bodies + 1000);
    assert_true(tac_session_bytes_received(tac_client_session(client)) > 4 << 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(bad_addresses_are_refused_before_connecting),
        SERVER_TEST(a_port_where_nothing_listens_gives_a_clear_error),
        SERVER_TEST(a_loop_of_the_users_own_moves_messages_of_megabytes_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
