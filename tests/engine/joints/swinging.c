/* Pendulums, springs and beads against their closed forms. */
#include "engine/support/joints.h"

/* The mean time between upward crossings of `level` by one part of a body's centre. */
static real period_of(tac_world *world, tac_id body, int axis, real level, uint32_t ticks)
{
    real first = 0, last = 0, before = look(world, body).centre.part[axis] - level;
    int crossings = 0;
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        step(world, 1);
        real now = look(world, body).centre.part[axis] - level;
        if (before < 0 && now >= 0) {
            last = (tick - now / (now - before)) / 60;
            first = crossings++ == 0 ? last : first;
        }
        before = now;
    }
    assert_above(crossings, 3);
    return (last - first) / (crossings - 1);
}

/* By the arithmetic-geometric mean. */
static real pendulum_period(real length, real amplitude)
{
    real a = 1, b = cosl(amplitude / 2);
    for (int i = 0; i < 8; i++) {
        real mean = (a + b) / 2;
        b = sqrtl(a * b);
        a = mean;
    }
    return 2 * PI * sqrtl(length / G) / a;
}

TEST(a_pendulum_has_its_period_on_every_joint_that_can_hang_it)
{
    const tac_joint_type types[] = {TAC_JOINT_BALL, TAC_JOINT_HINGE, TAC_JOINT_DISTANCE, TAC_JOINT_ROPE};
    const real sizes[][2] = {{2, 0.1}, {0.25, 0.02}, {10, 0.02}, {3, 1.5}};
    for (uint32_t i = 0; i < COUNT(types) * COUNT(sizes); i++) {
        real length = sizes[i / 4][0], radius = sizes[i / 4][1], amplitude = 0.5;
        in_case("type %d, %Lg m", types[i % 4], length);
        tac_world *world = world_with(sleepless());
        tac_id bob =
            SPAWN(world, sphere(radius), .at = V(length * sinl(amplitude), -length * cosl(amplitude), 0));
        apply(world, axle_command(types[i % 4], TAC_NO_ID, bob, V(0, 0, 0), V(0, 0, 1)));
        real turning = i % 4 < 2 ? 0.4 * radius * radius / length : 0;
        assert_near(period_of(world, bob, 0, 0, 2000) / pendulum_period(length + turning, amplitude), 1,
                    0.003);
    }
}

TEST(a_pendulum_keeps_its_swing_for_a_minute)
{
    tac_world *world = world_with(sleepless());
    tac_id bob = SPAWN(world, box(0.5, 0.05, 0.1), .at = V(1.5, 0, 0));
    apply(world, axle_command(TAC_JOINT_HINGE, TAC_NO_ID, bob, V(0, 0, 0), V(0, 0, 1)));
    step(world, 3400);
    real highest = -1.5;
    for (int tick = 0; tick < 200; tick++) {
        step(world, 1);
        highest = fmaxl(highest, look(world, bob).centre.y);
    }
    assert_between(highest, -0.15, 0.005);
}

static tac_id hang_on_spring(tac_world *world, real mass, real hertz, real damping)
{
    tac_id weight = SPAWN(world, cube(0.5), .at = V(2.25, 0, 0), .mass = mass);
    tac_command command = joint_command(TAC_JOINT_SPRING, TAC_NO_ID, weight, V(0, 0, 0));
    command.add_joint.tuning.length = fixed_of(2);
    command.add_joint.tuning.drive.spring_hertz = fixed_of(hertz);
    command.add_joint.tuning.drive.spring_damping = fixed_of(damping);
    apply(world, command);
    return weight;
}

TEST(a_spring_has_its_frequency_whatever_its_mass)
{
    const real cases[][2] = {{0.001, 1}, {1, 0.5}, {20, 3}, {1e8, 8}};
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        in_case("%Lg kg, %Lg Hz", cases[i][0], cases[i][1]);
        tac_world *world = weightless_world();
        assert_near(period_of(world, hang_on_spring(world, cases[i][0], cases[i][1], 0), 0, 2, 600) *
                        cases[i][1],
                    1, 0.005);
    }
}

TEST(a_damped_spring_loses_its_swing_at_its_ratio)
{
    const real ratio = 0.1, frequency = 2 * PI, damped = frequency * sqrtl(1 - ratio * ratio);
    tac_world *world = weightless_world();
    tac_id weight = hang_on_spring(world, 5, 1, ratio);
    step(world, 120);
    real expected = 0.25 * expl(-ratio * frequency * 2) *
                    (cosl(damped * 2) + ratio * frequency / damped * sinl(damped * 2));
    assert_near((look(world, weight).centre.x - 2) / expected, 1, 0.02);
}

