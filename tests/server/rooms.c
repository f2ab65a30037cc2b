/* A room's life: pausing, unloading, rotating, closing, and its place among others. */
#include "server/rig.h"

#include <stdio.h>
#include <stdlib.h>

#include "cli/program.h"
#include "snapshot/receive/replica.h"

#define FALLING \
    "{'commands': [" GROUND ", {'op': 'spawn', 'name': 'ball', 'position': [0, 40, 0], " BALL "}]}"

static void a_paused_room_shows_its_world_and_keeps_commands_waiting(void **state)
{
    rig *r = *state;
    start(r, FALLING);
    run_ticks(r, 5);
    tac_room_pause(r->room);
    run_ticks(r, 1);
    caller *watcher = join(r, ""), *player = join(r, IN_LOCKSTEP);
    assert_mentions(expect(watcher, TAC_MESSAGE_STATUS).text, "a backend has paused");
    command(player, "{'op': 'spawn', 'name': 'waits', " BALL "}");
    for (int i = 0; i < 20; i++) {
        say(watcher, "{'type': 'query', 'query': {'type': 'ray', 'origin': [0, 9, 0], 'direction': [0, -1, "
                     "0], 'max_distance': 20}}");
        run_ticks(r, 1);
        answer_round(r);
    }
    assert_true(r->room->history.count <= 2);
    assert_int_equal(expect(watcher, TAC_MESSAGE_SNAPSHOT).checksum, tac_world_checksum(world_of(r)));
    const tac_message results = expect(watcher, TAC_MESSAGE_RESULTS);
    assert_true(results.status == TAC_OK && results.tick == 5);
    assert_int_equal(expect(player, TAC_MESSAGE_STATE).tick, 5);
    assert_false(has_body(r, "waits"));

    tac_room_step_to(r->room, 8);
    run_ticks(r, 10);
    assert_int_equal(r->room->tick, 8);
    assert_int_equal(expect_applied(player).tick, 6);
    assert_int_equal(count_heard(player, TAC_MESSAGE_TICK), 3);

    pass_time(r, 3000);
    tac_room_resume(r->room);
    const uint64_t resumed = r->hub.context.now;
    run_ticks(r, 61);
    assert_int_equal(r->hub.context.now - resumed, TAC_SECOND);
    assert_int_equal(r->room->state, TAC_ROOM_RUNNING);
}

static void a_snapshot_of_the_first_state_is_not_built_on(void **state)
{
    rig *r = *state;
    r->room_config.paused = true;
    start(r, FALLING);
    caller *early = join(r, ", 'compact': true, 'coding': 1");
    run_ticks(r, 2);
    assert_int_equal(expect(early, TAC_MESSAGE_SNAPSHOT).tick, 0);
    tac_room_resume(r->room);
    run_ticks(r, 1);
    tac_replica replica = {.precision = {TAC_POSITION_BITS, TAC_ROTATION_BITS}, .tick_rate = 60};
    const tac_message whole = expect(early, TAC_MESSAGE_SNAPSHOT);
    tac_error error;
    assert_ok(tac_replica_apply(&replica, &whole, &error), &error);
    tac_replica_free(&replica);
}

static void run_until_unloaded(rig *r)
{
    for (int turns = 0; tac_room_due(r->room) != TAC_NEVER; turns++) {
        assert_true(turns < 200);
        run_ticks(r, 1);
    }
    assert_null(world_of(r));
}

static void an_idle_room_unloads_and_comes_back_as_it_was(void **state)
{
    rig *r = *state;
    r->room_config.idle_seconds = 1;
    start_durably(r, FALLING);
    caller *c = join(r, "");
    run_ticks(r, 90);
    hang_up(c);
    run_until_unloaded(r);
    const uint64_t tick = r->room->tick;
    assert_in_range(tick, 149, 151);
    pass_time(r, 5000);
    say(dial(r), "{'type': 'ping'}");
    assert_true(tac_room_due(r->room) == TAC_NEVER);

    restart(r);
    run_until_unloaded(r);
    c = join(r, IN_LOCKSTEP);
    run_ticks(r, 30);
    assert_int_equal(expect(c, TAC_MESSAGE_STATE).tick, tick + 1);
    assert_int_equal(verify_recording(r->folder).last_tick, tick + 30);
    hang_up(c);
    run_until_unloaded(r);
    tac_room_close(r->room);
    run_ticks(r, 1);
    assert_true(verify_recording(r->folder).position.sealed);
}

