/* Hulls and cylinders as bodies; meshes and height fields as ground. */
#include "engine/levels/levels.h"

static real slope(real x, real z)
{
    (void)z;
    return 4 - 0.2L * x;
}

static real valley(real x, real z)
{
    return fabsl(x - 4) / 2 + fabsl(z - 4) / 2;
}

TEST(a_ball_and_a_cylinder_roll_down_a_height_field_as_their_inertia_says)
{
    real angle = atanl(0.2L);
    const tac_shape shapes[] = {sphere(0.5), placed(cylinder(0.5, 0.3), V(0, 0, 0), V(PI / 2, 0, 0))};
    const real shares[] = {5 / 7.0L, 2 / 3.0L};
    for (uint32_t i = 0; i < COUNT(shapes); i++) {
        tac_world *world = empty_world();
        SPAWN(world, land(40, 0.5, slope), .type = TAC_STATIC);
        tac_id body = SPAWN(world, shapes[i], .at = V(1 + 0.5 * sinl(angle), 3.8 + 0.5 * cosl(angle), 3.3));
        step(world, 180);
        real speed = shares[i] * G * sinl(angle) * 3;
        assert_vec_near(look(world, body).velocity, times(V(cosl(angle), -sinl(angle), 0), speed),
                        0.01 * speed);
    }
}

TEST(every_convex_kind_rests_in_touch_on_every_kind)
{
    const tac_shape loads[] = {
        sphere(0.25),        placed(capsule(0.25, 0.3), V(0, 0, 0), V(0, 0, PI / 2)),  cube(0.5),
        cylinder(0.4, 0.25), placed(cylinder(0.25, 0.4), V(0, 0, 0), V(0, 0, PI / 2)), cube_hull(0.5)};
    const tac_shape supports[] = {plane(), flat_mesh(4, 0.7), placed(cube(2), V(0, -1, 0), V(0, 0, 0)),
                                  placed(cube_hull(2), V(0, -1, 0), V(0, 1, 0)),
                                  placed(cylinder(1, 1), V(0, -1, 0), V(0, 0, 0))};
    for (uint32_t load = 0; load < COUNT(loads); load++)
        for (uint32_t support = 0; support < COUNT(supports); support++) {
            in_case("load %u on support %u", load, support);
            tac_world *world = empty_world();
            SPAWN(world, supports[support], .type = TAC_STATIC);
            tac_id body = SPAWN(world, loads[load], .at = V(0.1, 0.35, 0.2));
            step(world, 90);
            assert_vec_near(look(world, body).at, V(0.1, 0.25, 0.2), 0.002);
            assert_that(look(world, body).asleep);
        }
}

TEST(stacks_of_cylinders_and_of_hulls_stand)
{
    const tac_shape shapes[] = {cylinder(0.5, 0.5), cube_hull(1)};
    for (uint32_t i = 0; i < COUNT(shapes); i++) {
        tac_world *world = grounded_world(sleepless());
        tac_id top = 0;
        for (int storey = 0; storey < 8; storey++)
            top = SPAWN(world, shapes[i], .at = V(0.02 * (storey % 3), 0.5 + 1.01 * storey, 0),
                        .turn = V(0, storey, 0));
        step(world, 600);
        assert_vec_near(look(world, top).at, V(0.02, 7.5, 0), 0.05);
        assert_below(fastest_speed(world), 0.02);
    }
}

TEST(rocks_come_to_rest_on_their_lowest_points)
{
    for (int i = 0; i < 12; i++) {
        in_case("rock %d", i);
        tac_world *world = empty_world();
        SPAWN(world, i % 2 ? plane() : flat_mesh(30, 0.7), .type = TAC_STATIC);
        tac_shape shape = rock(i < 8 ? 16 : 200, 0.5);
        tac_id body = SPAWN(world, shape, .at = V(0, 1, 0), .angular_damping = 1);
        step(world, 600);
        body_view end = look(world, body);
        real lowest = HUGE_VALL;
        for (uint32_t k = 0; k < shape.point_count; k++)
            lowest = fminl(lowest, end.at.y + to_parent(end.frame, vec_of(shape.points[k])).y);
        assert_near(lowest, 0, 0.003);
        assert_that(end.asleep);
    }
}

