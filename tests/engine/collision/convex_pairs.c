/* Every pair of convex solids, planes and triangles, in poses that are built to be awkward.
 *
 * An answer proves itself: solids that are clear by d along a normal are at least d apart, and two points
 * on them that are d apart show that they are no farther. Only a depth needs a search for a better one. */
#include "collision/narrow/gap.h"
#include "engine/collision/specimens.h"
#include "engine/support/suite.h"

enum { PAIRS = KINDS * CONVEX_KINDS, TRIALS = 25 * PAIRS };

typedef struct couple {
    specimen a, b;
    real slop;
    real error; /* that a distance may have */
    vec normal; /* along which B was placed */
    bool flush;
} couple;

static couple couple_sized(uint32_t trial, kind kind_a, real size_a, real size_b)
{
    release_all();
    seed_random(trial);
    kind kind_b = trial % CONVEX_KINDS;
    in_case("trial %u: kinds %d and %d, of %Lg and %Lg m", trial, kind_a, kind_b, size_a, size_b);
    couple pair = {.a = random_specimen(kind_a, size_a), .slop = slop_for(fminl(size_a, size_b))};
    pair.b = kind_a == kind_b && size_a == size_b && one_in(2) ? pair.a : random_specimen(kind_b, size_b);
    pair.error = 1e-5 + 6e-8 * fmaxl(size_a, size_b);
    return pair;
}

static couple random_couple(uint32_t trial)
{
    seed_random(~trial);
    real size_a = random_size(0.01, 100);
    real size_b = one_in(2) ? size_a : random_size(0.01, 100);
    return couple_sized(trial, trial / CONVEX_KINDS % KINDS, size_a, size_b);
}

/* A face, edge or corner of each is `gap` from one of the other. */
static void place(couple *pair, real gap)
{
    aspect of_a = random_aspect(&pair->a);
    aspect of_b = random_aspect(&pair->b);
    turn_to_face(&pair->b, of_b, of_a);
    if (!pair->flush)
        maybe_tilt(&pair->b);
    pair->normal = of_a.normal;
    if (!pair->a.model.is_plane && one_in(2))
        pair->normal = times(to_parent(pair->b.model.frame, of_b.normal), -1);
    stand_off(&pair->b, random_farthest_point(&pair->a.model, pair->normal), pair->normal, gap);
}

static real grazing_gap(const couple *pair)
{
    real most = one_in(2) ? pair->slop : random_size(1e-9, pair->slop);
    return one_in(4) ? 0 : random_between(-2, 3) * most;
}

static void bury(couple *pair)
{
    place(pair, 0);
    if (one_in(4))
        pair->b.model.frame = pair->a.model.frame;
    pair->b.model.at = vec_of(vec3_of(times(pair->b.model.at, one_in(3) ? 0 : random_size(1e-6, 1))));
}

static void check_witness(const couple *pair, tac_gap gap, real error)
{
    real distance = real_of(gap.distance);
    vec normal = vec_of(gap.normal);
    vec on_b = vec_of(gap.on_b);
    assert_near(norm(normal), 1, 8 * STEP);
    assert_near(clearance_along(&pair->a.model, &pair->b.model, unit(normal)), distance, error);
    /* Across the normal, a point is less sure than along it. */
    assert_near(distance_to_point(&pair->b.model, on_b), 0, 10 * error);
    assert_near(distance_to_point(&pair->a.model, minus(on_b, times(normal, distance))), 0, 10 * error);
}

static real check_gap(const couple *pair, real error)
{
    tac_pose pose = pose_of(&pair->b);
    tac_gap gap = tac_find_gap(&pair->a.solid, &pair->b.solid, &pose, TAC_HUGE);
    check_witness(pair, gap, error);
    if (gap.distance < 0)
        assert_above(real_of(gap.distance) + error,
                     best_clearance(&pair->a.model, &pair->b.model, pair->normal));
    return real_of(gap.distance);
}

