/* Recording, and what a room does when its disk or its world fails. */
#include "server/rig.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

#define FLOOR "{'commands': [" GROUND "]}"
#define SPAWN(name, x) "{'op': 'spawn', 'name': '" name "', 'position': [" x ", 0.5, 0], " BALL "}"

static tac_replay_file *file_of(rig *r)
{
    return &r->room->simulation.recorder.file;
}

/* The disk takes five more bytes, so a write is torn. */
static void run_with_a_full_disk(rig *r, uint64_t turns)
{
    limit_file_size(file_of(r)->written + 5);
    run_ticks(r, turns);
    limit_file_size(RLIM_INFINITY);
}

static void every_announced_tick_is_already_in_the_file(void **state)
{
    rig *r = *state;
    start_recording(r, FLOOR);
    caller *c = join(r, "");
    command(c, SPAWN("ball", "0"));
    for (int i = 0; i < 5; i++) {
        run_ticks(r, 1);
        tac_message snapshot = expect(c, TAC_MESSAGE_SNAPSHOT);
        tac_replay_report report = verify_recording(r->folder);
        assert_int_equal(report.last_tick, snapshot.tick);
        assert_int_equal(report.checksum, snapshot.checksum);
        assert_false(report.position.sealed);
    }
}

static void a_stop_adds_a_keyframe_seals_and_answers_what_waits(void **state)
{
    rig *r = *state;
    r->room_config.keyframe_seconds = 1;
    start_recording(r, FLOOR);
    caller *c = join(r, "");
    say(c, "{'type': 'command', 'tick': 500, 'command': " SPAWN("never", "0") "}");
    run_ticks(r, 130);
    stop(r);
    expect_refusal(c, TAC_ERROR_EXPIRED, "");
    assert_true(expect_goodbye(c, TAC_REASON_STOPPING, "stopping").retry_after > 0);
    expect_goodbye(dial(r), TAC_REASON_STOPPING, "stopping");
    tac_replay_report report = verify_recording(r->folder);
    assert_true(report.position.sealed);
    assert_int_equal(report.last_tick, 130);
    assert_int_equal(report.keyframes, 4);
    assert_mentions(log_of(r), "ran 130 ticks");
}

static void the_replay_is_synced_each_second(void **state)
{
    rig *r = *state;
    start_recording(r, FLOOR);
    run_ticks(r, 60);
    uint64_t first_second = file_of(r)->written;
    run_ticks(r, 59);
    assert_int_equal(file_of(r)->synced, first_second);
    assert_int_equal(file_of(r)->unconfirmed_offset, first_second);
    run_ticks(r, 1);
    assert_int_equal(file_of(r)->synced, file_of(r)->written);
}

static void the_replay_may_be_synced_each_tick(void **state)
{
    rig *r = *state;
    r->room_config.sync_every_tick = true;
    start_recording(r, FLOOR);
    run_ticks(r, 1);
    assert_int_equal(file_of(r)->unconfirmed.size, 0);
}

static void bytes_that_a_failed_sync_lost_are_written_again(void **state)
{
    rig *r = *state;
    start_recording(r, FLOOR);
    run_ticks(r, 10);
    assert_int_equal(ftruncate(file_of(r)->descriptor, (off_t)file_of(r)->unconfirmed_offset), 0);
    file_of(r)->sync_failure = EIO;
    run_ticks(r, 1);
    assert_int_equal(verify_recording(r->folder).last_tick, 11);
}

static void a_replay_is_locked_and_never_overwritten(void **state)
{
    rig *r = *state;
    make_folder(r->folder);
    tac_replay_file first, second;
    tac_error error;
    assert_ok(tac_replay_file_create(&first, r->folder, "room", 86400, &error), &error);
    assert_ok(tac_replay_file_create(&second, r->folder, "room", 86400, &error), &error);
    assert_mentions(first.path, "/room-19700102T000000Z.replay");
    assert_mentions(second.path, "/room-19700102T000000Z_2.replay");
    int rival = open(first.path, O_WRONLY);
    assert_int_equal(flock(rival, LOCK_EX | LOCK_NB), -1);
    tac_replay_file_close(&first);
    assert_int_equal(flock(rival, LOCK_EX | LOCK_NB), 0);
    close(rival);
    tac_replay_file_close(&second);
}

static void a_full_disk_pauses_the_room_and_loses_nothing(void **state)
{
    rig *r = *state;
    start_recording(r, FLOOR);
    caller *c = join(r, IN_LOCKSTEP);
    run_ticks(r, 3);
    command(c, SPAWN("before", "0"));
    run_with_a_full_disk(r, 1);
    command(c, SPAWN("during", "5"));
    run_with_a_full_disk(r, 8);
    tac_message status = expect(c, TAC_MESSAGE_STATUS);
    assert_int_equal(status.state, TAC_ROOM_PAUSED);
    assert_int_equal(status.tick, 3);
    assert_null(strstr(status.text, r->folder));
    assert_int_equal(c->heard.read, c->heard.bytes.size);
    assert_mentions(log_of(r), "cannot write the replay");
    assert_true(expect_goodbye(ask_to_join(r, ""), TAC_REASON_UNREADY, "paused").retry_after > 0);
    assert_int_equal(verify_recording(r->folder).last_tick, 3);

    run_ticks(r, 2);
    assert_int_equal(expect_applied(c).tick, 4);
    assert_int_equal(expect(c, TAC_MESSAGE_TICK).tick, 4);
    assert_int_equal(expect(c, TAC_MESSAGE_STATUS).state, TAC_ROOM_RUNNING);
    assert_int_equal(expect_applied(c).tick, 5);
    assert_int_equal(verify_recording(r->folder).applied, 2);
}

