/* Sweeps, overlaps and closest points. A hit is checked as a proof: its point is on both figures, and a
 * plane through it along its normal parts them. */
#include "query/separation.h"

enum { CASES = 60, POINTS = 8 };

/* The contract of a sweep is 0.05 mm. */
#define TOUCH 6e-5L

/* Deep in a cylinder the search for the shortest way out is cut short. The way it gives still leads out. */
#define CYLINDER_DEPTH_SHARE 0.1L

static real gap_along(const figure *form, uint32_t piece, const figure *probe, vec normal)
{
    return -extent_along(probe, WHOLE, times(normal, -1), probe->at) -
           extent_along(form, piece, normal, probe->at);
}

static void assert_true_contact(const figure *form, const figure *probe, const tac_hit *hit)
{
    vec point = vec_of(hit->point);
    vec normal = vec_of(hit->normal);
    real depth = real_of(hit->depth);
    real tolerance = TOUCH + 1e-6L * (form->size + probe->size);
    assert_that(has_triangles(form) == (hit->triangle != TAC_NO_TRIANGLE));
    assert_that(hit->triangle == WHOLE || !form->is_hole[hit->triangle]);
    assert_that(hit->inside == (depth > 0));
    assert_near(norm(normal), 1, 1e-7L);
    assert_near(gap_along(form, hit->triangle, probe, unit(normal)), -depth, tolerance);
    if (form->type == TAC_CYLINDER || probe->type == TAC_CYLINDER)
        tolerance += depth * CYLINDER_DEPTH_SHARE;
    assert_near(distance_to_piece(form, hit->triangle, point), 0, tolerance);
    assert_near(distance_to_figure(probe, minus(point, times(normal, depth))), 0, tolerance);
    for (int i = 0; i < 40 && hit->inside; i++) {
        vec other = i % 2 ? random_direction() : unit(plus(normal, random_vec(0.1L)));
        assert_below(gap_along(form, hit->triangle, probe, other), tolerance - depth);
    }
}

typedef struct trial {
    figure form, probe;
    tac_world *world;
    tac_shape shape;
    bool tidy;
} trial;

static void set_up(trial *made, tac_shape_type form, tac_shape_type probe, uint32_t index)
{
    in_case("kind %u, probe %u, case %u", form, probe, index);
    made->tidy = index % 3 == 0;
    real size = random_size(0.01L, 100);
    real probe_size = index % 2 ? random_size(0.01L, 100) : size;
    made->form = random_figure(form, size, random_place(), made->tidy);
    vec aside = random_vec(probe_size * 0.6L);
    vec at = plus(random_target(&made->form, made->tidy), made->tidy ? tidied(aside, probe_size) : aside);
    made->probe = random_figure(probe, probe_size, index % 15 == 0 ? made->form.at : at, made->tidy);
    made->world = empty_world();
    spawn_figure(made->world, &made->form, TAC_STATIC);
    made->shape = shape_of(&made->probe);
}

static tac_query query_with_probe(tac_query_type type, const trial *made)
{
    tac_query query = tac_query_default(type);
    query.origin = vec3_of(made->probe.at);
    query.rotation = made->probe.rotation;
    query.shapes = &made->shape;
    query.shape_count = 1;
    return query;
}

static bool check_overlap(trial *made)
{
    tac_hit hit;
    if (!ask(made->world, query_with_probe(TAC_QUERY_OVERLAP, made), &hit)) {
        assert_that(stays_clear(&made->form, &made->probe, V(0, 0, 0), TOUCH));
        return false;
    }
    assert_that(hit.distance == 0);
    assert_true_contact(&made->form, &made->probe, &hit);
    return true;
}

