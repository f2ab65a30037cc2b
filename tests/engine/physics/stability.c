/* Contacts add no energy, whatever the sizes and proportions. */
#include "engine/support/worlds.h"

static real energy_per_mass(body_view body, vec half)
{
    vec s = times_each(half, half);
    vec spin = to_local(body.frame, body.spin);
    real turning = inner(spin, times_each(spin, V(s.y + s.z, s.x + s.z, s.x + s.y))) / 3;
    return (inner(body.velocity, body.velocity) + turning) / 2 + G * body.at.y;
}

static void check_dropped_box(vec half, uint32_t tick_rate)
{
    tac_settings settings = tac_settings_default();
    settings.tick_rate = tick_rate;
    tac_world *world = grounded_world(settings);
    tac_id body = SPAWN(world, box(half.x, half.y, half.z), .at = V(0, norm(half) + 1, 0),
                        .turn = random_vec(3), .mass = 1);
    real first = energy_per_mass(look(world, body), half);
    for (uint32_t tick = 0; tick < 60 * tick_rate && !look(world, body).asleep; tick++) {
        step(world, 1);
        assert_below(energy_per_mass(look(world, body), half), 1.01L * first);
    }
    body_view last = look(world, body);
    vec spans = times_each(to_local(last.frame, V(0, 1, 0)), half);
    assert_true(last.asleep);
    assert_near(last.at.y, fabsl(spans.x) + fabsl(spans.y) + fabsl(spans.z), 0.005);
    release_all();
}

TEST(dropped_boxes_of_any_size_gain_no_energy_and_fall_asleep)
{
    for (int trial = 0; trial < 60; trial++) {
        real size = random_size(0.01, 30);
        in_case("trial %d, of %Lg m", trial, size);
        check_dropped_box(times(plus(random_vec(0.3), V(1, 1, 1)), size), trial % 3 ? 60 : 20);
    }
}

TEST(dropped_rods_and_sheets_gain_no_energy_and_fall_asleep)
{
    for (int trial = 0; trial < 100; trial++) {
        real size = random_size(0.05, 5);
        real thickness = size / random_between(5, 40);
        in_case("trial %d, %Lg by %Lg m", trial, size, thickness);
        check_dropped_box(V(size, thickness, trial % 2 ? size : thickness), 60);
    }
}

TEST(mixed_shapes_poured_into_a_bin_stay_in_it_and_come_to_rest)
{
    tac_world *world = grounded_world(tac_settings_default());
    for (int wall = 0; wall < 4; wall++) {
        vec turn = V(0, wall * PI / 2, 0);
        SPAWN(world, box(0.05, 10, 1.6), .type = TAC_STATIC, .at = to_parent(turned_by(turn), V(1.55, 10, 0)),
              .turn = turn);
    }
    const tac_shape shapes[] = {sphere(0.3), capsule(0.15, 0.25), cube(0.5), box(0.4, 0.1, 0.2)};
    tac_id last = TAC_NO_ID;
    for (int layer = 0; layer < 12; layer++)
        for (int x = -1; x <= 1; x++)
            for (int z = -1; z <= 1; z++) {
                tac_shape shape = shapes[random_below(COUNT(shapes))];
                last = SPAWN(world, shape, .at = V(x, 1 + layer, z), .turn = random_vec(3),
                             .angular_damping = 0.5);
            }
    step(world, 720);
    assert_int_equal(awake_count(world), 0);
    for (tac_id body = last; body > last - 108; body--) {
        vec at = look(world, body).at;
        assert_below(fmaxl(fabsl(at.x), fabsl(at.z)), 1.41);
        assert_between(at.y, 0.09, 3);
    }
}

TEST(a_box_under_a_kinematic_press_is_not_shot_out)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id crate = SPAWN(world, cube(1), .at = V(0, 0.5, 0));
    SPAWN(world, box(3, 0.5, 3), .type = TAC_KINEMATIC, .at = V(0, 1.6, 0), .velocity = V(0, -0.2, 0));
    for (int tick = 0; tick < 120; tick++) {
        step(world, 1);
        assert_below(norm(look(world, crate).velocity), 3);
    }
}

TEST(a_swinging_paddle_hits_a_ball_at_the_speed_of_its_face)
{
    for (int phase = 0; phase < 20; phase++) {
        in_case("phase %d", phase);
        tac_world *world = weightless_world();
        SPAWN(world, box(2, 0.5, 0.05), .type = TAC_KINEMATIC, .turn = V(0, -1 - 0.01L * phase, 0),
              .spin = V(0, 10, 0));
        tac_id ball = SPAWN(world, with_friction(sphere(0.1), 0), .at = V(1.9, 0, 0));
        step(world, 12);
        assert_between(-look(world, ball).velocity.z, 18, 23);
    }
}
