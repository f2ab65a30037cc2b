#include "engine/particles/clouds.h"

#define NOWHERE V(0, 0, 0)

static tac_command stream_of(real rate, real lifetime)
{
    tac_command command = burst_of(0, NOWHERE, NOWHERE, V(3, 0, 0));
    command.spawn_particles.emission.rate = fixed_of(rate);
    command.spawn_particles.emission.lifetime = fixed_of(lifetime);
    return command;
}

static tac_command change_of(tac_id medium)
{
    tac_command command = tac_command_default(TAC_SET_EMITTER);
    command.set_emitter.medium.id = medium;
    return command;
}

TEST(a_rate_is_kept_exactly_and_a_stream_is_evenly_spaced)
{
    for (uint32_t tick_rate = 10; tick_rate <= 240; tick_rate += 115) {
        tac_settings settings = weightless();
        settings.tick_rate = tick_rate;
        settings.substeps = 12;
        tac_world *world = world_with(settings);
        tac_id slow = apply(world, stream_of(2.5, 0));
        tac_id fast = apply(world, stream_of(3 * tick_rate, 0));
        step(world, 2 * tick_rate);
        assert_int_equal(cloud_of(world, slow).count, 5);
        const cloud seen = cloud_of(world, fast);
        assert_int_equal(seen.count, 6 * tick_rate);
        for (uint32_t i = 1; i < seen.count; i++)
            assert_near(seen.at[i - 1].x - seen.at[i].x, 1.0L / tick_rate, 1e-5);
    }
}

TEST(lifetimes_spread_evenly_and_particles_leave_from_the_start)
{
    tac_world *world = weightless_world();
    tac_command command = burst_of(2000, NOWHERE, V(1, 1, 1), NOWHERE);
    command.spawn_particles.emission.lifetime = TAC_ONE;
    command.spawn_particles.emission.lifetime_spread = TAC_ONE / 2;
    tac_id sparks = apply(world, command);
    const cloud born = cloud_of(world, sparks);
    for (uint32_t tick = 5; tick <= 95; tick += 5) {
        step(world, 5);
        const cloud seen = cloud_of(world, sparks);
        assert_near(seen.living / 2000.0L, fminl(1, fmaxl(0, 1.5L - tick / 60.0L)), 0.04);
        assert_int_equal(seen.gone + seen.count, 2000);
        if (seen.count > 0)
            assert_vec_near(seen.at[0], born.at[seen.gone], 0);
    }
    assert_int_equal(cloud_of(world, sparks).count, 0);
}

TEST(a_full_emitter_waits_or_recycles_and_the_usual_capacity_never_fills)
{
    tac_world *world = weightless_world();
    tac_command command = stream_of(600, 0);
    command.spawn_particles.capacity = 25;
    tac_id waits = apply(world, command);
    command.spawn_particles.recycle = true;
    tac_id recycles = apply(world, command);
    command = stream_of(600, 0.3);
    command.spawn_particles.emission.lifetime_spread = TAC_ONE;
    tac_id roomy = apply(world, command);
    step(world, 60);
    assert_int_equal(cloud_of(world, waits).count + cloud_of(world, waits).gone, 25);
    assert_int_equal(cloud_of(world, recycles).count, 25);
    assert_int_equal(cloud_of(world, recycles).gone, 575);
    assert_int_equal(cloud_of(world, roomy).count + cloud_of(world, roomy).gone, 600);
}

