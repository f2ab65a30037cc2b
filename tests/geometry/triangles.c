/* Meshes and height fields, as tac_visit_triangles shows them. */
#include <stdlib.h>

#include "building.h"

enum { MOST = 3000 };

static tac_vec3 points[3 * MOST];
static uint32_t indices[3 * MOST];
static tac_fixed heights[MOST];
static uint8_t materials[MOST];

static const real sizes[] = {0.01L, 1, 100, 30000};

typedef struct tally {
    uint32_t count, first, last;
    tac_fixed answer;
} tally;

static tac_fixed count_visit(void *context, const tac_triangle *triangle)
{
    tally *seen = context;
    seen->first = seen->count++ ? seen->first : triangle->index;
    seen->last = triangle->index;
    return seen->answer;
}

static tally visit(const tac_geometry *geometry, tac_box_sweep sweep, tac_fixed answer)
{
    tally seen = {.answer = answer};
    tac_visit_triangles(geometry, &sweep, count_visit, &seen);
    return seen;
}

static uint32_t count_all(const tac_geometry *geometry)
{
    return visit(geometry, (tac_box_sweep){.half_extents = geometry->half_extents}, TAC_ONE).count;
}

/* Overlaps, rays and sweeps that pass near `target`: short and long, square to the axes and nearly so. */
static tac_box_sweep roll_sweep(uint64_t *dice, real3 target, real size)
{
    const real lengths[] = {0, 1e-6L, 0.1L, 1, 4, 1000}, widths[] = {0, 0, 0, 0.01L, 0.2L, 30};
    const real slants[] = {1, 1, 1, 0, 1e-4L, 1e-7L};
    real3 travel = times(roll_in_cube(dice), size * lengths[roll_below(dice, 6)]);
    travel.x *= slants[roll_below(dice, 6)];
    travel.y *= slants[roll_below(dice, 6)];
    travel.z *= slants[roll_below(dice, 6)];
    tac_vec3 half = absolute(vec3_of(times(roll_in_cube(dice), size * widths[roll_below(dice, 6)])));

    /* A whole number of quarters, so that the path goes exactly through the target. */
    tac_vec3 quarter = vec3_of(times(travel, 0.25L));
    tac_vec3 centre = add_scaled(vec3_of(target), quarter, -TAC_WHOLE(roll_below(dice, 5)));
    return (tac_box_sweep){roll(dice) > 0 ? centre : add(centre, half), half, scale(quarter, TAC_WHOLE(4))};
}

static tac_geometry_source soup(uint32_t count)
{
    for (uint32_t i = 0; i < 3 * count; i++)
        indices[i] = i;
    return mesh_source(points, 3 * count, indices, count);
}

static void sweeps_meet_every_triangle_of_a_mesh_that_they_touch(void **state)
{
    (void)state;
    uint64_t dice = 1;
    for (uint32_t round = 0; round < 40; round++) {
        real size = sizes[round % 4];
        real3 middle = times(roll_in_cube(&dice), round % 3 ? 0 : 900000);
        uint32_t count = round < 8 ? round + 1 : 1 + roll_below(&dice, round % 8 ? 150 : 900);
        for (uint32_t i = 0; i < count; i++) {
            real3 place = plus(middle, times(roll_in_cube(&dice), size));
            for (uint32_t corner = 0; corner < 3; corner++)
                points[3 * i + corner] =
                    vec3_of(plus(place, times(roll_in_cube(&dice), i % 9 ? size / 20 : size)));
        }
        const tac_geometry *mesh = build(soup(count));
        assert_int_equal(count_all(mesh), count);
        for (int i = 0; i < 100; i++) {
            tac_vec3 corner = subtract(points[roll_below(&dice, 3 * count)], mesh->centre);
            tac_box_sweep sweep = roll_sweep(&dice, real3_of(corner), size);
            assert_flawless(flaw_in_sweep(mesh, &sweep));
        }
        tac_release_geometry(mesh);
    }
}

/* Ribbons 100 times as long as they are wide, of 8 triangles each. Most are parallel, and every `stray`th
 * goes its own way, so that frames hold frames. */
