/* Delaunay tetrahedra, and the fillings that are made of them. */
#include <stdio.h>
#include <string.h>

#include "import/memory.h"
#include "import/soft/delaunay.h"
#include "import/soft/filling.h"
#include "models.h"
#include "support/testing.h"

#define assert_between(value, low, high)                                                  \
    do {                                                                                  \
        double found = (value);                                                           \
        if (!(found >= (low) && found <= (high)))                                         \
            fail_msg("%s is %g, not %g to %g", #value, found, 1.0 * (low), 1.0 * (high)); \
    } while (0)

static int32_t draw(uint32_t limit)
{
    static uint64_t dice;
    dice = dice * UINT64_C(6364136223846793005) + 1;
    return (int32_t)((dice >> 33) % limit);
}

static double volume_between(const point at[4])
{
    return dot(triangle_normal(at[0], at[1], at[2]), minus(at[3], at[0])) / 6;
}

static point middle_of_sphere(const point at[4])
{
    point sum = {0};
    for (int k = 1; k < 4; k++) {
        point own = minus(at[k], at[0]);
        sum = plus(sum, times(triangle_normal(at[0], at[k % 3 + 1], at[(k + 1) % 3 + 1]), dot(own, own)));
    }
    return plus(at[0], times(sum, 1 / (12 * volume_between(at))));
}

/* Tries every point against the sphere in doubles, which shares nothing with the exact test. */
static void assert_sphere_is_empty(const point at[4], const point *points, size_t count)
{
    point middle = middle_of_sphere(at);
    double radius = norm(minus(at[0], middle));
    for (size_t i = 0; i < count; i++)
        if (norm(minus(points[i], middle)) < radius * (1 - 1e-9))
            fail_msg("point %zu is inside a sphere", i);
}

/* Returns their volume. Each face is shared with a neighbour on its other side, or has no site beyond it. */
static double check_delaunay(const cli_site *sites, uint32_t count)
{
    point *points = cli_allocate(count, sizeof *points);
    for (uint32_t i = 0; i < count; i++)
        points[i] = point_of_site(sites[i]);
    cli_tetrahedra made = cli_delaunay(sites, count);
    double volume = 0;
    for (const cli_tetrahedron *each = made.items; each && each < made.items + made.count; each++) {
        const uint32_t *c = each->corners;
        const point at[4] = {points[c[0]], points[c[1]], points[c[2]], points[c[3]]};
        assert_true(volume_between(at) > 0);
        assert_sphere_is_empty(at, points, count);
        volume += volume_between(at);
        for (int k = 0; k < 4; k++) {
            bool is_bare = each->neighbours[k] == CLI_NO_TETRAHEDRON;
            int beyond = 0;
            for (uint32_t i = 0; i < (is_bare ? count : 4); i++) {
                cli_site moved[4] = {sites[c[0]], sites[c[1]], sites[c[2]], sites[c[3]]};
                moved[k] = sites[is_bare ? i : made.items[each->neighbours[k]].corners[i]];
                beyond += cli_orientation(moved[0], moved[1], moved[2], moved[3]) < 0;
            }
            assert_int_equal(beyond, !is_bare);
        }
    }
    free(made.items);
    free(points);
    return volume;
}

static void random_sites_over_the_whole_range_have_empty_spheres(void **state)
{
    (void)state;
    enum { COUNT = 400, EDGE = 1 << CLI_SPHERE_BITS };
    cli_site sites[COUNT];
    for (int i = 0; i < COUNT; i++)
        for (int axis = 0; axis < 3; axis++)
            sites[i].at[axis] = i >= COUNT - 8 ? (i >> axis & 1 ? EDGE : -EDGE) : draw(2 * EDGE) - EDGE;
    assert_between(check_delaunay(sites, COUNT) / pow(2.0 * EDGE, 3), 1 - 1e-12, 1 + 1e-12);
}

static void lattices_spheres_and_repeats_are_filled_without_flat_tetrahedra(void **state)
{
    (void)state;
    cli_site sites[500];
    for (int i = 0; i < 500; i++)
        sites[i] = i < 216 ? (cli_site){{i % 6, i / 6 % 6, i / 36}} : sites[draw(216)];
    assert_between(check_delaunay(sites, 216), 125 - 1e-9, 125 + 1e-9);
    for (int i = 499; i > 0; i--) {
        int other = draw((uint32_t)i + 1);
        cli_site kept = sites[i];
        sites[i] = sites[other];
        sites[other] = kept;
    }
    assert_between(check_delaunay(sites, 500), 125 - 1e-9, 125 + 1e-9);

    uint32_t count = 0;
    for (int i = 0; i < 31 * 31 * 31; i++) {
        cli_site site = {{i % 31 - 15, i / 31 % 31 - 15, i / 961 - 15}};
        if (dot(point_of_site(site), point_of_site(site)) == 194)
            sites[count++] = site;
    }
    assert_int_equal(count, 240);
    assert_between(check_delaunay(sites, count) / (4 * PI / 3 * pow(194, 1.5)), 0.9, 1);
}

static void sites_in_one_plane_have_no_tetrahedra(void **state)
{
    (void)state;
    cli_site sites[25];
    for (int i = 0; i < 25; i++)
        sites[i] = (cli_site){{i % 5, i / 5, i % 5 + i / 5}};
    for (uint32_t count = 0; count <= 25; count++)
        assert_true(check_delaunay(sites, count) == 0);
}

/* ---- Fillings ---- */

static tac_status try_filling(cli_mesh mesh, size_t count, cli_filling *filling, tac_error *error)
{
    for (size_t i = 0; i < mesh.vertices.count; i++)
        mesh.vertices.items[i] = times(point_of_site(nearest_site(times(mesh.vertices.items[i], 1e6))), 1e-6);
    tac_status status = cli_fill_mesh(&mesh, &(cli_filling_wish){1e6, 0, count}, filling, error);
    cli_mesh_free(&mesh);
    return status;
}

static int shared_corners(const cli_corners *a, const cli_corners *b)
{
    int count = 0;
    for (int k = 0; k < 16; k++)
        count += a->at[k / 4] == b->at[k % 4];
    return count;
}

static size_t count_pieces(const cli_filling *filling)
{
    size_t count = filling->tetrahedra.count, reached = 0, pieces = 0;
    cli_corners *list =
        memcpy(cli_allocate(count, sizeof *list), filling->tetrahedra.items, count * sizeof *list);
    for (size_t at = 0; at < count; at++) {
        pieces += at == reached;
        reached += at == reached;
        for (size_t other = reached; other < count; other++)
            if (shared_corners(&list[at], &list[other]) == 3) {
                cli_corners found = list[other];
                list[other] = list[reached];
                list[reached++] = found;
            }
    }
    free(list);
    return pieces;
}

typedef struct expected {
    double volume, shortfall; /* the mesh's, and the share by which the filling may miss it */
    size_t pieces;
    double least_quality;
} expected;

static void check_filling(cli_mesh mesh, size_t count, expected wanted)
{
    cli_filling filling;
    tac_error error;
    if (try_filling(mesh, count, &filling, &error) != TAC_OK)
        fail_msg("%s", error.message);
    bool *is_used = cli_allocate(filling.points.count, sizeof *is_used);
    double volume = 0;
    for (size_t i = 0; i < filling.tetrahedra.count; i++) {
        point at[4];
        double squares = 0;
        for (int k = 0; k < 4; k++) {
            at[k] = filling.points.items[filling.tetrahedra.items[i].at[k]];
            is_used[filling.tetrahedra.items[i].at[k]] = true;
            for (int other = 0; other < k; other++) {
                assert_true(norm(minus(at[k], at[other])) >= 0.001);
                squares += dot(minus(at[k], at[other]), minus(at[k], at[other]));
            }
        }
        assert_between(volume_between(at) * 6 * sqrt(2) / pow(squares / 6, 1.5), wanted.least_quality,
                       1.0001);
        assert_sphere_is_empty(at, filling.points.items, filling.points.count);
        volume += volume_between(at);
    }
    assert_null(memchr(is_used, false, filling.points.count));
    assert_between(volume / wanted.volume, 1 - wanted.shortfall, 1 + wanted.shortfall);
    assert_between((double)filling.tetrahedra.count / (double)count, 0.7, 1.4);
    assert_int_equal(count_pieces(&filling), wanted.pieces);
    assert_int_equal(filling.pieces, wanted.pieces);
    free(is_used);
    cli_filling_free(&filling);
}

static cli_mesh box_of(point low, point high)
{
    cli_mesh mesh = {0};
    add_box(&mesh, low, high);
    return mesh;
}

static void flip(cli_mesh *mesh, size_t first, size_t count)
{
    for (size_t i = first; i < first + count; i++) {
        const uint32_t *c = mesh->triangles.items[i].corners;
        mesh->triangles.items[i] = (cli_triangle){{c[0], c[2], c[1]}};
    }
}

static void boxes_are_filled_to_their_corners_however_they_lie(void **state)
{
    (void)state;
    check_filling(box_of((point){0}, (point){1, 1, 1}), 6, (expected){1, 1e-9, 1, 0.2});
    check_filling(box_of((point){0}, (point){1, 1, 1}), 1000, (expected){1, 0.005, 1, 0.2});
    check_filling(box_of((point){0}, (point){2, 0.05, 1}), 1000, (expected){0.1, 0.02, 1, 0.2});
    check_filling(box_of((point){0}, (point){0.01, 0.01, 0.01}), 200, (expected){1e-6, 0.02, 1, 0.2});
    cli_mesh mesh = box_of((point){0}, (point){1, 2, 3});
    for (point *at = mesh.vertices.items; at < mesh.vertices.items + 8; at++)
        *at = (point){(2 * at->x - at->y + 2 * at->z) / 3 + 900, (2 * at->x + 2 * at->y - at->z) / 3,
                      (2 * at->y + 2 * at->z - at->x) / 3};
    flip(&mesh, 0, 12);
    check_filling(mesh, 500, (expected){6, 0.01, 1, 0.2});
}

/* Their corners are on the surface, so they cut across its curves. */
static void round_models_keep_their_holes_and_most_of_their_volume(void **state)
{
    (void)state;
    double ring = 16 * sin(PI / 16) / PI, tube = 8 * sin(PI / 8) / PI;
    check_filling(make_torus(), 2000, (expected){2 * PI * PI * 0.0625 * ring * tube, 0.1, 1, 0.2});
    check_filling(make_cup(), 2000, (expected){PI * (0.25 - 0.16 * 0.9) * ring, 0.05, 1, 0.2});
}

static void a_hollow_stays_empty_and_separate_parts_stay_apart(void **state)
{
    (void)state;
    cli_mesh mesh = box_of((point){0}, (point){3, 3, 3});
    add_box(&mesh, (point){0.75, 0.75, 0.75}, (point){2.25, 2.25, 2.25});
    flip(&mesh, 12, 12);
    add_box(&mesh, (point){4, 0, 0}, (point){5, 1, 1});
    check_filling(mesh, 1500, (expected){28 - 3.375, 0.01, 2, 0.2});
}

/* Two cubes of 1 m, and between them a neck 0.5 m long that is far thinner than a tetrahedron. */
static cli_mesh make_dumbbell(double neck)
{
    const double stations[][2] = {{0, 0.5}, {1, 0.5}, {1, neck / 2}, {1.5, neck / 2}, {1.5, 0.5}, {2.5, 0.5}};
    cli_mesh mesh = {0};
    for (uint32_t i = 0; i < 24; i++) {
        const double *station = stations[i / 4];
        uint32_t next = i / 4 * 4 + (i + 1) % 4;
        APPEND(mesh.vertices, ((point){station[0], (i + 1) & 2 ? station[1] : -station[1],
                                       i & 2 ? station[1] : -station[1]}));
        if (i < 20) {
            APPEND(mesh.triangles, ((cli_triangle){{i, next, next + 4}}));
            APPEND(mesh.triangles, ((cli_triangle){{i, next + 4, i + 4}}));
        }
    }
    for (uint32_t k = 1; k < 3; k++) {
        APPEND(mesh.triangles, ((cli_triangle){{0, k + 1, k}}));
        APPEND(mesh.triangles, ((cli_triangle){{20, 20 + k, 21 + k}}));
    }
    return mesh;
}

static void a_model_with_a_thin_neck_stays_in_one_piece(void **state)
{
    (void)state;
    const double necks[] = {0.2, 0.05, 0.0125, 0.003};
    for (const double *neck = necks; neck < necks + 4; neck++)
        check_filling(make_dumbbell(*neck), 600, (expected){2 + *neck * *neck / 2, 0.03, 1, 0.05});
}

static void assert_refused_with(cli_mesh mesh, const char *words)
{
    cli_filling filling;
    tac_error error;
    assert_int_equal(try_filling(mesh, 100, &filling, &error), TAC_ERROR_INVALID);
    if (!strstr(error.message, words))
        fail_msg("%s", error.message);
}

static cli_mesh cube_and_box(point low, point high)
{
    cli_mesh mesh = box_of((point){0}, (point){1, 1, 1});
    add_box(&mesh, low, high);
    cli_mesh_clean(&mesh, 0);
    return mesh;
}

static void a_mesh_that_bounds_no_solid_is_refused_with_the_cause_and_the_place(void **state)
{
    (void)state;
    cli_mesh mesh = box_of((point){0}, (point){1, 1, 1});
    mesh.triangles.count--;
    assert_refused_with(mesh, "is open: the edge from (0, 0, 0) to (0, 0, 1)");
    mesh = box_of((point){0}, (point){1, 1, 1});
    flip(&mesh, 11, 1);
    assert_refused_with(mesh, "face opposite ways at the edge from (0, 0, 0) to (0, 0, 1)");
    assert_refused_with(cube_and_box((point){1, 1, 0}, (point){2, 2, 1}),
                        "4 triangles share the edge from (1, 1, 0) to (1, 1, 1)");
    assert_refused_with(cube_and_box((point){0.5, 0.25, 0.25}, (point){2, 0.75, 0.75}),
                        "crosses or touches itself at (1, ");
    assert_refused_with(cube_and_box((point){1, 0.1, 0.5}, (point){2, 0.2, 0.6}),
                        "crosses or touches itself at (1, ");
    mesh = box_of((point){0}, (point){1, 1, 1});
    mesh.vertices.items[7] = (point){0.25, 0.5, -1};
    assert_refused_with(mesh, ", 0); join");
    mesh = box_of((point){0}, (point){1, 1, 1});
    mesh.triangles.items[1] = mesh.triangles.items[0];
    mesh.triangles.count = 2;
    flip(&mesh, 1, 1);
    assert_refused_with(mesh, "crosses or touches itself at (0, ");
    assert_refused_with(box_of((point){0}, (point){1, 0.0005, 1}), "is too thin");
}

static void parts_that_are_one_step_apart_do_not_touch(void **state)
{
    (void)state;
    cli_filling filling;
    assert_int_equal(
        try_filling(cube_and_box((point){1.000001, 0, 0}, (point){2, 1, 1}), 100, &filling, NULL), TAC_OK);
    cli_filling_free(&filling);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_sites_over_the_whole_range_have_empty_spheres),
        cmocka_unit_test(lattices_spheres_and_repeats_are_filled_without_flat_tetrahedra),
        cmocka_unit_test(sites_in_one_plane_have_no_tetrahedra),
        cmocka_unit_test(boxes_are_filled_to_their_corners_however_they_lie),
        cmocka_unit_test(round_models_keep_their_holes_and_most_of_their_volume),
        cmocka_unit_test(a_hollow_stays_empty_and_separate_parts_stay_apart),
        cmocka_unit_test(a_model_with_a_thin_neck_stays_in_one_piece),
        cmocka_unit_test(a_mesh_that_bounds_no_solid_is_refused_with_the_cause_and_the_place),
        cmocka_unit_test(parts_that_are_one_step_apart_do_not_touch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
