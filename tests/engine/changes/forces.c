/* Forces in the body's frame, by key and by input, and the integrators. */
#include "engine/support/worlds.h"

TEST(a_force_in_the_bodys_frame_turns_with_it)
{
    tac_world *world = weightless_world();
    tac_id rocket = SPAWN(world, sphere(1), .spin = V(0, 0, PI), .mass = 1e9);
    tac_command thrust = force_command(rocket, V(6, 0, 0), 60);
    thrust.apply_force.frame = TAC_BODY_FRAME;
    thrust.apply_force.per_mass = true;
    apply(world, thrust);
    step(world, 60);
    assert_near(look(world, rocket).velocity.y, 12 / PI, 0.01);
    assert_near(look(world, rocket).velocity.x, 0, 0.11);
}

TEST(an_impulse_can_be_a_velocity_at_a_point_of_the_body)
{
    tac_world *world = weightless_world();
    tac_id ball = SPAWN(world, sphere(1), .at = V(9, 9, 9), .turn = V(0, PI / 2, 0));
    tac_command command = impulse_command(ball, V(2, 0, 0));
    command.apply_impulse =
        (tac_apply_impulse){vec3_of(V(2, 0, 0)), vec3_of(V(0, 1, 0)), TAC_BODY_FRAME, true};
    apply(world, command);
    assert_vec_near(look(world, ball).velocity, V(0, 0, -2), 1e-7);
    assert_vec_near(look(world, ball).spin, V(-5, 0, 0), 1e-6);
}

TEST(a_keyed_force_is_held_replaced_and_cancelled)
{
    tac_settings settings = weightless();
    settings.max_forces_per_body = 2;
    tac_world *world = world_with(settings);
    tac_id body = SPAWN(world, cube(1), .mass = 1);
    tac_command command = force_command(body, V(1, 0, 0), 0);
    assert_refused(world, command, TAC_ERROR_INVALID, "ticks");
    command.apply_force.key = "engine";
    apply(world, command);
    apply(world, force_command(body, V(0, 1, 0), 600));
    step(world, 60);
    command.apply_force.force.x = TAC_WHOLE(3);
    apply(world, command);
    step(world, 60);
    tac_command cancel = command_on(TAC_CANCEL_FORCE, body);
    cancel.cancel_force.key = "engine";
    apply(world, cancel);
    step(world, 60);
    apply(world, command_on(TAC_CANCEL_FORCE, body));
    step(world, 60);
    assert_vec_near(look(world, body).velocity, V(4, 3, 0), 1e-6);
}

TEST(a_force_by_input_lets_its_body_sleep_while_the_input_is_neutral)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id body = SPAWN(world, with_friction(cube(1), 0), .at = V(0, 0.5, 0), .mass = 2);
    tac_command command = force_command(body, V(8, 0, 0), 0);
    command.apply_force.key = "stick";
    command.apply_force.input = 3;
    apply(world, command);
    step(world, 60);
    assert_that(look(world, body).asleep);
    world = load(save(world));
    apply(world, input_command(body, V(1, 1, -0.5), 0));
    step(world, 60);
    assert_near(look(world, body).velocity.x, -2, 1e-3);
}

TEST(each_integrator_misses_a_projectile_by_its_own_half_step)
{
    const real misses[] = {[TAC_SYMPLECTIC] = -0.5, [TAC_EXPLICIT] = 0.5, [TAC_AVERAGED] = 0};
    for (tac_integrator method = TAC_SYMPLECTIC; method <= TAC_AVERAGED; method++) {
        tac_settings settings = tac_settings_default();
        settings.integrator = method;
        tac_world *world = world_with(settings);
        tac_id shot = SPAWN(world, sphere(0.1), .velocity = V(3, 10, 0));
        step(world, 120);
        assert_vec_near(look(world, shot).at, V(6, 20 - 2 * G + misses[method] * 2 * G / 240, 0), 1e-6);
    }
}
