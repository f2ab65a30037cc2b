/* Characters with the engine's other features: sleep, water, light props and seats. */
#include "engine/support/worlds.h"

static tac_id spawn_walker_of(tac_world *world, vec at, real density)
{
    tac_command command = tac_command_default(TAC_SPAWN_CHARACTER);
    command.spawn_character.position = vec3_of(at);
    if (density > 0)
        command.spawn_character.density = fixed_of(density);
    return apply(world, command);
}

static tac_id spawn_walker(tac_world *world, vec at)
{
    return spawn_walker_of(world, at, 0);
}

static tac_world *flooded_world(real depth, bool has_waves)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_command command = tac_command_default(has_waves ? TAC_SPAWN_WAVES : TAC_SET_FIELD);
    if (has_waves) {
        command.spawn_waves.head.position = vec3_of(V(0, depth, 0));
        command.spawn_waves.spacing = TAC_ONE / 2;
        command.spawn_waves.depth = fixed_of(depth);
        command.spawn_waves.damping = TAC_ONE;
    } else {
        command.set_field.name = "flood";
        command.set_field.type = TAC_WATER;
        command.set_field.position = vec3_of(V(0, depth, 0));
    }
    apply(world, command);
    return world;
}

static void seat(tac_world *world, tac_id walker, tac_switch seated)
{
    tac_command command = command_on(TAC_SET_CHARACTER, walker);
    command.set_character.seated = seated;
    apply(world, command);
}

TEST(a_character_wades_to_its_chest_and_then_floats_by_its_density)
{
    /* The volume of its capsule, less that of one cap, over the area of its waist. */
    const real shank = 1.2 + 0.2, whole = shank + 0.2;
    const struct {
        real depth, density, feet;
    } cases[] = {{1.2, 0, 0}, {3, 0, 3 - (0.85 * whole + 0.1)}, {3, 500, 3 - 0.9}, {3, 1200, 0}};
    for (uint32_t i = 0; i < 2 * COUNT(cases); i++) {
        in_case("case %u in %s", i / 2, i % 2 ? "waves" : "a field");
        tac_world *world = flooded_world(cases[i / 2].depth, i % 2);
        tac_id walker = spawn_walker_of(world, V(0, cases[i / 2].depth / 2, 0), cases[i / 2].density);
        step(world, 600);
        assert_near(look(world, walker).at.y, cases[i / 2].feet, 0.02);
    }
}

TEST(deeper_water_slows_it_more)
{
    const real depths[] = {0.3, 1, 1.35, 3};
    real speeds[COUNT(depths)];
    for (uint32_t i = 0; i < COUNT(depths); i++) {
        tac_world *world = flooded_world(depths[i], false);
        tac_id walker = spawn_walker(world, V(0, i == 3 ? 1.54 : 0, 0));
        apply(world, input_command(walker, V(1, 0, 0), 0));
        step(world, 180);
        speeds[i] = look(world, walker).velocity.x;
        assert_that(i == 0 || speeds[i] < speeds[i - 1] - 0.2);
    }
    assert_above(speeds[0], 4.8);
    assert_near(speeds[3], 1.5, 0.2);
}

TEST(a_swimmer_jumps_out_of_a_pool)
{
    tac_world *world = flooded_world(3, false);
    SPAWN(world, box(20, 1.6, 5), .type = TAC_STATIC, .at = V(21, 1.6, 0));
    tac_id walker = spawn_walker(world, V(0, 1.54, 0));
    apply(world, input_command(walker, V(1, 0, 0), 0));
    step(world, 120);
    assert_below(look(world, walker).at.x, 1);
    apply(world, input_command(walker, V(1, 0, 0), TAC_JUMP_BUTTON));
    step(world, 90);
    assert_near(look(world, walker).at.y, 3.2, 0.002);
}

TEST(landing_on_a_light_ball_does_not_fling_it)
{
    const real masses[] = {0.5, 3, 20};
    for (uint32_t i = 0; i < 3 * COUNT(masses); i++) {
        real aside = 0.05 * (1 + i % 3);
        in_case("%Lg kg, %Lg m aside", masses[i / 3], aside);
        tac_world *world = grounded_world(tac_settings_default());
        SPAWN(world, with_restitution(sphere(0.4), 0.6), .at = V(0, 0.4, 0), .mass = masses[i / 3]);
        tac_id walker = spawn_walker(world, V(aside, 1.5, 0));
        for (int tick = 0; tick < 180; tick++) {
            step(world, 1);
            assert_below(fabsl(look(world, walker).velocity.x), 2);
            assert_below(look(world, walker).velocity.y, 1);
        }
        assert_vec_near(look(world, walker).at, V(0, 0, 0), 1);
    }
}

TEST(it_rides_a_light_crate_that_it_lands_on_at_speed)
{
    tac_world *world = empty_world();
    const vec velocity = V(0, 0, 10);
    SPAWN(world, box(4, 0.1, 4), .type = TAC_KINEMATIC, .at = V(0, -0.1, 0), .velocity = velocity);
    tac_id crate = SPAWN(world, box(0.4, 0.25, 0.4), .at = V(0, 0.25, 0), .mass = 20, .velocity = velocity);
    tac_id walker = spawn_walker(world, V(0, 0.6, 0));
    apply(world, velocity_command(walker, velocity));
    step(world, 120);
    assert_vec_near(minus(look(world, walker).at, look(world, crate).at), V(0, 0.25, 0), 0.05);
}

