/* A bad command is refused by field, and changes nothing. */
#include <stdio.h>

#include <tactus/internal/schema.h>

#include "engine/support/worlds.h"

enum { SLEEPER = 3, LIFT = 5 }; /* in busy_world */

static void assert_invalid(tac_world *world, tac_command command, const char *field)
{
    assert_refused(world, command, TAC_ERROR_INVALID, field);
    tac_error error;
    assert_int_equal(tac_command_check(&command, &error), TAC_ERROR_INVALID);
    assert_string_equal(error.field, field);
}

static void assert_shape_invalid(tac_world *world, tac_shape shape, const char *field)
{
    assert_invalid(world, spawn_command(&shape, 1, (body_plan){0}), field);
}

static uint32_t numbers_in(const tac_field *field)
{
    if (field->type == TAC_FIELD_NUMBER)
        return 1;
    if (field->type == TAC_FIELD_VECTOR)
        return 3;
    return field->type == TAC_FIELD_ROTATION ? 4 : 0;
}

/* Spoils each field of `record`, which `command` is or points to, in each way. Returns how many ways. */
static uint32_t spoil_each_field(const tac_command *command, const tac_schema *schema, void *record,
                                 const char *prefix)
{
    tac_world *world = busy_world();
    const tac_variant *variant = tac_record_variant(schema, record);
    uint32_t ways = 0;
    for (const tac_field *field = variant->fields; field < variant->fields + variant->field_count; field++) {
        char place[64];
        snprintf(place, sizeof place, "%s%s", prefix, field->name);
        in_case("%s of %s", place, variant->name);
        const tac_fixed spoilt[] = {field->min - 1, field->max + 1, INT64_MAX, TAC_ABSENT};
        for (uint32_t i = 0; i < numbers_in(field) * COUNT(spoilt); i++) {
            tac_fixed *number = (tac_fixed *)((char *)record + field->offset) + i / COUNT(spoilt);
            if (i == 3 && field->presence == TAC_OPTIONAL)
                continue;
            tac_fixed sound[4];
            tac_fixed *first = number - i / COUNT(spoilt);
            memcpy(sound, first, numbers_in(field) * sizeof *first);
            if (*first == TAC_ABSENT)
                memset(first, 0, numbers_in(field) * sizeof *first);
            *number = spoilt[i % COUNT(spoilt)];
            assert_invalid(world, *command, place);
            memcpy(first, sound, numbers_in(field) * sizeof *first);
            ways++;
        }
    }
    apply(world, *command);
    release_all();
    return ways;
}

TEST(every_number_is_refused_by_name_just_past_its_range)
{
    tac_shape shapes[] = {sphere(1), capsule(1, 1), cube(1), plane()};
    tac_command spawn = spawn_command(shapes, COUNT(shapes), (body_plan){.type = TAC_STATIC, .mass = 1});
    for (uint32_t i = 0; i < COUNT(shapes); i++) {
        shapes[i].surface_velocity = vec3_of(V(1, 0, 0));
        char prefix[32];
        snprintf(prefix, sizeof prefix, "shapes[%u].", i);
        assert_above(spoil_each_field(&spawn, tac_shape_schema(), &shapes[i], prefix), 40);
    }

    const vec one = V(1, 1, 1);
    tac_command commands[] = {spawn,
                              force_command(SLEEPER, one, 1),
                              impulse_command(SLEEPER, one),
                              velocity_command(SLEEPER, one),
                              move_command(SLEEPER, one),
                              torque_command(SLEEPER, one, 1)};
    commands[1].apply_force.point = commands[2].apply_impulse.point = vec3_of(one);
    commands[3].set_velocity.angular_velocity = vec3_of(one);
    commands[4].set_pose.rotation = quat_of(one);
    for (uint32_t i = 0; i < COUNT(commands); i++)
        assert_above(spoil_each_field(&commands[i], tac_command_schema(), &commands[i], ""), 12);
}

TEST(missing_fields_are_named)
{
    tac_world *world = busy_world();
    for (tac_op op = TAC_DESPAWN; op <= TAC_SET_POSE; op++)
        assert_invalid(world, tac_command_default(op), "body");
    assert_invalid(world, tac_command_default(TAC_SPAWN), "shapes");
    assert_invalid(world, spawn_command(NULL, 1, (body_plan){0}), "shapes");
    assert_invalid(world, batch_command(NULL, 1), "commands");
    assert_invalid(world, command_on(TAC_APPLY_FORCE, SLEEPER), "force");
    assert_invalid(world, command_on(TAC_APPLY_TORQUE, SLEEPER), "torque");
    assert_invalid(world, command_on(TAC_APPLY_IMPULSE, SLEEPER), "impulse");
    assert_invalid(world, command_on(TAC_SET_DATA, SLEEPER), "key");
    assert_shape_invalid(world, tac_shape_default(TAC_SPHERE), "shapes[0].radius");
    assert_shape_invalid(world, tac_shape_default(TAC_BOX), "shapes[0].half_extents");
}

