/* Imported bodies, simulated. */
#include "scenes.h"

#include <stdio.h>

typedef struct ending {
    point prop, ball; /* positions */
} ending;

/* Imports the prop onto a plane, adds a ball of radius 0.2 m, and steps for two seconds. */
static ending play(tac_arena *arena, const char *arguments, point position, point velocity)
{
    import_body(arena, arguments);
    json_t *scene = json_load_file("scene.json", 0, NULL);
    json_array_append_new(json_object_get(scene, "commands"),
                          json_pack("{s:s, s:[fff], s:[fff], s:[{s:s, s:f, s:f}]}", "op", "spawn", "position",
                                    position.x, position.y, position.z, "velocity", velocity.x, velocity.y,
                                    velocity.z, "shapes", "type", "sphere", "radius", 0.2, "friction", 0.0));
    assert_int_equal(json_dump_file(scene, "played.json", 0), 0);
    json_t *lines = parse_lines(expect_exit(arena, 0, "run played.json --ticks 120 --json").out);
    json_t *bodies = json_object_get(json_array_get(lines, 0), "bodies");
    ending end = {point_of(json_object_get(json_array_get(bodies, 0), "position")),
                  point_of(json_object_get(json_array_get(bodies, json_array_size(bodies) - 1), "position"))};
    json_decref(lines);
    json_decref(scene);
    return end;
}

static void assert_near(point found, point expected, double distance)
{
    if (norm(minus(found, expected)) > distance)
        fail_msg("it ended at (%g, %g, %g)", found.x, found.y, found.z);
}

static void a_ball_lands_inside_a_cup_but_on_top_of_its_hull(void **state)
{
    write_obj("cup.obj", make_cup());
    ending end = play(*state, "cup.obj --as decomposition --ground", (point){0, 1.5, 0}, (point){0});
    assert_near(end.prop, (point){0}, 0.005);
    /* The hulls may stand 0.011 m off the bottom. */
    assert_near((point){0, end.ball.y, 0}, (point){0, 0.3, 0}, 0.016);
    end = play(*state, "cup.obj --as hull --ground", (point){0, 1.5, 0}, (point){0});
    assert_near(end.ball, (point){0, 1.2, 0}, 0.01);
}

static void a_ball_slides_under_a_table_that_stands_still(void **state)
{
    write_obj("table.obj", make_table());
    ending end = play(*state, "table.obj --type dynamic --ground", (point){0, 0.2, -2}, (point){0, 0, 2});
    assert_near(end.prop, (point){0}, 0.005);
    assert_near(end.ball, (point){0, 0.2, 2}, 0.01);
}

static void a_ball_falls_through_a_torus(void **state)
{
    write_obj("torus.obj", make_torus());
    ending end =
        play(*state, "torus.obj --as decomposition --max-hulls 8 --ground", (point){0, 1, 0}, (point){0});
    assert_near(end.prop, (point){0}, 0.02);
    assert_near(end.ball, (point){0, -0.05, 0}, 0.005);
}

static void a_ball_rests_on_an_imported_mesh_and_height_map(void **state)
{
    write_obj("table.obj", make_table());
    assert_near(play(*state, "table.obj", (point){0, 2, 0}, (point){0}).ball, (point){0, 1.2, 0}, 0.005);
    write_text("plain.pgm", "P5 3 3 100 222222222");
    assert_near(play(*state, "plain.pgm", (point){1, 51, 1}, (point){0}).ball, (point){1, 50.2, 1}, 0.005);
}

static void a_prop_can_carry_its_mesh_for_queries_alone(void **state)
{
    write_obj("l.obj", make_l_shape());
    json_t *body = import_body(*state, "l.obj --as decomposition --query-mesh --mass 12.5 --name step");
    assert_string_equal(text_of(body, "name"), "step");
    assert_string_equal(text_of(body, "type"), "dynamic");
    assert_json(*state, json_object_get(body, "mass"), "12.5");
    assert_string_equal(text_of(shape_of(body, 1), "use"), "simulation");
    assert_string_equal(text_of(shape_of(body, 2), "type"), "mesh");
    assert_string_equal(text_of(shape_of(body, 2), "use"), "queries");
    assert_null(shape_of(body, 3));
}

static void a_flat_model_gets_a_thin_hull_and_a_missed_concavity_gets_a_warning(void **state)
{
    write_text("card.obj", "v 0 0 0\nv 2 0 0\nv 2 0 1\nv 0 0 1\nf 1 2 3 4\n");
    json_t *points = json_object_get(shape_of(import_body(*state, "card.obj --as hull"), 0), "points");
    assert_int_equal(json_array_size(points), 8);
    for (size_t i = 0; i < 8; i++)
        assert_true(fabs(point_of(json_array_get(points, i)).y) == 0.001);
    write_obj("table.obj", make_table());
    assert_mentions(
        expect_exit(*state, 0, "import table.obj --type dynamic --max-hulls 2 --concavity 0.01").err,
        "raise --max-hulls");
}

static void a_closed_model_becomes_a_soft_body_with_itself_for_a_skin(void **state)
{
    write_obj("ring.obj", make_torus());
    json_t *body = import_body(*state, "ring.obj --as soft_body --tetrahedra 500 --mass 30 --ground");
    assert_string_equal(text_of(body, "op"), "spawn_soft_body");
    assert_json(*state, json_object_get(body, "mass"), "30");
    assert_in_range(json_array_size(json_object_get(body, "tetrahedra")), 400, 600);
    assert_int_equal(json_array_size(json_object_get(body, "skin_triangles")), 1024);
    body = import_body(*state, "ring.obj --as soft_body --edge 0.2");
    assert_in_range(json_array_size(json_object_get(body, "tetrahedra")), 1000, 2500);

    cli_mesh far = {0};
    add_box(&far, (point){699, 0, 0}, (point){701, 2, 2});
    write_obj("far.obj", far);
    body = import_body(*state, "far.obj --as soft_body --tetrahedra 50");
    assert_json(*state, json_object_get(body, "position"), "[700, 1, 1]");

    assert_refused(*state, "ring.obj --as soft_body --edge 0.02", "needs a longer --edge");
    assert_refused(*state, "ring.obj --as soft_body --edge 1 --tetrahedra 9", "cannot go with --tetrahedra");
    assert_refused(*state, "ring.obj --as soft_body --type static", "always dynamic");
    assert_refused(*state, "ring.obj --tetrahedra 9", "needs --as soft_body");
    write_text("sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
    assert_refused(*state, "sheet.obj --as soft_body", "is open: the edge from (0, 0, 0) to (1, 0, 0)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(a_ball_lands_inside_a_cup_but_on_top_of_its_hull),
        TEST_WITH_ARENA(a_ball_slides_under_a_table_that_stands_still),
        TEST_WITH_ARENA(a_ball_falls_through_a_torus),
        TEST_WITH_ARENA(a_ball_rests_on_an_imported_mesh_and_height_map),
        TEST_WITH_ARENA(a_prop_can_carry_its_mesh_for_queries_alone),
        TEST_WITH_ARENA(a_flat_model_gets_a_thin_hull_and_a_missed_concavity_gets_a_warning),
        TEST_WITH_ARENA(a_closed_model_becomes_a_soft_body_with_itself_for_a_skin),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
