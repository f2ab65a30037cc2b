/* The client's session against the real server's logic, with no sockets and on the rig's clock. */
#include "server/rig.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <tactus/internal/documents.h>
#include <tactus/internal/snapshot.h>
#include <tactus/session.h>

typedef struct pair {
    rig *r;
    caller *c;
    tac_session *session;
} pair;

static int make_pair(void **state)
{
    pair *p = calloc(1, sizeof *p);
    *state = p;
    void *made = NULL;
    if (!p || make_rig(&made) != 0)
        return -1;
    p->r = made;
    return 0;
}

static int free_pair(void **state)
{
    pair *p = *state;
    tac_session_destroy(p->session);
    free_rig(&(void *){p->r});
    free(p);
    return 0;
}

#define PAIR_TEST(test) cmocka_unit_test_setup_teardown(test, make_pair, free_pair)

static uint64_t now_of(const pair *p)
{
    return p->r->hub.context.now / TAC_MILLISECOND;
}

static void deliver(pair *p)
{
    tac_bytes output = tac_session_output(p->session);
    say_bytes(p->c, output.bytes, output.size);
    tac_session_sent(p->session, output.size);
    tac_outbox_take(&p->c->peer->outbox, &p->c->heard.bytes, SIZE_MAX);
}

/* Runs ticks until it comes. */
static tac_notice await(pair *p, tac_notice_type type)
{
    transcript *heard = &p->c->heard;
    tac_notice notice = tac_notice_default();
    for (int ticks = 0; notice.type != type;) {
        assert_int_not_equal(notice.type, TAC_NOTICE_CLOSED);
        deliver(p);
        tac_bytes input = {heard->bytes.bytes + heard->read, heard->bytes.size - heard->read};
        bool told = tac_session_receive(p->session, &input, now_of(p), &notice);
        heard->read = heard->bytes.size - input.size;
        assert_true(told || ticks++ < 1000);
        if (!told)
            run_ticks(p->r, 1);
    }
    return notice;
}

static void open_session(pair *p, const tac_join *join)
{
    tac_session_destroy(p->session);
    assert_int_equal(tac_session_create(join, now_of(p), &p->session, NULL), TAC_OK);
    p->c = dial(p->r);
}

static void join_in(pair *p, tac_mode mode)
{
    tac_join join = tac_join_default();
    join.mode = mode;
    join.resynchronise = false;
    open_session(p, &join);
    assert_int_equal(await(p, TAC_NOTICE_JOINED).error.status, TAC_OK);
    assert_int_equal(tac_session_mode(p->session), mode);
}

static tac_status send_at(pair *p, uint64_t tick, const char *json, tac_error *error)
{
    tac_command parsed = parse_command(&p->r->arena, json);
    tac_timing timing = tac_timing_default();
    timing.tick = tick;
    return tac_session_send(p->session, &parsed, &timing, NULL, error);
}

static void a_late_joiner_reads_the_same_bodies_shapes_and_data_in_both_modes(void **state)
{
    pair *p = *state;
    start(p->r, "{'commands': [" GROUND
                ", {'op': 'spawn', 'name': 'lift', 'type': 'kinematic', 'position': [0, 2, 0],"
                "'velocity': [0, 0, -6], 'shapes': [{'type': 'capsule', 'radius': 1, 'half_height': 2}]},"
                "{'tick': 2, 'op': 'set_data', 'body': 'lift', 'key': 'team', 'value': 'red'}]}");
    run_ticks(p->r, 5);
    for (tac_mode mode = TAC_MODE_SNAPSHOTS; mode <= TAC_MODE_LOCKSTEP; mode++) {
        join_in(p, mode);
        await(p, TAC_NOTICE_TICK);
        tac_notice tick = await(p, TAC_NOTICE_TICK);
        assert_int_equal(tick.checksum, tac_world_checksum(world_of(p->r)));
        assert_int_equal(tac_session_world(p->session) != NULL, mode == TAC_MODE_LOCKSTEP);

        tac_body_info lift = tac_body_info_default();
        tac_shape shape = tac_shape_default(TAC_SPHERE);
        assert_true(tac_session_find_body(p->session, (tac_ref){.name = "lift"}, &lift));
        assert_int_equal(lift.type, TAC_KINEMATIC);
        assert_true(tac_session_shape_at(p->session, lift.id, 0, &shape));
        assert_true(shape.type == TAC_CAPSULE && shape.half_height == TAC_WHOLE(2));
        assert_false(tac_session_shape_at(p->session, lift.id, 1, &shape));
        assert_string_equal(tac_session_data(p->session, lift.id, "team").text, "red");
        assert_int_equal(tac_session_data(p->session, TAC_NO_ID, "team").type, TAC_VALUE_NONE);

        float poses[2 * TAC_FLOATS_PER_POSE];
        assert_int_equal(tac_session_read_poses(p->session, NULL, poses, 1), 1);
        assert_int_equal(tac_session_read_poses(p->session, NULL, poses, 2), 2);
        assert_float_equal(poses[7 + 2], -0.1F * (float)tick.tick, 0.0005F);
        assert_float_equal(poses[7 + 6], 1, 0);
    }
}

