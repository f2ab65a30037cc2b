/* Large frames, which are read away from the loop. On the rig every frame of 100 bytes or more counts as
 * large. */
#include "server/process.h"
#include "server/rig.h"

#include <sys/socket.h>
#include <unistd.h>

#include "hub/aside.h"

#define PADDING \
    "                                                                                                    "

static void start_putting_aside(rig *r)
{
    start(r, NULL);
    r->hub.least_aside = 100;
}

static void set_large(caller *c, int sequence, const char *key)
{
    say(c,
        "{'type': 'command', 'sequence': %d, 'command': {'op': 'set_data', 'key': '%s', 'value': '" PADDING
        "'}}",
        sequence, key);
}

static void finish(tac_aside *aside)
{
    tac_aside_read(aside);
    tac_aside_handle(aside);
    tac_aside_discard(aside);
    tac_aside_end(aside);
}

static int finish_all(rig *r)
{
    int count = 0;
    for (tac_aside *aside; (aside = tac_hub_take_aside(&r->hub)); count++)
        finish(aside);
    return count;
}

static void others_are_heard_meanwhile_and_its_sender_in_order(void **state)
{
    rig *r = *state;
    start_putting_aside(r);
    caller *sender = join(r, AS_BACKEND), *other = join(r, "");
    set_large(sender, 1, "a");
    command(sender, "{'op': 'spawn', " BALL "}");
    set_large(sender, 3, "b");
    command(other, "{'op': 'spawn', " BALL "}");
    run_ticks(r, 30);
    pass_time(r, 500);
    expect_applied(other);
    assert_true(sender->peer->held);
    assert_int_equal(count_heard(sender, TAC_MESSAGE_ANSWER), 0);

    assert_int_equal(finish_all(r), 2);
    assert_false(sender->peer->held);
    run_ticks(r, 1);
    for (uint64_t sequence = 1; sequence <= 3; sequence++)
        assert_int_equal(expect_applied(sender).sequence, sequence);
}

static void whole_messages_wait_behind_it_too(void **state)
{
    rig *r = *state;
    start_putting_aside(r);
    caller *sender = join(r, AS_BACKEND);
    set_large(sender, 1, "a");
    tac_buffer frame = {0};
    append_frame(&frame, "{'type': 'command', 'command': {'op': 'spawn', " BALL "}}");
    tac_peer_receive_message(
        sender->peer, (tac_bytes){frame.bytes + TAC_FRAME_HEADER_SIZE, frame.size - TAC_FRAME_HEADER_SIZE},
        NULL);
    tac_buffer_free(&frame);
    finish_all(r);
    run_ticks(r, 1);
    assert_int_equal(expect_applied(sender).id, TAC_NO_ID);
    assert_int_equal(expect_applied(sender).id, tac_make_id(sender->issuer, 1));
}

static void a_sender_that_hangs_up_is_heard_out(void **state)
{
    rig *r = *state;
    start_putting_aside(r);
    caller *sender = join(r, AS_BACKEND);
    set_large(sender, 1, "a");
    set_large(sender, 2, "b");
    command(sender, "{'op': 'spawn', 'name': 'last', " BALL "}");
    hang_up(sender);
    run_ticks(r, 2);
    finish_all(r);
    assert_null(r->hub.peers);
    run_ticks(r, 1);
    assert_true(has_body(r, "last"));
    assert_int_equal(r->hub.context.tally.applied, 3);
}

static void one_that_is_sent_again_after_a_resume_runs_once(void **state)
{
    rig *r = *state;
    start(r, NULL);
    const char *secret = NULL;
    caller *first = join_resumably(r, AS_BACKEND, &secret);
    r->hub.least_aside = 100;
    set_large(first, 1, "a");
    hang_up(first);
    tac_aside *stale = tac_hub_take_aside(&r->hub);
    caller *second = resume(r, secret, AS_BACKEND);
    finish_all(r);
    expect(second, TAC_MESSAGE_WELCOME);
    set_large(second, 1, "a");
    finish(stale);
    finish_all(r);
    run_ticks(r, 2);
    assert_int_equal(count_heard(second, TAC_MESSAGE_ANSWER), 1);
    assert_int_equal(r->hub.context.tally.applied, 1);
}

static void its_faults_are_told_as_those_of_a_small_one(void **state)
{
    rig *r = *state;
    start_putting_aside(r);
    caller *sender = join(r, AS_BACKEND);
    command(sender, "{'op': 'spawn', 'name': '" PADDING "', 'mass': 'heavy', " BALL "}");
    command(sender, "{'op': 'spawn', " BALL "}");
    assert_int_equal(finish_all(r), 1);
    run_ticks(r, 1);
    expect_refusal(sender, TAC_ERROR_INVALID, "mass");
    assert_int_equal(expect_applied(sender).id, tac_make_id(sender->issuer, 2));
    say(sender, "{'type': '" PADDING "'}");
    assert_int_equal(finish_all(r), 1);
    expect_goodbye(sender, TAC_REASON_BAD_FRAME, "type");
}

/* A mesh of one triangle, with many vertices to spare. */
static void append_large_frame(tac_buffer *out)
{
    static const char head[] =
        "{'type': 'command', 'command': {'op': 'spawn', 'type': 'static', 'shapes': [{'type': "
        "'mesh', 'triangles': [[0, 1, 2]], 'vertices': [[0, 0, 1], [1, 0, 0]",
                      vertex[] = ", [0, 0, 0]", tail[] = "]}]}}";
    tac_buffer json = {0};
    tac_buffer_append(&json, head, strlen(head));
    for (int i = 0; i < TAC_LEAST_ASIDE / 4; i++)
        tac_buffer_append(&json, vertex, strlen(vertex));
    tac_buffer_append(&json, tail, sizeof tail);
    append_frame(out, (const char *)json.bytes);
    tac_buffer_free(&json);
    assert_true(out->size > TAC_LEAST_ASIDE);
}

static void a_real_server_hears_out_more_senders_than_it_reads_at_once(void **state)
{
    enum { SENDERS = 9 };
    served *s = *state;
    serve(s, "");
    tac_client *watcher = connect_client(s, TAC_MODE_LOCKSTEP);
    tac_buffer frames = {0};
    append_large_frame(&frames);
    append_frame(&frames, "{'type': 'command', 'command': {'op': 'spawn', " BALL "}}");
    int senders[SENDERS];
    for (int i = 0; i < SENDERS; i++) {
        transcript heard = {0};
        senders[i] = connect_raw(s);
        write_json_frame(senders[i], "{'type': 'join', 'protocol': 1" AS_BACKEND "}");
        await_message(senders[i], &heard, TAC_MESSAGE_WELCOME);
        free_transcript(&heard);
    }
    for (int i = 0; i < SENDERS; i++) {
        write_raw(senders[i], frames.bytes, frames.size);
        shutdown(senders[i], SHUT_WR);
    }
    tac_buffer_free(&frames);
    do
        assert_in_range(await_notice(watcher, TAC_NOTICE_TICK).tick, 0, 3000);
    while (tac_world_body_count(tac_session_world(tac_client_session(watcher))) < 2 * SENDERS);
    for (int i = 0; i < SENDERS; i++)
        close(senders[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(others_are_heard_meanwhile_and_its_sender_in_order),
        RIG_TEST(whole_messages_wait_behind_it_too),
        RIG_TEST(a_sender_that_hangs_up_is_heard_out),
        RIG_TEST(one_that_is_sent_again_after_a_resume_runs_once),
        RIG_TEST(its_faults_are_told_as_those_of_a_small_one),
        SERVER_TEST(a_real_server_hears_out_more_senders_than_it_reads_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
