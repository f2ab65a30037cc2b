#include "media/touch.h"

#include "base/invariant.h"
#include "collision/narrow/gap.h"

enum { MOST_SLIDES = 6, MOST_TRIANGLES_MET = 3 };

/* A ball this near is in touch, and one that must be moved no farther is left. */
#define IN_TOUCH TAC_FRACTION(1, 10000)
#define NEGLIGIBLE (TAC_ONE >> 26)

/* From the surface to a point, in the solid's frame. */
typedef struct clearance {
    tac_fixed distance;
    tac_vec3 normal;
} clearance;

static clearance clearance_along(tac_vec3 offset, tac_vec3 otherwise)
{
    if (is_zero(offset))
        return (clearance){0, otherwise};
    if ((offset.x | offset.z) == 0)
        return (clearance){magnitude(offset.y), along_axis(1, with_sign_of(TAC_ONE, offset.y))};
    tac_root root = tac_root_of(wide_dot(offset, offset));
    return (clearance){root.value, vector_over_root(offset, root)};
}

static clearance from_rounded_box(const tac_solid *solid, tac_vec3 point)
{
    tac_vec3 outside = subtract(point, within_each(point, solid->core));
    clearance found = clearance_along(outside, TAC_ZERO);
    if (is_zero(outside)) {
        tac_vec3 inside = subtract(absolute(point), solid->core);
        int axis = inside.y >= most(inside.x, inside.z) ? 1 : inside.x >= inside.z ? 0 : 2;
        found = (clearance){part(inside, axis), along_axis(axis, with_sign_of(TAC_ONE, part(point, axis)))};
    }
    found.distance -= solid->radius;
    return found;
}

static clearance from_cylinder(tac_vec3 size, tac_vec3 point)
{
    clearance side = clearance_along((tac_vec3){point.x, 0, point.z}, along_axis(0, TAC_ONE));
    clearance end = {magnitude(point.y) - size.y, along_axis(1, with_sign_of(TAC_ONE, point.y))};
    side.distance -= size.x;
    if (side.distance > 0 && end.distance > 0)
        return clearance_along(add_scaled(scale(side.normal, side.distance), end.normal, end.distance),
                               end.normal);
    return side.distance > end.distance ? side : end;
}

static clearance from_hull(const tac_hull *hull, tac_vec3 point)
{
    clearance found = {INT64_MIN, TAC_ZERO};
    for (const tac_hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        tac_fixed distance = dot(face->normal, point) - face->offset;
        if (distance > found.distance)
            found = (clearance){distance, face->normal};
    }
    return found;
}

static tac_vec3 normal_of(const tac_vec3 corners[3])
{
    tac_vec3 sides[2] = {subtract(corners[1], corners[0]), subtract(corners[2], corners[0])};
    tac_vec3 area =
        is_zero(sides[0]) || is_zero(sides[1]) ? TAC_ZERO : cross(normalise(sides[0]), normalise(sides[1]));
    return is_zero(area) ? along_axis(1, TAC_ONE) : normalise(area);
}

/* Never below 0, since a triangle has no inside. */
static clearance from_triangle(const tac_vec3 corners[3], tac_vec3 normal, tac_vec3 point)
{
    clearance found = {INT64_MAX, normal};
    for (int i = 0; i < 3; i++) {
        tac_vec3 side = subtract(corners[(i + 1) % 3], corners[i]);
        tac_vec3 offset = subtract(point, corners[i]);
        if (wide_dot(cross(side, normal), offset) <= 0)
            continue;
        const clearance line = clearance_along(side, TAC_ZERO);
        tac_fixed along = most(0, least(dot(offset, line.normal), line.distance));
        const clearance edge = clearance_along(add_scaled(offset, line.normal, -along), normal);
        found = edge.distance < found.distance ? edge : found;
    }
    if (found.distance != INT64_MAX)
        return found;
    tac_fixed height = dot(subtract(point, corners[0]), normal);
    return (clearance){magnitude(height), height < 0 ? negate(normal) : normal};
}

