/* Every convex solid against meshes and height fields, held to brute force over all of their triangles. */
#include "collision/narrow/gap.h"
#include "collision/triangles/mesh_touch.h"
#include "engine/collision/specimens.h"
#include "engine/support/suite.h"

enum { SIDE = 7, CELLS = (SIDE - 1) * (SIDE - 1), TRIANGLES = 2 * CELLS, TRIALS = 80 * CONVEX_KINDS };

typedef struct terrain {
    tac_solid solid;
    tac_vec3 corners[TRIANGLES][3];
    vec points[TRIANGLES][3];
    uint32_t count;
} terrain;

typedef struct visit {
    terrain *ground;
    specimen body;
    real slop, spacing;
    uint32_t count;
    tac_touch touches[TAC_MAX_PATCHES];
} visit;

static tac_fixed note_triangle(void *context, const tac_triangle *triangle)
{
    terrain *ground = context;
    assert_that(ground->count < TRIANGLES);
    for (int k = 0; k < 3; k++) {
        ground->corners[ground->count][k] = triangle->corners[k];
        ground->points[ground->count][k] = vec_of(triangle->corners[k]);
    }
    ground->count++;
    return TAC_ONE;
}

/* Some meshes are wound inside out, which must not matter. */
static terrain *random_terrain(bool is_mesh, real spacing, real roughness)
{
    tac_fixed heights[SIDE * SIDE];
    tac_vec3 points[SIDE * SIDE];
    uint32_t indices[CELLS][6];
    tac_fixed step = fixed_of(spacing);
    for (int i = 0; i < SIDE * SIDE; i++) {
        heights[i] = fixed_of(random_between(-roughness, roughness) * spacing);
        points[i] = (tac_vec3){i % SIDE * step, heights[i], i / SIDE * step};
    }
    uint32_t across = one_in(2) ? 1 : SIDE;
    uint32_t along = SIDE + 1 - across;
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        uint32_t at = cell + cell / (SIDE - 1);
        memcpy(indices[cell],
               (uint32_t[]){at, at + along, at + across, at + across, at + along, at + SIDE + 1},
               sizeof indices[cell]);
    }
    const tac_geometry_source mesh = {TAC_MESH, points, SIDE * SIDE, indices[0], .triangle_count = TRIANGLES};
    const tac_geometry_source field = {TAC_HEIGHT_FIELD, .heights = heights, SIDE, SIDE, step,
                                       .spacing_z = step};
    const tac_geometry *geometry = built_from(is_mesh ? mesh : field);

    terrain *ground = scratch_memory(sizeof *ground);
    ground->solid = (tac_solid){geometry->half_extents, 0, geometry->source.type, geometry, NULL};
    tac_box_sweep all = {.half_extents = all_axes(SIDE * step)};
    tac_visit_triangles(geometry, &all, note_triangle, ground);
    assert_int_equal(ground->count, TRIANGLES);
    return ground;
}

static visit random_visit(uint32_t trial, real roughness)
{
    release_all();
    seed_random(trial);
    real size = random_size(0.01, 100);
    real cells = random_size(0.5, one_in(2) ? 4 : 300);
    visit made = {.slop = slop_for(size), .spacing = size * cells};
    bool is_mesh = trial / CONVEX_KINDS % 2;
    in_case("trial %u: kinds %d and %u, %Lg m on cells of %Lg m, %Lg rough", trial, is_mesh,
            trial % CONVEX_KINDS, size, made.spacing, roughness);
    made.ground = random_terrain(is_mesh, made.spacing, roughness);
    made.body = random_specimen(trial % CONVEX_KINDS, size);
    turn_to_face(&made.body, random_aspect(&made.body), (aspect){V(0, 1, 0), V(1, 0, 0)});
    maybe_tilt(&made.body);
    return made;
}

/* Often right over an edge or a corner. */
static vec random_spot(const visit *of)
{
    vec spot = random_vec(1);
    for (int k = 0; k < 3; k++)
        spot.part[k] =
            one_in(2) ? spot.part[k] : roundl(spot.part[k]) + spot.part[k] * of->slop / of->spacing;
    return V(spot.x * of->spacing, 0, spot.z * of->spacing);
}

