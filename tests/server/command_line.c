/* serve, ping and bots as a user runs them. */
#include "server/process.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/program.h"

static void expect_failure(served *s, int status, const char *arguments, const char *mention)
{
    assert_mentions(expect_exit(&s->arena, status, arguments).err, mention);
}

static void serve_stops_after_its_ticks_and_keeps_earlier_replays(void **state)
{
    served *s = *state;
    write_json("scene.json",
               "{'commands': [{'op': 'spawn', " BALL "}, {'tick': 3, 'op': 'despawn', 'body': 1}]}");
    for (int i = 0; i < 2; i++)
        assert_mentions(expect_exit(&s->arena, 0, "serve scene.json --port 0 --ticks 5 --record .").err,
                        "ran 5 ticks");
    char path[PATH_SIZE], checksum[32];
    assert_int_equal(find_replays(".", path), 2);
    tac_replay_report report = verify_recording(".");
    assert_int_equal(report.last_tick, 5);
    snprintf(checksum, sizeof checksum, "%016llx", (unsigned long long)report.checksum);
    assert_mentions(expect_exit(&s->arena, 0, "run scene.json --ticks 5 --json").out, checksum);
}

static void serve_names_what_is_wrong_with_its_input(void **state)
{
    served *s = *state;
    write_json("bad.json", "{'commands': [{'op': 'spawn', 'mas': 1}]}");
    write_file("empty", "\n", 1);
    expect_failure(s, 2, "serve bad.json --port 0", "bad.json: commands[0]");
    expect_failure(s, 2, "serve --port 0 --ticks 1 --bind 0.0.0.0", "--insecure");
    expect_failure(s, 2, "serve --port 0 --ticks 1 --bind ::", "--insecure");
    expect_failure(s, 2, "serve --port 0 --bind here", "numeric address");
    expect_failure(s, 2, "serve --port 0 --key-file missing", "missing");
    expect_failure(s, 2, "serve --port 0 --key-file empty", "a key must be");
    expect_failure(s, 2, "serve --port 0 --grants lockstep,flying", "--grants");
    write_file("key", "secret", 6);
    expect_failure(s, 2, "serve --port 0 --ticks 1 --key-file key --backend-key-file key", "must differ");
    expect_failure(s, 2, "serve --port 0 --ticks 1 --grants none", "--key-file");
    expect_failure(s, 2, "serve --port 0 --ticks 1 --sync-every-tick", "needs --record");
    expect_failure(s, 2, "serve --port 0 --ticks 1 --record-if-able", "needs --record");
    expect_exit(&s->arena, 0, "serve --port 0 --ticks 1 --grants none --key-file key");
    expect_failure(s, 2, "serve --port 0 --record empty/replays", "empty/replays");
    expect_failure(s, 2, "serve --port 0 --max-depth 33", "--max-depth");

    serve(s, "");
    char arguments[64];
    snprintf(arguments, sizeof arguments, "serve --port %u", (unsigned)s->port);
    expect_failure(s, 2, arguments, "address already in use");
}

static void run_replaces_a_replay_only_once_its_server_has_stopped(void **state)
{
    served *s = *state;
    write_json("scene.json", "{}");
    serve(s, "--record .");
    char path[PATH_SIZE], arguments[PATH_SIZE + 64];
    find_replays(".", path);
    snprintf(arguments, sizeof arguments, "run scene.json --ticks 1 --record %s", path);
    expect_failure(s, 2, arguments, "another process is recording");
    kill(s->child, SIGTERM);
    await_exit(s, 0);
    assert_true(verify_recording(".").position.sealed);
    expect_exit(&s->arena, 0, arguments);
    assert_int_equal(verify_recording(".").last_tick, 1);
}

static void ping_passes_only_while_a_server_answers_and_ticks(void **state)
{
    served *s = *state;
    setenv("TACTUS_KEY", "secret", 1);
    serve(s, "");
    unsetenv("TACTUS_KEY");
    assert_mentions(expect_exit(&s->arena, 0, with_url(s, "ping ", " --timeout 60000")).out, "at tick");
    kill(s->child, SIGSTOP);
    expect_failure(s, 1, with_url(s, "ping ", " --timeout 50"), "sent nothing");
    kill(s->child, SIGCONT);
    kill(s->child, SIGTERM);
    assert_null(strstr(await_exit(s, 0), "127.0.0.1"));
    expect_failure(s, 2, "ping https://127.0.0.1", "tcp");
}

static void ping_fails_on_a_halted_room(void **state)
{
    served *s = *state;
    write_json("crowded.json", "{'world': {'max_contacts': 1}, 'commands': [" GROUND ", {'op': 'spawn', " BALL
                               "}, {'op': 'spawn', " BALL "}]}");
    serve(s, "crowded.json");
    expect_failure(s, 1, with_url(s, "ping ", " --timeout 60000"), "halted");
}

static void expect_bots_to_play(served *s, const char *flags)
{
    json_t *lines = parse_lines(expect_exit(&s->arena, 0, with_url(s, "bots ", flags)).out);
    const json_t *totals = json_array_get(lines, 0);
    assert_int_equal(json_integer_value(json_object_get(totals, "clients")), 3);
    const char *const counted[] = {"ticks", "commands_applied", "checksums_checked", "kbit_per_client"};
    for (size_t i = 0; i < COUNT_OF(counted); i++)
        assert_true(json_number_value(json_object_get(totals, counted[i])) > 0);
    const char *const none[] = {"desyncs", "disconnects", "commands_refused"};
    for (size_t i = 0; i < COUNT_OF(none); i++)
        assert_true(json_is_integer(json_object_get(totals, none[i])) &&
                    json_integer_value(json_object_get(totals, none[i])) == 0);
    json_decref(lines);
}

static void bots_play_in_both_modes_with_a_key_from_a_file_or_the_environment(void **state)
{
    served *s = *state;
    write_file("key", BYTES("open sesame\r\n"));
    serve(s, "--key-file key");
    expect_failure(s, 2, with_url(s, "bots ", ""), "needs a key");
    expect_bots_to_play(s, " --count 3 --seconds 1.5 --json --key-file key");
    setenv("TACTUS_KEY", "open sesame", 1);
    expect_bots_to_play(s, " --count 3 --seconds 1.5 --json --mode snapshots");
}

static void bots_that_are_turned_away_fail_the_run(void **state)
{
    served *s = *state;
    serve(s, "--max-room-clients 1");
    outcome result = expect_exit(&s->arena, 1, with_url(s, "bots ", " --count 2 --seconds 1.5 --json"));
    assert_mentions(result.out, "\"disconnects\": 1");
    assert_mentions(result.err, "the room is full");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(serve_stops_after_its_ticks_and_keeps_earlier_replays),
        SERVER_TEST(serve_names_what_is_wrong_with_its_input),
        SERVER_TEST(run_replaces_a_replay_only_once_its_server_has_stopped),
        SERVER_TEST(ping_passes_only_while_a_server_answers_and_ticks),
        SERVER_TEST(ping_fails_on_a_halted_room),
        SERVER_TEST(bots_play_in_both_modes_with_a_key_from_a_file_or_the_environment),
        SERVER_TEST(bots_that_are_turned_away_fail_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