static bool check_sweep(trial *made)
{
    vec heading = random_direction();
    if (made->tidy)
        heading = times(made->probe.frame.axis[random_below(3)], heading.x < 0 ? -1 : 1);
    real span = made->form.size + made->probe.size;
    real back = random_size(span / 4, one_in(5) ? 2e4L : 4 * span);
    made->probe.at = vec_of(vec3_of(minus(made->probe.at, times(heading, back))));
    tac_query query = query_with_probe(TAC_QUERY_SWEEP, made);
    query.direction = vec3_of(heading);
    query.max_distance = fixed_of(back * random_between(0.5L, 2));
    heading = unit(vec_of(query.direction));

    tac_hit hit;
    bool found = ask(made->world, query, &hit);
    vec travel = times(heading, real_of(found ? hit.distance : query.max_distance));
    if (!found || !hit.inside)
        assert_that(stays_clear(&made->form, &made->probe, travel, TOUCH));
    if (!found)
        return false;
    assert_that(hit.distance <= query.max_distance && (!hit.inside || hit.distance == 0));
    made->probe.at = plus(made->probe.at, travel);
    assert_true_contact(&made->form, &made->probe, &hit);
    return true;
}

static void for_every_pair(bool (*check)(trial *))
{
    static trial made;
    uint32_t all_hits = 0;
    uint32_t pairs = COUNT(every_kind) * COUNT(convex_kinds);
    for (uint32_t pair = 0; pair < pairs; pair++) {
        uint32_t hits = 0;
        for (uint32_t i = 0; i < CASES; i++) {
            set_up(&made, every_kind[pair / COUNT(convex_kinds)], convex_kinds[pair % COUNT(convex_kinds)],
                   i);
            hits += check(&made);
            release_all();
        }
        assert_above(hits, CASES * 0.1L);
        all_hits += hits;
    }
    assert_below(all_hits, pairs * CASES * 0.8L);
}

TEST(overlaps_agree_with_brute_force_for_every_pair_of_kinds)
{
    for_every_pair(check_overlap);
}

TEST(sweeps_agree_with_brute_force_for_every_pair_of_kinds)
{
    for_every_pair(check_sweep);
}

static void check_closest_point(const tac_world *world, const figure *form, vec from)
{
    tac_query query = tac_query_default(TAC_QUERY_CLOSEST_POINT);
    query.origin = vec3_of(from);
    from = vec_of(query.origin);
    real expected = distance_to_figure(form, from);
    real tolerance = 1e-5L + 1e-7L * (form->size + fabsl(expected)) + 2e-9L * norm(minus(from, form->at));
    tac_hit hit;
    assert_that(ask(world, query, &hit));
    real found = real_of(hit.distance - hit.depth);
    assert_near(found, expected, tolerance);
    assert_that(hit.inside == (found < 0));
    assert_near(distance_to_piece(form, hit.triangle, vec_of(hit.point)), 0, tolerance);
    assert_vec_near(plus(vec_of(hit.point), times(vec_of(hit.normal), found)), from, tolerance);

    query.max_distance = fixed_of(fmaxl(expected, 0) + 2 * tolerance);
    assert_that(ask(world, query, &hit));
    query.max_distance = fixed_of(expected - 2 * tolerance);
    assert_that(query.max_distance < 0 || !ask(world, query, &hit));
}

TEST(closest_points_agree_with_brute_force_on_every_kind_of_shape)
{
    for (uint32_t i = 0; i < COUNT(every_kind) * CASES; i++) {
        bool tidy = i % 3 == 0;
        real size = random_size(0.01L, 100);
        const figure form = random_figure(every_kind[i / CASES], size, random_place(), tidy);
        tac_world *world = empty_world();
        spawn_figure(world, &form, TAC_STATIC);
        for (uint32_t j = 0; j < POINTS; j++) {
            in_case("kind %u, case %u, point %u", form.type, i, j);
            vec from = j == 0 ? form.at : j == 1 ? random_vec(1e6L) : random_target(&form, tidy);
            check_closest_point(world, &form, j == 2 ? plus(from, random_vec(20 * size)) : from);
        }
        release_all();
    }
}