TEST(the_stiffest_spring_is_stable)
{
    tac_world *world = weightless_world();
    tac_id weight = hang_on_spring(world, 5, 1000, 0);
    step(world, 30);
    assert_near(look(world, weight).centre.x, 2, 1e-4);
}

TEST(a_bead_on_a_circular_wire_swings_as_a_pendulum)
{
    tac_vec3 wire[24];
    for (uint32_t i = 0; i < COUNT(wire); i++)
        wire[i] = vec3_of(V(2 * sinl(PI * i / 12), -2 * cosl(PI * i / 12), 0));
    tac_world *world = world_with(sleepless());
    const vec start = V(2 * sinl(1), -2 * cosl(1), 0);
    tac_id bead = SPAWN(world, sphere(0.1), .at = start);
    tac_command command = joint_command(TAC_JOINT_PATH, TAC_NO_ID, bead, start);
    command.add_joint.path = wire;
    command.add_joint.path_count = COUNT(wire);
    command.add_joint.closed = true;
    tac_id joint = apply(world, command);
    assert_near(period_of(world, bead, 0, 0, 900) / pendulum_period(2, 1), 1, 0.005);

    apply(world, velocity_command(bead, times(unit(outer(V(0, 0, 1), look(world, bead).centre)), 12)));
    for (int tick = 0; tick < 240; tick++) {
        step(world, 1);
        assert_near(norm(look(world, bead).centre), 2, 0.005);
    }
    assert_above(real_of(look_at_joint(world, joint).position), 2 * 4 * PI);
}

TEST(a_bead_stops_at_the_end_of_an_open_wire)
{
    const tac_vec3 wire[] = {vec3_of(V(0, 0, 0)), vec3_of(V(2, -1, 0)), vec3_of(V(4, -3, 1))};
    tac_world *world = empty_world();
    tac_id bead = SPAWN(world, sphere(0.1), .at = V(0, 0, 0));
    tac_command command = joint_command(TAC_JOINT_PATH, TAC_NO_ID, bead, V(0, 0, 0));
    command.add_joint.path = wire;
    command.add_joint.path_count = COUNT(wire);
    apply(world, command);
    step(world, 240);
    assert_vec_near(look(world, bead).centre, V(4, -3, 1), 0.002);
    assert_that(look(world, bead).asleep);
}

/* Three equal rods of length 1: their angles from straight down, and then the rates of those. */
typedef struct rods {
    real of[6];
} rods;

static const real ROD_INERTIA = (1 + 0.05 * 0.05) / 12;

/* Lagrange's equations, solved by Cramer's rule. */
static rods rates_of(rods now)
{
    matrix inertia;
    vec forces;
    for (int i = 0; i < 3; i++) {
        forces.part[i] = -G * (2.5L - i) * sinl(now.of[i]);
        for (int j = 0; j < 3; j++) {
            real coupling = i == j ? 2.25L - i + ROD_INERTIA : 2.5L - (i > j ? i : j);
            inertia.axis[j].part[i] = coupling * cosl(now.of[i] - now.of[j]);
            forces.part[i] -= coupling * sinl(now.of[i] - now.of[j]) * now.of[3 + j] * now.of[3 + j];
        }
    }
    rods rates;
    for (int i = 0; i < 3; i++) {
        vec across = outer(inertia.axis[(i + 1) % 3], inertia.axis[(i + 2) % 3]);
        rates.of[i] = now.of[3 + i];
        rates.of[3 + i] = inner(forces, across) / inner(inertia.axis[i], across);
    }
    return rates;
}

static rods moved_by(rods from, rods rates, real time)
{
    for (int i = 0; i < 6; i++)
        from.of[i] += rates.of[i] * time;
    return from;
}

