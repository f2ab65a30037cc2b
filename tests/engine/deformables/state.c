/* What all media share, shown on deformables: names, limits, refusals, copies and saved worlds. */
#include "deformables/deformable.h"
#include "engine/deformables/forms.h"
#include "engine/support/twins.h"
#include "media/limits.h"

static tac_command command_for(tac_op op, tac_id medium)
{
    tac_command command = tac_command_default(op);
    command.despawn_medium.medium.id = medium;
    return command;
}

TEST(a_bad_form_is_refused_with_its_place)
{
    tac_world *world = empty_world();
    tac_vec3 points[] = {{0, 0, 0}, {TAC_ONE, 0, 0}, {0, TAC_ONE, 0}, {0, 0, TAC_ONE}, {TAC_ONE, TAC_ONE, 0}};
    uint32_t corners[] = {0, 1, 2, 3, 0, 2, 1, 3};
    tac_command spawn = tac_command_default(TAC_SPAWN_SOFT_BODY);
    assert_refused(world, spawn, TAC_ERROR_INVALID, "half_extents");
    spawn.spawn_soft_body.points = points;
    spawn.spawn_soft_body.point_count = COUNT(points);
    assert_refused(world, spawn, TAC_ERROR_INVALID, "tetrahedra");
    spawn.spawn_soft_body.elements = corners;
    spawn.spawn_soft_body.element_count = 2;
    const uint32_t last_corners[] = {3, 4, 5, 0}; /* inside out, flat, no point, no edge */
    for (uint32_t i = 0; i < COUNT(last_corners); i++) {
        corners[7] = last_corners[i];
        assert_refused(world, spawn, TAC_ERROR_INVALID, "tetrahedra[1]");
    }
    spawn.spawn_soft_body.element_count = 1;
    pin_run(&spawn, 4, 2, 1);
    assert_refused(world, spawn, TAC_ERROR_INVALID, "pinned[1]");
    spawn.spawn_soft_body.pinned_count = 1;
    spawn.spawn_soft_body.substeps = 1;
    assert_refused(world, spawn, TAC_ERROR_INVALID, "substeps");
    spawn.spawn_soft_body.substeps = 2;
    assert_int_equal(apply(world, spawn), 1);

    spawn = cloth_command(V(0, 0, 0), 50, 50, 1);
    assert_refused(world, spawn, TAC_ERROR_INVALID, "op");
    spawn = cloth_command(V(0, 0, 0), 1, 1, 0.01);
    spawn.spawn_cloth.mass = fixed_of(0.0002);
    assert_refused(world, spawn, TAC_ERROR_INVALID, "mass");
}

TEST(media_are_refused_past_the_worlds_limits_and_give_their_room_back)
{
    tac_settings settings = tac_settings_default();
    assert_refused(world_with(settings), cloth_command(V(0, 0, 0), 30, 30, 0.001), TAC_ERROR_LIMIT, "op");
    settings.max_media = 2;
    settings.max_points = 20;
    tac_world *world = world_with(settings);
    tac_id first = apply(world, rope_command(V(0, 0, 0), 1, 0.1));
    world = load(save(world));
    assert_refused(world, rope_command(V(0, 0, 0), 0.9, 0.1), TAC_ERROR_LIMIT, "op");
    apply(world, rope_command(V(0, 0, 0), 0.8, 0.1));
    apply(world, command_for(TAC_DESPAWN_MEDIUM, first));
    apply(world, rope_command(V(0, 0, 0), 0.1, 0.1));
    assert_refused(world, rope_command(V(0, 0, 0), 0.1, 0.1), TAC_ERROR_LIMIT, "op");
    assert_refused(world, command_for(TAC_DESPAWN_MEDIUM, first), TAC_ERROR_NOT_FOUND, "medium");
}

