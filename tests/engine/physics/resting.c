/* Statics: what should stand, stands, and what should tip, tips. Contacts are springs of 30 Hz, so each
 * yields a little under its load. */
#include "engine/support/worlds.h"

static void check_stack(const tac_world *world, tac_id lowest, uint32_t count, real side, real sink,
                        real drift)
{
    for (uint32_t i = 0; i < count; i++) {
        vec at = look(world, lowest + i).at;
        assert_near(at.y, side * (i + 0.5L), sink);
        assert_near(hypotl(at.x, at.z), 0, drift);
    }
}

TEST(every_pair_of_shapes_rests_in_touch)
{
    const tac_shape supports[] = {placed(plane(), V(0, 0, -0.5), V(-PI / 2, 0, 0)), box(1, 0.5, 0.5),
                                  sphere(0.5), capsule(0.5, 1),
                                  placed(box(1e5, 1e5, 1e3), V(7e4, 0, 999.5), V(0, 0, 0))};
    const tac_shape loads[] = {sphere(0.25), box(0.25, 0.4, 0.4), capsule(0.25, 0.5)};
    for (uint32_t i = 0; i < COUNT(supports); i++)
        for (uint32_t j = 0; j < COUNT(loads); j++) {
            in_case("load %u on support %u", j, i);
            tac_world *world = empty_world();
            SPAWN(world, supports[i], .type = TAC_STATIC, .at = V(0, 1.5, 0), .turn = V(PI / 2, 0, 0));
            tac_id load = SPAWN(world, loads[j], .at = V(0, 2.35, 0), .turn = V(0, 0, PI / 2));
            step(world, 30);
            assert_vec_near(look(world, load).at, V(0, 2.25, 0), 0.01);
        }
}

TEST(a_stack_of_ten_stands)
{
    tac_world *world = grounded_world(sleepless());
    tac_id lowest = spawn_stack(world, 10, 1, 0.6);
    step(world, 600);
    check_stack(world, lowest, 10, 1, 0.05, 0.02);
    assert_below(fastest_speed(world), 0.01);
}

TEST(a_stack_stands_at_the_lowest_and_highest_rates)
{
    const uint32_t rates[][2] = {{10, 0}, {10, 64}, {30, 0}, {60, 2}, {120, 1}, {240, 1}, {240, 16}};
    for (uint32_t i = 0; i < COUNT(rates); i++) {
        in_case("%u ticks a second of %u substeps", rates[i][0], rates[i][1]);
        tac_settings settings = sleepless();
        settings.tick_rate = rates[i][0];
        settings.substeps = rates[i][1];
        tac_world *world = grounded_world(settings);
        tac_id lowest = spawn_stack(world, 5, 1, 0.6);
        step(world, 5 * settings.tick_rate);
        check_stack(world, lowest, 5, 1, 0.03, 0.02);
        assert_below(fastest_speed(world), 0.01);
    }
}

TEST(a_pyramid_of_base_twenty_stands)
{
    tac_world *world = grounded_world(sleepless());
    vec places[210];
    uint32_t count = 0;
    for (int row = 0; row < 20; row++)
        for (int i = 0; i < 20 - row; i++) {
            places[count] = V(i + row / 2.0L, row + 0.5L, 0);
            SPAWN(world, cube(1), .at = places[count++]);
        }
    step(world, 600);
    for (uint32_t i = 0; i < count; i++)
        assert_vec_near(look(world, GROUND + 1 + i).at, places[i], 0.06);
    assert_below(fastest_speed(world), 0.01);
}

/* Stacks three cubes, and lays one so far over a ledge that it must tip off. Returns its last height. */
static real stack_and_overhang(real side, uint32_t ticks, real sink, real drift)
{
    tac_world *world = grounded_world(sleepless());
    tac_id lowest = spawn_stack(world, 3, side, 0.6);
    SPAWN(world, cube(2 * side), .type = TAC_STATIC, .at = V(5 * side, side, 0));
    tac_id overhang = SPAWN(world, cube(side), .at = V(6.25L * side, 2.5L * side, 0));
    tac_id safe = SPAWN(world, cube(side), .at = V(4.25L * side, 2.5L * side, 0));
    step(world, ticks);
    check_stack(world, lowest, 3, side, sink, drift);
    assert_vec_near(look(world, safe).at, V(4.25L * side, 2.5L * side, 0), sink);
    return look(world, overhang).at.y;
}

TEST(huge_cubes_stack_and_tip)
{
    assert_below(stack_and_overhang(20, 900, 0.05, 0.05), 15);
    assert_below(stack_and_overhang(100, 1800, 0.05, 0.05), 75);
}

TEST(tiny_cubes_stack_and_tip)
{
    assert_near(stack_and_overhang(0.02, 300, 0.004, 0.002), 0.01, 0.002);
    assert_near(stack_and_overhang(0.01, 300, 0.004, 0.002), 0.005, 0.002);
}

