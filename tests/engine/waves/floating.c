#include "engine/waves/ponds.h"

static tac_command open_sea(real side, real depth)
{
    tac_command command = pond_of(side, side, 0.25, depth);
    command.spawn_waves.edges = TAC_EDGES_ABSORB;
    return command;
}

TEST(a_box_floats_at_the_depth_of_its_density)
{
    for (uint32_t tick_rate = 10; tick_rate <= 240; tick_rate += tick_rate < 60 ? 50 : 180)
        for (int density = 100; density < 1000; density += 400) {
            in_case("%d kg/m³ at %u Hz", density, tick_rate);
            tac_settings settings = sleepless();
            settings.tick_rate = tick_rate;
            settings.substeps = tick_rate == 10 ? 12 : 4;
            tac_world *world = world_with(settings);
            apply(world, open_sea(8, 2));
            tac_id raft = SPAWN(world, with_density(box(1, 0.25, 0.75), density), .at = V(0, 0.4, 0));
            step(world, 10 * tick_rate);
            assert_near(0.25 - look(world, raft).at.y, 0.5 * density / 1000, 0.002);
        }
}

TEST(a_loaded_raft_raises_a_tank_by_the_weight_of_both)
{
    tac_world *world = world_with(sleepless());
    tac_command command = pond_of(5, 4, 0.25, 2);
    command.spawn_waves.damping = TAC_ONE;
    command.spawn_waves.linear_drag = 0;
    tac_id tank = apply(world, command);
    tac_id raft = SPAWN(world, box(1, 0.25, 1), .at = V(0, 0.25, 0), .mass = 400);
    SPAWN(world, box(0.4, 0.05, 0.4), .at = V(0, 0.55, 0), .mass = 600);
    step(world, 720);
    const surface seen = surface_of(world, tank);
    assert_near(seen.lowest, 1 / 20.0L, 0.001);
    assert_near(seen.highest, 1 / 20.0L, 0.001);
    assert_near(look(world, raft).at.y, 1 / 20.0L, 0.002);
}

TEST(a_plank_on_its_edge_falls_flat)
{
    tac_world *world = empty_world();
    apply(world, open_sea(12, 2));
    tac_id plank = SPAWN(world, with_density(box(1, 0.1, 0.5), 500), .turn = V(1.4, 0, 0));
    step(world, 600);
    assert_near(fabsl(look(world, plank).frame.axis[1].y), 1, 1e-3);
}

TEST(light_bodies_come_to_rest_on_the_surface)
{
    for (int kind = 0; kind < 3; kind++) {
        in_case("shape %d", kind);
        tac_world *world = world_with(sleepless());
        apply(world, open_sea(8, 2));
        const tac_shape shapes[] = {sphere(0.3), box(1, 0.02, 1), cube(0.03)};
        const real half_heights[] = {0.3, 0.02, 0.015};
        tac_id body = SPAWN(world, with_density(shapes[kind], 10), .at = V(0, 1, 0), .turn = V(0.1, 0, 0));
        step(world, 600);
        assert_between(look(world, body).at.y, 0.85 * half_heights[kind], half_heights[kind] + 1e-3);
        assert_below(norm(look(world, body).velocity), 0.02);
    }
}

/* Under a long wave the water moves to and fro by the wave's height over k times the depth. */
TEST(a_small_boat_goes_round_with_the_water_of_a_long_swell)
{
    tac_world *world = empty_world();
    for (int side = -1; side <= 1; side += 2)
        SPAWN(world, box(30, 3, 0.25), .type = TAC_STATIC, .at = V(0, 0, 3 * side));
    tac_command command = pond_of(30, 6, 0.5, 2);
    command.spawn_waves.edges = TAC_EDGES_ABSORB;
    command.spawn_waves.damping = 0;
    command.spawn_waves.swell = TAC_ONE / 10;
    command.spawn_waves.swell_period = TAC_WHOLE(6);
    apply(world, command);
    tac_id boat = SPAWN(world, with_density(box(0.4, 0.15, 0.4), 500), .at = V(0, 0, 0));
    step(world, 720);
    vec low = V(1e9, 1e9, 0);
    vec high = V(-1e9, -1e9, 0);
    for (int tick = 0; tick < 360; tick++) {
        step(world, 1);
        const body_view now = look(world, boat);
        low = V(fminl(low.x, now.velocity.x), fminl(low.y, now.at.y), 0);
        high = V(fmaxl(high.x, now.velocity.x), fmaxl(high.y, now.at.y), 0);
    }
    assert_near((high.y - low.y) / 2, 0.1, 0.01);
    assert_near((high.x - low.x) / 2, 0.1 * sqrtl(G / 2), 0.022);
}

