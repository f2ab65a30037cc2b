/* What a room that is taken up from its replay knows of its members, and which replays it refuses. */
#include "server/rig.h"

#include <stdio.h>

#include "cli/program.h"

#define FLOOR "{'commands': [" GROUND "]}"
#define SPAWN(name, x) "{'op': 'spawn', 'name': '" name "', 'position': [" x ", 3, 0], " BALL "}"

static void no_id_of_a_ragdoll_is_given_out_again(void **state)
{
    rig *r = *state;
    start_durably(r, FLOOR);
    const char *secret = NULL;
    caller *c = join_resumably(r, "", &secret);
    command(c, "{'op': 'spawn_ragdoll'}");
    run_ticks(r, 1);
    const tac_id root = expect_applied(c).id;
    const uint32_t ids = tac_world_issued_count(world_of(r), 2) + tac_world_joint_count(world_of(r));
    restart(r);
    assert_int_equal(expect(resume(r, secret, ""), TAC_MESSAGE_WELCOME).next_id, root + ids);
}

static void a_command_that_waits_one_tick_outlasts_a_crash(void **state)
{
    rig *r = *state;
    start_durably(r, FLOOR);
    const char *secret = NULL;
    caller *c = join_resumably(r, "", &secret);
    say(c, "{'type': 'command', 'tick': 2, 'command': " SPAWN("overtaken", "0") "}");
    command(c, SPAWN("first", "2"));
    run_ticks(r, 1);
    restart(r);
    assert_false(has_body(r, "overtaken"));
    run_ticks(r, 1);
    assert_true(has_body(r, "overtaken"));
}

static void bounds_still_hold_for_new_commands_and_for_those_that_waited(void **state)
{
    rig *r = *state;
    start_durably(r, FLOOR);
    const char *secret = NULL;
    caller *c = join_resumably(r, "", &secret);
    tac_grants *grants = &c->peer->member->grants;
    grants->spawn_region = (tac_grant_region){true, {0, 0, 0}, {TAC_WHOLE(4), TAC_WHOLE(4), TAC_WHOLE(4)}};
    grants->max_speed = TAC_ONE;
    say(c, "{'type': 'command', 'tick': 3, 'command': " SPAWN("waited", "5") "}");
    run_ticks(r, 1);
    restart(r);
    c = resume(r, secret, "");
    command(c, SPAWN("outside", "5"));
    command(c, SPAWN("inside", "4"));
    command(c, "{'op': 'set_velocity', 'body': 'inside', 'velocity': [2, 0, 0]}");
    run_ticks(r, 2);
    assert_int_equal(expect_refusal(c, TAC_ERROR_FORBIDDEN, "position").sequence, 2);
    expect_applied(c);
    expect_refusal(c, TAC_ERROR_FORBIDDEN, "velocity");
    assert_int_equal(expect_refusal(c, TAC_ERROR_FORBIDDEN, "position").sequence, 1);
}

static void a_loan_that_ended_with_its_borrower_stays_ended(void **state)
{
    rig *r = *state;
    start_durably(r, "{'commands': [" SPAWN("lent", "0") "]}");
    caller *player = join(r, ""), *backend = join(r, AS_BACKEND);
    const uint32_t borrower = player->issuer;
    say(backend, "{'type': 'lend', 'name': 'lent', 'to': %u, 'access': 'commands'}", borrower);
    run_ticks(r, 1);
    assert_int_equal(tac_loans_access(&r->room->simulation.loans, 1, borrower), TAC_ACCESS_COMMANDS);
    say(player, "{'type': 'leave'}");
    run_ticks(r, 1);
    restart(r);
    assert_int_equal(tac_loans_access(&r->room->simulation.loans, 1, borrower), TAC_ACCESS_NONE);
}

