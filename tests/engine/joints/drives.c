/* Limits, motors and springs on each axis. */
#include "engine/support/joints.h"

static real position_of(const tac_world *world, tac_id joint)
{
    return real_of(look_at_joint(world, joint).position);
}

TEST(each_axis_of_a_generic_joint_moves_alone_and_stops_at_its_limits)
{
    const vec directions[] = {unit(V(1, 1, 0)), unit(V(-1, 1, 0)), V(0, 0, 1)};
    for (int axis = 0; axis < TAC_FREEDOMS; axis++) {
        tac_world *world = weightless_world();
        tac_id body = SPAWN(world, box(0.5, 0.2, 0.3), .turn = V(0.3, 0.2, 0.1), .mass = 2);
        tac_joint_axis freed = tac_joint_axis_default((tac_freedom)(TAC_ALONG_X + axis));
        limit_drive(&freed.drive, -0.25, 0.75);
        tac_command command = axle_command(TAC_JOINT_GENERIC, TAC_NO_ID, body, V(0, 0, 0), directions[0]);
        command.add_joint.tuning.axes = &freed;
        command.add_joint.tuning.axis_count = 1;
        tac_id joint = apply(world, command);
        for (int sign = 1; sign >= -1; sign -= 2) {
            in_case("axis %d, sign %d", axis, sign);
            vec push = times(plus(plus(directions[0], directions[1]), directions[2]), 4 * sign);
            apply(world, force_command(body, push, 120));
            apply(world, torque_command(body, push, 120));
            step(world, 120);
            real end = sign > 0 ? 0.75 : -0.25;
            body_view seen = look(world, body);
            assert_vec_near(seen.centre, times(directions[axis % 3], axis < 3 ? end : 0), 0.001);
            matrix turned = turned_by(times(directions[axis % 3], axis < 3 ? 0 : end));
            assert_vec_near(seen.frame.axis[0], to_parent(turned, turned_by(V(0.3, 0.2, 0.1)).axis[0]),
                            0.002);
            assert_near(real_of(look_at_joint(world, joint).positions[axis]), end, 0.001);
        }
    }
}

TEST(a_ball_joint_keeps_within_its_cone_and_its_twist)
{
    tac_world *world = weightless_world();
    tac_id limb = SPAWN(world, capsule(0.1, 0.4), .at = V(0, -0.5, 0), .mass = 3);
    tac_command command = joint_command(TAC_JOINT_BALL, TAC_NO_ID, limb, V(0, 0, 0));
    command.add_joint.tuning.cone = fixed_of(1.2);
    limit_drive(&command.add_joint.tuning.drive, -0.3, 0.5);
    tac_id joint = apply(world, command);
    real widest = 0, twists[2] = {0};
    for (int tick = 0; tick < 1200; tick++) {
        if (tick % 20 == 0) {
            tac_command spin = command_on(TAC_SET_VELOCITY, limb);
            spin.set_velocity.angular_velocity = vec3_of(random_vec(15));
            apply(world, spin);
        }
        step(world, 1);
        widest = fmaxl(widest, acosl(look(world, limb).frame.axis[1].y));
        twists[0] = fminl(twists[0], position_of(world, joint));
        twists[1] = fmaxl(twists[1], position_of(world, joint));
    }
    assert_near(widest, 1.2, 0.02);
    assert_near(twists[0], -0.3, 0.02);
    assert_near(twists[1], 0.5, 0.02);
}

static tac_id motorised_door(tac_world *world, real speed, tac_fixed most_torque)
{
    tac_id door = SPAWN(world, box(0.5, 1, 0.05), .at = V(0.5, 0, 0), .mass = 30);
    tac_command command = axle_command(TAC_JOINT_HINGE, TAC_NO_ID, door, V(0, 0, 0), V(0, 1, 0));
    command.add_joint.tuning.drive.motor_speed = fixed_of(speed);
    command.add_joint.tuning.drive.max_motor_force = most_torque;
    return apply(world, command);
}

