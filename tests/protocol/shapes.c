/* Geometry and definitions as scenes and both spellings state them. */
#include "protocol/support.h"

#include <stdio.h>

#define STATIC(shape) "{'op': 'spawn', 'type': 'static', 'shapes': [" shape "]}"
#define LATE(shape) "{'op': 'spawn', 'tick': 9, 'shapes': [" shape "]}"
#define HULL(points) "{'type': 'hull', 'points': [" points "]}"
#define MESH(triangles) \
    "{'type': 'mesh', 'vertices': [[0, 0, 0], [0, 0, 1], [1, 0, 0]], 'triangles': [" triangles "]}"
#define FIELD(heights, more) "{'type': 'height_field', 'spacing': [0.5, 2], 'heights': [" heights "]" more "}"
#define BALL(more) "{'type': 'sphere', 'radius': 1, " more "}"
#define DEFINE(name, shape) "{'op': 'define_geometry', 'name': '" name "', 'shape': " shape "}"
#define NAMED(name) "{'type': 'geometry', 'geometry': '" name "'}"
#define WEDGE HULL("[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]")
#define ICE "{'op': 'define_material', 'name': 'ice', 'friction': 0.05, 'friction_combine': 'min'}"

static const char everything[] = "{'op': 'batch', 'commands': [" ICE ", " DEFINE(
    "wedge",
    WEDGE) ", "
           "{'op': 'define_channel', 'name': 'ghost', 'response': 'overlap'}, "
           "{'op': 'define_profile', 'name': 'haunt', 'channel': 'ghost', 'ignore': ['debris', "
           "'camera']}, " STATIC(FIELD(
               "[0, 1, 2], [3, 4, 5.25]",
               ", 'holes': [[0, 1]], 'cell_materials': "
               "[[0, 0]], 'materials': ['ice']") ", " MESH("[0, 1, 2]") ", " NAMED("wedge") ", "
                                                                                            "{'type': "
                                                                                            "'cylinder', "
                                                                                            "'radius': 1, "
                                                                                            "'half_height': "
                                                                                            "2, "
                                                                                            "'profile': "
                                                                                            "'haunt', 'use': "
                                                                                            "'queries'}") "]"
                                                                                                          "}";

static uint64_t checksum_after(const tac_command *command)
{
    tac_world *world = NULL;
    tac_error error;
    assert_ok(tac_world_create(NULL, NULL, &world, &error), &error);
    assert_ok(tac_world_apply(world, command, NULL, &error), &error);
    uint64_t checksum = tac_world_checksum(world);
    tac_world_destroy(world);
    return checksum;
}

static tac_command respelt(tac_arena *arena, const tac_command *command, tac_spelling spelling)
{
    tac_buffer bytes = {0};
    tac_error error;
    tac_node node;
    tac_command decoded;
    assert_ok(tac_record_encode(&bytes, tac_command_schema(), command, spelling, &error), &error);
    assert_ok(tac_unpack(bytes.bytes, bytes.size, arena, &node, &error), &error);
    assert_ok(tac_command_decode(&node, arena, &decoded, &error), &error);
    tac_buffer_free(&bytes);
    return decoded;
}

static void rows_and_tuples_land_where_c_has_them(void **state)
{
    const tac_shape *shapes = parse_command(*state, everything).batch.commands[4].spawn.shapes;
    assert_true(shapes[0].rows == 2 && shapes[0].columns == 3 && shapes[0].heights[3] == TAC_WHOLE(3));
    assert_true(shapes[0].spacing[0] == TAC_ONE / 2 && shapes[0].spacing[1] == TAC_WHOLE(2));
    assert_true(shapes[0].hole_count == 1 && shapes[0].holes[1] == 1 && shapes[0].material_columns == 2);
    assert_true(shapes[1].point_count == 3 && shapes[1].points[1].z == TAC_ONE &&
                shapes[1].triangles[2] == 2);
}

static void a_command_means_the_same_respelt_copied_built_or_shared(void **state)
{
    tac_arena first = {0};
    tac_command original = parse_command(&first, everything);
    const uint64_t expected = checksum_after(&original);
    tac_command forms[6] = {respelt(*state, &original, TAC_PLAIN), respelt(*state, &original, TAC_COMPACT)};
    assert_true(tac_command_needs_building(&original));
    assert_int_equal(tac_command_build(&original, NULL, NULL), TAC_OK);
    forms[2] = respelt(*state, &original, TAC_PLAIN);
    forms[3] = respelt(*state, &original, TAC_COMPACT);
    assert_int_equal(tac_command_copy(&original, *state, &forms[4], NULL), TAC_OK);
    assert_int_equal(tac_command_share(&original, *state, &forms[5], NULL), TAC_OK);
    tac_command_release(&original);
    tac_arena_free(&first);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_int_equal(checksum_after(&forms[i]), expected);
        assert_int_equal(tac_command_needs_building(&forms[i]), i != 5);
        tac_command_release(&forms[i]);
    }
}