TEST(a_triple_pendulum_follows_a_fine_reference_for_its_first_second)
{
    tac_world *world = world_with(sleepless());
    tac_id links[3];
    for (int i = 0; i < 3; i++) {
        links[i] = SPAWN(world, box(0.5, 0.025, 0.025), .at = V(i + 0.5, 0, 0));
        apply(world, axle_command(TAC_JOINT_HINGE, i > 0 ? links[i - 1] : TAC_NO_ID, links[i], V(i, 0, 0),
                                  V(0, 0, 1)));
    }
    rods exact = {{PI / 2, PI / 2, PI / 2}};
    const real slice = 1.0L / 60 / 400;
    for (int tick = 0; tick < 60; tick++) {
        step(world, 1);
        for (int i = 0; i < 400; i++)
            exact = moved_by(exact, rates_of(moved_by(exact, rates_of(exact), slice / 2)), slice);
        vec end = V(0, 0, 0);
        for (int i = 0; i < 3; i++) {
            in_case("tick %d, rod %d", tick, i);
            vec along = V(sinl(exact.of[i]), -cosl(exact.of[i]), 0);
            assert_vec_near(look(world, links[i]).centre, plus(end, times(along, 0.5)), 0.02 * (i + 1));
            end = plus(end, along);
        }
    }
}

TEST(joined_bodies_keep_their_momentum_and_angular_momentum)
{
    for (tac_joint_type type = TAC_JOINT_FIXED; type <= TAC_JOINT_SPRING; type++) {
        in_case("type %d", type);
        tac_world *world = weightless_world();
        const tac_id ids[2] = {
            SPAWN(world, sphere(0.3), .velocity = V(0, 1, 0.5), .spin = V(1, 0, 2), .mass = 3),
            SPAWN(world, sphere(0.2), .at = V(1, 0, 0), .velocity = V(0.5, -2, 0), .mass = 1)};
        apply(world, axle_command(type, ids[0], ids[1], V(0.5, 0.1, 0), V(1, 0, 1)));
        vec momenta[2][2] = {0};
        for (int when = 0; when < 2; when++) {
            for (int i = 0; i < 2; i++) {
                body_view body = look(world, ids[i]);
                vec own = times(body.spin, 0.4 * (i ? 0.04 : 0.09));
                momenta[when][0] = plus(momenta[when][0], times(body.velocity, body.mass));
                momenta[when][1] =
                    plus(momenta[when][1], times(plus(own, outer(body.centre, body.velocity)), body.mass));
            }
            step(world, 120);
        }
        assert_vec_near(momenta[1][0], momenta[0][0], 0.002);
        assert_vec_near(momenta[1][1], momenta[0][1], 0.02);
    }
}

TEST(a_bounce_elsewhere_does_not_reach_a_chain)
{
    vec ends[2];
    for (int bounces = 0; bounces < 2; bounces++) {
        tac_world *world = grounded_world(tac_settings_default());
        SPAWN(world, with_restitution(sphere(0.5), 0.9 * bounces), .at = V(-20, 0.6, 0),
              .velocity = V(0, -3, 0));
        tac_id last = TAC_NO_ID;
        for (int i = 0; i < 6; i++) {
            tac_id link = SPAWN(world, sphere(0.2), .at = V(i + 0.5, 20, 0));
            apply(world, axle_command(TAC_JOINT_BALL, last, link, V(i, 20, 0), V(0, 0, 1)));
            last = link;
        }
        step(world, 60);
        ends[bounces] = look(world, last).centre;
    }
    assert_below(ends[0].y, 17);
    assert_that(norm(minus(ends[0], ends[1])) == 0);
}

/* With a lever along no axis, each direction of the joint's impulse moves the anchor in the other two. */
TEST(a_ball_joint_at_a_corner_stops_a_pull_along_its_lever_at_once)
{
    tac_world *world = weightless_world();
    tac_id body = SPAWN(world, cube(1), .velocity = V(-1, -1, -1));
    apply(world, joint_command(TAC_JOINT_BALL, TAC_NO_ID, body, V(0.5, 0.5, 0.5)));
    step(world, 1);
    assert_below(norm(look(world, body).velocity), 0.002);
}

TEST(two_joined_bodies_take_a_bounce_as_one_of_their_whole_mass)
{
    tac_world *world = weightless_world();
    const tac_shape ball = with_restitution(sphere(0.5), 1);
    tac_id cue = SPAWN(world, ball, .at = V(-1.5, 0, 0), .velocity = V(4, 0, 0), .mass = 2);
    tac_id near = SPAWN(world, ball, .mass = 1);
    tac_id far = SPAWN(world, ball, .at = V(2, 0, 0), .mass = 1);
    apply(world, joint_command(TAC_JOINT_FIXED, near, far, V(1, 0, 0)));
    step(world, 30);
    assert_vec_near(look(world, cue).velocity, V(0, 0, 0), 0.1);
    assert_vec_near(look(world, far).velocity, V(4, 0, 0), 0.1);
}
