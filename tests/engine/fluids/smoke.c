/* Air and smoke against closed forms and published figures. */
#include "fluids/smoke/smoke.h"
#include "engine/fluids/grids.h"

/* Behind a cylinder 8 cells across, in a wind of a cell a tick. 0 if the wake settles. */
static real strouhal_number(uint32_t layers, real reynolds_number)
{
    const real wind = 6, diameter = 0.8L;
    tac_world *world = empty_world();
    tac_command tunnel = walled(smoke_command(72, 56, layers, 0.1));
    tunnel.spawn_smoke.left = TAC_SIDE_INLET;
    tunnel.spawn_smoke.right = TAC_SIDE_OPEN;
    tunnel.spawn_smoke.wind = vec3_of(V(wind, 0, 0));
    tunnel.spawn_smoke.viscosity = fixed_of(wind * diameter / reynolds_number);
    tac_id air = apply(world, tunnel);
    SPAWN(world, cylinder_along_z(diameter / 2, 1), .type = TAC_STATIC, .at = V(2.4, 2.8, 0));
    step(world, 10);
    apply(world, push_command(air, V(3.2, 2.8, 0), 0.6, V(0, wind, 0)));
    step(world, 170);

    /* A swing counts once it has gone a twentieth of the wind each way. */
    int first = 0, last = 0, swings = 0;
    bool is_up = true;
    for (int tick = 0; tick < 130; tick++) {
        step(world, 1);
        real across = air_speed(world, air, 1, 44, 28, 0) / wind;
        if (!is_up && across > 0.05L) {
            first = swings++ == 0 ? tick : first;
            last = tick;
        }
        is_up = fabsl(across) > 0.05L ? across > 0 : is_up;
    }
    return swings < 2 ? 0 : 60.0L * (swings - 1) / (last - first) * diameter / wind;
}

TEST(a_cylinder_sheds_a_vortex_street)
{
    assert_between(strouhal_number(1, INFINITY), 0.15, 0.3);
    assert_between(strouhal_number(1, 150), 0.15, 0.3);
}

TEST(a_cylinder_sheds_a_vortex_street_in_3d)
{
    SKIP_IF_SANITIZED();
    assert_between(strouhal_number(2, INFINITY), 0.15, 0.3);
}

/* Shedding sets in at a Reynolds number of about 47. */
TEST(a_wake_in_thick_air_is_steady)
{
    assert_that(strouhal_number(1, 20) == 0);
}

TEST(stirred_air_is_incompressible)
{
    for (uint32_t layers = 1; layers <= 13; layers += 12) {
        in_case("%u layers", layers);
        tac_world *world = empty_world();
        tac_id air = apply(world, walled(smoke_command(21, 18, layers, 0.1)));
        apply(world, push_command(air, V(1, 0.8, 0), 0.7, V(3, 2, 1)));
        step(world, 3);
        real worst = 0, fastest = 0;
        for (int i = 0; i < 21 * 18 * (int)layers; i++) {
            int x = i % 21, y = i / 21 % 18, z = i / 21 / 18;
            real outflow = 0;
            for (int axis = 0; axis < (layers > 1 ? 3 : 2); axis++)
                outflow += air_speed(world, air, axis, x + (axis == 0), y + (axis == 1), z + (axis == 2)) -
                           air_speed(world, air, axis, x, y, z);
            worst = fmaxl(worst, fabsl(outflow));
            fastest = fmaxl(fastest, air_speed(world, air, 0, x, y, z));
        }
        assert_above(fastest, 0.5);
        assert_below(worst, fastest / 1000);
    }
}

/* Taylor and Green's, in a box of π by π, at a speed of 1 m/s. */
static void start_vortex(tac_world *world, tac_id air, int32_t side)
{
    const tac_medium medium = tac_living_medium(world, air);
    const tac_lattice lattice = lattice_of(2, side, side, 1);
    const tac_block cells = inner_block(&lattice);
    real spacing = PI / side, unit = TAC_CELL / spacing / world->state.tick_rate;
    TAC_EACH_CELL (at, cells) {
        real x = (at[0] - 1) * spacing, y = (at[1] - 1) * spacing;
        medium.arrays[0].items[cell_index(&lattice, at)] = (int32_t)(unit * sinl(x) * cosl(y + spacing / 2));
        medium.arrays[1].items[cell_index(&lattice, at)] = (int32_t)(-unit * cosl(x + spacing / 2) * sinl(y));
    }
    tac_commit_medium(world, &medium, true);
}

