/* The patch of every pair of shapes, held to what the solver needs of it: the true depth, a normal along
 * which that depth parts them, and points that lie on both surfaces. */
#include "collision/narrow/patch.h"
#include "engine/collision/solids.h"
#include "engine/support/suite.h"

enum { TRIALS = 1500 };

typedef struct meeting {
    real_solid a, b;
    tac_shape_type type_a, type_b;
    real slop;
} meeting;

static const tac_shape_type pairs[][2] = {
    {TAC_SPHERE, TAC_SPHERE}, {TAC_CAPSULE, TAC_SPHERE}, {TAC_CAPSULE, TAC_CAPSULE},
    {TAC_BOX, TAC_SPHERE},    {TAC_BOX, TAC_CAPSULE},    {TAC_BOX, TAC_BOX},
    {TAC_PLANE, TAC_SPHERE},  {TAC_PLANE, TAC_CAPSULE},  {TAC_PLANE, TAC_BOX}};

static real_solid solid_sized(tac_shape_type type, vec half)
{
    real_solid solid = {.frame = turned_by(V(0, 0, 0)), .is_plane = type == TAC_PLANE};
    if (type == TAC_BOX) {
        solid.core = half;
    } else if (type != TAC_PLANE) {
        solid.radius = type == TAC_SPHERE ? half.x : half.x / 2;
        solid.core.y = type == TAC_SPHERE ? 0 : half.y;
    }
    return solid;
}

static vec random_half(real size)
{
    return times(plus(random_vec(0.4), V(0.6, 0.6, 0.6)), size / 2);
}

static meeting meeting_of(const tac_shape_type types[2], vec half_a, vec half_b)
{
    real smaller = fminl(norm(half_a), norm(half_b));
    return (meeting){solid_sized(types[0], half_a), solid_sized(types[1], half_b), types[0], types[1],
                     fmaxl(0.0005, fminl(smaller / 16, 0.005))};
}

static tac_patch patch_of(const meeting *pair)
{
    tac_solid a = {.core = vec3_of(pair->a.core), .radius = fixed_of(pair->a.radius), .type = pair->type_a};
    tac_solid b = {.core = vec3_of(pair->b.core), .radius = fixed_of(pair->b.radius), .type = pair->type_b};
    tac_encounter encounter = {
        .a = &a, .b = &b, .margin = fixed_of(4 * pair->slop), .slop = fixed_of(pair->slop)};
    encounter.b_in_a.position = vec3_of(pair->b.at);
    for (int k = 0; k < 3; k++)
        encounter.b_in_a.axes.axis[k] = vec3_of(pair->b.frame.axis[k]);
    tac_patch patch;
    tac_begin_patch(&encounter, &patch);
    tac_finish_patch(&encounter, &patch);
    return patch;
}

/* Deep inside each other, solids have no surfaces in common, so only the direction and depth count. */
static tac_patch check_patch(const meeting *pair)
{
    tac_patch patch = patch_of(pair);
    real slop = pair->slop;
    real distance = distance_between(&pair->a, &pair->b);
    real separation = real_of(patch.separation);
    assert_below(separation, distance + slop / 16);
    if (separation > 4 * slop)
        return patch;

    vec normal = vec_of(patch.normal);
    assert_near(norm(normal), 1, 8 * STEP);
    /* Edges within 1/128 of parallel count as parallel, which a deep overlap magnifies. */
    real skew = fabsl(distance) / 128;
    assert_above(separation, fminl(distance, 0) - slop - skew);
    assert_near(clearance_along(&pair->a, &pair->b, normal), separation, slop / 4 + skew);
    assert_between(patch.count, distance < 0, TAC_MAX_POINTS);

    real deepest = HUGE_VALL;
    for (uint32_t i = 0; i < patch.count; i++) {
        real gap = real_of(patch.points[i].gap);
        vec on_b = vec_of(patch.points[i].on_b);
        deepest = fminl(deepest, gap);
        assert_between(gap, separation - slop / 4, 4 * slop);
        if (distance > -2 * slop) {
            /* The raised end of a capsule gives the bottom of its ball, which is inside the tube. */
            assert_between(distance_to_point(&pair->b, on_b),
                           -2 * slop - (pair->type_b == TAC_CAPSULE ? pair->b.radius : 0), 2 * slop);
            assert_near(distance_to_point(&pair->a, minus(on_b, times(normal, gap))), 0, 2 * slop);
        }
    }
    if (distance < 0 && distance > -2 * slop)
        assert_near(deepest, distance, slop);
    return patch;
}

/* Slides B from `start` along `direction` until it is `gap` from A. */
static void back_off(meeting *pair, vec start, vec direction, real gap)
{
    real low = 0;
    real high =
        2 * (fminl(norm(pair->a.core), 200) + norm(pair->b.core) + pair->a.radius + pair->b.radius) + 1;
    while (high - low > pair->slop / 4) {
        pair->b.at = plus(start, times(direction, (low + high) / 2));
        *(distance_between(&pair->a, &pair->b) < gap ? &low : &high) = (low + high) / 2;
    }
}

