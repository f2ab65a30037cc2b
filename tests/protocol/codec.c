#include "protocol/support.h"

/* Every op, and every field away from its default. */
static const char everything[] =
    "{'op': 'batch', 'commands': ["
    " {'op': 'spawn', 'id': 4294967297, 'name': 'é', 'type': 'kinematic', 'position': [1, -2.5, 1e-9],"
    "  'rotation': [0, 1, 0, 1], 'velocity': [4, 5, 6], 'angular_velocity': [7, 8, 9], 'mass': 20,"
    "  'gravity_scale': 0, 'linear_damping': 0.1, 'angular_damping': 0.2, 'shapes': ["
    "   {'type': 'sphere', 'radius': 0.5, 'position': [1, 0, 0], 'rotation': [1, 0, 0, 0], 'density': 5,"
    "    'friction': 0, 'restitution': 1},"
    "   {'type': 'capsule', 'radius': 0.25, 'half_height': 0}, {'type': 'box', 'half_extents': [1, 2, 3]},"
    "   {'type': 'plane'}]},"
    " {'op': 'apply_force', 'body': 'é', 'force': [1, 2, 3], 'point': [0, 0, 0], 'ticks': 1e2},"
    " {'op': 'apply_torque', 'body': 7, 'torque': [0, -1, 0], 'ticks': 2.0},"
    " {'op': 'apply_impulse', 'body': 7, 'impulse': [0, 0, 0], 'point': [3, 2, 1]},"
    " {'op': 'set_velocity', 'body': 7, 'velocity': [0, 0, 0], 'angular_velocity': [1, 1, 1]},"
    " {'op': 'set_pose', 'body': 7, 'position': [0, 0, 0], 'rotation': [0, 0, 0, 1]},"
    " {'op': 'set_data', 'key': 'score', 'value': -3.5}, {'op': 'set_data', 'key': 'on', 'value': false},"
    " {'op': 'set_data', 'body': 7, 'key': 'team', 'value': ''}, {'op': 'set_data', 'key': 'x', 'value': "
    "null},"
    " {'op': 'despawn', 'body': 9007199254740991},"
    " {'op': 'spawn', 'name': null, 'shapes': [{'type': 'sphere', 'radius': 1}]}]}";

static void assert_spawn_of_everything(const tac_spawn *spawn)
{
    assert_int_equal(spawn->id, tac_make_id(1, 1));
    assert_string_equal(spawn->name, "é");
    assert_int_equal(spawn->type, TAC_KINEMATIC);
    assert_int_equal(spawn->position.y, -TAC_FRACTION(5, 2));
    assert_int_equal(spawn->position.z, 4);
    assert_int_equal(spawn->rotation.y, TAC_ONE);
    assert_int_equal(spawn->mass, TAC_WHOLE(20));
    assert_int_equal(spawn->gravity_scale, 0);
    assert_int_equal(spawn->linear_damping, TAC_FRACTION(1, 10));
    assert_int_equal(spawn->shape_count, 4);
    assert_int_equal(spawn->shapes[0].friction, 0);
    assert_int_equal(spawn->shapes[1].friction, TAC_ABSENT);
    assert_int_equal(spawn->shapes[2].half_extents.z, TAC_WHOLE(3));
    assert_int_equal(spawn->shapes[3].type, TAC_PLANE);
}

static void assert_is_everything(const tac_command *command)
{
    uint32_t count = 0;
    const tac_command *parts = tac_command_parts(command, &count);
    assert_int_equal(count, 12);
    assert_spawn_of_everything(&parts[0].spawn);
    assert_string_equal(parts[1].body.name, "é");
    assert_int_equal(parts[1].apply_force.point.x, 0);
    assert_int_equal(parts[1].apply_force.ticks, 100);
    assert_int_equal(parts[2].apply_torque.ticks, 2);
    assert_int_equal(parts[3].apply_impulse.point.x, TAC_WHOLE(3));
    assert_int_equal(parts[4].set_velocity.velocity.x, 0);
    assert_int_equal(parts[5].set_pose.rotation.w, TAC_ONE);
    assert_int_equal(parts[6].set_data.value.number, -TAC_FRACTION(7, 2));
    assert_int_equal(parts[7].set_data.value.type, TAC_VALUE_BOOLEAN);
    assert_string_equal(parts[8].set_data.value.text, "");
    assert_int_equal(parts[9].set_data.value.type, TAC_VALUE_NONE);
    assert_int_equal(parts[10].body.id, TAC_MAX_ID);
    assert_null(parts[11].spawn.name);
    assert_int_equal(parts[11].spawn.mass, TAC_ABSENT);
}