TEST(solids_that_are_apart_get_their_distance)
{
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        couple pair = random_couple(trial);
        real gap = random_size(1e-3, 100);
        place(&pair, gap);
        real error = pair.error + 2e-8 * gap;
        assert_near(check_gap(&pair, error), gap, error);

        tac_pose pose = pose_of(&pair.b);
        tac_fixed margin = fixed_of(random_between(0, 0.9) * gap);
        tac_gap rough = tac_find_gap(&pair.a.solid, &pair.b.solid, &pose, margin);
        assert_between(real_of(rough.distance), real_of(margin + 1), gap + error);
    }
}

TEST(grazing_solids_get_their_distance_or_depth)
{
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        couple pair = random_couple(trial);
        place(&pair, grazing_gap(&pair));
        check_gap(&pair, pair.error);
    }
}

static bool has_many_ways_out(const couple *pair)
{
    return pair->a.model.is_cylinder || pair->b.model.is_cylinder || pair->a.model.point_count > 8 ||
           pair->b.model.point_count > 8;
}

/* The depth must part them along the normal, and be nearly the least that does. */
static void check_some_way_out(const couple *pair)
{
    tac_pose pose = pose_of(&pair->b);
    tac_gap gap = tac_find_gap(&pair->a.solid, &pair->b.solid, &pose, TAC_HUGE);
    real distance = real_of(gap.distance);
    vec on_a = minus(vec_of(gap.on_b), times(vec_of(gap.normal), distance));
    real leeway = pair->error + fabsl(distance) / 5;
    assert_near(clearance_along(&pair->a.model, &pair->b.model, vec_of(gap.normal)), distance, pair->error);
    assert_near(best_clearance(&pair->a.model, &pair->b.model, vec_of(gap.normal)), distance, leeway);
    assert_near(distance_to_point(&pair->b.model, vec_of(gap.on_b)), 0, leeway);
    assert_near(distance_to_point(&pair->a.model, on_a), 0, leeway);
}

TEST(buried_and_coincident_solids_get_their_depth)
{
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        couple pair = random_couple(trial);
        bury(&pair);
        if (has_many_ways_out(&pair))
            check_some_way_out(&pair);
        else
            check_gap(&pair, pair.error);
    }
}

/* B is made to touch A at a known share of a travel that comes from the clear side of their plane. */
static void check_first_touch(couple *pair, real reach)
{
    real clear = one_in(3) ? random_size(1e-4, 1) : 0;
    real error = pair->error + reach * 4 * STEP;
    place(pair, clear);
    vec across = unit(outer(pair->normal, random_direction()));
    real slant = clear > 0 ? 0 : random_size(0.01, 1);
    vec travel = times(minus(times(across, sqrtl(1 - slant * slant)), times(pair->normal, slant)), reach);
    real expected = random_between(0, 1);
    pair->b.model.at = minus(pair->b.model.at, times(travel, expected));

    tac_pose pose = pose_of(&pair->b);
    tac_fixed share = 0;
    tac_gap gap;
    bool hit = tac_first_touch(&pair->a.solid, &pair->b.solid, &pose, vec3_of(travel), &share, &gap);
    /* Corners may only brush each other, which an error of more than the skin can miss. */
    assert_between(hit, clear == 0 && error < 2.5e-5, clear < 5e-5 + error);
    if (!hit)
        return;
    assert_between((expected - real_of(share)) * reach * slant, -error, 5e-5 + error);
    assert_between(real_of(gap.distance), -error, 5e-5 + STEP);
    pair->b.model.at = plus(pair->b.model.at, times(travel, real_of(share)));
    check_witness(pair, gap, error);
}

TEST(a_slide_stops_at_the_first_touch_and_passes_a_near_miss)
{
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        couple pair = random_couple(trial);
        check_first_touch(&pair, random_size(0.01, 1000));
    }
}

