#include "engine/particles/clouds.h"
#include "particles/particles.h"

#define NOWHERE V(0, 0, 0)
#define RADIUS 0.05L

static tac_command grains(uint32_t count, vec at, vec half_extents)
{
    tac_command command = burst_of(count, at, half_extents, NOWHERE);
    command.spawn_particles.self_collision = true;
    return command;
}

static void add_pit(tac_world *world, real half_width)
{
    const vec turns[] = {V(0, 0, 0), V(0, 0, PI / 2), V(0, 0, -PI / 2), V(PI / 2, 0, 0), V(-PI / 2, 0, 0)};
    for (uint32_t i = 0; i < COUNT(turns); i++)
        SPAWN(world, plane(), .type = TAC_STATIC, .turn = turns[i],
              .at = to_parent(turned_by(turns[i]), V(0, i > 0 ? -half_width : 0, 0)));
}

/* By brute force, so that a pair which the hash misses shows. */
static real least_distance(const cloud *seen)
{
    double least_square = 1e9;
    for (uint32_t i = 0; i < seen->living; i++)
        for (uint32_t k = 0; k < i; k++)
            if (fabsl(seen->at[i].x - seen->at[k].x) < 2.5 * RADIUS) {
                vec apart = minus(seen->at[i], seen->at[k]);
                least_square = fmin(least_square, (double)inner(apart, apart));
            }
    return sqrt(least_square);
}

TEST(two_particles_that_meet_head_on_share_their_momentum)
{
    for (int trial = 0; trial < 40; trial++) {
        vec way = random_direction();
        vec start = random_vec(3);
        tac_world *world = weightless_world();
        tac_command command = grains(1, NOWHERE, NOWHERE);
        command.spawn_particles.capacity = 2;
        command.spawn_particles.emission.velocity = vec3_of(start);
        tac_id pair = apply(world, command);
        step(world, 60);
        command = tac_command_default(TAC_SET_EMITTER);
        command.set_emitter.medium.id = pair;
        command.set_emitter.position = vec3_of(minus(start, way));
        command.set_emitter.emission.velocity = vec3_of(plus(start, times(way, 4)));
        command.set_emitter.emission.burst = 1;
        apply(world, command);
        step(world, 30);
        const cloud seen = cloud_of(world, pair);
        assert_between(inner(minus(seen.at[0], seen.at[1]), way), 0.09, 0.2);
        assert_vec_near(velocity_in_next_tick(world, pair), plus(start, times(way, 2)), 1e-3);
    }
}

/* Loose random packings of spheres fill 55 to 64% of their room, and walls this near loosen them further. */
TEST(grains_settle_in_a_pit_to_a_random_packing)
{
    tac_world *world = empty_world();
    add_pit(world, 0.6);
    tac_id sand = apply(world, grains(1500, V(0, 1.5, 0), V(0.55, 1.4, 0.55)));
    const cloud born = cloud_of(world, sand);
    assert_above(least_distance(&born), 2 * RADIUS - 1e-5);
    step(world, 300);
    const cloud seen = cloud_of(world, sand);
    assert_between(1500 * 4 * PI / 3 * powl(RADIUS, 3) / (1.2L * 1.2L * 2 * seen.mean.y), 0.5, 0.64);
    assert_above(least_distance(&seen), 2 * RADIUS * 0.9);
    assert_above(seen.low.y, RADIUS - 1e-3);
    assert_below(top_speed_in_next_tick(world, sand), 0.005);
}

static tac_id pour(tac_world *world, real friction)
{
    tac_command command = grains(0, V(0, 1.2, 0), V(0.15, 0, 0.15));
    command.spawn_particles.emission.velocity = vec3_of(V(0, -3, 0));
    command.spawn_particles.emission.rate = TAC_WHOLE(200);
    command.spawn_particles.capacity = 800;
    command.spawn_particles.self_friction = fixed_of(friction);
    return apply(world, command);
}

TEST(a_poured_heap_stands_by_friction_and_does_not_creep)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id rough = pour(world, 0.2);
    tac_id smooth = pour(world, 0);
    step(world, 420);
    const cloud heap = cloud_of(world, rough);
    assert_between(heap.high.y, 0.4, 1);
    assert_below(cloud_of(world, smooth).mean.y, cloud_of(world, rough).mean.y * 0.75);
    step(world, 300);
    assert_near(cloud_of(world, rough).mean.y, heap.mean.y, 1e-3);
}

TEST(a_heap_on_triangles_settles_alike_anywhere_and_at_any_tick_rate)
{
    real usual = 0;
    for (uint32_t tick_rate = 60, trial = 0; trial < 3; tick_rate = trial++ == 0 ? 10 : 240) {
        in_case("%u Hz", tick_rate);
        vec at = times(V(999000, -999000, 999000), trial > 0);
        tac_settings settings = tac_settings_default();
        settings.tick_rate = tick_rate;
        settings.substeps = 12;
        tac_world *world = world_with(settings);
        SPAWN(world, level_field(9, 9, 0.5), .type = TAC_STATIC, .at = plus(at, V(-2, 0, -2)));
        tac_id sand = apply(world, grains(200, plus(at, V(0, 0.4, 0)), V(0.34, 0.34, 0.34)));
        step(world, 2 * tick_rate);
        const cloud heap = cloud_of(world, sand);
        usual = trial == 0 ? heap.mean.y : usual;
        assert_near(heap.low.y - at.y, RADIUS, 1e-3);
        assert_near(heap.mean.y - at.y, usual, 0.2 * usual);
        assert_below(top_speed_in_next_tick(world, sand) * tick_rate / 60, 0.005);
    }
}