TEST(a_spread_fills_its_cone_evenly_and_follows_the_seed)
{
    tac_world *world = weightless_world();
    tac_command command = burst_of(4000, NOWHERE, NOWHERE, V(36, 0, 48));
    command.spawn_particles.emission.spread = TAC_ONE;
    command.spawn_particles.emission.speed_spread = TAC_ONE / 4;
    const tac_id twins[] = {apply(world, command), apply(world, command)};
    command.spawn_particles.seed = 1;
    tac_id other = apply(world, command);
    step(world, 1);
    const cloud seen = cloud_of(world, twins[0]);
    uint32_t inner_half = 0;
    for (uint32_t i = 0; i < seen.count; i++) {
        real angle = acosl(inner(unit(seen.at[i]), V(0.6, 0, 0.8)));
        assert_below(angle, 1.0001);
        assert_between(norm(seen.at[i]), 0.7499, 1.2501);
        inner_half += angle < 0.5;
    }
    assert_near(inner_half / 4000.0L, (1 - cosl(0.5)) / (1 - cosl(1)), 0.025);
    assert_vec_near(seen.mean, times(V(0.6, 0, 0.8), (1 + cosl(1)) / 2), 0.025);
    assert_vec_near(cloud_of(world, twins[1]).mean, seen.mean, 0);
    assert_above(norm(minus(cloud_of(world, other).at[0], seen.at[0])), 0.01);
}

TEST(a_carried_emitter_follows_its_body_for_kilometres_and_stops_with_it)
{
    tac_world *world = weightless_world();
    tac_id rocket = SPAWN(world, sphere(0.5), .turn = V(0, 0, PI / 2), .velocity = V(400, 0, 0));
    tac_command command = stream_of(60, 0.5);
    command.spawn_particles.head.position = vec3_of(V(2, 0, 0));
    command.spawn_particles.emission.carrier.id = rocket;
    tac_id trail = apply(world, command);
    step(world, 300);
    const cloud seen = cloud_of(world, trail);
    assert_int_equal(seen.living, 29);
    for (uint32_t i = 0; i < seen.living; i++)
        assert_vec_near(seen.at[i], V(2000, 2 + 3 * (seen.living - i) / 60.0L, 0), 1e-3);
    tac_world *detached = load(save(world));
    command = change_of(trail);
    command.set_emitter.detach = true;
    apply(detached, command);
    step(detached, 40);
    assert_vec_near(cloud_of(detached, trail).mean, V(2000, 2.75, 0), 1e-3);
    apply(world, command_on(TAC_DESPAWN, rocket));
    assert_loads(world);
    step(world, 30);
    assert_int_equal(cloud_of(world, trail).count, 0);
}

TEST(set_emitter_changes_only_what_it_gives)
{
    tac_world *world = weightless_world();
    tac_id medium = apply(world, stream_of(0, 0));
    tac_command command = change_of(medium);
    command.set_emitter.position = vec3_of(V(0, 5000, 0));
    command.set_emitter.emission.burst = 7;
    apply(world, command);
    step(world, 60);
    assert_int_equal(cloud_of(world, medium).count, 7);
    assert_vec_near(cloud_of(world, medium).mean, V(3, 5000, 0), 1e-4);
}

TEST(bad_emitters_are_refused)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_command command = burst_of(10, NOWHERE, NOWHERE, NOWHERE);
    command.spawn_particles.capacity = 9;
    assert_refused(world, command, TAC_ERROR_LIMIT, "burst");
    assert_refused(world, stream_of(1e6, 1e3), TAC_ERROR_LIMIT, "capacity");
    command.spawn_particles.capacity = (1 << 20) + 1;
    assert_int_equal(tac_world_apply(world, &command, NULL, NULL), TAC_ERROR_LIMIT);
    command.spawn_particles.capacity = 10;
    command.spawn_particles.emission.carrier.name = "nobody";
    assert_refused(world, command, TAC_ERROR_NOT_FOUND, "carrier");
    assert_refused(world, change_of(77), TAC_ERROR_NOT_FOUND, "medium");
    command = change_of(apply(world, stream_of(1, 1)));
    command.set_emitter.emission.carrier.id = 99;
    command.set_emitter.emission.burst = 1;
    assert_refused(world, command, TAC_ERROR_NOT_FOUND, "carrier");
    command.set_emitter.detach = true;
    assert_refused(world, command, TAC_ERROR_INVALID, "detach");
}
