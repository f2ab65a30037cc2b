/* When a room gives receipts, and that they hold for its replays. */
#include "server/rig.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "cli/program.h"
#include "server/process.h"

static void start_signing(rig *r, uint64_t seconds)
{
    static char path[2 * PATH_SIZE];
    make_folder(r->folder);
    snprintf(path, sizeof path, "%s/key", r->folder);
    tac_buffer secret = {0}, half = {0};
    assert_int_equal(tac_key_generate(TAC_KEY_KIND_ED25519, &secret, &half, NULL), TAC_OK);
    write_file(path, secret.bytes, secret.size);
    tac_buffer_free(&secret);
    tac_buffer_free(&half);
    r->config.signing_key_file = path;
    r->config.receipt_seconds = seconds;
    r->room_config.record_directory = r->folder;
    start(r, NULL);
}

/* The next one, which must be genuine and be in the file as it now stands. */
static tac_receipt expect_receipt(rig *r, caller *c)
{
    const char *text = expect(c, TAC_MESSAGE_RECEIPT).text;
    tac_receipt receipt;
    assert_int_equal(tac_receipt_read(text, strlen(text), &receipt, NULL), TAC_OK);
    const tac_public_key key = tac_public_half(&r->hub.context.signing_key);
    assert_true(tac_receipt_is_signed_by(&receipt, &key));

    char path[PATH_SIZE];
    find_replays(r->folder, path);
    memory_file file = {0};
    file.bytes = (const uint8_t *)read_file(&r->arena, path, &file.left);
    const tac_replay_source source = memory_source(&file);
    tac_replay_part part;
    bool held = false;
    tac_replay_examine(&source, NULL, &receipt, &held, 1, &part);
    assert_true(held && part.verdict == TAC_VERDICT_VERIFIED);
    return receipt;
}

static void everyone_gets_the_same_receipt_at_each_interval_and_at_the_close(void **state)
{
    rig *r = *state;
    r->limits.silence_timeout = 60000;
    start_signing(r, 2);
    caller *callers[] = {join(r, ""), join(r, IN_LOCKSTEP)};
    run_ticks(r, 310);
    stop(r);
    static const uint64_t ticks[] = {120, 240, 310};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        const tac_receipt first = expect_receipt(r, callers[0]), second = expect_receipt(r, callers[1]);
        assert_int_equal(first.tick, ticks[i]);
        assert_memory_equal(first.signature, second.signature, TAC_SIGNATURE_SIZE);
    }
    expect_goodbye(callers[0], TAC_REASON_STOPPING, "stopping");
}

static void a_receipt_waits_until_the_disk_has_its_bytes(void **state)
{
    rig *r = *state;
    start_signing(r, 1);
    caller *c = join(r, "");
    r->room->is_syncing = true;
    run_ticks(r, 100);
    assert_int_equal(count_heard(c, TAC_MESSAGE_RECEIPT), 0);
    tac_room_sync(r->room);
    run_ticks(r, 1);
    assert_int_equal(expect_receipt(r, c).tick, 60);
}

static void a_leavers_receipt_covers_its_last_command_and_nothing_more_is_heard(void **state)
{
    rig *r = *state;
    start_signing(r, 0);
    caller *c = join(r, AS_BACKEND), *bystander = join(r, "");
    run_ticks(r, 7);
    command(c, "{'op': 'spawn', 'name': 'last', " BALL "}");
    say(c, "{'type': 'leave'}");
    command(c, "{'op': 'spawn', 'name': 'late', " BALL "}");
    run_ticks(r, 2);
    assert_int_equal(expect_applied(c).tick, 8);
    assert_int_equal(expect_receipt(r, c).tick, 8);
    expect_goodbye(c, TAC_REASON_LEFT, "left");
    assert_true(has_body(r, "last") && !has_body(r, "late"));
    assert_int_equal(count_heard(bystander, TAC_MESSAGE_RECEIPT), 0);
}

static void a_leaver_is_seen_off_in_a_pause_and_when_the_disk_hangs(void **state)
{
    rig *r = *state;
    start_signing(r, 0);
    caller *first = join(r, ""), *second = join(r, "");
    run_ticks(r, 7);
    tac_room_pause(r->room);
    say(first, "{'type': 'leave'}");
    run_ticks(r, 2);
    assert_int_equal(expect_receipt(r, first).tick, 7);
    expect_goodbye(first, TAC_REASON_LEFT, "left");

    say(second, "{'type': 'leave'}");
    pass_time(r, 2500);
    expect_goodbye(second, TAC_REASON_LEFT, "left");
}