TEST(media_share_ids_with_bodies_and_have_names_of_their_own)
{
    tac_world *world = empty_world();
    SPAWN(world, cube(1), .name = "twin", .id = tac_make_id(3, 1));
    tac_command spawn = rope_command(V(0, 9, 0), 1, 0.5);
    spawn.spawn_rope.head.name = "twin";
    spawn.spawn_rope.head.id = tac_make_id(3, 1);
    assert_refused(world, spawn, TAC_ERROR_TAKEN, "id");
    spawn.spawn_rope.head.id = tac_make_id(3, 2);
    tac_id rope = apply(world, spawn);
    assert_int_equal(tac_world_resolve(world, TAC_OBJECT_MEDIUM, (tac_ref){0, "twin"}), rope);
    spawn.spawn_rope.head.id = TAC_NO_ID;
    assert_refused(world, spawn, TAC_ERROR_TAKEN, "name");
    const tac_shape shape = cube(1);
    assert_refused(world, spawn_command(&shape, 1, (body_plan){.id = rope}), TAC_ERROR_TAKEN, "id");

    const tac_command both[] = {command_for(TAC_DESPAWN_MEDIUM, rope), pin_command(rope, 0, TAC_NO_ID)};
    assert_refused(world, batch_command(both, COUNT(both)), TAC_ERROR_NOT_FOUND, "commands[1].medium");
}

TEST(a_medium_that_has_come_and_gone_leaves_the_checksum_of_a_world_that_had_none)
{
    tac_world *world = empty_world();
    tac_command spawn = cloth_command(V(0, 0, 0), 1, 1, 0.5);
    spawn.spawn_cloth.head.id = tac_make_id(1, 1);
    pin_run(&spawn, 0, 2, 1);
    apply(world, command_for(TAC_DESPAWN_MEDIUM, apply(world, spawn)));
    assert_same_state(world, empty_world());
    assert_int_equal(tac_world_checksum(world), tac_world_checksum(empty_world()));
}

TEST(a_push_and_a_blast_fall_off_to_their_radius)
{
    tac_world *world = weightless_world();
    tac_id near = apply(world, rope_command(V(1, 0, 0), 0.01, 0.01));
    tac_id far = apply(world, rope_command(V(-5, 0, 0), 0.01, 0.01));
    tac_command blast = tac_command_default(TAC_EXPLODE);
    blast.explode = (tac_explode){{0, 0, 0}, TAC_WHOLE(4), 0, TAC_WHOLE(8)};
    apply(world, blast);
    tac_command push = command_for(TAC_PUSH_MEDIUM, far);
    push.push_medium.velocity = vec3_of(V(0, 2, 0));
    apply(world, push);
    push.push_medium.radius = TAC_ONE;
    assert_refused(world, push, TAC_ERROR_INVALID, "position");
    step(world, 60);
    assert_vec_near(picture_of(world, near).points[0], V(7, 0, 0), 0.02);
    assert_vec_near(picture_of(world, far).points[0], V(-5, 2, 0), 0.001);
}

TEST(a_medium_passes_through_the_channels_that_it_ignores)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_command spawn = rope_command(V(0, 0.1, 0), 1, 0.1);
    tac_id stopped = apply(world, spawn);
    spawn.spawn_rope.head.filtering.ignore = NAMES("static");
    tac_id ghost = apply(world, spawn);
    step(world, 60);
    assert_near(picture_of(world, stopped).points[3].y, 0.05, 0.001);
    assert_below(picture_of(world, ghost).points[3].y, -4);
}

TEST(a_diff_names_the_array_and_the_number_and_a_fresh_checksum_finds_corruption)
{
    tac_world *world = empty_world();
    tac_id rope = apply(world, rope_command(V(0, 0, 0), 1, 0.5));
    tac_world *other = load(save(world));
    tac_command push = command_for(TAC_PUSH_MEDIUM, rope);
    push.push_medium.velocity.y = TAC_ONE >> 20;
    apply(other, push);
    tac_error difference;
    assert_int_equal(tac_world_diff(world, other, &difference), TAC_ERROR_DESYNC);
    assert_string_equal(difference.field, "medium(1).velocities[1]");
    assert_string_equal(difference.message, "0 against 1");

    tac_living_medium(world, rope).arrays[TAC_DEFORMABLE_REST].items[4]++;
    assert_int_not_equal(tac_world_recompute_checksum(world), tac_world_checksum(world));
}