TEST(a_frictionless_stack_does_not_creep)
{
    tac_world *world = grounded_world(sleepless());
    tac_id lowest = spawn_stack(world, 3, 1, 0);
    step(world, 3600);
    check_stack(world, lowest, 3, 1, 0.01, 0.01);
}

static tac_world *bowl(vec origin)
{
    tac_world *world = empty_world();
    SPAWN(world, plane(), .type = TAC_STATIC, .at = origin);
    for (int i = 0; i < 3; i++)
        SPAWN(world, cube(1), .at = plus(origin, V(0, i + 0.5L, 0)));
    SPAWN(world, capsule(0.25, 0.5), .at = plus(origin, V(0, 2, 5)), .turn = V(0, 0, 1));
    SPAWN(world, sphere(0.5), .at = plus(origin, V(-4, 0.5, 0.125)), .velocity = V(6, 0, 0));
    step(world, 120);
    return world;
}

TEST(a_scene_behaves_the_same_900_km_away)
{
    const vec away = V(600000, 300000, -600000);
    tac_world *home = bowl(V(0, 0, 0));
    tac_world *far = bowl(away);
    assert_above(look(home, GROUND + 1).at.x, 0.02);
    for (tac_id body = GROUND; body <= tac_world_body_count(home); body++)
        assert_vec_near(minus(look(far, body).at, away), look(home, body).at, 0.001);
}

TEST(a_heavy_box_rests_on_a_light_one)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id light = SPAWN(world, cube(1), .at = V(0, 0.5, 0), .mass = 1);
    SPAWN(world, cube(1), .at = V(0, 1.5, 0), .mass = 100);
    step(world, 300);
    check_stack(world, light, 2, 1, 0.06, 0.05);
    assert_below(fastest_speed(world), 0.02);
}

TEST(the_lightest_body_rests_on_the_heaviest)
{
    tac_world *world = grounded_world(sleepless());
    tac_id ship = SPAWN(world, cube(100), .at = V(0, 50, 0), .mass = 1e9);
    tac_id pebble = SPAWN(world, cube(0.01), .at = V(40, 100.02, -45), .mass = 0.0001);
    step(world, 180);
    assert_vec_near(minus(look(world, pebble).at, look(world, ship).at), V(40, 50.005, -45), 0.002);
}

TEST(a_table_stands_on_its_legs)
{
    tac_shape parts[5] = {placed(box(1, 0.05, 0.6), V(0, 0.85, 0), V(0, 0, 0))};
    for (int i = 1; i < 5; i++)
        parts[i] = placed(capsule(0.05, 0.35), V(i % 2 ? 0.9 : -0.9, 0.4, i > 2 ? 0.5 : -0.5), V(0, 0, 0));
    tac_world *world = grounded_world(tac_settings_default());
    tac_id table = apply(world, spawn_command(parts, COUNT(parts), (body_plan){.at = V(0, 0.05, 0)}));
    tac_id plate = SPAWN(world, box(0.2, 0.02, 0.2), .at = V(0.5, 1, 0));
    step(world, 120);
    assert_vec_near(look(world, table).at, V(0, 0, 0), 0.005);
    assert_vec_near(look(world, plate).at, V(0.5, 0.92, 0), 0.005);
    assert_int_equal(awake_count(world), 0);
}

TEST(dropped_boxes_settle_on_a_face)
{
    const vec half = V(0.3, 0.4, 0.5);
    for (int trial = 0; trial < 40; trial++) {
        in_case("trial %d", trial);
        tac_world *world = empty_world();
        SPAWN(world, trial % 2 ? plane() : placed(cube(100), V(0, -50, 0), V(0, 1, 0)), .type = TAC_STATIC);
        tac_id brick = SPAWN(world, box(half.x, half.y, half.z), .at = V(0, 2, 0), .turn = random_vec(3));
        step(world, 360);
        body_view last = look(world, brick);
        vec up = to_local(last.frame, V(0, 1, 0));
        assert_true(last.asleep);
        assert_near(fabsl(up.x) + fabsl(up.y) + fabsl(up.z), 1, 0.005);
        assert_near(last.at.y, norm(times_each(up, half)), 0.005);
    }
}

/* The slab has more contacts than there are colours. */
TEST(a_slab_bears_a_hundred_cubes)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id slab = SPAWN(world, box(8, 0.5, 8), .at = V(0, 0.5, 0), .mass = 100);
    for (int x = 0; x < 10; x++)
        for (int z = 0; z < 10; z++)
            SPAWN(world, cube(1), .at = V(1.5L * x - 6.75L, 1.5, 1.5L * z - 6.75L), .mass = 10);
    step(world, 60);
    for (tac_id cube = slab + 1; cube <= slab + 100; cube++)
        assert_near(look(world, cube).at.y, 1.5, 0.02);
}