/* Both were taken before the last keyframe, so only that tells of them. */
static void a_held_input_and_a_pin_in_anothers_rope_end_with_their_client(void **state)
{
    rig *r = *state;
    r->room_config.keyframe_seconds = 1;
    r->limits.input_timeout = 60000;
    start_durably(r, "{'commands': [{'op': 'spawn_rope', 'name': 'rope', 'length': 1}]}");
    const char *secret = NULL;
    caller *c = join_resumably(r, "", &secret);
    command(c, SPAWN("steered", "5"));
    command(c, "{'op': 'pin', 'medium': 'rope', 'nearest_to': [0, 0, 0], 'key': '2/0'}");
    run_ticks(r, 1);
    say(c, "{'type': 'input', 'body': 8589934593, 'buttons': 1}");
    run_ticks(r, 70);
    restart(r);
    assert_int_equal(tac_world_input(world_of(r), tac_make_id(2, 1)).buttons, 1);
    run_ticks(r, 1);
    assert_int_equal(tac_world_input(world_of(r), tac_make_id(2, 1)).buttons, 0);

    tac_medium_info rope = tac_medium_info_default();
    assert_true(tac_world_medium_at(world_of(r), 0, &rope) && rope.high.y > -TAC_ONE / 10);
    say(resume(r, secret, ""), "{'type': 'leave'}");
    run_ticks(r, 60);
    assert_true(tac_world_medium_at(world_of(r), 0, &rope) && rope.high.y < -TAC_ONE);
}

static void expect_set_aside(rig *r, const char *mention)
{
    tac_error error;
    assert_int_equal(tac_hub_add_room(&r->hub, &r->room_config, &r->room, &error), TAC_ERROR_DAMAGED);
    assert_mentions(error.message, mention);
}

/* Each record's checksum and link still hold, so only making the ticks again can show it. */
static void forge(rig *r, const char *from, const char *to)
{
    start_durably(r, FLOOR);
    caller *c = join(r, "");
    command(c, SPAWN("this", "0"));
    command(c, SPAWN("that", "2"));
    command(c, "{'op': 'despawn', 'body': 'none'}");
    run_ticks(r, 2);
    crash(r);
    char path[PATH_SIZE];
    find_replays(r->folder, path);
    tac_buffer stored = {0}, records = {0}, forged = {0};
    size_t size = 0;
    const char *bytes = read_file(&r->arena, path, &size);
    tac_buffer_append(&stored, bytes, size);
    unwrap_replay(&stored, &records);
    assert_true(replace_first(&records, from, to));
    wrap_replay(records.bytes, records.size, &forged);
    write_file(path, forged.bytes, forged.size);
    tac_buffer_free(&stored);
    tac_buffer_free(&records);
    tac_buffer_free(&forged);
}

static void a_tick_that_comes_out_otherwise_sets_the_room_aside(void **state)
{
    forge(*state, "that", "what");
    expect_set_aside(*state, "tick 1 does not come out as was recorded");
}

static void a_command_that_ends_otherwise_sets_the_room_aside(void **state)
{
    forge(*state, "that", "this");
    expect_set_aside(*state, "command 2 of sender 2 does not end as was recorded");
}

static void a_replay_that_was_renamed_is_not_taken_for_another_rooms(void **state)
{
    rig *r = *state;
    r->room_config.name = "theirs";
    start_durably(r, FLOOR);
    run_ticks(r, 2);
    crash(r);
    char path[PATH_SIZE], renamed[2 * PATH_SIZE];
    find_replays(r->folder, path);
    snprintf(renamed, sizeof renamed, "%s/ours-20000101T000000Z.replay", r->folder);
    assert_int_equal(rename(path, renamed), 0);
    r->room_config.name = "ours";
    expect_set_aside(r, "it is of the room \"theirs\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(no_id_of_a_ragdoll_is_given_out_again),
        RIG_TEST(a_command_that_waits_one_tick_outlasts_a_crash),
        RIG_TEST(bounds_still_hold_for_new_commands_and_for_those_that_waited),
        RIG_TEST(a_loan_that_ended_with_its_borrower_stays_ended),
        RIG_TEST(a_held_input_and_a_pin_in_anothers_rope_end_with_their_client),
        RIG_TEST(a_tick_that_comes_out_otherwise_sets_the_room_aside),
        RIG_TEST(a_command_that_ends_otherwise_sets_the_room_aside),
        RIG_TEST(a_replay_that_was_renamed_is_not_taken_for_another_rooms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
