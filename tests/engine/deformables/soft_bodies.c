/* Soft bodies: volume, compliance, skins, and what they do to rigid bodies. */
#include "engine/deformables/forms.h"

TEST(a_soft_body_that_is_squashed_flat_recovers_its_volume)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_command spawn = jelly_command(V(0, 0.26, 0), V(0.25, 0.25, 0.25), 0.1);
    spawn.spawn_soft_body.mass = TAC_WHOLE(10);
    spawn.spawn_soft_body.radius = fixed_of(0.001);
    tac_id jelly = apply(world, spawn);
    picture seen = picture_of(world, jelly);
    assert_near(volume_of(&seen), 0.125, 1e-6);
    tac_id press =
        SPAWN(world, box(3, 0.5, 3), .type = TAC_KINEMATIC, .at = V(0, 1.102, 0), .velocity = V(0, -0.6, 0));
    step(world, 60);
    seen = picture_of(world, jelly);
    assert_below(real_of(seen.info.high.y - seen.info.low.y), 0.01);
    assert_below(fabsl(volume_of(&seen)), 0.125 / 20);

    apply(world, command_on(TAC_DESPAWN, press));
    step(world, 240);
    seen = picture_of(world, jelly);
    assert_near(volume_of(&seen) / 0.125, 1, 0.02);
}

/* Of the free end of a beam of 1 m, 11 by 3 by 3 points. */
static real sag_of_beam(real compliance, uint32_t substeps)
{
    tac_world *world = empty_world();
    tac_command spawn = jelly_command(V(0.5, 0, 0), V(0.5, 0.1, 0.1), 0.1);
    spawn.spawn_soft_body.mass = TAC_WHOLE(10);
    spawn.spawn_soft_body.compliance = fixed_of(compliance);
    spawn.spawn_soft_body.volume_compliance = fixed_of(compliance / 10);
    spawn.spawn_soft_body.damping = TAC_WHOLE(30);
    spawn.spawn_soft_body.substeps = substeps;
    pin_run(&spawn, 0, 9, 11);
    tac_id beam = apply(world, spawn);
    step(world, 300);
    return -picture_of(world, beam).points[4 * 11 + 10].y;
}

TEST(a_compliant_beam_sags_the_same_at_5_and_20_substeps_and_in_proportion_to_its_compliance)
{
    real sag = sag_of_beam(200, 20);
    assert_between(sag, 0.05, 0.5);
    assert_near(sag_of_beam(200, 5) / sag, 1, 0.05);
    assert_near(sag_of_beam(50, 20) / sag_of_beam(25, 20), 2, 0.05);
}

TEST(a_soft_body_and_a_ball_that_collide_keep_their_momentum)
{
    tac_world *world = weightless_world();
    tac_command spawn = jelly_command(V(0, 0, 0), V(0.3, 0.3, 0.3), 0.15);
    spawn.spawn_soft_body.mass = TAC_WHOLE(30);
    tac_id jelly = apply(world, spawn);
    tac_id ball = SPAWN(world, sphere(0.25), .at = V(-1, 0.05, 0), .mass = 10, .velocity = V(4, 0, 0));
    step(world, 120);
    const picture seen = picture_of(world, jelly);
    assert_below(look(world, ball).velocity.x, 1);
    vec centre = times(plus(times(middle_of(&seen), 30), times(look(world, ball).at, 10)), 1 / 40.0L);
    assert_vec_near(centre, V(-0.25 + 2, 0.0125, 0), 0.01);
}

TEST(a_crate_rests_on_a_soft_body_and_a_soft_body_on_a_light_crate)
{
    for (int crate_on_top = 0; crate_on_top < 2; crate_on_top++) {
        in_case("crate on top: %d", crate_on_top);
        tac_world *world = grounded_world(tac_settings_default());
        tac_command spawn = jelly_command(V(0, crate_on_top ? 0.21 : 0.62, 0), V(0.3, 0.2, 0.3), 0.1);
        spawn.spawn_soft_body.mass = TAC_WHOLE(50);
        tac_id jelly = apply(world, spawn);
        real half = crate_on_top ? 0.2 : 0.4;
        tac_id crate = SPAWN(world, box(half, 0.2, half), .at = V(0, crate_on_top ? 0.62 : 0.2, 0),
                             .mass = crate_on_top ? 20 : 2);
        step(world, 300);
        const picture seen = picture_of(world, jelly);
        assert_vec_near(look(world, crate).at, V(0, crate_on_top ? 0.6 : 0.2, 0), 0.015);
        assert_vec_near(middle_of(&seen), V(0, crate_on_top ? 0.2 : 0.6, 0), 0.015);
        assert_below(norm(look(world, crate).velocity), 0.03);
    }
}

