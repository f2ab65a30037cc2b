/* Mass, centre and inertia, as a game sees them, against textbook moments and the parallel axis theorem. */
#include "engine/support/worlds.h"

typedef struct own_mass {
    real mass;
    vec moments; /* about the shape's own axes */
} own_mass;

static own_mass mass_of(const tac_shape *shape)
{
    real density = shape->density == TAC_ABSENT ? 1000 : real_of(shape->density);
    if (shape->type == TAC_BOX) {
        vec half = vec_of(shape->half_extents);
        vec s = times_each(half, half);
        real mass = 8 * half.x * half.y * half.z * density;
        return (own_mass){mass, times(V(s.y + s.z, s.x + s.z, s.x + s.y), mass / 3)};
    }
    real r = real_of(shape->radius);
    real h = shape->type == TAC_SPHERE ? 0 : real_of(shape->half_height);
    real tube = 2 * PI * r * r * h * density;
    real ball = shape->type == TAC_CYLINDER ? 0 : 4 * PI * r * r * r / 3 * density;
    real across = tube * (r * r / 4 + h * h / 3) + ball * (0.4L * r * r + h * h + 0.75L * h * r);
    return (own_mass){tube + ball, V(across, (tube / 2 + 0.4L * ball) * r * r, across)};
}

static vec momentum_of(const tac_shape *shapes, uint32_t count, vec centre, vec spin)
{
    vec total = V(0, 0, 0);
    for (uint32_t i = 0; i < count; i++) {
        own_mass own = mass_of(&shapes[i]);
        matrix frame = matrix_of(shapes[i].rotation);
        vec lever = minus(vec_of(shapes[i].position), centre);
        total = plus(total, to_parent(frame, times_each(own.moments, to_local(frame, spin))));
        total = plus(total, times(outer(lever, outer(spin, lever)), own.mass));
    }
    return total;
}

/* The inertia shows in the spin that an impulse gives, at a lever of `size`. `spawn` makes a body that is
 * equal to the primitives in `shapes`. */
static void check_spawn(tac_command spawn, const tac_shape *shapes, uint32_t count, real size,
                        real stated_mass)
{
    real mass = 0;
    vec moment = V(0, 0, 0);
    for (uint32_t i = 0; i < count; i++) {
        mass += mass_of(&shapes[i]).mass;
        moment = plus(moment, times(vec_of(shapes[i].position), mass_of(&shapes[i]).mass));
    }
    vec centre = times(moment, 1 / mass);
    real expected_mass = stated_mass > 0 ? stated_mass : mass;

    for (int axis = 0; axis < 3; axis++) {
        tac_world *world = weightless_world();
        tac_id id = apply(world, spawn);
        assert_near(look(world, id).mass, expected_mass, STEP + 1e-6L * expected_mass);
        assert_vec_near(look(world, id).centre, centre, 1e-6L * size);

        vec lever = times(V(axis == 0, axis == 1, axis == 2), size);
        vec kick = V(axis == 2, axis == 0, axis == 1);
        tac_command hit = impulse_command(id, times(kick, expected_mass));
        hit.apply_impulse.point = vec3_of(plus(centre, lever));
        apply(world, hit);
        vec per_mass = times(momentum_of(shapes, count, centre, look(world, id).spin), 1 / mass);
        assert_vec_near(per_mass, outer(lever, kick), 1e-4L * size);
    }
    release_all();
}

static void check_body(const tac_shape *shapes, uint32_t count, real size, real stated_mass)
{
    check_spawn(spawn_command(shapes, count, (body_plan){.mass = stated_mass}), shapes, count, size,
                stated_mass);
}

static tac_shape upright_cylinder(real radius, real half_height)
{
    tac_shape shape = capsule(radius, half_height);
    shape.type = TAC_CYLINDER;
    return shape;
}

static tac_shape random_shape(real size)
{
    vec half = times(plus(random_vec(0.35), V(0.65, 0.65, 0.65)), size / 2);
    const tac_shape shapes[] = {sphere(half.x), capsule(half.x / 2, half.y / 2), box(half.x, half.y, half.z),
                                upright_cylinder(half.x, half.y)};
    return shapes[random_below(COUNT(shapes))];
}

TEST(each_shape_has_its_textbook_mass_and_inertia_from_1_cm_to_100_m)
{
    const real sizes[] = {0.01, 0.05, 1, 17, 100};
    for (uint32_t i = 0; i < COUNT(sizes); i++) {
        real half = sizes[i] / 2;
        const tac_shape shapes[] = {sphere(half),
                                    capsule(0.4L * half, 0.6L * half),
                                    capsule(half, 0),
                                    cube(2 * half),
                                    box(half, half / 2, half / 3),
                                    upright_cylinder(half, half / 5),
                                    upright_cylinder(half / 2, half)};
        for (uint32_t j = 0; j < COUNT(shapes); j++) {
            in_case("shape %u, %Lg m across", j, sizes[i]);
            check_body(&shapes[j], 1, sizes[i], 0);
            tac_shape moved = placed(shapes[j], V(30, -200, 5), random_vec(3));
            check_body(&moved, 1, sizes[i], 0);
        }
    }
}

