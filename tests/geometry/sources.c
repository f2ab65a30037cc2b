/* What all geometries share: the checks of their sources, their identity and their memory. */
#include <pthread.h>
#include <stdlib.h>

#include "building.h"

static const tac_vec3 corners[] = {{0, 0, 0}, {TAC_ONE, 0, 0}, {0, TAC_ONE, 0}, {0, 0, TAC_ONE}};
static const uint32_t faces[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
static const tac_fixed heights[] = {0, 1, 2, 3, 4, 5};

static void sources_past_the_limits_are_refused_unread(void **state)
{
    (void)state;
    assert_refused(hull_source(corners, 4097), TAC_ERROR_LIMIT, "points", "4096");
    assert_refused(mesh_source(corners, 4, faces, 4194305), TAC_ERROR_LIMIT, "triangles", "4194304");
    assert_refused(mesh_source(corners, UINT32_MAX, faces, 4), TAC_ERROR_LIMIT, "vertices", "12582912");
    assert_refused(field_source(heights, 4098, 2, TAC_ONE, TAC_ONE), TAC_ERROR_LIMIT, "heights", "4097");
    assert_refused(field_source(heights, 2, 4098, TAC_ONE, TAC_ONE), TAC_ERROR_LIMIT, "heights", "4097");
}

static void sources_at_the_limits_are_accepted(void **state)
{
    (void)state;
    void *zeros = calloc((size_t)4097 * 4097, sizeof(tac_fixed));
    assert_non_null(zeros);
    tac_geometry_source mesh = mesh_source(corners, 4, zeros, 4194304);
    tac_geometry_source field = field_source(zeros, 4097, 4097, TAC_ONE, TAC_ONE);
    assert_int_equal(tac_check_source(&mesh, NULL), TAC_OK);
    assert_int_equal(tac_check_source(&field, NULL), TAC_OK);
    free(zeros);
}

static void a_refusal_names_the_item(void **state)
{
    (void)state;
    assert_refused(mesh_source(corners, 3, faces, 4), TAC_ERROR_INVALID, "triangles[1]", "index 3");
    const tac_vec3 wild[] = {{0, 0, 0}, {1, 0, 0}, {0, INT64_MIN, 0}, {0, 0, 1}};
    assert_refused(mesh_source(wild, 4, faces, 4), TAC_ERROR_INVALID, "vertices[2]", "out of range");
    assert_refused(hull_source(wild, 4), TAC_ERROR_INVALID, "points[2]", "out of range");
    const tac_fixed peak[] = {0, 0, 0, 0, 0, TAC_WHOLE(1000000) + 1};
    assert_refused(field_source(peak, 2, 3, TAC_ONE, TAC_ONE), TAC_ERROR_INVALID, "heights[1][2]",
                   "out of range");
}

static void sources_with_nothing_to_build_are_refused(void **state)
{
    (void)state;
    assert_refused((tac_geometry_source){.type = TAC_BOX}, TAC_ERROR_INVALID, "type", "hull");
    assert_refused(mesh_source(NULL, 4, faces, 4), TAC_ERROR_INVALID, "vertices", "empty");
    assert_refused(mesh_source(corners, 4, faces, 0), TAC_ERROR_INVALID, "triangles", "empty");
    assert_refused(field_source(heights, 1, 6, TAC_ONE, TAC_ONE), TAC_ERROR_INVALID, "heights", "at least 2");
    assert_refused(field_source(heights, 2, 3, 0, TAC_ONE), TAC_ERROR_INVALID, "spacing", "0.0001");
    assert_refused(field_source(heights, 3, 2, TAC_ONE, TAC_WHOLE(500001)), TAC_ERROR_INVALID, "spacing",
                   "500000");
    tac_geometry_source sieve = field_source(heights, 2, 3, TAC_ONE, TAC_ONE);
    sieve.materials = (const uint8_t[]){TAC_HOLE, TAC_HOLE};
    assert_refused(sieve, TAC_ERROR_INVALID, "heights", "every cell is a hole");
}

static void each_field_of_a_source_is_part_of_its_identity(void **state)
{
    (void)state;
    const tac_vec3 moved[] = {{0, 0, 0}, {TAC_ONE, 0, 0}, {0, TAC_ONE, 0}, {0, 0, TAC_ONE + 1}};
    tac_geometry_source sources[] = {mesh_source(corners, 4, faces, 3),
                                     mesh_source(corners, 4, faces, 3),
                                     mesh_source(corners, 4, faces, 3),
                                     mesh_source(corners, 4, faces + 3, 3),
                                     mesh_source(corners, 4, faces, 4),
                                     mesh_source(moved, 4, faces, 3),
                                     hull_source(corners, 4),
                                     hull_source(moved, 4),
                                     field_source(heights, 2, 3, TAC_ONE, TAC_ONE),
                                     field_source(heights, 3, 2, TAC_ONE, TAC_ONE),
                                     field_source(heights, 2, 2, TAC_ONE, TAC_ONE),
                                     field_source(heights + 1, 2, 2, TAC_ONE, TAC_ONE),
                                     field_source(heights, 2, 2, TAC_HALF, TAC_ONE),
                                     field_source(heights, 2, 2, TAC_ONE, TAC_HALF)};
    sources[1].materials = (const uint8_t[]){0, 0, 0};
    sources[2].materials = (const uint8_t[]){0, 0, 1};
    const size_t count = sizeof sources / sizeof sources[0];
    for (size_t i = 0; i < count; i++) {
        const tac_geometry *geometry = build(sources[i]);
        for (size_t other = 0; other < count; other++) {
            assert_int_equal(tac_same_source(&geometry->source, &sources[other]), i == other);
            assert_int_equal(geometry->hash == tac_hash_source(&sources[other]), i == other);
        }
        tac_release_geometry(geometry);
    }
}

static void a_geometry_keeps_its_own_copy_of_the_fields_that_it_uses(void **state)
{
    (void)state;
    tac_vec3 lent[4];
    memcpy(lent, corners, sizeof lent);
    tac_geometry_source source = mesh_source(lent, 4, faces, 4), plain = hull_source(corners, 4);
    source.type = TAC_HULL;
    source.rows = 7;
    const tac_geometry *geometry = build(source);
    memset(lent, 0, sizeof lent);
    assert_true(tac_same_source(&geometry->source, &plain));
    assert_int_equal(geometry->hash, tac_hash_source(&plain));
    tac_release_geometry(geometry);
}

typedef struct ration {
    int grants, blocks;
} ration;

static void *rationed(void *context, void *memory, size_t size)
{
    ration *left = context;
    if (size == 0) {
        left->blocks--;
        free(memory);
        return NULL;
    }
    if (left->grants-- == 0)
        return NULL;
    left->blocks += memory == NULL;
    return realloc(memory, size);
}

static tac_host rationing(ration *left)
{
    tac_host host = tac_host_default();
    host.reallocate = rationed;
    host.memory_context = left;
    return host;
}

static void running_out_of_memory_at_any_point_leaks_nothing(void **state)
{
    (void)state;
    /* Far apart and ever larger, so that the tree needs more nodes than is first guessed. */
    static tac_vec3 points[3 * 300];
    static uint32_t indices[3 * 300];
    for (uint32_t i = 0; i < 3 * 300; i++) {
        uint32_t cluster = i / 9, triangle = i / 3;
        points[i] =
            add(corners[i % 3], (tac_vec3){TAC_WHOLE(cluster * cluster * 50), 0, TAC_WHOLE(triangle % 3)});
        indices[i] = i;
    }
    const tac_geometry_source sources[] = {hull_source(corners, 4), mesh_source(points, 900, indices, 300),
                                           field_source(heights, 2, 3, TAC_ONE, TAC_ONE)};
    const int fewest_allocations[] = {3, 6, 2};
    for (int i = 0; i < 3; i++) {
        const tac_geometry *geometry = NULL;
        int grants = 0;
        for (; !geometry; grants++) {
            ration left = {grants, 0};
            tac_host host = rationing(&left);
            tac_status status = tac_build_geometry(&sources[i], &host, &geometry, NULL);
            assert_int_equal(status, left.grants < 0 ? TAC_ERROR_MEMORY : TAC_OK);
            tac_release_geometry(geometry);
            assert_int_equal(left.blocks, 0);
        }
        assert_true(grants > fewest_allocations[i]);
    }
}

static void *borrow_often(void *geometry)
{
    for (int i = 0; i < 20000; i++) {
        tac_retain_geometry(geometry);
        tac_release_geometry(geometry);
    }
    tac_release_geometry(geometry);
    return NULL;
}

static void the_last_of_many_threads_frees_a_geometry(void **state)
{
    (void)state;
    ration left = {100, 0};
    tac_host host = rationing(&left);
    tac_geometry_source source = hull_source(corners, 4);
    const tac_geometry *geometry = NULL;
    assert_int_equal(tac_build_geometry(&source, &host, &geometry, NULL), TAC_OK);
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) {
        tac_retain_geometry(geometry);
        assert_int_equal(pthread_create(&threads[i], NULL, borrow_often, (void *)geometry), 0);
    }
    assert_true(left.blocks > 0);
    tac_release_geometry(geometry);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(left.blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sources_past_the_limits_are_refused_unread),
        cmocka_unit_test(sources_at_the_limits_are_accepted),
        cmocka_unit_test(a_refusal_names_the_item),
        cmocka_unit_test(sources_with_nothing_to_build_are_refused),
        cmocka_unit_test(each_field_of_a_source_is_part_of_its_identity),
        cmocka_unit_test(a_geometry_keeps_its_own_copy_of_the_fields_that_it_uses),
        cmocka_unit_test(running_out_of_memory_at_any_point_leaks_nothing),
        cmocka_unit_test(the_last_of_many_threads_frees_a_geometry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