/* A convex solid, a plane, or a triangle with its normal in `core`. */
static clearance clearance_of(const tac_solid *solid, tac_vec3 point)
{
    switch (solid->type) {
    case TAC_SPHERE:
    case TAC_CAPSULE:
    case TAC_BOX:
        return from_rounded_box(solid, point);
    case TAC_PLANE:
        return (clearance){point.y, along_axis(1, TAC_ONE)};
    case TAC_CYLINDER:
        return from_cylinder(solid->core, point);
    case TAC_HULL:
        return from_hull(&solid->geometry->hull, point);
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break; /* these come a triangle at a time */
    }
    return from_triangle(solid->corners, solid->core, point);
}

static tac_solid solid_of_triangle(const tac_triangle *triangle)
{
    return (tac_solid){
        .type = TAC_TRIANGLE, .core = normal_of(triangle->corners), .corners = triangle->corners};
}

static tac_vec3 into_pose(const tac_pose *pose, tac_vec3 point)
{
    return into_frame(&pose->axes, subtract(point, pose->position));
}

/* ---- A point that stands still ---- */

typedef struct nearest_search {
    tac_vec3 point;
    tac_fixed distance, facing;
    clearance found;
} nearest_search;

/* Of triangles that are as near, such as two at an edge, the one that faces the point most tells its side. */
static tac_fixed keep_nearest(void *context, const tac_triangle *triangle)
{
    nearest_search *search = context;
    const tac_solid solid = solid_of_triangle(triangle);
    clearance found = clearance_of(&solid, search->point);
    tac_fixed side = dot(found.normal, solid.core);
    if (found.distance < search->distance - NEGLIGIBLE ||
        (found.distance <= search->distance + NEGLIGIBLE && magnitude(side) > search->facing)) {
        search->distance = found.distance;
        search->facing = magnitude(side);
        search->found = side < 0 ? (clearance){-found.distance, negate(found.normal)} : found;
    }
    return TAC_ONE;
}

/* The triangle of a height field that is over the point, if there is one. */
static tac_fixed keep_cover(void *context, const tac_triangle *triangle)
{
    nearest_search *search = context;
    const tac_vec3 *corners = triangle->corners;
    for (int i = 0; i < 3; i++) {
        tac_vec3 side = subtract(corners[(i + 1) % 3], corners[i]);
        tac_vec3 offset = subtract(search->point, corners[i]);
        if (wide_product(side.z, offset.x) < wide_product(side.x, offset.z))
            return TAC_ONE;
    }
    tac_vec3 normal = normal_of(corners);
    tac_fixed height = dot(subtract(search->point, corners[0]), normal);
    if (height < 0) {
        search->found = (clearance){height, normal};
        search->facing = TAC_ONE;
    }
    return -1;
}

bool tac_depth_in_obstacle(const tac_obstacle *obstacle, tac_vec3 point, tac_fixed reach, tac_depth *found)
{
    const tac_solid *solid = &obstacle->shape->solid;
    nearest_search search = {.point = into_pose(&obstacle->pose, point), .distance = reach, .facing = -1};
    if (is_triangulated(solid)) {
        tac_visit_triangles(solid->geometry, &(tac_box_sweep){search.point, all_axes(reach), TAC_ZERO},
                            keep_nearest, &search);
        const tac_box_sweep upwards = {search.point, TAC_ZERO,
                                       along_axis(1, most(solid->core.y - search.point.y, 0))};
        if (search.facing < 0 && solid->type == TAC_HEIGHT_FIELD)
            tac_visit_triangles(solid->geometry, &upwards, keep_cover, &search);
        if (search.facing < 0)
            return false;
    } else {
        search.found = clearance_of(solid, search.point);
    }
    *found = (tac_depth){-search.found.distance, out_of_frame(&obstacle->pose.axes, search.found.normal)};
    return true;
}

/* ---- A ball that moves ---- */

typedef struct meeting {
    tac_fixed share; /* of the travel before it, or if they touch from the start, their gap less TAC_ONE */
    tac_fixed depth;
    tac_vec3 normal;
} meeting;

