/* A convex solid against triangles. A triangle of a mesh is solid from both sides; a height field is solid
 * from above.
 *
 * Taken alone, each triangle has edges that a body can catch on. But a body that lies against one
 * triangle's face cannot reach anything behind that plane, and meets whatever rises from the plane face
 * first. So faces are found first, and they overrule the edges. This needs no table of neighbours, and so
 * also holds for meshes that are unwelded or have T-junctions. */
#include "collision/triangles/mesh_touch.h"

#include "collision/narrow/support.h"
#include "collision/triangles/cloud.h"
#include "collision/triangles/clusters.h"
#include "collision/triangles/floors.h"

enum { MOST_WAITING = 24 };

/* Normals within this of each other, in radians, are one but for rounding; and one for a contact. */
#define SAME_NORMAL (TAC_ONE >> 16)
#define COPLANAR (TAC_ONE >> 9)

/* Measured from B's position. */
typedef struct candidate {
    tac_vec3 corners[3];
    tac_vec3 normal;     /* towards B */
    tac_fixed level;     /* of its plane, along the normal */
    tac_fixed closing;   /* how far the travel takes B towards that plane; 0 if away */
    int axis;            /* the one nearest to the normal */
    uint32_t passed;     /* the edges that B's nearest point lands beyond */
    tac_heights heights; /* of the cloud, along the normal */
    tac_fixed last_gap;  /* between its plane and B, at the end of the travel */
    uint32_t material;
    bool settled;
    tac_touch touch;
} candidate;

typedef struct mesh_search {
    tac_approach approach; /* B stands at the origin */
    tac_vec3 origin;
    tac_fixed reach; /* of B from its position, with the margin */
    tac_fixed inner_radius;
    bool one_sided;
    bool overflowed, knows_faces; /* with more triangles than can wait, a first visit finds only the faces */
    tac_solid triangle;
    tac_cloud cloud;
    uint32_t hint;
    uint32_t waiting_count;
    tac_floors floors;
    candidate waiting[MOST_WAITING];
    tac_clusters clusters;
} mesh_search;

static bool is_within(tac_vec3 normal, tac_vec3 other, tac_fixed angle)
{
    return largest_part(subtract(normal, other)) < angle;
}

static void keep_touch(mesh_search *search, const candidate *from, tac_touch *touch)
{
    touch->material = from->material;
    tac_add_to_clusters(&search->clusters, touch);
}

static void keep_face(mesh_search *search, const candidate *from, tac_touch *touch, tac_fixed share)
{
    if (touch->count == 0)
        return;
    keep_touch(search, from, touch);
    tac_fixed slop = search->approach.encounter.slop;
    tac_floor added = {.normal = from->normal,
                       .offset = from->level,
                       .band = slop - least(deepest_gap(touch), 0),
                       .share = share,
                       .corners = {from->corners[0], from->corners[1], from->corners[2]}};
    TAC_EACH_FLOOR (floor, &search->floors)
        if (is_within(floor->normal, added.normal, SAME_NORMAL) &&
            magnitude(floor->offset - added.offset) < slop / 16)
            return;
    if (search->floors.count < TAC_MAX_FLOORS)
        search->floors.items[search->floors.count++] = added;
}

static tac_encounter encounter_with(mesh_search *search, const candidate *with, tac_fixed share)
{
    search->triangle.corners = with->corners;
    tac_encounter encounter = search->approach.encounter;
    encounter.b_in_a.position = scale(search->approach.travel, share);
    return encounter;
}

/* Of the travel, when a gap that closes within it does. A body that skims a face is against it already. */
static tac_fixed share_to_close(const mesh_search *search, tac_fixed gap, tac_fixed closing)
{
    return gap > search->approach.encounter.slop / 4 && closing > most(gap, 0) ? divide(gap, closing) : 0;
}

static tac_vec3 onto_plane(const candidate *triangle, tac_vec3 point)
{
    return add_scaled(point, triangle->normal, triangle->level - dot(triangle->normal, point));
}

/* The cloud's vertices that are about to meet the face. Returns whether they are all of those that come near
 * its plane. */