TEST(a_saved_medium_whose_arrays_do_not_fit_is_refused)
{
    const struct {
        tac_deformable_array array;
        int32_t number;
        const char *field;
    } faults[] = {{TAC_DEFORMABLE_ELEMENTS, 8, "medium[0].elements"},
                  {TAC_DEFORMABLE_SURFACE, 8, "medium[0].surface"},
                  {TAC_DEFORMABLE_POINTS, INT32_MAX, "array[0].points"}};
    for (uint32_t i = 0; i < COUNT(faults); i++) {
        tac_world *world = empty_world();
        const tac_medium medium =
            tac_living_medium(world, apply(world, jelly_command(V(0, 0, 0), V(1, 1, 1), 2)));
        medium.arrays[faults[i].array].items[0] = faults[i].number;
        tac_commit_medium(world, &medium, true);
        const saved_world saved = save(world);
        tac_error error;
        assert_int_equal(tac_world_load(saved.bytes, saved.size, NULL, &world, &error), TAC_ERROR_DAMAGED);
        assert_string_equal(error.field, faults[i].field);
    }
}

TEST(a_rollback_undoes_tears_pins_and_spawns)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_command spawn = cloth_command(V(0, 1, 0), 1, 1, 0.1);
    spawn.spawn_cloth.tear = fixed_of(0.3);
    pin_run(&spawn, 0, 11, 1);
    tac_id first = apply(world, rope_command(V(0, 3, 0), 1, 0.1));
    tac_id cloth = apply(world, spawn);
    tac_world *guess = empty_world();
    for (int round = 0; round < 4; round++) {
        assert_ok(tac_world_copy(guess, world, NULL), NULL);
        tac_world *fresh = load(save(world));
        step(guess, 3);
        step(fresh, 3);
        assert_same_state(guess, fresh);

        tac_command tug = pin_command(cloth, 120, TAC_NO_ID);
        tug.pin.position = vec3_of(V(3, 3, 3));
        apply(guess, tug);
        apply(guess, round % 2 ? jelly_command(V(2, 2, 2), V(0.2, 0.2, 0.2), 0.2)
                               : command_for(TAC_DESPAWN_MEDIUM, first));
        step(guess, 3);
        assert_above(picture_of(guess, cloth).info.revision, 1);
        step(world, 2);
    }
}

TEST(a_rollback_to_a_loaded_world_restores_a_medium_whose_id_was_used_again)
{
    tac_world *first = empty_world();
    tac_command rope = rope_command(V(0, 0, 0), 1, 0.1);
    tac_command dust = tac_command_default(TAC_SPAWN_PARTICLES);
    dust.spawn_particles.emission.burst = 1;
    dust.spawn_particles.head.id = rope.spawn_rope.head.id = tac_make_id(1, 1);
    pin_run(&rope, 0, 1, 1);
    tac_id id = apply(first, rope);

    tac_world *loaded = load(save(first)), *guess = empty_world();
    assert_ok(tac_world_copy(guess, loaded, NULL), NULL);
    apply(guess, command_for(TAC_DESPAWN_MEDIUM, id));
    apply(guess, dust);
    assert_ok(tac_world_copy(guess, loaded, NULL), NULL);
    for (uint32_t number = 0; number < TAC_DEFORMABLE_ARRAYS; number++) {
        const tac_buffer *original = &tac_living_medium(loaded, id).arrays[number];
        for (uint32_t i = 0; i < original->count; i++)
            assert_int_equal(tac_living_medium(guess, id).arrays[number].items[i], original->items[i]);
    }
}

/* Large enough that each parallel pass is split, with pins, tethers, a tear, and cloth that meets itself. */
static void build_laundry(tac_world *world)
{
    SPAWN(world, plane(), .type = TAC_STATIC);
    tac_command spawn = cloth_command(V(0, 0.5, 0), 0.7, 0.7, 0.01);
    spawn.spawn_cloth.rotation = quat_of(V(PI / 2 + 0.05, 0, 0));
    spawn.spawn_cloth.velocity = vec3_of(V(0, -2, 0));
    spawn.spawn_cloth.self_collision = true;
    apply(world, spawn);

    spawn = cloth_command(V(2, 1, 0), 1, 1, 0.1);
    spawn.spawn_cloth.tear = fixed_of(0.1);
    pin_run(&spawn, 0, 11, 1);
    tac_command tug = pin_command(apply(world, spawn), 120, TAC_NO_ID);
    tug.pin.position = vec3_of(V(3, 2, 2));
    apply(world, tug);

    spawn = rope_command(V(4, 2, 0), 1, 0.1);
    pin_run(&spawn, 0, 1, 1);
    tac_id rope = apply(world, spawn);
    apply(world, pin_command(rope, 10, SPAWN(world, cube(0.2), .at = V(5.1, 2, 0), .mass = 5)));

    spawn = jelly_command(V(-2, 0.21, 0), V(0.2, 0.2, 0.2), 0.1);
    pin_run(&spawn, 0, 3, 1);
    apply(world, spawn);
    SPAWN(world, sphere(0.1), .at = V(-2, 0.55, 0), .velocity = V(0, -3, 0), .mass = 5);
}