static void events_reach_both_modes_with_their_tick(void **state)
{
    pair *p = *state;
    start(p->r, "{'world': {'max_position': 10}, 'commands': []}");
    for (tac_mode mode = TAC_MODE_SNAPSHOTS; mode <= TAC_MODE_LOCKSTEP; mode++) {
        join_in(p, mode);
        tac_id id = tac_session_next_id(p->session);
        uint64_t tick = p->r->room->tick + 5;
        send_at(p, tick, "{'op': 'spawn', 'name': 'dart', 'velocity': [400, 0, 0], " BALL "}", NULL);
        tac_notice answer = await(p, TAC_NOTICE_ANSWER);
        assert_true(answer.id == id && answer.tick == tick && answer.sequence == 1);
        tac_notice notice = await(p, TAC_NOTICE_EVENT);
        assert_int_equal(notice.tick, tick + 1);
        assert_true(notice.event->type == TAC_EVENT_LEFT_WORLD && notice.event->body == id);
        assert_string_equal(notice.event->name, "dart");
    }
}

static void a_command_that_fails_locally_uses_no_id_and_sends_nothing(void **state)
{
    pair *p = *state;
    p->r->limits.max_player_frame = 64;
    start(p->r, NULL);
    open_session(p, NULL);
    tac_error error;
    assert_int_equal(send_at(p, 0, "{'op': 'spawn', " BALL "}", &error), TAC_ERROR_SYSTEM);
    await(p, TAC_NOTICE_JOINED);
    tac_id id = tac_session_next_id(p->session);
    tac_command shapeless = tac_command_default(TAC_SPAWN);
    assert_int_equal(tac_session_send(p->session, &shapeless, NULL, NULL, &error), TAC_ERROR_INVALID);
    assert_string_equal(error.field, "shapes");
    assert_int_equal(
        send_at(p, 0, "{'op': 'spawn', 'name': 'a name that is too long for so small a frame', " BALL "}",
                &error),
        TAC_ERROR_LIMIT);
    assert_int_equal(tac_session_output(p->session).size, 0);
    assert_int_equal(send_at(p, 0, "{'op': 'spawn', " BALL "}", &error), TAC_OK);
    assert_int_equal(await(p, TAC_NOTICE_ANSWER).id, id);
    assert_int_equal(tac_session_next_id(p->session), id + 1);
}

static void refused_lockstep_closes_the_session_unless_it_may_fall_back(void **state)
{
    pair *p = *state;
    p->r->config.key = "k";
    p->r->config.grants = 0;
    start(p->r, NULL);
    tac_join join = tac_join_default();
    join.mode = TAC_MODE_LOCKSTEP;
    join.key = "k";
    open_session(p, &join);
    assert_int_equal(await(p, TAC_NOTICE_CLOSED).error.status, TAC_ERROR_FORBIDDEN);
    join.fall_back = true;
    open_session(p, &join);
    tac_notice joined = await(p, TAC_NOTICE_JOINED);
    assert_mentions(joined.error.message, "grant");
    await(p, TAC_NOTICE_TICK);
    assert_int_equal(tac_session_mode(p->session), TAC_MODE_SNAPSHOTS);
}

static void an_idle_session_keeps_itself_alive_and_notices_a_silent_server(void **state)
{
    pair *p = *state;
    start(p->r, NULL);
    join_in(p, TAC_MODE_LOCKSTEP);
    while (p->r->room->tick < 20 * 60)
        assert_int_equal(await(p, TAC_NOTICE_PONG).state, TAC_ROOM_RUNNING);
    uint64_t heard = now_of(p);
    assert_int_equal(tac_session_advance(p->session, heard + 14999), heard + 15000);
    assert_false(tac_session_is_closed(p->session));
    tac_session_advance(p->session, heard + 15000);
    assert_int_equal(await(p, TAC_NOTICE_CLOSED).error.status, TAC_ERROR_SYSTEM);
}

static tac_notice forge(pair *p, tac_mode mode, const char *json)
{
    join_in(p, mode);
    await(p, TAC_NOTICE_TICK);
    append_frame(&p->c->heard.bytes, "{'0': 99, '1': 'a message of a later release'}");
    append_frame(&p->c->heard.bytes, json);
    return await(p, TAC_NOTICE_CLOSED);
}