static bool touch_at_vertices(mesh_search *search, const candidate *triangle, tac_touch *touch)
{
    const tac_approach *approach = &search->approach;
    const tac_sketch *sketch = search->cloud.sketch;
    tac_fixed widest = approach->near + triangle->closing;
    touch->normal = triangle->normal;
    touch->count = 0;
    bool complete = true;
    for (uint32_t low =
             points_under(sketch, &triangle->heights, steps_over(sketch, triangle->level + widest));
         low != 0; low &= low - 1) {
        tac_vec3 vertex = tac_cloud_point(&search->cloud, first_bit(low));
        tac_fixed gap = dot(triangle->normal, vertex) - triangle->level;
        if (gap > widest)
            continue;
        tac_fixed share = share_to_close(search, gap, triangle->closing);
        tac_touch_point point = {{share == 0
                                      ? add_scaled(vertex, triangle->normal, -gap)
                                      : onto_plane(triangle, add_scaled(vertex, approach->travel, share)),
                                  vertex},
                                 gap};
        if (tac_edges_beyond(triangle->corners, triangle->axis, point.on[0]) != 0) {
            complete = false;
            continue;
        }
        complete &= touch->count < TAC_MAX_POINTS;
        if (touch->count < TAC_MAX_POINTS)
            touch->points[touch->count++] = point;
        else if (gap < deepest_gap(touch))
            touch->points[0] = point;
    }
    return complete;
}

/* Beside a floor, a body that stays above a triangle's plane can meet only its face, and with a vertex. One
 * that carries the floor on is left to be clipped, since the floor may end under the body. */
static bool settle_by_cloud(mesh_search *search, const candidate *triangle)
{
    const tac_approach *approach = &search->approach;
    if (!search->cloud.sketch)
        return false;
    bool above = search->floors.count > 0 && triangle->last_gap > -approach->encounter.slop;
    tac_floor own = {.normal = triangle->normal, .offset = triangle->level};
    TAC_EACH_FLOOR (floor, &search->floors)
        above &= !is_within(floor->normal, own.normal, COPLANAR) &&
                 !hangs_from(&search->floors, &own, floor->corners, floor->normal);
    if (!above)
        return tac_cloud_clears_triangle(&search->cloud, &triangle->heights, triangle->corners,
                                         triangle->passed, triangle->normal, approach->near,
                                         approach->travel);

    tac_touch touch;
    touch_at_vertices(search, triangle, &touch);
    keep_touch(search, triangle, &touch);
    return true;
}

static const tac_floor *floor_that_hides(const mesh_search *search, const candidate *triangle)
{
    TAC_EACH_FLOOR (floor, &search->floors)
        if (lies_behind(&search->floors, floor, triangle->corners))
            return floor;
    return NULL;
}

/* A hidden triangle still bears, or is about to, whatever lies over its face: all of it if it carries the
 * floor on, and what is past the ridge if it falls away. */
static bool settle_if_hidden(mesh_search *search, const candidate *triangle)
{
    const tac_floor *floor = floor_that_hides(search, triangle);
    if (!floor || dot(floor->normal, triangle->normal) < TAC_HALF)
        return floor != NULL;

    bool carries_on = is_within(floor->normal, triangle->normal, COPLANAR);
    tac_touch touch;
    if (search->cloud.sketch && !carries_on) {
        touch_at_vertices(search, triangle, &touch);
    } else {
        tac_encounter encounter = encounter_with(search, triangle, floor->share);
        tac_patch patch = {.normal = triangle->normal, .separation = -floor->band};
        tac_add_face_points(&encounter, &patch);
        tac_touch_of_patch(&search->approach, &patch, floor->share, &touch);
    }
    uint32_t kept = 0;
    for (const tac_touch_point *point = touch.points; point < touch.points + touch.count; point++)
        if (carries_on ||
            (height_over(floor, point->on[0]) < -search->floors.tolerance && point->gap > -floor->band))
            touch.points[kept++] = *point;
    touch.count = kept;
    keep_touch(search, triangle, &touch);
    return true;
}

