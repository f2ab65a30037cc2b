/* Bodies that are steered or teleported, and what they carry. */
#include "engine/support/worlds.h"

TEST(a_lift_keeps_its_velocity_and_carries_its_load)
{
    const vec velocity = V(0.5, 0.25, 0);
    tac_world *world = empty_world();
    tac_id lift = SPAWN(world, box(2, 0.25, 2), .type = TAC_KINEMATIC, .velocity = velocity);
    tac_id load = SPAWN(world, cube(1), .at = V(0, 0.75, 0));
    step(world, 240);
    assert_vec_near(look(world, lift).at, times(velocity, 4), 1e-6);
    assert_vec_near(look(world, load).velocity, velocity, 0.005);
    assert_vec_near(look(world, load).at, V(2, 1.75, 0), 0.04);
}

TEST(a_very_slow_lift_never_sleeps_and_still_carries_its_load)
{
    const vec velocity = V(0.001, -0.001, 0);
    tac_world *world = empty_world();
    tac_id lift = SPAWN(world, box(2, 0.25, 2), .type = TAC_KINEMATIC, .velocity = velocity);
    tac_id load = SPAWN(world, cube(1), .at = V(0, 0.75, 0));
    tac_id crawler =
        SPAWN(world, cube(1), .type = TAC_KINEMATIC, .at = V(0, 9, 0), .velocity = V(1e-6, 0, 0));
    step(world, 1800);
    assert_int_equal(awake_count(world), 3);
    assert_vec_near(look(world, lift).at, times(velocity, 30), 1e-6);
    assert_vec_near(look(world, load).at, V(0.03, 0.72, 0), 0.002);
    assert_near(look(world, crawler).at.x, 3e-5, 3e-7);
}

TEST(a_turntable_carries_its_load_round)
{
    const tac_shape tables[] = {placed(box(3, 0.25, 3), V(0, -0.25, 0), V(0, 0, 0)), plane()};
    for (uint32_t i = 0; i < COUNT(tables); i++) {
        in_case("table %u", i);
        tac_world *world = empty_world();
        tac_id table = SPAWN(world, tables[i], .type = TAC_KINEMATIC, .spin = V(0, 0.5, 0));
        tac_id load =
            SPAWN(world, cube(0.5), .at = V(2, 0.25, 0), .velocity = V(0, 0, -1), .spin = V(0, 0.5, 0));
        step(world, 240);
        matrix turned = turned_by(V(0, 2, 0));
        assert_vec_near(look(world, table).frame.axis[0], turned.axis[0], 1e-6);
        assert_vec_near(look(world, load).at, to_parent(turned, V(2, 0.25, 0)), 0.02);
        assert_vec_near(look(world, load).frame.axis[0], turned.axis[0], 0.01);
    }
}

TEST(a_tilting_plane_lifts_a_far_load)
{
    tac_world *world = empty_world();
    tac_id floor = SPAWN(world, plane(), .type = TAC_KINEMATIC, .spin = V(0, 0, 0.01));
    tac_id load = SPAWN(world, cube(1), .at = V(100, 0.5, 0));
    step(world, 120);
    assert_near(to_local(look(world, floor).frame, look(world, load).at).y, 0.5, 0.01);
    assert_near(look(world, load).velocity.y, 1, 0.02);
}

TEST(a_kinematic_body_ignores_gravity_damping_and_walls)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id ghost =
        SPAWN(world, box(1, 2, 3), .type = TAC_KINEMATIC, .at = V(0, 5, 0), .velocity = V(0, -10, 0),
              .spin = V(1, 2, 3), .linear_damping = 5, .angular_damping = 5);
    SPAWN(world, cube(1), .type = TAC_KINEMATIC);
    step(world, 60);
    assert_vec_near(look(world, ghost).at, V(0, -5, 0), 1e-6);
    assert_vec_near(look(world, ghost).frame.axis[0], turned_by(V(1, 2, 3)).axis[0], 1e-6);
}

TEST(set_velocity_leaves_alone_what_it_is_not_given)
{
    for (tac_body_type type = TAC_DYNAMIC; type <= TAC_KINEMATIC; type++) {
        tac_world *world = weightless_world();
        tac_id body = SPAWN(world, cube(1), .type = type, .velocity = V(1, 0, 0), .spin = V(0, 1, 0));
        apply(world, velocity_command(body, V(0, 0, 3)));
        assert_vec_near(look(world, body).spin, V(0, 1, 0), 0);
        tac_command spin_up = command_on(TAC_SET_VELOCITY, body);
        spin_up.set_velocity.angular_velocity = vec3_of(V(2, 0, 0));
        apply(world, spin_up);
        step(world, 60);
        assert_vec_near(look(world, body).at, V(0, 0, 3), 1e-6);
        assert_vec_near(look(world, body).frame.axis[1], turned_by(V(2, 0, 0)).axis[1], 1e-6);
    }
}

TEST(set_pose_places_the_origin_and_keeps_the_velocity)
{
    for (tac_body_type type = TAC_DYNAMIC; type <= TAC_STATIC; type++) {
        tac_world *world = weightless_world();
        vec velocity = V(type == TAC_STATIC ? 0 : 3, 0, 0);
        tac_id body = SPAWN(world, placed(cube(1), V(2, 0, 0), V(0, 0, 0)), .type = type, .turn = V(0, PI, 0),
                            .velocity = velocity);
        apply(world, move_command(body, V(-7, 1, 0)));
        assert_vec_near(look(world, body).frame.axis[0], V(-1, 0, 0), 1e-8);

        tac_command turn = command_on(TAC_SET_POSE, body);
        turn.set_pose.rotation = (tac_quat){0, 0, TAC_WHOLE(5), TAC_WHOLE(5)};
        apply(world, turn);
        assert_vec_near(look(world, body).frame.axis[0], V(0, 1, 0), 1e-8);
        assert_vec_near(look(world, body).centre, V(-7, type == TAC_DYNAMIC ? 3 : 1, 0), 1e-8);
        step(world, 60);
        assert_vec_near(look(world, body).at, plus(V(-7, 1, 0), velocity), 1e-6);
    }
}

TEST(a_teleported_body_collides_where_it_is_and_not_where_it_was)
{
    for (tac_body_type type = TAC_DYNAMIC; type <= TAC_STATIC; type++) {
        tac_world *world = grounded_world(tac_settings_default());
        tac_id stand = SPAWN(world, cube(1), .type = type, .at = V(0, 0.5, 0));
        tac_id left = SPAWN(world, cube(0.5), .at = V(0, 1.25, 0));
        step(world, 120);
        tac_id caught = SPAWN(world, cube(0.5), .at = V(50, 2, 0));
        apply(world, move_command(stand, V(50, 0.5, 0)));
        step(world, 120);
        assert_near(look(world, left).at.y, 0.25, 0.01);
        assert_near(look(world, caught).at.y, 1.25, 0.01);
    }
}
