/* Bodies that touch nothing, against closed forms and conservation laws. */
#include "engine/support/worlds.h"

/* Substeps of h seconds add gth/2 to a fall. */
TEST(bodies_fall_by_their_gravity_scale)
{
    tac_world *world = empty_world();
    const tac_id bodies[] = {SPAWN(world, sphere(0.5), .at = V(0, 100, 0)),
                             SPAWN(world, cube(1), .at = V(5, 100, 0), .mass = 0.01),
                             SPAWN(world, capsule(0.3, 0.5), .at = V(10, 100, 0), .gravity_scale = -0.5)};
    const real pulls[] = {G, G, -G / 2};
    step(world, 120);
    for (uint32_t i = 0; i < COUNT(bodies); i++) {
        assert_vec_near(look(world, bodies[i]).velocity, V(0, -2 * pulls[i], 0), 1e-6);
        assert_vec_near(look(world, bodies[i]).at, V(5 * i, 100 - 2 * pulls[i], 0), 0.045);
    }
}

TEST(a_projectile_follows_its_parabola_at_every_rate)
{
    const uint32_t rates[][2] = {{10, 12}, {17, 8}, {60, 2}, {120, 2}, {240, 1}, {240, 64}};
    const vec gravity = V(1, -3.7, 0.5);
    const vec velocity = V(12, 9, -4);
    for (uint32_t i = 0; i < COUNT(rates); i++) {
        in_case("%u ticks a second of %u substeps", rates[i][0], rates[i][1]);
        tac_settings settings = tac_settings_default();
        settings.gravity = vec3_of(gravity);
        settings.tick_rate = rates[i][0];
        settings.substeps = rates[i][1];
        tac_world *world = world_with(settings);
        tac_id shell = SPAWN(world, sphere(0.1), .velocity = velocity);
        step(world, 2 * settings.tick_rate);
        assert_vec_near(look(world, shell).velocity, plus(velocity, times(gravity, 2)), 2e-5);
        assert_vec_near(look(world, shell).at, times(plus(velocity, gravity), 2),
                        norm(gravity) / (rates[i][0] * rates[i][1]) + 2e-5);
    }
}

TEST(an_impulse_acts_at_once_and_a_force_for_its_ticks)
{
    tac_world *world = weightless_world();
    tac_id crate = SPAWN(world, cube(1), .mass = 20, .velocity = V(0, 1, 0));
    apply(world, impulse_command(crate, V(60, 0, 0)));
    assert_vec_near(look(world, crate).velocity, V(3, 1, 0), 1e-6);

    apply(world, force_command(crate, V(0, 0, 120), 30));
    apply(world, force_command(crate, V(0, 1200, 0), 1));
    for (uint32_t tick = 1; tick <= 40; tick++) {
        step(world, 1);
        assert_vec_near(look(world, crate).velocity, V(3, 2, 0.1L * fminl(tick, 30)), 1e-6);
    }
}

TEST(pushes_keep_their_precision_from_the_lightest_body_to_the_heaviest)
{
    for (int power = -4; power <= 9; power++) {
        in_case("1e%d kg", power);
        tac_world *world = weightless_world();
        tac_id body = SPAWN(world, cube(1), .mass = powl(10, power));
        real mass = look(world, body).mass;
        apply(world, impulse_command(body, V(mass, 0, 0)));
        apply(world, force_command(body, V(0, -2 * mass, 0), 30));
        step(world, 30);
        assert_vec_near(look(world, body).velocity, V(1, -1, 0), 1e-5);
    }
}

TEST(torque_meets_the_textbook_inertia_of_each_shape)
{
    const real ball = 1000 * 4 * PI / 3 * 0.027L;
    const real tube = 1000 * PI * 0.09L;
    const struct {
        tac_shape shape;
        vec axis;
        real inertia;
    } cases[] = {
        {sphere(0.3), V(1, 0, 0), 0.4L * ball * 0.09L},
        {box(0.2, 0.4, 0.6), V(0, 0, 1), 384 * (0.04L + 0.16L) / 3},
        {capsule(0.3, 0.5), V(0, 1, 0), (tube / 2 + 0.4L * ball) * 0.09L},
        {capsule(0.3, 0.5), V(0, 0, 1), tube * (0.09L / 4 + 1 / 12.0L) + ball * (0.036L + 0.25L + 0.1125L)},
    };
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        tac_world *world = weightless_world();
        tac_id body = spawn_one(world, cases[i].shape, (body_plan){0});
        apply(world, torque_command(body, times(cases[i].axis, 60), 30));
        step(world, 40);
        assert_vec_near(look(world, body).spin, times(cases[i].axis, 30 / cases[i].inertia), 1e-5);
    }
}