/* Quarter turns, which leave faces flush and edges parallel, exactly or nearly. */
static matrix squared_up(void)
{
    vec turn = V(0, 0, 0);
    uint32_t axis = random_below(3);
    turn.part[axis] = one_in(4) ? random_between(0, PI) : random_below(4) * PI / 2;
    return turned_by(plus(turn, random_vec(one_in(2) ? 0 : random_size(1e-9, 0.03))));
}

static meeting random_meeting(uint32_t trial, bool squared)
{
    const tac_shape_type *types = pairs[trial % COUNT(pairs)];
    real size_a = random_size(0.01, 100);
    real size_b = one_in(2) ? size_a : random_size(0.01, 100);
    in_case("trial %u: types %d and %d, of %Lg and %Lg m", trial, types[0], types[1], size_a, size_b);
    vec half_a = random_half(size_a);
    meeting pair = meeting_of(types, half_a, size_a == size_b && one_in(2) ? half_a : random_half(size_b));
    pair.b.frame = squared ? squared_up() : turned_by(random_vec(3));
    return pair;
}

/* Half are in any pose, and half have parallel edges. */
static void check_grazing_meetings(tac_shape_type type_b)
{
    for (uint32_t trial = 0; trial < 2 * TRIALS; trial++) {
        meeting pair = random_meeting(trial, trial % 2);
        if (pair.type_b != type_b)
            continue;
        vec direction = pair.a.is_plane || one_in(4) ? V(0, 1, 0) : random_direction();
        back_off(&pair, V(0, 0, 0), direction, random_between(-2, 5) * pair.slop);
        check_patch(&pair);
    }
}

TEST(grazing_spheres_get_a_true_patch)
{
    check_grazing_meetings(TAC_SPHERE);
}

TEST(grazing_capsules_get_a_true_patch)
{
    check_grazing_meetings(TAC_CAPSULE);
}

TEST(grazing_boxes_get_a_true_patch)
{
    check_grazing_meetings(TAC_BOX);
}

TEST(deep_and_coincident_solids_part_the_shortest_way)
{
    for (uint32_t trial = 0; trial < 4 * TRIALS; trial++) {
        meeting pair = random_meeting(trial, one_in(2));
        if (!one_in(3))
            pair.b.at = random_vec(random_size(1e-9, 1) * (norm(pair.a.core) + pair.a.radius + 0.01L));
        check_patch(&pair);
    }
}

TEST(small_solids_on_a_vast_box_get_a_true_patch)
{
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        const tac_shape_type types[2] = {TAC_BOX, TAC_SPHERE + trial % 3};
        real half = random_size(1e3, 1e6);
        real size = random_size(0.01, 100);
        in_case("trial %u: %Lg m on %Lg m", trial, size, half);
        meeting pair = meeting_of(types, V(half, one_in(2) ? half : 0.5, half), random_half(size));
        pair.b.frame = one_in(2) ? squared_up() : turned_by(random_vec(3));
        vec start = one_in(2) ? random_vec(half) : V(half, 0, half / 3);
        start.y = pair.a.core.y - 0.25L;
        back_off(&pair, start, V(0, 1, 0), random_between(-2, 3) * pair.slop);
        check_patch(&pair);
    }
}

static void check_has_point(const tac_patch *patch, vec expected, real tolerance)
{
    real nearest = HUGE_VALL;
    for (uint32_t i = 0; i < patch->count; i++)
        nearest = fminl(nearest, norm(minus(vec_of(patch->points[i].on_b), expected)));
    assert_below(nearest, tolerance);
}

TEST(flush_boxes_bear_on_the_corners_of_their_overlap)
{
    const real sizes[] = {0.005, 1, 50};
    for (uint32_t i = 0; i < 2 * COUNT(sizes); i++) {
        real half = sizes[i / 2];
        real shift = i % 2 * half / 2;
        meeting pair =
            meeting_of((tac_shape_type[]){TAC_BOX, TAC_BOX}, V(half, half, half), V(half, half, half));
        pair.b.at = V(shift, 2 * half, shift);
        tac_patch patch = check_patch(&pair);
        for (int k = 0; k < 4; k++)
            check_has_point(&patch, V(k % 2 ? half : shift - half, half, k / 2 ? half : shift - half),
                            pair.slop / 16);
    }
}

TEST(a_lying_capsule_bears_on_both_ends_of_its_support)
{
    for (tac_shape_type type = TAC_CAPSULE; type <= TAC_PLANE; type++) {
        meeting pair = meeting_of((tac_shape_type[]){type, TAC_CAPSULE}, V(1, 1, 1), V(0.5, 2, 0));
        vec up = type == TAC_PLANE ? V(0, 1, 0) : V(1, 0, 0);
        vec along = type == TAC_PLANE ? V(2, 0, 0) : V(0, 1, 0);
        real top = pair.a.core.x + pair.a.radius;
        pair.b.frame = turned_by(V(0, 0, type == TAC_PLANE ? PI / 2 : 0));
        pair.b.at = times(up, top + 0.25L);
        tac_patch patch = check_patch(&pair);
        check_has_point(&patch, plus(times(up, top), along), 1e-6);
        check_has_point(&patch, minus(times(up, top), along), 1e-6);
    }
}