/* A touch at the foot of a slope, where it rises from a floor, is a touch of the slope's face. */
static void turn_to_face_at_foot(const mesh_search *search, candidate *slope)
{
    tac_touch *touch = &slope->touch;
    tac_fixed radius = search->approach.encounter.b->radius;
    tac_fixed closing = most(-dot(touch->normal, search->approach.travel), 0);
    tac_fixed first = deepest_gap(touch) + search->approach.encounter.slop / 4;
    if (deepest_gap(touch) > closing + search->approach.encounter.slop / 4)
        return;
    TAC_EACH_FLOOR (floor, &search->floors) {
        tac_touch turned = {.normal = slope->normal};
        /* A round body that is far from square on would meet the face's plane long before the face. */
        bool at_foot = mul(radius, TAC_ONE - dot(touch->normal, slope->normal)) <= floor->band / 2;
        for (uint32_t i = 0; i < touch->count; i++) {
            tac_touch_point point = touch->points[i];
            if (point.gap > first)
                continue;
            point.on[1] = add_scaled(point.on[1], subtract(touch->normal, slope->normal), radius);
            point.gap = dot(slope->normal, subtract(point.on[1], slope->corners[0]));
            at_foot &= magnitude(height_over(floor, point.on[0])) <= floor->band && point.gap >= -floor->band;
            turned.points[turned.count++] = point;
        }
        if (at_foot) {
            *touch = turned;
            return;
        }
    }
}

static void settle_waiting(mesh_search *search)
{
    candidate *end = search->waiting + search->waiting_count;
    for (candidate *triangle = search->waiting; triangle < end; triangle++) {
        triangle->settled = tac_hangs_from_a_floor(&search->floors, triangle->corners, triangle->normal) ||
                            settle_by_cloud(search, triangle) || settle_if_hidden(search, triangle);
        if (triangle->settled)
            continue;
        search->triangle.corners = triangle->corners;
        tac_meet(&search->approach, &triangle->touch);
        triangle->settled =
            triangle->touch.count == 0 || is_within(triangle->touch.normal, triangle->normal, SAME_NORMAL);
        if (triangle->settled)
            keep_face(search, triangle, &triangle->touch, 0);
    }

    /* The edges come last, when every face is known. */
    for (candidate *triangle = search->waiting; triangle < end; triangle++) {
        if (triangle->settled || settle_if_hidden(search, triangle))
            continue;
        turn_to_face_at_foot(search, triangle);
        keep_touch(search, triangle, &triangle->touch);
    }
    search->waiting_count = 0;
}

static tac_vec3 lowest_of_body(mesh_search *search, const candidate *triangle)
{
    const tac_encounter *encounter = &search->approach.encounter;
    tac_vec3 normal = triangle->normal;
    if (search->cloud.sketch)
        return tac_lowest_of_cloud(&search->cloud, &triangle->heights, normal);
    return add_scaled(posed_support(encounter->b, &encounter->b_in_a, negate(normal), &search->hint), normal,
                      -encounter->b->radius);
}

/* Settles a triangle whose plane the body stays clear of, or whose face it meets with its nearest point. */
static bool settle_by_plane(mesh_search *search, candidate *triangle, bool buried)
{
    const tac_approach *approach = &search->approach;
    tac_vec3 normal = triangle->normal;
    tac_fixed closing = triangle->closing = most(-dot(normal, approach->travel), 0);
    if (search->cloud.sketch) {
        tac_measure_cloud(&search->cloud, normal, &triangle->heights);
        if (triangle->heights.lowest >=
            steps_over(search->cloud.sketch, triangle->level + approach->near + closing))
            return true;
    }
    tac_vec3 nearest = lowest_of_body(search, triangle);
    tac_fixed gap = dot(normal, nearest) - triangle->level;
    if (gap > approach->near + closing)
        return true;

    triangle->last_gap = gap - closing;
    tac_fixed share = share_to_close(search, gap, closing);
    if (share != 0)
        nearest = add_scaled(nearest, approach->travel, share);
    triangle->passed = tac_edges_beyond(triangle->corners, triangle->axis,
                                        add_scaled(nearest, normal, mul(closing, share) - gap));
    /* Deep past the plane, the body may only be reaching round the triangle. */
    if (!buried && (gap < -2 * approach->encounter.slop || triangle->passed != 0))
        return false;

    tac_touch touch;
    if (!search->cloud.sketch || !touch_at_vertices(search, triangle, &touch)) {
        tac_encounter encounter = encounter_with(search, triangle, share);
        tac_patch patch = {.normal = normal, .separation = gap - mul(closing, share)};
        patch.points[0] = (tac_patch_point){nearest, patch.separation};
        tac_add_convex_points(&encounter, &patch);
        tac_touch_of_patch(approach, &patch, share, &touch);
    }
    keep_face(search, triangle, &touch, share);
    return true;
}

