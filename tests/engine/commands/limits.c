/* Each limit of tac_settings, at it and past it. */
#include <tactus/internal/schema.h>

#include "engine/support/worlds.h"

static tac_command ball_at(vec at, tac_body_type type)
{
    static tac_shape shape;
    shape = sphere(0.5);
    return spawn_command(&shape, 1, (body_plan){.at = at, .type = type});
}

static void assert_setting_refused(tac_settings settings, const char *field)
{
    tac_world *world = NULL;
    tac_error error;
    assert_int_equal(tac_world_create(&settings, NULL, &world, &error), TAC_ERROR_INVALID);
    assert_string_equal(error.field, field);
    assert_null(world);
    assert_int_equal(tac_settings_check(&settings, NULL), TAC_ERROR_INVALID);
}

static tac_settings with_setting(const tac_field *field, int64_t value)
{
    tac_settings settings = tac_settings_default();
    settings.tick_rate = 120; /* where one substep is enough */
    memcpy((char *)&settings + field->offset, &value,
           field->type == TAC_FIELD_COUNT || field->type == TAC_FIELD_CHOICE ? 4 : 8);
    return settings;
}

TEST(each_setting_works_at_both_ends_of_its_range_and_is_refused_past_them)
{
    const tac_variant *table = tac_settings_schema()->variants;
    for (const tac_field *field = table->fields; field < table->fields + table->field_count; field++) {
        if (field->type == TAC_FIELD_BOOLEAN)
            continue;
        in_case("%s", field->name);
        assert_setting_refused(with_setting(field, field->max + 1), field->name);
        if (field->presence == TAC_DEFAULTED)
            assert_setting_refused(with_setting(field, field->min - 1), field->name);
        for (int end = 0; end < 2; end++) {
            tac_settings given = with_setting(field, end ? field->max : field->min);
            tac_world *world = world_with(given);
            apply(world, ball_at(V(0, 0, 0), TAC_DYNAMIC));
            step(world, 2);
            tac_settings kept = tac_settings_default();
            tac_world_settings(load(save(world)), &kept);
            assert_memory_equal((char *)&kept + field->offset, (char *)&given + field->offset, 4);
        }
    }
}

TEST(substeps_rise_to_give_120_a_second)
{
    const uint32_t cases[][2] = {{10, 12}, {25, 5}, {29, 5}, {30, 4}, {240, 4}};
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        tac_settings settings = tac_settings_default();
        settings.tick_rate = cases[i][0];
        tac_world_settings(world_with(settings), &settings);
        assert_int_equal(settings.substeps, cases[i][1]);
        settings.substeps--;
        if (settings.tick_rate <= 30)
            assert_setting_refused(settings, "substeps");
    }
}

TEST(max_bodies_counts_the_living)
{
    tac_settings settings = weightless();
    settings.max_bodies = 2;
    tac_world *world = grounded_world(settings);
    const tac_command ball = ball_at(V(0, 5, 0), TAC_DYNAMIC);
    const tac_command swap[] = {command_on(TAC_DESPAWN, GROUND), ball, ball};
    assert_refused(world, batch_command(swap + 1, 2), TAC_ERROR_LIMIT, "commands[1].op");
    apply(world, batch_command(swap, 3));
    assert_refused(world, ball, TAC_ERROR_LIMIT, "op");
    assert_int_equal(tac_world_body_count(load(save(world))), 2);
}

TEST(a_body_has_up_to_max_shapes_per_body)
{
    static tac_shape shapes[1025];
    for (uint32_t i = 0; i < COUNT(shapes); i++)
        shapes[i] = placed(cube(0.1), V(0.1L * (i % 32), 0.05, 0.1L * floorl(i / 32.0L)), V(0, 0, 0));
    tac_world *world = grounded_world(tac_settings_default());
    assert_refused(world, spawn_command(shapes, 1025, (body_plan){0}), TAC_ERROR_LIMIT, "shapes");
    tac_id raft = apply(world, spawn_command(shapes, 1024, (body_plan){0}));
    step(world, 10);
    assert_near(look(world, raft).mass, 1024, 1e-3);
    assert_vec_near(look(world, raft).at, V(0, 0, 0), 0.005);
}