static tac_patch patch_between(const couple *pair)
{
    tac_encounter encounter = {&pair->a.solid, &pair->b.solid, pose_of(&pair->b), fixed_of(4 * pair->slop),
                               fixed_of(pair->slop)};
    tac_patch patch;
    tac_begin_patch(&encounter, &patch);
    tac_finish_patch(&encounter, &patch);
    return patch;
}

/* Spheres, capsules and boxes among themselves have routines, and tests, of their own. */
static bool has_general_patch(const couple *pair)
{
    return rank_of(&pair->a.solid) >= rank_of(&pair->b.solid) &&
           (pair->a.solid.type > TAC_PLANE || pair->b.solid.type > TAC_BOX);
}

static void check_patch(const couple *pair)
{
    tac_pose pose = pose_of(&pair->b);
    tac_gap nearest = tac_find_gap(&pair->a.solid, &pair->b.solid, &pose, TAC_HUGE);
    real distance = real_of(nearest.distance);
    if (distance > 3.9 * pair->slop)
        return;
    tac_patch patch = patch_between(pair);
    vec normal = vec_of(patch.normal);
    assert_that(patch.separation == nearest.distance);
    assert_near(norm(normal), 1, 8 * STEP);
    /* It may be turned a third of a degree, to that of a face. */
    assert_vec_near(normal, vec_of(nearest.normal), 0.006);
    assert_between(patch.count, 1, TAC_MAX_POINTS);

    real slop = pair->slop + 10 * pair->error + fabsl(distance) / 10;
    /* Lines that rest on each other may be four slops askew. */
    real askew = pair->a.model.is_cylinder ? 3 * pair->slop : 0;
    real deepest = HUGE_VALL;
    for (uint32_t i = 0; i < patch.count; i++) {
        real gap = real_of(patch.points[i].gap);
        vec on_b = vec_of(patch.points[i].on_b);
        deepest = fminl(deepest, gap);
        assert_below(gap, 4 * pair->slop + STEP);
        /* The raised end of a capsule gives the bottom of its ball, which is inside the tube. */
        assert_between(distance_to_point(&pair->b.model, on_b), -slop - pair->b.model.radius, slop);
        assert_near(distance_to_point(&pair->a.model, minus(on_b, times(normal, gap))), 0, slop + askew);
    }
    assert_near(deepest, distance, slop / 2);
}

TEST(grazing_solids_get_points_on_both_surfaces)
{
    for (uint32_t trial = 0; trial < 4 * TRIALS; trial++) {
        couple pair = random_couple(trial);
        place(&pair, grazing_gap(&pair));
        if (has_general_patch(&pair))
            check_patch(&pair);
    }
}

TEST(buried_solids_get_points_as_deep_as_they_are)
{
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        couple pair = random_couple(trial);
        bury(&pair);
        if (has_general_patch(&pair))
            check_patch(&pair);
    }
}

/* How far the patch reaches along a direction. */
static real reach_of_patch(const tac_patch *patch, vec direction)
{
    real reach = -HUGE_VALL;
    for (uint32_t i = 0; i < patch->count; i++)
        reach = fmaxl(reach, inner(vec_of(patch->points[i].on_b), direction));
    return reach;
}

static bool has_face_towards(const real_solid *solid, vec direction)
{
    vec local = to_local(solid->frame, direction);
    real best = solid->is_plane || solid->is_cylinder ? fabsl(local.y) : 0;
    if (solid->point_count == 3)
        best = fabsl(inner(local, unit(outer(minus(solid->points[1], solid->points[0]),
                                             minus(solid->points[2], solid->points[0])))));
    else if (!solid->points && !solid->is_cylinder && solid->core.x > 0)
        best = fmaxl(fabsl(local.x), fmaxl(fabsl(local.y), fabsl(local.z)));
    for (uint32_t i = 0; i < solid->face_count; i++)
        best = fmaxl(best, inner(local, unit(solid->faces[i].normal)));
    return best > 1 - 1e-14;
}

