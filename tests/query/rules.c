/* What a query sees, what it reports, and what it refuses. */
#include <pthread.h>
#include <stdlib.h>

#include "query/figures.h"

#define DOWN V(0, -1, 0)

static tac_query from_above(void)
{
    return ray_query(V(0, 100, 0), DOWN, 200);
}

/* The ids of all that it hits, nearest first, as decimal digits. */
static uint64_t seen_by(const tac_world *world, tac_query query)
{
    tac_hit hits[9];
    tac_answer answer = tac_answer_into(hits, COUNT(hits));
    tac_error error;
    query.find = TAC_FIND_ALL;
    assert_ok(tac_world_query(world, &query, &answer, &error), &error);
    uint64_t digits = 0;
    for (uint32_t i = 0; i < answer.count; i++)
        digits = 10 * digits + hits[i].body;
    return digits;
}

static void assert_query_refused(const tac_world *world, tac_query query, tac_status status,
                                 const char *field)
{
    tac_answer answer = tac_answer_into(NULL, 0);
    tac_error error;
    assert_int_equal(tac_world_query(world, &query, &answer, &error), status);
    assert_string_equal(error.field, field);
    assert_that(answer.found == 0 && error.message[0] != '\0');
}

static tac_query overlap_of(const tac_shape *shapes, uint32_t count)
{
    tac_query query = tac_query_default(TAC_QUERY_OVERLAP);
    query.origin = vec3_of(V(0, 0, 0));
    query.shapes = shapes;
    query.shape_count = count;
    return query;
}

TEST(queries_obey_triggers_uses_channels_and_profiles)
{
    static const char *const characters[] = {"character"};
    static const char *const cameras[] = {"camera"};
    tac_shape layers[7] = {cube(1), cube(1), cube(1), cube(1), cube(1), cube(1), cube(1)};
    layers[1].trigger = true;
    layers[2].use = TAC_USE_SIMULATION;
    layers[3].use = TAC_USE_QUERIES;
    layers[4].filtering.profile = "invisible_wall";
    layers[5].filtering.profile = "character";
    layers[6].filtering.overlap = (tac_names){cameras, 1};
    tac_world *world = empty_world();
    for (uint32_t i = 0; i < COUNT(layers); i++)
        SPAWN(world, layers[i], .type = TAC_STATIC, .at = V(0, -2.0L * i, 0), .name = i == 0 ? "lid" : NULL);

    tac_query query = from_above();
    assert_int_equal(seen_by(world, query), 1467);
    query.triggers = true;
    assert_int_equal(seen_by(world, query), 12467);
    query.filtering.channel = "camera";
    assert_int_equal(seen_by(world, query), 1247);
    query.triggers = false;
    assert_int_equal(seen_by(world, query), 14);
    query.filtering = (tac_filtering){.profile = "projectile"};
    assert_int_equal(seen_by(world, query), 14567);
    query.filtering.ignore = (tac_names){characters, 1};
    assert_int_equal(seen_by(world, query), 1457);
    query.ignore_body.id = 5;
    assert_int_equal(seen_by(world, query), 147);
    query.ignore_body.name = "lid";
    assert_int_equal(seen_by(world, query), 457);
    query.ignore_body.name = "gone";
    assert_int_equal(seen_by(world, query), 1457);
}