static tac_geometry_source lay_ribbons(uint64_t *dice, uint32_t ribbons, uint32_t stray, real size,
                                       real3 middle)
{
    const frame slant = {
        {1 / 3.0L, 2 / 3.0L, 2 / 3.0L}, {2 / 3.0L, 1 / 3.0L, -2 / 3.0L}, {-2 / 3.0L, 2 / 3.0L, -1 / 3.0L}};
    const real3 quad[] = {{-1, 0, 0}, {1, 0, 0}, {1, 0.02L, 0}, {-1, 0, 0}, {1, 0.02L, 0}, {-1, 0.02L, 0}};
    for (uint32_t ribbon = 0; ribbon < ribbons; ribbon++) {
        frame axes = ribbon % stray == stray - 1 ? roll_frame(dice) : slant;
        real3 place = plus(middle, times(roll_in_cube(dice), size));
        for (uint32_t i = 0; i < 24; i++) {
            uint32_t layer = i / 6;
            real3 corner = plus(quad[i % 6], (real3){0, 0, 0.005L * layer});
            points[24 * ribbon + i] = vec3_of(plus(place, times(turned(&axes, corner), size)));
        }
    }
    return soup(8 * ribbons);
}

static void sweeps_meet_every_long_diagonal_triangle_that_they_touch(void **state)
{
    (void)state;
    uint64_t dice = 4;
    for (uint32_t round = 0; round < 24; round++) {
        real size = sizes[round % 4];
        uint32_t ribbons = round % 5 ? 1 + round : 140;
        real3 middle = times(roll_in_cube(&dice), round % 2 ? 0 : 900000);
        const tac_geometry *mesh = build(lay_ribbons(&dice, ribbons, 1 + round % 3 * 9, size, middle));
        assert_int_equal(count_all(mesh), 8 * ribbons);
        for (int i = 0; i < 100; i++) {
            tac_vec3 corner = subtract(points[roll_below(&dice, 24 * ribbons)], mesh->centre);
            tac_box_sweep sweep = roll_sweep(&dice, real3_of(corner), size);
            assert_flawless(flaw_in_sweep(mesh, &sweep));
        }
        tac_release_geometry(mesh);
    }
}

/* The middle is inside the axis-aligned boxes of hundreds of the triangles. */
static void a_small_box_among_long_diagonal_triangles_meets_few(void **state)
{
    (void)state;
    uint64_t dice = 5;
    const tac_geometry *mesh = build(lay_ribbons(&dice, 300, 1000, 50, (real3){0, 0, 0}));
    assert_in_range(visit(mesh, (tac_box_sweep){.half_extents = all_axes(TAC_HALF)}, TAC_ONE).count, 0, 24);
    tac_release_geometry(mesh);
}

static void sweeps_meet_every_triangle_of_a_height_field_that_they_touch(void **state)
{
    (void)state;
    uint64_t dice = 2;
    for (uint32_t round = 0; round < 36; round++) {
        real size = sizes[round % 4];
        uint32_t rows = 2 + round % 19, columns = 2 + round * 7 % 17;
        for (uint32_t i = 0; i < rows * columns; i++) {
            heights[i] = fixed_of(round % 5 ? size * (3 + roll(&dice) / 4) : -size);
            materials[i] = i > 0 && roll(&dice) > 0.6L ? TAC_HOLE : (uint8_t)(i % 5);
        }
        tac_geometry_source source =
            field_source(heights, rows, columns, fixed_of(size / 7), fixed_of(size / 3));
        source.materials = round % 3 ? materials : NULL;
        const tac_geometry *field = build(source);
        for (int i = 0; i < 100; i++) {
            uint32_t at = roll_below(&dice, rows * columns);
            tac_vec3 corner = {at % columns * source.spacing_x, heights[at], at / columns * source.spacing_z};
            tac_box_sweep sweep = roll_sweep(&dice, real3_of(subtract(corner, field->centre)), size);
            assert_flawless(flaw_in_sweep(field, &sweep));
        }
        tac_release_geometry(field);
    }
}

/* A level floor of `side` by `side` cells of 1 m. */
static tac_geometry_source floor_mesh(uint32_t side)
{
    uint32_t *next = indices;
    for (uint32_t i = 0; i < (side + 1) * (side + 1); i++) {
        points[i] = (tac_vec3){TAC_WHOLE(i % (side + 1)), 0, TAC_WHOLE(i / (side + 1))};
        if (i % (side + 1) < side && i / (side + 1) < side) {
            const uint32_t cell[] = {i, i + side + 1, i + 1, i + side + 2, i + 1, i + side + 1};
            memcpy(next, cell, sizeof cell);
            next += 6;
        }
    }
    return mesh_source(points, (side + 1) * (side + 1), indices, 2 * side * side);
}