TEST(unknown_kinds_and_senseless_values_are_refused)
{
    tac_world *world = busy_world();
    tac_shape shape = cube(1);
    assert_invalid(world, tac_command_default((tac_op)0), "op");
    assert_invalid(world, tac_command_default((tac_op)999), "op");
    assert_invalid(world, spawn_command(&shape, 1, (body_plan){.type = (tac_body_type)3}), "type");
    assert_invalid(world, spawn_command(&shape, 0, (body_plan){0}), "shapes");
    assert_invalid(world, force_command(SLEEPER, V(1, 0, 0), 0), "ticks");
    assert_invalid(world, command_on(TAC_DESPAWN, TAC_MAX_ID + 1), "body");
    assert_invalid(world, data_command(SLEEPER, "key", (tac_value){.type = (tac_value_type)9}), "value");
    const tac_value absent = {.type = TAC_VALUE_NUMBER, .number = TAC_ABSENT};
    assert_invalid(world, data_command(SLEEPER, "key", absent), "value");
    assert_invalid(world, data_command(SLEEPER, "key", text_value(NULL)), "value");
    assert_shape_invalid(world, tac_shape_default((tac_shape_type)99), "shapes[0].type");

    tac_command turn = command_on(TAC_SET_POSE, SLEEPER);
    turn.set_pose.rotation = shape.rotation = (tac_quat){0, 0, 0, 0};
    assert_invalid(world, turn, "rotation");
    assert_shape_invalid(world, shape, "shapes[0].rotation");
}

TEST(a_dynamic_body_must_be_of_a_supported_size_and_mass)
{
    tac_world *world = weightless_world();
    assert_shape_invalid(world, plane(), "shapes[0].type");
    assert_shape_invalid(world, sphere(0.00499), "shapes[0].radius");
    assert_shape_invalid(world, sphere(50.001), "shapes[0].radius");
    assert_shape_invalid(world, capsule(1, 49.001), "shapes[0].half_height");
    assert_shape_invalid(world, box(1, 1, 50.001), "shapes[0].half_extents");
    assert_shape_invalid(world, cube(2e6), "shapes[0].half_extents");
    const tac_shape apart[] = {cube(1), placed(cube(1), V(0, 0, 99.01), V(0, 0, 0))};
    assert_invalid(world, spawn_command(apart, COUNT(apart), (body_plan){0}), "shapes");

    tac_shape light = cube(0.01);
    tac_shape heavy = cube(100);
    light.density = fixed_of(99);
    heavy.density = fixed_of(1001);
    assert_shape_invalid(world, light, "mass");
    assert_shape_invalid(world, heavy, "mass");
    light.density = fixed_of(100);
    heavy.density = fixed_of(1000);
    assert_near(look(world, SPAWN(world, light, .name = "light")).mass, 0.0001, 2 * STEP);
    assert_near(look(world, SPAWN(world, heavy, .name = "heavy")).mass, 1e9, 0);
}

TEST(a_body_of_the_wrong_type_is_refused)
{
    tac_world *world = busy_world();
    const tac_id unpushable[] = {GROUND, LIFT};
    for (uint32_t i = 0; i < COUNT(unpushable); i++) {
        assert_refused(world, force_command(unpushable[i], V(1, 0, 0), 1), TAC_ERROR_WRONG_TYPE, "body");
        assert_refused(world, torque_command(unpushable[i], V(1, 0, 0), 1), TAC_ERROR_WRONG_TYPE, "body");
        assert_refused(world, impulse_command(unpushable[i], V(1, 0, 0)), TAC_ERROR_WRONG_TYPE, "body");
    }
    assert_refused(world, velocity_command(GROUND, V(1, 0, 0)), TAC_ERROR_WRONG_TYPE, "body");
    tac_shape shape = cube(1);
    assert_invalid(world, spawn_command(&shape, 1, (body_plan){.type = TAC_STATIC, .velocity = V(1, 0, 0)}),
                   "velocity");
    assert_invalid(world, spawn_command(&shape, 1, (body_plan){.type = TAC_STATIC, .spin = V(1, 0, 0)}),
                   "angular_velocity");
}

TEST(a_body_that_has_gone_is_not_found_by_id_or_name)
{
    tac_world *world = busy_world();
    apply(world, command_on(TAC_DESPAWN, SLEEPER));
    SPAWN(world, cube(1), .name = "takes its slot");
    const vec one = V(1, 1, 1);
    tac_command commands[] = {command_on(TAC_DESPAWN, SLEEPER),
                              force_command(SLEEPER, one, 1),
                              torque_command(SLEEPER, one, 1),
                              impulse_command(SLEEPER, one),
                              velocity_command(SLEEPER, one),
                              move_command(SLEEPER, one),
                              data_command(SLEEPER, "key", number_value(1))};
    for (uint32_t i = 0; i < COUNT(commands); i++) {
        assert_refused(world, commands[i], TAC_ERROR_NOT_FOUND, "body");
        commands[i].body = (tac_ref){LIFT, "sleeper"}; /* the name wins */
        assert_refused(world, commands[i], TAC_ERROR_NOT_FOUND, "body");
    }
}

static const char *letters(size_t count)
{
    static char text[2000];
    memset(text, 'x', count);
    text[count] = '\0';
    return text;
}

TEST(texts_are_held_to_their_lengths_and_to_utf8)
{
    tac_world *world = busy_world();
    tac_shape shape = cube(1);
    SPAWN(world, shape, .name = letters(1024));
    assert_invalid(world, spawn_command(&shape, 1, (body_plan){.name = letters(1025)}), "name");
    assert_invalid(world, spawn_command(&shape, 1, (body_plan){.name = ""}), "name");
    assert_invalid(world, spawn_command(&shape, 1, (body_plan){.name = "\xC3"}), "name");
    apply(world, data_command(SLEEPER, letters(64), number_value(1)));
    assert_invalid(world, data_command(SLEEPER, letters(65), number_value(1)), "key");
    assert_invalid(world, data_command(SLEEPER, "", number_value(1)), "key");
    apply(world, data_command(SLEEPER, "key", text_value(letters(256))));
    assert_invalid(world, data_command(SLEEPER, "key", text_value(letters(257))), "value");
    assert_invalid(world, data_command(SLEEPER, "key", text_value("\xED\xA0\x80")), "value");
    assert_same_state(world, load(save(world)));
}