static tac_status decode_bytes(tac_arena *arena, const void *bytes, size_t size, tac_command *command,
                               tac_error *error)
{
    tac_arena document = {0};
    tac_node node;
    assert_ok(tac_unpack(bytes, size, &document, &node, error), error);
    tac_status status = tac_command_decode(&node, arena, command, error);
    tac_arena_free(&document);
    return status;
}

static void every_op_survives_json_and_both_spellings(void **state)
{
    tac_command command = parse_command(*state, everything);
    assert_is_everything(&command);
    for (int spelling = TAC_PLAIN; spelling <= TAC_COMPACT; spelling++) {
        tac_buffer out = {0};
        tac_error error;
        tac_command again;
        assert_ok(tac_record_encode(&out, tac_command_schema(), &command, (tac_spelling)spelling, &error),
                  &error);
        assert_ok(decode_bytes(*state, out.bytes, out.size, &again, &error), &error);
        tac_buffer_free(&out);
        assert_is_everything(&again);
    }
}

static void the_compact_spelling_has_numbers_raw_values_and_no_defaults(void **state)
{
    tac_command command =
        parse_command(*state, "{'op': 'apply_force', 'body': 7, 'force': [0, 0.5, -1], 'ticks': 1}");
    static const char expected[] =
        "\x83\x00\x03\x01\x07\x02\x93\x00\xce\x80\0\0\0\xd3\xff\xff\xff\xff\0\0\0\0";
    tac_buffer out = {0};
    assert_int_equal(tac_command_encode(&out, &command, NULL), TAC_OK);
    assert_int_equal(out.size, sizeof expected - 1);
    assert_memory_equal(out.bytes, expected, out.size);
    tac_buffer_free(&out);
}

static void a_bad_plain_command_is_refused_by_field(void **state)
{
    static const char *const cases[][3] = {
        {"[]", "", "expected an object, found a list of 0"},
        {"{}", "op", "is missing: expected one of: spawn, despawn"},
        {"{'Op': 'despawn', 'body': 1}", "", "unknown key 'Op' (did you mean 'op'?)"},
        {"{'op': 'applyImpulse'}", "op", "(did you mean 'apply_impulse'?)"},
        {"{'op': 5}", "op", "expected text, found 5"},
        {"{'op': 'despawn'}", "body", "is missing, and 'despawn' needs it"},
        {"{'op': 'despawn', 'body': 1, 'colour': 2}", "", "unknown key 'colour' (expected one of: op, body)"},
        {"{'op': 'despawn', 'body': 1.5}", "body", "expected a name, or an id from 1 up, found 1.5"},
        {"{'op': 'set_data', 'key': 'k', 'body': 0}", "body", "an id from 1 up"},
        {"{'op': 'set_data', 'key': 'k', 'value': [1]}", "value",
         "expected a number, text, true, false or null"},
        {"{'op': 'set_data', 'key': ''}", "key", "is empty"},
        {"{'op': 'set_pose', 'body': 1, 'position': [1, 2]}", "position", "[x, y, z], found a list of 2"},
        {"{'op': 'set_pose', 'body': 1, 'position': {'x': 1}}", "position", "[x, y, z], found an object"},
        {"{'op': 'set_pose', 'body': 1, 'position': [0, '1', 0]}", "position[1]", "no quotes or unit"},
        {"{'op': 'set_pose', 'body': 1, 'position': [0, 0, 1e300]}", "position[2]", "1000000, found 1e+300"},
        {"{'op': 'set_pose', 'body': 1, 'position': [null, 0, 0]}", "position[0]", "found null"},
        {"{'op': 'set_pose', 'body': 1, 'rotation': [0, 90, 0]}", "rotation", "a quaternion [x, y, z, w]"},
        {"{'op': 'set_pose', 'body': 1, 'rotation': [0, 0, 0, 0]}", "rotation", "is zero"},
        {"{'op': 'apply_torque', 'body': 1, 'torque': [0, 0, 0], 'ticks': 0}", "ticks", "give it a key"},
        {"{'op': 'apply_torque', 'body': 1, 'torque': [0, 0, 0], 'ticks': 2.5}", "ticks", "whole number"},
        {"{'op': 'spawn', 'type': 'Static'}", "type", "(did you mean 'static'?)"},
        {"{'op': 'spawn', 'mass': true}", "mass", "found true"},
        {"{'op': 'spawn', 'friction': 1}", "", "it belongs in an item of 'shapes'"},
        {"{'op': 'spawn', 'shapes': []}", "shapes", "expected a list of 1 to"},
        {"{'op': 'spawn', 'shapes': [{'type': 'shpere'}]}", "shapes[0].type", "(did you mean 'sphere'?)"},
        {"{'op': 'spawn', 'shapes': [{'type': 'sphere', 'radius': -1}]}", "shapes[0].radius", "found -1"},
        {"{'op': 'batch', 'commands': [{'op': 'spawn', 'shapes': [{'type': 'sphere', 'raduis': 1}]}]}",
         "commands[0].shapes[0]", "unknown key 'raduis' (did you mean 'radius'?)"},
        {"{'op': 'batch', 'commands': [{'op': 'batch', 'commands': []}]}", "commands[0].op",
         "cannot hold another"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tac_node node = parse_json(*state, cases[i][0]);
        tac_command command;
        tac_error error;
        assert_int_equal(tac_command_decode(&node, *state, &command, &error), TAC_ERROR_INVALID);
        assert_error(&error, cases[i][1], cases[i][2]);
    }
}

static void a_bad_compact_command_is_refused_by_field_or_number(void **state)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *field, *message;
    } cases[] = {
        {BYTES("\x81\x00\x63"), "op", "unknown command number 99"},
        {BYTES("\x81\x01\x07"), "op", "is missing"},
        {BYTES("\x83\x00\x02\x01\x07\x28\xc0"), "", "despawn has no field number 40"},
        {BYTES("\x82\x00\x02\xa4\x62ody\x07"), "", "all names or all numbers"},
        {BYTES("\x82\x00\x01\x03\x03"), "type", "from 0 to 2"},
        {BYTES("\x82\x00\x01\x08\xca\x3f\x80\0\0"), "mass", "a raw Q32.32 integer"},
        {BYTES("\x83\x00\x07\x01\x07\x02\x93\xd3\x80\0\0\0\0\0\0\0\x01\x01"), "position[0]",
         "found -2147483648"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tac_command command;
        tac_error error;
        assert_int_equal(decode_bytes(*state, cases[i].bytes, cases[i].size, &command, &error),
                         TAC_ERROR_INVALID);
        assert_error(&error, cases[i].field, cases[i].message);
    }
}

