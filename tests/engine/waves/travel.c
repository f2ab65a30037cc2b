#include "engine/waves/ponds.h"

#define MIDDLE V(0, 0, 0)
#define ALONG V(0.2, 0, 0)

TEST(waves_run_at_the_root_of_gravity_times_depth)
{
    const struct {
        real depth, gravity, far;
        uint32_t tick_rate;
    } cases[] = {{0.1, G, 0, 60}, {1, G, 999000, 10}, {9, G, 0, 240}, {4, 1.62, -999000, 60}};
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        in_case("%u", i);
        tac_settings settings = tac_settings_default();
        settings.gravity = vec3_of(V(0, -cases[i].gravity, 0));
        settings.tick_rate = cases[i].tick_rate;
        settings.substeps = 12;
        tac_world *world = world_with(settings);
        tac_command command = pond_of(80, 0.1, 0.1, cases[i].depth);
        command.spawn_waves.head.position.x = fixed_of(cases[i].far);
        tac_id canal = apply(world, command);
        push_water(world, canal, V(cases[i].far, 0, 0), 1, ALONG);
        step(world, 2 * cases[i].tick_rate);
        const surface before = surface_of(world, canal);
        step(world, 2 * cases[i].tick_rate);
        const surface after = surface_of(world, canal);
        real speed = (crest_past(&after, cases[i].far) - crest_past(&before, cases[i].far)) / 2;
        assert_near(speed / sqrtl(cases[i].gravity * cases[i].depth), 1, 0.01);
    }
}

TEST(a_blast_sends_out_a_round_ring)
{
    tac_world *world = empty_world();
    tac_id pond = apply(world, pond_of(20, 20, 0.125, 1));
    tac_command blast = tac_command_default(TAC_EXPLODE);
    blast.explode = (tac_explode){{0, 0, 0}, 3 * TAC_ONE / 2, 0, TAC_ONE};
    apply(world, blast);
    step(world, 120);
    const surface seen = surface_of(world, pond);
    real fronts[2] = {1e9, 0};
    for (int spoke = 0; spoke < 16; spoke++) {
        vec way = V(cosl(0.4L * spoke) / 50, 0, sinl(0.4L * spoke) / 50);
        real farthest = 0;
        for (int out = 0; out < 450; out++)
            if (height_at(&seen, out * way.x, out * way.z) > seen.highest / 2)
                farthest = out / 50.0L;
        fronts[0] = fminl(fronts[0], farthest);
        fronts[1] = fmaxl(fronts[1], farthest);
    }
    assert_between(fronts[0] - 2 * sqrtl(G), 0, 1.5);
    assert_below(fronts[1] - fronts[0], 1.5 * seen.spacing);
}

/* Merian's formula. Its height dies away at the rate of the damping. */
TEST(a_basin_sloshes_with_its_own_period)
{
    tac_world *world = empty_world();
    tac_command command = undamped(pond_of(8, 0.25, 0.125, 16 / G));
    command.spawn_waves.damping = TAC_ONE / 20;
    tac_id basin = apply(world, command);
    push_water(world, basin, MIDDLE, 4, ALONG);
    step(world, 60);
    const surface first = surface_of(world, basin);
    step(world, 120);
    const surface opposite = surface_of(world, basin);
    step(world, 120);
    const surface again = surface_of(world, basin);
    assert_near(height_at(&opposite, 2, 0) / height_at(&first, 2, 0), -expl(-0.1L), 0.02);
    assert_near(height_at(&again, 2, 0) / height_at(&first, 2, 0), expl(-0.2L), 0.02);
}

TEST(walls_keep_the_volume_to_the_bit)
{
    tac_world *world = empty_world();
    SPAWN(world, sphere(2), .type = TAC_STATIC, .at = V(1, -1.5, 1));
    tac_id pond = apply(world, pond_of(8, 6, 0.25, 2));
    push_water(world, pond, V(-2, 0, 0), 2, V(1, -2, 1));
    step(world, 200);
    const surface seen = surface_of(world, pond);
    assert_above(seen.highest, 0.02);
    assert_near(seen.mean, 0, 0);
}

/* Of the ring from a splash, what is left in the pond once its front has had time to leave. */
static real energy_left(tac_wave_edges edges)
{
    tac_world *world = empty_world();
    tac_command command = undamped(pond_of(10, 10, 0.125, 1));
    command.spawn_waves.edges = edges;
    tac_id pond = apply(world, command);
    push_water(world, pond, MIDDLE, 1.5, V(0, -1, 0));
    step(world, 190);
    const surface seen = surface_of(world, pond);
    real energy = 0;
    for (uint32_t i = 0; i < seen.columns * seen.rows; i++)
        energy += seen.heights[i] * seen.heights[i];
    return energy;
}

TEST(absorbing_edges_let_waves_out)
{
    assert_below(energy_left(TAC_EDGES_ABSORB), 0.02 * energy_left(TAC_EDGES_REFLECT));
}

/* Banks keep it from spreading sideways. */
TEST(a_swell_has_its_amplitude_and_length)
{
    tac_world *world = empty_world();
    for (int side = -1; side <= 1; side += 2)
        SPAWN(world, box(20, 2, 0.1), .type = TAC_STATIC, .at = V(0, 0, 0.125 * side));
    tac_command command = undamped(pond_of(24, 0.375, 0.125, 16 / G));
    command.spawn_waves.edges = TAC_EDGES_ABSORB;
    command.spawn_waves.swell = TAC_ONE / 4;
    tac_id sea = apply(world, command);
    step(world, 960);
    const surface seen = surface_of(world, sea);
    for (int metres = 0; metres < 24; metres++)
        assert_near(height_at(&seen, metres - 11.9375L, 0), -0.25L * sinl(2 * PI * (metres + 0.0625L) / 8),
                    0.01);
}

TEST(every_shape_makes_shallows_in_which_waves_slow_down)
{
    for (int kind = 0; kind < 5; kind++) {
        in_case("shape %d", kind);
        tac_world *world = empty_world();
        const tac_shape beds[] = {plane(), square_mesh(30), level_field(3, 3, 30), cube(60), cube_hull(60)};
        SPAWN(world, beds[kind], .type = TAC_STATIC,
              .at = kind == 2 ? V(-30, -0.5, -30) : V(0, kind > 2 ? -30.5 : -0.5, 0));
        tac_id canal = apply(world, pond_of(40, 0.1, 0.1, 4));
        push_water(world, canal, MIDDLE, 1, ALONG);
        step(world, 240);
        const surface seen = surface_of(world, canal);
        assert_near(crest_past(&seen, 0), 4 * sqrtl(G * 0.5L), 0.1);
    }
}

TEST(land_stops_waves_and_a_bridge_does_not)
{
    for (int kind = 0; kind < 3; kind++) {
        in_case("shape %d", kind);
        tac_world *world = empty_world();
        SPAWN(world,
              kind == 0   ? cube(2)
              : kind == 1 ? square_mesh(1)
                          : box(1, 0.1, 1),
              .type = TAC_STATIC, .at = V(4, 0.5, 0));
        tac_id canal = apply(world, pond_of(20, 0.1, 0.1, 1));
        push_water(world, canal, MIDDLE, 1, ALONG);
        step(world, 134);
        const surface seen = surface_of(world, canal);
        assert_that(kind == 2 ? height_at(&seen, 7, 0) > 0.01 : height_at(&seen, 7, 0) == 0);
    }
}
