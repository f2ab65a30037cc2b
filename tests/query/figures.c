#include "query/figures.h"

#include <stdlib.h>

const tac_shape_type every_kind[8] = {TAC_SPHERE,   TAC_CAPSULE, TAC_BOX,  TAC_PLANE,
                                      TAC_CYLINDER, TAC_HULL,    TAC_MESH, TAC_HEIGHT_FIELD};
const tac_shape_type convex_kinds[5] = {TAC_SPHERE, TAC_CAPSULE, TAC_BOX, TAC_CYLINDER, TAC_HULL};

enum { FIELD_ROWS = 4, FIELD_COLUMNS = 5, CELLS = (FIELD_ROWS - 1) * (FIELD_COLUMNS - 1) };

static real grid_of(real size)
{
    return exp2l(floorl(log2l(size)) - 3);
}

vec tidied(vec point, real size)
{
    real grid = grid_of(size);
    return times(V(roundl(point.x / grid), roundl(point.y / grid), roundl(point.z / grid)), grid);
}

static vec rounded(vec point, real size, bool tidy)
{
    return vec_of(vec3_of(tidy ? tidied(point, size) : point));
}

vec random_place(void)
{
    return random_vec(one_in(2) ? 10 : 9e5L);
}

static void add_triangle(figure *form, uint32_t a, uint32_t b, uint32_t c)
{
    assert_that(form->triangle_count < MOST_TRIANGLES);
    memcpy(form->triangles[form->triangle_count++], (const uint32_t[]){a, b, c}, sizeof form->triangles[0]);
}

static vec normal_through(const figure *form, uint32_t a, uint32_t b, uint32_t c)
{
    return outer(minus(form->points[b], form->points[a]), minus(form->points[c], form->points[a]));
}

/* Six corners about the centre, one out along each half of each axis. */
static void add_octahedron(figure *form, bool tidy)
{
    form->centre = rounded(random_vec(form->size / 4), form->size, tidy);
    for (uint32_t i = 0; i < 6; i++) {
        vec arm = tidy ? V(0, 0, 0) : random_vec(form->size / 16);
        arm.part[i / 2] = random_between(0.25L, 0.5L) * (i % 2 ? -form->size : form->size);
        form->points[form->point_count++] = plus(form->centre, rounded(arm, form->size, tidy));
    }
}

static void add_points(figure *form, uint32_t count, bool tidy)
{
    for (uint32_t i = 0; i < count; i++)
        form->points[form->point_count++] =
            plus(form->centre, rounded(random_vec(form->size * 0.4L), form->size, tidy));
}

static void add_face_if_outermost(figure *hull, uint32_t a, uint32_t b, uint32_t c)
{
    vec normal = normal_through(hull, a, b, c);
    if (norm(normal) == 0)
        return;
    real depth = inner(unit(normal), minus(hull->points[a], hull->centre));
    for (uint32_t i = 0; i < hull->point_count; i++)
        if (copysignl(1, depth) * inner(unit(normal), minus(hull->points[i], hull->centre)) >
            fabsl(depth) + 1e-13L)
            return;
    add_triangle(hull, a, b, c);
    hull->inner_radius = fminl(hull->inner_radius, fabsl(depth));
}

static void make_hull(figure *hull, bool tidy)
{
    add_octahedron(hull, tidy);
    add_points(hull, random_below(5), tidy);
    hull->inner_radius = hull->size;
    for (uint32_t a = 0; a < hull->point_count; a++)
        for (uint32_t b = 0; b < a; b++)
            for (uint32_t c = 0; c < b; c++)
                add_face_if_outermost(hull, a, b, c);
}

/* A closed surface with loose triangles through it. */
static void make_mesh(figure *mesh, bool tidy)
{
    add_octahedron(mesh, tidy);
    for (uint32_t i = 0; i < 8; i++)
        add_triangle(mesh, i & 1, 2 + (i >> 1 & 1), 4 + (i >> 2));
    add_points(mesh, 8, tidy);
    for (uint32_t i = 6; i + 2 < mesh->point_count; i++)
        if (norm(normal_through(mesh, i, i + 1, i + 2)) > 0)
            add_triangle(mesh, i, i + 1, i + 2);
}

static void make_height_field(figure *land, bool tidy)
{
    vec spacing = rounded(times(V(random_between(0.15L, 0.25L), 0, 0.3L), land->size), land->size, tidy);
    for (uint32_t row = 0; row < FIELD_ROWS; row++)
        for (uint32_t column = 0; column < FIELD_COLUMNS; column++) {
            uint32_t i = land->point_count++;
            real height = rounded(random_vec(land->size / 8), land->size, tidy).y;
            land->points[i] = V(column * spacing.x, height, row * spacing.z);
            if (row == FIELD_ROWS - 1 || column == FIELD_COLUMNS - 1)
                continue;
            land->is_hole[land->triangle_count] = land->is_hole[land->triangle_count + 1] =
                i > 0 && one_in(5);
            add_triangle(land, i, i + FIELD_COLUMNS, i + 1);
            add_triangle(land, i + FIELD_COLUMNS + 1, i + 1, i + FIELD_COLUMNS);
        }
    land->centre = land->points[FIELD_COLUMNS + 2];
}

static void make_primitive(figure *form, bool tidy)
{
    vec half;
    for (int i = 0; i < 3; i++)
        half.part[i] = form->size * random_size(tidy ? 0.125L : 0.02L, 0.5L);
    half = rounded(half, form->size, tidy);
    if (form->type == TAC_SPHERE || form->type == TAC_CAPSULE)
        form->radius = half.x;
    if (form->type == TAC_CAPSULE)
        form->half.y = one_in(10) ? 0 : half.y;
    if (form->type == TAC_BOX || form->type == TAC_CYLINDER)
        form->half = V(half.x, half.y, form->type == TAC_BOX ? half.z : half.x);
    form->inner_radius = form->radius + fminl(form->half.x, fminl(form->half.y, form->half.z));
}

