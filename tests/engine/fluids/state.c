/* Smoke and liquid as state: bad input, extreme settings, and the same bits every way. */
#include "engine/fluids/grids.h"
#include "fluids/inflows.h"
#include "fluids/liquid/liquid.h"
#include "fluids/smoke/smoke.h"

static void build_about(tac_world *world, vec corner, uint32_t layers, uint32_t side)
{
    tac_command air = smoke_command(side + 3, side, layers, 1.0L / 8);
    tac_command tank = liquid_command(side + 3, side, layers, 1.0L / 8, V(0.5, 0.75, 1));
    air.spawn_smoke.head.position = tank.spawn_liquid.head.position =
        vec3_of(plus(corner, vec_of(air.spawn_smoke.head.position)));
    air.spawn_smoke.buoyancy = air.spawn_smoke.fading = TAC_ONE / 2;
    air.spawn_smoke.viscosity = TAC_ONE / 64;
    tank.spawn_liquid.spare_points = 45;
    for (int i = 0; i < 2; i++) {
        tac_id medium = apply(world, i ? tank : air);
        tac_command jet = inflow_command(medium, plus(corner, V(1, 1, 0)), V(0.125, 0.125, 0.125));
        jet.set_inflow.velocity = vec3_of(V(-8, 2, 1));
        apply(world, jet);
    }
    SPAWN(world, sphere(0.25), .at = plus(corner, V(0.5, 0.5, 0)), .mass = 20, .spin = V(1, 2, 3));
    SPAWN(world, box(0.25, 0.125, 0.25), .type = TAC_STATIC, .at = plus(corner, V(1, 0.125, 0)));
}

static void build_flat(tac_world *world)
{
    build_about(world, V(0, 0, 0), 1, 10);
}

static void build_deep(tac_world *world)
{
    build_about(world, V(0, 0, 0), 5, 10);
}

/* Large enough that its passes are split. */
static void build_wide(tac_world *world)
{
    build_about(world, V(0, 0, 0), 1, 90);
}

TEST(fluids_are_the_same_every_way)
{
    assert_same_every_way(build_flat, 20);
    assert_same_every_way(build_deep, 8);
    assert_same_every_way(build_wide, 2);
}

TEST(fluids_flow_alike_a_thousand_kilometres_out)
{
    tac_world *worlds[2] = {empty_world(), empty_world()};
    build_deep(worlds[0]);
    build_about(worlds[1], V(999990, -999990, 999990), 5, 10);
    step(worlds[0], 20);
    step(worlds[1], 20);
    for (uint32_t i = 0; i < 2; i++) {
        const tac_medium near = tac_medium_at(worlds[0], i), far = tac_medium_at(worlds[1], i);
        for (uint32_t number = 0; number < near.rules->array_count; number++)
            assert_memory_equal(near.arrays[number].items, far.arrays[number].items,
                                near.arrays[number].count * sizeof(int32_t));
    }
}

static real either(real a, real b)
{
    return one_in(2) ? a : b;
}

static tac_command extreme_fluid(bool is_smoke, real spacing)
{
    uint32_t columns = one_in(8) ? 1024 : 2 + random_below(9);
    uint32_t rows = columns > 10 ? 2 : 2 + random_below(9);
    uint32_t layers = columns > 10 ? 1 : 1 + random_below(2) * 3;
    tac_command air = smoke_command(columns, rows, layers, spacing);
    tac_spawn_smoke *smoke = &air.spawn_smoke;
    tac_grid_side *sides[] = {&smoke->left, &smoke->right, &smoke->bottom,
                              &smoke->top,  &smoke->back,  &smoke->front};
    for (uint32_t i = 0; i < COUNT(sides); i++)
        *sides[i] = (tac_grid_side)random_below(3);
    smoke->wind = vec3_of(random_vec(500));
    smoke->buoyancy = fixed_of(either(-100, 100));
    smoke->fading = fixed_of(either(0, 1000));
    smoke->viscosity = fixed_of(either(0, 1000));
    tac_command tank = liquid_command(columns, rows, layers, spacing, V(1, either(0.5, 1), 1));
    tank.spawn_liquid.flip = fixed_of(either(0, 1));
    tank.spawn_liquid.drift_correction = fixed_of(either(0, 1));
    tank.spawn_liquid.spare_points = 50;
    tac_fluid_grid *grid = is_smoke ? &smoke->grid : &tank.spawn_liquid.grid;
    grid->density = fixed_of(either(1, 100000));
    grid->max_substeps = columns > 10 || one_in(2) ? 1 : 16;
    return is_smoke ? air : tank;
}

TEST(no_setting_leaves_the_number_formats)
{
    for (int round = 0; round < 48; round++) {
        in_case("round %d", round);
        tac_settings settings = at_rate(one_in(2) ? 10 : 240);
        settings.gravity = vec3_of(random_vec(either(10, 5000)));
        tac_world *world = grounded_world(settings);
        real spacing = one_in(3) ? 0.1L : either(0.001L, 10);
        tac_id medium = apply(world, extreme_fluid(round % 2, spacing));
        real size = fmaxl(0.006L, spacing * either(0.01L, 3));
        real mass = either(0.0001L, 1e9L);
        vec velocity = random_vec(either(1, 280));
        SPAWN(world, sphere(size), .at = V(spacing, spacing, 0), .mass = mass, .velocity = velocity);
        real reach = either(0.0001L, 10000);
        tac_command jet = inflow_command(medium, V(spacing, spacing, 0), V(reach, reach, reach));
        jet.set_inflow.velocity = vec3_of(random_vec(500));
        apply(world, jet);
        for (int tick = 0; tick < 3; tick++) {
            tac_command push = push_command(medium, V(0, 0, 0), 10000, random_vec(500));
            push.push_medium.outward_speed = fixed_of(either(-500, 500));
            apply(world, push);
            step(world, 1);
            assert_loads(world);
        }
        release_all();
    }
}

