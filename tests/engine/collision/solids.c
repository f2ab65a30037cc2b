#include "engine/collision/solids.h"

static real distance_to_triangle(const vec corners[3], vec point)
{
    vec normal = unit(outer(minus(corners[1], corners[0]), minus(corners[2], corners[0])));
    real to_edges = HUGE_VALL;
    bool over = true;
    for (int i = 0; i < 3; i++) {
        vec edge = minus(corners[(i + 1) % 3], corners[i]);
        vec arm = minus(point, corners[i]);
        real share = fmaxl(0, fminl(inner(arm, edge) / inner(edge, edge), 1));
        to_edges = fminl(to_edges, norm(minus(arm, times(edge, share))));
        over &= inner(outer(edge, arm), normal) > 0;
    }
    return over ? fabsl(inner(minus(point, corners[0]), normal)) : to_edges;
}

static real distance_to_hull(const real_solid *solid, vec local)
{
    if (solid->point_count == 3)
        return distance_to_triangle(solid->points, local);
    real farthest = -HUGE_VALL;
    for (uint32_t i = 0; i < solid->face_count; i++)
        farthest = fmaxl(farthest, inner(solid->faces[i].normal, local) - solid->faces[i].offset);
    return farthest;
}

static real distance_to_core(const real_solid *solid, vec point)
{
    vec local = to_local(solid->frame, minus(point, solid->at));
    if (solid->is_plane)
        return local.y;
    if (solid->points)
        return distance_to_hull(solid, local);
    if (solid->is_cylinder)
        local = V(hypotl(local.x, local.z), local.y, 0);
    real squares = 0;
    real inside = -HUGE_VALL;
    for (int k = 0; k < 3; k++) {
        real over = fabsl(local.part[k]) - solid->core.part[k];
        squares += over > 0 ? over * over : 0;
        inside = over > inside ? over : inside;
    }
    return inside > 0 ? sqrtl(squares) : inside;
}

real distance_to_point(const real_solid *solid, vec point)
{
    return distance_to_core(solid, point) - solid->radius;
}

static vec farthest_of_core(const real_solid *solid, vec local)
{
    vec best = solid->core;
    for (int k = 0; k < 3; k++)
        best.part[k] = local.part[k] < 0 ? -best.part[k] : best.part[k];
    if (solid->is_cylinder)
        return plus(times(unit(V(local.x, 0, local.z)), solid->core.x), V(0, best.y, 0));
    real highest = -HUGE_VALL;
    for (const vec *point = solid->points; point && point < solid->points + solid->point_count; point++) {
        real height = point->x * local.x + point->y * local.y + point->z * local.z;
        if (height > highest) {
            highest = height;
            best = *point;
        }
    }
    return best;
}

vec farthest_point(const real_solid *solid, vec direction)
{
    vec core = to_parent(solid->frame, farthest_of_core(solid, to_local(solid->frame, direction)));
    return plus(plus(solid->at, core), times(direction, solid->radius));
}

static real reach_along(const real_solid *solid, vec direction)
{
    vec local = to_local(solid->frame, direction);
    return inner(farthest_of_core(solid, local), local) + solid->radius;
}

real clearance_along(const real_solid *a, const real_solid *b, vec direction)
{
    return inner(minus(b->at, a->at), direction) - reach_along(a, direction) -
           reach_along(b, times(direction, -1));
}

static real clearance_either_way(const real_solid *a, const real_solid *b, vec axis)
{
    if (norm(axis) < 1e-12)
        return -HUGE_VALL;
    return fmaxl(clearance_along(a, b, unit(axis)), clearance_along(a, b, times(unit(axis), -1)));
}

/* The greatest among face normals and cross products of edges. */
static real best_axis_clearance(const real_solid *a, const real_solid *b)
{
    if (a->is_plane)
        return clearance_along(a, b, a->frame.axis[1]);
    real best = -HUGE_VALL;
    for (int i = 0; i < 3; i++) {
        best = fmaxl(best, clearance_either_way(a, b, a->frame.axis[i]));
        best = fmaxl(best, clearance_either_way(a, b, b->frame.axis[i]));
        for (int j = 0; j < 3; j++)
            best = fmaxl(best, clearance_either_way(a, b, outer(a->frame.axis[i], b->frame.axis[j])));
    }
    return best;
}

/* The distance to a convex solid is convex along a line, so a ternary search finds its least. */
static real distance_to_segment(const real_solid *solid, vec from, vec to)
{
    for (int round = 0; round < 60; round++) {
        vec third = times(minus(to, from), 1 / 3.0L);
        if (distance_to_core(solid, plus(from, third)) < distance_to_core(solid, minus(to, third)))
            to = minus(to, third);
        else
            from = plus(from, third);
    }
    return distance_to_core(solid, from);
}

real distance_between(const real_solid *a, const real_solid *b)
{
    real radii = a->radius + b->radius;
    real by_axes = best_axis_clearance(a, b);
    if (a->is_plane || b->core.x > 0)
        return by_axes;
    vec half = times(b->frame.axis[1], b->core.y);
    real apart = distance_to_segment(a, minus(b->at, half), plus(b->at, half));
    return apart > 1e-8 ? apart - radii : by_axes;
}

typedef struct search {
    const real_solid *a, *b;
    vec direction;
    real clearance;
} search;

static bool try_direction(search *best, vec direction)
{
    direction = unit(direction);
    real clearance = norm(direction) > 0 ? clearance_along(best->a, best->b, direction) : -HUGE_VALL;
    if (clearance <= best->clearance)
        return false;
    best->direction = direction;
    best->clearance = clearance;
    return true;
}

enum { FEW_POINTS = 6, MOST_EDGES = FEW_POINTS * (FEW_POINTS - 1) / 2 };

/* Every line between two of a few points. Of many points, only some. */
static int edges_of(const real_solid *solid, vec edges[MOST_EDGES])
{
    int count = 0;
    for (uint32_t i = 0; i < solid->point_count && i < FEW_POINTS; i++)
        for (uint32_t j = 0; j < i; j++)
            edges[count++] = to_parent(solid->frame, minus(solid->points[i], solid->points[j]));
    for (; count < 3; count++)
        edges[count] = solid->frame.axis[count];
    return count;
}

static void try_faces_and_edges(search *best)
{
    for (uint32_t i = 0; i < best->a->face_count; i++)
        try_direction(best, to_parent(best->a->frame, best->a->faces[i].normal));
    for (uint32_t i = 0; i < best->b->face_count; i++)
        try_direction(best, times(to_parent(best->b->frame, best->b->faces[i].normal), -1));
    vec edges[2 * MOST_EDGES];
    int count = edges_of(best->a, edges);
    count += edges_of(best->b, edges + count);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++)
            try_direction(best, outer(edges[i], edges[j]));
}

real best_clearance(const real_solid *a, const real_solid *b, vec start)
{
    if (a->is_plane)
        return clearance_along(a, b, a->frame.axis[1]);
    search best = {a, b, start, clearance_along(a, b, start)};
    try_faces_and_edges(&best);
    real step = 2;
    for (int tries = 0; tries < 100; tries++)
        step *= try_direction(&best, plus(best.direction, random_vec(step))) ? 1.5 : 0.85;
    return best.clearance;
}
