/* Taking a room up from its replay, after a crash or a stop. */
#include "server/rig.h"

#include <stdio.h>
#include <unistd.h>

#include "cli/program.h"

#define FLOOR "{'commands': [" GROUND "]}"
#define SPAWN(name, x) "{'op': 'spawn', 'name': '" name "', 'position': [" x ", 3, 0], " BALL "}"

static const char *newest_replay(rig *r)
{
    char *path = tac_arena_take(&r->arena, PATH_SIZE, 1);
    find_replays(r->folder, path);
    return path;
}

static void a_crashed_room_goes_on_as_if_it_had_not(void **state)
{
    static const char scene[] = "{'commands': [" GROUND "," SPAWN(
        "early", "0") ","
                      "{'tick': 70, 'op': 'apply_impulse', 'body': 'early', 'impulse': [900, 0, 0]},"
                      "{'tick': 140, 'op': 'spawn', 'name': 'late', 'position': [0, 4, 0], 'shapes': "
                      "[{'type': 'hull', 'points': "
                      "[[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}]}]}";
    rig *r = *state;
    r->room_config.keyframe_seconds = 1;
    start_durably(r, scene);
    tac_world *steady = NULL;
    assert_ok(tac_scene_build(&r->scene, NULL, NULL, &steady, NULL), NULL);
    static const uint64_t stretches[] = {0, 1, 58, 1, 1, 30, 0, 80};
    for (size_t i = 0; i < sizeof stretches / sizeof *stretches; i++) {
        run_ticks(r, stretches[i]);
        for (uint64_t j = 0; j < stretches[i]; j++) {
            assert_ok(tac_scene_apply_due(&r->scene, steady, NULL, NULL), NULL);
            assert_ok(tac_world_step(steady, NULL), NULL);
        }
        restart(r);
        assert_int_equal(r->room->tick, tac_world_tick(steady));
        assert_int_equal(tac_world_checksum(world_of(r)), tac_world_checksum(steady));
    }
    assert_true(has_body(r, "late"));
    tac_world_destroy(steady);
    char path[PATH_SIZE];
    assert_int_equal(find_replays(r->folder, path), 1);
    assert_int_equal(verify_recording(r->folder).last_tick, 171);
}

static void each_command_runs_once_and_is_answered(void **state)
{
    rig *r = *state;
    r->limits.command_rate = 1;
    r->limits.command_burst = 3;
    start_durably(r, FLOOR);
    const char *secret = NULL;
    caller *c = join_resumably(r, "", &secret);
    say(c, "{'type': 'command', 'tick': 100, 'command': " SPAWN("overtaken", "0") "}");
    command(c, SPAWN("first", "2"));
    command(c, "{'op': 'despawn', 'body': 'nothing'}");
    command(c, SPAWN("past the rate", "4"));
    pass_time(r, 2000);
    command(c, SPAWN("second", "6"));
    run_ticks(r, 2);
    command(c, SPAWN("unrecorded", "8"));

    /* The second crash comes after a keyframe, and before the client has heard a thing. */
    restart(r);
    run_ticks(r, 1);
    restart(r);
    c = resume(r, secret, ", 'received': 77");
    tac_message welcome = expect(c, TAC_MESSAGE_WELCOME);
    assert_true(welcome.epoch != 0 && welcome.received == 0);
    assert_true(welcome.sequence == 5 && welcome.next_id == tac_make_id(2, 5));
    tac_message answer = expect_applied(c);
    assert_true(answer.sequence == 2 && answer.tick == 1 && answer.id == tac_make_id(2, 2));
    assert_int_equal(expect_refusal(c, TAC_ERROR_NOT_FOUND, "body").sequence, 3);
    assert_int_equal(expect_refusal(c, TAC_ERROR_LIMIT, "").sequence, 4);
    assert_int_equal(expect_applied(c).sequence, 5);

    say(c, "{'type': 'command', 'sequence': 5, 'command': " SPAWN("twice", "6") "}");
    command(c, SPAWN("unrecorded", "8"));
    run_ticks(r, 100);
    assert_int_equal(expect_applied(c).sequence, 6);
    answer = expect_applied(c);
    assert_true(answer.sequence == 1 && answer.tick == 100);
    assert_int_equal(count_heard(c, TAC_MESSAGE_ANSWER), 0);
    assert_int_equal(tac_world_issued_count(world_of(r), 2), 4);
    assert_false(has_body(r, "twice"));
}

