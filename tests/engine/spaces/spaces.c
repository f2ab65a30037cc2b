/* Bodies that ride in a moving host. */
#include "engine/support/joints.h"

static tac_id spawn_in(tac_world *world, tac_id host, tac_shape shape, body_plan plan)
{
    tac_command command = spawn_command(&shape, 1, plan);
    command.spawn.space.id = host;
    return apply(world, command);
}

/* Its floor is at the host's y = 0, and it is open at z = 5, where its floor ends. */
static tac_id spawn_carriage(tac_world *world, body_plan plan)
{
    plan.type = TAC_KINEMATIC;
    tac_id host = spawn_one(world, placed(box(2, 0.1, 4), V(0, -0.5, 0), V(0, 0, 0)), plan);
    const tac_portal door = {
        sizeof door, vec3_of(V(0, 1.5, 5)), vec3_of(V(0, 0, 1)), {TAC_WHOLE(2), TAC_WHOLE(2)}};
    tac_command command = command_on(TAC_SET_SPACE, host);
    command.set_space.portals = &door;
    command.set_space.portal_count = 1;
    apply(world, command);
    spawn_in(world, host, with_friction(box(2, 0.1, 5), 0.6),
             (body_plan){.type = TAC_STATIC, .at = V(0, -0.1, 0)});
    return host;
}

static vec place_in(const tac_world *world, tac_id host, tac_id body)
{
    return to_local(look(world, host).frame, minus(look(world, body).at, look(world, host).at));
}

static tac_id space_of(const tac_world *world, tac_id body)
{
    tac_body_info info = tac_body_info_default();
    assert_that(tac_world_find_body(world, (tac_ref){body, NULL}, &info));
    return info.space;
}

TEST(a_stack_stands_in_a_carriage_that_turns_at_100_metres_a_second)
{
    for (int sleeps = 0; sleeps < 2; sleeps++) {
        tac_world *world = grounded_world(sleeps ? tac_settings_default() : sleepless());
        tac_id host = spawn_carriage(world, (body_plan){.at = V(0, 1, 0), .spin = V(0, 1, 0)});
        tac_id top = TAC_NO_ID;
        for (int i = 0; i < 8; i++)
            top = spawn_in(world, host, cube(0.5), (body_plan){.at = V(1, 0.25 + 0.5 * i, 2)});
        /* It passes through what is in the world. */
        SPAWN(world, box(0.5, 9, 500), .type = TAC_STATIC, .at = V(100, 0, 0));
        for (int tick = 0; tick < 1200; tick++) {
            apply(world, velocity_command(host, times(look(world, host).frame.axis[2], 100)));
            step(world, 1);
        }
        tac_world *still = grounded_world(sleepless());
        tac_id twin = spawn_stack(still, 8, 0.5, 0.6) + 7;
        step(still, 120);
        assert_vec_near(place_in(world, host, top), V(1, look(still, twin).at.y, 2), 0.002);
        assert_vec_near(look(world, top).frame.axis[0], look(world, host).frame.axis[0], 0.002);
        assert_near(norm(look(world, top).velocity), 99, 0.1);
    }
}

TEST(a_passenger_falls_by_the_spaces_gravity_whatever_the_host_does)
{
    tac_world *world = empty_world();
    tac_id ship = SPAWN(world, cube(1), .velocity = V(0, 50, 0), .spin = V(1, 2, 3));
    tac_command command = command_on(TAC_SET_SPACE, ship);
    command.set_space.gravity = vec3_of(V(2, 0, 0));
    apply(world, command);
    tac_id ball = spawn_in(world, ship, sphere(0.1), (body_plan){.velocity = V(0, 0, 1)});
    step(world, 60);
    apply(world, move_command(ship, V(900, 0, 0)));
    assert_vec_near(place_in(world, ship, ball), V(1 + 1.0L / 240, 0, 1), 1e-5);

    vec velocity = look(world, ball).velocity;
    apply(world, command_on(TAC_DESPAWN, ship));
    assert_vec_near(look(world, ball).velocity, velocity, 1e-6);
    assert_int_equal(space_of(world, ball), TAC_NO_ID);
}

TEST(a_body_keeps_its_velocity_in_the_world_through_a_portal_either_way)
{
    const real speeds[] = {3, 200};
    for (int i = 0; i < 4; i++) {
        bool leaves = i % 2;
        real speed = leaves ? speeds[i / 2] : -speeds[i / 2];
        in_case("%Lg m/s", speed);
        tac_world *world = weightless_world();
        tac_id host = spawn_carriage(world, (body_plan){.velocity = V(30, 0, 10)});
        tac_id ball = leaves ? spawn_in(world, host, sphere(0.1),
                                        (body_plan){.at = V(0, 1, 4), .velocity = V(0, 0, speed)})
                             : SPAWN(world, sphere(0.1), .at = V(0, 1, 6), .velocity = V(30, 0, 10 + speed));
        int crossings = 0;
        for (int tick = 0; tick < 40; tick++) {
            step(world, 1);
            crossings +=
                find_event(world, leaves ? TAC_EVENT_SPACE_EXIT : TAC_EVENT_SPACE_ENTER).other == host;
            assert_vec_near(look(world, ball).velocity, V(30, 0, 10 + speed), 1e-6);
        }
        assert_int_equal(crossings, 1);
        assert_int_equal(space_of(world, ball), leaves ? TAC_NO_ID : host);
    }
}