static void a_room_that_cannot_start_on_a_full_disk_leaves_no_file(void **state)
{
    rig *r = *state;
    start_recording(r, FLOOR);
    tac_room_config config = tac_room_config_default();
    config.name = "second";
    config.record_directory = r->folder;
    tac_room *room = NULL;
    limit_file_size(5);
    tac_status status = tac_hub_add_room(&r->hub, &config, &room, NULL);
    limit_file_size(RLIM_INFINITY);
    assert_int_equal(status, TAC_ERROR_SYSTEM);
    char path[PATH_SIZE];
    assert_int_equal(find_replays(r->folder, path), 1);
}

static void a_stop_on_a_full_disk_reports_it_and_leaves_a_replay_that_verifies(void **state)
{
    rig *r = *state;
    start_recording(r, FLOOR);
    caller *c = join(r, "");
    run_ticks(r, 3);
    command(c, SPAWN("unrecorded", "0"));
    run_with_a_full_disk(r, 1);
    tac_hub_stop(&r->hub);
    run_with_a_full_disk(r, 1);
    assert_int_equal(r->room->fault.status, TAC_ERROR_SYSTEM);
    assert_int_equal(expect_refusal(c, TAC_ERROR_EXPIRED, "").id, TAC_NO_ID);
    assert_int_equal(verify_recording(r->folder).last_tick, 3);
}

static void going_on_unrecorded_is_an_option(void **state)
{
    rig *r = *state;
    r->room_config.record_if_able = true;
    start_recording(r, FLOOR);
    run_ticks(r, 3);
    run_with_a_full_disk(r, 5);
    assert_int_equal(r->room->tick, 8);
    assert_mentions(log_of(r), "going on unrecorded");
    stop(r);
    assert_int_equal(verify_recording(r->folder).last_tick, 3);
}

static caller *halt(rig *r)
{
    start_recording(r, "{'world': {'max_contacts': 1}, 'commands': [" GROUND "]}");
    caller *player = join(r, IN_LOCKSTEP);
    command(player, SPAWN("first", "0"));
    run_ticks(r, 3);
    command(player, SPAWN("second", "5"));
    run_ticks(r, 4);
    tac_message status = expect(player, TAC_MESSAGE_STATUS);
    assert_int_equal(status.state, TAC_ROOM_HALTED);
    assert_int_equal(status.tick, 3);
    return player;
}

static void a_halted_room_waits_for_a_backend_to_despawn_and_resumes(void **state)
{
    rig *r = *state;
    caller *player = halt(r);
    command(player, SPAWN("third", "9"));
    assert_mentions(expect_refusal(player, TAC_ERROR_LIMIT, "").text, "halted");

    caller *backend = join(r, AS_BACKEND);
    assert_int_equal(expect(backend, TAC_MESSAGE_STATUS).state, TAC_ROOM_HALTED);
    run_ticks(r, 1);
    tac_message snapshot = expect(backend, TAC_MESSAGE_SNAPSHOT);
    assert_int_equal(tac_message_find(&snapshot, TAC_KEY_BODIES)->count, 3);
    command(backend, "{'op': 'despawn', 'body': 'first'}");
    run_ticks(r, 2);
    assert_int_equal(expect_applied(backend).tick, 4);
    assert_int_equal(expect_applied(player).tick, 4);
    tac_message tick = expect(player, TAC_MESSAGE_TICK);
    assert_int_equal(tac_message_find(&tick, TAC_KEY_COMMANDS)->count, 2);
    assert_int_equal(expect(player, TAC_MESSAGE_STATUS).state, TAC_ROOM_RUNNING);
    assert_int_equal(verify_recording(r->folder).last_tick, 5);
}

static void a_halted_room_is_sealed_at_its_last_whole_tick(void **state)
{
    rig *r = *state;
    caller *player = halt(r);
    stop(r);
    expect_refusal(player, TAC_ERROR_EXPIRED, "");
    tac_replay_report report = verify_recording(r->folder);
    assert_true(report.position.sealed);
    assert_int_equal(report.last_tick, 3);
}

static void a_refused_scene_command_is_a_warning(void **state)
{
    rig *r = *state;
    start_recording(r, "{'commands': [" SPAWN("a", "0") ", {'tick': 1, 'op': 'despawn', 'body': 'a'},"
                                                        "{'tick': 2, 'op': 'despawn', 'body': 'a'}]}");
    run_ticks(r, 3);
    assert_mentions(log_of(r), "the scene's commands[2].body");
    assert_int_equal(verify_recording(r->folder).refused, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_announced_tick_is_already_in_the_file),
        RIG_TEST(a_stop_adds_a_keyframe_seals_and_answers_what_waits),
        RIG_TEST(the_replay_is_synced_each_second),
        RIG_TEST(the_replay_may_be_synced_each_tick),
        RIG_TEST(bytes_that_a_failed_sync_lost_are_written_again),
        RIG_TEST(a_replay_is_locked_and_never_overwritten),
        RIG_TEST(a_full_disk_pauses_the_room_and_loses_nothing),
        RIG_TEST(a_room_that_cannot_start_on_a_full_disk_leaves_no_file),
        RIG_TEST(a_stop_on_a_full_disk_reports_it_and_leaves_a_replay_that_verifies),
        RIG_TEST(going_on_unrecorded_is_an_option),
        RIG_TEST(a_halted_room_waits_for_a_backend_to_despawn_and_resumes),
        RIG_TEST(a_halted_room_is_sealed_at_its_last_whole_tick),
        RIG_TEST(a_refused_scene_command_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
