/* Walking, climbing, riding and jumping. */
#include "engine/support/worlds.h"

static tac_id spawn_walker(tac_world *world, vec at)
{
    tac_command command = tac_command_default(TAC_SPAWN_CHARACTER);
    command.spawn_character.position = vec3_of(at);
    return apply(world, command);
}

static tac_id ground_of(const tac_world *world, tac_id walker)
{
    tac_character_info info = {.size = sizeof info};
    assert_that(tac_world_character(world, walker, &info));
    return info.ground;
}

static void walk(tac_world *world, tac_id walker, real x, real z, uint32_t ticks)
{
    apply(world, input_command(walker, V(x, z, 0), 0));
    step(world, ticks);
}

TEST(a_character_lands_reaches_its_speed_and_stops)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id walker = spawn_walker(world, V(0, 3, 0));
    for (int tick = 0; tick < 90; tick++) {
        step(world, 1);
        assert_above(look(world, walker).at.y, -0.005);
    }
    assert_vec_near(look(world, walker).at, V(0, 0, 0), 1e-3);
    walk(world, walker, 1, 1, 30);
    assert_vec_near(look(world, walker).velocity, times(unit(V(1, 0, 1)), 5), 1e-3);
    walk(world, walker, 0, 0, 10);
    assert_vec_near(look(world, walker).velocity, V(0, 0, 0), 1e-3);
}

TEST(it_stands_on_and_climbs_a_slope_only_under_its_limit)
{
    const real slopes[] = {0.3, 0.75, 0.85, 1.3};
    for (uint32_t i = 0; i < COUNT(slopes); i++) {
        in_case("%Lg rad", slopes[i]);
        tac_world *world = grounded_world(tac_settings_default());
        SPAWN(world, plane(), .type = TAC_STATIC, .at = V(2, 0, 0), .turn = V(0, 0, slopes[i]));
        tac_id walker = spawn_walker(world, V(0, 0, 0));
        walk(world, walker, 1, 0, 120);
        if (slopes[i] > 0.8) {
            assert_below(look(world, walker).at.y, 0.3);
            assert_below(norm(look(world, walker).velocity), 0.05);
            continue;
        }
        assert_vec_near(look(world, walker).velocity, V(5, 5 * tanl(slopes[i]), 0), 0.01);
        walk(world, walker, 0, 0, 20);
        vec place = look(world, walker).at;
        step(world, 120);
        assert_vec_near(look(world, walker).at, place, 1e-3);
        apply(world, input_command(walker, V(-1, 0, 0), 0));
        for (int tick = 0; tick < 150; tick++) {
            step(world, 1);
            assert_that(ground_of(world, walker) != TAC_NO_ID);
        }
    }
}

TEST(it_takes_a_step_only_up_to_its_height)
{
    const real heights[] = {0.1, 0.34, 0.42, 1};
    for (uint32_t i = 0; i < 2 * COUNT(heights); i++) {
        real height = heights[i / 2], pace = i % 2 ? 0.2 : 1;
        in_case("%Lg m at %Lg", height, pace);
        tac_world *world = grounded_world(tac_settings_default());
        SPAWN(world, box(20, height, 5), .type = TAC_STATIC, .at = V(21, 0, 0));
        tac_id walker = spawn_walker(world, V(0, 0, 0));
        walk(world, walker, pace, 0, 180);
        assert_near(look(world, walker).at.y, height < 0.35 ? height : 0, 0.002);
        if (height < 0.35)
            assert_above(look(world, walker).at.x, 15 * pace - 0.9);
    }
}

TEST(it_slides_along_a_wall_and_stops_in_a_corner)
{
    tac_world *world = grounded_world(tac_settings_default());
    for (int i = 0; i < 10; i++)
        SPAWN(world, box(0.5, 2, 0.5), .type = TAC_STATIC, .at = V(1.5, 2, i));
    SPAWN(world, box(9, 2, 0.5), .type = TAC_STATIC, .at = V(0, 2, 9));
    tac_id walker = spawn_walker(world, V(0, 0, 0));
    walk(world, walker, 0.6, 0.8, 45);
    for (int tick = 0; tick < 60; tick++) {
        step(world, 1);
        assert_vec_near(look(world, walker).velocity, V(0, 0, 4), 0.05);
    }
    step(world, 90);
    assert_vec_near(look(world, walker).at, V(0.7, 0, 8.2), 0.005);
}

