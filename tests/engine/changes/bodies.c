/* set_body, shapes that come and go, move_to and set_world. */
#include "engine/support/joints.h"

static tac_command retype_command(tac_id body, tac_new_type type)
{
    tac_command command = command_on(TAC_SET_BODY, body);
    command.set_body.type = type;
    return command;
}

static uint32_t revision_of(const tac_world *world, tac_id body)
{
    tac_body_info info = tac_body_info_default();
    assert_that(tac_world_find_body(world, (tac_ref){body, NULL}, &info));
    return info.revision;
}

TEST(a_body_that_changes_type_keeps_its_motion_and_its_stated_mass)
{
    tac_world *world = empty_world();
    tac_id body = SPAWN(world, placed(cube(1), V(2, 0, 0), V(0, 0, 0)), .velocity = V(1, 0, 0),
                        .spin = V(0, 0, 1), .mass = 20);
    apply(world, force_command(body, V(99, 0, 0), 99));
    apply(world, retype_command(body, TAC_TO_KINEMATIC));
    assert_vec_near(look(world, body).velocity, V(1, -2, 0), 1e-8);
    assert_int_equal(revision_of(world, body), 1);
    world = load(save(world));
    apply(world, retype_command(body, TAC_TO_DYNAMIC));
    assert_near(look(world, body).mass, 20, 1e-9);
    step(world, 60);
    assert_vec_near(look(world, body).velocity, V(1, -G, 0), 1e-5);
    apply(world, retype_command(body, TAC_TO_STATIC));
    vec place = look(world, body).at;
    step(world, 10);
    assert_vec_near(look(world, body).at, place, 0);
}

TEST(what_rests_on_a_static_body_falls_with_it_once_it_is_dynamic)
{
    tac_world *world = empty_world();
    tac_id shelf = SPAWN(world, box(2, 0.1, 2), .type = TAC_STATIC);
    tac_id vase = SPAWN(world, cube(0.5), .at = V(0, 0.35, 0));
    step(world, 90);
    assert_that(look(world, vase).asleep);
    apply(world, retype_command(shelf, TAC_TO_DYNAMIC));
    step(world, 30);
    assert_near(look(world, vase).velocity.y, -G / 2, 0.01);
    assert_refused(grounded_world(tac_settings_default()), retype_command(GROUND, TAC_TO_DYNAMIC),
                   TAC_ERROR_INVALID, "shapes[0].type");
}

TEST(a_new_mass_counts_in_a_contact_that_already_exists)
{
    tac_world *world = weightless_world();
    tac_id a = SPAWN(world, cube(1), .mass = 1);
    tac_id b = SPAWN(world, cube(1), .at = V(1, 0, 0), .mass = 1);
    step(world, 2);
    tac_command command = command_on(TAC_SET_BODY, b);
    command.set_body.mass = TAC_WHOLE(3);
    apply(world, command);
    apply(world, velocity_command(a, V(4, 0, 0)));
    step(world, 10);
    assert_near(look(world, a).velocity.x + 3 * look(world, b).velocity.x, 4, 1e-3);
}

TEST(a_low_centre_of_mass_rights_a_ball)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id toy = SPAWN(world, sphere(0.5), .at = V(0, 0.5, 0), .turn = V(0, 0, 2), .angular_damping = 2);
    tac_command command = command_on(TAC_SET_BODY, toy);
    command.set_body.centre_of_mass = vec3_of(V(0, -0.3, 0));
    apply(world, command);
    world = load(save(world));
    step(world, 600);
    assert_above(look(world, toy).frame.axis[1].y, 0.99);
    command.set_body.centre_of_mass = vec3_of(V(0, -0.6, 0));
    assert_refused(world, command, TAC_ERROR_INVALID, "centre_of_mass");
}

TEST(adding_and_removing_a_shape_weighs_the_body_again_where_it_stands)
{
    tac_world *world = weightless_world();
    tac_id body = SPAWN(world, cube(1), .at = V(5, 0, 0), .spin = V(0, 0, 1));
    const tac_shape more = placed(cube(1), V(2, 0, 0), V(0, 0, 0));
    tac_command command = command_on(TAC_ADD_SHAPES, body);
    command.add_shapes = (tac_add_shapes){&more, 1};
    apply(world, command);
    assert_near(look(world, body).mass, 2000, 1e-5);
    assert_vec_near(look(world, body).centre, V(6, 0, 0), 1e-8);
    assert_vec_near(look(world, body).velocity, V(0, 1, 0), 1e-8);

    command = command_on(TAC_REMOVE_SHAPE, body);
    command.remove_shape.index = 2;
    assert_refused(world, command, TAC_ERROR_NOT_FOUND, "index");
    command.remove_shape.index = 0;
    apply(world, command);
    assert_vec_near(look(world, body).centre, V(7, 0, 0), 1e-8);
    assert_vec_near(look(world, body).at, V(5, 0, 0), 1e-8);
    assert_refused(world, command, TAC_ERROR_INVALID, "index");
}

