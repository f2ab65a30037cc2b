/* Drag, wind, water, gravity and blasts against their closed forms. */
#include "engine/support/worlds.h"

static tac_command field_command(tac_effect type)
{
    tac_command command = tac_command_default(TAC_SET_FIELD);
    command.set_field.name = "field";
    command.set_field.type = type;
    return command;
}

TEST(a_falling_body_reaches_its_terminal_velocity_along_the_exact_curve)
{
    const tac_shape shapes[] = {sphere(0.5), box(0.5, 0.1, 1), capsule(0.25, 1)};
    const real areas[] = {PI / 4, 2, PI / 16};
    for (uint32_t i = 0; i < COUNT(shapes); i++) {
        in_case("shape %u", i);
        tac_world *world = empty_world();
        apply(world, field_command(TAC_DRAG));
        tac_id body = SPAWN(world, shapes[i], .mass = 3);
        real terminal = sqrtl(2 * 3 * G / 1.2 / areas[i]);
        step(world, 60);
        assert_near(-look(world, body).velocity.y / terminal / tanhl(G / terminal), 1, 0.02);
        step(world, 600);
        assert_near(-look(world, body).velocity.y / terminal, 1, 0.001);
    }
}

TEST(linear_drag_has_its_terminal_velocity_however_strong)
{
    const real strengths[] = {20, 100000};
    for (uint32_t i = 0; i < COUNT(strengths); i++) {
        tac_world *world = world_with(sleepless());
        tac_command command = field_command(TAC_DRAG);
        command.set_field.density = 0;
        command.set_field.linear_drag = fixed_of(strengths[i]);
        apply(world, command);
        tac_id body = SPAWN(world, cube(1), .mass = 10);
        step(world, 600);
        assert_near(-look(world, body).velocity.y * strengths[i] / 10 / G, 1, 0.002);
    }
}

TEST(wind_blows_only_in_its_region_and_wakes_what_is_there)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id inside = SPAWN(world, with_friction(cube(1), 0), .at = V(0, 0.5, 0), .mass = 1);
    tac_id outside = SPAWN(world, with_friction(cube(1), 0), .at = V(3, 0.5, 0), .mass = 1);
    step(world, 60);
    tac_command command = field_command(TAC_WIND);
    assert_refused(world, command, TAC_ERROR_INVALID, "velocity");
    command.set_field.velocity = vec3_of(V(0, 0, 10));
    command.set_field.half_extents = vec3_of(V(1000, 2, 2));
    command.set_field.rotation = quat_of(V(0, PI / 2, 0));
    apply(world, command);
    step(world, 120);
    assert_near(look(world, inside).velocity.z, 10 - 10 / (1 + 0.6 * 10 * 2), 0.05);
    assert_near(look(world, outside).at.z, 0, 1e-6);

    command = tac_command_default(TAC_REMOVE_FIELD);
    command.remove_field.name = "field";
    apply(world, command);
    assert_refused(world, command, TAC_ERROR_NOT_FOUND, "name");
}

static real farthest_from_circle(tac_integrator method)
{
    tac_settings settings = weightless();
    settings.integrator = method;
    tac_world *world = world_with(settings);
    tac_command command = field_command(TAC_POINT_GRAVITY);
    command.set_field.acceleration = TAC_WHOLE(40);
    command.set_field.at_distance = TAC_WHOLE(5);
    apply(world, command);
    tac_id moon = SPAWN(world, sphere(0.1), .at = V(10, 0, 0), .velocity = V(0, 10, 0));
    real farthest = 0;
    for (int tick = 0; tick < 10 * 2 * PI * 60; tick++) {
        step(world, 1);
        farthest = fmaxl(farthest, fabsl(norm(look(world, moon).at) / 10 - 1));
    }
    return farthest;
}

TEST(ten_orbits_keep_their_radius_unless_the_integrator_is_explicit)
{
    assert_below(farthest_from_circle(TAC_SYMPLECTIC), 0.003);
    assert_between(farthest_from_circle(TAC_AVERAGED), 0.1, 0.3);
    assert_above(farthest_from_circle(TAC_EXPLICIT), 0.3);
}

TEST(two_bodies_that_attract_circle_their_common_centre_in_keplers_time)
{
    tac_world *world = weightless_world();
    tac_command command = field_command(TAC_ATTRACTION);
    command.set_field.acceleration = TAC_ONE;
    command.set_field.at_distance = TAC_WHOLE(4);
    command.set_field.mass = TAC_WHOLE(100);
    apply(world, command);
    tac_id heavy = SPAWN(world, sphere(0.2), .at = V(-1, 0, 0), .velocity = V(0, -1, 0), .mass = 300);
    tac_id light = SPAWN(world, sphere(0.2), .at = V(3, 0, 0), .velocity = V(0, 3, 0), .mass = 100);
    step(world, 3770);
    assert_near(norm(minus(look(world, heavy).at, look(world, light).at)), 4, 0.02);
    assert_vec_near(look(world, light).at, V(3, 0, 0), 0.04);
    assert_vec_near(plus(times(look(world, heavy).at, 3), look(world, light).at), V(0, 0, 0), 1e-3);
}