TEST(a_soft_body_wakes_and_shoves_a_sleeping_crate)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_id crate = SPAWN(world, cube(0.5), .at = V(1, 0.25, 0), .mass = 5);
    step(world, 90);
    assert_that(look(world, crate).asleep);
    tac_command spawn = jelly_command(V(0, 0.3, 0), V(0.2, 0.2, 0.2), 0.1);
    spawn.spawn_soft_body.velocity = vec3_of(V(5, 0, 0));
    apply(world, spawn);
    step(world, 90);
    assert_above(look(world, crate).at.x, 1.5);
}

TEST(a_soft_body_floats_at_its_densitys_depth)
{
    tac_world *world = empty_world();
    tac_command water = tac_command_default(TAC_SET_FIELD);
    water.set_field.name = "sea";
    water.set_field.type = TAC_WATER;
    apply(world, water);
    tac_command spawn = jelly_command(V(0, -1, 0), V(0.6, 0.2, 0.6), 0.1333);
    spawn.spawn_soft_body.mass = fixed_of(1.2 * 0.4 * 1.2 * 500);
    tac_id raft = apply(world, spawn);
    step(world, 240);
    const picture seen = picture_of(world, raft);
    assert_near(middle_of(&seen).y, 0, 0.07);
}

TEST(a_skin_starts_where_it_was_given_and_follows_its_tetrahedra)
{
    tac_vec3 skin[60];
    uint32_t triangles[60];
    for (uint32_t i = 0; i < COUNT(skin); i++) {
        skin[i] = vec3_of(random_vec(0.33));
        triangles[i] = i;
    }
    tac_world *world = weightless_world();
    const vec turn = V(0.3, -1, 2), at = V(5, 6, 7);
    tac_command spawn = jelly_command(at, V(0.3, 0.3, 0.3), 0.2);
    spawn.spawn_soft_body.rotation = quat_of(turn);
    spawn.spawn_soft_body.velocity = vec3_of(V(1, 0, 0));
    spawn.spawn_soft_body.skin = skin;
    spawn.spawn_soft_body.skin_count = COUNT(skin);
    spawn.spawn_soft_body.skin_triangles = triangles;
    spawn.spawn_soft_body.skin_triangle_count = COUNT(triangles) / 3;
    tac_id jelly = apply(world, spawn);
    for (int seconds = 0; seconds < 2; seconds++, step(world, 60)) {
        const picture seen = picture_of(load(save(world)), jelly);
        assert_that(seen.info.point_count == COUNT(skin) && seen.info.face_count == 20 &&
                    seen.faces[59] == 59);
        for (uint32_t i = 0; i < COUNT(skin); i++)
            assert_vec_near(seen.points[i],
                            plus(to_parent(turned_by(turn), vec_of(skin[i])), plus(at, V(seconds, 0, 0))),
                            2e-4);
    }
    skin[7] = vec3_of(V(9, 0, 0));
    assert_refused(world, spawn, TAC_ERROR_INVALID, "skin[7]");
    skin[7] = skin[6];
    triangles[10] = 60;
    assert_refused(world, spawn, TAC_ERROR_INVALID, "skin_triangles[3]");
}

TEST(a_pebble_does_not_slip_between_the_points_of_a_soft_body)
{
    tac_world *world = grounded_world(tac_settings_default());
    apply(world, jelly_command(V(0, 0.26, 0), V(0.5, 0.25, 0.5), 0.5));
    tac_id pebble = SPAWN(world, cube(0.06), .at = V(0.3, 1, 0.15));
    step(world, 120);
    assert_near(look(world, pebble).at.y, 0.55, 0.03);
}
