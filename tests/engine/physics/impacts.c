/* Momentum and restitution. */
#include "engine/support/worlds.h"

static vec angular_momentum(body_view body, vec moments_per_mass)
{
    vec own = to_parent(body.frame, times_each(to_local(body.frame, body.spin), moments_per_mass));
    return times(plus(own, outer(body.centre, body.velocity)), body.mass);
}

TEST(a_glancing_collision_conserves_momentum)
{
    tac_world *world = weightless_world();
    tac_id crate = SPAWN(world, cube(1), .at = V(-2, 0.3, 0.1), .mass = 7, .velocity = V(3, 0, 0),
                         .turn = times(unit(V(1, 2, 3)), 0.5));
    tac_id pill = SPAWN(world, capsule(0.3, 0.5), .at = V(2, 0, 0), .mass = 2, .velocity = V(-1, 0, 0));
    step(world, 120);
    vec momentum = plus(times(look(world, crate).velocity, 7), times(look(world, pill).velocity, 2));
    assert_vec_near(momentum, V(19, 0, 0), 0.001);
    assert_above(look(world, pill).velocity.x, 0.5);
}

/* Levers are those of the tick's start, so the error is of the order of one tick's sliding. */
TEST(random_collisions_keep_angular_momentum_and_gain_no_energy)
{
    const vec of_cube = V(1 / 6.0L, 1 / 6.0L, 1 / 6.0L);
    for (int trial = 0; trial < 100; trial++) {
        in_case("trial %d", trial);
        tac_world *world = weightless_world();
        tac_shape shape = with_restitution(cube(1), trial % 2 ? 1 : 0);
        vec aim = V(-2, random_between(-0.7, 0.7), 0);
        tac_id first =
            SPAWN(world, shape, .at = aim, .turn = random_vec(3), .mass = 3, .velocity = V(4, 0, 0));
        SPAWN(world, shape, .turn = random_vec(3), .mass = 1);
        step(world, 60);

        vec total = V(0, 0, 0);
        real energy = 0;
        for (tac_id id = first; id <= first + 1; id++) {
            body_view body = look(world, id);
            total = plus(total, angular_momentum(body, of_cube));
            energy += body.mass * (inner(body.velocity, body.velocity) + inner(body.spin, body.spin) / 6) / 2;
        }
        assert_vec_near(total, outer(aim, V(12, 0, 0)), 0.25);
        assert_between(energy, 18, 24 * 1.02L);
    }
}

TEST(elastic_balls_exchange_velocities)
{
    tac_world *world = weightless_world();
    tac_id cue = SPAWN(world, with_restitution(sphere(0.5), 1), .at = V(-2, 0, 0), .velocity = V(3, 0, 0));
    tac_id red = SPAWN(world, sphere(0.5), .at = V(1.02, 0, 0), .velocity = V(-1, 0, 0));
    step(world, 60);
    assert_vec_near(look(world, cue).velocity, V(-1, 0, 0), 0.04);
    assert_vec_near(look(world, red).velocity, V(3, 0, 0), 0.04);
}

TEST(head_on_hits_follow_newtons_law_of_restitution_at_any_mass_ratio)
{
    const real masses[][2] = {{1, 1},     {1, 3},        {1000, 1},    {0.0001, 0.0003},
                              {1e9, 5e8}, {0.0001, 1e9}, {1e9, 0.0001}};
    for (uint32_t i = 0; i < 4 * COUNT(masses); i++) {
        real a = masses[i / 4][0];
        real b = masses[i / 4][1];
        real restitution = i % 4 / 3.0L;
        in_case("%Lg kg on %Lg kg with a restitution of %Lg", a, b, restitution);
        tac_world *world = weightless_world();
        tac_shape ball = with_restitution(sphere(0.5), restitution);
        tac_id cue = SPAWN(world, ball, .at = V(-2.03, 0, 0), .mass = a, .velocity = V(5, 0, 0));
        tac_id red = SPAWN(world, ball, .mass = b);
        step(world, 30);
        assert_vec_near(look(world, cue).velocity, V(5 * (a - restitution * b) / (a + b), 0, 0), 0.05);
        assert_vec_near(look(world, red).velocity, V(5 * a * (1 + restitution) / (a + b), 0, 0), 0.05);
    }
}