static void rays_along_grid_lines_meet_both_sides_and_little_else(void **state)
{
    (void)state;
    memset(heights, 0, sizeof heights);
    const tac_geometry *floors[] = {build(floor_mesh(32)),
                                    build(field_source(heights, 33, 33, TAC_ONE, TAC_ONE))};
    for (int i = 0; i < 2; i++) {
        for (int line = -16; line <= 16; line++) {
            bool is_border = abs(line) == 16;
            tac_box_sweep along = {{TAC_WHOLE(line), 0, TAC_WHOLE(-999)}, TAC_ZERO, {0, 0, TAC_WHOLE(5000)}};
            assert_int_equal(visit(floors[i], along, TAC_ONE).count, is_border ? 64 : 128);
            tac_box_sweep down = {{TAC_WHOLE(line), TAC_ONE, TAC_WHOLE(line)}, TAC_ZERO, {0, -TAC_ONE, 0}};
            assert_int_equal(visit(floors[i], down, TAC_ONE).count, is_border ? 2 : 8);
        }
        tac_box_sweep diagonal = {
            {TAC_WHOLE(-20), 0, TAC_WHOLE(-20)}, TAC_ZERO, {TAC_WHOLE(40), 0, TAC_WHOLE(40)}};
        assert_flawless(flaw_in_sweep(floors[i], &diagonal));
        assert_int_equal(visit(floors[i], diagonal, TAC_ONE).count, 2 * (32 + 2 * 31));
        tac_release_geometry(floors[i]);
    }
}

static void a_visitor_can_shorten_or_stop_a_sweep(void **state)
{
    (void)state;
    memset(heights, 0, sizeof heights);
    const tac_geometry *floors[] = {build(floor_mesh(32)),
                                    build(field_source(heights, 33, 33, TAC_ONE, TAC_ONE))};
    for (int i = 0; i < 2; i++) {
        tac_box_sweep ray = {{TAC_WHOLE(16), 0, TAC_HALF}, TAC_ZERO, {TAC_WHOLE(-32), 0, 0}};
        tally all = visit(floors[i], ray, TAC_ONE);
        assert_int_equal(all.first / 2, 16 * 32 + 31);
        assert_int_equal(all.last / 2, 16 * 32);
        assert_int_equal(visit(floors[i], ray, TAC_FRACTION(7, 64)).count, 8);
        assert_int_equal(visit(floors[i], ray, -1).count, 1);
        assert_int_equal(visit(floors[i], (tac_box_sweep){.half_extents = all_axes(TAC_ONE)}, -1).count, 1);
        tac_release_geometry(floors[i]);
    }
}

static void sweeps_at_the_ends_of_the_number_range_are_safe(void **state)
{
    (void)state;
    const tac_fixed extremes[] = {0, 1, TAC_ONE, TAC_HUGE / 3, TAC_HUGE};
    for (uint32_t i = 0; i < 9; i++)
        heights[i] = i * 1000;
    uint64_t dice = 3;
    const tac_geometry *shapes[3] = {build(field_source(heights, 3, 3, 500000, 500000)),
                                     build(floor_mesh(3))};
    shapes[2] = build(lay_ribbons(&dice, 2, 2, 1, (real3){0, 0, 0}));
    for (int i = 0; i < 3000; i++) {
        tac_box_sweep sweep;
        for (int axis = 0; axis < 3; axis++) {
            *part_of(&sweep.centre, axis) = (i >> axis & 2 ? -1 : 1) * extremes[roll_below(&dice, 5)];
            *part_of(&sweep.half_extents, axis) = extremes[roll_below(&dice, 5)];
            *part_of(&sweep.travel, axis) = (roll(&dice) > 0 ? -1 : 1) * extremes[roll_below(&dice, 5)];
        }
        assert_flawless(flaw_in_sweep(shapes[i % 3], &sweep));
    }
    for (int i = 0; i < 3; i++)
        tac_release_geometry(shapes[i]);
}

