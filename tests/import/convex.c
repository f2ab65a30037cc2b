/* Hulls and decompositions, against brute force and against each model's distance in closed form. */
#include "support/testing.h"

#include "import/convex/decompose.h"
#include "import/memory.h"
#include "models.h"

enum { SAMPLES = 20000 };

static double roll(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 11) / 9007199254740992.0;
}

static point roll_point(uint64_t *seed, box bounds)
{
    point sides = minus(bounds.high, bounds.low);
    double x = roll(seed), y = roll(seed), z = roll(seed);
    return plus(bounds.low, (point){x * sides.x, y * sides.y, z * sides.z});
}

static bool hull_holds(const cli_hull *hull, point at, double margin)
{
    const point *vertices = hull->mesh.vertices.items;
    for (size_t i = 0; i < hull->mesh.triangles.count; i++) {
        const uint32_t *c = hull->mesh.triangles.items[i].corners;
        point normal = triangle_normal(vertices[c[0]], vertices[c[1]], vertices[c[2]]);
        /* A sliver's normal is only noise. */
        if (norm(normal) > 1e-4 && dot(normal, minus(at, vertices[c[0]])) > margin * norm(normal))
            return false;
    }
    return hull->mesh.triangles.count > 0;
}

static bool covers(const cli_decomposition *result, point at)
{
    for (size_t i = 0; i < result->hulls.count; i++)
        if (hull_holds(&result->hulls.items[i], at, 1e-5))
            return true;
    return false;
}

static double volume_of(const cli_decomposition *result)
{
    double volume = 0;
    for (size_t i = 0; i < result->hulls.count; i++)
        volume += result->hulls.items[i].volume;
    return volume;
}

/* Distances to the models: negative inside. */
static double from_box(point at, point low, point high)
{
    point in = minus(at, low), out = minus(high, at);
    double depth = least(least(least(in.x, in.y), least(in.z, out.x)), least(out.y, out.z));
    return depth > 0 ? -depth : sqrt(box_gap_squared((box){low, high}, (box){at, at}));
}

static double from_l_shape(point at)
{
    return least(from_box(at, (point){0}, (point){2, 1, 1}), from_box(at, (point){0}, (point){1, 2, 1}));
}

static double from_table(point at)
{
    return least(from_box(at, (point){-1, 0.9, -0.5}, (point){1, 1, 0.5}),
                 from_box((point){fabs(at.x), at.y, fabs(at.z)}, (point){0.9, 0, 0.4}, (point){1, 0.9, 0.5}));
}

static double from_torus(point at)
{
    return hypot(hypot(at.x, at.z) - 1, at.y) - 0.25;
}

static double from_cup(point at)
{
    point turned = {hypot(at.x, at.z), at.y, 0};
    return least(from_box(turned, (point){-1, 0, -1}, (point){0.5, 0.1, 1}),
                 from_box(turned, (point){0.4, 0, -1}, (point){0.5, 1, 1}));
}

static cli_decomposing usual(void)
{
    return (cli_decomposing){.most_hulls = 32, .most_points = 128, .tolerance = 0.02, .thickness = 0.002};
}

/* The hulls hold all that is deeper inside than `faceting`, and nothing past the tolerance outside. */
static cli_decomposition check_model(cli_mesh mesh, double (*distance)(point), double faceting)
{
    cli_decomposing settings = usual();
    cli_decomposition result = cli_decompose(&mesh, &settings);
    box bounds = box_around(mesh.vertices.items, mesh.vertices.count);
    assert_true(result.concavity <= 1.1 * settings.tolerance);
    uint64_t seed = 1;
    int inside = 0, outside = 0;
    for (int i = 0; i < SAMPLES; i++) {
        point at = roll_point(&seed, bounds);
        bool is_inside =
            distance(at)<-faceting, is_outside = distance(at)> 1.1 * settings.tolerance + faceting;
        if ((is_inside || is_outside) && covers(&result, at) != is_inside)
            fail_msg("(%g, %g, %g) is %g m from the model", at.x, at.y, at.z, distance(at));
        inside += is_inside;
        outside += is_outside;
    }
    assert_true(inside > SAMPLES / 20 && outside > SAMPLES / 20);
    cli_mesh_free(&mesh);
    return result;
}