TEST(a_change_of_shapes_repeats_no_event_and_ends_what_it_must)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_shape shapes[] = {cube(1), sphere(3)};
    shapes[0].events = shapes[1].trigger = true;
    tac_id body = apply(world, spawn_command(shapes, 2, (body_plan){.at = V(0, 0.5, 0)}));
    SPAWN(world, cube(1), .at = V(2, 0.5, 0));
    step(world, 60);
    const tac_shape hat = placed(sphere(0.1), V(0, 0.6, 0), V(0, 0, 0));
    tac_command command = command_on(TAC_ADD_SHAPES, body);
    command.add_shapes = (tac_add_shapes){&hat, 1};
    apply(world, command);
    step(world, 1);
    assert_int_equal(tac_world_event_count(world), 0);
    command = command_on(TAC_REMOVE_SHAPE, body);
    command.remove_shape.index = 1;
    apply(world, command);
    step(world, 1);
    assert_int_equal(find_event(world, TAC_EVENT_TRIGGER_EXIT).trigger, body);
    assert_int_equal(find_event(world, TAC_EVENT_CONTACT_END).type, 0);
}

TEST(move_to_arrives_exactly_on_its_tick_with_its_load_and_then_stops)
{
    tac_world *world = empty_world();
    tac_id lift = SPAWN(world, box(2, 0.1, 2), .type = TAC_KINEMATIC);
    tac_id crate = SPAWN(world, cube(1), .at = V(0, 0.6, 0));
    step(world, 60);
    tac_command command = command_on(TAC_MOVE_TO, lift);
    command.move_to = (tac_move_to){vec3_of(V(0.3, 1, 0)), quat_of(V(0, 1, 0)), 120};
    apply(world, command);
    step(world, 60);
    assert_vec_near(look(world, lift).at, V(0.15, 0.5, 0), 1e-6);
    step(world, 60);
    assert_vec_near(look(world, lift).at, vec_of(command.move_to.position), 0);
    assert_vec_near(look(world, lift).frame.axis[0], V(cosl(1), 0, -sinl(1)), 1e-8);
    assert_vec_near(look(world, crate).at, V(0.3, 1.6, 0), 0.01);
    step(world, 90);
    assert_vec_near(look(world, lift).at, vec_of(command.move_to.position), 0);
    assert_int_equal(awake_count(world), 0);
    command.body.id = crate;
    assert_refused(world, command, TAC_ERROR_WRONG_TYPE, "body");
}

TEST(move_to_keeps_to_the_top_speed_and_never_jumps)
{
    tac_world *world = empty_world();
    tac_id body = SPAWN(world, cube(1), .type = TAC_KINEMATIC);
    tac_command command = command_on(TAC_MOVE_TO, body);
    command.move_to.position = vec3_of(V(100, 0, 0));
    apply(world, command);
    step(world, 6);
    assert_near(look(world, body).at.x, 50, 1e-4);
    step(world, 8);
    assert_vec_near(look(world, body).at, V(100, 0, 0), 0);
}

TEST(set_world_changes_only_what_it_gives_and_wakes_the_sleepers)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id crate = SPAWN(world, cube(1), .at = V(0, 0.5, 0));
    step(world, 60);
    tac_command command = tac_command_default(TAC_SET_WORLD);
    command.set_world.substeps = 1;
    assert_refused(world, command, TAC_ERROR_INVALID, "substeps");
    command.set_world.substeps = 8;
    command.set_world.gravity = vec3_of(V(0, 2, 0));
    apply(world, command);
    step(world, 60);
    assert_near(look(world, crate).velocity.y, 2, 0.01);
    tac_settings now = tac_settings_default();
    tac_world_settings(world, &now);
    assert_that(now.substeps == 8 && now.sleep && now.hard_speed == tac_settings_default().hard_speed);
}
