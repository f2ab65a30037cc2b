/* Falling asleep, each way of waking, and what must do neither. */
#include "engine/support/worlds.h"

enum { SHELF = 2, LOWER, UPPER, BYSTANDER };

/* Two cubes asleep on a shelf, and one on the ground far from them. */
static tac_world *sleepers_on(tac_body_type shelf)
{
    tac_world *world = grounded_world(tac_settings_default());
    SPAWN(world, box(1, 0.25, 1), .type = shelf, .at = V(0, 1.75, 0));
    SPAWN(world, cube(1), .at = V(0, 2.5, 0));
    SPAWN(world, cube(1), .at = V(0, 3.5, 0));
    SPAWN(world, cube(1), .at = V(20, 0.5, 0));
    step(world, 120);
    assert_int_equal(awake_count(world), 0);
    return world;
}

static void check_only_the_stack_woke(const tac_world *world)
{
    assert_false(look(world, LOWER).asleep);
    assert_false(look(world, UPPER).asleep);
    assert_true(look(world, BYSTANDER).asleep);
}

TEST(sleepers_stay_exactly_where_they_are)
{
    tac_world *world = sleepers_on(TAC_STATIC);
    vec before = look(world, UPPER).at;
    apply(world, data_command(UPPER, "colour", text_value("red")));
    step(world, 60);
    assert_int_equal(awake_count(world), 0);
    assert_vec_near(look(world, UPPER).at, before, 0);
    assert_near(fastest_speed(world), 0, 0);
}

TEST(a_still_body_sleeps_within_two_seconds_at_any_rate_unless_sleep_is_off)
{
    const uint32_t rates[] = {10, 60, 240};
    for (uint32_t i = 0; i < 2 * COUNT(rates); i++) {
        tac_settings settings = tac_settings_default();
        settings.tick_rate = rates[i / 2];
        settings.sleep = i % 2;
        tac_world *world = grounded_world(settings);
        spawn_stack(world, 2, 1, 0.6);
        step(world, 2 * settings.tick_rate);
        assert_int_equal(awake_count(world), settings.sleep ? 0 : 2);
    }
}

TEST(piled_planks_fall_asleep)
{
    tac_world *world = grounded_world(tac_settings_default());
    for (int layer = 0; layer < 5; layer++)
        for (int side = -1; side <= 1; side += 2) {
            vec yaw = V(0, layer * PI / 2 + side * 0.06L * (layer % 3 - 1), 0);
            SPAWN(world, box(0.1, 0.015, 0.5), .turn = yaw,
                  .at = to_parent(turned_by(yaw), V(0.3L * side, 0.05L + 0.08L * layer, 0)));
        }
    step(world, 180);
    assert_int_equal(awake_count(world), 0);
    for (uint32_t layer = 0; layer < 5; layer++)
        for (uint32_t i = 1; i <= 2; i++)
            assert_near(look(world, GROUND + 2 * layer + i).at.y, 0.015L + 0.03L * layer, 0.01);
}

TEST(each_command_wakes_the_island_of_its_body)
{
    const tac_command commands[] = {
        force_command(UPPER, V(1, 0, 0), 1), torque_command(UPPER, V(0, 1, 0), 1),
        impulse_command(UPPER, V(1, 0, 0)),  velocity_command(UPPER, V(0, 0, 0)),
        move_command(UPPER, V(0, 3.5, 0)),   move_command(SHELF, V(0, 1.75, 0.01))};
    for (uint32_t i = 0; i < COUNT(commands); i++) {
        tac_world *world = sleepers_on(TAC_STATIC);
        apply(world, commands[i]);
        step(world, 1);
        check_only_the_stack_woke(world);
        step(world, 120);
        assert_int_equal(awake_count(world), 0);
    }
}

TEST(despawning_a_support_wakes_its_load)
{
    tac_world *world = sleepers_on(TAC_STATIC);
    assert_near(look(world, UPPER).at.y, 3.5, 0.01);
    apply(world, command_on(TAC_DESPAWN, SHELF));
    check_only_the_stack_woke(world);
    step(world, 120);
    assert_near(look(world, LOWER).at.y, 0.5, 0.02);
    assert_near(look(world, UPPER).at.y, 1.5, 0.02);

    apply(world, command_on(TAC_DESPAWN, LOWER));
    step(world, 120);
    assert_near(look(world, UPPER).at.y, 0.5, 0.02);
}