TEST(a_bounce_is_the_same_wherever_in_the_tick_it_falls)
{
    for (int phase = 0; phase < 100; phase++) {
        in_case("phase %d", phase);
        tac_world *world = weightless_world();
        SPAWN(world, plane(), .type = TAC_STATIC, .turn = V(0, 0, 1e-6));
        tac_id ball = SPAWN(world, with_restitution(sphere(0.5), 0.5), .at = V(0, 1 + phase * 0.001L, 0),
                            .velocity = V(0, -6, 0));
        step(world, 15);
        assert_near(look(world, ball).velocity.y, 3, 0.03);
    }
}

TEST(an_oblique_hit_sends_smooth_balls_off_at_right_angles)
{
    tac_world *world = weightless_world();
    tac_shape ball = with_friction(with_restitution(sphere(0.5), 1), 0);
    tac_id cue = SPAWN(world, ball, .at = V(-3, 0.6, 0), .velocity = V(10, 0, 0));
    tac_id red = SPAWN(world, ball, .mass = 0);
    step(world, 30);
    assert_vec_near(look(world, red).velocity, V(6.4, -4.8, 0), 0.15);
    assert_vec_near(look(world, cue).velocity, V(3.6, 4.8, 0), 0.15);
}

/* The greatest height after the first bounce. */
static real rebound_of(tac_world *world, tac_id body, uint32_t ticks)
{
    real highest = -HUGE_VALL;
    bool bounced = false;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        step(world, 1);
        bounced |= look(world, body).velocity.y > 0;
        if (bounced)
            highest = fmaxl(highest, look(world, body).at.y);
    }
    return highest;
}

TEST(a_perfect_bounce_gains_no_height)
{
    const tac_shape shapes[] = {cube(1), sphere(0.5), capsule(0.25, 0.25)};
    for (uint32_t i = 0; i < COUNT(shapes); i++) {
        in_case("shape %u", i);
        tac_world *world = grounded_world(tac_settings_default());
        SPAWN(world, box(0.375, 0.5, 0.375), .type = TAC_STATIC, .at = V(0, 0.5, 0));
        tac_id body = SPAWN(world, with_restitution(shapes[i], 1), .at = V(0, 6.5, 0));
        assert_between(rebound_of(world, body, 170), 6, 6.6);
        assert_below(rebound_of(world, body, 430), 6.6);
    }
}

/* A hit is placed to within a tick, in which gravity changes the speed by g / rate. */
TEST(a_partial_bounce_rises_by_the_square_of_its_restitution)
{
    const uint32_t rates[] = {20, 60, 240};
    for (uint32_t i = 0; i < 3 * COUNT(rates); i++) {
        real restitution = 0.25L * (i % 3 + 1);
        tac_settings settings = tac_settings_default();
        settings.tick_rate = rates[i / 3];
        in_case("a restitution of %Lg at %u Hz", restitution, settings.tick_rate);
        tac_world *world = grounded_world(settings);
        tac_id ball = SPAWN(world, with_restitution(sphere(0.5), restitution), .at = V(0, 5.5, 0));
        real height = 5 * restitution * restitution;
        assert_near(rebound_of(world, ball, 2 * settings.tick_rate) - 0.5L, height,
                    0.01L + 2.5L * height / settings.tick_rate);
    }
}

TEST(a_hit_under_bounce_speed_does_not_bounce)
{
    tac_settings settings = weightless();
    settings.bounce_speed = TAC_WHOLE(2);
    tac_world *world = grounded_world(settings);
    tac_shape ball = with_restitution(sphere(0.5), 1);
    tac_id slow = SPAWN(world, ball, .at = V(0, 1, 0), .velocity = V(0, -1.9, 0));
    tac_id fast = SPAWN(world, ball, .at = V(5, 1, 0), .velocity = V(0, -2.1, 0));
    step(world, 30);
    assert_near(look(world, slow).velocity.y, 0, 0.01);
    assert_near(look(world, fast).velocity.y, 2.1, 0.01);
}

