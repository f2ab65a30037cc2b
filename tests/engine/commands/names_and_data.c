/* Ids, names and set_data. */
#include <stdio.h>

#include "engine/support/worlds.h"
#include "state/world.h"

static tac_body_info info_of(const tac_world *world, tac_ref body)
{
    tac_body_info info = tac_body_info_default();
    assert_that(tac_world_find_body(world, body, &info));
    return info;
}

TEST(ids_count_the_bodies_made_and_are_never_reused)
{
    tac_world *world = weightless_world();
    tac_shape shape = cube(1);
    assert_int_equal(SPAWN(world, shape, .name = "first"), 1);
    assert_refused(world, spawn_command(&shape, 1, (body_plan){.name = "first"}), TAC_ERROR_TAKEN, "name");
    assert_int_equal(SPAWN(world, shape, .id = tac_make_id(4, 9)), tac_make_id(4, 9));
    apply(world, command_on(TAC_DESPAWN, 1));
    assert_int_equal(SPAWN(load(save(world)), shape, .name = "first"), 2);
}

TEST(a_given_id_must_be_free_and_of_another_issuer)
{
    tac_world *world = weightless_world();
    tac_shape shape = cube(1);
    SPAWN(world, shape, .id = TAC_MAX_ID);
    assert_refused(world, spawn_command(&shape, 1, (body_plan){.id = TAC_MAX_ID}), TAC_ERROR_TAKEN, "id");
    const tac_id invalid[] = {5, tac_make_id(5, 0), TAC_MAX_ID + 2};
    for (uint32_t i = 0; i < COUNT(invalid); i++)
        assert_refused(world, spawn_command(&shape, 1, (body_plan){.id = invalid[i]}), TAC_ERROR_INVALID,
                       "id");
    assert_int_equal(tac_world_issued_count(world, TAC_MAX_ISSUER), 1);
    assert_int_equal(tac_world_issued_count(world, UINT32_MAX), 0);
}

TEST(the_worlds_own_ids_run_out_instead_of_wrapping)
{
    tac_world *world = weightless_world();
    tac_shape shape = cube(1);
    world->state.issued = UINT32_MAX - 1;
    assert_int_equal(SPAWN(world, shape, .name = "last"), UINT32_MAX);
    assert_refused(world, spawn_command(&shape, 1, (body_plan){0}), TAC_ERROR_LIMIT, "id");
    assert_int_equal(SPAWN(world, shape, .id = tac_make_id(1, 1)), tac_make_id(1, 1));
}

static tac_world *pile_spawned_with_stride(uint32_t stride)
{
    tac_world *world = grounded_world(tac_settings_default());
    for (uint32_t i = 0; i < 11; i++) {
        uint32_t k = i * stride % 11;
        SPAWN(world, cube(1), .id = tac_make_id(1 + k % 3, 1 + k), .at = V(0.2L * k, 0.5L + k, 0));
    }
    step(world, 90);
    return world;
}

TEST(the_order_of_ids_counts_and_the_order_of_spawning_does_not)
{
    tac_world *world = pile_spawned_with_stride(7);
    assert_true(same_bytes(save(world), save(pile_spawned_with_stride(1))));
    assert_int_equal(tac_world_issued_count(world, 0), 1);
    assert_int_equal(tac_world_issued_count(world, 3), 3);
    tac_body_info info = tac_body_info_default();
    for (uint32_t i = 0; i < 12; i++) {
        tac_id before = info.id;
        assert_true(tac_world_body_at(world, i, &info) && info.id > before);
    }
    assert_false(tac_world_body_at(world, 12, &info));
}