static void a_command_that_breaks_the_table_is_neither_encoded_nor_copied(void **state)
{
    tac_command command = tac_command_default(TAC_DESPAWN);
    tac_command copy;
    tac_buffer out = {0};
    assert_int_equal(tac_command_encode(&out, &command, NULL), TAC_ERROR_INVALID);
    assert_int_equal(out.size, 0);
    assert_int_equal(tac_command_copy(&command, *state, &copy, NULL), TAC_ERROR_INVALID);
}

static void a_copy_outlives_its_original(void **state)
{
    tac_arena first = {0};
    tac_command original = parse_command(&first, everything);
    tac_command copy;
    assert_int_equal(tac_command_copy(&original, *state, &copy, NULL), TAC_OK);
    tac_command_stamp_ids(&original, 99);
    tac_arena_free(&first);
    assert_is_everything(&copy);
}

static void spawns_are_counted_and_stamped_in_order(void **state)
{
    tac_command batch = parse_command(*state, everything);
    assert_int_equal(tac_command_spawn_count(&batch), 2);
    tac_command_stamp_ids(&batch, tac_make_id(3, 10));
    assert_int_equal(batch.batch.commands[0].spawn.id, tac_make_id(3, 10));
    assert_int_equal(batch.batch.commands[11].spawn.id, tac_make_id(3, 11));

    tac_command single = batch.batch.commands[11];
    tac_command_stamp_ids(&single, tac_make_id(4, 1));
    assert_int_equal(single.spawn.id, tac_make_id(4, 1));
    assert_int_equal(tac_command_spawn_count(&batch.batch.commands[1]), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(every_op_survives_json_and_both_spellings),
        TEST_WITH_ARENA(the_compact_spelling_has_numbers_raw_values_and_no_defaults),
        TEST_WITH_ARENA(a_bad_plain_command_is_refused_by_field),
        TEST_WITH_ARENA(a_bad_compact_command_is_refused_by_field_or_number),
        TEST_WITH_ARENA(a_command_that_breaks_the_table_is_neither_encoded_nor_copied),
        TEST_WITH_ARENA(a_copy_outlives_its_original),
        TEST_WITH_ARENA(spawns_are_counted_and_stamped_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