/* A cap bears with the octagon inside it, and a face of over 32 corners with some of those. */
static bool bears_at(const real_solid *solid, vec direction, vec point)
{
    vec local = to_local(solid->frame, minus(point, solid->at));
    if (solid->is_cylinder && has_face_towards(solid, direction) &&
        hypotl(local.x, local.z) > solid->core.x * cosl(PI / 8))
        return false;
    return distance_to_point(solid, point) < 1e-6 && (solid->point_count <= 64 || solid->face_count > 64);
}

/* Whichever way one looks, the patch reaches past the middle of what the two have in common. */
static void check_span(const couple *pair)
{
    enum { SAMPLES = 60 };
    vec shared[SAMPLES];
    uint32_t count = 0;
    for (int i = 0; i < SAMPLES; i++) {
        vec point = i % 2 || pair->a.model.is_plane
                        ? random_farthest_point(&pair->b.model, times(pair->normal, -1))
                        : random_farthest_point(&pair->a.model, pair->normal);
        if (bears_at(&pair->a.model, pair->normal, point) && bears_at(&pair->b.model, pair->normal, point))
            shared[count++] = point;
    }
    tac_patch patch = patch_between(pair);
    for (int turn = 0; turn < 8 && count >= SAMPLES / 6; turn++) {
        vec direction = unit(outer(pair->normal, random_direction()));
        real low = HUGE_VALL;
        real high = -HUGE_VALL;
        for (uint32_t i = 0; i < count; i++) {
            low = fminl(low, inner(shared[i], direction));
            high = fmaxl(high, inner(shared[i], direction));
        }
        if (high - low > pair->slop)
            assert_above(reach_of_patch(&patch, direction) + 2 * pair->slop, (low + high) / 2);
    }
}

static bool rests_on_a_face(const couple *pair)
{
    return has_face_towards(&pair->a.model, pair->normal) ||
           has_face_towards(&pair->b.model, times(pair->normal, -1));
}

TEST(a_resting_face_or_line_is_spanned)
{
    for (uint32_t trial = 0; trial < 2 * TRIALS; trial++) {
        couple pair = random_couple(trial);
        pair.flush = true;
        place(&pair, 0);
        if (has_general_patch(&pair) && pair.b.solid.type != TAC_SPHERE && rests_on_a_face(&pair))
            check_span(&pair);
    }
}

TEST(a_small_box_at_the_rim_of_a_wide_cap_is_borne_on_all_corners)
{
    for (uint32_t trial = 0; trial < 50; trial++) {
        couple pair = couple_sized(BOX + trial * CONVEX_KINDS, CYLINDER, 100, 0.2);
        vec half = pair.b.model.core;
        real angle = random_between(0, 2 * PI);
        pair.b.model.at = times(V(cosl(angle), 0, sinl(angle)), pair.a.model.core.x - 1.2 * norm(half));
        pair.b.model.at.y = pair.a.model.core.y + half.y;
        tac_patch patch = patch_between(&pair);
        for (int k = 0; k < 4; k++) {
            vec diagonal = V(k % 2 ? 1 : -1, 0, k / 2 ? 1 : -1);
            assert_near(reach_of_patch(&patch, diagonal), inner(pair.b.model.at, diagonal) + half.x + half.z,
                        pair.error);
        }
    }
}

TEST(solids_meet_vast_boxes_and_triangles_truly)
{
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        real vast = random_size(100, 1e6);
        couple pair = couple_sized(trial, trial % 2 ? BOX : TRIANGLE, vast, random_size(0.01, 100));
        place(&pair, grazing_gap(&pair));
        check_gap(&pair, pair.error);
        if (has_general_patch(&pair))
            check_patch(&pair);
        check_first_touch(&pair, random_size(0.01, 1e6));
    }
}