/* Four faces at once, and each needs its own patch. The centre stands r / cos of their slope over the pit. */
TEST(a_ball_settles_in_a_pit)
{
    tac_world *world = empty_world();
    SPAWN(world, land(8, 1, valley), .type = TAC_STATIC);
    tac_id ball = SPAWN(world, sphere(0.5), .at = V(3, 2, 4.6), .linear_damping = 1, .angular_damping = 1);
    step(world, 600);
    assert_vec_near(look(world, ball).at, V(4, 0.5 * sqrtl(1.5L), 4), 0.003);
    assert_that(look(world, ball).asleep);
}

TEST(a_mesh_is_solid_from_both_sides)
{
    tac_world *world = empty_world();
    SPAWN(world, flat_mesh(2, 2), .type = TAC_STATIC, .turn = V(PI, 0, 0));
    tac_id box = SPAWN(world, cube(0.5), .at = V(0.1, 2, 0.3));
    step(world, 120);
    assert_vec_near(look(world, box).at, V(0.1, 0.25, 0.3), 0.002);
}

TEST(a_box_tips_off_the_border_of_a_mesh_only_once_its_centre_is_past_it)
{
    for (int past = 0; past < 2; past++) {
        tac_world *world = empty_world();
        SPAWN(world, flat_mesh(4, 1), .type = TAC_STATIC);
        tac_id box = SPAWN(world, cube(1), .at = V(past ? 2.05 : 1.95, 0.52, 0.2));
        step(world, 180);
        assert_that(past ? look(world, box).at.y < -1 : fabsl(look(world, box).at.y - 0.5L) < 0.002);
    }
}

TEST(a_body_sunk_in_a_height_field_comes_up)
{
    tac_world *world = empty_world();
    SPAWN(world, land(8, 1, valley), .type = TAC_STATIC);
    tac_id box = SPAWN(world, cube(0.5), .at = V(2.3, valley(2.3, 2.4) - 0.15, 2.4));
    step(world, 120);
    body_view end = look(world, box);
    assert_above(end.at.y - valley(end.at.x, end.at.z), 0.25);
}

TEST(a_kinematic_mesh_carries_its_load)
{
    tac_world *world = empty_world();
    SPAWN(world, flat_mesh(4, 1), .type = TAC_KINEMATIC, .velocity = V(0.5, 0.25, 0));
    tac_id load = SPAWN(world, cube(1), .at = V(0, 0.5, 0));
    step(world, 240);
    assert_vec_near(look(world, load).velocity, V(0.5, 0.25, 0), 0.005);
    assert_vec_near(look(world, load).at, V(2, 1.5, 0), 0.04);
}

/* A torque of c m g r slows a rolling ball by 5/7 c g. */
TEST(rolling_resistance_slows_a_ball_and_then_holds_it)
{
    tac_world *world = grounded_world(sleepless());
    tac_shape shape = sphere(0.5);
    shape.rolling_resistance = fixed_of(0.1);
    tac_id ball = SPAWN(world, shape, .at = V(0, 0.5, 0), .velocity = V(3, 0, 4), .spin = V(8, 2, -6));
    step(world, 120);
    assert_vec_near(look(world, ball).velocity, times(V(0.6, 0, 0.8), 5 - 5 / 7.0L * 0.1L * G * 2), 0.01);
    step(world, 360);
    assert_below(norm(look(world, ball).spin), 0.001);
}

TEST(a_belt_brings_its_load_up_to_speed_by_friction)
{
    tac_world *world = empty_world();
    tac_shape belt = box(20, 1, 20);
    belt.surface_velocity = vec3_of(V(3, 0, 0));
    SPAWN(world, belt, .type = TAC_STATIC, .at = V(0, -1, 0), .turn = V(0, PI / 2, 0));
    tac_id load = SPAWN(world, box(0.5, 0.1, 0.5), .at = V(0, 0.1, 0));
    step(world, 15);
    assert_vec_near(look(world, load).velocity, V(0, 0, -0.6 * G / 4), 0.03);
    step(world, 60);
    assert_vec_near(look(world, load).velocity, V(0, 0, -3), 0.001);
}
