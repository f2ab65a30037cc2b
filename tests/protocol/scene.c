/* What a scene means: its order, its names, and what is an error and what a warning. */
#include "protocol/support.h"

#define SCENE(commands) "{'commands': [" commands "]}"
#define BALL(name, more) \
    "{'op': 'spawn', 'name': '" name "', 'shapes': [{'type': 'sphere', 'radius': 1}]" more "}"
#define PUSH(body, more) "{'op': 'apply_impulse', 'body': " body ", 'impulse': [1, 0, 0]" more "}"
#define DESPAWN(body, more) "{'op': 'despawn', 'body': " body more "}"
#define BATCH(commands, more) "{'op': 'batch', 'commands': [" commands "]" more "}"
#define AT(tick) ", 'tick': " #tick

typedef struct hearing {
    uint32_t applied, warned;
    tac_error warning;
} hearing;

static void note(void *context, const tac_scene_command *command, const tac_error *refusal)
{
    (void)command;
    hearing *heard = context;
    heard->applied += !refusal;
    heard->warned += refusal != NULL;
    if (refusal)
        heard->warning = *refusal;
}

static tac_world *play(const char *json, uint32_t ticks, hearing *heard)
{
    tac_scene scene = parse_scene(json);
    const tac_scene_listener listener = {note, heard};
    tac_world *world = NULL;
    tac_error error;
    assert_ok(tac_scene_build(&scene, NULL, &listener, &world, &error), &error);
    for (uint32_t i = 0; i < ticks; i++) {
        assert_ok(tac_scene_apply_due(&scene, world, &listener, &error), &error);
        assert_ok(tac_world_step(world, &error), &error);
    }
    tac_scene_free(&scene);
    return world;
}

static tac_id id_of(const tac_world *world, const char *name)
{
    tac_body_info body = tac_body_info_default();
    return tac_world_find_body(world, (tac_ref){.name = name}, &body) ? body.id : TAC_NO_ID;
}

static void commands_run_by_tick_and_then_in_file_order(void **state)
{
    (void)state;
    hearing heard = {0};
    tac_world *world = play(SCENE(BALL("late", AT(3)) "," BALL("c", AT(2)) "," BALL("a", "") "," BALL(
                                "d", AT(2)) "," BALL("b", AT(0)) "," DESPAWN("3", AT(2))),
                            2, &heard);
    assert_int_equal(id_of(world, "a"), 1);
    assert_int_equal(id_of(world, "b"), 2);
    assert_int_equal(id_of(world, "c"), TAC_NO_ID);
    assert_int_equal(id_of(world, "d"), 4);
    assert_int_equal(id_of(world, "late"), TAC_NO_ID);
    assert_int_equal(heard.applied, 5);
    tac_world_destroy(world);
}

static void an_empty_scene_has_the_default_settings(void **state)
{
    (void)state;
    tac_scene scene = parse_scene("{}");
    uint32_t count = 1;
    tac_scene_commands_at(&scene, 0, &count);
    assert_int_equal(count, 0);
    assert_int_equal(scene.settings.tick_rate, 60);
    assert_int_equal(scene.settings.gravity.y, -TAC_FRACTION(981, 100));
    tac_scene_free(&scene);
}

static void the_whole_file_is_checked_before_any_step(void **state)
{
    /* clang-format off */
    static const char *const cases[][3] = {
        {"[]", "", "expected a scene"},
        {"{'comands': []}", "", "(did you mean 'commands'?)"},
        {"{'gravity': [0, 0, 0]}", "", "it belongs in 'world'"},
        {"{'commands': {}}", "commands", "expected a list"},
        {"{'world': {'gravty': [0, 0, 0]}}", "world", "(did you mean 'gravity'?)"},
        {"{'world': {'gravity': -9.81}}", "world.gravity", "expected a list [x, y, z], found -9.81"},
        {"{'world': {'tick_rate': 1000}}", "world.tick_rate", "from 10 to 240"},
        {"{'world': {'substeps': 0}}", "world.substeps", "from 1 to"},
        {"{'world': {'sleep': 'false'}}", "world.sleep", "expected true or false, found the text 'false'"},
        {"{'queries': [{'type': 'ray'}]}", "queries[0].origin", "is missing"},
        {SCENE(BALL("a", AT(-1))), "commands[0].tick", "found -1"},
        {SCENE(BALL("a", AT(1.5))), "commands[0].tick", "whole number"},
        {SCENE(BALL("a", AT(100000000000000000000))), "commands[0].tick", "found 1e+20"},
        {SCENE(BALL("a", ", 'tikc': 1")), "commands[0]", "(did you mean 'tick'?)"},
        {SCENE(BALL("a", ", 'id': 4294967297")), "commands[0].id", "leave it out"},
        {SCENE(BALL("a", ", 'mass': -1" AT(999999))), "commands[0].mass", "found -1"},
        {SCENE(BATCH(BALL("a", AT(1)), "")), "commands[0].commands[0]", "belongs in the outermost command"},
        {SCENE(BALL("crate", "") "," PUSH("'carte'", AT(9))), "commands[1].body",
         "nothing spawns a body named 'carte' (did you mean 'crate'?)"},
        {SCENE(BALL("a", AT(5)) "," PUSH("'a'", AT(4))), "commands[1].body",
         "used before it is spawned, by commands[0] at tick 5"},
        {SCENE(PUSH("'a'", "") "," BALL("a", "")), "commands[0].body", "used before it is spawned"},
        {SCENE(BALL("a", "") "," PUSH("2", AT(1))), "commands[1].body", "no body has the id 2"},
        {SCENE(BALL("a", AT(7)) "," BALL("a", "")), "commands[0].name", "the body of commands[1]"},
        {SCENE(BATCH(BALL("a", "") "," PUSH("'b'", ""), "")), "commands[0].commands[1].body", "nothing spawns"},
    };
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tac_scene scene;
        tac_error error;
        const char *text = requote(*state, cases[i][0]);
        assert_int_equal(tac_scene_read(text, strlen(text), &scene, &error), TAC_ERROR_INVALID);
        assert_error(&error, cases[i][1], cases[i][2]);
    }
}