TEST(an_off_centre_impulse_moves_and_spins)
{
    tac_world *world = weightless_world();
    tac_id bar = SPAWN(world, box(1, 0.25, 0.5), .at = V(3, 2, 1), .mass = 12, .turn = V(0, PI / 2, 0));
    tac_command hit = impulse_command(bar, V(0, 6, 0));
    hit.apply_impulse.point = vec3_of(V(3, 2, 1.8));
    apply(world, hit);
    step(world, 60);
    vec spin = V(-0.8L * 6 / (12 * (1 + 0.0625L) / 3), 0, 0);
    assert_vec_near(look(world, bar).at, V(3, 2.5, 1), 1e-5);
    assert_vec_near(look(world, bar).spin, spin, 1e-5);
    assert_vec_near(look(world, bar).frame.axis[0], to_parent(turned_by(spin), V(0, 0, -1)), 1e-5);
}

/* The point circles with the body, so the work done is F r sin(angle): at the quarter turn, Iw²/2 = F r. */
TEST(a_held_force_keeps_to_its_point_of_the_body)
{
    tac_world *world = weightless_world();
    tac_id ball = SPAWN(world, sphere(1), .at = V(4, 0, 0), .turn = V(0, 2, 0), .mass = 10);
    tac_command pull = force_command(ball, V(0, 2, 0), 600);
    pull.apply_force.point = vec3_of(V(5, 0, 0));
    apply(world, pull);
    real fastest = 0;
    for (int tick = 0; tick < 240; tick++) {
        step(world, 1);
        fastest = fmaxl(fastest, look(world, ball).spin.z);
    }
    assert_near(fastest, 1, 0.01);
    assert_below(look(world, ball).spin.z, 0.9);
    assert_vec_near(look(world, ball).velocity, V(0, 0.8, 0), 1e-6);
}

TEST(damping_decays_exponentially)
{
    tac_world *world = weightless_world();
    tac_id ball = SPAWN(world, sphere(0.5), .velocity = V(10, 0, 0), .spin = V(0, 8, 0),
                        .linear_damping = 0.5, .angular_damping = 1);
    tac_id stuck =
        SPAWN(world, sphere(0.5), .at = V(0, 9, 0), .velocity = V(10, 0, 0), .linear_damping = 1e4);
    step(world, 120);
    assert_vec_near(look(world, ball).velocity, V(10 * expl(-1), 0, 0), 1e-4);
    assert_vec_near(look(world, ball).spin, V(0, 8 * expl(-2), 0), 1e-4);
    assert_vec_near(look(world, stuck).at, V(0.001, 9, 0), 0.001);
}

TEST(a_body_turns_about_its_centre_of_mass)
{
    tac_world *world = weightless_world();
    tac_id body = SPAWN(world, placed(cube(1), V(2, 0, 0), V(0, 0, 0)), .spin = V(0, 0, PI / 2));
    step(world, 60);
    assert_vec_near(look(world, body).centre, V(2, 0, 0), 1e-8);
    assert_vec_near(look(world, body).at, V(2, -2, 0), 1e-6);
}

static vec momentum_of(body_view body, vec moments)
{
    return to_parent(body.frame, times_each(to_local(body.frame, body.spin), moments));
}

/* Returns how far the angular velocity wandered, as a share of its size. */
static real check_tumble(vec half, vec spin, uint32_t tick_rate, real momentum_share, real energy_share)
{
    in_case("a spin of %Lg at %u Hz", norm(spin), tick_rate);
    tac_settings settings = weightless();
    settings.tick_rate = tick_rate;
    tac_world *world = world_with(settings);
    tac_id brick = SPAWN(world, box(half.x, half.y, half.z), .mass = 3, .spin = spin);
    vec squares = times_each(half, half);
    vec moments = V(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y);
    vec first = times_each(spin, moments);
    real wobble = 0;
    for (uint32_t tick = 0; tick < 10 * tick_rate; tick++) {
        step(world, 1);
        body_view now = look(world, brick);
        assert_vec_near(momentum_of(now, moments), first, momentum_share * norm(first));
        assert_near(inner(momentum_of(now, moments), now.spin) / inner(first, spin), 1, energy_share);
        wobble = fmaxl(wobble, norm(minus(now.spin, spin)) / norm(spin));
    }
    return wobble;
}