static void meet(visit *of, vec travel)
{
    tac_approach approach = {{&of->ground->solid, &of->body.solid, pose_of(&of->body), 0, fixed_of(of->slop)},
                             vec3_of(travel),
                             fixed_of(4 * of->slop)};
    approach.encounter.margin = approach.near + rough_length(approach.travel);
    of->count = tac_meet_triangles(&approach, of->touches);
    assert_between(of->count, 0, TAC_MAX_PATCHES);
}

static real distance_to_terrain(const terrain *ground, vec point)
{
    real_solid triangle = {.frame = turned_by(V(0, 0, 0)), .point_count = 3};
    real nearest = HUGE_VALL;
    for (uint32_t i = 0; i < TRIANGLES; i++) {
        triangle.points = ground->points[i];
        nearest = fminl(nearest, distance_to_point(&triangle, point));
    }
    return nearest;
}

/* The gap from one triangle has been held to long double with the other convex pairs. */
static real least_gap(const visit *of)
{
    tac_pose pose = pose_of(&of->body);
    tac_fixed nearest = TAC_HUGE;
    for (uint32_t i = 0; i < TRIANGLES; i++) {
        tac_solid triangle = {.type = TAC_TRIANGLE, .corners = of->ground->corners[i]};
        nearest = least(nearest, tac_find_gap(&triangle, &of->body.solid, &pose, most(nearest, 0)).distance);
    }
    return real_of(nearest);
}

/* Lets the body down from above until it first touches. */
static void set_down(visit *of)
{
    real height = 2 * (of->spacing + of->body.size);
    of->body.model.at = plus(random_spot(of), V(0, height, 0));
    tac_pose pose = pose_of(&of->body);
    tac_fixed first = TAC_ONE;
    for (uint32_t i = 0; i < TRIANGLES; i++) {
        tac_solid triangle = {.type = TAC_TRIANGLE, .corners = of->ground->corners[i]};
        tac_fixed share;
        tac_gap gap;
        if (tac_first_touch(&triangle, &of->body.solid, &pose, vec3_of(V(0, -2 * height, 0)), &share, &gap))
            first = least(first, share);
    }
    assert_that(first > 0 && first < TAC_ONE);
    of->body.model.at.y -= 2 * height * real_of(first);
}

/* Returns the least gap. */
static real check_points(const visit *of)
{
    real slop = of->slop;
    real deepest = HUGE_VALL;
    for (const tac_touch *touch = of->touches; touch < of->touches + of->count; touch++) {
        assert_near(norm(vec_of(touch->normal)), 1, 8 * STEP);
        assert_between(touch->count, 1, TAC_MAX_POINTS);
        for (const tac_touch_point *point = touch->points; point < touch->points + touch->count; point++) {
            vec on_ground = vec_of(point->on[0]);
            vec on_body = plus(of->body.model.at, vec_of(point->on[1]));
            assert_below(distance_to_terrain(of->ground, on_ground), 2 * slop);
            assert_between(distance_to_point(&of->body.model, on_body), -slop - of->body.model.radius, slop);
            assert_near(inner(minus(on_body, on_ground), vec_of(touch->normal)), real_of(point->gap), slop);
            deepest = fminl(deepest, real_of(point->gap));
        }
    }
    return deepest;
}

TEST(level_triangles_act_as_one_plane)
{
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        visit at = random_visit(trial, 0);
        real gap = one_in(4) ? 0 : random_between(-1, 3) * at.slop;
        stand_off(&at.body, V(0, 0, 0), V(0, 1, 0), gap);
        at.body.model.at = plus(random_spot(&at), V(0, at.body.model.at.y, 0));
        if (at.body.model.at.y <= 0)
            continue;
        meet(&at, V(0, 0, 0));
        assert_near(check_points(&at), gap, at.slop / 4);
        assert_near(at.count, 1, 0);
        assert_vec_near(vec_of(at.touches[0].normal), V(0, 1, 0), 1e-6);
    }
}