TEST(it_jumps_in_a_moving_lift_as_on_the_ground)
{
    const vec lifts[] = {V(0, 0, 0), V(0, 6, 0), V(0, -6, 0), V(20, 2, -7)};
    real heights[70];
    for (uint32_t i = 0; i < COUNT(lifts); i++) {
        tac_world *world = empty_world();
        tac_id lift = SPAWN(world, box(1, 0.1, 1), .type = TAC_KINEMATIC, .at = V(0, -0.1, 0));
        tac_id walker = spawn_walker(world, V(0, 0, 0));
        step(world, 5);
        apply(world, velocity_command(lift, lifts[i]));
        step(world, 30);
        apply(world, input_command(walker, V(0, 0, 0), TAC_JUMP_BUTTON));
        for (uint32_t tick = 0; tick < COUNT(heights); tick++) {
            in_case("lift %u, tick %u", i, tick);
            step(world, 1);
            vec place = minus(look(world, walker).at, look(world, lift).at);
            heights[tick] = i == 0 ? place.y : heights[tick];
            assert_vec_near(place, V(0, heights[tick], 0), 0.002);
        }
        assert_int_equal(ground_of(world, walker), lift);
    }
    assert_near(heights[30] - 0.1, 25 / (2 * G), 0.02);
}

TEST(it_rides_a_turntable_and_a_belt)
{
    tac_world *world = empty_world();
    SPAWN(world, box(5, 0.1, 5), .type = TAC_KINEMATIC, .at = V(0, -0.1, 0), .spin = V(0, 1, 0));
    tac_shape belt = box(50, 0.1, 1);
    belt.surface_velocity = vec3_of(V(2, 0, 0));
    SPAWN(world, belt, .type = TAC_STATIC, .at = V(0, -0.1, 20));
    tac_id rider = spawn_walker(world, V(3, 0, 0));
    tac_id parcel = spawn_walker(world, V(0, 0, 20));
    step(world, 600);
    assert_near(norm(look(world, rider).at), 3, 0.02);
    assert_near(look(world, parcel).velocity.x, 2, 1e-3);
}

TEST(it_pushes_light_props_and_is_stopped_by_heavy_ones_and_by_other_characters)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id ball = SPAWN(world, sphere(0.11), .at = V(1, 0.11, 0), .mass = 0.45);
    tac_id crate = SPAWN(world, cube(1), .at = V(2, 0.5, 5), .mass = 30);
    tac_id safe = SPAWN(world, cube(1), .at = V(2, 0.5, 10), .mass = 3000);
    tac_id guard = spawn_walker(world, V(2, 0, 15));
    tac_id last = TAC_NO_ID;
    for (int i = 0; i < 4; i++)
        walk(world, last = spawn_walker(world, V(0, 0, 5 * i)), 1, 0, 0);
    step(world, 120);
    assert_above(norm(look(world, ball).at), 5);
    assert_above(look(world, crate).at.x, 7);
    assert_near(look(world, safe).at.x, 2, 0.02);
    assert_near(look(world, guard).at.x, 2, 0.01);
    assert_near(look(world, last).at.x, 1.4, 0.02);
}

TEST(its_weight_tips_a_seesaw_and_a_blast_throws_it)
{
    tac_world *world = grounded_world(tac_settings_default());
    SPAWN(world, box(0.1, 0.25, 1), .type = TAC_STATIC, .at = V(0, 0.25, 0));
    tac_id plank = SPAWN(world, box(3, 0.05, 0.5), .at = V(0, 0.55, 0), .mass = 40);
    tac_id walker = spawn_walker(world, V(2, 0.6, 0));
    step(world, 180);
    assert_below(look(world, plank).frame.axis[0].y, -0.15);
    assert_int_equal(ground_of(world, walker), plank);
    vec place = look(world, walker).at;
    step(world, 120);
    assert_vec_near(look(world, walker).at, place, 0.01);
    apply(world, velocity_command(walker, V(0, 8, 9)));
    step(world, 30);
    assert_vec_near(look(world, walker).velocity, V(0, 8 - G / 2, 9), 0.01);
}