TEST(a_motor_gives_no_more_than_its_torque_and_a_hinge_counts_its_turns)
{
    const real inertia = 30 * (1.01 / 12 + 0.25);
    tac_world *world = empty_world();
    tac_id joint = motorised_door(world, 6, TAC_WHOLE(20));
    step(world, 60);
    assert_near(look(world, 1).spin.y, 20 / inertia, 0.02);
    assert_vec_near(vec_of(look_at_joint(world, joint).torque), outer(look(world, 1).centre, V(0, 30 * G, 0)),
                    25);
    assert_near(real_of(look_at_joint(world, joint).torque.y), 20, 3);
    step(world, 540);
    assert_near(look(world, 1).spin.y, 6, 0.001);
    assert_near(position_of(world, joint), 6 * (10 - 3 * inertia / 20), 0.2);
}

TEST(an_unlimited_motor_stops_at_a_limit_of_more_than_a_turn)
{
    tac_world *world = empty_world();
    tac_id joint = motorised_door(world, -10, TAC_ABSENT);
    tac_command command = set_joint_command(joint);
    limit_drive(&command.set_joint.tuning.drive, -8, 0);
    apply(world, command);
    step(world, 120);
    assert_near(position_of(world, joint), -8, 0.001);
}

TEST(a_motor_with_no_speed_is_friction)
{
    for (int holds = 0; holds < 2; holds++) {
        tac_world *world = empty_world();
        tac_id block = SPAWN(world, cube(1), .mass = 10);
        tac_command command = axle_command(TAC_JOINT_SLIDER, TAC_NO_ID, block, V(0, 0, 0), V(0, 1, 0));
        command.add_joint.tuning.drive.max_motor_force = fixed_of(holds ? 100 : 60);
        apply(world, command);
        step(world, 60);
        assert_near(look(world, block).velocity.y, holds ? 0 : 6 - G, 0.001);
        assert_that(look(world, block).asleep == holds);
    }
}

TEST(an_input_scales_a_motor_and_a_springs_target)
{
    tac_world *world = weightless_world();
    tac_id joint = motorised_door(world, 4, TAC_ABSENT);
    tac_id pilot = SPAWN(world, sphere(0.1), .at = V(9, 0, 0));
    tac_command command = set_joint_command(joint);
    command.set_joint.tuning.drive.motor_input = 2;
    command.set_joint.tuning.input_body.id = pilot;
    apply(world, command);
    step(world, 120);
    assert_near(position_of(world, joint), 0, 1e-4);
    tac_command input = command_on(TAC_SET_INPUT, pilot);
    input.set_input.axes[1] = -TAC_AXIS_STEPS / 2;
    apply(world, input);
    step(world, 30);
    assert_near(position_of(world, joint), -1, 0.005);

    command = set_joint_command(joint);
    command.set_joint.tuning.drive.max_motor_force = 0;
    command.set_joint.tuning.drive.spring_hertz = TAC_WHOLE(4);
    command.set_joint.tuning.drive.spring_target = fixed_of(PI);
    command.set_joint.tuning.drive.spring_input = 2;
    apply(world, command);
    step(world, 90);
    assert_near(position_of(world, joint), -PI / 2, 0.001);
}

TEST(a_rope_is_slack_until_it_is_taut_and_can_be_wound_in)
{
    tac_world *world = empty_world();
    tac_id weight = SPAWN(world, sphere(0.2), .at = V(0, -1, 0), .mass = 7);
    tac_command command = joint_command(TAC_JOINT_ROPE, TAC_NO_ID, weight, V(0, 0, 0));
    command.add_joint.tuning.length = TAC_WHOLE(3);
    tac_id rope = apply(world, command);
    step(world, 30);
    assert_near(look(world, weight).velocity.y, -G / 2, 1e-4);
    step(world, 90);
    assert_near(look(world, weight).centre.y, -3, 0.001);
    assert_vec_near(vec_of(look_at_joint(world, rope).force), V(0, 7 * G, 0), 0.1);
    command = set_joint_command(rope);
    command.set_joint.tuning.length = TAC_WHOLE(2);
    apply(world, command);
    step(world, 180);
    assert_near(look(world, weight).centre.y, -2, 0.001);
}