TEST(a_tumbling_box_keeps_its_angular_momentum_and_energy)
{
    assert_above(check_tumble(V(0.2, 0.4, 0.8), V(1, 2, 2), 60, 1e-3, 0.01), 0.17);
    check_tumble(V(0.2, 0.4, 0.8), V(1, 2, 2), 10, 1e-3, 0.02);
    check_tumble(V(0.002, 0.004, 0.008), V(1, 2, 2), 60, 1e-3, 0.01);
    check_tumble(V(10, 20, 40), V(0.1, 0.2, 0.2), 60, 1e-3, 0.01);
}

TEST(a_fast_tumble_keeps_its_angular_momentum_and_energy)
{
    check_tumble(V(0.2, 0.4, 0.8), V(10, 20, 20), 60, 1e-3, 0.05);
    check_tumble(V(0.05, 1, 0.05), V(5, 100, 0), 60, 1e-3, 0.05);
    check_tumble(V(0.2, 0.4, 0.8), V(30, 60, 60), 60, 1e-3, 0.25);
}

TEST(a_spin_about_the_middle_axis_flips_over)
{
    tac_world *world = weightless_world();
    tac_id brick = SPAWN(world, box(0.2, 0.4, 0.8), .spin = V(0.01, 5, 0));
    real lowest = 1;
    for (int tick = 0; tick < 360; tick++) {
        step(world, 1);
        lowest = fminl(lowest, look(world, brick).frame.axis[1].y);
    }
    assert_below(lowest, -0.99);
}

TEST(speed_and_spin_are_clamped_without_changing_direction)
{
    const real limits[] = {500, 20};
    for (uint32_t i = 0; i < COUNT(limits); i++) {
        tac_settings settings = weightless();
        settings.max_speed = fixed_of(limits[i]);
        tac_world *world = world_with(settings);
        tac_id born = SPAWN(world, sphere(2), .velocity = V(6e8, 8e8, 0), .spin = V(0, 0, -1e9));
        tac_id hit = SPAWN(world, sphere(2), .at = V(0, 0, 50), .mass = 0.0001);
        tac_id pushed = SPAWN(world, sphere(2), .at = V(0, 0, 100), .mass = 0.0001);
        apply(world, impulse_command(hit, V(1.2e9, 1.6e9, 0)));
        apply(world, force_command(pushed, V(1.2e9, 1.6e9, 0), 10));
        apply(world, torque_command(pushed, V(0, 0, -2e9), 10));
        step(world, 5);
        for (tac_id body = born; body <= pushed; body++)
            assert_vec_near(look(world, body).velocity, times(V(0.6, 0.8, 0), limits[i]), 1e-4);
        assert_vec_near(look(world, born).spin, V(0, 0, -limits[i] / 2), 1e-4);
        assert_vec_near(look(world, pushed).spin, V(0, 0, -limits[i] / 2), 1e-4);
    }
}

static void check_departure(const tac_world *world, uint32_t index, tac_id body, const char *name)
{
    tac_event event = {.size = sizeof event};
    assert_that(tac_world_event_at(world, index, &event));
    assert_string_equal(tac_event_type_name(event.type), "left_world");
    assert_int_equal(event.body, body);
    assert_that(name ? event.name && strcmp(event.name, name) == 0 : !event.name);
    assert_false(exists(world, body));
}

TEST(bodies_that_leave_the_world_are_despawned_with_an_event)
{
    tac_world *world = weightless_world();
    tac_id late = SPAWN(world, cube(1), .id = tac_make_id(1, 1), .type = TAC_KINEMATIC,
                        .at = V(0, 0, -999990), .velocity = V(0, 0, -500));
    tac_id early = SPAWN(world, sphere(1), .name = "probe", .at = V(999990, 0, 0), .velocity = V(500, 0, 0));
    tac_id at_the_edge = SPAWN(world, sphere(1), .at = V(0, 1e6, 0));
    apply(world, data_command(early, "fuel", number_value(1)));
    apply(world, force_command(early, V(1, 0, 0), 100));
    step(world, 1);
    assert_int_equal(tac_world_event_count(world), 0);

    step(world, 1);
    assert_int_equal(tac_world_event_count(world), 2);
    check_departure(world, 0, early, "probe");
    check_departure(world, 1, late, NULL);
    assert_true(exists(world, at_the_edge));
    assert_int_equal(tac_world_datum_count(world), 0);
    assert_same_state(world, load(save(world)));
    step(world, 1);
    assert_int_equal(tac_world_event_count(world), 0);
}