static void a_session_keeps_its_terms_and_no_more(void **state)
{
    rig *r = *state;
    r->config.key = "players";
    r->config.backend_key = "backends";
    start_durably(r, "{'commands': [" GROUND "," SPAWN("lent", "0") "," SPAWN("far", "500") "]}");
    const char *secret = NULL;
    join_resumably(r, ", 'key': 'players', 'name': 'one', 'position_bits': 6", &secret);
    caller *backend = join(r, ", 'key': 'backends'" AS_BACKEND), *passing = join(r, ", 'key': 'players'");
    say(backend, "{'type': 'lend', 'name': 'lent', 'to': 2, 'access': 'commands'}");
    say(backend, "{'type': 'interest', 'issuer': 2, 'centre': [0, 0, 0], 'radius': 20}");
    command(passing, SPAWN("orphan", "3"));
    run_ticks(r, 3);
    assert_false(replay_has_payload(&r->arena, r->folder, secret, TAC_SECRET_LENGTH));

    for (int from_keyframe = 0; from_keyframe <= 1; from_keyframe++) {
        restart(r);
        caller *c = resume(r, secret, "");
        assert_int_equal(expect(c, TAC_MESSAGE_WELCOME).position_bits, 6);
        command(c, "{'op': 'set_pose', 'body': 'lent', 'position': [0, 9, 0]}");
        command(c, "{'op': 'apply_impulse', 'body': 'lent', 'impulse': [0, 1, 0]}");
        run_ticks(r, 1);
        const size_t start = c->heard.read;
        const tac_message snapshot = expect(c, TAC_MESSAGE_SNAPSHOT);
        assert_int_equal(tac_message_find(&snapshot, TAC_KEY_BODIES)->count, 2);
        c->heard.read = start;
        for (int i = 0; i <= from_keyframe; i++) {
            assert_int_equal(expect(c, TAC_MESSAGE_ANSWER).status, TAC_ERROR_FORBIDDEN);
            expect_applied(c);
        }
        assert_false(has_body(r, "orphan"));
        assert_string_equal(tac_room_find_member(r->room, 2)->name, "one");
    }
    assert_int_equal(join(r, ", 'key': 'players'")->issuer, 5);
}

static void a_client_that_left_stays_gone_and_one_that_never_returns_is_cleared(void **state)
{
    rig *r = *state;
    r->limits.resume_timeout = 1000;
    start_durably(r, FLOOR);
    const char *left = NULL, *silent = NULL;
    caller *leaver = join_resumably(r, "", &left);
    command(join_resumably(r, "", &silent), SPAWN("waits", "0"));
    run_ticks(r, 1);
    say(leaver, "{'type': 'leave'}");
    run_ticks(r, 1);
    restart(r);
    expect_goodbye(resume(r, left, ""), TAC_REASON_NO_SESSION, "ended");
    run_ticks(r, 50);
    assert_true(has_body(r, "waits"));
    run_ticks(r, 20);
    assert_false(has_body(r, "waits"));
}

static void a_backend_hears_of_a_leave_that_the_crash_kept_from_it(void **state)
{
    rig *r = *state;
    start_durably(r, FLOOR);
    const char *secret = NULL, *unused = NULL;
    caller *leaver = join_resumably(r, ", 'name': 'ada'", &unused);
    const uint32_t issuer = leaver->peer->member->issuer;
    hang_up(join_resumably(r, ", 'role': 'backend'", &secret));
    run_ticks(r, 1);
    say(leaver, "{'type': 'leave'}");
    run_ticks(r, 1);
    restart(r);
    const tac_message member = expect(resume(r, secret, ""), TAC_MESSAGE_MEMBER);
    assert_true(member.presence == TAC_MEMBER_LEFT && member.issuer == issuer);
    assert_string_equal(member.name, "ada");
}

static void an_input_that_was_held_is_let_go(void **state)
{
    rig *r = *state;
    start_durably(r, FLOOR);
    const char *secret = NULL;
    caller *c = join_resumably(r, "", &secret);
    command(c, SPAWN("steered", "0"));
    run_ticks(r, 1);
    say(c, "{'type': 'input', 'body': 8589934593, 'buttons': 1}");
    run_ticks(r, 1);
    restart(r);
    run_ticks(r, 2);
    assert_string_equal(list_entries(&r->arena, r->folder),
                        "1 joined 2.0\n1 applied 2.1\n2 applied 2.0\n3 applied 2.0\n");
}