TEST(a_target_joint_carries_a_body_but_not_through_a_wall)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id crate = SPAWN(world, cube(1), .at = V(0, 0.5, 0), .mass = 40);
    tac_id grab = apply(world, joint_command(TAC_JOINT_TARGET, TAC_NO_ID, crate, V(0, 1, 0)));
    tac_command command = set_joint_command(grab);
    command.set_joint.anchor = vec3_of(V(3, 4, -2));
    apply(world, command);
    step(world, 240);
    assert_vec_near(vec_of(look_at_joint(world, grab).anchor_b), V(3, 4, -2), 0.05);
    command.set_joint.anchor = vec3_of(V(3, -30, -2));
    apply(world, command);
    step(world, 120);
    assert_above(look(world, crate).centre.y, 0.45);
}

TEST(a_car_on_wheel_joints_drives_and_steers)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id chassis = SPAWN(world, box(0.7, 0.2, 1.5), .at = V(0, 0.7, 0), .mass = 300);
    for (int i = 0; i < 4; i++) {
        vec hub = V(i % 2 ? 0.9 : -0.9, 0.4, i < 2 ? 1.2 : -1.2);
        tac_id wheel = SPAWN(world, with_friction(sphere(0.4), 2), .at = hub, .mass = 30);
        tac_joint_axis steering = tac_joint_axis_default(TAC_SWING_Y);
        steering.drive.spring_hertz = TAC_WHOLE(30);
        steering.drive.spring_target = fixed_of(0.3);
        tac_command command = axle_command(TAC_JOINT_WHEEL, chassis, wheel, hub, V(1, 0, 0));
        command.add_joint.tuning.axes = &steering;
        command.add_joint.tuning.axis_count = i < 2;
        if (i >= 2) {
            command.add_joint.tuning.drive.motor_speed = TAC_WHOLE(10);
            command.add_joint.tuning.drive.max_motor_force = TAC_WHOLE(150);
        }
        apply(world, command);
    }
    step(world, 300);
    body_view car = look(world, chassis);
    assert_between(inner(car.velocity, car.frame.axis[2]), 3.4, 4.5);
    assert_near(car.spin.y / inner(car.velocity, car.frame.axis[2]) * 2.4 / tanl(0.3), 1, 0.15);
    assert_between(car.centre.y, 0.6, 0.7);
}

TEST(a_joint_to_a_moving_kinematic_body_goes_with_it)
{
    tac_world *world = empty_world();
    tac_id arm = SPAWN(world, cube(1), .type = TAC_KINEMATIC, .velocity = V(30, 0, 0), .spin = V(0, 2, 0));
    tac_id load = SPAWN(world, cube(0.5), .at = V(3, 0, 0), .velocity = V(30, 0, -6), .spin = V(0, 2, 0));
    apply(world, joint_command(TAC_JOINT_FIXED, load, arm, V(2.75, 0, 0)));
    step(world, 120);
    assert_vec_near(look(world, load).centre, V(60 + 3 * cosl(4), 0, -3 * sinl(4)), 0.003);
    assert_vec_near(look(world, load).velocity, V(30 - 6 * sinl(4), 0, -6 * cosl(4)), 0.02);
}

TEST(the_checksum_follows_a_working_motor_that_is_given_limits)
{
    tac_world *world = empty_world();
    tac_id joint = motorised_door(world, 6, TAC_WHOLE(20));
    step(world, 5);
    tac_command command = set_joint_command(joint);
    limit_drive(&command.set_joint.tuning.drive, -1, 1);
    apply(world, command);
    assert_same_state(world, load(save(world)));
}
