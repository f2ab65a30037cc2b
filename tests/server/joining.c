#include "server/rig.h"

static void a_bare_join_gets_a_plain_welcome_and_whole_snapshots(void **state)
{
    rig *r = *state;
    start(r, "{'world': {'tick_rate': 30}, 'commands': [" GROUND "]}");
    run_ticks(r, 3);
    caller *c = ask_to_join(r, ", 'a_later_field': [1]");
    tac_message welcome = expect(c, TAC_MESSAGE_WELCOME);
    assert_int_equal(welcome.mode, TAC_MODE_SNAPSHOTS);
    assert_int_equal(welcome.tick, 3);
    assert_int_equal(welcome.tick_rate, 30);
    assert_int_equal(welcome.next_id, (welcome.issuer << 32) + 1);
    for (uint64_t tick = 4; tick < 7; tick++) {
        run_ticks(r, 1);
        tac_message snapshot = expect(c, TAC_MESSAGE_SNAPSHOT);
        assert_int_equal(snapshot.spelling, TAC_PLAIN);
        assert_int_equal(snapshot.tick, tick);
        assert_int_equal(snapshot.checksum, tac_world_checksum(world_of(r)));
        const tac_node *ground = &tac_message_find(&snapshot, TAC_KEY_BODIES)->items[0];
        assert_string_equal(tac_node_find(ground, "name")->text, "ground");
        assert_string_equal(tac_node_find(ground, "type")->text, "static");
    }
}

static void issuers_are_never_reused(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *first = join(r, "");
    hang_up(first);
    run_ticks(r, 1);
    assert_true(first->issuer > TAC_SERVER_ISSUER);
    assert_int_equal(join(r, "")->issuer, first->issuer + 1);
}

static void another_protocol_version_is_named_whatever_its_fields(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = dial(r);
    say(c, "{'type': 'join', 'protocol': 2, 'mode': {'new': true}}");
    assert_int_equal(expect_goodbye(c, TAC_REASON_VERSION, "protocol 1, not 2").retry_after, 0);
}

static void expect_offer_of_snapshots(rig *r, const char *fields, const char *why)
{
    caller *c = ask_to_join(r, fields);
    tac_message welcome = expect(c, TAC_MESSAGE_WELCOME);
    assert_int_equal(welcome.mode, TAC_MODE_SNAPSHOTS);
    assert_mentions(welcome.text, why);
    run_ticks(r, 1);
    expect(c, TAC_MESSAGE_SNAPSHOT);
}

static void a_client_that_cannot_do_lockstep_is_told_why_and_gets_snapshots(void **state)
{
    rig *r = *state;
    r->config.key = "k";
    r->config.grants = 0;
    start(r, NULL);
    expect_offer_of_snapshots(r, ", 'key': 'k', 'mode': 'lockstep', 'physics_revision': 999",
                              "the client has 999");
    expect_offer_of_snapshots(
        r, ", 'key': 'k', 'mode': 'lockstep', 'physics_revision': " TEXT_OF(TAC_PHYSICS_REVISION),
        "feature level");
    expect_offer_of_snapshots(r, ", 'key': 'k'" IN_LOCKSTEP, "grant");
}

static void a_key_admits_players_and_only_the_backend_key_admits_backends(void **state)
{
    rig *r = *state;
    r->config.key = "open sesame";
    r->config.backend_key = "master";
    start(r, NULL);
    expect_goodbye(ask_to_join(r, ""), TAC_REASON_FORBIDDEN, "needs a key");
    expect_goodbye(ask_to_join(r, ", 'key': 'open sesam'"), TAC_REASON_FORBIDDEN, "wrong");
    expect_goodbye(ask_to_join(r, ", 'key': '', 'room': 'secret'"), TAC_REASON_FORBIDDEN, "wrong");
    expect_goodbye(ask_to_join(r, ", 'key': 'open sesame'" AS_BACKEND), TAC_REASON_FORBIDDEN, "backend key");
    join(r, ", 'key': 'open sesame'");
    join(r, ", 'key': 'master'" AS_BACKEND);
    assert_null(strstr(log_of(r), "sesam"));
}

static void an_unknown_room_is_named(void **state)
{
    rig *r = *state;
    start(r, NULL);
    expect_goodbye(ask_to_join(r, ", 'room': '../attic'"), TAC_REASON_NO_ROOM, "../attic");
}

static void rooms_keep_their_own_clients_and_ticks(void **state)
{
    rig *r = *state;
    start(r, NULL);
    tac_room_config config = tac_room_config_default();
    tac_room *second = NULL;
    assert_int_equal(tac_hub_add_room(&r->hub, &config, &second, NULL), TAC_ERROR_TAKEN);
    config.name = "../second";
    assert_int_equal(tac_hub_add_room(&r->hub, &config, &second, NULL), TAC_ERROR_INVALID);
    config.name = "second";
    assert_int_equal(tac_hub_add_room(&r->hub, &config, &second, NULL), TAC_OK);
    caller *here = join(r, "");
    caller *there = join(r, ", 'room': 'second'");
    run_ticks(r, 2);
    assert_int_equal(count_heard(here, TAC_MESSAGE_SNAPSHOT), 2);
    assert_int_equal(count_heard(there, TAC_MESSAGE_SNAPSHOT), 0);
}