static void spawn_after_each_step(void *context, const tac_world *world, tac_rules *rules)
{
    (void)context;
    tac_shape shape = tac_shape_default(TAC_SPHERE);
    shape.radius = TAC_WHOLE(1);
    tac_command spawn = tac_command_default(TAC_SPAWN);
    spawn.spawn.position.x = TAC_WHOLE(3) * (tac_fixed)tac_world_tick(world);
    spawn.spawn.shapes = &shape;
    spawn.spawn.shape_count = 1;
    assert_ok(tac_rules_submit(rules, &spawn, NULL, NULL), NULL);
}

static void what_a_hook_submitted_runs_once(void **state)
{
    rig *r = *state;
    tac_hooks hooks = tac_hooks_default();
    hooks.after_step = spawn_after_each_step;
    r->room_config.hooks = &hooks;
    start_durably(r, NULL);
    run_ticks(r, 3);
    restart(r);
    run_ticks(r, 2);
    stop(r);
    restart(r);
    run_ticks(r, 2);
    assert_int_equal(tac_world_issued_count(world_of(r), TAC_SERVER_ISSUER), 6);
    assert_string_equal(list_entries(&r->arena, r->folder), "6 applied 1.5\n7 applied 1.6\n");
}

static void a_stop_suspends_a_match_and_a_close_ends_it(void **state)
{
    rig *r = *state;
    start_durably(r, FLOOR);
    const char *secret = NULL;
    caller *c = join_resumably(r, "", &secret), *plain = join(r, "");
    run_ticks(r, 5);
    command(c, SPAWN("kept", "0"));
    command(plain, SPAWN("refused", "3"));
    stop(r);
    assert_true(expect_goodbye(c, TAC_REASON_RESTARTING, "goes on").retry_after > 0);
    expect_refusal(plain, TAC_ERROR_EXPIRED, "");
    const tac_replay_report first = verify_recording(r->folder);
    assert_true(first.position.sealed && first.position.continues);

    restart(r);
    run_ticks(r, 1);
    assert_int_equal(expect_applied(resume(r, secret, "")).tick, 6);
    assert_string_equal(list_entries(&r->arena, r->folder), "6 applied 2.1\n6 left 3.0\n");
    tac_room_close(r->room);
    run_ticks(r, 1);
    const tac_replay_report second = verify_recording(r->folder);
    assert_true(second.first_tick == 5 && second.position.sealed && !second.position.continues);

    restart(r);
    assert_int_equal(r->room->tick, 0);
    char path[PATH_SIZE];
    assert_int_equal(find_replays(r->folder, path), 3);
}

static void replace_file(const char *path, const char *bytes, size_t size, size_t zeros)
{
    FILE *file = fopen(path, "wb");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    while (zeros-- > 0)
        fputc(0, file);
    assert_int_equal(fclose(file), 0);
}

static void a_file_cut_at_any_byte_gives_back_its_whole_ticks(void **state)
{
    rig *r = *state;
    start_durably(r, FLOOR);
    enum { TICKS = 3 };
    uint64_t ends[TICKS + 1] = {r->room->replay_size};
    command(join(r, ""), SPAWN("ball", "0"));
    for (int i = 1; i <= TICKS; i++) {
        run_ticks(r, 1);
        ends[i] = r->room->replay_size;
    }
    const char *path = newest_replay(r), *whole = read_file(&r->arena, path, NULL);
    for (uint64_t size = ends[TICKS], tick = TICKS; size > 0; size -= size > ends[0] - 60 ? 3
                                                                      : size > 97         ? 97
                                                                                          : size) {
        crash(r);
        unlink(newest_replay(r));
        bool is_whole = size == ends[tick];
        replace_file(path, whole, size, is_whole ? 4096 : 0);
        tick -= tick > 0 && size < ends[tick];
        restart(r);
        assert_int_equal(r->room->tick, tick);
        run_ticks(r, 1);
        char newest[PATH_SIZE];
        assert_int_equal(find_replays(r->folder, newest), 1);
        assert_int_equal(verify_recording(r->folder).last_tick, tick + 1);
    }
}