static void an_l_becomes_two_hulls_with_nothing_to_spare(void **state)
{
    (void)state;
    cli_decomposition result = check_model(make_l_shape(), from_l_shape, 0);
    assert_int_equal(result.hulls.count, 2);
    assert_true(fabs(volume_of(&result) - 3) < 1e-6);
    cli_decomposition_free(&result);
}

static void a_table_becomes_a_top_and_four_legs(void **state)
{
    (void)state;
    cli_decomposition result = check_model(make_table(), from_table, 0);
    assert_int_equal(result.hulls.count, 5);
    assert_true(fabs(volume_of(&result) - 0.236) < 1e-6);
    cli_decomposition_free(&result);
}

static void a_torus_keeps_its_hole(void **state)
{
    (void)state;
    /* The facets sag by 1.25 (1 - cos(pi/32)) round the ring, and 0.25 (1 - cos(pi/16)) round the tube. */
    cli_decomposition result = check_model(make_torus(), from_torus, 0.011);
    assert_true(fabs(volume_of(&result) / (2 * PI * PI * 0.25 * 0.25) - 1) < 0.05);
    cli_decomposition_free(&result);
}

static void a_cup_keeps_its_inside(void **state)
{
    (void)state;
    cli_decomposition result = check_model(make_cup(), from_cup, 0.0025);
    assert_true(fabs(volume_of(&result) / (PI * (0.25 - 0.16 * 0.9)) - 1) < 0.15);
    cli_decomposition_free(&result);
}

static void a_tilted_table_far_from_the_origin_does_as_well(void **state)
{
    (void)state;
    cli_mesh mesh = make_table();
    point x = unit((point){3, 1, 2}), y = perpendicular(x), z = cross(x, y);
    for (size_t i = 0; i < mesh.vertices.count; i++) {
        point at = mesh.vertices.items[i];
        mesh.vertices.items[i] = (point){dot(x, at) + 900000, dot(y, at), dot(z, at)};
    }
    cli_decomposing settings = usual();
    cli_decomposition result = cli_decompose(&mesh, &settings);
    assert_int_equal(result.hulls.count, 5);
    assert_true(fabs(volume_of(&result) - 0.236) < 1e-4);
    cli_decomposition_free(&result);
    cli_mesh_free(&mesh);
}

static cli_triangle reversed(cli_triangle triangle)
{
    return (cli_triangle){{triangle.corners[1], triangle.corners[0], triangle.corners[2]}};
}

static void open_inverted_mixed_and_two_sided_surfaces_are_still_solid(void **state)
{
    (void)state;
    enum { OPEN, INVERTED, MIXED, TWO_SIDED, FAULTS };
    for (int fault = 0; fault < FAULTS; fault++) {
        cli_mesh mesh = make_cup();
        for (size_t i = 0, count = mesh.triangles.count; i < count; i++) {
            if (fault == INVERTED || (fault == MIXED && i % 3 == 0))
                mesh.triangles.items[i] = reversed(mesh.triangles.items[i]);
            if (fault == TWO_SIDED)
                APPEND(mesh.triangles, reversed(mesh.triangles.items[i]));
        }
        if (fault == OPEN)
            mesh.triangles.items[1] = mesh.triangles.items[--mesh.triangles.count];
        cli_decomposition result = check_model(mesh, from_cup, 0.0025);
        cli_decomposition_free(&result);
    }
}

static void a_box_with_no_bottom_is_solid_unless_it_is_called_hollow(void **state)
{
    (void)state;
    cli_mesh mesh = {0};
    add_box(&mesh, (point){-1, -1, -1}, (point){1, 1, 1});
    mesh.triangles.count -= 2;
    cli_decomposing settings = usual();
    cli_decomposition solid = cli_decompose(&mesh, &settings);
    assert_int_equal(solid.hulls.count, 1);
    assert_true(fabs(volume_of(&solid) - 8) < 1e-9);

    settings.hollow = true;
    cli_decomposition walls = cli_decompose(&mesh, &settings);
    assert_int_equal(walls.hulls.count, 5);
    assert_true(covers(&walls, (point){1, 0.3, 0.2}) && covers(&walls, (point){0.3, 1, 0.2}));
    assert_false(covers(&walls, (point){0.9, 0.9, 0.9}) || covers(&walls, (point){0, -1, 0}));
    cli_decomposition_free(&solid);
    cli_decomposition_free(&walls);
    cli_mesh_free(&mesh);
}