static void compact_tables_must_be_whole_rows_of_bytes(void **state)
{
    static const struct {
        const char *bytes;
        size_t size;
        const char *field, *message;
    } cases[] = {{BYTES("\x82\x00\x06\x16\xC4\x03xyz"), "points", "not a whole number of rows of 24"},
                 {BYTES("\x82\x00\x06\x16\x90"), "points", "expected bytes"},
                 {BYTES("\x82\x00\x08\x1A\x92\x00\xC4\x00"), "heights", "[columns, bytes]"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tac_node node;
        tac_shape shape;
        tac_error error;
        assert_ok(tac_unpack(cases[i].bytes, cases[i].size, *state, &node, &error), &error);
        assert_int_equal(tac_record_decode(tac_shape_schema(), &node, *state, &shape, &error),
                         TAC_ERROR_INVALID);
        assert_error(&error, cases[i].field, cases[i].message);
    }
}

/* clang-format off */
static const struct {
    const char *commands, *field, *message;
} faults[] = {
    {STATIC(FIELD("[0, 0], [0, 0], [0]", "")), "commands[0].shapes[0].heights[2]", "has 1 items, but the first row has 2"},
    {STATIC(FIELD("0, 0, 0, 0", "")), "commands[0].shapes[0].heights[0]", "a row"},
    {STATIC(FIELD("[0, 0], [0, 'x']", "")), "commands[0].shapes[0].heights[1][1]", "number"},
    {STATIC(FIELD("[0, 0]", "")), "commands[0].shapes[0].heights", "at least 2 rows"},
    {STATIC(FIELD("[], []", "")), "commands[0].shapes[0].heights", "at least 2 rows"},
    {STATIC(HULL("[0, 0, 0], [1, 0]")), "commands[0].shapes[0].points[1]", "[x, y, z]"},
    {STATIC(HULL("")), "commands[0].shapes[0].points", "empty"},
    {STATIC(MESH("[0, 1, 2], [0, 1, 2, 0]")), "commands[0].shapes[0].triangles[1]", "three indices"},
    {STATIC(MESH("[0, 1, -1]")), "commands[0].shapes[0].triangles[0][2]", "whole"},
    {STATIC(MESH("[0, 1, 2], [0, 1, 3]")), "commands[0].shapes[0].triangles[1]", "index 3"},
    {LATE(HULL("[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]")), "commands[0].shapes[0].points", "flat"},
    {LATE(HULL("[0, 0, 0], [200, 0, 0], [0, 1, 0], [0, 0, 1]")), "commands[0].shapes[0].points", "200 m across"},
    {LATE(MESH("[0, 1, 2]")), "commands[0].shapes[0].type", "static or kinematic"},
    {DEFINE("a", MESH("[0, 1, 2]")) ", " LATE(NAMED("a")), "commands[1].shapes[0].type", "static or kinematic"},
    {DEFINE("a", BALL("'friction': 1")), "commands[0].shape.type", "hull"},
    {DEFINE("wedge", WEDGE) ", " LATE(NAMED("wegde")), "commands[1].shapes[0].geometry", "did you mean 'wedge'"},
    {DEFINE("a", WEDGE) ", {'op': 'remove_geometry', 'name': 'a'}, " LATE(NAMED("a")), "commands[2].shapes[0].geometry", "removal"},
    {ICE ", " LATE(BALL("'material': 'icy'")), "commands[1].shapes[0].material", "did you mean 'ice'"},
    {STATIC(BALL("'material': 'ice'")) ", " ICE, "commands[0].shapes[0].material", "commands[1] defines it"},
    {LATE(BALL("'material': 'ice'")), "commands[0].shapes[0].material", "add a define_material"},
    {LATE(BALL("'profile': 'debri'")), "commands[0].shapes[0].profile", "did you mean 'debris'"},
    {LATE(BALL("'ignore': ['all'], 'block': ['static', 'camra']")), "commands[0].shapes[0].block[1]", "did you mean 'camera'"},
    {LATE(BALL("'ignore': 'debris'")), "commands[0].shapes[0].ignore", "a list"},
};
/* clang-format on */

static void a_scene_is_refused_up_front_with_the_place_and_the_cause(void **state)
{
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        char json[1024];
        snprintf(json, sizeof json, "{'commands': [%s]}", faults[i].commands);
        tac_scene scene;
        tac_error error;
        assert_int_equal(tac_scene_read(requote(*state, json), strlen(json), &scene, &error),
                         TAC_ERROR_INVALID);
        assert_error(&error, faults[i].field, faults[i].message);
    }
}

static void a_scene_comes_with_its_geometry_built(void **state)
{
    (void)state;
    tac_scene scene =
        parse_scene("{'commands': [" LATE(NAMED("a")) ", " LATE(WEDGE) ", " DEFINE("a", WEDGE) "]}");
    for (uint32_t i = 0; i < 3; i++)
        assert_false(tac_command_needs_building(&scene.commands[i].command));
    tac_scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(rows_and_tuples_land_where_c_has_them),
        TEST_WITH_ARENA(a_command_means_the_same_respelt_copied_built_or_shared),
        TEST_WITH_ARENA(compact_tables_must_be_whole_rows_of_bytes),
        TEST_WITH_ARENA(a_scene_is_refused_up_front_with_the_place_and_the_cause),
        TEST_WITH_ARENA(a_scene_comes_with_its_geometry_built),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