TEST(a_plank_in_a_portal_rests_on_both_sides)
{
    for (int inside = 0; inside < 2; inside++) {
        tac_world *world = empty_world();
        tac_id host = spawn_carriage(world, (body_plan){.velocity = V(5, 0, 0)});
        SPAWN(world, box(9, 0.1, 2), .type = TAC_KINEMATIC, .at = V(0, -0.1, 8), .velocity = V(5, 0, 0));
        /* Either floor alone would let it tip into the gap between them. */
        tac_id plank = SPAWN(world, box(0.3, 0.05, 1.5), .at = V(0, 0.05, 5.5), .velocity = V(5, 0, 0));
        if (inside) {
            apply(world, command_on(TAC_DESPAWN, plank));
            plank = spawn_in(world, host, box(0.3, 0.05, 1.5), (body_plan){.at = V(0, 0.05, 4.9)});
            spawn_in(world, host, cube(0.3), (body_plan){.at = V(0, 0.25, 4.8)});
        }
        step(world, 240);
        assert_vec_near(place_in(world, host, plank), V(0, 0.05, inside ? 4.9 : 5.5), 0.01);
    }
}

TEST(a_post_outside_knocks_back_a_passenger_who_leans_out)
{
    tac_world *world = weightless_world();
    tac_id host = spawn_carriage(world, (body_plan){.velocity = V(40, 0, 0)});
    SPAWN(world, box(0.2, 5, 0.5), .type = TAC_STATIC, .at = V(20, 0, 5.6));
    tac_command command =
        command_on(TAC_SET_BODY, spawn_in(world, host, box(0.2, 0.2, 1), (body_plan){.at = V(0, 1, 4.7)}));
    command.set_body.lock_rotation = TAC_LOCK_XYZ;
    apply(world, command);
    step(world, 32);
    assert_near(look(world, command.body.id).velocity.x, 0, 0.5);
    assert_near(look(world, command.body.id).at.x, 19.6, 0.1);
}

TEST(joined_bodies_cross_together_and_a_joint_cannot_span_spaces)
{
    tac_world *world = weightless_world();
    tac_id host = spawn_carriage(world, (body_plan){.velocity = V(9, 0, 0)});
    tac_id a = SPAWN(world, sphere(0.3), .at = V(0, 1, 6), .velocity = V(9, 0, -2));
    tac_id b = SPAWN(world, sphere(0.2), .at = V(0, 1, 7), .velocity = V(9, 0, -2));
    apply(world, joint_command(TAC_JOINT_BALL, a, b, V(0, 1, 6.5)));
    step(world, 90);
    assert_that(space_of(world, a) == host && space_of(world, b) == host);
    assert_vec_near(place_in(world, host, b), V(0, 1, 4), 1e-3);
    assert_refused(world, joint_command(TAC_JOINT_BALL, host, b, V(0, 0, 0)), TAC_ERROR_WRONG_TYPE, "body_b");
    assert_refused(world, command_on(TAC_SET_SPACE, a), TAC_ERROR_WRONG_TYPE, "body");
    tac_command command = command_on(TAC_SET_BODY, a);
    command.set_body.leave_space = true;
    assert_refused(world, command, TAC_ERROR_WRONG_TYPE, "body");
    const tac_shape shape = cube(1);
    command = spawn_command(&shape, 1, (body_plan){0});
    command.spawn.space.id = a;
    assert_refused(world, command, TAC_ERROR_NOT_FOUND, "space");
}

TEST(a_character_walks_out_of_a_fast_carriage_with_its_speed)
{
    tac_world *world = empty_world();
    tac_id host = spawn_carriage(world, (body_plan){.velocity = V(0, 0, -30)});
    tac_command command = tac_command_default(TAC_SPAWN_CHARACTER);
    command.spawn_character.space.id = host;
    tac_id walker = apply(world, command);
    apply(world, input_command(walker, V(0, 1, 0), 0));
    while (space_of(world, walker) == host && tac_world_tick(world) < 120)
        step(world, 1);
    for (int tick = 0; tick < 30; tick++) {
        step(world, 1);
        assert_int_equal(space_of(world, walker), TAC_NO_ID);
        assert_near(look(world, walker).velocity.z, -25, 0.01);
    }
}
