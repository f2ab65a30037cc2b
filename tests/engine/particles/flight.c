#include "engine/particles/clouds.h"

#define NOWHERE V(0, 0, 0)

static tac_command field_of(tac_effect type)
{
    tac_command command = tac_command_default(TAC_SET_FIELD);
    command.set_field.name = "field";
    command.set_field.type = type;
    return command;
}

/* Semi-implicit Euler falls ahead by half a step of speed. */
TEST(a_particle_follows_a_parabola_anywhere)
{
    for (int side = -1; side <= 1; side++) {
        vec start = times(V(999000, 999000, -999000), side);
        tac_world *world = empty_world();
        tac_id shot = apply(world, burst_of(1, start, NOWHERE, V(3, 10, -4)));
        step(world, 120);
        assert_vec_near(minus(cloud_of(world, shot).mean, start), V(6, 20 - G * (2 + 1 / 60.0L), -8), 2e-4);
    }
}

TEST(a_light_particle_reaches_its_terminal_speed_in_the_wind)
{
    for (int in_region = 0; in_region < 2; in_region++) {
        tac_world *world = empty_world();
        tac_command wind = field_of(TAC_WIND);
        wind.set_field.velocity = vec3_of(V(5, 0, 0));
        wind.set_field.radius = in_region ? TAC_WHOLE(500) : TAC_ABSENT;
        apply(world, wind);
        tac_command command = burst_of(1, NOWHERE, NOWHERE, NOWHERE);
        command.spawn_particles.density = TAC_WHOLE(10);
        tac_id fluff = apply(world, command);
        step(world, 300);
        assert_vec_near(velocity_in_next_tick(world, fluff), V(5, -sqrtl(8 * 0.05L * 10 * G / (3 * 1.2L)), 0),
                        2e-3);
    }
}

TEST(damping_takes_speed_away_exponentially)
{
    tac_world *world = weightless_world();
    tac_command command = burst_of(1, NOWHERE, NOWHERE, V(10, 0, 0));
    command.spawn_particles.linear_damping = TAC_WHOLE(2);
    tac_id slowed = apply(world, command);
    step(world, 59);
    assert_near(velocity_in_next_tick(world, slowed).x, 10 * expl(-2), 1e-3);
}

TEST(a_light_particle_rises_to_the_surface_of_water)
{
    tac_world *world = empty_world();
    apply(world, field_of(TAC_WATER));
    tac_command command = burst_of(1, V(0, -1, 0), NOWHERE, NOWHERE);
    tac_id neutral = apply(world, command);
    command.spawn_particles.density = TAC_WHOLE(500);
    tac_id cork = apply(world, command);
    step(world, 600);
    assert_near(cloud_of(world, neutral).mean.y, -1, 1e-6);
    assert_near(cloud_of(world, cork).mean.y, 0, 0.02);
}

TEST(a_particle_keeps_a_circular_orbit)
{
    tac_world *world = weightless_world();
    tac_command planet = field_of(TAC_POINT_GRAVITY);
    planet.set_field.acceleration = TAC_WHOLE(10);
    planet.set_field.at_distance = TAC_WHOLE(10);
    apply(world, planet);
    tac_id moon = apply(world, burst_of(1, V(10, 0, 0), NOWHERE, V(0, 0, 10)));
    step(world, 377);
    assert_vec_near(cloud_of(world, moon).mean, V(10, 0, 0), 0.02);
}

TEST(pushes_and_blasts_fall_off_with_distance)
{
    tac_world *world = weightless_world();
    tac_id dust = apply(world, burst_of(1, V(1, 0, 0), NOWHERE, NOWHERE));
    tac_command blast = tac_command_default(TAC_EXPLODE);
    blast.explode = (tac_explode){{0, 0, 0}, TAC_WHOLE(4), 0, TAC_WHOLE(8)};
    apply(world, blast);
    tac_command push = tac_command_default(TAC_PUSH_MEDIUM);
    push.push_medium.medium.id = dust;
    push.push_medium.velocity = vec3_of(V(0, 2, 0));
    apply(world, push);
    assert_vec_near(velocity_in_next_tick(world, dust), V(6, 2, 0), 1e-4);
}

TEST(a_particle_that_strays_a_kilometre_goes)
{
    tac_world *world = weightless_world();
    tac_id shot = apply(world, burst_of(1, NOWHERE, NOWHERE, V(-480, 0, 0)));
    step(world, 124);
    assert_int_equal(cloud_of(world, shot).living, 1);
    step(world, 2);
    assert_int_equal(cloud_of(world, shot).gone, 1);
}