TEST(max_crowding_counts_dynamic_bodies_over_the_spawn_point)
{
    tac_settings settings = weightless();
    settings.max_crowding = 3;
    tac_world *world = grounded_world(settings);
    const tac_command ball = ball_at(V(0, 0, 0), TAC_DYNAMIC);
    const tac_shape twins[] = {cube(1), sphere(1)};
    tac_id counted_once = apply(world, spawn_command(twins, 2, (body_plan){0}));
    apply(world, ball_at(V(0, 0, 0), TAC_KINEMATIC));
    const tac_command balls[] = {ball, ball, ball};
    assert_refused(world, batch_command(balls, 3), TAC_ERROR_LIMIT, "commands[2].position");
    apply(world, batch_command(balls, 2));
    assert_refused(world, ball, TAC_ERROR_LIMIT, "position");

    apply(world, ball_at(V(0, 0, 0), TAC_STATIC));
    apply(world, ball_at(V(0.9, 0, 0), TAC_DYNAMIC));
    apply(world, command_on(TAC_DESPAWN, counted_once));
    apply(world, ball);
}

TEST(past_max_contacts_the_world_halts_until_a_body_goes)
{
    tac_settings settings = tac_settings_default();
    settings.max_contacts = 3;
    tac_world *world = grounded_world(settings);
    for (int i = 0; i < 3; i++)
        apply(world, ball_at(V(3 * i, 0.5, 0), TAC_DYNAMIC));
    tac_id faller = apply(world, ball_at(V(-3, 5.5, 0), TAC_DYNAMIC));
    step(world, 55);
    while (tac_world_tick(world) < 65 && tac_world_step(world, NULL) == TAC_OK)
        assert_above(look(world, faller).at.y, 0.5);

    saved_world halted = save(world);
    tac_error error;
    assert_int_equal(tac_world_step(world, &error), TAC_ERROR_LIMIT);
    assert_string_equal(error.field, "max_contacts");
    assert_true(same_bytes(halted, save(world)));

    tac_world *reloaded = load(halted);
    assert_int_equal(tac_world_step(reloaded, NULL), TAC_ERROR_LIMIT);
    apply(world, command_on(TAC_DESPAWN, GROUND + 1));
    apply(reloaded, command_on(TAC_DESPAWN, GROUND + 1));
    step(world, 60);
    step(reloaded, 60);
    assert_near(look(world, faller).at.y, 0.5, 0.01);
    assert_same_state(world, reloaded);
}

TEST(max_forces_per_body_counts_what_is_still_held)
{
    tac_settings settings = weightless();
    settings.max_forces_per_body = 2;
    tac_world *world = world_with(settings);
    tac_id body = apply(world, ball_at(V(0, 0, 0), TAC_DYNAMIC));
    const tac_command pushes[] = {force_command(body, V(1, 0, 0), 9), torque_command(body, V(1, 0, 0), 1),
                                  force_command(body, V(1, 0, 0), 1)};
    assert_refused(world, batch_command(pushes, 3), TAC_ERROR_LIMIT, "commands[2].body");
    apply(world, batch_command(pushes, 2));
    assert_refused(world, pushes[2], TAC_ERROR_LIMIT, "body");
    apply(world, impulse_command(body, V(1, 0, 0)));
    apply(world, force_command(apply(world, ball_at(V(5, 0, 0), TAC_DYNAMIC)), V(1, 0, 0), 1));
    step(world, 1);
    apply(world, pushes[2]);
    assert_refused(load(save(world)), pushes[1], TAC_ERROR_LIMIT, "body");
}

TEST(max_keys_per_owner_refuses_only_new_keys)
{
    tac_settings settings = weightless();
    settings.max_keys_per_owner = 2;
    tac_world *world = grounded_world(settings);
    for (tac_id owner = TAC_NO_ID; owner <= GROUND; owner++) {
        const tac_command sets[] = {
            data_command(owner, "a", number_value(1)), data_command(owner, "b", number_value(2)),
            data_command(owner, "b", number_value(3)), data_command(owner, "a", (tac_value){0}),
            data_command(owner, "c", number_value(4)), data_command(owner, "a", number_value(5))};
        assert_refused(world, batch_command(sets, 6), TAC_ERROR_LIMIT, "commands[5].key");
        apply(world, batch_command(sets, 5));
        assert_refused(world, sets[0], TAC_ERROR_LIMIT, "key");
        apply(world, sets[1]);
    }
    assert_int_equal(tac_world_datum_count(load(save(world))), 4);
}

TEST(nothing_can_be_put_past_max_position)
{
    tac_settings settings = weightless();
    settings.max_position = TAC_WHOLE(100);
    tac_world *world = world_with(settings);
    tac_id body = apply(world, ball_at(V(100, -100, 100), TAC_DYNAMIC));
    assert_refused(world, ball_at(V(0, -100 - STEP, 0), TAC_STATIC), TAC_ERROR_LIMIT, "position");
    assert_refused(world, move_command(body, V(0, 0, 100 + STEP)), TAC_ERROR_LIMIT, "position");
    step(world, 1);
    assert_true(exists(world, body));
    apply(world, velocity_command(body, V(0.001, 0, 0)));
    step(world, 1);
    assert_false(exists(world, body));
}
