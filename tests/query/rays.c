#include "query/separation.h"

enum { CASES = 120, RAYS = 12 };

typedef struct line {
    vec origin, heading;
    real length;
} line;

static vec along(const line *ray, real distance)
{
    return plus(ray->origin, times(ray->heading, distance));
}

static line line_of(const tac_query *query)
{
    return (line){vec_of(query->origin), unit(vec_of(query->direction)), real_of(query->max_distance)};
}

static real tolerance_for(real size)
{
    return 1e-8L * (1 + size);
}

/* The distance to a convex solid is convex along a line, so its least can be closed in on. */
static real deepest_within(const figure *solid, const line *ray, real distance)
{
    real passing = inner(minus(solid->at, ray->origin), ray->heading);
    real reach = solid->type == TAC_PLANE ? HUGE_VALL : 2 * solid->size;
    real low = fminl(fmaxl(passing - reach, 0), distance);
    real high = fmaxl(fminl(passing + reach, distance), 0);
    for (int i = 0; i < 40; i++) {
        real middle = (low + high) / 2;
        real nudge = (high - low) / 16;
        if (distance_to_figure(solid, along(ray, middle - nudge)) <
            distance_to_figure(solid, along(ray, middle + nudge)))
            high = middle + nudge;
        else
            low = middle - nudge;
    }
    return distance_to_figure(solid, along(ray, low));
}