static void other_damage_sets_the_room_aside_untouched(void **state)
{
    rig *r = *state;
    start_durably(r, FLOOR);
    run_ticks(r, 70);
    crash(r);
    size_t size = 0, size_after = 0;
    const char *path = newest_replay(r);
    char *bytes = (char *)read_file(&r->arena, path, &size);
    for (size_t at = 0; at < size; at += 41) {
        bytes[at] ^= 4;
        replace_file(path, bytes, size, 0);
        tac_error error;
        assert_int_equal(tac_hub_add_room(&r->hub, &r->room_config, &r->room, &error), TAC_ERROR_DAMAGED);
        assert_mentions(error.message, "set aside, at byte");
        assert_memory_equal(read_file(&r->arena, path, &size_after), bytes, size);
        assert_int_equal(size_after, size);
        bytes[at] ^= 4;
    }
}

static void a_second_server_keeps_off(void **state)
{
    rig *r = *state;
    start_durably(r, FLOOR);
    tac_hub second;
    tac_room *room = NULL;
    tac_error error;
    assert_ok(tac_hub_init(&second, &r->config, 0, NULL), NULL);
    assert_int_equal(tac_hub_add_room(&second, &r->room_config, &room, &error), TAC_ERROR_TAKEN);
    assert_mentions(error.message, "another server");
    tac_hub_free(&second);
}

static void a_full_disk_at_a_rotation_or_a_restart_loses_nothing(void **state)
{
    rig *r = *state;
    r->room_config.rotate_seconds = 1;
    start_durably(r, FLOOR);
    const char *secret = NULL;
    caller *c = join_resumably(r, "", &secret);
    run_ticks(r, 60);
    command(c, SPAWN("patient", "0"));
    limit_file_size(20);
    run_ticks(r, 3);
    bool was_ready = tac_hub_is_ready(&r->hub, NULL);
    limit_file_size(RLIM_INFINITY);
    assert_true(!was_ready && r->room->tick == 60);
    run_ticks(r, 1);
    assert_int_equal(expect_applied(c).tick, 61);
    assert_int_equal(verify_recording(r->folder).first_tick, 60);

    stop(r);
    restart(r);
    limit_file_size(20);
    run_ticks(r, 3);
    limit_file_size(RLIM_INFINITY);
    assert_int_equal(r->room->tick, 61);
    run_ticks(r, 1);
    restart(r);
    assert_true(r->room->tick == 62 && has_body(r, "patient") && tac_hub_is_ready(&r->hub, NULL));
    char path[PATH_SIZE];
    assert_int_equal(find_replays(r->folder, path), 3);
}

/* The tick that had begun is made, and then the pause and all that came meanwhile are stored. */
static void a_pause_while_no_part_can_be_made_outlasts_a_crash(void **state)
{
    rig *r = *state;
    start_durably(r, FLOOR);
    stop(r);
    restart(r);
    const char *secret = NULL;
    caller *c = join_resumably(r, "", &secret);
    limit_file_size(20);
    run_ticks(r, 1);
    tac_room_pause(r->room);
    command(c, SPAWN("patient", "0"));
    run_ticks(r, 1);
    limit_file_size(RLIM_INFINITY);
    run_ticks(r, 3);
    const uint64_t tick = r->room->tick;
    restart(r);
    run_ticks(r, 3);
    assert_true(r->room->terms.is_paused && r->room->tick == tick);
    tac_room_resume(r->room);
    run_ticks(r, 1);
    assert_int_equal(expect_applied(resume(r, secret, "")).tick, tick + 1);
}

static void a_pause_during_a_failed_rotation_leaves_a_replay_that_can_be_taken_up(void **state)
{
    rig *r = *state;
    r->room_config.rotate_seconds = 1;
    start_durably(r, FLOOR);
    run_ticks(r, 60);
    const char *secret = NULL;
    join_resumably(r, "", &secret);
    limit_file_size(20);
    run_ticks(r, 1);
    tac_room_pause(r->room);
    limit_file_size(RLIM_INFINITY);
    run_ticks(r, 1);
    tac_room_resume(r->room);
    run_ticks(r, 1);
    restart(r);
    expect(resume(r, secret, ""), TAC_MESSAGE_WELCOME);
}

enum { SECTOR = 512 };

