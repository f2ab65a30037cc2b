#include "engine/collision/solids.h"

static real distance_to_core(const real_solid *solid, vec point)
{
    vec local = to_local(solid->frame, minus(point, solid->at));
    if (solid->is_plane)
        return local.y;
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

static real reach_along(const real_solid *solid, vec direction)
{
    vec spans = times_each(to_local(solid->frame, direction), solid->core);
    return fabsl(spans.x) + fabsl(spans.y) + fabsl(spans.z) + solid->radius;
}

real clearance_along(const real_solid *a, const real_solid *b, vec direction)
{
    return inner(minus(b->at, a->at), direction) - reach_along(a, direction) - reach_along(b, direction);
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