TEST(shapes_read_back_as_they_were_given)
{
    tac_world *world = empty_world();
    const tac_shape shapes[] = {with_friction(sphere(1), 2), placed(capsule(1, 2), V(1, 2, 3), V(0, 0, 0)),
                                with_restitution(box(1, 2, 3), 0.5), plane()};
    tac_id body = apply(world, spawn_command(shapes, COUNT(shapes), (body_plan){.type = TAC_STATIC}));
    tac_shape read = plane();
    for (uint32_t i = 0; i < COUNT(shapes); i++) {
        assert_true(tac_world_shape_at(world, body, i, &read));
        assert_memory_equal(&read, &shapes[i], offsetof(tac_shape, trigger));
    }
    assert_false(tac_world_shape_at(world, body, COUNT(shapes), &read));
    assert_false(tac_world_shape_at(world, body + 1, 0, &read));
}

TEST(data_is_set_replaced_and_erased_without_a_trace)
{
    tac_world *world = grounded_world(tac_settings_default());
    uint64_t bare = tac_world_checksum(world);
    apply(world, data_command(GROUND, "key", number_value(-2.5)));
    assert_that(tac_world_data(world, GROUND, "key").number == fixed_of(-2.5));
    assert_int_equal(tac_world_data(world, TAC_NO_ID, "key").type, TAC_VALUE_NONE);
    apply(world, data_command(GROUND, "key", (tac_value){.type = TAC_VALUE_BOOLEAN, .boolean = true}));
    assert_true(tac_world_data(world, GROUND, "key").boolean);
    apply(world, data_command(GROUND, "key", text_value("")));
    assert_string_equal(tac_world_data(load(save(world)), GROUND, "key").text, "");
    assert_int_equal(tac_world_datum_count(world), 1);
    for (int twice = 0; twice < 2; twice++)
        apply(world, data_command(GROUND, "key", (tac_value){0}));
    assert_int_equal(tac_world_checksum(world), bare);
}

TEST(data_is_listed_by_owner_and_key_and_goes_with_its_body)
{
    tac_world *world = grounded_world(tac_settings_default());
    SPAWN(world, cube(1), .name = "second");
    const char *const keys[] = {"Z", "a", "ab", "\xC3\xA9"};
    for (uint32_t i = 0; i < 12; i++) {
        uint32_t k = i * 5 % 12;
        apply(world, data_command(k / 4, keys[k % 4], number_value(k)));
    }
    tac_datum datum;
    for (uint32_t k = 0; k < 12; k++) {
        assert_true(tac_world_datum_at(world, k, &datum));
        assert_that(datum.owner == k / 4 && datum.value.number == TAC_WHOLE(k));
        assert_string_equal(datum.key, keys[k % 4]);
    }
    apply(world, command_on(TAC_DESPAWN, GROUND));
    assert_true(tac_world_datum_at(world, 4, &datum) && datum.owner == 2);
    assert_false(tac_world_datum_at(world, 8, &datum));
}

/* Many rounds, so that the texts move to a new heap at every point of a round. */
TEST(a_command_may_point_at_the_worlds_own_texts)
{
    tac_world *world = weightless_world();
    tac_shape shape = cube(1);
    tac_id body = SPAWN(world, shape, .name = "a name that is handed on");
    for (int round = 0; round < 2000; round++) {
        char text[256];
        snprintf(text, sizeof text, "%*d", (int)random_below(200), round);
        apply(world, data_command(body, "source", text_value(text)));

        const char *own_name = info_of(world, (tac_ref){body, NULL}).name;
        tac_command commands[] = {tac_command_default(TAC_DESPAWN),
                                  spawn_command(&shape, 1, (body_plan){.name = own_name}),
                                  data_command(TAC_NO_ID, own_name, tac_world_data(world, body, "source"))};
        commands[0].body.name = own_name;
        body = apply(world, batch_command(commands, COUNT(commands)));

        tac_datum own;
        assert_that(tac_world_datum_at(world, 0, &own));
        apply(world, data_command(own.owner, own.key, own.value));
        assert_int_equal(info_of(world, (tac_ref){0, "a name that is handed on"}).id, body);
        assert_string_equal(tac_world_data(world, TAC_NO_ID, "a name that is handed on").text, text);
    }
    assert_int_equal(tac_world_checksum(world), tac_world_recompute_checksum(world));
}
