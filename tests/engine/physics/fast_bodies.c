/* Fast bodies hit what is in their way, and nothing else. */
#include "engine/support/worlds.h"

static tac_shape bullet_of(uint32_t kind, real size)
{
    const tac_shape shapes[] = {sphere(size), capsule(size / 2, size), box(size, size / 2, size)};
    return shapes[kind % COUNT(shapes)];
}

static tac_world *walled_world(uint32_t tick_rate)
{
    tac_settings settings = weightless();
    settings.tick_rate = tick_rate;
    tac_world *world = world_with(settings);
    SPAWN(world, box(0.01, 2000, 2000), .type = TAC_STATIC);
    return world;
}

static void check_stays_before_wall(tac_world *world, tac_id body, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        step(world, 1);
        assert_below(look(world, body).at.x, 0);
    }
}

TEST(bullets_stop_at_a_thin_wall)
{
    for (uint32_t trial = 0; trial < 300; trial++) {
        real speed = random_size(20, 500);
        real size = random_size(0.01, 1);
        in_case("trial %u: %Lg m at %Lg m/s", trial, size, speed);
        tac_world *world = walled_world(trial % 2 ? 60 : 10);
        vec heading = unit(plus(V(1.5, 0, 0), random_vec(0.7)));
        vec start = minus(times(heading, -speed * random_between(0.05, 0.2)), V(2 * size, 0, 0));
        tac_id bullet = SPAWN(world, bullet_of(trial, size), .at = start, .turn = random_vec(3),
                              .velocity = times(heading, speed));
        check_stays_before_wall(world, bullet, 20);
        release_all();
    }
}

TEST(spinning_bullets_stop_at_a_thin_wall)
{
    for (uint32_t trial = 0; trial < 100; trial++) {
        in_case("trial %u", trial);
        tac_world *world = walled_world(60);
        vec spin = random_vec(100);
        tac_id bullet = SPAWN(world, bullet_of(trial, 0.2), .at = V(-10, 0, 0), .spin = spin,
                              .velocity = V(random_between(50, 400), 0, 0));
        check_stays_before_wall(world, bullet, 30);
    }
}

TEST(bullets_fired_at_each_other_meet)
{
    for (uint32_t trial = 0; trial < 27; trial++) {
        in_case("trial %u", trial);
        tac_world *world = weightless_world();
        tac_id left = SPAWN(world, bullet_of(trial, 0.05), .at = V(-random_between(10, 30), 0, 0), .mass = 1,
                            .velocity = V(500, 0, 0));
        tac_id right =
            SPAWN(world, bullet_of(trial / 3, 0.05), .at = V(20, 0, 0), .mass = 1, .velocity = V(-500, 0, 0));
        step(world, 5);
        assert_below(look(world, left).at.x, look(world, right).at.x);
    }
}

TEST(a_bullet_hands_its_momentum_to_a_sleeping_target)
{
    tac_world *world = weightless_world();
    tac_id target = SPAWN(world, box(0.02, 1, 1), .mass = 9);
    step(world, 120);
    assert_true(look(world, target).asleep);
    tac_id bullet = SPAWN(world, sphere(0.01), .at = V(-10, 0, 0), .mass = 1, .velocity = V(400, 0, 0));
    step(world, 5);
    assert_vec_near(look(world, target).velocity, V(40, 0, 0), 0.5);
    assert_below(look(world, bullet).at.x, look(world, target).at.x);
}

TEST(bullets_that_pass_close_by_are_not_deflected)
{
    const tac_shape posts[] = {sphere(0.5), capsule(0.5, 1), cube(1)};
    for (uint32_t trial = 0; trial < 270; trial++) {
        in_case("trial %u", trial);
        tac_world *world = weightless_world();
        vec turn = trial % 2 ? random_vec(3) : V(0, 0, 0);
        SPAWN(world, posts[trial / 3 % 3], .type = TAC_STATIC, .turn = turn);
        real speed = random_size(10, 490);
        vec start = V(-1 - speed * random_between(0.02, 0.1), 0, 0.5 + 0.1 + 0.05);
        vec velocity = to_parent(turned_by(turn), V(speed, 0, 0));
        tac_id bullet = SPAWN(world, bullet_of(trial, 0.1), .at = to_parent(turned_by(turn), start),
                              .turn = turn, .velocity = velocity);
        step(world, 20);
        assert_vec_near(look(world, bullet).velocity, velocity, 0.001);
        release_all();
    }
}

TEST(bullets_whose_paths_cross_at_different_times_miss)
{
    tac_world *world = weightless_world();
    tac_id first = SPAWN(world, sphere(0.1), .at = V(-1, 0, 0), .velocity = V(300, 0, 0));
    tac_id second = SPAWN(world, cube(0.2), .at = V(0, -4, 0), .velocity = V(0, 300, 0));
    step(world, 3);
    assert_vec_near(look(world, first).velocity, V(300, 0, 0), 1e-6);
    assert_vec_near(look(world, second).velocity, V(0, 300, 0), 1e-6);
}

TEST(a_bouncing_bullet_stays_inside_a_closed_room)
{
    for (uint32_t trial = 0; trial < 12; trial++) {
        tac_world *world = weightless_world();
        for (int wall = 0; wall < 6; wall++) {
            vec half = V(2.1, 2.1, 2.1);
            vec at = V(0, 0, 0);
            half.part[wall / 2] = 0.05;
            at.part[wall / 2] = wall % 2 ? 2 : -2;
            SPAWN(world, box(half.x, half.y, half.z), .type = TAC_STATIC, .at = at);
        }
        tac_id bullet = SPAWN(world, with_restitution(bullet_of(trial, 0.1), 0.9),
                              .velocity = times(random_direction(), 200));
        for (int tick = 0; tick < 120; tick++) {
            in_case("trial %u, tick %d", trial, tick);
            step(world, 1);
            for (int axis = 0; axis < 3; axis++)
                assert_near(look(world, bullet).at.part[axis], 0, 2);
        }
    }
}

TEST(a_body_sped_up_by_a_force_within_one_tick_does_not_tunnel)
{
    tac_world *world = walled_world(60);
    tac_id ball = SPAWN(world, sphere(0.05), .at = V(-0.3, 0, 0), .mass = 0.1);
    apply(world, force_command(ball, V(600, 0, 0), 1)); /* 100 m/s */
    check_stays_before_wall(world, ball, 5);
}

TEST(a_body_sped_up_by_a_hit_within_one_tick_does_not_tunnel)
{
    tac_world *world = walled_world(60);
    tac_id ball = SPAWN(world, sphere(0.05), .at = V(-0.3, 0, 0), .mass = 0.1);
    SPAWN(world, sphere(0.05), .at = V(-0.6, 0, 0), .mass = 0.1, .velocity = V(100, 0, 0));
    check_stays_before_wall(world, ball, 5);
}

TEST(a_body_under_scaled_gravity_does_not_tunnel)
{
    tac_settings settings = tac_settings_default();
    settings.tick_rate = 20;
    tac_world *world = world_with(settings);
    SPAWN(world, box(5, 0.01, 5), .type = TAC_STATIC);
    tac_id ball = SPAWN(world, sphere(0.05), .at = V(0, 0.15, 0), .gravity_scale = 20);
    step(world, 20);
    assert_near(look(world, ball).at.y, 0.06, 0.01);
}