TEST(deformables_are_the_same_every_way)
{
    assert_same_every_way(build_laundry, 8);
}

static real extreme(real low, real high)
{
    return one_in(2) ? random_size(low, high) : one_in(2) ? low : high;
}

TEST(no_setting_in_range_throws_a_deformable_out_of_its_numbers)
{
    for (int round = 0; round < 120; round++) {
        in_case("round %d", round);
        tac_settings settings = tac_settings_default();
        settings.tick_rate = one_in(2) ? 10 : 240;
        settings.gravity = vec3_of(times(random_direction(), extreme(0.01, 9999)));
        tac_world *world = grounded_world(settings);
        real spacing = extreme(0.0011, 2);
        vec at = V(extreme(1, 999000), spacing * 3, 0);
        tac_command spawn = round % 3 == 0   ? rope_command(at, 6 * spacing, spacing)
                            : round % 3 == 1 ? cloth_command(at, 3 * spacing, 3 * spacing, spacing)
                                             : jelly_command(at, V(spacing, spacing, spacing), spacing);
        tac_spawn_deformable *form = &spawn.spawn_rope;
        form->velocity = vec3_of(times(random_direction(), extreme(0.01, 499)));
        form->mass = fixed_of(extreme(0.0002, 1e7));
        form->radius = fixed_of(extreme(0.0002, 2));
        form->friction = fixed_of(extreme(1e-6, 100));
        form->compliance = fixed_of(extreme(1e-6, 1e9));
        form->bend_compliance = fixed_of(extreme(1e-6, 1e9));
        form->volume_compliance = fixed_of(extreme(1e-6, 1e9));
        form->self_collision = one_in(2);
        tac_id medium = apply(world, spawn);
        real size = extreme(0.011, 50);
        tac_id body = SPAWN(world, sphere(size), .at = at, .mass = extreme(0.0002, 1e9));
        apply(world, pin_command(medium, 1, one_in(2) ? body : TAC_NO_ID));
        step(world, 6);
        assert_same_state(world, load(save(world)));
        release_all();
    }
}

TEST(a_crumpled_deformable_calms_down_at_any_stiffness)
{
    for (int round = 0; round < 18; round++) {
        in_case("round %d", round);
        tac_world *world = weightless_world();
        tac_command spawn = round % 3 == 0   ? rope_command(V(0, 0, 0), 0.6, 0.1)
                            : round % 3 == 1 ? cloth_command(V(0, 0, 0), 0.4, 0.4, 0.1)
                                             : jelly_command(V(0, 0, 0), V(0.15, 0.15, 0.15), 0.1);
        spawn.spawn_rope.compliance = round < 3 ? 0 : fixed_of(random_size(1, 1e5));
        spawn.spawn_rope.substeps = 2 + random_below(10);
        const tac_medium medium = tac_living_medium(world, apply(world, spawn));
        const tac_buffer *velocities = &medium.arrays[TAC_DEFORMABLE_VELOCITIES];
        for (uint32_t i = 0; i < velocities->count; i++)
            velocities->items[i] = (int32_t)(random_between(-20, 20) * (1 << TAC_SPEED_BITS));
        tac_commit_medium(world, &medium, false);
        step(world, 360);

        /* Damping alone would leave a twentieth of the spread of 40 m/s. */
        for (uint32_t i = 3; i < velocities->count; i++)
            assert_below(
                fabs((double)velocities->items[i] - velocities->items[i % 3]) / (1 << TAC_SPEED_BITS), 4);
    }
}

TEST(a_rope_of_the_longest_edges_gets_a_radius_that_can_be_saved)
{
    tac_world *world = empty_world();
    const tac_vec3 points[] = {{0, 0, 0}, {TAC_FRACTION(39, 10), 0, 0}};
    tac_command spawn = tac_command_default(TAC_SPAWN_ROPE);
    spawn.spawn_rope.points = points;
    spawn.spawn_rope.point_count = COUNT(points);
    spawn.spawn_rope.self_collision = true;
    apply(world, spawn);
    assert_same_state(world, load(save(world)));
}