static void a_leaver_who_hangs_up_is_not_waited_for(void **state)
{
    rig *r = *state;
    start_signing(r, 0);
    const char *secret = NULL;
    caller *c = join_resumably(r, "", &secret);
    say(c, "{'type': 'leave'}");
    hang_up(c);
    assert_int_equal(r->room->members.count, 0);

    say(join_resumably(r, "", &secret), "{'type': 'leave'}");
    c = resume(r, secret, "");
    run_ticks(r, 2);
    expect_receipt(r, c);
    expect_goodbye(c, TAC_REASON_LEFT, "left");
}

/* ---- The real program ---- */

#define SIGNING "--record . --signing-key key --no-websocket --rotate-seconds 1 --receipt-seconds 1"

static outcome verify_folder(served *s, int status, const char *flags)
{
    char line[4 * PATH_SIZE];
    size_t length = (size_t)snprintf(line, sizeof line, "verify --key key.pub --threads 2 %s", flags);
    DIR *folder = opendir(".");
    assert_non_null(folder);
    for (const struct dirent *entry; length < sizeof line && (entry = readdir(folder));)
        if (strstr(entry->d_name, ".replay"))
            length += (size_t)snprintf(line + length, sizeof line - length, " %s", entry->d_name);
    closedir(folder);
    return expect_exit(&s->arena, status, line);
}

static void keep_receipt(const char *path, const tac_client *client)
{
    const char *receipt = tac_session_receipt(tac_client_session(client));
    assert_non_null(receipt);
    write_file(path, receipt, strlen(receipt));
}

static void receipts_hold_across_parts_a_crash_and_a_stop(void **state)
{
    served *s = *state;
    expect_exit(&s->arena, 0, "token --new-signing-key key");
    serve(s, SIGNING);
    tac_client *client = connect_client(s, TAC_MODE_LOCKSTEP);
    send_json(s, client, "{'op': 'spawn', 'position': [0, 9, 0], " BALL "}");
    await_notice(client, TAC_NOTICE_RECEIPT);
    await_notice(client, TAC_NOTICE_TICK);
    tac_client_leave(client);
    assert_int_equal(await_notice(client, TAC_NOTICE_CLOSED).reason, TAC_REASON_LEFT);
    keep_receipt("before", client);
    assert_int_equal(kill(s->child, SIGKILL), 0);
    assert_int_equal(waitpid(s->child, NULL, 0), s->child);
    s->child = 0;

    serve(s, SIGNING);
    client = connect_client(s, TAC_MODE_SNAPSHOTS);
    expect_exit(&s->arena, 0, with_url(s, "bots ", " --count 2 --seconds 0.5 --receipts bots"));
    assert_int_equal(kill(s->child, SIGTERM), 0);
    await_notice(client, TAC_NOTICE_CLOSED);
    keep_receipt("after", client);
    await_exit(s, 0);

    assert_mentions(verify_folder(s, 0, "--receipt before").out, "parts follow one another, from tick 0");
    assert_mentions(verify_folder(s, 0, "--receipt bots --json").out,
                    "{\"receipt\": 2, \"verdict\": \"held\"");
    verify_folder(s, 0, "--receipt after");
}

static void a_key_that_cannot_sign_stops_the_start(void **state)
{
    served *s = *state;
    expect_exit(&s->arena, 0, "token --new-signing-key key");
    expect_exit(&s->arena, 0, "token --new-secret secret");
    static const char *const cases[][2] = {
        {"--signing-key key", "needs --record"},
        {"--record . --signing-key key.pub", "key.pub: holds only the public half"},
        {"--record . --signing-key secret", "expected one Ed25519 key"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char line[128];
        snprintf(line, sizeof line, "serve --port 0 --ticks 1 %s", cases[i][0]);
        assert_mentions(expect_exit(&s->arena, 2, line).err, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(everyone_gets_the_same_receipt_at_each_interval_and_at_the_close),
        RIG_TEST(a_receipt_waits_until_the_disk_has_its_bytes),
        RIG_TEST(a_leavers_receipt_covers_its_last_command_and_nothing_more_is_heard),
        RIG_TEST(a_leaver_is_seen_off_in_a_pause_and_when_the_disk_hangs),
        RIG_TEST(a_leaver_who_hangs_up_is_not_waited_for),
        SERVER_TEST(receipts_hold_across_parts_a_crash_and_a_stop),
        SERVER_TEST(a_key_that_cannot_sign_stops_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
