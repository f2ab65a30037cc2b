/* Cloth by itself, in wind, and against bodies. */
#include "engine/deformables/forms.h"

enum { COLUMNS = 30, ROWS = 200 };

/* Upright, with its first row at the top. */
static tac_command long_cloth(real top)
{
    tac_command spawn = cloth_command(V(0, top - 0.995, 0), 0.29, 1.99, 0.01);
    spawn.spawn_cloth.rotation = quat_of(V(PI / 2, 0, 0));
    spawn.spawn_cloth.substeps = 10;
    return spawn;
}

static real longest_column(const picture *seen)
{
    real longest = 0;
    for (uint32_t column = 0; column < COLUMNS; column++) {
        real total = 0;
        for (uint32_t i = column + COLUMNS; i < COLUMNS * ROWS; i += COLUMNS)
            total += norm(minus(seen->points[i], seen->points[i - COLUMNS]));
        longest = fmaxl(longest, total);
    }
    return longest;
}

TEST(a_long_cloth_hung_from_its_short_edge_stretches_under_one_percent_thanks_to_tethers)
{
    for (tac_switch tethers = TAC_UNCHANGED; tethers <= TAC_OFF; tethers++) {
        tac_world *world = empty_world();
        tac_command spawn = long_cloth(0);
        spawn.spawn_cloth.tethers = tethers;
        pin_run(&spawn, 0, COLUMNS, 1);
        tac_id cloth = apply(world, spawn);
        step(world, 20);
        const picture seen = picture_of(world, cloth);
        assert_int_equal(seen.info.point_count, COLUMNS * ROWS);
        if (tethers == TAC_OFF)
            assert_above(longest_column(&seen) / 1.99, 1.05);
        else
            assert_near(longest_column(&seen) / 1.99, 1, 0.01);
    }
}

TEST(a_long_cloth_folds_on_the_floor_without_passing_through_itself)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_command spawn = long_cloth(2.05);
    spawn.spawn_cloth.rotation = quat_of(V(PI / 2 + 0.01, 0, 0.002));
    spawn.spawn_cloth.self_collision = true;
    tac_id cloth = apply(world, spawn);
    picture seen;
    for (int tick = 8; tick <= 96; tick += 8) {
        in_case("tick %d", tick);
        step(world, 8);
        seen = picture_of(world, cloth);
        assert_int_equal(crossings_in(&seen), 0);
    }
    assert_between(real_of(seen.info.low.y), -0.001, 0.001);
    assert_between(real_of(seen.info.high.y), 0.03, 0.4);
    assert_below(real_of(seen.info.high.z - seen.info.low.z), 1);
}

TEST(without_self_collision_a_falling_cloth_does_pass_through_itself)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_command spawn = cloth_command(V(0, 1.05, 0), 0.3, 2, 0.03);
    spawn.spawn_cloth.rotation = quat_of(V(PI / 2 + 0.01, 0, 0.002));
    tac_id cloth = apply(world, spawn);
    step(world, 60);
    const picture seen = picture_of(world, cloth);
    assert_above(crossings_in(&seen), 10);
}

static tac_id stretch_net(tac_world *world, real tear)
{
    uint32_t rim[80], count = 0;
    for (uint32_t i = 0; i < 21 * 21; i++)
        if (i % 21 % 20 == 0 || i / 21 % 20 == 0)
            rim[count++] = i;
    tac_command spawn = cloth_command(V(0, 0, 0), 2, 2, 0.1);
    spawn.spawn_cloth.pinned = rim;
    spawn.spawn_cloth.pinned_count = count;
    spawn.spawn_cloth.mass = TAC_WHOLE(2);
    spawn.spawn_cloth.tear = tear > 0 ? fixed_of(tear) : TAC_ABSENT;
    return apply(world, spawn);
}

TEST(a_net_catches_a_kicked_ball_and_holds_it)
{
    const real speeds[] = {0, 10, 35};
    for (uint32_t i = 0; i < COUNT(speeds); i++) {
        in_case("%Lg m/s", speeds[i]);
        tac_world *world = empty_world();
        stretch_net(world, 0);
        tac_id ball =
            SPAWN(world, sphere(0.11), .at = V(0.03, 1, 0.04), .mass = 0.43, .velocity = V(0, -speeds[i], 0));
        real lowest = 1;
        for (int tick = 0; tick < 40; tick++) {
            step(world, 1);
            lowest = fminl(lowest, look(world, ball).at.y);
        }
        assert_between(lowest, -0.5, 0.17);

        /* A fast ball is thrown back out, and must not gain by it. */
        real rebound = norm(look(world, ball).velocity);
        assert_below(rebound * rebound / 2 + G * look(world, ball).at.y, speeds[i] * speeds[i] / 2 + G);
        step(world, speeds[i] > 0 ? 0 : 360);
        assert_that(speeds[i] > 0 || fabsl(look(world, ball).at.y - 0.1) < 0.07);
    }
}