TEST(a_box_floats_at_the_depth_of_its_density_and_then_sleeps)
{
    const real densities[] = {2, 250, 500, 900};
    for (uint32_t i = 0; i < COUNT(densities); i++) {
        in_case("%Lg kg/m³", densities[i]);
        tac_world *world = empty_world();
        apply(world, field_command(TAC_WATER));
        tac_id raft = SPAWN(world, box(1, 0.2, 1.5), .at = V(0, 0.5, 0), .turn = V(0.3, 0, 0.2),
                            .mass = densities[i] * 2.4);
        step(world, 1500);
        assert_near((0.2 - look(world, raft).at.y) / 0.4 / (densities[i] / 1000), 1, 0.02);
        assert_above(look(world, raft).frame.axis[1].y, 0.9999);
        assert_that(look(world, raft).asleep);
    }
}

TEST(round_bodies_float_at_their_depth_and_drift_with_the_current)
{
    tac_world *world = empty_world();
    tac_command command = field_command(TAC_WATER);
    command.set_field.position = vec3_of(V(0, -5, 0));
    command.set_field.half_extents = vec3_of(V(500, 7, 10));
    command.set_field.velocity = vec3_of(V(2, 0, 0));
    apply(world, command);
    /* A cap of half the radius is 5/32 of a ball. */
    tac_id ball = SPAWN(world, sphere(1), .at = V(0, 3, 0), .mass = 4000 * PI / 3 * 5 / 32);
    tac_id log = SPAWN(world, capsule(0.5, 2), .at = V(0, 3, 5), .turn = V(0, 0, 1),
                       .mass = 500 * PI * (1 + 1.0L / 6));
    tac_id stone = SPAWN(world, cube(1), .at = V(0, 3, 11));
    step(world, 1800);
    assert_near(look(world, ball).at.y, 2.5, 0.005);
    assert_near(look(world, log).at.y, 2, 0.01);
    assert_near(look(world, log).frame.axis[1].y, 0, 0.01);
    assert_near(look(world, ball).velocity.x, 2, 0.01);
    assert_near(look(world, stone).velocity.y, -30 * G, 0.01);
}

TEST(a_blast_pushes_by_area_and_distance_and_breaks_what_is_weak)
{
    tac_world *world = weightless_world();
    tac_id near = SPAWN(world, cube(1), .at = V(3, 0, 0), .mass = 10);
    tac_id wide = SPAWN(world, box(1, 1, 0.5), .at = V(0, 0, -5.5), .mass = 10);
    tac_id far = SPAWN(world, cube(1), .at = V(0, 11, 0));
    tac_id pane = SPAWN(world, box(0.05, 1, 1), .at = V(-2, 0, 0), .type = TAC_STATIC);
    tac_command command = command_on(TAC_SET_BREAKABLE, pane);
    command.set_breakable.impulse = TAC_WHOLE(100);
    apply(world, command);
    command = tac_command_default(TAC_EXPLODE);
    command.explode = (tac_explode){{0, 0, 0}, TAC_WHOLE(10), TAC_WHOLE(100), TAC_WHOLE(2)};
    apply(world, command);
    assert_vec_near(look(world, near).velocity, V(0.75 * 12, 0, 0), 1e-3);
    assert_vec_near(look(world, wide).velocity, V(0, 0, -0.5 * 42), 1e-3);
    assert_vec_near(look(world, far).velocity, V(0, 0, 0), 0);
    step(world, 1);
    assert_that(!exists(world, pane));
}

TEST(a_field_is_refused_what_its_type_does_not_read_and_past_the_limit)
{
    tac_settings settings = tac_settings_default();
    settings.max_fields = 1;
    tac_world *world = world_with(settings);
    tac_command command = field_command(TAC_DRAG);
    apply(world, command);
    apply(world, command);
    command.set_field.name = "second";
    assert_refused(world, command, TAC_ERROR_LIMIT, "name");
    command.set_field.acceleration = TAC_ONE;
    assert_refused(world, command, TAC_ERROR_INVALID, "acceleration");
    command.set_field.type = TAC_POINT_GRAVITY;
    assert_refused(world, command, TAC_ERROR_INVALID, "at_distance");
}