TEST(a_vortex_dies_away_as_its_viscosity_says)
{
    static const struct {
        uint32_t rate;
        real viscosity;
    } cases[] = {{60, 0}, {60, 0.05L}, {60, 0.4L}, {10, 0.1L}, {240, 0.1L}};
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        in_case("%u Hz, viscosity %Lg", cases[i].rate, cases[i].viscosity);
        tac_world *world = world_with(at_rate(cases[i].rate));
        tac_command command = walled(smoke_command(32, 32, 1, PI / 32));
        command.spawn_smoke.viscosity = fixed_of(cases[i].viscosity);
        tac_id air = apply(world, command);
        start_vortex(world, air, 32);
        real before = air_speed(world, air, 0, 16, 5, 0);
        step(world, cases[i].rate);
        assert_near(air_speed(world, air, 0, 16, 5, 0) / before / expl(-2 * cases[i].viscosity), 1, 0.05);
    }
}

static void puff(tac_world *world, tac_id air, vec position, real half_side)
{
    apply(world, inflow_command(air, position, V(half_side, half_side, half_side)));
    step(world, 1);
    tac_command remove = tac_command_default(TAC_REMOVE_INFLOW);
    remove.remove_inflow = (tac_remove_inflow){{air, NULL}, "source"};
    apply(world, remove);
}

TEST(a_puff_rides_the_wind_of_the_fields_and_stays_sharp)
{
    for (uint32_t layers = 1; layers <= 16; layers += 15) {
        in_case("%u layers", layers);
        tac_world *world = empty_world();
        tac_command wind = tac_command_default(TAC_SET_FIELD);
        wind.set_field.name = "breeze";
        wind.set_field.type = TAC_WIND;
        wind.set_field.velocity = vec3_of(V(4, 0, 0));
        apply(world, wind);
        tac_id air = apply(world, smoke_command(40, 16, layers, 0.1));
        puff(world, air, V(0.8, 0.8, 0), 0.4);
        const smoke_view before = look_at_smoke(world, air);
        assert_near(before.amount, layers > 1 ? 512 : 64, 0);
        step(world, 30);
        const smoke_view after = look_at_smoke(world, air);
        assert_vec_near(after.centre, V(2.8, 0.8, 0), 0.1);
        assert_near(after.amount / before.amount, 1, 0.05);
        assert_between(after.peak, 0.97, 1); /* a first-order trace leaves 0.88 */
    }
}

TEST(smoke_fades_and_lifts_at_its_rates)
{
    static const uint32_t rates[] = {10, 60, 240};
    for (uint32_t i = 0; i < COUNT(rates); i++) {
        in_case("%u Hz", rates[i]);
        tac_world *world = world_with(at_rate(rates[i]));
        tac_command room = walled(smoke_command(8, 8, 1, 0.1));
        room.spawn_smoke.fading = TAC_WHOLE(2);
        tac_id fading = apply(world, room);
        puff(world, fading, V(0.4, 0.4, 0), 0.2);

        tac_command chimney = walled(smoke_command(4, 200, 1, 0.5));
        chimney.spawn_smoke.bottom = chimney.spawn_smoke.top = TAC_SIDE_OPEN;
        chimney.spawn_smoke.buoyancy = TAC_ONE / 4;
        tac_id rising = apply(world, chimney);
        apply(world, inflow_command(rising, V(1, 50, 0), V(9, 99, 9)));
        step(world, rates[i] / 2);
        assert_near(look_at_smoke(world, fading).amount, 16 * expl(-1), 0.01);
        assert_near(air_speed(world, rising, 1, 2, 100, 0) / (G / 4 / 2), 1, 0.02);
    }
}

