/* Locked axes, and worlds that keep to a plane. */
#include "engine/support/joints.h"

static void lock(tac_world *world, tac_id body, tac_lock position, tac_lock rotation)
{
    tac_command command = command_on(TAC_SET_BODY, body);
    command.set_body.lock_position = position;
    command.set_body.lock_rotation = rotation;
    apply(world, command);
}

TEST(a_heap_in_a_side_on_world_never_leaves_its_plane_and_comes_to_rest)
{
    tac_settings settings = tac_settings_default();
    settings.plane = TAC_SIDE_ON;
    tac_world *world = grounded_world(settings);
    for (int i = 0; i < 30; i++) {
        vec turn = V(0, 0, random_between(0, 3));
        vec spin = random_vec(3);
        SPAWN(world, box(0.4, 0.25, 0.5), .at = V(i % 3 + 0.1 * (i % 2), 1 + i, 0.125 * (i % 3)),
              .turn = turn, .spin = spin, .velocity = V(0, 0, 1));
    }
    step(world, 600);
    for (int i = 0; i < 30; i++) {
        body_view body = look(world, 2 + (tac_id)i);
        assert_near(body.at.z, 0.125 * (i % 3), 0);
        assert_vec_near(body.frame.axis[2], V(0, 0, 1), 1e-8);
        assert_above(body.at.y, 0.24);
    }
    assert_int_equal(awake_count(world), 0);
}

TEST(discs_in_a_top_down_world_ignore_gravity_and_bounce_as_they_should)
{
    tac_settings settings = tac_settings_default();
    settings.plane = TAC_TOP_DOWN;
    tac_world *world = world_with(settings);
    tac_shape disc = with_friction(with_restitution(sphere(0.5), 1), 0);
    tac_id cue = SPAWN(world, disc, .velocity = V(3, 0, 0));
    tac_id ball = SPAWN(world, disc, .at = V(2, 0, 0.5));
    step(world, 60);
    assert_vec_near(look(world, ball).velocity, V(2.25, 0, 0.75 * sqrtl(3)), 0.03);
    assert_near(look(world, cue).at.y, 0, 0);
}

TEST(a_body_with_one_free_axis_turns_by_its_inertia_about_that_axis)
{
    tac_world *world = weightless_world();
    const vec turn = V(0.4, 0.1, 0.7);
    tac_id body = SPAWN(world, box(1, 0.2, 0.5), .turn = turn, .mass = 12);
    lock(world, body, TAC_LOCK_XYZ, TAC_LOCK_XZ);
    vec axis = to_local(turned_by(turn), V(0, 1, 0));
    real inertia = inner(times_each(axis, axis), V(0.16 + 1, 4 + 1, 4 + 0.16));
    apply(world, torque_command(body, V(7, 3, -5), 60));
    apply(world, force_command(body, V(7, 3, -5), 60));
    step(world, 60);
    assert_vec_near(look(world, body).spin, V(0, 3 / inertia, 0), 1e-4);
    assert_vec_near(look(world, body).centre, V(0, 0, 0), 0);
}

TEST(a_light_body_that_is_locked_in_place_bears_a_heavy_one)
{
    const real masses[] = {1, 20, 1000};
    for (uint32_t i = 0; i < COUNT(masses); i++) {
        in_case("%Lg kg", masses[i]);
        tac_world *world = empty_world();
        lock(world, SPAWN(world, box(1, 0.25, 1), .mass = 1), TAC_LOCK_Y, TAC_LOCK_XYZ);
        tac_id load = SPAWN(world, cube(1), .at = V(0, 1, 0), .mass = masses[i]);
        step(world, 180);
        assert_near(look(world, load).at.y, 0.75, 0.01);
    }
}

TEST(a_ball_bounces_off_a_body_that_is_locked_against_it_as_off_a_wall)
{
    tac_world *world = weightless_world();
    const tac_shape ball = with_restitution(sphere(0.5), 1);
    tac_id locked = SPAWN(world, ball, .mass = 1);
    lock(world, locked, TAC_LOCK_Y, TAC_LOCK_XYZ);
    tac_id falling = SPAWN(world, ball, .at = V(0, 1.5, 0), .velocity = V(0, -4, 0), .mass = 1);
    for (int tick = 0; tick < 30; tick++) {
        step(world, 1);
        assert_near(look(world, locked).velocity.y, 0, 0);
    }
    assert_near(look(world, falling).velocity.y, 4, 0.1);
}
