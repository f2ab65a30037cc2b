/* Nothing gets through anything, at any speed or spin. */
#include <stdlib.h>

#include "engine/levels/levels.h"

/* From 1 cm to half a metre. */
static uint32_t random_body(tac_shape shapes[3], tac_shape stone)
{
    real a = random_size(0.01, 0.5);
    real b = random_size(0.01, 0.5);
    real c = random_size(0.01, 0.5);
    const tac_shape kinds[] = {sphere(a),      capsule(a, b), box(a, b, c),
                               cylinder(a, b), stone,         box(0.01, 0.4, 0.01)};
    uint32_t kind = random_below(COUNT(kinds) + 1);
    shapes[0] = with_restitution(kind < COUNT(kinds) ? kinds[kind] : cube(0.2), one_in(2) ? 0.8 : 0);
    shapes[1] = placed(sphere(0.1), V(0, 0.3, 0), V(0, 0, 0));
    shapes[2] = placed(capsule(0.05, 0.2), V(0.3, 0, 0), V(0, 0, 0));
    return kind < COUNT(kinds) ? 1 : 3;
}

static void check_storm(uint32_t count, real side, uint32_t ticks)
{
    tac_world *world = empty_world();
    SPAWN(world, room_mesh(side), .type = TAC_STATIC);
    tac_shape stone = rock(16, 0.3);
    for (uint32_t i = 0; i < count; i++) {
        tac_shape shapes[3];
        uint32_t shape_count = random_body(shapes, stone);
        body_plan plan = {.at = random_vec(side / 2 - 1)};
        plan.turn = random_vec(2);
        plan.velocity = random_direction();
        plan.velocity = times(plan.velocity, one_in(4) ? 500 : random_between(0, 500));
        plan.spin = random_vec(30);
        apply(world, spawn_command(shapes, shape_count, plan));
    }
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        step(world, 1);
        assert_int_equal(tac_world_body_count(world), count + 1);
        for (tac_id body = 2; body <= count + 1; body++) {
            vec centre = look(world, body).centre;
            if (fmaxl(fabsl(centre.x), fmaxl(fabsl(centre.y), fabsl(centre.z))) >= side / 2)
                fail_msg("body %u is out at tick %u", (unsigned)body, tick);
        }
    }
}

/* TACTUS_FULL_STORM=1 runs the size that docs/collision.md states. */
TEST(no_body_of_a_storm_escapes_a_closed_mesh)
{
    if (getenv("TACTUS_FULL_STORM"))
        check_storm(10000, 100, 600);
    else
        check_storm(250, 25, 120);
}

TEST(thin_rods_that_land_tumbling_stay_on_a_mesh)
{
    tac_world *world = empty_world();
    SPAWN(world, flat_mesh(30, 2), .type = TAC_STATIC);
    for (int x = 0; x < 6; x++)
        for (int z = 0; z < 6; z++) {
            vec turn = random_vec(2);
            SPAWN(world, (x + z) % 2 ? box(0.01, 0.4, 0.01) : capsule(0.01, 0.4),
                  .at = V(3 * x - 7, 4, 3 * z - 7), .turn = turn, .spin = random_vec(3),
                  .angular_damping = 0.5);
        }
    step(world, 300);
    for (tac_id rod = 2; rod <= 37; rod++)
        assert_near(look(world, rod).at.y, 0.01, 0.002);
}

TEST(a_heavy_load_cannot_press_a_small_body_through_a_mesh)
{
    tac_world *world = empty_world();
    SPAWN(world, flat_mesh(4, 2), .type = TAC_STATIC);
    tac_id grain = SPAWN(world, cube(0.02), .at = V(0.3, 0.01, 0.4));
    SPAWN(world, cube(1), .at = V(0.3, 2, 0.4), .mass = 100000);
    for (int tick = 0; tick < 180; tick++) {
        step(world, 1);
        assert_above(look(world, grain).at.y, 0);
    }
}

/* At up to two radians a tick, the blade is never seen near the ball. */
TEST(a_whirling_blade_strikes_a_ball_in_its_way)
{
    for (int i = 0; i < 40; i++) {
        real spin = random_between(20, 120);
        real angle = random_between(0.3, 2.8);
        in_case("%Lf rad/s, %Lf rad ahead", spin, angle);
        tac_world *world = weightless_world();
        SPAWN(world, box(1, 0.1, 0.02), .type = i % 2 ? TAC_KINEMATIC : TAC_DYNAMIC, .spin = V(0, spin, 0),
              .mass = 100);
        tac_id ball =
            SPAWN(world, sphere(0.05), .at = V(0.8 * cosl(angle), 0, -0.8 * sinl(angle)), .mass = 0.1);
        step(world, (uint32_t)ceill(angle / spin * 60) + 2);
        assert_above(norm(look(world, ball).velocity), 0.4 * spin);
    }
}

TEST(a_spinning_box_does_not_touch_what_its_corners_clear)
{
    for (int i = 0; i < 40; i++) {
        real spin = random_between(5, 100);
        in_case("%Lf rad/s", spin);
        tac_world *world = grounded_world(weightless());
        tac_id body = SPAWN(world, cube(1), .at = V(0, sqrtl(0.5L) + 0.03, 0), .spin = V(0, 0, spin));
        step(world, 120);
        assert_vec_near(look(world, body).velocity, V(0, 0, 0), 1e-6);
        assert_near(look(world, body).spin.z, spin, 1e-4);
    }
}
