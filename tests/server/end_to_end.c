/* The real program, real sockets and the C client. Tests wait for what they expect and never for a time. */
#include "server/process.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/program.h"

static void play_a_ball(served *s, tac_client *client, int x)
{
    char json[256];
    snprintf(json, sizeof json, "{'op': 'spawn', 'position': [%d, 2, -8], 'mass': 20, " BALL "}", x);
    tac_command push =
        parse_command(&s->arena, "{'op': 'apply_impulse', 'body': 1, 'impulse': [0, 0, -200]}");
    push.body.id = tac_client_next_id(client);
    send_json(s, client, json);
    assert_int_equal(tac_client_send(client, &push, NULL, NULL, NULL), TAC_OK);
    assert_int_equal(await_notice(client, TAC_NOTICE_ANSWER).id, push.body.id);
    assert_int_equal(await_notice(client, TAC_NOTICE_ANSWER).error.status, TAC_OK);
}

static void await_tick(tac_client *client, uint64_t tick)
{
    while (tac_session_tick(tac_client_session(client)) < tick)
        await_notice(client, TAC_NOTICE_TICK);
}

static void read_to_the_end(tac_client *client)
{
    tac_notice notice = await_notice(client, TAC_NOTICE_CLOSED);
    assert_int_equal(notice.reason, TAC_REASON_STOPPING);
    assert_int_equal(notice.error.status, TAC_OK);
    assert_int_equal(tac_client_descriptor(client), -1);
}

static void assert_same_poses(const tac_session *exact, const tac_session *rounded)
{
    enum { MOST = 64 };
    tac_id ids[2][MOST];
    float poses[2][MOST * TAC_FLOATS_PER_POSE];
    uint32_t count = tac_session_read_poses(exact, ids[0], poses[0], MOST);
    assert_int_equal(count, tac_session_body_count(exact));
    assert_int_equal(tac_session_read_poses(rounded, ids[1], poses[1], MOST), count);
    assert_memory_equal(ids[0], ids[1], count * sizeof(tac_id));
    for (uint32_t i = 0; i < count * TAC_FLOATS_PER_POSE; i++)
        assert_float_equal(poses[0][i], poses[1][i], 0.0005F);
}

static void both_modes_and_late_joiners_end_on_the_checksum_of_the_sealed_replay(void **state)
{
    served *s = *state;
    serve(s, "--record . --silence-timeout 600000 --max-send-delay 600000");
    for (int round = 0; round < 2; round++) {
        play_a_ball(s, connect_client(s, TAC_MODE_LOCKSTEP), 2 * round - 1);
        play_a_ball(s, connect_client(s, TAC_MODE_SNAPSHOTS), 4 * round - 2);
        tac_client *last = s->clients[s->client_count - 1];
        await_tick(last, await_notice(last, TAC_NOTICE_TICK).tick + 45);
    }
    kill(s->child, SIGTERM);
    for (size_t i = 0; i < 4; i++)
        read_to_the_end(s->clients[i]);
    assert_mentions(await_exit(s, 0), "99th percentile");

    tac_replay_report report = verify_recording(s->folder);
    assert_true(report.position.sealed);
    assert_int_equal(report.joins, 4);
    assert_int_equal(report.applied, 8);
    for (size_t i = 0; i < 4; i += 2)
        assert_int_equal(tac_world_checksum(tac_session_world(tac_client_session(s->clients[i]))),
                         report.checksum);
    assert_int_equal(tac_session_tick(tac_client_session(s->clients[3])), report.last_tick);
    assert_same_poses(tac_client_session(s->clients[0]), tac_client_session(s->clients[3]));
    char path[PATH_SIZE], arguments[2 * PATH_SIZE];
    find_replays(".", path);
    snprintf(arguments, sizeof arguments, "verify %s", path);
    expect_exit(&s->arena, 0, arguments);
}

static void a_corrupted_world_is_reported_at_that_tick_and_only_by_that_client(void **state)
{
    served *s = *state;
    serve(s, "");
    tac_client *victim = connect_client(s, TAC_MODE_LOCKSTEP);
    tac_client *witness = connect_client(s, TAC_MODE_LOCKSTEP);
    await_tick(victim, 10);
    tac_world *world = (tac_world *)tac_session_world(tac_client_session(victim));
    uint64_t corrupted = tac_world_tick(world) + 1;
    tac_command nudge =
        parse_command(&s->arena, "{'op': 'apply_impulse', 'body': 'ball 1', 'impulse': [1e-6, 0, 0]}");
    assert_int_equal(tac_world_apply(world, &nudge, NULL, NULL), TAC_OK);

    tac_notice notice = await_notice(victim, TAC_NOTICE_DESYNC);
    assert_int_equal(notice.error.status, TAC_ERROR_DESYNC);
    assert_int_equal(notice.tick, corrupted);
    assert_mentions(notice.error.message, "desync at tick");
    assert_mentions(notice.error.field, "body(24).");
    await_tick(victim, corrupted + 30);
    await_tick(witness, corrupted + 5);
}

static void expect_closed(const served *s, const void *bytes, size_t size, tac_reason reason)
{
    int socket = connect_raw(s);
    transcript heard = {0};
    write_raw(socket, bytes, size);
    assert_int_equal(await_message(socket, &heard, TAC_MESSAGE_GOODBYE).reason, reason);
    char byte;
    assert_int_equal(recv(socket, &byte, 1, 0), 0);
    close(socket);
    free_transcript(&heard);
}