/* Whether the ball around B comes to the box around the triangle. */
static bool may_reach(const mesh_search *search, const tac_vec3 corners[3])
{
    tac_vec3 clear;
    for (int axis = 0; axis < 3; axis++) {
        tac_fixed a = part(corners[0], axis);
        tac_fixed b = part(corners[1], axis);
        tac_fixed c = part(corners[2], axis);
        tac_fixed travel = part(search->approach.travel, axis);
        *part_of(&clear, axis) =
            most(most(least(a, least(b, c)) - most(travel, 0), least(travel, 0) - most(a, most(b, c))), 0);
    }
    return is_shorter(clear, search->reach);
}

static tac_fixed visit_triangle(void *context, const tac_triangle *source)
{
    mesh_search *search = context;
    if (search->waiting_count == MOST_WAITING && search->knows_faces) {
        settle_waiting(search);
    } else if (search->waiting_count == MOST_WAITING) {
        search->waiting_count = 0;
        search->overflowed = true;
    }
    candidate *triangle = &search->waiting[search->waiting_count];
    for (int i = 0; i < 3; i++)
        triangle->corners[i] = subtract(source->corners[i], search->origin);
    if (!may_reach(search, triangle->corners))
        return TAC_ONE;
    triangle->material = source->material;
    triangle->normal = tac_triangle_normal(triangle->corners);
    triangle->level = dot(triangle->normal, triangle->corners[0]);
    triangle->axis = longest_axis(triangle->normal);

    bool behind = triangle->level > 0;
    bool buried = behind && search->one_sided;
    if (buried && tac_edges_beyond(triangle->corners, 1, TAC_ZERO) != 0)
        return TAC_ONE;
    if (behind && !buried) {
        triangle->normal = negate(triangle->normal);
        triangle->level = -triangle->level;
    }
    if (search->knows_faces && tac_hangs_from_a_floor(&search->floors, triangle->corners, triangle->normal))
        return TAC_ONE;
    /* A triangle that cuts through the middle of the body has no better way out than its face. */
    buried |= -triangle->level < search->inner_radius - 2 * search->approach.encounter.slop &&
              tac_edges_beyond(triangle->corners, triangle->axis, onto_plane(triangle, TAC_ZERO)) == 0;
    search->waiting_count += !settle_by_plane(search, triangle, buried);
    return TAC_ONE;
}

/* Keeps the faces that have been found, and nothing else. */
static void search_again(mesh_search *search, const tac_geometry *geometry, const tac_box_sweep *sweep)
{
    search->knows_faces = true;
    search->waiting_count = search->clusters.count = 0;
    tac_visit_triangles(geometry, sweep, visit_triangle, search);
    settle_waiting(search);
}

uint32_t tac_meet_triangles(const tac_approach *approach, tac_touch touches[TAC_MAX_PATCHES])
{
    const tac_encounter *encounter = &approach->encounter;
    mesh_search search; /* too large to clear */
    search.approach = *approach;
    search.approach.encounter.a = &search.triangle;
    search.approach.encounter.b_in_a.position = TAC_ZERO;
    search.origin = encounter->b_in_a.position;
    search.one_sided = encounter->a->type == TAC_HEIGHT_FIELD;
    search.triangle = (tac_solid){.type = TAC_TRIANGLE};
    search.hint = search.floors.count = search.waiting_count = search.clusters.count = 0;
    search.overflowed = search.knows_faces = false;
    search.clusters.approach = approach;
    search.floors.tolerance = encounter->slop / 4;
    search.floors.have_sides = !search.one_sided;

    tac_begin_cloud(&search.cloud, encounter->b, &encounter->b_in_a.axes);

    search.inner_radius = tac_inner_radius(encounter->b);
    search.reach = outer_radius_of(encounter->b) + approach->near;
    tac_vec3 extents = add(turned_extents(encounter->b, &encounter->b_in_a.axes), all_axes(approach->near));
    tac_box_sweep sweep = {search.origin, within_each(extents, all_axes(search.reach)), approach->travel};
    tac_visit_triangles(encounter->a->geometry, &sweep, visit_triangle, &search);
    if (search.overflowed)
        search_again(&search, encounter->a->geometry, &sweep);
    else
        settle_waiting(&search);
    if (tac_forget_hanging_faces(&search.floors, approach->travel))
        search_again(&search, encounter->a->geometry, &sweep);

    uint32_t count = tac_finish_clusters(&search.clusters, touches);
    for (tac_touch *touch = touches; touch < touches + count; touch++)
        for (uint32_t i = 0; i < touch->count; i++)
            touch->points[i].on[0] = add(touch->points[i].on[0], search.origin);
    return count;
}
