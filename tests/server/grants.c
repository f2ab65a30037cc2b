/* What a player's role, grants and bounds let it do. tests/token shows that a token sets them. */
#include "server/rig.h"

#define SPAWN_MINE "{'op': 'spawn', 'name': 'mine', 'mass': 2, 'position': [0, 5, 0], " BALL "}"

typedef struct attempt {
    const char *command;
    const char *field; /* at which it is forbidden; NULL if it is applied */
} attempt;

static caller *join_with(rig *r, tac_grants grants)
{
    if (!r->room)
        start(
            r,
            "{'commands': [{'op': 'spawn', 'name': 'theirs', 'position': [9, 0, 0], " BALL "},"
            "{'op': 'add_joint', 'name': 'pin', 'type': 'ball', 'body_b': 'theirs', 'anchor': [9, 1, 0]}]}");
    caller *player = join(r, "");
    player->peer->member->grants = grants;
    return player;
}

static void try_each(rig *r, caller *player, const attempt *attempts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        command(player, "%s", attempts[i].command);
        run_ticks(r, 1);
        if (attempts[i].field)
            expect_refusal(player, TAC_ERROR_FORBIDDEN, attempts[i].field);
        else
            expect_applied(player);
    }
}

static void every_object_that_a_command_names_must_be_the_players(void **state)
{
    static const attempt attempts[] = {
        {SPAWN_MINE, NULL},
        {"{'op': 'add_joint', 'type': 'ball', 'body_a': 'theirs', 'body_b': 'mine', 'anchor': [0, 0, 0]}",
         "body_a"},
        {"{'op': 'add_joint', 'type': 'ball', 'body_a': 'mine', 'body_b': 1, 'anchor': [0, 0, 0]}", "body_b"},
        {"{'op': 'add_joint', 'type': 'ball', 'body_b': 'mine', 'anchor': [0, 0, 0], 'input_body': 'theirs'}",
         "input_body"},
        {"{'op': 'remove_joint', 'joint': 'pin'}", "joint"},
        {"{'op': 'set_body', 'body': 'theirs', 'mass': 1}", "body"},
        {"{'op': 'add_joint', 'name': 'own', 'type': 'ball', 'body_b': 'mine', 'anchor': [0, 6, 0]}", NULL},
        {"{'op': 'remove_joint', 'joint': 'own'}", NULL}};
    try_each(*state, join_with(*state, tac_grants_of(TAC_GRANT_ALL)), attempts, COUNT_OF(attempts));
}

static void what_reaches_beyond_its_own_bodies_needs_a_grant(void **state)
{
    static const attempt attempts[] = {
        {SPAWN_MINE, NULL},
        {"{'op': 'set_world', 'gravity': [0, 1, 0]}", "op"},
        {"{'op': 'move_to', 'body': 'mine', 'position': [0, 1, 0]}", "op"},
        {"{'op': 'set_body', 'body': 'mine', 'type': 'static'}", "type"},
        {"{'op': 'set_body', 'body': 'mine', 'lock_position': 'xyz'}", "lock_position"},
        {"{'op': 'set_body', 'body': 'mine', 'leave_space': true}", "leave_space"},
        {"{'op': 'set_body', 'body': 'mine', 'space': 'theirs'}", "space"},
        {"{'op': 'spawn', 'lock_position': 'y', " BALL "}", "lock_position"},
        {"{'op': 'add_shapes', 'body': 'mine', 'shapes': [{'type': 'sphere', 'radius': 1}, {'type': "
         "'height_field',"
         "'use': 'queries', 'heights': [[0, 0], [0, 0]], 'spacing': [1, 1]}]}",
         "shapes[1].type"},
        {"{'op': 'add_joint', 'type': 'fixed', 'body_b': 'mine', 'anchor': [0, 0, 0]}", "body_a"},
        {"{'op': 'add_shapes', 'body': 'mine', 'shapes': [{'type': 'mesh', 'use': 'queries', 'triangles': "
         "[[0, 1, 2]],"
         "'vertices': [[0, 0, 0], [1, 0, 0], [0, 0, 1]]}]}",
         "shapes[0].type"},
        {"{'op': 'add_joint', 'type': 'target', 'body_b': 'mine', 'anchor': [0, 5, 0]}", NULL},
        {"{'op': 'spawn_character', 'position': [20, 0, 0]}", NULL}};
    try_each(*state, join_with(*state, tac_grants_of(0)), attempts, COUNT_OF(attempts));
    try_each(*state, join_with(*state, tac_grants_of(TAC_GRANT_WORLD)), &(attempt){attempts[1].command, NULL},
             1);
}