static void bad_frames_close_their_own_sockets_while_others_play(void **state)
{
    served *s = *state;
    serve(s, "");
    tac_client *player = connect_client(s, TAC_MODE_LOCKSTEP);
    expect_closed(s, BYTES("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"), TAC_REASON_BAD_FRAME);
    expect_closed(s, BYTES("\0\0\0\5\xdd\0\x40\0\0"), TAC_REASON_BAD_FRAME);
    static const uint8_t huge[200000] = {0x7F};
    expect_closed(s, huge, sizeof huge, TAC_REASON_TOO_LARGE);
    int abrupt = connect_raw(s);
    write_raw(abrupt, BYTES("\0\0\1\0half"));
    close(abrupt);

    send_json(s, player, "{'op': 'despawn', 'body': 'ground'}");
    tac_notice refusal = await_notice(player, TAC_NOTICE_ANSWER);
    assert_int_equal(refusal.error.status, TAC_ERROR_FORBIDDEN);
    assert_error(&refusal.error, "body", "not yours");
    play_a_ball(s, player, 0);
    kill(s->child, SIGINT);
    read_to_the_end(player);
    await_exit(s, 0);
}

static void a_client_that_never_reads_delays_nobody_and_is_dropped(void **state)
{
    served *s = *state;
    serve(s, "--max-send-delay 300 --silence-timeout 600000");
    tac_client *player = connect_client(s, TAC_MODE_LOCKSTEP);
    int stalled = connect_raw(s);
    write_json_frame(stalled, "{'type': 'join', 'protocol': 1}");
    write_json_frame(
        stalled,
        "{'type': 'command', 'command': {'op': 'spawn', 'name': 'sign', 'position': [0, 9, 0], " BALL "}}");
    const tac_session *session = tac_client_session(player);
    tac_body_info sign = tac_body_info_default();
    while (!tac_session_find_body(session, (tac_ref){.name = "sign"}, &sign))
        await_notice(player, TAC_NOTICE_TICK);
    while (tac_session_find_body(session, (tac_ref){.name = "sign"}, &sign))
        await_notice(player, TAC_NOTICE_TICK);
    close(stalled);
    kill(s->child, SIGTERM);
    read_to_the_end(player);
    assert_mentions(await_exit(s, 0), "300 ms behind in reading");
}

static void a_flood_is_read_in_stages_and_answered_in_full(void **state)
{
    enum { FLOOD = 12000 };
    served *s = *state;
    serve(s, "--max-send-queue 2MiB --command-burst 1 --max-send-delay 600000");
    tac_buffer flood = {0};
    append_frame(&flood, "{'type': 'join', 'protocol': 1, 'snapshot_rate': 1}");
    for (int i = 0; i < FLOOD; i++)
        append_frame(&flood, "{'type': 'command', 'command': {'op': 'despawn', 'body': 'nobody'}}");
    int socket = connect_raw(s);
    transcript heard = {0};
    size_t sent = 0;
    for (int i = 0; i < FLOOD; i++) {
        ssize_t count = send(socket, flood.bytes + sent, flood.size - sent, MSG_DONTWAIT | MSG_NOSIGNAL);
        sent += count > 0 ? (size_t)count : 0;
        await_message(socket, &heard, TAC_MESSAGE_ANSWER);
    }
    close(socket);
    free_transcript(&heard);
    tac_buffer_free(&flood);
}

static void a_killed_server_leaves_every_announced_tick(void **state)
{
    served *s = *state;
    serve(s, "--record .");
    tac_client *client = connect_client(s, TAC_MODE_LOCKSTEP);
    await_tick(client, 10);
    kill(s->child, SIGKILL);
    tac_notice notice = await_notice(client, TAC_NOTICE_CLOSED);
    assert_int_equal(notice.error.status, TAC_ERROR_SYSTEM);

    char path[PATH_SIZE];
    find_replays(".", path);
    memory_file file;
    file.bytes = (const uint8_t *)read_file(&s->arena, path, &file.left);
    tac_replay_source source = memory_source(&file);
    tac_replay_report report = tac_replay_report_default();
    assert_true(tac_replay_verify(&source, NULL, &report) == TAC_VERDICT_VERIFIED || report.position.torn);
    assert_true(report.last_tick >= notice.tick);
}

static void the_example_client_throws_its_ball(void **state)
{
    served *s = *state;
    serve(s, "");
    pid_t child = fork();
    if (child == 0) {
        if (freopen("example.out", "w", stdout))
            execl(EXAMPLE_CLIENT, EXAMPLE_CLIENT, s->url, (char *)NULL);
        _exit(127);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_mentions(read_file(&s->arena, "example.out", NULL), ", y ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(both_modes_and_late_joiners_end_on_the_checksum_of_the_sealed_replay),
        SERVER_TEST(a_corrupted_world_is_reported_at_that_tick_and_only_by_that_client),
        SERVER_TEST(bad_frames_close_their_own_sockets_while_others_play),
        SERVER_TEST(a_client_that_never_reads_delays_nobody_and_is_dropped),
        SERVER_TEST(a_flood_is_read_in_stages_and_answered_in_full),
        SERVER_TEST(a_killed_server_leaves_every_announced_tick),
        SERVER_TEST(the_example_client_throws_its_ball),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