/* Each slide stops at a plane that parts the ball from the solid, so it cannot pass the first touch. */
static bool meet_convex(const tac_solid *solid, tac_vec3 from, tac_vec3 travel, tac_fixed radius,
                        meeting *met)
{
    tac_fixed share = 0;
    for (int slide = 1;; slide++) {
        const clearance here = clearance_of(solid, share > 0 ? add_scaled(from, travel, share) : from);
        tac_fixed gap = here.distance - radius;
        tac_fixed closing = -dot(here.normal, travel);
        tac_fixed depth = mul(closing, TAC_ONE - share) - gap;
        if (depth <= NEGLIGIBLE)
            return false;
        if (gap <= IN_TOUCH || slide == MOST_SLIDES || solid->type == TAC_PLANE) {
            *met = (meeting){share > 0 ? share : gap - TAC_ONE, depth, here.normal};
            return true;
        }
        INVARIANT(closing > 0); /* since there is both a gap and a depth */
        share += divide(gap, closing);
    }
}

typedef struct mesh_flight {
    tac_vec3 from, travel;
    tac_fixed radius;
    meeting first;
} mesh_flight;

static tac_fixed keep_first_met(void *context, const tac_triangle *triangle)
{
    mesh_flight *flight = context;
    const tac_solid solid = solid_of_triangle(triangle);
    meeting met;
    if (meet_convex(&solid, flight->from, flight->travel, flight->radius, &met) &&
        met.share < flight->first.share)
        flight->first = met;
    return TAC_ONE;
}

/* Turns aside at the first triangle and looks again, so a ball glides over seams and is held in a corner. */
static bool meet_triangles(const tac_geometry *geometry, tac_vec3 from, tac_vec3 travel, tac_fixed radius,
                           meeting *met)
{
    mesh_flight flight = {.from = from, .travel = travel, .radius = radius};
    for (int i = 0; i < MOST_TRIANGLES_MET; i++) {
        flight.first.share = INT64_MAX;
        tac_visit_triangles(geometry, &(tac_box_sweep){from, all_axes(radius), flight.travel}, keep_first_met,
                            &flight);
        if (flight.first.share == INT64_MAX)
            break;
        flight.travel = add_scaled(flight.travel, flight.first.normal, flight.first.depth);
    }
    const clearance aside = clearance_along(subtract(flight.travel, travel), TAC_ZERO);
    *met = (meeting){0, aside.distance, aside.normal};
    return aside.distance > 0;
}

static tac_fixed note_any(void *context, const tac_triangle *triangle)
{
    (void)triangle;
    *(bool *)context = true;
    return -1;
}

bool tac_has_triangles_near(const tac_obstacle *obstacle, tac_vec3 low, tac_vec3 high)
{
    const tac_vec3 *axes = obstacle->pose.axes.axis;
    const tac_axes spans = {{absolute(axes[0]), absolute(axes[1]), absolute(axes[2])}};
    tac_vec3 half = scale(subtract(high, low), TAC_HALF);
    const tac_box_sweep box = {into_pose(&obstacle->pose, add(low, half)),
                               add(into_frame(&spans, half), all_axes(IN_TOUCH)), TAC_ZERO};
    bool found = false;
    tac_visit_triangles(obstacle->shape->solid.geometry, &box, note_any, &found);
    return found;
}

bool tac_meet_obstacle(const tac_obstacle *obstacle, tac_vec3 from, tac_vec3 to, tac_fixed radius,
                       tac_depth *met)
{
    const tac_solid *solid = &obstacle->shape->solid;
    tac_vec3 start = into_pose(&obstacle->before, from);
    tac_vec3 travel = subtract(into_pose(&obstacle->pose, to), start);
    meeting found;
    if (is_triangulated(solid) ? !meet_triangles(solid->geometry, start, travel, radius, &found)
                               : !meet_convex(solid, start, travel, radius, &found))
        return false;
    *met = (tac_depth){found.depth, out_of_frame(&obstacle->pose.axes, found.normal)};
    return true;
}