static void bounds_hold_at_their_value_and_refuse_past_it(void **state)
{
    tac_grants grants = tac_grants_of(0);
    grants.max_force = grants.max_torque = grants.max_impulse = grants.max_speed = TAC_WHOLE(5);
    grants.max_mass = grants.max_reach = TAC_WHOLE(2);
    grants.spawn_region = (tac_grant_region){true, {0, 0, 0}, {TAC_ONE, TAC_WHOLE(5), TAC_ONE}};
    grants.denied_ops[0] = 1 << TAC_SET_DATA;
    static const attempt attempts[] = {
        {SPAWN_MINE, NULL},
        {"{'op': 'apply_force', 'body': 'mine', 'force': [3, 0, -4]}", NULL},
        {"{'op': 'apply_force', 'body': 'mine', 'force': [3, 0.1, -4]}", "force"},
        {"{'op': 'apply_force', 'body': 'mine', 'force': [3, 0, 0], 'per_mass': true}", "per_mass"},
        {"{'op': 'apply_force', 'body': 'mine', 'force': [3, 0, 0], 'point': [0, 900, 0]}", "point"},
        {"{'op': 'apply_torque', 'body': 'mine', 'torque': [0, -5.1, 0]}", "torque"},
        {"{'op': 'apply_impulse', 'body': 'mine', 'impulse': [0, 5, 0]}", NULL},
        {"{'op': 'apply_impulse', 'body': 'mine', 'impulse': [0, 5, 0], 'per_mass': true}", "per_mass"},
        {"{'op': 'batch', 'commands': [{'op': 'apply_impulse', 'body': 'mine', 'impulse': [4, 4, 0]}]}",
         "commands[0].impulse"},
        {"{'op': 'batch', 'commands': [{'op': 'set_data', 'body': 'mine', 'key': 'k', 'value': 1}]}",
         "commands[0].op"},
        {"{'op': 'set_velocity', 'body': 'mine', 'velocity': [6, 0, 0]}", "velocity"},
        {"{'op': 'set_body', 'body': 'mine', 'mass': 2.1}", "mass"},
        {"{'op': 'set_body', 'body': 'mine', 'gravity_scale': -50}", "gravity_scale"},
        {"{'op': 'add_joint', 'type': 'target', 'body_b': 'mine', 'anchor': [0, 5, 0]}", "op"},
        {"{'op': 'set_body', 'body': 'mine', 'gravity_scale': 1}", NULL},
        {"{'op': 'set_body', 'body': 'mine', 'gravity_scale': 1.1}", "gravity_scale"},
        {"{'op': 'apply_torque', 'body': 'mine', 'torque': [0, 1, 0], 'per_mass': true}", "per_mass"},
        {"{'op': 'spawn', 'mass': 1, 'space': 'theirs', " BALL "}", "space"},
        {"{'op': 'spawn', 'mass': 1, 'shapes': [{'type': 'sphere', 'radius': 1}, {'type': 'sphere', "
         "'radius': 3}]}",
         ""},
        {"{'op': 'spawn', " BALL "}", "mass"},
        {"{'op': 'spawn', 'mass': 1, 'position': [0, 5.1, 0], " BALL "}", "position"},
        {"{'op': 'spawn', 'mass': 1, 'shapes': [{'type': 'sphere', 'radius': 1, 'position': [0, 1, 0]}]}",
         NULL},
        {"{'op': 'spawn', 'mass': 1, 'shapes': [{'type': 'sphere', 'radius': 1.1, 'position': [0, 1, 0]}]}",
         ""},
        {"{'op': 'add_shapes', 'body': 'mine', 'shapes': [{'type': 'box', 'half_extents': [1.2, 1.2, 1.2]}]}",
         ""},
        {"{'op': 'spawn', 'mass': 1, 'shapes': [{'type': 'sphere', 'radius': 1, 'surface_velocity': [9, 0, "
         "0]}]}",
         "shapes[0].surface_velocity"}};
    try_each(*state, join_with(*state, grants), attempts, COUNT_OF(attempts));
}