TEST(a_piston_drives_the_air_of_a_tube_at_its_own_speed)
{
    for (uint32_t layers = 1; layers <= 5; layers += 4) {
        in_case("%u layers", layers);
        tac_world *world = empty_world();
        tac_command tube = walled(smoke_command(40, 6, layers, 0.1));
        tube.spawn_smoke.left = tube.spawn_smoke.right = TAC_SIDE_OPEN;
        tac_id air = apply(world, tube);
        SPAWN(world, box(0.02, 1, 1), .type = TAC_KINEMATIC, .at = V(1, 0.3, 0), .velocity = V(2, 0, 0));
        step(world, 20);
        assert_near(air_speed(world, air, 0, 35, 3, 0), 2, 0.02);
        assert_near(air_speed(world, air, 0, 4, 3, 0), 2, 0.02);
    }
}

TEST(an_inflow_blows_along_a_tube_until_it_is_replaced)
{
    tac_world *world = empty_world();
    tac_command tube = walled(smoke_command(40, 6, 1, 0.1));
    tube.spawn_smoke.left = tube.spawn_smoke.right = TAC_SIDE_OPEN;
    tac_id air = apply(world, tube);
    tac_command fan = inflow_command(air, V(2, 0.3, 0), V(0.5, 1, 1));
    for (int sign = 1; sign >= -1; sign -= 2) {
        fan.set_inflow.velocity = vec3_of(V(sign, 0, 0));
        apply(world, fan);
        step(world, 60);
        assert_near(air_speed(world, air, 0, 32, 3, 0), sign, 0.03);
    }
}

/* An inlet has nowhere to send its air, which must not upset the solve. */
TEST(a_thin_wall_shuts_the_wind_out)
{
    tac_world *world = empty_world();
    tac_command tunnel = walled(smoke_command(40, 12, 1, 0.1));
    tunnel.spawn_smoke.left = TAC_SIDE_INLET;
    tunnel.spawn_smoke.right = TAC_SIDE_OPEN;
    tunnel.spawn_smoke.wind = vec3_of(V(3, 0, 0));
    tac_id air = apply(world, tunnel);
    SPAWN(world, box(0.005, 2, 1), .type = TAC_STATIC, .at = V(2.03, 0.6, 0));
    step(world, 30);
    assert_near(air_speed(world, air, 0, 30, 6, 0), 0, 0.03);
    assert_between(air_speed(world, air, 0, 10, 6, 0), 0, 3);
}

TEST(wind_carries_off_a_light_body_and_hardly_moves_a_heavy_one)
{
    static const real densities[] = {0.05L, 1.2L, 1000};
    for (uint32_t i = 0; i < COUNT(densities); i++) {
        in_case("density %Lg", densities[i]);
        tac_world *world = weightless_world();
        tac_command tunnel = walled(smoke_command(64, 32, 1, 0.1));
        tunnel.spawn_smoke.left = TAC_SIDE_INLET;
        tunnel.spawn_smoke.right = TAC_SIDE_OPEN;
        tunnel.spawn_smoke.wind = vec3_of(V(2, 0, 0));
        apply(world, tunnel);
        tac_shape drum = cylinder_along_z(0.4, 0.5);
        drum.density = fixed_of(densities[i]);
        tac_id body = SPAWN(world, drum, .at = V(2, 1.6, 0));
        step(world, 1);

        /* In a sudden wind a cylinder takes the share that its added mass has of the whole. */
        real at_first = look(world, body).velocity.x;
        assert_near(at_first, 2 * 1.2L / (1.2L + densities[i]), 0.15);
        step(world, 60);
        assert_between(look(world, body).velocity.x, 0.99L * at_first, i < 2 ? 2 : 0.05);
    }
}

TEST(a_blast_blows_smoke_outwards_and_then_dies_away)
{
    tac_world *world = empty_world();
    tac_id air = apply(world, smoke_command(40, 40, 1, 0.1));
    puff(world, air, V(2, 2, 0), 0.3);
    real before = look_at_smoke(world, air).spread;
    tac_command blast = tac_command_default(TAC_EXPLODE);
    blast.explode = (tac_explode){vec3_of(V(2, 2, 0)), fixed_of(1.5), 0, TAC_WHOLE(6)};
    apply(world, blast);
    step(world, 60);
    const smoke_view after = look_at_smoke(world, air);
    assert_above(after.spread, before + 0.2L);
    assert_vec_near(after.centre, V(2, 2, 0), 0.03);
    assert_near(air_speed(world, air, 0, 27, 20, 0), 0, 0.3); /* a tenth of what it began at */
}