static void a_record_whose_last_sectors_were_never_written_is_a_torn_tail(void **state)
{
    enum { TICKS = 100 };
    rig *r = *state;
    start_durably(r, FLOOR);
    uint64_t ends[TICKS + 1] = {r->room->replay_size}, tick = TICKS;
    for (int i = 1; i <= TICKS; i++) {
        run_ticks(r, 1);
        ends[i] = r->room->replay_size;
    }
    const char *path = newest_replay(r), *whole = read_file(&r->arena, path, NULL);
    assert_true(ends[TICKS] > ends[0] + (uint64_t)2 * SECTOR);
    for (uint64_t size = ends[TICKS] / SECTOR * SECTOR; size > ends[0]; size -= SECTOR) {
        crash(r);
        replace_file(path, whole, size, ends[TICKS] - size);
        while (ends[tick] > size)
            tick--;
        restart(r);
        assert_int_equal(r->room->tick, tick);
        assert_int_equal(verify_recording(r->folder).last_tick, tick);
    }
}

enum { HOLED_TICKS = 300 };

/* Returns the file, and where each tick ends in it. */
static const char *record_for_holes(rig *r, uint64_t ends[HOLED_TICKS + 1])
{
    start_durably(r, FLOOR);
    ends[0] = r->room->replay_size;
    for (int i = 1; i <= HOLED_TICKS; i++) {
        run_ticks(r, 1);
        ends[i] = r->room->replay_size;
    }
    return read_file(&r->arena, newest_replay(r), NULL);
}

/* From `start` to the end of its sector. */
static void make_hole(rig *r, const char *whole, uint64_t size, uint64_t start)
{
    char *holed = memcpy(tac_arena_take(&r->arena, size, 1), whole, size);
    memset(holed + start, 0, SECTOR - start % SECTOR);
    crash(r);
    replace_file(newest_replay(r), holed, size, 0);
}

static void a_hole_in_the_last_seconds_is_where_the_tail_tore(void **state)
{
    rig *r = *state;
    uint64_t ends[HOLED_TICKS + 1];
    const char *whole = record_for_holes(r, ends);
    for (uint64_t tick = HOLED_TICKS - 150; ends[tick] + (uint64_t)2 * SECTOR < ends[HOLED_TICKS]; tick++) {
        uint64_t sector = (ends[tick] / SECTOR + 1) * SECTOR;
        make_hole(r, whole, ends[HOLED_TICKS], sector < ends[tick + 1] ? sector : ends[tick]);
        restart(r);
        /* The hole may have spared the tick, and begun in the link after it. */
        assert_in_range(r->room->tick, tick, tick + ((tick + 1) % 60 == 0));
        assert_int_equal(verify_recording(r->folder).last_tick, r->room->tick);
    }
}

static void expect_set_aside_untouched(rig *r, const char *mention)
{
    size_t before = 0, after = 0;
    const char *was = read_file(&r->arena, newest_replay(r), &before);
    tac_error error;
    assert_int_equal(tac_hub_add_room(&r->hub, &r->room_config, &r->room, &error), TAC_ERROR_DAMAGED);
    assert_mentions(error.message, mention);
    assert_memory_equal(read_file(&r->arena, newest_replay(r), &after), was, before);
    assert_int_equal(after, before);
}

static void a_hole_that_a_sync_must_have_covered_is_damage(void **state)
{
    rig *r = *state;
    uint64_t ends[HOLED_TICKS + 1];
    const char *whole = record_for_holes(r, ends);
    make_hole(r, whole, ends[HOLED_TICKS], ends[50]);
    expect_set_aside_untouched(r, "more than a power cut explains");
    char *long_hole = memcpy(tac_arena_take(&r->arena, ends[HOLED_TICKS], 1), whole, ends[HOLED_TICKS]);
    memset(long_hole + ends[50], 0, ends[280] - ends[50]);
    replace_file(newest_replay(r), long_hole, ends[HOLED_TICKS], 0);
    expect_set_aside_untouched(r, "more than a power cut explains");
    r->room_config.sync_every_tick = true;
    make_hole(r, whole, ends[HOLED_TICKS], ends[250]);
    expect_set_aside_untouched(r, "more than a power cut explains");
}

static void a_hole_before_a_seal_is_damage(void **state)
{
    rig *r = *state;
    uint64_t ends[HOLED_TICKS + 1];
    record_for_holes(r, ends);
    tac_hub_stop(&r->hub);
    run_ticks(r, 1);
    size_t size = 0;
    const char *sealed = read_file(&r->arena, newest_replay(r), &size);
    make_hole(r, sealed, size, ends[250]);
    expect_set_aside_untouched(r, "checksum");
}