TEST(a_bed_of_grains_bears_a_crate)
{
    tac_world *world = empty_world();
    add_pit(world, 0.6);
    apply(world, grains(700, V(0, 0.7, 0), V(0.55, 0.6, 0.55)));
    tac_id crate = SPAWN(world, box(0.3, 0.2, 0.3), .at = V(0, 1.6, 0), .mass = 70);
    step(world, 240);
    assert_between(look(world, crate).at.y - 0.2, 0.3, 0.6);
    assert_below(norm(look(world, crate).velocity), 0.03);
}

TEST(grains_that_are_born_on_one_spot_part_gently)
{
    tac_world *world = weightless_world();
    tac_id clump = apply(world, grains(300, NOWHERE, NOWHERE));
    for (int second = 0; second < 3; second++) {
        assert_below(top_speed_in_next_tick(world, clump), 10);
        step(world, 60);
    }
    const cloud seen = cloud_of(world, clump);
    assert_above(least_distance(&seen), 2 * RADIUS * 0.95);
}

/* Large enough that each parallel pass is split. */
static void build_stirred_pit(tac_world *world)
{
    add_pit(world, 2);
    SPAWN(world, box(1, 0.3, 0.1), .type = TAC_KINEMATIC, .at = V(0, 0.3, 0), .spin = V(0, 2, 0));
    SPAWN(world, cube(0.5), .at = V(1, 0.6, 1), .velocity = V(0, -3, 0), .mass = 20);
    tac_command command = grains(5000, V(0, 0.25, 0), V(1.9, 0.2, 1.9));
    command.spawn_particles.emission.velocity = vec3_of(V(0, -2, 0));
    command.spawn_particles.emission.rate = TAC_WHOLE(900);
    command.spawn_particles.emission.lifetime = TAC_ONE / 2;
    command.spawn_particles.emission.lifetime_spread = TAC_ONE;
    command.spawn_particles.restitution = TAC_ONE / 2;
    apply(world, command);
    command = tac_command_default(TAC_SET_FIELD);
    command.set_field.name = "air";
    command.set_field.type = TAC_DRAG;
    apply(world, command);
}

TEST(particles_are_the_same_every_way)
{
    assert_same_every_way(build_stirred_pit, 12);
}

static tac_fixed either_end(const tac_field *field)
{
    return one_in(2) ? field->min : field->max;
}

TEST(no_extreme_setting_leaves_the_format)
{
    const tac_variant *op = tac_schema_variant(tac_command_schema(), TAC_SPAWN_PARTICLES);
    for (int trial = 0; trial < 150; trial++) {
        in_case("trial %d", trial);
        tac_settings settings = tac_settings_default();
        settings.tick_rate = one_in(2) ? 10 : 240;
        settings.substeps = 12;
        settings.gravity = vec3_of(V(0, one_in(2) ? -10000 : -10, 0));
        tac_world *world = grounded_world(settings);
        SPAWN(world, cube(one_in(2) ? 0.02 : 50), .velocity = V(0, 400, 0), .spin = V(9, 0, 0),
              .mass = one_in(2) ? 0.001 : 1e8);
        tac_command command = grains(20, NOWHERE, NOWHERE);
        for (const tac_field *field = op->fields + 8; field < op->fields + op->field_count; field++) {
            int parts = field->type == TAC_FIELD_VECTOR ? 3 : field->type == TAC_FIELD_NUMBER;
            for (int k = one_in(2) ? parts : 0; k < parts; k++)
                ((tac_fixed *)((char *)&command + field->offset))[k] = either_end(field);
        }
        command.spawn_particles.capacity = 40;
        command.spawn_particles.recycle = one_in(2);
        command.spawn_particles.self_collision = !one_in(4);
        command.spawn_particles.substeps = one_in(8) ? 32 : 1;
        apply(world, command);
        step(world, 6);
        assert_loads(world);
        release_all();
    }
}

static tac_world *world_with_a_heap(void)
{
    tac_world *world = grounded_world(tac_settings_default());
    apply(world, grains(30, V(0, 0.1, 0), NOWHERE));
    step(world, 2);
    assert_that(tac_medium_at(world, 0).arrays[TAC_PARTICLE_CONTACTS].count > 0);
    return world;
}

TEST(a_saved_world_with_misfitting_particles_is_refused)
{
    tac_world *world = world_with_a_heap();
    tac_medium_at(world, 0).arrays[TAC_PARTICLE_CONTACTS].items[1] = 30;
    assert_spoilt_medium_is_refused(world, "contacts");
    world = world_with_a_heap();
    tac_medium_at(world, 0).arrays[TAC_PARTICLE_VELOCITIES].count--;
    assert_spoilt_medium_is_refused(world, "velocities");
    world = world_with_a_heap();
    tac_medium_at(world, 0).arrays[TAC_PARTICLE_PLACES].items[0] = INT32_MIN;
    assert_spoilt_medium_is_refused(world, "places");
}

TEST(any_numbers_that_load_can_be_stepped)
{
    for (int trial = 0; trial < 30; trial++) {
        tac_world *world = world_with_a_heap();
        const tac_medium medium = tac_medium_at(world, 0);
        for (uint32_t number = (uint32_t)trial % 2; number < medium.rules->array_count; number++)
            for (uint32_t i = 0; i < medium.arrays[number].count; i++) {
                const tac_array_spec *spec = &medium.rules->arrays[number];
                int32_t *value = &medium.arrays[number].items[i];
                if (number == TAC_PARTICLE_CONTACTS && i % TAC_CONTACT_NUMBERS < 2)
                    *value = one_in(4) ? (int32_t)random_below(30) : *value;
                else if (one_in(3))
                    *value = one_in(2) ? spec->min : spec->max;
            }
        tac_commit_medium(world, &medium, true);
        world = load(save(world));
        step(world, 3);
        assert_loads(world);
    }
}