static void each_bound_holds_its_own_quantity_and_no_other(void **state)
{
    rig *r = *state;
    static const attempt past_three[] = {
        {"{'op': 'apply_force', 'body': 'mine', 'force': [4, 0, 0]}", "force"},
        {"{'op': 'apply_torque', 'body': 'mine', 'torque': [4, 0, 0]}", "torque"},
        {"{'op': 'apply_impulse', 'body': 'mine', 'impulse': [4, 0, 0]}", "impulse"},
        {"{'op': 'set_velocity', 'body': 'mine', 'velocity': [4, 0, 0]}", "velocity"},
        {"{'op': 'set_body', 'body': 'mine', 'mass': 4}", "mass"},
        {"{'op': 'add_shapes', 'body': 'mine', 'shapes': [{'type': 'sphere', 'radius': 4}]}", ""}};
    caller *player = join_with(r, tac_grants_of(0));
    try_each(r, player, &(attempt){SPAWN_MINE, NULL}, 1);
    tac_grants *grants = &player->peer->member->grants;
    tac_fixed *const bounds[] = {&grants->max_force, &grants->max_torque, &grants->max_impulse,
                                 &grants->max_speed, &grants->max_mass,   &grants->max_reach};
    for (size_t bound = 0; bound < COUNT_OF(bounds); bound++) {
        *grants = tac_grants_of(0);
        *bounds[bound] = TAC_WHOLE(3);
        for (size_t i = 0; i < COUNT_OF(past_three); i++)
            try_each(r, player, &(attempt){past_three[i].command, i == bound ? past_three[i].field : NULL},
                     1);
    }
}

static void max_reach_measures_cylinders_characters_and_ragdolls(void **state)
{
    tac_grants grants = tac_grants_of(0);
    grants.max_reach = TAC_WHOLE(2);
    static const attempt attempts[] = {
        {"{'op': 'spawn', 'shapes': [{'type': 'cylinder', 'radius': 1.4, 'half_height': 1.4}]}", NULL},
        {"{'op': 'spawn', 'shapes': [{'type': 'cylinder', 'radius': 1.5, 'half_height': 1.5}]}", ""},
        {"{'op': 'spawn_character', 'height': 2}", NULL},
        {"{'op': 'spawn_character', 'height': 2.1}", ""},
        {"{'op': 'spawn_ragdoll', 'height': 2}", NULL},
        {"{'op': 'spawn_ragdoll', 'height': 2.1}", ""},
        {"{'op': 'spawn_ragdoll', 'bones': [{'name': 'a', 'from': [0, 0, 0], 'to': [0, 1.5, 0], 'radius': "
         "0.5}]}",
         NULL},
        {"{'op': 'spawn_ragdoll', 'bones': [{'name': 'a', 'from': [0, 0, 0], 'to': [0, 1.5, 0], 'radius': "
         "0.6}]}",
         ""}};
    try_each(*state, join_with(*state, grants), attempts, COUNT_OF(attempts));
}

static void input_needs_its_op_even_for_a_body_that_is_lent(void **state)
{
    rig *r = *state;
    tac_grants grants = tac_grants_of(0);
    grants.denied_ops[0] = UINT64_C(1) << TAC_SET_INPUT;
    caller *player = join_with(r, grants);
    caller *const denied[] = {player, join(r, ", 'role': 'spectator'")};
    say(join(r, AS_BACKEND), "{'type': 'lend', 'name': 'theirs', 'access': 'input'}");
    run_ticks(r, 1);
    for (size_t i = 0; i < COUNT_OF(denied); i++)
        say(denied[i], "{'type': 'input', 'body': 1, 'buttons': 1}");
    run_ticks(r, 1);
    assert_int_equal(tac_world_input(world_of(r), 1).buttons, 0);
    say(join(r, ""), "{'type': 'input', 'body': 1, 'buttons': 2}");
    run_ticks(r, 1);
    assert_int_equal(tac_world_input(world_of(r), 1).buttons, 2);
}

static void a_player_may_have_twice_as_many_joints_as_bodies(void **state)
{
    rig *r = *state;
    tac_grants grants = tac_grants_of(0);
    grants.max_bodies = 1;
    caller *player = join_with(r, grants);
    command(player, SPAWN_MINE);
    for (int i = 0; i < 3; i++)
        command(player, "{'op': 'add_joint', 'type': 'target', 'body_b': 'mine', 'anchor': [0, 5, 0]}");
    run_ticks(r, 1);
    for (int i = 0; i < 3; i++)
        expect_applied(player);
    assert_mentions(expect_refusal(player, TAC_ERROR_LIMIT, "").text, "2 joints");
}