TEST(a_bouncy_ball_comes_to_rest)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id ball = SPAWN(world, with_restitution(sphere(0.5), 0.8), .at = V(0, 1.5, 0));
    step(world, 360); /* the whole series of bounces takes 4.1 s */
    assert_true(look(world, ball).asleep);
    assert_near(look(world, ball).at.y, 0.5, 0.005);
}

TEST(a_kinematic_bat_returns_a_ball_at_twice_its_speed)
{
    tac_world *world = weightless_world();
    tac_id bat = SPAWN(world, cube(1), .type = TAC_KINEMATIC, .at = V(-5.03, 0, 0), .velocity = V(6, 0, 0));
    tac_id ball = SPAWN(world, with_restitution(sphere(0.5), 1), .mass = 1e6);
    step(world, 60);
    assert_vec_near(look(world, ball).velocity, V(12, 0, 0), 0.05);
    assert_vec_near(look(world, bat).velocity, V(6, 0, 0), 0);
}

TEST(coincident_bodies_part_at_a_bounded_speed)
{
    const tac_shape shapes[] = {sphere(0.5), capsule(0.3, 0.5), cube(1), box(1, 0.2, 0.5)};
    const real thicknesses[] = {1, 0.6, 1, 0.4};
    for (uint32_t i = 0; i < COUNT(shapes); i++)
        for (uint32_t j = 0; j < COUNT(shapes); j++) {
            in_case("shapes %u and %u", i, j);
            tac_world *world = weightless_world();
            tac_id a = SPAWN(world, shapes[i], .mass = 1);
            tac_id b = SPAWN(world, shapes[j], .mass = 1);
            for (int tick = 0; tick < 120; tick++) {
                step(world, 1);
                assert_below(fastest_speed(world), 3);
            }
            assert_above(norm(minus(look(world, a).at, look(world, b).at)),
                         (thicknesses[i] + thicknesses[j]) / 2 - 0.01L);
        }
}

TEST(a_heap_spawned_at_one_point_does_not_explode)
{
    tac_world *world = weightless_world();
    for (int i = 0; i < 40; i++)
        SPAWN(world, i % 2 ? cube(1) : sphere(0.5), .mass = 1);
    for (int tick = 0; tick < 60; tick++) {
        step(world, 1);
        assert_below(fastest_speed(world), 15);
    }
}

TEST(a_buried_body_rises_without_being_thrown)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id crate = SPAWN(world, cube(1), .at = V(0, -5, 0));
    for (int tick = 0; tick < 240; tick++) {
        step(world, 1);
        assert_below(look(world, crate).at.y, 0.55);
    }
    assert_vec_near(look(world, crate).at, V(0, 0.5, 0), 0.05);
}

TEST(a_deep_overlap_opens_by_three_metres_a_second_at_most)
{
    tac_world *world = grounded_world(weightless());
    tac_id buried = SPAWN(world, sphere(2));
    step(world, 20);
    assert_between(look(world, buried).at.y, 0.9, 1);
}

/* Near enough to be given a contact, along which it closes fast enough to bounce. */
TEST(a_bouncy_ball_that_just_misses_another_flies_on)
{
    for (int phase = 0; phase < 8; phase++) {
        in_case("phase %d", phase);
        tac_world *world = weightless_world();
        const tac_shape ball = with_restitution(sphere(0.5), 1);
        SPAWN(world, ball, .type = TAC_STATIC);
        tac_id passing = SPAWN(world, ball, .at = V(-2 - phase / 48.0L, 0.73, 0.73), .velocity = V(10, 0, 0));
        step(world, 24);
        assert_vec_near(look(world, passing).velocity, V(10, 0, 0), 1e-6);
    }
}
