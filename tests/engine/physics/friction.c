/* Coulomb friction, against its closed forms. */
#include "engine/support/worlds.h"

static tac_settings at_rate(uint32_t tick_rate, uint32_t substeps)
{
    tac_settings settings = sleepless();
    settings.tick_rate = tick_rate;
    settings.substeps = substeps;
    return settings;
}

static const uint32_t rates[][2] = {{60, 4}, {10, 12}, {30, 4}, {240, 1}, {120, 16}};

/* Puts a shape of friction 0.25 on a slope of friction 1. The pair's is 0.5, which holds 26.6 degrees. */
static tac_id put_on_slope(tac_world *world, tac_shape shape, real height, real degrees)
{
    vec tilt = V(0, 0, -degrees * PI / 180);
    SPAWN(world, with_friction(plane(), 1), .type = TAC_STATIC, .turn = tilt);
    return SPAWN(world, with_friction(shape, 0.25), .at = to_parent(turned_by(tilt), V(0, height, 0)),
                 .turn = tilt);
}

static void check_slope_acceleration(tac_world *world, tac_id body, uint32_t rate, real degrees,
                                     real expected)
{
    step(world, rate / 2);
    vec before = look(world, body).velocity;
    step(world, 2 * rate);
    vec downhill = turned_by(V(0, 0, -degrees * PI / 180)).axis[0];
    assert_vec_near(times(minus(look(world, body).velocity, before), 0.5), times(downhill, expected),
                    0.03L * expected);
}

TEST(a_block_holds_below_the_friction_angle)
{
    for (uint32_t i = 0; i < COUNT(rates); i++) {
        in_case("%u ticks a second of %u substeps", rates[i][0], rates[i][1]);
        tac_world *world = world_with(at_rate(rates[i][0], rates[i][1]));
        tac_id block = put_on_slope(world, box(0.5, 0.25, 0.5), 0.25, 25);
        vec start = look(world, block).at;
        step(world, rates[i][0]);
        vec settled = look(world, block).at;
        step(world, 9 * rates[i][0]);
        assert_vec_near(look(world, block).at, start, 0.01);
        assert_vec_near(look(world, block).at, settled, 0.001);
    }
}

TEST(a_block_slides_above_the_friction_angle)
{
    for (uint32_t i = 0; i < COUNT(rates); i++) {
        in_case("%u ticks a second of %u substeps", rates[i][0], rates[i][1]);
        tac_world *world = world_with(at_rate(rates[i][0], rates[i][1]));
        tac_id block = put_on_slope(world, box(0.5, 0.25, 0.5), 0.25, 29);
        real angle = 29 * PI / 180;
        check_slope_acceleration(world, block, rates[i][0], 29, G * (sinl(angle) - cosl(angle) / 2));
    }
}

TEST(a_ball_rolls_downhill_at_five_sevenths_of_the_pull)
{
    tac_world *world = world_with(sleepless());
    tac_id ball = put_on_slope(world, sphere(0.5), 0.5, 20);
    check_slope_acceleration(world, ball, 60, 20, 5 * G * sinl(20 * PI / 180) / 7);
}

TEST(a_sliding_ball_rolls_on_at_five_sevenths_of_its_speed)
{
    const real radii[] = {0.5, 0.03, 20};
    for (uint32_t i = 0; i < COUNT(radii); i++) {
        in_case("a radius of %Lg", radii[i]);
        tac_world *world = grounded_world(tac_settings_default());
        tac_id ball = SPAWN(world, sphere(radii[i]), .at = V(0, radii[i], 0), .velocity = V(7, 0, 0));
        step(world, 180);
        assert_vec_near(look(world, ball).velocity, V(5, 0, 0), 0.05);
        assert_near(look(world, ball).at.y, radii[i], 0.01);
        assert_vec_near(times(look(world, ball).spin, radii[i]), V(0, 0, -5), 0.075);
    }
}

/* It keeps 1 / (1 + I / mr²) of its speed. The tube is 1 m long, and the caps weigh as 1/3 m of it. */
TEST(a_sliding_capsule_rolls_on_in_a_straight_line)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id pill = SPAWN(world, capsule(0.25, 0.5), .at = V(0, 0.25, 0), .turn = V(PI / 2, 0, 0),
                        .velocity = V(4, 0, 0));
    step(world, 240);
    real speed = 4 / (1 + (0.5L + 0.4L / 3) / (1 + 1 / 3.0L));
    assert_vec_near(look(world, pill).velocity, V(speed, 0, 0), 0.03);
    assert_vec_near(look(world, pill).spin, V(0, 0, -4 * speed), 0.12);
    assert_near(look(world, pill).at.z, 0, 0.02);
}