TEST(compounds_add_up_by_the_parallel_axis_theorem)
{
    for (int trial = 0; trial < 400; trial++) {
        real size = random_size(0.04, 20);
        in_case("trial %d, with parts of %Lg m", trial, size);
        tac_shape shapes[6];
        uint32_t count = 2 + random_below(5);
        for (uint32_t i = 0; i < count; i++) {
            tac_shape shape = random_shape(size);
            vec position = random_vec(size);
            shapes[i] = placed(shape, position, random_vec(3));
            shapes[i].density = fixed_of(random_size(300, 10000));
        }
        check_body(shapes, count, size, trial % 2 ? random_size(0.01, 1e8) : 0);
    }
}

/* Of a box, in the frame of `holder`. Each bit of `corner` picks a side. */
static tac_vec3 corner_of(const tac_shape *block, uint32_t corner, const tac_shape *holder)
{
    vec local = times_each(vec_of(block->half_extents),
                           V(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1));
    vec in_body = plus(vec_of(block->position), to_parent(matrix_of(block->rotation), local));
    return vec3_of(to_local(matrix_of(holder->rotation), minus(in_body, vec_of(holder->position))));
}

TEST(a_box_as_one_hull_or_six_tetrahedra_far_from_their_origins_weighs_as_a_box)
{
    static const uint32_t whole[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    static const uint32_t pieces[6][4] = {{0, 1, 3, 7}, {0, 1, 5, 7}, {0, 2, 3, 7},
                                          {0, 2, 6, 7}, {0, 4, 5, 7}, {0, 4, 6, 7}};
    for (int trial = 0; trial < 200; trial++) {
        real size = random_size(0.05, 50);
        in_case("trial %d, %Lg m across", trial, size);
        vec half = times(plus(random_vec(0.3), V(0.7, 0.7, 0.7)), size / 2);
        vec position = random_vec(20 * size);
        tac_shape block = placed(box(half.x, half.y, half.z), position, random_vec(3));
        uint32_t count = trial % 2 ? 6 : 1;
        tac_shape hulls[6];
        tac_vec3 points[6][8];
        for (uint32_t i = 0; i < count; i++) {
            position = random_vec(20 * size);
            hulls[i] = placed(tac_shape_default(TAC_HULL), position, random_vec(3));
            hulls[i].points = points[i];
            hulls[i].point_count = count == 1 ? 8 : 4;
            for (uint32_t k = 0; k < hulls[i].point_count; k++)
                points[i][k] = corner_of(&block, count == 1 ? whole[k] : pieces[i][k], &hulls[i]);
        }
        check_spawn(spawn_command(hulls, count, (body_plan){0}), &block, 1, size, 0);
    }
}

TEST(triggers_and_shapes_for_queries_add_nothing_unless_a_trigger_stands_alone)
{
    tac_shape shapes[] = {placed(sphere(400), V(9, 0, 0), V(1, 2, 3)), box(1, 0.5, 0.25),
                          placed(cube(900), V(0, 9, 0), V(0, 0, 0))};
    shapes[0].trigger = true;
    shapes[2].use = TAC_USE_QUERIES;
    check_spawn(spawn_command(shapes, 3, (body_plan){0}), &shapes[1], 1, 1, 0);
    shapes[1].trigger = true;
    check_spawn(spawn_command(&shapes[1], 2, (body_plan){0}), &shapes[1], 1, 1, 0);
}

TEST(long_thin_bodies_have_their_true_inertia)
{
    const tac_shape rods[] = {capsule(0.05, 1), box(2, 0.05, 0.05), box(1, 0.001, 1)};
    for (uint32_t i = 0; i < COUNT(rods); i++)
        check_body(&rods[i], 1, 0.1, 0);
}

TEST(static_and_kinematic_bodies_have_no_mass)
{
    for (tac_body_type type = TAC_KINEMATIC; type <= TAC_STATIC; type++) {
        tac_world *world = empty_world();
        tac_id body = SPAWN(world, placed(cube(1e5), V(1, 2, 3), V(0, 0, 0)), .type = type, .mass = 5);
        assert_near(look(world, body).mass, 0, 0);
        assert_vec_near(look(world, body).centre, V(0, 0, 0), 0);
    }
}
