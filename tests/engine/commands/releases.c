/* Programs built against another release. Their structs are allocated at their own size, so that a
 * sanitizer sees any access past it. */
#include <stdlib.h>

#include "engine/support/worlds.h"

/* An array of the same records, cut to `size` bytes each. */
static void *cut_to(size_t size, const void *records, size_t own_size, uint32_t count)
{
    char *older = until_test_ends(malloc(size * count), free);
    uint32_t stated = (uint32_t)size;
    for (uint32_t i = 0; i < count; i++) {
        memcpy(older + i * size, (const char *)records + i * own_size, size);
        memcpy(older + i * size, &stated, sizeof stated);
    }
    return older;
}

TEST(older_shapes_take_defaults_for_the_fields_they_lack)
{
    const tac_shape shapes[] = {sphere(1), placed(cube(1), V(1, 0, 0), V(0, 1, 0))};
    tac_world *present = empty_world();
    tac_world *older = empty_world();
    apply(present, spawn_command(shapes, 2, (body_plan){0}));
    apply(older, spawn_command(cut_to(offsetof(tac_shape, density), shapes, sizeof shapes[0], 2), 2,
                               (body_plan){0}));
    assert_same_state(present, older);
}

TEST(older_commands_take_defaults_alone_and_in_a_batch)
{
    tac_world *present = weightless_world();
    tac_world *older = weightless_world();
    tac_id body = SPAWN(present, cube(1), .mass = 1);
    SPAWN(older, cube(1), .mass = 1);
    const tac_command pushes[] = {force_command(body, V(1, 2, 3), 1), force_command(body, V(4, 5, 6), 1)};
    const tac_command *cut = cut_to(offsetof(tac_command, apply_force.point), pushes, sizeof pushes[0], 2);
    apply(present, pushes[0]);
    apply(present, batch_command(pushes, 2));
    assert_int_equal(tac_world_apply(older, cut, NULL, NULL), TAC_OK);
    apply(older, batch_command(cut, 2));
    assert_same_state(present, older);
}

TEST(older_settings_and_hosts_take_defaults)
{
    tac_settings settings = weightless();
    tac_host host = tac_host_default();
    host.portable = true;
    tac_world *world = NULL;
    tac_settings *cut = cut_to(offsetof(tac_settings, sleep_speed), &settings, sizeof settings, 1);
    assert_int_equal(
        tac_world_create(cut, cut_to(offsetof(tac_host, parallel_for), &host, sizeof host, 1), &world, NULL),
        TAC_OK);
    assert_same_state(world, weightless_world());
    assert_string_equal(tac_world_kernel_name(world), "portable");
    tac_world_destroy(world);
}

TEST(readers_write_no_further_than_the_size_they_are_given)
{
    tac_world *world = busy_world();
    tac_body_info info = {.size = offsetof(tac_body_info, name), .mass = 77};
    assert_true(tac_world_find_body(world, (tac_ref){0, "crate"}, &info));
    assert_that(info.id > 0 && !info.name && info.mass == 77 && info.size == offsetof(tac_body_info, name));

    tac_settings settings = {.size = offsetof(tac_settings, substeps), .substeps = 77};
    tac_world_settings(world, &settings);
    assert_that(settings.tick_rate == 60 && settings.substeps == 77);

    tac_shape shape = {.size = offsetof(tac_shape, radius), .radius = 77};
    assert_true(tac_world_shape_at(world, info.id, 0, &shape));
    assert_that(shape.type == TAC_BOX && shape.radius == 77);
}

TEST(structs_of_a_later_release_or_of_no_size_are_refused)
{
    tac_world *world = busy_world();
    tac_command command = command_on(TAC_DESPAWN, GROUND);
    command.size += 8;
    assert_refused(world, command, TAC_ERROR_VERSION, "size");
    command.size = 0;
    assert_refused(world, command, TAC_ERROR_INVALID, "size");

    tac_shape shapes[] = {cube(1), cube(1)};
    shapes[1].size -= 8;
    assert_refused(world, spawn_command(shapes, 2, (body_plan){0}), TAC_ERROR_INVALID, "shapes[1].size");

    tac_world *made = NULL;
    assert_int_equal(tac_world_create(&(tac_settings){0}, NULL, &made, NULL), TAC_ERROR_INVALID);
    assert_int_equal(tac_world_create(NULL, &(tac_host){0}, &made, NULL), TAC_ERROR_INVALID);
}