static void a_client_that_is_away_keeps_a_room_loaded(void **state)
{
    rig *r = *state;
    r->room_config.idle_seconds = 1;
    r->limits.resume_timeout = 2000;
    start(r, FALLING);
    const char *secret = NULL;
    hang_up(join_resumably(r, "", &secret));
    run_ticks(r, 170);
    assert_int_equal(r->room->tick, 170);
    run_until_unloaded(r);
}

static void parts_follow_one_another(void **state)
{
    rig *r = *state;
    r->room_config.rotate_seconds = 1;
    start_recording(r, FALLING);
    caller *c = join(r, IN_LOCKSTEP);
    run_ticks(r, 60);
    char first[PATH_SIZE], second[PATH_SIZE];
    find_replays(r->folder, first);
    run_ticks(r, 30);
    assert_int_equal(find_replays(r->folder, second), 2);
    assert_int_equal(count_heard(c, TAC_MESSAGE_TICK), 89);
    const tac_replay_report later = verify_recording(r->folder);
    assert_true(later.first_tick == 60 && later.last_tick == 90);

    memory_file file;
    file.bytes = (const uint8_t *)read_file(&r->arena, second, &file.left);
    const tac_replay_source source = memory_source(&file);
    tac_replay_reader *reader = NULL;
    tac_replay_header header;
    assert_ok(tac_replay_reader_create(&source, &reader, NULL), NULL);
    assert_ok(tac_replay_read_header(reader, &header, NULL), NULL);
    assert_int_equal(remove(second), 0);
    const tac_replay_report earlier = verify_recording(r->folder);
    assert_true(earlier.last_tick == 60 && earlier.position.continues);
    assert_memory_equal(header.follows, earlier.position.chain, TAC_CHAIN_SIZE);
    tac_replay_reader_destroy(reader);
}

static tac_status add_room(rig *r, const char *name, tac_room **room)
{
    tac_room_config config = r->room_config;
    config.name = name;
    return tac_hub_add_room(&r->hub, &config, room, NULL);
}