TEST(a_cannonball_tears_a_hole_and_the_rest_stays_up)
{
    tac_world *world = empty_world();
    tac_id net = stretch_net(world, 0.4);
    step(world, 30);
    assert_int_equal(picture_of(world, net).info.face_count, 800);
    tac_id ball = SPAWN(world, sphere(0.2), .at = V(0, 1, 0), .mass = 100, .velocity = V(0, -20, 0));
    step(world, 30);
    assert_below(look(world, ball).at.y, -5);
    assert_between(picture_of(world, net).info.face_count, 600, 799);
    assert_same_state(world, load(save(world)));
}

TEST(cloth_drapes_over_every_kind_of_shape)
{
    tac_shape cylinder = tac_shape_default(TAC_CYLINDER);
    cylinder.radius = cylinder.half_height = fixed_of(0.3);
    const tac_shape shapes[] = {sphere(0.3),
                                capsule(0.25, 0.05),
                                cube(0.6),
                                cylinder,
                                cube_hull(0.6),
                                placed(plane(), V(0, 0.3, 0), V(0, 0, 0)),
                                placed(square_mesh(0.3), V(0, 0.3, 0), V(0, 0, 0)),
                                placed(level_field(4, 4, 0.2), V(-0.3, 0.3, -0.3), V(0, 0, 0))};
    for (uint32_t i = 0; i < COUNT(shapes); i++) {
        in_case("shape %u", i);
        tac_world *world = empty_world();
        SPAWN(world, shapes[i], .type = TAC_STATIC);
        tac_command spawn = cloth_command(V(0, 1, 0), 1.25, 1.25, 0.0625);
        spawn.spawn_cloth.velocity = vec3_of(V(0, -3, 0));
        tac_id cloth = apply(world, spawn);
        step(world, 60);
        const picture seen = picture_of(world, cloth);
        assert_vec_near(seen.points[10 * 21 + 10], V(0, 0.3 + 0.03125, 0), 0.04);
        assert_that(shapes[i].type == TAC_PLANE || seen.points[0].y < 0.15);
    }
}

TEST(a_fast_cloth_does_not_pass_a_thin_plate)
{
    const tac_shape plates[] = {box(2, 0.001, 2), square_mesh(2)};
    for (uint32_t i = 0; i < COUNT(plates); i++) {
        tac_world *world = empty_world();
        SPAWN(world, plates[i], .type = TAC_STATIC);
        tac_command spawn = cloth_command(V(0, 5, 0), 0.2, 0.2, 0.02);
        spawn.spawn_cloth.velocity = vec3_of(V(0, -400, 0));
        tac_id cloth = apply(world, spawn);
        step(world, 5);
        assert_near(real_of(picture_of(world, cloth).info.low.y), 0, 0.002);
    }
}

TEST(cloth_holds_on_a_slope_up_to_its_angle_of_friction_and_then_slides_by_coulombs_law)
{
    const real angles[] = {0.5, 0.7};
    for (uint32_t i = 0; i < COUNT(angles); i++) {
        tac_settings settings = tac_settings_default();
        settings.gravity = vec3_of(V(G * sinl(angles[i]), -G * cosl(angles[i]), 0));
        tac_world *world = grounded_world(settings);
        tac_id cloth = apply(world, cloth_command(V(0, 0.05, 0), 0.4, 0.4, 0.1));
        step(world, 120);
        const picture seen = picture_of(world, cloth);
        assert_near(middle_of(&seen).x, 2 * G * fmaxl(0, sinl(angles[i]) - 0.6 * cosl(angles[i])), 0.02);
    }
}

TEST(a_level_sheet_falls_through_air_at_its_terminal_velocity_and_wind_lifts_a_flag)
{
    tac_world *world = empty_world();
    tac_command air = tac_command_default(TAC_SET_FIELD);
    air.set_field.name = "air";
    air.set_field.type = TAC_DRAG;
    apply(world, air);
    tac_id sheet = apply(world, cloth_command(V(0, 0, 0), 1, 1, 0.25));
    step(world, 90);
    real before = picture_of(world, sheet).points[12].y;
    step(world, 30);
    assert_near((before - picture_of(world, sheet).points[12].y) * 2 / sqrtl(2 * 0.2 * G / 1.2), 1, 0.07);

    air.set_field.type = TAC_WIND;
    air.set_field.velocity = vec3_of(V(0, 0, 12));
    apply(world, air);
    tac_command spawn = cloth_command(V(0, -0.5, 0), 1, 1, 0.125);
    spawn.spawn_cloth.rotation = quat_of(V(PI / 2, 0, 0));
    pin_run(&spawn, 0, 9, 1);
    tac_id flag = apply(world, spawn);
    step(world, 180);
    const picture seen = picture_of(world, flag);
    assert_between(middle_of(&seen).z, 0.4, 0.51);
}
