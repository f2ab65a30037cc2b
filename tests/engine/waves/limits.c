#include "engine/waves/ponds.h"
#include "waves/waves.h"

TEST(bad_waves_are_refused)
{
    tac_world *world = empty_world();
    assert_refused(world, pond_of(5000, 1, 1, 1), TAC_ERROR_LIMIT, "size");
    assert_refused(world, pond_of(1, 1, 0.01, 1000), TAC_ERROR_LIMIT, "spacing");
    tac_command command = pond_of(4000, 4000, 1, 1);
    assert_int_equal(tac_world_apply(world, &command, NULL, NULL), TAC_ERROR_LIMIT);
    command = pond_of(4, 4, 1, 1);
    command.spawn_waves.swell = TAC_ONE;
    assert_refused(world, command, TAC_ERROR_INVALID, "swell");
    command = tac_command_default(TAC_SET_EMITTER);
    command.set_emitter.medium.id = apply(world, pond_of(4, 4, 1, 1));
    assert_refused(world, command, TAC_ERROR_WRONG_TYPE, "medium");
}

/* Large enough that each parallel pass is split. */
static void build_regatta(tac_world *world)
{
    SPAWN(world, sphere(3), .type = TAC_STATIC, .at = V(4, -2, 0));
    tac_command command = pond_of(15, 14, 0.1, 3);
    command.spawn_waves.edges = TAC_EDGES_ABSORB;
    command.spawn_waves.swell = TAC_ONE / 4;
    apply(world, command);
    for (int i = 0; i < 20; i++)
        SPAWN(world, with_density(i % 2 ? cube(0.5) : capsule(0.2, 0.3), 400), .at = V(i % 5 - 7, 0.2, i - 9),
              .velocity = V(2, -1, 0), .spin = V(0, 1, 2));
}

TEST(waves_are_the_same_every_way)
{
    assert_same_every_way(build_regatta, 20);
}

TEST(the_fastest_waves_on_a_grid_stay_bounded)
{
    for (int variant = 0; variant < 4; variant++) {
        in_case("variant %d", variant);
        tac_world *world = empty_world();
        SPAWN(world, sphere(1), .type = TAC_STATIC, .at = V(0.6, -1, 0.6));
        tac_command command = undamped(pond_of(1.2, 1.2, 0.1, 3.599 * 3.599 / G));
        command.spawn_waves.smoothing = variant % 2 ? TAC_MAX_SMOOTHING : 0;
        command.spawn_waves.edges = (tac_wave_edges)(variant / 2);
        tac_id pond = apply(world, command);
        push_water(world, pond, V(-0.5, 0, -0.45), 0.1, V(0.1, 0, 0));
        step(world, 3000);
        assert_below(surface_of(world, pond).highest, 0.05);
    }
}

static real one_of(real a, real b)
{
    return one_in(2) ? a : b;
}

TEST(no_extreme_setting_leaves_the_format)
{
    const tac_variant *op = tac_schema_variant(tac_command_schema(), TAC_SPAWN_WAVES);
    for (int trial = 0; trial < 200; trial++) {
        in_case("trial %d", trial);
        tac_settings settings = weightless();
        settings.tick_rate = one_in(2) ? 10 : 240;
        settings.substeps = 12;
        tac_world *world = world_with(settings);
        tac_command command = tac_command_default(TAC_SPAWN_WAVES);
        for (const tac_field *field = op->fields; field < op->fields + op->field_count; field++)
            if (field->type == TAC_FIELD_NUMBER && !one_in(3))
                *(tac_fixed *)((char *)&command + field->offset) = one_in(2) ? field->min : field->max;
        command.spawn_waves.size[0] = command.spawn_waves.spacing * (one_in(2) ? 1 : 9);
        command.spawn_waves.size[1] = command.spawn_waves.spacing * 8;
        command.spawn_waves.edges = command.spawn_waves.swell > 0 ? TAC_EDGES_ABSORB : TAC_EDGES_REFLECT;
        tac_id pond = apply(world, command);
        real side = one_of(0.02, 55);
        real mass = one_of(0.001, 1e9);
        SPAWN(world, cube(side), .velocity = V(0, -one_of(0, 400), 0), .spin = V(1, 0, 2), .mass = mass);
        SPAWN(world, box(90, 90, 90), .type = TAC_KINEMATIC, .at = V(0, -200 * one_of(0, 1), 0),
              .spin = V(0, 1, 0));
        command = tac_command_default(TAC_SET_WORLD);
        command.set_world.gravity = vec3_of(V(0, one_in(4) ? 10 : one_of(-10000, -1e-9), 0));
        apply(world, command);
        push_water(world, pond, V(0, 0, 0), 500, V(500, -500, 500));
        step(world, 6);
        assert_loads(world);
        release_all();
    }
}

static tac_world *world_with_a_pond(void)
{
    tac_world *world = empty_world();
    tac_command command = pond_of(2, 2, 0.25, 2);
    command.spawn_waves.edges = TAC_EDGES_ABSORB;
    apply(world, command);
    SPAWN(world, cube(0.5), .mass = 50);
    return world;
}

TEST(a_saved_world_with_misfitting_waves_is_refused)
{
    tac_world *world = world_with_a_pond();
    tac_medium_at(world, 0).arrays[TAC_WAVE_DEPTHS].items[0] = 1;
    assert_spoilt_medium_is_refused(world, "depths");
    world = world_with_a_pond();
    tac_medium_at(world, 0).arrays[TAC_WAVE_OUTFLOWS].count--;
    assert_spoilt_medium_is_refused(world, "outflows");
    world = world_with_a_pond();
    tac_medium_at(world, 0).arrays[TAC_WAVE_DISPLACED].items[20] = -1;
    assert_spoilt_medium_is_refused(world, "displaced");
}

TEST(any_numbers_that_load_can_be_stepped)
{
    for (int trial = 0; trial < 30; trial++) {
        tac_world *world = world_with_a_pond();
        const tac_medium medium = tac_medium_at(world, 0);
        for (uint32_t number = 0; number < medium.rules->array_count; number++)
            for (uint32_t i = 0; i < medium.arrays[number].count; i++) {
                const tac_array_spec *spec = &medium.rules->arrays[number];
                int32_t *value = &medium.arrays[number].items[i];
                if (number != TAC_WAVE_DEPTHS || (*value > 0 && one_in(4)))
                    *value = one_in(2) ? spec->min + one_in(2) : spec->max;
            }
        tac_commit_medium(world, &medium, true);
        world = load(save(world));
        step(world, 3);
        assert_loads(world);
    }
}

/* Neither end of the dumbbell is in the pond, unless it is taken to have just come from the origin. */
TEST(a_pond_is_spawned_alike_in_a_world_that_has_just_been_loaded)
{
    tac_world *world = weightless_world();
    const tac_shape ends[] = {placed(sphere(0.5), V(-3, 0, 0), V(0, 0, 0)),
                              placed(sphere(0.5), V(3, 0, 0), V(0, 0, 0))};
    apply(world, spawn_command(ends, 2, (body_plan){.at = V(10, 0, 0), .velocity = V(0, 0, 1)}));
    step(world, 1);
    tac_world *loaded = load(save(world));
    tac_command pond = pond_of(2, 2, 0.25, 1);
    pond.spawn_waves.head.position = vec3_of(V(10, 0, 0));
    apply(world, pond);
    apply(loaded, pond);
    assert_same_state(world, loaded);
}
