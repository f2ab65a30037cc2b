#include "building.h"

static tac_vec3 cloud[TAC_MAX_HULL_POINTS];

static const real sizes[] = {0.01L, 0.3L, 7, 100, 5000};

enum { SIZE_COUNT = sizeof sizes / sizeof sizes[0] };

static const tac_geometry *sound_hull(uint32_t count)
{
    const tac_geometry *geometry = build(hull_source(cloud, count));
    assert_flawless(flaw_in_hull(geometry));
    return geometry;
}

static void assert_counts(uint32_t points, uint32_t vertices, uint32_t faces)
{
    const tac_geometry *geometry = sound_hull(points);
    assert_int_equal(geometry->hull.vertex_count, vertices);
    assert_int_equal(geometry->hull.face_count, faces);
    tac_release_geometry(geometry);
}

static void shuffle(uint64_t *dice, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        uint32_t other = roll_below(dice, i + 1);
        tac_vec3 kept = cloud[i];
        cloud[i] = cloud[other];
        cloud[other] = kept;
    }
}

/* Fills a box with `side` points along each edge. */
static uint32_t lay_grid(uint32_t side, real3 size, const frame *axes, real3 middle)
{
    uint32_t count = 0;
    for (uint32_t x = 0; x < side; x++)
        for (uint32_t y = 0; y < side; y++)
            for (uint32_t z = 0; z < side; z++) {
                real3 at = minus(times((real3){x, y, z}, 1.0L / (side - 1)), (real3){0.5L, 0.5L, 0.5L});
                at = (real3){at.x * size.x, at.y * size.y, at.z * size.z};
                cloud[count++] = vec3_of(plus(middle, turned(axes, at)));
            }
    return count;
}