TEST(a_hit_names_its_body_shape_triangle_and_material)
{
    static const char *const names[] = {"ice", "mud"};
    static const tac_fixed heights[6] = {0};
    static const uint8_t indices[] = {1, 0};
    tac_world *world = empty_world();
    for (int i = 0; i < 2; i++) {
        tac_command define = tac_command_default(TAC_DEFINE_MATERIAL);
        define.define_material.name = names[i];
        apply(world, define);
    }
    tac_shape shapes[] = {placed(sphere(1), V(-5, 0, 0), V(0, 0, 0)), tac_shape_default(TAC_HEIGHT_FIELD),
                          placed(cube(1), V(-9, 0, 0), V(0, 0, 0))};
    shapes[0].material = "mud";
    tac_shape *land = &shapes[1];
    land->heights = heights;
    land->rows = land->material_columns = 2;
    land->columns = 3;
    land->spacing[0] = land->spacing[1] = TAC_ONE;
    land->material_indices = indices;
    land->material_rows = 1;
    land->materials = (tac_names){names, 2};
    apply(world, spawn_command(shapes, 3, (body_plan){.type = TAC_STATIC, .name = "level"}));

    const struct {
        real x, z;
        uint32_t shape, triangle;
        const char *material;
    } expected[] = {{-5, 0, 0, TAC_NO_TRIANGLE, "mud"},
                    {0.2L, 0.2L, 1, 0, "mud"},
                    {1.8L, 0.8L, 1, 3, "ice"},
                    {1, 0.5L, 1, 1, "mud"},
                    {-9, 0, 2, TAC_NO_TRIANGLE, ""}};
    for (uint32_t i = 0; i < COUNT(expected); i++) {
        tac_hit hit;
        assert_that(ask(world, ray_query(V(expected[i].x, 5, expected[i].z), DOWN, 9), &hit));
        assert_string_equal(hit.name, "level");
        assert_int_equal(hit.shape, expected[i].shape);
        assert_int_equal(hit.triangle, expected[i].triangle);
        assert_string_equal(hit.material ? hit.material : "", expected[i].material);
    }
}

TEST(a_ray_hits_at_exactly_its_reach_and_at_no_distance_from_a_surface_or_inside)
{
    tac_world *world = grounded_world(tac_settings_default());
    tac_hit hit;
    tac_query query = ray_query(V(3, 7, 0), DOWN, 7);
    assert_that(ask(world, query, &hit) && hit.distance == TAC_WHOLE(7) && !hit.inside);
    query.max_distance--;
    assert_that(!ask(world, query, &hit));
    assert_that(ask(world, ray_query(V(3, 0, 0), DOWN, 0), &hit) && hit.distance == 0 && !hit.inside);
    assert_that(ask(world, ray_query(V(3, -1, 0), V(1, 0, 0), 5), &hit) && hit.distance == 0 && hit.inside);
}

TEST(a_ray_finds_a_centimetre_ball_from_the_far_corner_of_the_world)
{
    tac_world *world = empty_world();
    vec corner = V(1e6L, 1e6L, 1e6L);
    vec ball = V(-999999, -987654, -912345);
    SPAWN(world, sphere(0.005L), .type = TAC_STATIC, .at = ball);
    tac_hit hit;
    assert_that(ask(world, ray_query(corner, minus(ball, corner), 4e6L), &hit));
    assert_near(real_of(hit.distance), norm(minus(ball, corner)) - 0.005L, 1e-8L);
    assert_vec_near(vec_of(hit.normal), unit(minus(corner, ball)), 1e-6L);
}

TEST(a_query_of_several_shapes_takes_each_in_its_place_and_may_name_a_hull)
{
    const figure gem = random_figure(TAC_HULL, 1, V(0, 0, 0), false);
    const tac_shape hull = shape_of(&gem);
    tac_command define = tac_command_default(TAC_DEFINE_GEOMETRY);
    define.define_geometry = (tac_define_geometry){"gem", &hull};
    tac_world *world = grounded_world(tac_settings_default());
    apply(world, define);
    tac_shape shapes[] = {sphere(1), placed(tac_shape_default(TAC_GEOMETRY), V(5, 0, 0), V(0, PI, 0))};
    shapes[1].geometry = "gem";
    tac_query query = overlap_of(shapes, 2);
    query.type = TAC_QUERY_SWEEP;
    query.origin.y = query.max_distance = TAC_WHOLE(20);
    query.rotation = quat_of(V(0, 0, -PI / 2));
    query.direction = vec3_of(DOWN);

    /* The two turns leave the hull's own X pointing up, 5 m under the origin. */
    real lowest = HUGE_VALL;
    for (uint32_t i = 0; i < gem.point_count; i++)
        lowest = fminl(lowest, gem.points[i].x);
    tac_hit hit;
    assert_that(ask(world, query, &hit));
    assert_near(real_of(hit.distance), 15 + lowest, 1e-7L);
}

