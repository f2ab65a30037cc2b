/* Ropes, and the pins that hold them. */
#include "engine/deformables/forms.h"

static tac_command moving_pin(tac_id medium, uint32_t point, vec position)
{
    tac_command command = pin_command(medium, point, TAC_NO_ID);
    command.pin.position = vec3_of(position);
    return command;
}

TEST(a_rope_hangs_in_a_catenary)
{
    const real length = 4, parameter = 1;
    const real span = 2 * parameter * asinhl(length / 2 / parameter);
    const vec places[] = {V(0, 0, 0), V(900000, -900000, 900000)};
    for (uint32_t place = 0; place < COUNT(places); place++) {
        tac_world *world = empty_world();
        tac_command spawn = rope_command(places[place], length, 0.1);
        spawn.spawn_rope.bend_compliance = TAC_WHOLE(1000000000);
        spawn.spawn_rope.damping = TAC_WHOLE(4);
        pin_run(&spawn, 0, 1, 1);
        tac_id rope = apply(world, spawn);
        for (int tick = 1; tick <= 60; tick++) {
            apply(world,
                  moving_pin(rope, 40, plus(places[place], V(length + (span - length) * tick / 60, 0, 0))));
            step(world, 1);
        }
        step(world, 900);
        const picture seen = picture_of(world, rope);
        for (uint32_t i = 0; i <= 40; i++) {
            in_case("place %u, point %u", place, i);
            real arc = 0.1L * i - length / 2;
            vec exact = V(span / 2 + parameter * asinhl(arc / parameter),
                          hypotl(parameter, arc) - hypotl(parameter, length / 2), 0);
            assert_vec_near(minus(seen.points[i], places[place]), exact, length / 200);
        }
    }
}

TEST(a_free_rope_falls_as_a_body_does_at_any_tick_rate)
{
    const uint32_t rates[] = {10, 60, 240};
    for (uint32_t i = 0; i < COUNT(rates); i++) {
        tac_settings settings = tac_settings_default();
        settings.tick_rate = rates[i];
        tac_world *world = world_with(settings);
        tac_id rope = apply(world, rope_command(V(0, 0, 0), 1, 0.25));
        step(world, 5 * rates[i]);
        const picture seen = picture_of(world, rope);
        assert_vec_near(middle_of(&seen), V(0.5, -G * 25 / 2, 0), 0.1);
    }
}

static tac_id hang_crate(tac_world *world, tac_command spawn, real mass, tac_id *rope)
{
    spawn.spawn_rope.rotation = quat_of(V(0, 0, -PI / 2));
    pin_run(&spawn, 0, 1, 1);
    *rope = apply(world, spawn);
    tac_id crate = SPAWN(world, cube(0.2), .at = V(0, -2.2, 0), .mass = mass, .linear_damping = 3);
    apply(world, pin_command(*rope, 20, crate));
    return crate;
}

TEST(a_light_rope_bears_a_heavy_crate)
{
    const real masses[] = {0.05, 20, 5000};
    for (uint32_t i = 0; i < COUNT(masses); i++) {
        in_case("%Lg kg", masses[i]);
        tac_world *world = empty_world();
        tac_id rope;
        tac_id crate = hang_crate(world, rope_command(V(0, 0, 0), 2, 0.1), masses[i], &rope);
        step(world, 240);
        assert_vec_near(look(world, crate).at, V(0, -2.2, 0), 0.01);
    }
}

TEST(a_compliant_rope_stretches_by_hookes_law_at_any_substeps)
{
    const uint32_t substeps[] = {10, 20, 80};
    for (uint32_t i = 0; i < COUNT(substeps); i++) {
        in_case("%u substeps", substeps[i]);
        tac_world *world = empty_world();
        tac_command spawn = rope_command(V(0, 0, 0), 2, 0.1);
        spawn.spawn_rope.compliance = TAC_WHOLE(500);
        spawn.spawn_rope.bend_compliance = TAC_WHOLE(1000000000);
        spawn.spawn_rope.mass = fixed_of(0.42);
        spawn.spawn_rope.substeps = substeps[i];
        tac_id rope;
        tac_id crate = hang_crate(world, spawn, 2, &rope);
        step(world, 480);
        /* Each of the 20 edges bears the crate, and on average 10.5 of the 21 points. */
        assert_near((-2.2 - look(world, crate).at.y) / (20 * 500e-6 * (2 + 0.21) * G), 1, 0.02);
    }
}

TEST(a_crate_on_a_rope_swings_with_a_pendulums_period)
{
    tac_world *world = empty_world();
    tac_command spawn = rope_command(V(0, 0, 0), 2, 0.1);
    spawn.spawn_rope.rotation = quat_of(V(0, 0, -PI / 2));
    pin_run(&spawn, 0, 1, 1);
    tac_id rope = apply(world, spawn);
    tac_id bob = SPAWN(world, filtered(sphere(0.1), (tac_filtering){.ignore = NAMES("all")}),
                       .at = V(0, -2, 0), .mass = 100, .velocity = V(0.5, 0, 0));
    apply(world, pin_command(rope, 20, bob));
    int swings = 0, ticks = 0;
    for (real before = 0; swings < 3 && ticks < 1000; ticks++) {
        step(world, 1);
        swings += before < 0 && look(world, bob).at.x >= 0;
        before = look(world, bob).at.x;
    }
    assert_near(ticks / 180.0L / (2 * PI * sqrtl(2 / G)), 1, 0.01);
    assert_near(look(world, bob).velocity.x, 0.5, 0.025);
}