TEST(it_walks_from_a_platform_into_a_carriage_and_stays_on_its_feet_there)
{
    tac_world *world = empty_world();
    SPAWN(world, box(5, 0.1, 5), .type = TAC_STATIC, .at = V(0, -0.1, 10));
    tac_id host = SPAWN(world, cube(0.2), .type = TAC_KINEMATIC, .at = V(0, 0, 0));
    const tac_portal door = {sizeof door, vec3_of(V(0, 1, 5)), vec3_of(V(0, 0, 1)), {TAC_ONE, TAC_ONE}};
    tac_command command = command_on(TAC_SET_SPACE, host);
    command.set_space.portals = &door;
    command.set_space.portal_count = 1;
    apply(world, command);
    const tac_shape floor = box(2, 0.1, 5);
    command = spawn_command(&floor, 1, (body_plan){.type = TAC_STATIC, .at = V(0, -0.1, 0)});
    command.spawn.space.id = host;
    apply(world, command);
    tac_id walker = spawn_walker(world, V(0, 0, 8));
    walk(world, walker, 0, -1, 90);
    walk(world, walker, 0, 0, 20);
    vec place = look(world, walker).at;
    assert_near(place.y, 0, 1e-3);
    command = velocity_command(host, V(80, 9, 0));
    command.set_velocity.angular_velocity = vec3_of(V(0.5, 1, 0));
    apply(world, command);
    step(world, 300);
    assert_vec_near(to_local(look(world, host).frame, minus(look(world, walker).at, look(world, host).at)),
                    place, 1e-3);
}

TEST(a_bad_character_is_refused_by_field)
{
    tac_world *world = empty_world();
    tac_command command = tac_command_default(TAC_SPAWN_CHARACTER);
    command.spawn_character.height = fixed_of(0.5);
    assert_refused(world, command, TAC_ERROR_INVALID, "height");
    command = tac_command_default(TAC_SPAWN_CHARACTER);
    command.spawn_character.filtering.channel = "nowhere";
    assert_refused(world, command, TAC_ERROR_NOT_FOUND, "channel");
    assert_refused(world, command_on(TAC_SET_CHARACTER, SPAWN(world, cube(1), .mass = 1)),
                   TAC_ERROR_WRONG_TYPE, "body");
    assert_refused(world, command_on(TAC_REMOVE_SHAPE, spawn_walker(world, V(5, 0, 0))), TAC_ERROR_WRONG_TYPE,
                   "body");
}

TEST(it_steps_onto_a_heavier_body_and_pushes_a_lighter_one)
{
    const real cases[][2] = {{0.12, 2000}, {0.33, 2000}, {0.5, 2000}, {0.3, 20}};
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        real height = cases[i][0];
        in_case("%Lg m and %Lg kg", height, cases[i][1]);
        tac_world *world = grounded_world(tac_settings_default());
        tac_id slab = SPAWN(world, box(4, height / 2, 2), .at = V(6, height / 2, 0), .mass = cases[i][1]);
        tac_id walker = spawn_walker(world, V(0, 0, 0));
        walk(world, walker, 0.6, 0, 100);
        assert_int_equal(ground_of(world, walker), i < 2 ? slab : GROUND);
        assert_near(look(world, walker).at.y, i < 2 ? height : 0, 0.005);
        assert_that((look(world, walker).at.x > 4) == (i != 2));
    }
}

TEST(it_stops_where_it_has_no_headroom)
{
    for (int scene = 0; scene < 3; scene++) {
        in_case("scene %d", scene);
        tac_world *world = grounded_world(tac_settings_default());
        SPAWN(world, box(9, 0.1, 2), .type = TAC_STATIC, .at = V(5, 2.1, 0),
              .turn = V(0, 0, scene ? 0 : -0.2));
        if (scene == 1)
            SPAWN(world, box(2, 0.3, 2), .type = TAC_STATIC, .at = V(7, 0, 0));
        if (scene == 2)
            SPAWN(world, plane(), .type = TAC_STATIC, .at = V(5, 0, 0), .turn = V(0, 0, 0.2));
        tac_id walker = spawn_walker(world, V(0, 0, 0));
        walk(world, walker, 1, 0, 150);
        body_view end = look(world, walker);
        assert_near(end.at.x, 5.5, 0.8);
        assert_near(end.at.y, scene == 2 ? (end.at.x - 5) * tanl(0.2) : 0, 0.02);
        assert_below(norm(end.velocity), 0.05);
        walk(world, walker, -1, 0, 40);
        assert_below(look(world, walker).at.x, end.at.x - 2);
    }
}

TEST(a_force_lifts_it_only_if_it_outweighs_it)
{
    for (int lifts = 0; lifts < 2; lifts++) {
        tac_world *world = grounded_world(tac_settings_default());
        tac_id walker = spawn_walker(world, V(0, 0, 0));
        step(world, 10);
        tac_command command = force_command(walker, V(0, lifts ? G + 2 : G - 2, 0), 60);
        command.apply_force.per_mass = true;
        apply(world, command);
        step(world, 60);
        assert_near(look(world, walker).at.y, lifts, 0.02);
    }
}