TEST(a_bad_query_is_refused_with_its_place)
{
    tac_world *world = grounded_world(tac_settings_default());
    assert_query_refused(world, ray_query(V(0, 1, 0), V(0, 0, 0), 1), TAC_ERROR_INVALID, "direction");
    assert_query_refused(world, ray_query(V(0, 2e6L, 0), DOWN, 1), TAC_ERROR_INVALID, "origin");
    assert_query_refused(world, ray_query(V(0, 1, 0), DOWN, -1), TAC_ERROR_INVALID, "max_distance");
    assert_query_refused(world, tac_query_default(TAC_QUERY_OVERLAP), TAC_ERROR_INVALID, "shapes");
    assert_query_refused(world, tac_query_default((tac_query_type)9), TAC_ERROR_INVALID, "type");
    assert_query_refused(world, (tac_query){0}, TAC_ERROR_INVALID, "size");
    tac_query query = from_above();
    query.filtering.profile = "ghost";
    assert_query_refused(world, query, TAC_ERROR_NOT_FOUND, "profile");

    const figure mesh = random_figure(TAC_MESH, 1, V(0, 0, 0), false);
    tac_shape shapes[] = {sphere(1), shape_of(&mesh)};
    tac_command define = tac_command_default(TAC_DEFINE_GEOMETRY);
    define.define_geometry = (tac_define_geometry){"rock", &shapes[1]};
    apply(world, define);
    assert_query_refused(world, overlap_of(shapes, 2), TAC_ERROR_INVALID, "shapes[1].type");
    shapes[1].type = TAC_HULL;
    shapes[1].built = NULL;
    assert_query_refused(world, overlap_of(shapes, 2), TAC_ERROR_INVALID, "shapes[1].points");
    shapes[1] = tac_shape_default(TAC_GEOMETRY);
    shapes[1].geometry = "rock";
    assert_query_refused(world, overlap_of(shapes, 2), TAC_ERROR_WRONG_TYPE, "shapes[1].geometry");
    shapes[1].geometry = "roll";
    assert_query_refused(world, overlap_of(shapes, 2), TAC_ERROR_NOT_FOUND, "shapes[1].geometry");

    query = from_above();
    assert_int_equal(tac_world_query(world, &query, &(tac_answer){0}, NULL), TAC_ERROR_INVALID);
    tac_answer roomless = tac_answer_into(NULL, 1);
    assert_int_equal(tac_world_query(world, &query, &roomless, NULL), TAC_ERROR_INVALID);
}

static tac_query query_for_all(tac_query_type type, vec origin, const tac_shape *shape)
{
    tac_query query = tac_query_default(type);
    query.origin = vec3_of(origin);
    query.direction = vec3_of(DOWN);
    query.shapes = shape;
    query.shape_count = 1;
    query.find = TAC_FIND_ALL;
    return query;
}

TEST(a_query_that_runs_out_of_work_says_so_and_gives_no_part_of_an_answer)
{
    tac_world *world = empty_world();
    for (uint32_t kind = 0; kind < COUNT(every_kind); kind++) {
        const figure form = random_figure(every_kind[kind], 2, V(0, 0, 0), false);
        spawn_figure(world, &form, TAC_STATIC);
    }
    const tac_shape ball = sphere(1);
    for (uint32_t type = TAC_QUERY_RAY; type <= TAC_QUERY_CLOSEST_POINT; type++) {
        const tac_query query = query_for_all((tac_query_type)type, V(0.3L, 0.5L, 0.3L), &ball);
        tac_hit hits[8];
        tac_answer answer = tac_answer_into(hits, COUNT(hits));
        assert_int_equal(tac_world_query(world, &query, &answer, NULL), TAC_OK);
        uint64_t needed = UINT64_MAX - answer.work_left;
        for (uint64_t allowed = needed + 1; allowed > 0; allowed = allowed > needed ? needed : allowed / 2) {
            answer.work_left = allowed;
            assert_int_equal(tac_world_query(world, &query, &answer, NULL),
                             allowed > needed ? TAC_OK : TAC_ERROR_LIMIT);
            assert_that((answer.count > 0) == (allowed > needed));
        }
    }
}

static void *count_and_reallocate(void *calls, void *memory, size_t size)
{
    ++*(uint64_t *)calls;
    if (size > 0)
        return realloc(memory, size);
    free(memory);
    return NULL;
}

typedef struct reader {
    const tac_world *world;
    const tac_shape *shape;
    uint64_t digest, refusals;
} reader;