/* Any numbers in range may be loaded, and must then step to numbers in range. */
TEST(fluids_of_random_numbers_step_safely)
{
    tac_world *world = empty_world();
    build_deep(world);
    for (uint32_t i = 0; i < 2; i++) {
        const tac_medium medium = tac_medium_at(world, i);
        for (uint32_t number = i * TAC_LIQUID_VELOCITIES; number < medium.rules->array_count; number++)
            for (uint32_t k = 0; k < medium.arrays[number].count; k++)
                medium.arrays[number].items[k] =
                    one_in(2) ? medium.rules->arrays[number].min : medium.rules->arrays[number].max;
        tac_commit_medium(world, &medium, true);
    }
    world = load(save(world));
    step(world, 3);
    assert_loads(world);
}

TEST(a_saved_fluid_that_does_not_fit_its_grid_is_refused)
{
    tac_world *world = empty_world();
    apply(world, liquid_command(4, 4, 1, 0.1, V(1, 1, 1)));
    tac_medium_at(world, 0).arrays[1].items[3] = 5 * TAC_CELL;
    assert_spoilt_medium_is_refused(world, "y");

    for (int spoilt = 0; spoilt < 2; spoilt++) {
        world = empty_world();
        apply(world, liquid_command(4, 4, 1, 0.1, V(1, 1, 1)));
        tac_liquid_state row = *(const tac_liquid_state *)tac_row_at(world, TAC_KIND_LIQUID, 0);
        (*(spoilt ? &row.count : &row.grid.layers))++;
        tac_put_row(world, TAC_KIND_LIQUID, &row);
        assert_spoilt_medium_is_refused(world, spoilt ? "count" : "cells");
    }

    world = empty_world();
    apply(world, smoke_command(4, 4, 1, 0.1));
    tac_medium_at(world, 0).arrays[TAC_SMOKE_SWELL].count--;
    assert_spoilt_medium_is_refused(world, "swell");
}

TEST(a_bad_fluid_is_refused)
{
    tac_world *world = empty_world();
    assert_refused(world, smoke_command(1025, 4, 1, 0.1), TAC_ERROR_INVALID, "columns");
    assert_refused(world, smoke_command(4, 4, 1, 11), TAC_ERROR_INVALID, "spacing");
    assert_refused(world, liquid_command(4, 4, 1, 0.1, V(1, 0, 1)), TAC_ERROR_INVALID, "fill_to");
    tac_command backwards = liquid_command(4, 4, 1, 0.1, V(1, 0.5, 1));
    backwards.spawn_liquid.fill_from.y = TAC_ONE;
    assert_refused(world, backwards, TAC_ERROR_INVALID, "fill_to");
    const tac_command huge[] = {smoke_command(1024, 1024, 1024, 0.1),
                                liquid_command(100, 100, 100, 0.1, V(1, 1, 1)),
                                liquid_command(1024, 1024, 1024, 0.1, V(1, 1, 1))};
    for (uint32_t i = 0; i < COUNT(huge); i++)
        assert_int_equal(tac_world_apply(world, &huge[i], NULL, NULL), TAC_ERROR_LIMIT);
    assert_same_state(world, empty_world());
}

TEST(a_bad_inflow_is_refused)
{
    tac_world *world = empty_world();
    tac_id air = apply(world, smoke_command(4, 4, 1, 0.1));
    tac_command tap =
        inflow_command(apply(world, liquid_command(4, 4, 1, 0.1, V(1, 1, 1))), V(0, 0, 0), V(1, 1, 1));
    assert_refused(world, tap, TAC_ERROR_INVALID, "velocity");
    tap.set_inflow.smoke = TAC_ONE;
    assert_refused(world, tap, TAC_ERROR_INVALID, "smoke");
    tap.set_inflow.radius = TAC_ONE;
    assert_refused(world, tap, TAC_ERROR_INVALID, "radius");
    assert_refused(world, inflow_command(99, V(0, 0, 0), V(1, 1, 1)), TAC_ERROR_NOT_FOUND, "medium");
    tac_command remove = tac_command_default(TAC_REMOVE_INFLOW);
    remove.remove_inflow = (tac_remove_inflow){{air, NULL}, "source"};
    assert_refused(world, remove, TAC_ERROR_NOT_FOUND, "name");

    tac_command vent = inflow_command(air, V(0, 0, 0), V(1, 1, 1));
    char name[16];
    vent.set_inflow.name = name;
    for (int i = 0; i <= TAC_MAX_INFLOWS; i++) {
        snprintf(name, sizeof name, "vent %d", i % TAC_MAX_INFLOWS);
        apply(world, vent);
    }
    assert_loads(world);
    assert_refused(world, inflow_command(air, V(0, 0, 0), V(1, 1, 1)), TAC_ERROR_LIMIT, "name");
    tac_command despawn = tac_command_default(TAC_DESPAWN_MEDIUM);
    despawn.despawn_medium.medium.id = air;
    apply(world, despawn);
    assert_int_equal(row_count(world, TAC_KIND_INFLOW), 0);
}
