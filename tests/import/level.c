/* A character walks a level that was imported from a model. */
#include "import/models.h"
#include "import/scenes.h"

#include <math.h>
#include <stdio.h>

enum { TICKS = 420, STAIRS = 6 };

/* Along x: a floor of tiles, stairs up, a landing, and a ramp down onto rolling ground. */
static double height_at(double x)
{
    if (x < 10)
        return x < 6 ? 0 : 0.18 * fmin(ceil((x - 6) / 0.3), STAIRS);
    return x < 13 ? 0.36 * (13 - x) : 0.15 * (1 - cos(x - 13));
}

/* A wall of panels runs beside it all, at z = 1. Each tile and panel is a box of its own, as modellers leave
 * them. */
static void write_level(const char *path)
{
    cli_mesh mesh = {0};
    for (int i = -2; i < 40; i++) {
        add_box(&mesh, (point){i, -1, 1}, (point){i + 1, 4, 1.2});
        for (int z = -2; z < 1 && i < 10; z++)
            add_box(&mesh, (point){i, -1, z}, (point){i + 1, 0, z + 1});
    }
    for (int i = 0; i < STAIRS; i++)
        add_box(&mesh, (point){6 + 0.3 * i, 0.18 * i, -2}, (point){10, 0.18 * (i + 1), 1});
    write_obj(path, mesh);
    FILE *file = fopen(path, "a");
    assert_non_null(file);
    for (int i = 0; i < 60; i++) {
        double x = 10 + 0.5 * i;
        fprintf(file, "v %f %f -2\nv %f %f 1\nv %f %f 1\nv %f %f -2\nf -4 -3 -2 -1\n", x, height_at(x), x,
                height_at(x), x + 0.5, height_at(x + 0.5), x + 0.5, height_at(x + 0.5));
    }
    assert_int_equal(fclose(file), 0);
}

static void check_walk(tac_arena *arena, double x, double z, double pace, double lean)
{
    json_t *scene = json_load_file("scene.json", 0, NULL);
    json_t *commands = json_object_get(scene, "commands");
    json_array_append_new(commands, json_pack("{s:s, s:s, s:[fff]}", "op", "spawn_character", "name",
                                              "walker", "position", x, height_at(x), z));
    json_array_append_new(
        commands, json_pack("{s:s, s:s, s:[ff]}", "op", "set_input", "body", "walker", "axes", pace, lean));
    assert_int_equal(json_dump_file(scene, "walk.json", 0), 0);
    json_t *lines = parse_lines(expect_exit(arena, 0, "run walk.json --ticks 420 --trace").out);
    point last = {0};
    for (size_t tick = 0; tick <= TICKS; tick++) {
        json_t *body = json_array_get(json_object_get(json_array_get(lines, tick), "bodies"), 0);
        point at = point_of(json_object_get(body, "position"));
        double rise = (at.y - last.y) * pace;
        bool on_stairs = at.x > 5.5 && at.x < 8.5;
        bool snags =
            fabs((at.x - last.x) * 60 - 5 * pace) > 0.05 || fabs(at.z - (lean > 0 ? 0.7 : z)) > 0.003;
        /* On the ramp its round foot stands 2 cm over the ground, and at the crest it climbs on for a tick.
         */
        bool jitters = on_stairs ? rise < -1e-4 || fabs(at.y - last.y) > 0.1
                                 : fabs(at.y - height_at(at.x)) > 0.02 + 0.36 * 5 / 60;
        if (tick > 20 && (snags || jitters))
            fail_msg("tick %zu: from (%g, %g, %g) to (%g, %g, %g)", tick, last.x, last.y, last.z, at.x, at.y,
                     at.z);
        last = at;
    }
    json_decref(lines);
    json_decref(scene);
}

static void a_character_walks_both_ways_and_along_the_wall_at_a_steady_pace(void **state)
{
    write_level("level.obj");
    import_body(*state, "level.obj");
    check_walk(*state, 0, -1, 1, 0);
    check_walk(*state, 0, -0.37, 0.4, 0);
    check_walk(*state, 35, -0.5, -1, 0);
    check_walk(*state, 0, 0.6, 0.8, 0.6);
    check_walk(*state, 29, 0.6, -0.8, 0.6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(a_character_walks_both_ways_and_along_the_wall_at_a_steady_pace)};
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