/* Its middle is over its face or line, so no half plane through the middle may hold all the points. */
TEST(a_solid_that_rests_on_level_triangles_is_borne_all_round)
{
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        visit at = random_visit(trial, 0);
        if (trial % CONVEX_KINDS == ROCK || trial % CONVEX_KINDS == BOULDER)
            continue;
        bool lying = at.body.solid.type != TAC_HULL && one_in(2);
        at.body.model.frame = turned_by(V(0, 0, lying ? PI / 2 : 0));
        matrix twist = turned_by(V(0, one_in(2) ? 0 : random_between(0, PI), 0));
        for (int k = 0; k < 3; k++)
            at.body.model.frame.axis[k] = to_parent(twist, at.body.model.frame.axis[k]);
        stand_off(&at.body, V(0, 0, 0), V(0, 1, 0), -at.slop / 8);
        at.body.model.at = plus(random_spot(&at), V(0, at.body.model.at.y, 0));
        meet(&at, V(0, 0, 0));
        assert_near(at.count, 1, 0);
        for (int turn = 0; turn < 16; turn++) {
            vec direction = V(cosl(turn * PI / 8), 0, sinl(turn * PI / 8));
            real reach = -HUGE_VALL;
            for (uint32_t i = 0; i < at.touches[0].count; i++)
                reach = fmaxl(reach, inner(vec_of(at.touches[0].points[i].on[1]), direction));
            assert_above(reach / at.slop, -1);
        }
    }
}

TEST(a_solid_on_rough_triangles_gets_their_least_gap)
{
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        visit at = random_visit(trial, random_size(1e-4, 1));
        set_down(&at);
        at.body.model.at.y += one_in(4) ? 0 : random_between(-1, 3) * at.slop;
        meet(&at, V(0, 0, 0));
        assert_near(check_points(&at), least_gap(&at), at.slop / 2);
    }
}

/* The solver lets each point close its gap and no more, so some point must stop the fall, and none early. */
TEST(a_solid_that_falls_on_rough_triangles_is_stopped_at_them)
{
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        visit at = random_visit(trial, random_size(1e-4, 1));
        set_down(&at);
        real drop = random_size(0.01, 8);
        real clear = drop * random_between(0, 0.9);
        at.body.model.at.y += clear;
        meet(&at, V(0, -drop, 0));
        real allowed = drop;
        for (const tac_touch *touch = at.touches; touch < at.touches + at.count; touch++)
            if (touch->normal.y > 0)
                allowed = fminl(allowed, real_of(deepest_gap(touch)) / real_of(touch->normal.y));
        at.body.model.at.y -= allowed;
        assert_near(least_gap(&at), 0, at.slop);
    }
}

/* The sanitizers watch for overflow. */
TEST(solids_of_any_size_and_speed_get_points_on_triangles_of_any_size)
{
    for (uint32_t trial = 0; trial < TRIALS / 2; trial++) {
        release_all();
        seed_random(trial);
        visit at = {.spacing = random_size(1e-3, 1.6e5)};
        at.ground = random_terrain(one_in(2), at.spacing, one_in(4) ? 0 : random_size(1e-6, 3));
        at.body = random_specimen(trial % CONVEX_KINDS, random_size(0.002, 1e5));
        at.slop = slop_for(at.body.size);
        in_case("trial %u: %Lg m on cells of %Lg m", trial, at.body.size, at.spacing);
        at.body.model.frame = turned_by(random_vec(one_in(2) ? 0 : 3));
        at.body.model.at = vec_of(at.ground->corners[random_below(TRIANGLES)][0]);
        at.body.model.at = plus(at.body.model.at, random_vec(one_in(4) ? 0 : at.body.size));
        meet(&at, random_vec(one_in(4) ? 0 : random_size(1e-9, 500)));
        for (const tac_touch *touch = at.touches; touch < at.touches + at.count; touch++) {
            assert_near(norm(vec_of(touch->normal)), 1, 8 * STEP);
            assert_between(touch->count, 1, TAC_MAX_POINTS);
        }
    }
}