static void a_part_that_has_been_followed_since_it_was_found_is_not_taken_up(void **state)
{
    rig *r = *state;
    r->room_config.rotate_seconds = 1;
    start_durably(r, FLOOR);
    tac_found_replays found = {0};
    assert_ok(tac_find_open_matches(r->folder, NULL, &found, NULL), NULL);
    run_ticks(r, 70);
    const tac_room_order order = {
        .config = r->room_config, .source = TAC_ROOM_RECORDED, .replay = found.items[0]};
    tac_room *room = NULL;
    assert_int_equal(tac_room_create(&order, &r->limits, &room, NULL), TAC_ERROR_TAKEN);
    crash(r);
    assert_ok(tac_room_create(&order, &r->limits, &room, NULL), NULL);
    assert_int_equal(room->tick, 70);
    tac_room_destroy(room);
    tac_found_replays_free(&found);
}

static void a_match_that_began_after_the_clock_went_back_is_taken_up(void **state)
{
    rig *r = *state;
    start_durably(r, FLOOR);
    tac_room_close(r->room);
    run_ticks(r, 1);
    char later[2 * PATH_SIZE];
    snprintf(later, sizeof later, "%s/default-29990101T000000Z.replay", r->folder);
    assert_int_equal(rename(newest_replay(r), later), 0);
    restart(r);
    run_ticks(r, 5);
    restart(r);
    assert_int_equal(r->room->tick, 5);
}

static void a_client_that_redials_a_stopping_server_is_told_to_keep_trying(void **state)
{
    rig *r = *state;
    start_durably(r, FLOOR);
    caller *early = dial(r);
    stop(r);
    expect_goodbye(early, TAC_REASON_RESTARTING, "stopping");
    expect_goodbye(dial(r), TAC_REASON_RESTARTING, "stopping");
}

static void a_pause_and_its_end_outlast_a_crash(void **state)
{
    rig *r = *state;
    start_durably(r, FLOOR);
    run_ticks(r, 2);
    tac_room_pause(r->room);
    run_ticks(r, 1);
    restart(r);
    run_ticks(r, 3);
    assert_int_equal(r->room->tick, 2);
    tac_room_resume(r->room);
    run_ticks(r, 1);
    restart(r);
    run_ticks(r, 3);
    assert_int_equal(r->room->tick, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_crashed_room_goes_on_as_if_it_had_not),
        RIG_TEST(each_command_runs_once_and_is_answered),
        RIG_TEST(a_session_keeps_its_terms_and_no_more),
        RIG_TEST(a_client_that_left_stays_gone_and_one_that_never_returns_is_cleared),
        RIG_TEST(a_backend_hears_of_a_leave_that_the_crash_kept_from_it),
        RIG_TEST(an_input_that_was_held_is_let_go),
        RIG_TEST(what_a_hook_submitted_runs_once),
        RIG_TEST(a_stop_suspends_a_match_and_a_close_ends_it),
        RIG_TEST(a_file_cut_at_any_byte_gives_back_its_whole_ticks),
        RIG_TEST(other_damage_sets_the_room_aside_untouched),
        RIG_TEST(a_second_server_keeps_off),
        RIG_TEST(a_full_disk_at_a_rotation_or_a_restart_loses_nothing),
        RIG_TEST(a_pause_while_no_part_can_be_made_outlasts_a_crash),
        RIG_TEST(a_pause_during_a_failed_rotation_leaves_a_replay_that_can_be_taken_up),
        RIG_TEST(a_record_whose_last_sectors_were_never_written_is_a_torn_tail),
        RIG_TEST(a_hole_in_the_last_seconds_is_where_the_tail_tore),
        RIG_TEST(a_hole_that_a_sync_must_have_covered_is_damage),
        RIG_TEST(a_hole_before_a_seal_is_damage),
        RIG_TEST(a_part_that_has_been_followed_since_it_was_found_is_not_taken_up),
        RIG_TEST(a_match_that_began_after_the_clock_went_back_is_taken_up),
        RIG_TEST(a_client_that_redials_a_stopping_server_is_told_to_keep_trying),
        RIG_TEST(a_pause_and_its_end_outlast_a_crash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