TEST(a_seated_character_does_not_drag_its_feet)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id sledge = SPAWN(world, with_friction(box(1, 0.1, 1), 0), .at = V(0, 0.1, 0), .mass = 500);
    tac_id walker = spawn_walker(world, V(2, 0, 0));
    step(world, 10);
    apply(world, move_command(walker, V(0, 0.1, 0)));
    tac_command join = tac_command_default(TAC_ADD_JOINT);
    join.add_joint.type = TAC_JOINT_BALL;
    join.add_joint.body_a.id = sledge;
    join.add_joint.body_b.id = walker;
    join.add_joint.anchor = vec3_of(V(0, 0.1, 0));
    tac_command part = tac_command_default(TAC_REMOVE_JOINT);
    part.remove_joint.joint.id = apply(world, join);
    seat(world, walker, TAC_ON);
    apply(world, input_command(walker, V(0, 1, 0), TAC_JUMP_BUTTON));
    apply(world, velocity_command(sledge, V(4, 0, 0)));
    apply(world, velocity_command(walker, V(4, 0, 0)));
    step(world, 120);
    assert_vec_near(look(world, walker).at, V(8, 0.1, 0), 0.02);

    apply(world, part);
    apply(world, move_command(walker, V(8, 0, 3)));
    apply(world, input_command(walker, V(0, 1, 0), 0));
    seat(world, walker, TAC_OFF);
    step(world, 30);
    assert_vec_near(look(world, walker).velocity, V(0, 0, 5), 1e-3);
}

TEST(an_idle_character_sleeps_until_something_would_move_it)
{
    enum { INPUT, FLOOR_GOES, FLOOR_MOVES, LIFT_RISES, STEP_APPEARS, CASES };
    const real heights[CASES] = {0, -G / 2, -0.2, 0.5, 0.2};
    for (int cause = 0; cause < CASES; cause++) {
        in_case("cause %d", cause);
        tac_world *world = empty_world();
        tac_id floor = SPAWN(world, box(9, 0.1, 9), .type = TAC_STATIC, .at = V(0, -0.1, 0));
        tac_id lift = SPAWN(world, box(1, 0.1, 1), .type = TAC_KINEMATIC, .at = V(0, -0.6, 0));
        tac_id walker = spawn_walker(world, V(0, 0, 0));
        step(world, 45);
        assert_true(look(world, walker).asleep);
        if (cause == INPUT)
            apply(world, input_command(walker, V(0.004, 0, 0), 0));
        if (cause == FLOOR_GOES) {
            apply(world, command_on(TAC_DESPAWN, lift));
            apply(world, command_on(TAC_DESPAWN, floor));
        }
        if (cause == FLOOR_MOVES)
            apply(world, move_command(floor, V(0, -0.3, 0)));
        if (cause == LIFT_RISES)
            apply(world, velocity_command(lift, V(0, 1, 0)));
        if (cause == STEP_APPEARS)
            SPAWN(world, box(1, 0.1, 1), .type = TAC_STATIC, .at = V(0, 0.1, 0));
        for (int tick = 0; tick < 60; tick++) {
            step(world, 1);
            if (cause == LIFT_RISES)
                assert_above(look(world, walker).at.y, look(world, lift).at.y + 0.1 - 0.02);
        }
        assert_vec_near(look(world, walker).at, V(cause == INPUT ? 0.02 : 0, heights[cause], 0),
                        cause == FLOOR_GOES ? 0.03 : 0.002);
    }
}

TEST(it_stays_awake_on_a_slow_belt)
{
    tac_world *world = empty_world();
    tac_shape belt = box(5, 0.1, 5);
    belt.surface_velocity = vec3_of(V(0.01, 0, 0));
    SPAWN(world, belt, .type = TAC_STATIC, .at = V(0, -0.1, 0));
    tac_id walker = spawn_walker(world, V(0, 0, 0));
    step(world, 120);
    assert_near(look(world, walker).at.x, 0.02, 1e-3);
}

TEST(a_swimmer_does_not_keep_the_speed_of_the_boat_that_it_left)
{
    tac_world *world = flooded_world(3, false);
    const vec velocity = V(10, 0, 0);
    tac_id boat =
        SPAWN(world, box(8, 0.1, 2), .type = TAC_KINEMATIC, .at = V(0, 3.1, 0), .velocity = velocity);
    tac_id walker = spawn_walker(world, V(0, 3.2, 0));
    step(world, 60);
    assert_near(look(world, walker).velocity.x, 10, 0.01);
    apply(world, command_on(TAC_DESPAWN, boat));
    apply(world, input_command(walker, V(-1, 0, 0), 0));
    step(world, 300);
    assert_near(look(world, walker).velocity.x, -1.5, 0.2);
}