/* Whether the first `distance` of the ray passes through a triangle by more than `margin` in every way. */
static bool plainly_pierces(const figure *form, uint32_t triangle, const line *ray, real distance,
                            real margin)
{
    vec corners[3];
    corners_of(form, triangle, corners);
    vec normal = unit(outer(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
    real before = inner(minus(ray->origin, corners[0]), normal);
    real after = inner(minus(along(ray, distance), corners[0]), normal);
    if (fminl(before, after) > -margin || fmaxl(before, after) < margin)
        return false;
    for (int i = 0; i < 3; i++) {
        vec inwards = unit(outer(ray->heading, minus(corners[(i + 1) % 3], corners[i])));
        if (copysignl(1, after) * inner(minus(ray->origin, corners[i]), inwards) < margin)
            return false;
    }
    return true;
}

static void assert_clear_for(const figure *form, const line *ray, real distance)
{
    real tolerance = tolerance_for(form->size + (form->type == TAC_PLANE ? distance : 0));
    if (!has_triangles(form))
        assert_above(deepest_within(form, ray, distance), -tolerance);
    for (uint32_t i = 0; has_triangles(form) && i < form->triangle_count; i++)
        assert_that(form->is_hole[i] || !plainly_pierces(form, i, ray, distance, tolerance));
}

static void assert_true_hit(const figure *form, const line *ray, const tac_hit *hit)
{
    vec point = vec_of(hit->point);
    vec normal = vec_of(hit->normal);
    real tolerance = tolerance_for(form->size + norm(minus(point, form->at)));
    assert_between(real_of(hit->distance), 0, ray->length);
    assert_vec_near(point, along(ray, real_of(hit->distance)), 1e-8L);
    assert_near(norm(normal), 1, 1e-8L);
    assert_that(has_triangles(form) == (hit->triangle != TAC_NO_TRIANGLE));
    assert_that(hit->triangle == WHOLE || !form->is_hole[hit->triangle]);
    if (hit->inside) {
        assert_that(hit->distance == 0 && !has_triangles(form));
        assert_below(distance_to_figure(form, point), tolerance);
        assert_vec_near(normal, times(ray->heading, -1), 1e-8L);
        return;
    }
    assert_near(distance_to_piece(form, hit->triangle, point), 0, tolerance);
    assert_near(extent_along(form, hit->triangle, unit(normal), point), 0, 100 * tolerance);
    assert_below(inner(normal, ray->heading), 1e-6L);
    assert_clear_for(form, ray, real_of(hit->distance));
}

static vec tidy_direction(void)
{
    vec direction = V(0, 0, 0);
    while (norm(direction) == 0)
        for (int i = 0; i < 3; i++)
            direction.part[i] = one_in(2) ? 0 : (real)random_below(7) - 3;
    return direction;
}

/* From inside the figure to the other end of the world. */
static tac_query random_ray(const figure *form, bool tidy)
{
    vec target = random_target(form, tidy);
    vec direction = tidy ? tidy_direction() : random_direction();
    real back = random_size(form->size / 16, one_in(4) ? 2e4L : 4 * form->size);
    vec origin = minus(target, times(direction, tidy ? exp2l(roundl(log2l(back))) : back));
    if (one_in(6)) {
        origin = random_vec(1e6L);
        direction = minus(target, origin);
    }
    real distance = norm(minus(target, origin));
    return ray_query(origin, direction, one_in(2) ? 4e6L : fminl(distance * random_between(0, 2), 4e6L));
}

TEST(rays_agree_with_brute_force_on_every_kind_of_shape)
{
    for (uint32_t kind = 0; kind < COUNT(every_kind); kind++) {
        uint32_t hits = 0;
        for (uint32_t i = 0; i < CASES; i++) {
            bool tidy = i % 3 == 0;
            real size = random_size(0.01L, 100);
            const figure form = random_figure(every_kind[kind], size, random_place(), tidy);
            tac_world *world = empty_world();
            spawn_figure(world, &form, i % 2 ? TAC_STATIC : TAC_KINEMATIC);
            for (uint32_t j = 0; j < RAYS; j++) {
                in_case("kind %u, case %u, ray %u", form.type, i, j);
                const tac_query query = random_ray(&form, tidy);
                const line ray = line_of(&query);
                tac_hit hit;
                bool found = ask(world, query, &hit);
                hits += found;
                if (found)
                    assert_true_hit(&form, &ray, &hit);
                else
                    assert_clear_for(&form, &ray, fminl(ray.length, form.type == TAC_PLANE ? 1e6L : 4e6L));
            }
            release_all();
        }
        assert_between(hits, CASES * RAYS * 0.2L, CASES * RAYS * 0.95L);
    }
}

/* The first eight triangles of a random mesh are a closed surface about its centre. */
TEST(no_ray_slips_through_an_edge_or_corner_of_a_closed_mesh)
{
    for (uint32_t i = 0; i < CASES; i++) {
        real size = random_size(0.01L, 100);
        figure form = random_figure(TAC_MESH, size, random_place(), i % 3 == 0);
        form.triangle_count = 8;
        tac_world *world = empty_world();
        spawn_figure(world, &form, TAC_STATIC);
        vec centre = in_world(&form, form.centre);
        for (uint32_t j = 0; j < 8 * 3 * 4; j++) {
            in_case("case %u, ray %u", i, j);
            vec corners[3];
            corners_of(&form, j % 8, corners);
            vec from = corners[j / 8 % 3];
            real share = j < 24 ? 0 : j < 48 ? 0.5L : random_between(0, 1);
            vec target = plus(from, times(minus(corners[(j / 8 + 1) % 3], from), share));
            vec outwards = times(minus(target, centre), 1024);
            tac_hit hit;
            assert_that(ask(world, ray_query(centre, outwards, 4e6L), &hit));
            assert_vec_near(vec_of(hit.point), target, 10 * tolerance_for(size));
            assert_that(
                ask(world, ray_query(plus(centre, times(outwards, 0.25L)), times(outwards, -1), 4e6L), &hit));
            assert_vec_near(vec_of(hit.point), target, 10 * tolerance_for(size));
        }
        release_all();
    }
}

TEST(rays_down_the_grid_lines_of_a_height_field_hit_unless_all_about_is_hole)
{
    for (uint32_t i = 0; i < CASES; i++) {
        real size = random_size(0.01L, 100);
        figure land = random_figure(TAC_HEIGHT_FIELD, size, random_place(), true);
        land.rotation = quat_of(V(0, 0, 0));
        land.frame = matrix_of(land.rotation);
        tac_world *world = empty_world();
        spawn_figure(world, &land, TAC_STATIC);
        for (uint32_t j = 0; j < 6 * land.triangle_count; j++) {
            in_case("case %u, ray %u", i, j);
            vec corners[3];
            corners_of(&land, j / 6, corners);
            vec target = j % 6 < 3 ? corners[j % 3] : times(plus(corners[j % 3], corners[(j + 1) % 3]), 0.5L);
            tac_hit hit;
            bool found = ask(world, ray_query(plus(target, V(0, 500, 0)), V(0, -1, 0), 500), &hit);
            assert_that(found == (distance_to_figure(&land, target) < 1e-9L));
            if (found)
                assert_vec_near(vec_of(hit.point), target, 1e-9L);
        }
        release_all();
    }
}