static void a_saved_world_gives_no_newcomer_the_bodies_in_it(void **state)
{
    rig *r = *state;
    start(r, FALLING);
    join(r, "");
    command(join(r, ""), "{'op': 'spawn', 'name': 'theirs', " BALL "}");
    run_ticks(r, 4);
    tac_buffer saved = {0};
    tac_buffer_append_world(&saved, world_of(r));
    r->room_config.saved_world = (tac_bytes){saved.bytes, saved.size};
    tac_room *copy = NULL;
    assert_ok(add_room(r, "copy", &copy), NULL);
    tac_buffer_free(&saved);
    assert_int_equal(copy->tick, 4);
    assert_int_equal(join(r, ", 'room': 'copy'")->issuer, 4);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void rooms_are_staggered_up_to_their_limit(void **state)
{
    enum { ROOMS = 40 };
    rig *r = *state;
    r->limits.max_rooms = ROOMS + 1;
    start(r, NULL);
    uint64_t deadlines[ROOMS];
    tac_room *room = NULL;
    for (int i = 0; i < ROOMS; i++) {
        char name[32];
        snprintf(name, sizeof name, "room-%d", i);
        assert_ok(add_room(r, name, &room), NULL);
        tac_room_open(room);
        deadlines[i] = tac_room_due(room);
    }
    assert_int_equal(add_room(r, "one-more", &room), TAC_ERROR_LIMIT);
    qsort(deadlines, ROOMS, sizeof *deadlines, compare_times);
    const uint64_t even_gap = TAC_SECOND / 60 / ROOMS;
    for (int i = 1; i < ROOMS; i++)
        assert_in_range(deadlines[i] - deadlines[i - 1], even_gap / 3, even_gap * 3);
}

static void rooms_that_start_together_take_turns_at_snapshots(void **state)
{
    enum { INTERVAL = 3, TICKS = 30 };
    rig *r = *state;
    start(r, NULL);
    tac_room *first = r->room;
    int rooms_at[TICKS + 1] = {0};
    for (int i = 0; i < INTERVAL; i++) {
        char name[32], fields[96];
        snprintf(name, sizeof name, "room-%d", i);
        snprintf(fields, sizeof fields, ", 'room': '%s', 'snapshot_rate': 20", name);
        assert_ok(add_room(r, name, &r->room), NULL);
        tac_room_open(r->room);
        caller *watcher = join(r, fields);
        run_ticks(r, TICKS);
        for (tac_message snapshot; hears(watcher, TAC_MESSAGE_SNAPSHOT, &snapshot);)
            rooms_at[snapshot.tick]++;
    }
    r->room = first;
    for (int tick = 2; tick <= TICKS; tick++)
        assert_int_equal(rooms_at[tick], 1);
}

static void closing_one_room_or_kicking_one_client_leaves_the_rest(void **state)
{
    rig *r = *state;
    start(r, NULL);
    tac_room *other = NULL;
    assert_ok(add_room(r, "other", &other), NULL);
    const char *secret = NULL;
    caller *kicked = join_resumably(r, "", &secret), *here = join(r, ""),
           *there = join(r, ", 'room': 'other'");
    tac_hub_kick(r->room, tac_room_find_member(r->room, 2), "for cheating");
    expect_goodbye(kicked, TAC_REASON_KICKED, "cheating");
    expect_goodbye(resume(r, secret, ""), TAC_REASON_NO_SESSION, "ended");
    tac_room_close(r->room);
    run_ticks(r, 1);
    assert_int_equal(expect_goodbye(here, TAC_REASON_CLOSED, "closed").retry_after, 0);
    assert_true(there->peer->phase == TAC_PEER_JOINED && !r->hub.stopping);
}

static void draining_waits_for_the_players_but_not_for_ever(void **state)
{
    rig *r = *state;
    r->limits.drain_timeout = 2000;
    start(r, NULL);
    const char *secret = NULL;
    join_resumably(r, "", &secret);
    tac_hub_drain(&r->hub);
    assert_false(tac_hub_is_ready(&r->hub, NULL));
    tac_room *room = NULL;
    assert_int_equal(add_room(r, "new", &room), TAC_ERROR_EXPIRED);
    expect_goodbye(ask_to_join(r, ""), TAC_REASON_STOPPING, "stopping");
    expect(resume(r, secret, ""), TAC_MESSAGE_WELCOME);
    run_ticks(r, 110);
    assert_false(r->hub.stopping);
    pass_time(r, 300);
    assert_true(r->hub.stopping);

    crash(r);
    start(r, NULL);
    caller *player = join(r, "");
    join(r, AS_BACKEND);
    tac_hub_drain(&r->hub);
    say(player, "{'type': 'leave'}");
    pass_time(r, 100);
    assert_true(r->hub.stopping);
}

static void comings_and_goings_do_not_pile_up_in_a_pause(void **state)
{
    static char payload[7000];
    memset(payload, 'x', sizeof payload - 1);
    rig *r = *state;
    r->limits.max_player_queue = 1 << 16;
    start(r, NULL);
    tac_room_pause(r->room);
    const char *secret = NULL;
    join_resumably(r, "", &secret);
    for (int i = 0; i < 5; i++)
        expect(resume(r, secret, ", 'fresh': true"), TAC_MESSAGE_WELCOME);
    assert_int_equal(r->room->inbox.heap.count, 2);

    for (int visits = 0; !tac_room_is_full(r->room); visits++) {
        assert_true(visits < 2000);
        caller *c = join(r, "");
        for (int i = 0; i < 10; i++)
            say(c, "{'type': 'message', 'payload': '%s'}", payload);
        hang_up(c);
        free_transcript(&c->heard);
        *c = (caller){0};
        r->caller_count--;
    }
    expect_goodbye(ask_to_join(r, ""), TAC_REASON_FULL, "full");
    tac_room_resume(r->room);
    run_ticks(r, 1);
    join(r, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_paused_room_shows_its_world_and_keeps_commands_waiting),
        RIG_TEST(a_snapshot_of_the_first_state_is_not_built_on),
        RIG_TEST(an_idle_room_unloads_and_comes_back_as_it_was),
        RIG_TEST(a_client_that_is_away_keeps_a_room_loaded),
        RIG_TEST(parts_follow_one_another),
        RIG_TEST(a_saved_world_gives_no_newcomer_the_bodies_in_it),
        RIG_TEST(rooms_are_staggered_up_to_their_limit),
        RIG_TEST(rooms_that_start_together_take_turns_at_snapshots),
        RIG_TEST(closing_one_room_or_kicking_one_client_leaves_the_rest),
        RIG_TEST(draining_waits_for_the_players_but_not_for_ever),
        RIG_TEST(comings_and_goings_do_not_pile_up_in_a_pause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