TEST(a_platform_wakes_its_load_when_it_starts_and_lets_it_sleep_when_it_stops)
{
    tac_world *world = sleepers_on(TAC_KINEMATIC);
    apply(world, velocity_command(SHELF, V(0, -0.5, 0)));
    step(world, 120);
    check_only_the_stack_woke(world);
    apply(world, velocity_command(SHELF, V(0, 0, 0)));
    step(world, 120);
    assert_int_equal(awake_count(world), 0);
    assert_near(look(world, UPPER).at.y, 2.5, 0.01);
}

TEST(a_moving_body_wakes_what_it_hits_and_not_what_it_passes)
{
    for (tac_body_type type = TAC_DYNAMIC; type <= TAC_KINEMATIC; type++) {
        tac_world *world = sleepers_on(TAC_STATIC);
        SPAWN(world, sphere(0.25), .type = type, .at = V(-2, 3.7, 0), .velocity = V(8, 0, 0));
        SPAWN(world, sphere(0.25), .type = type, .at = V(18, 0.5, 1), .velocity = V(8, 0, 0));
        step(world, 20);
        check_only_the_stack_woke(world);
    }
}

TEST(a_body_that_appears_inside_a_sleeper_wakes_it)
{
    for (tac_body_type type = TAC_DYNAMIC; type <= TAC_STATIC; type++)
        for (int teleported = 0; teleported < 2; teleported++) {
            tac_world *world = sleepers_on(TAC_STATIC);
            vec inside = V(0.9, 3.5, 0);
            tac_id intruder = SPAWN(world, cube(1), .type = type, .at = teleported ? V(-30, 9, 0) : inside);
            if (teleported)
                apply(world, move_command(intruder, inside));
            step(world, 2);
            check_only_the_stack_woke(world);
        }
}

TEST(a_support_that_leaves_the_world_wakes_its_load)
{
    tac_settings settings = tac_settings_default();
    settings.max_position = TAC_WHOLE(10);
    tac_world *world = grounded_world(settings);
    tac_id raft = SPAWN(world, box(5, 0.5, 1), .type = TAC_KINEMATIC, .at = V(9.99, 2, 0));
    tac_id load = SPAWN(world, cube(1), .at = V(6, 3, 0));
    step(world, 120);
    apply(world, velocity_command(raft, V(0.01, 0, 0)));
    step(world, 180);
    assert_false(exists(world, raft));
    assert_near(look(world, load).at.y, 0.5, 0.01);
}

TEST(slowly_drifting_bodies_do_not_sleep)
{
    tac_world *world = weightless_world();
    tac_id drifter = SPAWN(world, cube(1), .velocity = V(0.001, 0, 0));
    tac_id turner = SPAWN(world, cube(1), .at = V(0, 5, 0), .spin = V(0, 0.001, 0));
    step(world, 600);
    assert_near(look(world, drifter).at.x, 0.01, 1e-6);
    assert_near(look(world, turner).frame.axis[2].x, sinl(0.01), 1e-6);
}

TEST(a_body_under_faint_gravity_keeps_falling)
{
    tac_settings settings = weightless();
    settings.gravity.y = fixed_of(-0.001);
    tac_world *world = world_with(settings);
    tac_id dust = SPAWN(world, sphere(0.5), .mass = 1);
    step(world, 600);
    assert_near(look(world, dust).at.y, -0.05, 1e-4);
}

TEST(a_held_force_keeps_its_body_awake)
{
    tac_world *world = sleepers_on(TAC_STATIC);
    apply(world, force_command(UPPER, V(1, 0, 0), 300));
    step(world, 300);
    check_only_the_stack_woke(world);
    step(world, 120);
    assert_int_equal(awake_count(world), 0);
}

TEST(a_pole_that_starts_to_lean_falls_instead_of_sleeping)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id pole = SPAWN(world, capsule(0.1, 1), .at = V(0, 1.1, 0), .turn = V(0, 0, 0.01));
    step(world, 300);
    assert_near(look(world, pole).at.y, 0.1, 0.01);
}