static void cleaning_drops_only_what_adds_no_surface(void **state)
{
    (void)state;
    const tac_fixed far = TAC_WHOLE(900000);
    const tac_vec3 corners[] = {{0, 0, 0},        {0, 0, TAC_ONE},   {TAC_ONE, 0, 0}, {0, 0, 0},
                                {TAC_HALF, 0, 0}, {TAC_HALF, 0, -1}, {far, far, far}};
    const uint32_t triangles[][3] = {{0, 1, 2},  /* kept */
                                     {1, 2, 3},  /* the same again, through a duplicate vertex */
                                     {0, 2, 1},  /* kept: it faces the other way */
                                     {6, 6, 1},  /* a repeated corner */
                                     {0, 4, 2},  /* in a line */
                                     {0, 2, 5},  /* kept: a sliver one step wide */
                                     {0, 1, 6}}; /* a hole */
    const uint8_t kinds[] = {0, 0, 3, 0, 0, 0, TAC_HOLE};
    tac_geometry_source source = mesh_source(corners, 7, (const uint32_t *)triangles, 7);
    source.materials = kinds;
    const tac_geometry *mesh = build(source);
    assert_int_equal(count_all(mesh), 3);
    assert_int_equal(mesh->material_count, 4);
    assert_int_equal(mesh->half_extents.x, TAC_HALF);
    assert_flawless(flaw_in_sweep(mesh, &(tac_box_sweep){.half_extents = all_axes(far)}));
    tac_release_geometry(mesh);

    assert_refused(mesh_source(corners, 7, triangles[3], 2), TAC_ERROR_INVALID, "triangles", "zero area");
}

/* Sizes that halve make every cut lopsided, and a fan about one middle leaves no cut at all. */
static void meshes_that_defeat_the_heuristic_are_still_walked_whole(void **state)
{
    (void)state;
    for (int kind = 0; kind < 2; kind++) {
        for (uint32_t i = 0; i < MOST; i++) {
            tac_fixed reach = kind ? TAC_ONE : fixed_of(900000 * powl(0.992L, i));
            tac_vec3 tip = along_axis((int)i % 3, kind ? i + 1 : reach);
            points[3 * i] = kind ? all_axes(-reach) : add(tip, (tac_vec3){0, 9, 1});
            points[3 * i + 1] = kind ? all_axes(reach) : add(tip, (tac_vec3){9, 0, 1});
            points[3 * i + 2] = tip;
        }
        const tac_geometry *mesh = build(soup(MOST));
        assert_int_equal(count_all(mesh), MOST);
        assert_int_equal(visit(mesh, (tac_box_sweep){TAC_ZERO, mesh->half_extents, {1, 2, 3}}, TAC_ONE).count,
                         MOST);
        assert_true(mesh->size < 150 * MOST);
        tac_release_geometry(mesh);
    }
}

static void the_longest_height_field_is_walked_to_its_ends(void **state)
{
    (void)state;
    static tac_fixed strip[2 * TAC_MAX_HEIGHT_FIELD_SIDE];
    for (uint32_t turn = 0; turn < 2; turn++) {
        uint32_t rows = turn ? 2 : TAC_MAX_HEIGHT_FIELD_SIDE, columns = turn ? TAC_MAX_HEIGHT_FIELD_SIDE : 2;
        const tac_geometry *field = build(field_source(strip, rows, columns, TAC_ONE, TAC_ONE));
        tac_vec3 corner = field->half_extents;
        assert_int_equal(count_all(field), 2 * 4096);
        assert_int_equal(
            visit(field, (tac_box_sweep){negate(corner), TAC_ZERO, add(corner, corner)}, TAC_ONE).count,
            2 * 4096);
        tac_release_geometry(field);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sweeps_meet_every_triangle_of_a_mesh_that_they_touch),
        cmocka_unit_test(sweeps_meet_every_long_diagonal_triangle_that_they_touch),
        cmocka_unit_test(a_small_box_among_long_diagonal_triangles_meets_few),
        cmocka_unit_test(sweeps_meet_every_triangle_of_a_height_field_that_they_touch),
        cmocka_unit_test(rays_along_grid_lines_meet_both_sides_and_little_else),
        cmocka_unit_test(a_visitor_can_shorten_or_stop_a_sweep),
        cmocka_unit_test(sweeps_at_the_ends_of_the_number_range_are_safe),
        cmocka_unit_test(cleaning_drops_only_what_adds_no_surface),
        cmocka_unit_test(meshes_that_defeat_the_heuristic_are_still_walked_whole),
        cmocka_unit_test(the_longest_height_field_is_walked_to_its_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
