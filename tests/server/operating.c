/* Settings, the log and the rotation of keys, as an operator meets them. */
#include "server/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/program.h"

/* `variables` is NAME=VALUE, with spaces between. They are set for this run alone. */
static outcome run_with(served *s, const char *variables, int status, const char *arguments)
{
    char *names[16];
    size_t count = 0;
    char *rest = tac_arena_text(&s->arena, variables, strlen(variables));
    for (char *name = strtok_r(rest, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        char *value = strchr(name, '=');
        *value++ = '\0';
        setenv(name, value, 1);
        names[count++] = name;
    }
    outcome result = run_tactus(&s->arena, arguments);
    while (count > 0)
        unsetenv(names[--count]);
    if (result.status != status)
        fail_msg("%s %s exited %d: %s", variables, arguments, result.status, result.err);
    return result;
}

static void a_flag_beats_a_variable_which_beats_the_file(void **state)
{
    served *s = *state;
    write_json("a.json", "{'port': 0, 'ticks': 2, 'keep_bodies': true, 'max_backlog': '1MiB', 'record': null,"
                         " 'allow_hosts': ['a.example', 'b.example'], 'max_rooms': 1e1}");
    assert_mentions(run_with(s, "TACTUS_TICKS=", 0, "serve --config a.json").err, "ran 2 ticks");
    assert_mentions(run_with(s, "TACTUS_TICKS=3 TACTUS_CONFIG=a.json", 0, "serve").err, "ran 3 ticks");
    assert_mentions(run_with(s, "TACTUS_TICKS=3", 0, "serve --config a.json --ticks 4").err, "ran 4 ticks");

    const char *listed =
        run_with(s, "TACTUS_TICKS=3", 0, "serve --config a.json --keep-bodies=false --print-settings").out;
    assert_mentions(listed, "ticks = 3 (from TACTUS_TICKS)\n");
    assert_mentions(listed, "keep_bodies = false (from --keep-bodies)\n");
    assert_mentions(listed, "allow_hosts = a.example,b.example (from a.json)\n");
    assert_mentions(listed, "max_rooms = 10 (from a.json)\n");
    assert_null(strstr(listed, "record"));

    write_json("a.json", "{'port': 0, 'ticks': 1, 'bind': '0.0.0.0', 'insecure': true}");
    assert_mentions(run_with(s, "TACTUS_INSECURE=false", 2, "serve --config a.json").err, "with no key");
}

static void a_file_reads_the_same_however_it_was_saved(void **state)
{
    served *s = *state;
    write_file("marked", BYTES("\xEF\xBB\xBF{\r\n\"port\": 5\r\n}"));
    write_file("wide", BYTES("\xFF\xFE{\0\"\0p\0o\0r\0t\0\"\0:\0\x35\0}\0"));
    assert_mentions(run_with(s, "", 0, "serve --print-settings --config marked").out, "port = 5 ");
    assert_mentions(run_with(s, "", 0, "serve --print-settings --config wide").out, "port = 5 ");
}

static void a_bad_setting_stops_it_by_name_and_source(void **state)
{
    served *s = *state;
    const char *const cases[][3] = {
        {"TACTUS_MAX_ROOM=4", "{}", "\"TACTUS_MAX_ROOM\" (did you mean \"TACTUS_MAX_ROOMS\"?)"},
        {"TACTUS_KEYS=secret", "{}", "did you mean \"TACTUS_KEY\"?"},
        {"TACTUS_MAX_ROOMS=0", "{}", "TACTUS_MAX_ROOMS: expected a whole number from 1"},
        {"TACTUS_PORT=many", "{}", "TACTUS_PORT: expected"},
        {"TACTUS_INSECURE=no", "{}", "TACTUS_INSECURE: takes no value but true or false"},
        {"TACTUS_LOG_FORMAT=jsno", "{}",
         "TACTUS_LOG_FORMAT: unknown value \"jsno\" (did you mean \"json\"?)"},
        {"TACTUS_SYNC_EVERY_TICK=1", "{}", "TACTUS_SYNC_EVERY_TICK: needs --record"},
        {"TACTUS_BIND=here", "{}", "TACTUS_BIND: cannot listen"},
        {"TACTUS_RECORD=a.json", "{}", "TACTUS_RECORD: cannot write in the folder"},
        {"TACTUS_RECORD=. TACTUS_SIGNING_KEY=lost", "{}", "TACTUS_SIGNING_KEY: lost: cannot open"},
        {"TACTUS_TOKEN_KEYS=lost", "{}", "TACTUS_TOKEN_KEYS: lost: cannot open"},
        {"TACTUS_IDENTITY=lost", "{}", "TACTUS_IDENTITY: lost: cannot open"},
        {"TACTUS_KEY_FILE=lost", "{}", "TACTUS_KEY_FILE: lost: cannot open"},
        {"TACTUS_KEY_FILE=lost TACTUS_KEY=secret", "{}", "TACTUS_KEY_FILE: cannot go with TACTUS_KEY"},
        {"", "{'max-rooms': 4}", "a.json: unknown setting \"max-rooms\" (did you mean \"max_rooms\"?)"},
        {"", "{'key': 'secret'}", "did you mean \"key_file\"?"},
        {"", "{'max_rooms': 1.5}", "a.json: max_rooms: expected a whole number"},
        {"", "{'port': -1}", "a.json: port: expected a whole number"},
        {"", "{'record': true}", "a.json: record: expected text"},
        {"", "{'insecure': []}", "a.json: insecure: expected true or false"},
        {"", "{'allow_hosts': ['a', 2]}", "a.json: allow_hosts[1]: expected"},
        {"", "{'grants': ['flying']}", "a.json: grants"},
        {"", "{'backend_key_file': 'lost'}", "a.json: backend_key_file: lost: cannot open"},
        {"", "{'config': 'a.json'}", "a.json: config: "},
        {"", "{'port': 1,\n'port': 2}", "line 2"},
        {"", "[]", "a.json: expected"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_json("a.json", cases[i][1]);
        outcome result = run_with(s, cases[i][0], 2, "serve --port 0 --ticks 1 --config a.json");
        assert_mentions(result.err, cases[i][2]);
        assert_null(strstr(result.err, "secret"));
    }
    assert_mentions(run_with(s, "", 2, "serve --config lost.json").err, "lost.json: cannot open");
}

static void variables_of_kubernetes_and_of_other_programs_are_passed_over(void **state)
{
    served *s = *state;
    outcome result =
        run_with(s,
                 "TACTUS_PORT=tcp://10.0.0.1:7777 TACTUS_WEB_PORT=udp://10.0.0.2:80 "
                 "TACTUS_SERVICE_HOST=10.0.0.1 TACTUS_SERVICE_PORT=7777 TACTUS_SERVICE_PORT_WEB=80 "
                 "TACTUS_PORT_7777_TCP=tcp://10.0.0.1:7777 TACTUS_PORT_7777_TCP_PORT=7777 "
                 "TACTUS_TOKEN=abc TACTUS_WARNINGS_AS_ERRORS=ON TACTUS_PATIENCE=1 TACTUS_ROUND=2",
                 0, "serve --print-settings");
    assert_string_equal(result.out, "print_settings = true (from --print-settings)\n");
    assert_string_equal(result.err, "");
    assert_mentions(
        run_with(s, "TACTUS_RECORD_DIRECTORY=a", 0, "serve --print-settings").err,
        "warning: unknown variable \"TACTUS_RECORD_DIRECTORY\" (did you mean \"TACTUS_RECORD\"?)");
}

static bool can_join(served *s, tac_role role, const char *key, const char *name)
{
    tac_join join = tac_join_default();
    join.role = role;
    join.key = key;
    join.name = name;
    join.timeout = PATIENCE;
    tac_client *client = NULL;
    tac_error error;
    tac_status status = tac_client_connect(s->url, &join, &client, &error);
    assert_true(status == TAC_OK || status == TAC_ERROR_FORBIDDEN);
    tac_client_close(client);
    return status == TAC_OK;
}

static const char *text_of(const json_t *entry, const char *key)
{
    const char *text = json_string_value(json_object_get(entry, key));
    return text ? text : "";
}

static void each_line_of_a_json_log_is_json_and_names_its_room(void **state)
{
    served *s = *state;
    serve(s, "--log-format json");
    assert_true(can_join(s, TAC_ROLE_PLAYER, NULL, "\",\"room\":\"x\\\xE2\x80\xA8 room y: "));
    kill(s->child, SIGTERM);
    const char *log = await_exit(s, 0);
    assert_null(strstr(log, "\xE2\x80\xA8"));
    json_t *entries = parse_lines(log);
    size_t joins = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        assert_int_equal(strlen(text_of(entry, "time")), strlen("2027-01-01T12:00:00.000Z"));
        if (!strstr(text_of(entry, "message"), "joined"))
            continue;
        joins++;
        assert_string_equal(text_of(entry, "level"), "info");
        assert_string_equal(text_of(entry, "room"), "default");
        assert_true(json_integer_value(json_object_get(entry, "client")) > 0);
        assert_mentions(text_of(entry, "message"), " room y: ");
    }
    assert_int_equal(joins, 1);
    json_decref(entries);
}

static void a_failure_to_start_is_json_too(void **state)
{
    served *s = *state;
    const char *const failures[] = {"serve --port 0 lost\xFF\n.json", "serve --port 0 --bind here"};
    for (size_t i = 0; i < COUNT_OF(failures); i++) {
        json_t *entries = parse_lines(run_with(s, "TACTUS_LOG_FORMAT=json", 2, failures[i]).err);
        assert_string_equal(text_of(json_array_get(entries, json_array_size(entries) - 1), "level"), "error");
        json_decref(entries);
    }
}

static void await_log(served *s, const char *text)
{
    enum { STEP = 50 }; /* ms */
    for (int waited = 0; !strstr(read_file(&s->arena, "server.log", NULL), text); waited += STEP) {
        assert_true(waited < PATIENCE);
        usleep(STEP * 1000);
    }
}

static void keys_follow_their_files_unless_that_would_open_the_server(void **state)
{
    served *s = *state;
    write_file("key", BYTES("one\n"));
    write_file("backend", BYTES("\xFF\xFE"
                                "b\0o\0s\0s\0\r\0\n\0")); /* as PowerShell writes it */
    serve(s, "--key-file key --backend-key-file backend");
    assert_true(can_join(s, TAC_ROLE_PLAYER, "one", NULL));

    write_file("key", BYTES("\xEF\xBB\xBFtwo\r\n"));
    write_file("backend", BYTES(""));
    await_log(s, "the key has changed");
    await_log(s, "the backend key stays as it was: backend: a key must be");
    assert_true(can_join(s, TAC_ROLE_PLAYER, "two", NULL));
    assert_false(can_join(s, TAC_ROLE_PLAYER, "one", NULL));
    assert_true(can_join(s, TAC_ROLE_BACKEND, "boss", NULL));

    write_file("backend", BYTES("two"));
    await_log(s, "both keys stay as they were");
    assert_false(can_join(s, TAC_ROLE_BACKEND, "two", NULL));

    assert_int_equal(unlink("key"), 0);
    write_file("backend", BYTES("chief"));
    await_log(s, "the backend key has changed");
    assert_true(can_join(s, TAC_ROLE_BACKEND, "chief", NULL));
    assert_false(can_join(s, TAC_ROLE_BACKEND, "boss", NULL));
    assert_false(can_join(s, TAC_ROLE_PLAYER, NULL, NULL));
}

static void a_key_in_a_variable_beats_the_file_of_settings_but_not_a_flag(void **state)
{
    served *s = *state;
    write_json("a.json", "{'key_file': 'lost'}");
    run_with(s, "TACTUS_KEY=secret", 0, "serve --port 0 --ticks 1 --config a.json");
    run_with(s, "TACTUS_KEY=secret", 2, "serve --port 0 --ticks 1 --key-file lost");
    write_file("key", BYTES("secret\n"));
    assert_mentions(
        run_with(s, "TACTUS_BACKEND_KEY=secret", 2, "serve --port 0 --ticks 1 --key-file - <key").err,
        "must differ");
}

/* The key comes through a pipe, so that the start cannot go on before the signal has been sent. */
static void a_signal_during_the_start_is_a_clean_stop(void **state)
{
    served *s = *state;
    assert_int_equal(mkfifo("key", 0600), 0);
    int output = launch(s, "--key-file key");
    int key = open("key", O_WRONLY);
    assert_int_equal(kill(s->child, SIGTERM), 0);
    assert_int_equal(write(key, BYTES("a long enough secret")), 20);
    close(key);
    await_exit(s, 0);
    close(output);
}

static void a_reader_of_the_log_that_stalls_holds_up_no_room(void **state)
{
    served *s = *state;
    assert_int_equal(mkfifo("server.log", 0600), 0);
    int log = open("server.log", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    serve(s, "");
    char text[4096] = "";
    for (size_t size = sizeof text; size > 0; size /= 2)
        while (write(log, text, size) > 0)
            continue;

    tac_client *client = connect_client(s, TAC_MODE_SNAPSHOTS);
    send_json(s, client, "{'op': 'spawn', " BALL "}");
    assert_int_equal(await_notice(client, TAC_NOTICE_ANSWER).error.status, TAC_OK);

    assert_int_equal(fcntl(log, F_SETFL, 0), 0);
    tac_buffer heard = {0};
    for (char byte = 0; !heard.bytes || !strstr((const char *)heard.bytes, "joined");) {
        assert_int_equal(read(log, &byte, 1), 1);
        if (!byte)
            continue;
        heard.size -= heard.size > 0;
        tac_buffer_append(&heard, (char[]){byte, 0}, 2);
    }
    tac_buffer_free(&heard);
    close(log);
}

static void it_may_be_started_with_its_standard_streams_closed(void **state)
{
    served *s = *state;
    s->has_no_streams = true;
    close(launch(s, "--ticks 2 --record ."));
    await_exit(s, 0);
    assert_int_equal(verify_recording(s->folder).last_tick, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_flag_beats_a_variable_which_beats_the_file),
        SERVER_TEST(a_file_reads_the_same_however_it_was_saved),
        SERVER_TEST(a_bad_setting_stops_it_by_name_and_source),
        SERVER_TEST(variables_of_kubernetes_and_of_other_programs_are_passed_over),
        SERVER_TEST(each_line_of_a_json_log_is_json_and_names_its_room),
        SERVER_TEST(a_failure_to_start_is_json_too),
        SERVER_TEST(keys_follow_their_files_unless_that_would_open_the_server),
        SERVER_TEST(a_key_in_a_variable_beats_the_file_of_settings_but_not_a_flag),
        SERVER_TEST(a_signal_during_the_start_is_a_clean_stop),
        SERVER_TEST(a_reader_of_the_log_that_stalls_holds_up_no_room),
        SERVER_TEST(it_may_be_started_with_its_standard_streams_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