static void a_turned_grid_is_a_box_at_any_size_and_place(void **state)
{
    (void)state;
    const real3 forms[] = {{1, 1, 1}, {1, 0.6L, 0.3L}, {1, 0.02L, 0.03L}, {1, 0.8L, 0.02L}};
    uint64_t dice = 1;
    for (uint32_t i = 0; i < 400; i++) {
        frame axes = i % 7 ? roll_frame(&dice) : (frame){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        real3 middle = times(roll_in_cube(&dice), i % 3 ? 0 : 990000);
        uint32_t count = lay_grid(2 + i % 9, times(forms[i % 4], sizes[i % SIZE_COUNT]), &axes, middle);
        memcpy(cloud + count, cloud, count * sizeof *cloud);
        shuffle(&dice, 2 * count);
        assert_counts(2 * count, 8, 6);
    }
}

static void a_box_exported_as_floats_or_six_decimals_is_still_a_box(void **state)
{
    (void)state;
    uint64_t dice = 2;
    for (uint32_t i = 0; i < 300; i++) {
        frame axes = roll_frame(&dice);
        real size = sizes[1 + i % 3];
        uint32_t count =
            lay_grid(2 + i % 7, (real3){size, size / 2, size / 3}, &axes, (real3){size, 0, size});
        for (uint32_t point = 0; point < count; point++)
            for (int axis = 0; axis < 3; axis++) {
                real value = real_of(part(cloud[point], axis));
                *part_of(&cloud[point], axis) = fixed_of(i % 2 ? (float)value : roundl(value * 1e6L) / 1e6L);
            }
        assert_counts(count, 8, 6);
    }
}

static uint32_t lay_ring(uint32_t first, uint32_t sides, real radius, real height, const frame *axes)
{
    for (uint32_t i = 0; i < sides; i++) {
        real angle = 2 * REAL_PI * i / sides;
        cloud[first + i] = vec3_of(turned(axes, (real3){radius * cosl(angle), height, radius * sinl(angle)}));
    }
    return first + sides;
}

static void a_prism_keeps_its_caps_whole(void **state)
{
    (void)state;
    uint64_t dice = 3;
    for (uint32_t sides = 3; sides < 200; sides += 1 + sides / 6) {
        frame axes = roll_frame(&dice);
        real size = sizes[1 + sides % 4];
        uint32_t count = 0;
        for (int ring = -1; ring <= 1; ring++)
            count = lay_ring(count, sides, size, ring * size, &axes);
        count = lay_ring(count, sides, size / 3, size, &axes);
        shuffle(&dice, count);
        assert_counts(count, 2 * sides, sides + 2);
    }
}

static real3 roll_point(uint64_t *dice, uint32_t kind)
{
    real3 a = roll_in_cube(dice);
    switch (kind) {
    case 0:
        return a;
    case 1:
        return roll_direction(dice);
    case 2: /* a lattice, full of ties */
        return (real3){roundl(2 * a.x) / 2, roundl(2 * a.y) / 2, roundl(2 * a.z) / 2};
    case 3: /* a cube's corners, blurred by about the tolerance */
        return plus((real3){roundl(a.x), roundl(a.y), roundl(a.z)}, times(roll_in_cube(dice), 4e-5L));
    case 4: /* two domes so shallow that they are nearly planes */
        return (real3){a.x, copysignl(1 - 2e-4L * (a.x * a.x + a.z * a.z), a.y), a.z};
    case 5: /* a lens with a sharp rim */
        return (real3){a.x, copysignl(1e-2L * (2 - a.x * a.x - a.z * a.z), a.y), a.z};
    default: /* a needle */
        return (real3){a.x, a.y * 5e-3L, a.z * 5e-3L};
    }
}

static void any_cloud_makes_a_sound_hull(void **state)
{
    (void)state;
    uint64_t dice = 4;
    for (uint32_t i = 0; i < 840; i++) {
        frame axes = i % 3 ? roll_frame(&dice) : (frame){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        real3 middle = times(roll_in_cube(&dice), i % 2 ? 0 : 900000);
        uint32_t count = 16 + roll_below(&dice, i % 11 ? 50 : 600);
        for (uint32_t point = 0; point < count; point++)
            cloud[point] =
                vec3_of(plus(middle, times(turned(&axes, roll_point(&dice, i % 7)), sizes[i % SIZE_COUNT])));
        tac_release_geometry(sound_hull(count));
    }
}

static void the_largest_clouds_build(void **state)
{
    (void)state;
    uint64_t dice = 5;
    for (uint32_t i = 0; i < TAC_MAX_HULL_POINTS; i++) {
        real y = 1 - (2.0L * i + 1) / TAC_MAX_HULL_POINTS, angle = i * REAL_PI * (3 - sqrtl(5));
        cloud[i] = vec3_of((real3){sqrtl(1 - y * y) * cosl(angle), y, sqrtl(1 - y * y) * sinl(angle)});
    }
    const tac_geometry *ball = sound_hull(TAC_MAX_HULL_POINTS);
    assert_int_equal(ball->hull.vertex_count, TAC_MAX_HULL_POINTS);
    tac_release_geometry(ball);

    frame axes = roll_frame(&dice);
    cloud[lay_ring(0, TAC_MAX_HULL_POINTS - 1, 1000000, 0, &axes)] = vec3_of(times(axes.y, 1000000));
    tac_release_geometry(sound_hull(TAC_MAX_HULL_POINTS));
    assert_counts(lay_grid(16, (real3){1, 2, 3}, &axes, (real3){0, 0, 0}), 8, 6);
}

/* A square pyramid has its centroid a quarter of the way up, and second moments of a²/20 and 3h²/80. */
static void mass_properties_are_a_pyramids(void **state)
{
    (void)state;
    uint64_t dice = 6;
    for (uint32_t i = 0; i < 40; i++) {
        frame axes = roll_frame(&dice);
        real base = sizes[i % 4], height = base * (i % 3 ? 0.7L : 0.05L);
        real3 foot = times(roll_in_cube(&dice), i % 5 ? 1 : 900000);
        uint32_t count = lay_ring(0, 4, base / sqrtl(2), 0, &axes);
        count = lay_ring(count, 4, base / sqrtl(8), height / 2, &axes);
        count = lay_ring(count, 1, 0, height, &axes);
        for (uint32_t point = 0; point < count; point++)
            cloud[point] = add(cloud[point], vec3_of(foot));

        const tac_geometry *geometry = sound_hull(count);
        const tac_hull *hull = &geometry->hull;
        assert_close(ldexpl((real)hull->volume, -48) / (base * base * height / 3), 1, 1e-5L);
        assert_close(norm(minus(real3_of(geometry->centre), plus(foot, times(axes.y, height / 4)))), 0,
                     1e-6L * base);
        frame spread = {real3_of(hull->spread.axis[0]), real3_of(hull->spread.axis[1]),
                        real3_of(hull->spread.axis[2])};
        real unit = real_of(hull->outer_radius) * real_of(hull->outer_radius);
        assert_close(unit * inner(axes.x, turned(&spread, axes.x)) / (base * base / 20), 1, 1e-5L);
        assert_close(unit * inner(axes.y, turned(&spread, axes.y)) / (3 * height * height / 80), 1, 1e-5L);
        assert_close(inner(axes.x, turned(&spread, axes.y)), 0, 1e-7L);
        tac_release_geometry(geometry);
    }
}

static void a_huge_volume_saturates(void **state)
{
    (void)state;
    frame axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int size = 200; size <= 2000000; size *= 100) {
        const tac_geometry *box = sound_hull(lay_grid(2, (real3){size, size, size}, &axes, (real3){0, 0, 0}));
        assert_close(ldexpl((real)box->hull.volume, -48), 0x1p20L, 0);
        tac_release_geometry(box);
    }
}

static void clouds_with_no_volume_are_refused(void **state)
{
    (void)state;
    uint64_t dice = 7;
    for (uint32_t i = 0; i < 20; i++) {
        frame axes = roll_frame(&dice);
        real size = sizes[i % SIZE_COUNT];
        real3 middle = times(roll_in_cube(&dice), 1000);
        tac_geometry_source source = hull_source(cloud, lay_grid(4, (real3){size, size, 0}, &axes, middle));
        assert_refused(source, TAC_ERROR_INVALID, "points", "in one plane");
        lay_grid(4, (real3){size, 0, 0}, &axes, middle);
        assert_refused(source, TAC_ERROR_INVALID, "points", "on one line");
        lay_grid(4, (real3){0, 0, 0}, &axes, middle);
        assert_refused(source, TAC_ERROR_INVALID, "points", "at one place");
    }
    assert_refused(hull_source(cloud, 3), TAC_ERROR_INVALID, "points", "flat");
    assert_refused(hull_source(NULL, 0), TAC_ERROR_INVALID, "points", "empty");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turned_grid_is_a_box_at_any_size_and_place),
        cmocka_unit_test(a_box_exported_as_floats_or_six_decimals_is_still_a_box),
        cmocka_unit_test(a_prism_keeps_its_caps_whole),
        cmocka_unit_test(any_cloud_makes_a_sound_hull),
        cmocka_unit_test(the_largest_clouds_build),
        cmocka_unit_test(mass_properties_are_a_pyramids),
        cmocka_unit_test(a_huge_volume_saturates),
        cmocka_unit_test(clouds_with_no_volume_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
