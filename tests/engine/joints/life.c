/* How joints are refused, broken and removed. */
#include "engine/support/joints.h"

TEST(a_bad_joint_is_refused_by_field)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id a = SPAWN(world, cube(1), .name = "a", .at = V(0, 5, 0));
    tac_id b = SPAWN(world, cube(1), .at = V(2, 5, 0));
    const tac_command hinge = axle_command(TAC_JOINT_HINGE, a, b, V(1, 5, 0), V(0, 0, 1));
    tac_command command;
#define REFUSED(change, status, field) \
    (command = hinge, command.add_joint.change, assert_refused(world, command, status, field))
    REFUSED(body_a.id = 99, TAC_ERROR_NOT_FOUND, "body_a");
    REFUSED(body_b.name = "nobody", TAC_ERROR_NOT_FOUND, "body_b");
    REFUSED(body_b.id = a, TAC_ERROR_INVALID, "body_b");
    REFUSED(body_b.name = "a", TAC_ERROR_INVALID, "body_b");
    REFUSED(axis = vec3_of(V(0, 0, 0)), TAC_ERROR_INVALID, "axis");
    REFUSED(axis.x = TAC_ABSENT, TAC_ERROR_INVALID, "axis");
    REFUSED(up = vec3_of(V(0, 0, -2)), TAC_ERROR_INVALID, "up");
    REFUSED(type = 0, TAC_ERROR_INVALID, "type");
    REFUSED(type = TAC_JOINT_PATH, TAC_ERROR_INVALID, "path");
    REFUSED(closed = true, TAC_ERROR_INVALID, "closed");
    REFUSED(tuning.length = TAC_ONE, TAC_ERROR_INVALID, "length");
    REFUSED(tuning.input_body.id = 99, TAC_ERROR_NOT_FOUND, "input_body");
    command = hinge;
    limit_drive(&command.add_joint.tuning.drive, 1, -1);
    assert_refused(world, command, TAC_ERROR_INVALID, "limits");

    tac_joint_axis axes[2] = {tac_joint_axis_default(TAC_ALONG_Y), tac_joint_axis_default(TAC_SWING_Y)};
    limit_drive(&axes[1].drive, 0, 3);
    command = set_joint_command(apply(world, hinge));
    command.set_joint.tuning.axes = axes;
    command.set_joint.tuning.axis_count = 2;
    assert_refused(world, command, TAC_ERROR_INVALID, "axes[1].limits");
    assert_refused(world, set_joint_command(a), TAC_ERROR_NOT_FOUND, "joint");
    assert_refused(world, joint_command(TAC_JOINT_BALL, TAC_NO_ID, GROUND, V(0, 0, 0)), TAC_ERROR_WRONG_TYPE,
                   "body_b");

    const tac_vec3 wire[] = {{0, 0, 0}, {TAC_ONE, 0, 0}, {TAC_ONE, 1, 0}};
    command = joint_command(TAC_JOINT_PATH, a, b, V(0, 0, 0));
    command.add_joint.path = wire;
    command.add_joint.path_count = COUNT(wire);
    assert_refused(world, command, TAC_ERROR_INVALID, "path[1]");
}

TEST(joints_have_their_own_names_and_a_limit)
{
    tac_settings settings = weightless();
    settings.max_joints = 2;
    tac_world *world = world_with(settings);
    tac_id body = SPAWN(world, cube(1), .name = "same");
    tac_command named = joint_command(TAC_JOINT_BALL, TAC_NO_ID, body, V(0, 0, 0));
    named.add_joint.name = "same";
    const tac_command twice[] = {named, named};
    assert_refused(world, batch_command(twice, 2), TAC_ERROR_TAKEN, "commands[1].name");
    assert_int_equal(apply(world, named), body + 1);
    assert_refused(world, named, TAC_ERROR_TAKEN, "name");
    named.add_joint.name = NULL;
    apply(world, named);
    assert_refused(world, named, TAC_ERROR_LIMIT, "op");
}