TEST(a_rope_tows_one_body_behind_another_and_keeps_their_momentum)
{
    tac_world *world = weightless_world();
    tac_id rope = apply(world, rope_command(V(0, 0, 0), 2, 0.1));
    tac_id barge = SPAWN(world, cube(1), .at = V(-0.6, 0, 0), .mass = 300);
    tac_id tug = SPAWN(world, cube(1), .at = V(2.6, 0, 0), .mass = 100);
    apply(world, pin_command(rope, 0, barge));
    apply(world, pin_command(rope, 20, tug));
    apply(world, force_command(tug, V(400.4, 0, 0), 120));
    step(world, 120);
    assert_near(look(world, barge).velocity.x, 2, 0.02);
    assert_near(look(world, tug).at.x - look(world, barge).at.x, 3.2, 0.01);
}

TEST(a_pin_goes_with_its_holder_or_by_its_key_and_the_crate_then_falls)
{
    tac_world *world = empty_world();
    tac_id rope;
    tac_id crate = hang_crate(world, rope_command(V(0, 0, 0), 2, 0.1), 10, &rope);
    tac_command grab = pin_command(rope, TAC_NO_POINT, TAC_NO_ID);
    grab.pin.key = "hand";
    assert_refused(world, grab, TAC_ERROR_NOT_FOUND, "key");
    grab.pin.nearest_to = vec3_of(V(0.3, -1.02, 0));
    apply(world, grab);
    grab.pin.nearest_to.x = TAC_ABSENT;
    grab.pin.position = vec3_of(V(0.5, -0.5, 0));
    apply(world, grab);
    step(world, 300);
    assert_vec_near(picture_of(world, rope).points[10], V(0.5, -0.5, 0), 1e-6);
    assert_vec_near(look(world, crate).at, V(0.5, -1.7, 0), 0.03);

    tac_command release = tac_command_default(TAC_UNPIN);
    release.unpin.medium.id = rope;
    release.unpin.key = "hand";
    apply(world, release);
    assert_refused(world, release, TAC_ERROR_NOT_FOUND, "key");
    step(world, 300);
    assert_vec_near(look(world, crate).at, V(0, -2.2, 0), 0.03);

    apply(world, command_on(TAC_DESPAWN, crate));
    assert_same_state(world, load(save(world)));
    step(world, 1);
    release.unpin = (tac_unpin){{rope, NULL}, 20, NULL};
    assert_refused(world, release, TAC_ERROR_NOT_FOUND, "point");
    release.unpin.point = TAC_NO_POINT;
    apply(world, release);
    step(world, 60);
    assert_near(picture_of(world, rope).points[0].y, -G / 2, 0.1);
}

TEST(a_rope_tears_under_too_heavy_a_crate_and_not_under_a_lighter)
{
    for (uint32_t mass = 1; mass <= 8; mass *= 8) {
        tac_world *world = empty_world();
        tac_command spawn = rope_command(V(0, 0, 0), 2, 0.1);
        spawn.spawn_rope.compliance = TAC_WHOLE(500);
        spawn.spawn_rope.tear = fixed_of(0.2); /* at 40 N */
        tac_id rope;
        tac_id crate = hang_crate(world, spawn, mass, &rope);
        step(world, 120);
        const picture seen = picture_of(world, rope);
        assert_that((seen.info.face_count < 20) == (mass == 8) && (seen.info.revision > 0) == (mass == 8));
        assert_that((look(world, crate).at.y < -4) == (mass == 8));
    }
}

TEST(a_rope_hangs_over_a_rail_that_is_thinner_than_its_gaps)
{
    tac_world *world = empty_world();
    SPAWN(world, box(0.01, 0.01, 3), .type = TAC_STATIC, .at = V(0, 0, 1));
    tac_command spawn = rope_command(V(-1.1, 0.2, 0), 2.2, 0.2);
    spawn.spawn_rope.radius = fixed_of(0.01);
    spawn.spawn_rope.damping = TAC_WHOLE(4);
    spawn.spawn_rope.bend_compliance = TAC_WHOLE(1000000000);
    tac_id rope = apply(world, spawn);
    step(world, 180);
    const picture seen = picture_of(world, rope);
    assert_near(real_of(seen.info.high.y), 0.05, 0.1);
    assert_below(real_of(seen.info.low.y), -0.9);
}

TEST(the_heaviest_rope_and_its_holder_keep_their_momentum)
{
    tac_world *world = weightless_world();
    tac_command spawn = rope_command(V(1, 0, 0), 1, 1);
    spawn.spawn_rope.mass = TAC_WHOLE(10000000);
    spawn.spawn_rope.damping = 0;
    tac_id rope = apply(world, spawn);
    tac_id tug = SPAWN(world, sphere(0.1), .mass = 9e7, .velocity = V(-1, 0, 0));
    apply(world, pin_command(rope, 0, tug));
    step(world, 60);
    const picture before = picture_of(world, rope);
    step(world, 1);
    const picture after = picture_of(world, rope);
    real rope_speed = 60 * (middle_of(&after).x - middle_of(&before).x);
    assert_near(0.9L * look(world, tug).velocity.x + 0.1L * rope_speed, -0.9, 0.001);
}