static void *read_world(void *context)
{
    reader *own = context;
    for (uint32_t i = 0; i < 200; i++) {
        vec origin = V(i / 100.0L - 1, i % 8 < 4 ? 3 : 0.5L, 0.2L);
        const tac_query query = query_for_all((tac_query_type)(1 + i % 4), origin, own->shape);
        tac_hit hits[8];
        tac_answer answer = tac_answer_into(hits, COUNT(hits));
        own->refusals += tac_world_query(own->world, &query, &answer, NULL) != TAC_OK;
        for (uint32_t j = 0; j < answer.count; j++)
            own->digest = 31 * own->digest + hits[j].body + (uint64_t)hits[j].point.y;
    }
    return NULL;
}

TEST(threads_that_query_at_once_get_what_one_gets_and_allocate_nothing)
{
    static uint64_t calls;
    tac_host host = tac_host_default();
    host.reallocate = count_and_reallocate;
    host.memory_context = &calls;
    tac_world *world = hosted_world(tac_settings_default(), &host);
    for (uint32_t kind = 0; kind < COUNT(every_kind); kind++) {
        const figure form = random_figure(every_kind[kind], 2, V(0, 0, 0), false);
        spawn_figure(world, &form, TAC_STATIC);
    }
    const figure gem = random_figure(TAC_HULL, 1, V(0, 0, 0), false);
    const tac_shape hull = shape_of(&gem);
    uint64_t calls_before = calls;
    reader alone = {world, &hull, 0, 0};
    reader readers[3] = {alone, alone, alone};
    pthread_t threads[3];
    read_world(&alone);
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, read_world, &readers[i]), 0);
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < 3; i++)
        assert_that(alone.digest != 0 && alone.refusals == 0 && readers[i].digest == alone.digest);
    assert_that(calls_before > 0 && calls == calls_before);
}

/* Up to the limit, and often at it. */
static real extreme_length(void)
{
    return one_in(3) ? 1e6L : one_in(3) ? 2e-4L : random_size(2e-4L, 1e6L);
}

static vec extreme_place(void)
{
    vec place;
    for (int i = 0; i < 3; i++) {
        real side = (real)random_below(3) - 1;
        place.part[i] = side * extreme_length();
    }
    return place;
}

static tac_shape extreme_shape(tac_shape_type type)
{
    const figure form = random_figure(type, fmaxl(extreme_length() / 2, 0.01L), V(0, 0, 0), one_in(2));
    tac_shape shape = shape_of(&form);
    shape.radius = fixed_of(extreme_length());
    shape.half_height = fixed_of(extreme_length());
    shape.half_extents.x = shape.radius;
    shape.half_extents.z = shape.half_height;
    shape.position = vec3_of(one_in(2) ? V(0, 0, 0) : extreme_place());
    shape.rotation = form.rotation;
    return shape;
}

/* Under the sanitizers this also shows that nothing overflows. */
TEST(answers_stay_well_formed_at_the_ends_of_every_range)
{
    uint32_t hits = 0;
    for (uint32_t i = 0; i < 1200; i++) {
        in_case("case %u", i);
        tac_world *world = empty_world();
        const tac_shape shape = extreme_shape(every_kind[i % COUNT(every_kind)]);
        SPAWN(world, shape, .type = TAC_STATIC, .at = extreme_place());
        const tac_shape probe = extreme_shape(convex_kinds[random_below(COUNT(convex_kinds))]);
        for (uint32_t type = TAC_QUERY_RAY; type <= TAC_QUERY_CLOSEST_POINT; type++) {
            tac_query query = query_for_all((tac_query_type)type, extreme_place(), &probe);
            query.find = TAC_FIND_CLOSEST;
            query.direction = vec3_of(times(extreme_place(), one_in(2) ? 1000 : 1e-5L));
            query.direction.y += query.direction.y == 0;
            tac_hit hit;
            if (!ask(world, query, &hit))
                continue;
            hits++;
            assert_near(norm(vec_of(hit.normal)), 1, 1e-6L);
            assert_between(real_of(hit.distance), 0, hit.inside ? 0 : 4e6L);
            assert_between(real_of(hit.depth), 0, hit.inside ? 1e7L : 0);
        }
        release_all();
    }
    assert_above(hits, 1200);
}