static void what_lockstep_cannot_play_exactly_is_fatal(void **state)
{
    pair *p = *state;
    start(p->r, NULL);
    tac_notice closed =
        forge(p, TAC_MODE_LOCKSTEP, "{'0': 9, '2': 0, '41': [[2, 1, {'0': 2, '1': 1, '60': 1}]]}");
    assert_mentions(closed.error.field, "commands[0]");
    assert_mentions(closed.error.message, "60");
    closed = forge(p, TAC_MODE_LOCKSTEP, "{'0': 9, '2': 0, '41': [[2, 1, {'0': 2, '1': 1}]]}");
    assert_true(closed.error.status == TAC_ERROR_DESYNC && closed.tick == 3);
    assert_mentions(forge(p, TAC_MODE_LOCKSTEP, "{'0': 9, '2': 0}").error.message, "checksum");
}

static void a_wrong_view_checksum_is_a_desync_at_that_tick(void **state)
{
    pair *p = *state;
    start(p->r, NULL);
    tac_notice closed = forge(p, TAC_MODE_SNAPSHOTS, "{'0': 5, '1': 7, '26': 1, '2': 0, '27': 1}");
    assert_true(closed.error.status == TAC_ERROR_DESYNC && closed.tick == 7);
}

static void give_receipt(pair *p, uint64_t tick, uint64_t checksum)
{
    char json[512];
    snprintf(json, sizeof json,
             "{'0': 27, '19': 'tactus-receipt-1 default %" PRIu64 " %016" PRIx64 " %064d %0128d'}", tick,
             checksum, 0, 0);
    append_frame(&p->c->heard.bytes, json);
}

static void a_receipt_must_be_of_the_ticks_that_lockstep_played(void **state)
{
    pair *p = *state;
    start(p->r, NULL);
    join_in(p, TAC_MODE_LOCKSTEP);
    await(p, TAC_NOTICE_TICK);
    const tac_notice played = await(p, TAC_NOTICE_TICK);
    await(p, TAC_NOTICE_TICK);
    assert_null(tac_session_receipt(p->session));
    append_frame(&p->c->heard.bytes, "{'0': 27, '19': 'tactus-receipt-2 of a later release'}");
    give_receipt(p, played.tick, played.checksum);
    const tac_notice told = await(p, TAC_NOTICE_RECEIPT);
    assert_int_equal(told.tick, played.tick);
    const char *kept = tac_arena_text(&p->r->arena, (const char *)told.bytes.bytes, told.bytes.size);
    give_receipt(p, played.tick, played.checksum + 1);
    assert_mentions(await(p, TAC_NOTICE_CLOSED).error.message, "than the server showed");
    assert_string_equal(tac_session_receipt(p->session), kept);
}

static void a_goodbye_brings_its_reason_its_retry_time_and_safe_text(void **state)
{
    pair *p = *state;
    start(p->r, NULL);
    tac_notice closed = forge(p, TAC_MODE_SNAPSHOTS, "{'0': 14, '44': 8, '45': 700, '19': 'go\\u001b[2J'}");
    assert_true(closed.reason == TAC_REASON_FULL && closed.retry_after == 700);
    assert_string_equal(closed.error.message, "go\\x1b[2J");
}

static void a_presence_or_joint_type_of_a_later_release_is_named_unknown(void **state)
{
    pair *p = *state;
    start(p->r, NULL);
    join_in(p, TAC_MODE_SNAPSHOTS);
    tac_message_write(&p->c->heard.bytes, &(tac_message){.type = TAC_MESSAGE_MEMBER,
                                                         .spelling = TAC_COMPACT,
                                                         .issuer = 7,
                                                         .presence = 1000000});
    const tac_notice member = await(p, TAC_NOTICE_MEMBER);
    tac_buffer document = {0};
    tac_node map;
    tac_flat_write_notice(&document, &member, p->session);
    assert_int_equal(tac_unpack(document.bytes, document.size, &p->r->arena, &map, NULL), TAC_OK);
    tac_buffer_free(&document);
    assert_string_equal(tac_node_find(&map, "presence")->text, "unknown");
    assert_string_equal(tac_joint_type_name((tac_joint_type)1000000), "unknown");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PAIR_TEST(a_late_joiner_reads_the_same_bodies_shapes_and_data_in_both_modes),
        PAIR_TEST(events_reach_both_modes_with_their_tick),
        PAIR_TEST(a_command_that_fails_locally_uses_no_id_and_sends_nothing),
        PAIR_TEST(refused_lockstep_closes_the_session_unless_it_may_fall_back),
        PAIR_TEST(an_idle_session_keeps_itself_alive_and_notices_a_silent_server),
        PAIR_TEST(what_lockstep_cannot_play_exactly_is_fatal),
        PAIR_TEST(a_wrong_view_checksum_is_a_desync_at_that_tick),
        PAIR_TEST(a_receipt_must_be_of_the_ticks_that_lockstep_played),
        PAIR_TEST(a_presence_or_joint_type_of_a_later_release_is_named_unknown),
        PAIR_TEST(a_goodbye_brings_its_reason_its_retry_time_and_safe_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
