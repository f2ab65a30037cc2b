/* Bodies that break into pieces. */
#include "engine/support/joints.h"

typedef struct totals {
    real mass;
    vec moment, momentum;
    uint32_t count;
} totals;

static totals totals_of(const tac_world *world)
{
    totals all = {0};
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++) {
        all.count += body.type == TAC_DYNAMIC;
        all.mass += real_of(body.mass);
        all.moment = plus(all.moment, times(vec_of(body.centre_of_mass), real_of(body.mass)));
        all.momentum = plus(all.momentum, times(vec_of(body.velocity), real_of(body.mass)));
    }
    return all;
}

static tac_command fracture_command(tac_id body, uint32_t pieces)
{
    tac_command command = command_on(TAC_FRACTURE, body);
    command.fracture.pieces = pieces;
    return command;
}

TEST(pieces_keep_the_mass_the_centre_and_the_momentum_of_every_shape)
{
    tac_shape drum = tac_shape_default(TAC_CYLINDER);
    drum.radius = drum.half_height = TAC_ONE;
    const tac_shape shapes[] = {box(1, 0.2, 2), placed(sphere(0.5), V(2, 0, 0), V(0, 0, 0)),
                                placed(capsule(0.3, 1), V(0, 2, 0), V(1, 0, 0)), drum};
    for (uint32_t i = 0; i <= COUNT(shapes); i++) {
        in_case("shape %u", i);
        tac_world *world = weightless_world();
        const body_plan plan = {.name = "whole",
                                .at = V(1, 2, 3),
                                .turn = V(1, 0, 1),
                                .velocity = V(3, -1, 2),
                                .spin = V(0, 2, 1),
                                .mass = 70};
        tac_id body = apply(world, i < COUNT(shapes) ? spawn_command(&shapes[i], 1, plan)
                                                     : spawn_command(shapes, 3, plan));
        const totals before = totals_of(world);
        apply(world, fracture_command(body, 20));
        const totals after = totals_of(world);
        assert_int_equal(after.count, 20);
        assert_near(after.mass, 70, 0);
        assert_vec_near(after.momentum, before.momentum, 1e-5);
        assert_vec_near(after.moment, before.moment, i == COUNT(shapes) ? 3 : 0.01);

        world = load(save(world));
        step(world, 1);
        assert_int_equal(tac_world_event_count(world), 20);
        assert_string_equal(find_event(world, TAC_EVENT_FRACTURED).name, "whole");
        assert_that(exists(world, find_event(world, TAC_EVENT_FRACTURED).other) && !exists(world, body));
    }
}

TEST(the_pieces_of_a_box_fill_it_without_overlapping_and_are_smallest_at_the_point)
{
    tac_world *world = weightless_world();
    tac_command command = fracture_command(SPAWN(world, box(2, 1, 0.1), .type = TAC_STATIC), 60);
    command.fracture.point = vec3_of(V(2, 0, 0));
    apply(world, command);
    assert_near(totals_of(world).mass, 1600, 0.01);
    uint32_t near = 0;
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++)
        near += body.position.x > 0;
    assert_above(near, 40);
    step(world, 30);
    assert_below(fastest_speed(world), 0.01);
}

TEST(a_wall_breaks_only_above_its_impulse_and_takes_the_momentum_of_the_blow)
{
    for (int hard = 0; hard < 2; hard++) {
        tac_world *world = weightless_world();
        tac_id wall = SPAWN(world, box(0.1, 1, 1), .type = TAC_STATIC);
        tac_command command = command_on(TAC_SET_BREAKABLE, wall);
        command.set_breakable = (tac_set_breakable){TAC_WHOLE(500), 12};
        apply(world, command);
        SPAWN(world, sphere(0.2), .at = V(-2, 0, 0), .velocity = V(hard ? 30 : 8, 0, 0), .mass = 50);
        for (int tick = 0; tick < 30; tick++) {
            step(world, 1);
            world = load(save(world));
        }
        assert_that(exists(world, wall) == !hard);
        assert_int_equal(totals_of(world).count, hard ? 13 : 1);
        assert_near(totals_of(world).momentum.x, hard ? 1500 : 0, hard ? 500 : 1);
    }
}

TEST(what_cannot_fracture_is_refused_whole)
{
    tac_settings settings = tac_settings_default();
    settings.max_bodies = 8;
    tac_world *world = grounded_world(settings);
    assert_refused(world, fracture_command(GROUND, 4), TAC_ERROR_WRONG_TYPE, "body");
    assert_refused(world, fracture_command(9, 4), TAC_ERROR_NOT_FOUND, "body");
    assert_refused(world, fracture_command(SPAWN(world, cube(1), .at = V(0, 1, 0)), 8), TAC_ERROR_LIMIT,
                   "pieces");
    apply(world, fracture_command(SPAWN(world, cube(0.025), .at = V(0, 5, 0)), 6));
    assert_between(tac_world_body_count(world), 3, 8);
}

static tac_id make_breakable(tac_world *world, tac_id body)
{
    tac_command command = command_on(TAC_SET_BREAKABLE, body);
    command.set_breakable = (tac_set_breakable){TAC_WHOLE(5), 8};
    apply(world, command);
    return body;
}

TEST(a_heavy_ball_goes_through_a_fixed_pane_as_through_a_loose_one)
{
    tac_world *world = weightless_world();
    tac_id pane = make_breakable(world, SPAWN(world, box(0.025, 0.5, 0.5), .type = TAC_STATIC));
    tac_id ball = SPAWN(world, sphere(0.3), .at = V(-2, 0, 0), .velocity = V(20, 0, 0), .mass = 500);
    for (int tick = 0; tick < 20; tick++) {
        step(world, 1);
        assert_above(look(world, ball).velocity.x, 0.98 * 20 * 500 / 550);
        assert_below(fastest_speed(world), 30);
    }
    assert_that(!exists(world, pane));
    assert_near(totals_of(world).momentum.x / (500 * 20), 1, 0.002);
}

TEST(a_blast_scatters_the_pieces_of_what_it_breaks)
{
    for (int by_speed = 0; by_speed < 2; by_speed++) {
        tac_world *world = weightless_world();
        make_breakable(world, SPAWN(world, cube(1), .mass = 100));
        tac_command command = tac_command_default(TAC_EXPLODE);
        command.explode = (tac_explode){.radius = TAC_WHOLE(5),
                                        .impulse = by_speed ? 0 : TAC_WHOLE(500),
                                        .speed = by_speed ? TAC_WHOLE(9) : 0};
        apply(world, command);
        world = load(save(world));
        step(world, 30);
        assert_int_equal(totals_of(world).count, 8);
        tac_body_info piece = tac_body_info_default();
        for (uint32_t i = 0; tac_world_body_at(world, i, &piece); i++)
            assert_above(norm(vec_of(piece.position)), 2);
        assert_below(norm(totals_of(world).moment) / 100, 2);
    }
}

TEST(pieces_keep_the_locks_of_their_body)
{
    tac_world *world = weightless_world();
    tac_command command = command_on(TAC_SET_BODY, SPAWN(world, cube(1), .mass = 10));
    command.set_body.lock_position = TAC_LOCK_XYZ;
    apply(world, command);
    apply(world, fracture_command(command.body.id, 4));
    command = tac_command_default(TAC_EXPLODE);
    command.explode = (tac_explode){.radius = TAC_WHOLE(5), .speed = TAC_WHOLE(9)};
    apply(world, command);
    step(world, 1);
    assert_near(fastest_speed(world), 0, 0);
}