static void a_cup_whose_walls_are_not_joined_at_the_rim_gets_no_lid(void **state)
{
    (void)state;
    cli_mesh mesh = make_cup();
    size_t kept = 0;
    for (size_t i = 0; i < mesh.triangles.count; i++) {
        const uint32_t *c = mesh.triangles.items[i].corners;
        if (mesh.vertices.items[c[0]].y + mesh.vertices.items[c[1]].y + mesh.vertices.items[c[2]].y < 3)
            mesh.triangles.items[kept++] = mesh.triangles.items[i];
    }
    mesh.triangles.count = kept;
    cli_decomposing settings = usual();
    cli_decomposition result = cli_decompose(&mesh, &settings);
    for (int step = 3; step <= 20; step++)
        assert_false(covers(&result, (point){0.1, step / 20.0, 0.1}));
    assert_true(covers(&result, (point){0.4, 0.5, 0}) && covers(&result, (point){0.5, 0.5, 0}));
    cli_decomposition_free(&result);
    cli_mesh_free(&mesh);
}

static void the_budget_holds_and_a_second_run_gives_the_same_bits(void **state)
{
    (void)state;
    cli_mesh mesh = make_torus();
    cli_decomposing settings = usual();
    settings.most_hulls = 4;
    settings.most_points = 20;
    cli_decomposition first = cli_decompose(&mesh, &settings), second = cli_decompose(&mesh, &settings);
    assert_int_equal(first.hulls.count, 4);
    assert_int_equal(second.hulls.count, 4);
    assert_false(covers(&first, (point){0}));
    /* No four chords of the hole do better than a square. */
    assert_true(first.concavity > 0.5 * 0.75 * (1 - cos(PI / 4)));
    for (size_t i = 0; i < 4; i++) {
        const point_list *a = &first.hulls.items[i].mesh.vertices, *b = &second.hulls.items[i].mesh.vertices;
        assert_in_range(a->count, 4, 20);
        assert_int_equal(a->count, b->count);
        assert_memory_equal(a->items, b->items, a->count * sizeof(point));
    }
    cli_decomposition_free(&first);
    cli_decomposition_free(&second);
    cli_mesh_free(&mesh);
}

static void a_hull_is_closed_and_holds_every_point_of_a_cloud_full_of_ties(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (size_t trial = 0; trial < 300; trial++) {
        point points[100];
        size_t count = 1 + trial % 100;
        for (size_t i = 0; i < count; i++) {
            point at = roll_point(&seed, (box){{0, 0, 0}, {5, trial % 7 ? 5 : 1, trial % 5 ? 5 : 1}});
            points[i] = trial % 3 ? (point){floor(at.x), floor(at.y), floor(at.z)} : at;
        }
        cli_hull hull = cli_hull_of(points, count, SIZE_MAX, 0.05);
        assert_true(hull.volume > 0);
        assert_int_equal(hull.mesh.triangles.count, 2 * hull.mesh.vertices.count - 4);
        for (size_t i = 0; i < count; i++)
            assert_true(hull_holds(&hull, points[i], 1e-3));
        cli_mesh_free(&hull.mesh);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_l_becomes_two_hulls_with_nothing_to_spare),
        cmocka_unit_test(a_table_becomes_a_top_and_four_legs),
        cmocka_unit_test(a_torus_keeps_its_hole),
        cmocka_unit_test(a_cup_keeps_its_inside),
        cmocka_unit_test(a_tilted_table_far_from_the_origin_does_as_well),
        cmocka_unit_test(open_inverted_mixed_and_two_sided_surfaces_are_still_solid),
        cmocka_unit_test(a_box_with_no_bottom_is_solid_unless_it_is_called_hollow),
        cmocka_unit_test(a_cup_whose_walls_are_not_joined_at_the_rim_gets_no_lid),
        cmocka_unit_test(the_budget_holds_and_a_second_run_gives_the_same_bits),
        cmocka_unit_test(a_hull_is_closed_and_holds_every_point_of_a_cloud_full_of_ties),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