figure random_figure(tac_shape_type type, real size, vec at, bool tidy)
{
    static const tac_quat square_turns[] = {{0, 0, 0, TAC_ONE},
                                            {0, 0, 0, TAC_ONE},
                                            {TAC_ONE, 0, 0, 0},
                                            {TAC_ONE / 2, TAC_ONE / 2, TAC_ONE / 2, TAC_ONE / 2},
                                            {TAC_ONE / 2, TAC_ONE / 2, TAC_ONE / 2, -TAC_ONE / 2}};
    figure form = {.type = type, .size = size, .at = rounded(at, size, tidy)};
    form.rotation = tidy ? square_turns[random_below(COUNT(square_turns))] : quat_of(random_vec(3));
    form.frame = matrix_of(form.rotation);
    if (type == TAC_HULL)
        make_hull(&form, tidy);
    else if (type == TAC_MESH)
        make_mesh(&form, tidy);
    else if (type == TAC_HEIGHT_FIELD)
        make_height_field(&form, tidy);
    else
        make_primitive(&form, tidy);
    return form;
}

typedef struct kept_shape {
    tac_shape shape;
    tac_vec3 points[MOST_POINTS];
    tac_fixed heights[MOST_POINTS];
    uint32_t holes[CELLS][2];
} kept_shape;

static void release_shape(void *kept)
{
    tac_shape_release(kept);
    free(kept);
}

static void state_height_field(const figure *land, kept_shape *kept)
{
    tac_shape *shape = &kept->shape;
    shape->heights = kept->heights;
    shape->rows = FIELD_ROWS;
    shape->columns = FIELD_COLUMNS;
    shape->spacing[0] = kept->points[1].x;
    shape->spacing[1] = kept->points[FIELD_COLUMNS].z;
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        kept->holes[shape->hole_count][0] = cell / (FIELD_COLUMNS - 1);
        kept->holes[shape->hole_count][1] = cell % (FIELD_COLUMNS - 1);
        shape->hole_count += land->is_hole[(size_t)2 * cell];
    }
    shape->holes = shape->hole_count > 0 ? kept->holes[0] : NULL;
}

tac_shape shape_of(const figure *form)
{
    kept_shape *kept = calloc(1, sizeof *kept);
    assert_that(kept);
    until_test_ends(kept, release_shape);
    tac_shape *shape = &kept->shape;
    *shape = tac_shape_default(form->type);
    shape->radius = fixed_of(form->type == TAC_CYLINDER ? form->half.x : form->radius);
    shape->half_height = fixed_of(form->half.y);
    shape->half_extents = vec3_of(form->half);
    for (uint32_t i = 0; i < form->point_count; i++) {
        kept->points[i] = vec3_of(form->points[i]);
        kept->heights[i] = kept->points[i].y;
    }
    if (form->type == TAC_HULL || form->type == TAC_MESH) {
        shape->points = kept->points;
        shape->point_count = form->point_count;
    }
    if (form->type == TAC_MESH) {
        shape->triangles = form->triangles[0];
        shape->triangle_count = form->triangle_count;
    }
    if (form->type == TAC_HEIGHT_FIELD)
        state_height_field(form, kept);
    tac_error error;
    assert_ok(tac_shape_build(shape, NULL, NULL, &error), &error);
    return *shape;
}

tac_id spawn_figure(tac_world *world, const figure *form, tac_body_type type)
{
    const tac_shape shape = shape_of(form);
    tac_command spawn = spawn_command(&shape, 1, (body_plan){.type = type, .at = form->at});
    spawn.spawn.rotation = form->rotation;
    return apply(world, spawn);
}

bool has_triangles(const figure *form)
{
    return form->type == TAC_MESH || form->type == TAC_HEIGHT_FIELD;
}

vec in_world(const figure *form, vec local)
{
    return plus(form->at, to_parent(form->frame, local));
}

void corners_of(const figure *form, uint32_t triangle, vec corners[3])
{
    for (int i = 0; i < 3; i++)
        corners[i] = in_world(form, form->points[form->triangles[triangle][i]]);
}

vec random_target(const figure *form, bool tidy)
{
    if (one_in(2))
        return in_world(form, plus(form->centre, rounded(random_vec(form->size * 0.4L), form->size, tidy)));
    if (form->point_count > 0) {
        const uint32_t *corner = form->triangles[random_below(form->triangle_count)];
        return in_world(form,
                        times(plus(form->points[corner[0]], form->points[corner[random_below(3)]]), 0.5L));
    }
    vec local;
    for (int i = 0; i < 3; i++)
        local.part[i] = (form->half.part[i] + form->radius) * ((real)random_below(3) - 1);
    return in_world(form, local);
}

tac_query ray_query(vec origin, vec direction, real max_distance)
{
    tac_query query = tac_query_default(TAC_QUERY_RAY);
    query.origin = vec3_of(origin);
    query.direction = vec3_of(direction);
    query.max_distance = fixed_of(max_distance);
    return query;
}

bool ask(const tac_world *world, tac_query query, tac_hit *hit)
{
    tac_error error;
    tac_answer closest = tac_answer_into(hit, 1);
    assert_ok(tac_world_query(world, &query, &closest, &error), &error);
    tac_answer any = tac_answer_into(NULL, 0);
    query.find = TAC_FIND_ANY;
    assert_ok(tac_world_query(world, &query, &any, &error), &error);
    assert_that(any.found == closest.found && closest.count == closest.found);
    return closest.found > 0;
}