TEST(a_sleeper_is_woken_by_a_wave_and_by_the_water_going)
{
    tac_world *world = empty_world();
    tac_id sea = apply(world, open_sea(12, 2));
    tac_id crate = SPAWN(world, with_density(box(0.5, 0.25, 0.5), 500), .at = V(0, 0, 0));
    step(world, 400);
    assert_that(look(world, crate).asleep);
    tac_world *drained = load(save(world));
    push_water(world, sea, V(-4, 0, 0), 2, V(2, 0, 0));
    step(world, 60);
    assert_above(look(world, crate).at.x, 0.03);
    tac_command command = tac_command_default(TAC_DESPAWN_MEDIUM);
    command.despawn_medium.medium.id = sea;
    apply(drained, command);
    step(drained, 60);
    assert_below(look(drained, crate).at.y, -4);
}

TEST(a_body_that_ignores_the_water_falls_through_it_and_leaves_it_still)
{
    tac_world *world = empty_world();
    tac_id pond = apply(world, pond_of(4, 4, 0.25, 2));
    tac_id ghost = SPAWN(world, filtered(with_density(cube(1), 100), (tac_filtering){.ignore = NAMES("all")}),
                         .at = V(0, 1, 0));
    step(world, 60);
    assert_below(look(world, ghost).at.y, -3.9);
    assert_near(surface_of(world, pond).highest, 0, 0);
}

/* Faster than the waves, a hull leaves a wedge whose half angle has the sine of their speed over its own. */
TEST(a_fast_hull_leaves_a_wedge_of_a_wake)
{
    tac_world *world = empty_world();
    SPAWN(world, box(0.3, 0.2, 0.2), .type = TAC_KINEMATIC, .at = V(-10, 0, 0), .velocity = V(4, 0, 0));
    tac_id sea = apply(world, pond_of(24, 16, 0.125, 4 / G));
    step(world, 300);
    const surface seen = surface_of(world, sea);
    real crests[2] = {0, 0};
    for (int k = 0; k < 2; k++)
        for (int row = 0; row < 64; row++)
            if (height_at(&seen, 7 - 6 * k, row * 0.125L) > height_at(&seen, 7 - 6 * k, crests[k]))
                crests[k] = row * 0.125L;
    assert_near(atanl((crests[1] - crests[0]) / 6), PI / 6, 0.04);
    assert_near(height_at(&seen, 11.9, 0), 0, 1e-4);
}

/* A surface rises at the divergence of the flow, so its first moment grows at the water's momentum. */
TEST(the_water_gains_the_momentum_that_a_body_loses)
{
    tac_world *world = empty_world();
    tac_id ball = SPAWN(world, sphere(0.3), .at = V(0, -1, 0), .velocity = V(2, 0, 0));
    tac_id pond = apply(world, undamped(pond_of(16, 16, 0.25, 2)));
    real moments[2] = {0, 0};
    for (int k = 0; k < 2; k++) {
        step(world, k == 0 ? 59 : 1);
        const surface seen = surface_of(world, pond);
        for (uint32_t i = 0; i < seen.columns * seen.rows; i++)
            moments[k] += 1000 * 0.0625L * seen.heights[i] * (i % seen.columns * 0.25L - 7.875L);
    }
    real mass = look(world, ball).mass;
    assert_below(look(world, ball).velocity.x, 0.2);
    assert_near((moments[1] - moments[0]) * 60, 2 * mass, 0.1 * 2 * mass);
}