TEST(a_long_box_slides_straight_and_equally_far_in_every_direction)
{
    for (int i = 0; i < 12; i++) {
        in_case("heading %d", i);
        vec heading = V(cosl(0.55L * i), 0, sinl(0.55L * i));
        tac_world *world = grounded_world(tac_settings_default());
        tac_id plank = SPAWN(world, box(2, 0.1, 0.25), .at = V(0, 0.1, 0), .turn = V(0, i % 2 * 0.4L, 0),
                             .velocity = times(heading, 6));
        step(world, 120);
        assert_vec_near(look(world, plank).at, plus(V(0, 0.1, 0), times(heading, 36 / (2 * 0.6L * G))), 0.05);
    }
}

/* The lever of a square's friction is 0.77 of its half side under even pressure, and 1.41 on its corners. */
TEST(a_spinning_box_is_slowed_by_friction_and_stays_in_place)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id crate = SPAWN(world, cube(1), .at = V(0, 0.5, 0), .spin = V(0, 10, 0));
    step(world, 15);
    real lever = (10 - look(world, crate).spin.y) * 4 / 6 / (0.6L * G);
    assert_between(lever, 0.76L * 0.5L, 1.42L * 0.5L);
    step(world, 120);
    assert_true(look(world, crate).asleep);
    assert_vec_near(look(world, crate).at, V(0, 0.5, 0), 0.01);
}

TEST(without_friction_a_box_keeps_sliding_and_spinning)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id puck = SPAWN(world, with_friction(cube(1), 0), .at = V(0, 0.5, 0), .velocity = V(3, 0, 1),
                        .spin = V(0, 2, 0));
    step(world, 600);
    assert_vec_near(look(world, puck).at, V(30, 0.5, 10), 0.005);
    assert_vec_near(look(world, puck).spin, V(0, 2, 0), 0.005);
}

TEST(a_push_moves_a_box_only_past_the_friction_limit)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id held = SPAWN(world, box(1, 0.2, 1), .at = V(0, 0.2, 0), .mass = 10);
    tac_id moved = SPAWN(world, box(1, 0.2, 1), .at = V(0, 0.2, 9), .mass = 10);
    step(world, 20);
    apply(world, force_command(held, V(0.95L * 6 * G, 0, 0), 120));
    apply(world, force_command(moved, V(1.2L * 6 * G, 0, 0), 120));
    step(world, 120);
    assert_near(look(world, held).at.x, 0, 0.002);
    assert_near(look(world, moved).velocity.x, 2 * 0.2L * 0.6L * G, 0.03);
}

TEST(a_box_slides_over_the_seams_of_a_tiled_floor)
{
    tac_world *world = empty_world();
    for (int i = 0; i < 12; i++)
        SPAWN(world, cube(1), .type = TAC_STATIC, .at = V(i, -0.5, 0));
    tac_id puck = SPAWN(world, with_friction(cube(0.5), 0), .at = V(0, 0.25, 0), .velocity = V(5, 0, 0));
    step(world, 120);
    assert_vec_near(look(world, puck).velocity, V(5, 0, 0), 0.05);
    assert_vec_near(look(world, puck).at, V(10, 0.25, 0), 0.1);
}

TEST(a_ball_rolls_over_the_seams_of_a_tiled_floor)
{
    tac_world *world = empty_world();
    for (int i = 0; i < 12; i++)
        SPAWN(world, cube(1), .type = TAC_STATIC, .at = V(i, -0.5, 0));
    tac_id ball =
        SPAWN(world, sphere(0.25), .at = V(0, 0.25, 0), .velocity = V(5, 0, 0), .spin = V(0, 0, -20));
    for (int tick = 0; tick < 120; tick++) {
        step(world, 1);
        assert_near(look(world, ball).at.y, 0.25, 0.005);
    }
    assert_vec_near(look(world, ball).velocity, V(5, 0, 0), 0.05);
}