static void a_grant_takes_the_place_of_the_servers_rate_and_quota(void **state)
{
    rig *r = *state;
    tac_grants grants = tac_grants_of(0);
    grants.command_rate = grants.max_bodies = 1;
    grants.command_burst = 3;
    caller *player = join_with(r, grants);
    command(player, "{'op': 'spawn_ragdoll'}");
    for (int i = 0; i < 3; i++)
        command(player, "{'op': 'spawn', " BALL "}");
    assert_mentions(expect_refusal(player, TAC_ERROR_LIMIT, "").text, "3 at once");
    run_ticks(r, 1);
    assert_mentions(expect_refusal(player, TAC_ERROR_LIMIT, "").text, "1 bodies");
    expect_applied(player);
    assert_mentions(expect_refusal(player, TAC_ERROR_LIMIT, "").text, "1 bodies");
}

static void a_ragdoll_takes_a_run_of_ids(void **state)
{
    rig *r = *state;
    caller *player = join_with(r, tac_grants_of(0));
    command(player, "{'op': 'spawn_ragdoll'}");
    command(player, SPAWN_MINE);
    run_ticks(r, 1);
    tac_id root = expect_applied(player).id;
    uint32_t bones = tac_world_issued_count(world_of(r), player->issuer) - 1;
    assert_true(bones > 1);
    assert_int_equal(expect_applied(player).id, root + 2 * (uint64_t)bones - 1);
}

static void a_spectator_only_watches_and_a_limited_view_allows_no_queries(void **state)
{
    rig *r = *state;
    tac_grants grants = tac_grants_of(0);
    grants.view_radius = TAC_ONE;
    caller *player = join_with(r, grants);
    say(player, "{'type': 'query', 'query': {'type': 'ray', 'origin': [0, 0, 0], 'direction': [1, 0, 0]}}");
    assert_int_equal(expect(player, TAC_MESSAGE_RESULTS).status, TAC_ERROR_FORBIDDEN);

    caller *spectator = join(r, ", 'role': 'spectator'");
    try_each(r, spectator, &(attempt){SPAWN_MINE, ""}, 1);
    expect(spectator, TAC_MESSAGE_SNAPSHOT);
}

static void a_lent_body_takes_what_its_loan_allows_until_it_is_taken_back(void **state)
{
    rig *r = *state;
    caller *player = join_with(r, tac_grants_of(TAC_GRANT_ALL));
    caller *backend = join(r, AS_BACKEND);
    say(player, "{'type': 'lend', 'name': 'theirs', 'access': 'commands'}");
    run_ticks(r, 1);
    expect_refusal(player, TAC_ERROR_FORBIDDEN, "");
    static const char *const accesses[] = {"input", "commands", "none"};
    for (size_t i = 0; i < COUNT_OF(accesses); i++) {
        say(backend, "{'type': 'lend', 'name': 'theirs', 'to': %u, 'access': '%s'}", player->issuer,
            accesses[i]);
        say(player, "{'type': 'input', 'body': 1, 'buttons': 1}");
        run_ticks(r, 1);
        assert_int_equal(expect(player, TAC_MESSAGE_LEND).body, 1);
        assert_int_equal(tac_world_input(world_of(r), 1).buttons, i < 2);
        try_each(
            r, player,
            &(attempt){"{'op': 'apply_impulse', 'body': 1, 'impulse': [1, 0, 0]}", i == 1 ? NULL : "body"},
            1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_object_that_a_command_names_must_be_the_players),
        RIG_TEST(what_reaches_beyond_its_own_bodies_needs_a_grant),
        RIG_TEST(bounds_hold_at_their_value_and_refuse_past_it),
        RIG_TEST(each_bound_holds_its_own_quantity_and_no_other),
        RIG_TEST(max_reach_measures_cylinders_characters_and_ragdolls),
        RIG_TEST(input_needs_its_op_even_for_a_body_that_is_lent),
        RIG_TEST(a_player_may_have_twice_as_many_joints_as_bodies),
        RIG_TEST(a_grant_takes_the_place_of_the_servers_rate_and_quota),
        RIG_TEST(a_ragdoll_takes_a_run_of_ids),
        RIG_TEST(a_spectator_only_watches_and_a_limited_view_allows_no_queries),
        RIG_TEST(a_lent_body_takes_what_its_loan_allows_until_it_is_taken_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