static void a_ping_needs_no_key_and_leaves_no_trace(void **state)
{
    rig *r = *state;
    r->config.key = "k";
    start_recording(r, NULL);
    run_ticks(r, 2);
    size_t logged = r->log.size;
    caller *c = dial(r);
    say(c, "{'type': 'ping', 'echo': 77}");
    tac_message pong = expect(c, TAC_MESSAGE_PONG);
    assert_int_equal(pong.echo, 77);
    assert_int_equal(pong.tick, 2);
    say(c, "{'type': 'leave'}");
    hang_up(c);
    run_ticks(r, 2);
    assert_int_equal(r->log.size, logged);
    assert_string_equal(list_entries(&r->arena, r->folder), "");
}

static void a_bad_frame_closes_that_connection_alone(void **state)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *mention;
    } frames[] = {
        {BYTES("\0\0\0\0"), "empty"},
        {BYTES("\0\0\0\1\xc1"), "not MessagePack"},
        {BYTES("\0\0\0\1\x07"), "map"},
        {BYTES("\0\0\0\1\x80"), "type"},
        {BYTES("\0\0\0\2\x80\x80"), "ends after"},
        {BYTES("\0\0\0\5\xdd\0\x40\0\0"), "ends in the middle"},
        {BYTES("\0\0\0\x08\x81\xa4type\xa1\xff"), "UTF-8"},
        {BYTES("\0\0\0\x08\x81\xa4type\xa1z"), "found \"z\""},
        {BYTES("\0\0\0\x05\x82\0\x01\x03\x01"), "found \"join\""},
        {BYTES("\0\0\0\x05\x82\0\x03\x15\xff"), "sequence"},
    };
    rig *r = *state;
    start(r, NULL);
    caller *bystander = join(r, "");
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        caller *c = join(r, "");
        say_bytes(c, frames[i].bytes, frames[i].size);
        expect_goodbye(c, TAC_REASON_BAD_FRAME, frames[i].mention);
        run_ticks(r, 1);
    }
    assert_int_equal(count_heard(bystander, TAC_MESSAGE_SNAPSHOT), COUNT_OF(frames));
}

static void http_and_commands_before_a_join_are_closed(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *browser = dial(r);
    say_bytes(browser, BYTES("POST / HTTP/1.1\r\n\r\n"));
    expect_goodbye(browser, TAC_REASON_BAD_FRAME, "HTTP");
    caller *hasty = dial(r);
    command(hasty, "{'op': 'spawn', " BALL "}");
    expect_goodbye(hasty, TAC_REASON_BAD_FRAME, "expected join");
}

static void a_name_cannot_forge_a_log_line(void **state)
{
    rig *r = *state;
    start(r, NULL);
    join(r, ", 'name': 'eve\\nroom default: halted \\u001b[2J %s'");
    assert_mentions(log_of(r), "\"eve\\x0aroom default: halted \\x1b[2J %s\"\n");
    assert_ptr_equal(strchr(log_of(r), '\n'), strrchr(log_of(r), '\n'));
}

static void snapshots_come_at_the_rate_asked_for(void **state)
{
    rig *r = *state;
    start(r, NULL);
    caller *c = join(r, ", 'snapshot_rate': 20");
    run_ticks(r, 60);
    assert_int_equal(count_heard(c, TAC_MESSAGE_SNAPSHOT), 1 + 20);
}

static void snapshots_build_on_the_last_acknowledgement_until_it_is_too_old(void **state)
{
    rig *r = *state;
    start(r, "{'commands': [" GROUND "]}");
    caller *c = join(r, "");
    run_ticks(r, 2);
    say(c, "{'type': 'ack', 'tick': 2}");
    say(c, "{'type': 'ack', 'tick': 1}");
    say(c, "{'type': 'ack', 'tick': 900}");
    count_heard(c, TAC_MESSAGE_SNAPSHOT);
    for (uint64_t age = 1; age <= 241; age++) {
        run_ticks(r, 1);
        tac_message snapshot = expect(c, TAC_MESSAGE_SNAPSHOT);
        assert_int_equal(snapshot.base, age <= 240 ? 2 : 0);
        assert_int_equal(tac_message_find(&snapshot, TAC_KEY_BODIES) == NULL, age <= 240);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_bare_join_gets_a_plain_welcome_and_whole_snapshots),
        RIG_TEST(issuers_are_never_reused),
        RIG_TEST(another_protocol_version_is_named_whatever_its_fields),
        RIG_TEST(a_client_that_cannot_do_lockstep_is_told_why_and_gets_snapshots),
        RIG_TEST(a_key_admits_players_and_only_the_backend_key_admits_backends),
        RIG_TEST(an_unknown_room_is_named),
        RIG_TEST(rooms_keep_their_own_clients_and_ticks),
        RIG_TEST(a_ping_needs_no_key_and_leaves_no_trace),
        RIG_TEST(a_bad_frame_closes_that_connection_alone),
        RIG_TEST(http_and_commands_before_a_join_are_closed),
        RIG_TEST(a_name_cannot_forge_a_log_line),
        RIG_TEST(snapshots_come_at_the_rate_asked_for),
        RIG_TEST(snapshots_build_on_the_last_acknowledgement_until_it_is_too_old),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