static void a_name_is_free_again_once_its_body_is_despawned(void **state)
{
    (void)state;
    hearing heard = {0};
    tac_world *world = play(SCENE(BALL("a", "") "," DESPAWN("1", AT(1)) "," BALL("a", AT(2)) "," BATCH(
                                DESPAWN("'a'", "") "," BALL("a", ""), AT(3))),
                            3, &heard);
    assert_int_equal(id_of(world, "a"), 3);
    assert_int_equal(heard.warned, 0);
    tac_world_destroy(world);
}

static void a_gone_body_or_a_wrong_type_is_a_warning_even_at_tick_zero(void **state)
{
    (void)state;
    hearing heard = {0};
    tac_world_destroy(play(SCENE(BALL("a", "") "," DESPAWN("'a'", "") "," PUSH("'a'", "")), 0, &heard));
    assert_int_equal(heard.warning.status, TAC_ERROR_NOT_FOUND);
    assert_string_equal(heard.warning.field, "commands[2].body");
    tac_world_destroy(play(SCENE(BALL("a", ", 'type': 'static'") "," PUSH("'a'", "")), 0, &heard));
    assert_int_equal(heard.warning.status, TAC_ERROR_WRONG_TYPE);
}

static void a_batch_that_will_be_refused_takes_no_names_or_ids(void **state)
{
    (void)state;
    hearing heard = {0};
    tac_world *world = play(SCENE(BALL("a", "") "," DESPAWN("'a'", "") "," BATCH(
                                BALL("b", "") "," PUSH("'a'", ""), AT(1)) "," BALL("b", AT(2))),
                            2, &heard);
    assert_int_equal(heard.warned, 1);
    assert_int_equal(id_of(world, "b"), 2);
    tac_world_destroy(world);
}

static void a_limit_stops_state_zero_but_only_warns_later(void **state)
{
    (void)state;
    tac_scene scene =
        parse_scene("{'world': {'max_bodies': 1}, 'commands': [" BALL("a", "") "," BALL("b", "") "]}");
    tac_world *world = NULL;
    tac_error error;
    assert_int_equal(tac_scene_build(&scene, NULL, NULL, &world, &error), TAC_ERROR_LIMIT);
    assert_mentions(error.field, "commands[1]");
    assert_null(world);
    tac_scene_free(&scene);

    hearing heard = {0};
    tac_world_destroy(play(
        "{'world': {'max_bodies': 1}, 'commands': [" BALL("a", "") "," BALL("b", AT(1)) "]}", 1, &heard));
    assert_int_equal(heard.warning.status, TAC_ERROR_LIMIT);
}

static void a_name_is_free_again_once_its_body_has_broken_or_its_ragdoll_is_despawned(void **state)
{
    (void)state;
    static const char *const scenes[] = {
        SCENE(BALL("a", "") ", {'op': 'fracture', 'body': 'a'}," BALL("a", ", 'position': [9, 0, 0]" AT(3))),
        SCENE(BALL("a",
                   "") ", {'op': 'set_breakable', 'body': 'a', 'impulse': 1}, {'op': 'explode', 'position': "
                       "[0, 2, 0], 'radius': 5, 'speed': 9}," BALL("a", ", 'position': [9, 0, 0]" AT(3))),
        SCENE("{'op': 'spawn_ragdoll', 'name': 'a'}, {'op': 'despawn_ragdoll', 'body': 'a'}," BALL("a",
                                                                                                   AT(3)))};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        hearing heard = {0};
        tac_world *world = play(scenes[i], 3, &heard);
        assert_int_equal(heard.warned, 0);
        assert_true(id_of(world, "a") > 1);
        tac_world_destroy(world);
    }
}

static void a_passenger_may_name_a_material(void **state)
{
    (void)state;
    hearing heard = {0};
    tac_world_destroy(
        play(SCENE(BALL("ship",
                        "") ", {'op': 'set_space', 'body': 'ship'}, {'op': 'define_material', 'name': 'ice'},"
                            "{'op': 'spawn', 'space': 'ship', 'shapes': [{'type': 'sphere', 'radius': 1, "
                            "'material': 'ice'}]}"),
             0, &heard));
    assert_int_equal(heard.applied, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_run_by_tick_and_then_in_file_order),
        cmocka_unit_test(an_empty_scene_has_the_default_settings),
        TEST_WITH_ARENA(the_whole_file_is_checked_before_any_step),
        cmocka_unit_test(a_name_is_free_again_once_its_body_is_despawned),
        cmocka_unit_test(a_name_is_free_again_once_its_body_has_broken_or_its_ragdoll_is_despawned),
        cmocka_unit_test(a_passenger_may_name_a_material),
        cmocka_unit_test(a_gone_body_or_a_wrong_type_is_a_warning_even_at_tick_zero),
        cmocka_unit_test(a_batch_that_will_be_refused_takes_no_names_or_ids),
        cmocka_unit_test(a_limit_stops_state_zero_but_only_warns_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