TEST(despawning_a_body_removes_its_joints_with_events_and_wakes_what_hung_from_it)
{
    tac_world *world = empty_world();
    tac_id beam = SPAWN(world, cube(1), .name = "beam", .type = TAC_STATIC, .at = V(0, 3, 0));
    tac_id lamp = SPAWN(world, sphere(0.2), .name = "lamp");
    tac_command command = joint_command(TAC_JOINT_ROPE, beam, lamp, V(0, 3, 0));
    command.add_joint.name = "cord";
    tac_id cord = apply(world, command);
    step(world, 60);
    assert_that(look(world, lamp).asleep);
    apply(world, command_on(TAC_DESPAWN, beam));
    assert_int_equal(tac_world_joint_count(world), 0);

    world = load(save(world));
    step(world, 1);
    tac_event event = find_event(world, TAC_EVENT_JOINT_REMOVED);
    assert_that(event.joint == cord && event.body == lamp && event.other == beam);
    assert_string_equal(event.joint_name, "cord");
    assert_string_equal(event.other_name, "beam");
    assert_near(look(world, lamp).velocity.y, -G / 60, 1e-5);
}

TEST(a_joint_breaks_just_above_its_force_or_its_torque)
{
    for (int i = 0; i < 4; i++) {
        bool by_torque = i / 2, breaks = i % 2;
        in_case("torque %d, breaks %d", by_torque, breaks);
        tac_world *world = world_with(sleepless());
        tac_id shelf = SPAWN(world, box(1, 0.1, 0.5), .at = V(2, 0, 0), .mass = 50);
        tac_id joint = apply(world, joint_command(TAC_JOINT_FIXED, TAC_NO_ID, shelf, V(0, 0, 0)));
        step(world, 30);
        tac_command command = set_joint_command(joint);
        real share = breaks ? 0.99 : 1.01;
        if (by_torque)
            command.set_joint.tuning.break_torque = fixed_of(share * 100 * G);
        else
            command.set_joint.tuning.break_force = fixed_of(share * 50 * G);
        apply(world, command);
        step(world, 1);
        assert_int_equal(find_event(world, TAC_EVENT_JOINT_BROKEN).joint, breaks ? joint : TAC_NO_ID);
        step(world, 30);
        assert_that((look(world, shelf).centre.y < -1) == breaks);
        assert_int_equal(tac_world_checksum(world), tac_world_recompute_checksum(world));
    }
}

TEST(joined_bodies_collide_only_while_their_joint_says_so)
{
    tac_world *world = weightless_world();
    tac_id a = SPAWN(world, cube(1), .at = V(0, 0, 0));
    tac_id b = SPAWN(world, cube(1), .at = V(0.8, 0, 0));
    tac_id joint = apply(world, axle_command(TAC_JOINT_SLIDER, a, b, V(0, 0, 0), V(1, 0, 0)));
    step(world, 60);
    assert_near(real_of(look_at_joint(world, joint).position), 0, 1e-6);
    tac_command command = set_joint_command(joint);
    command.set_joint.tuning.collide = TAC_ON;
    apply(world, command);
    step(world, 60);
    assert_above(real_of(look_at_joint(world, joint).position), 0.19);
}

TEST(joints_that_cannot_all_hold_stay_bounded)
{
    for (int trial = 0; trial < 40; trial++) {
        in_case("trial %d", trial);
        tac_world *world = empty_world();
        for (int i = 0; i < 3; i++) {
            real mass = random_size(0.1, 1000);
            SPAWN(world, box(0.4, 0.1, 0.25), .at = V(i, 0, 0), .mass = mass);
        }
        for (uint32_t i = 0; i < 6; i++) {
            tac_joint_type type = (tac_joint_type)(TAC_JOINT_FIXED + random_below(3));
            vec anchor = random_vec(2);
            tac_command command = axle_command(type, i < 3 ? TAC_NO_ID : 1 + (i + 1) % 3, 1 + i % 3, anchor,
                                               random_direction());
            command.add_joint.anchor_b = vec3_of(random_vec(2));
            apply(world, command);
        }
        for (int tick = 0; tick < 120; tick++) {
            step(world, 1);
            for (tac_id body = 1; body <= 3; body++)
                assert_below(norm(look(world, body).centre), 10);
        }
    }
}
