#include "query/separation.h"

static vec nearest_on_segment(vec a, vec b)
{
    vec along = minus(b, a);
    real square = inner(along, along);
    return plus(a, times(along, square > 0 ? fminl(fmaxl(-inner(a, along) / square, 0), 1) : 0));
}

/* To the origin. */
static vec nearest_on_triangle(vec a, vec b, vec c)
{
    vec normal = outer(minus(b, a), minus(c, a));
    if (inner(outer(a, minus(b, a)), normal) > 0 && inner(outer(b, minus(c, b)), normal) > 0 &&
        inner(outer(c, minus(a, c)), normal) > 0)
        return times(normal, inner(a, normal) / inner(normal, normal));
    const vec on_edges[] = {nearest_on_segment(a, b), nearest_on_segment(b, c), nearest_on_segment(c, a)};
    vec best = on_edges[0];
    for (int i = 1; i < 3; i++)
        best = inner(on_edges[i], on_edges[i]) < inner(best, best) ? on_edges[i] : best;
    return best;
}

static real distance_to_triangle(const figure *form, uint32_t triangle, vec local)
{
    const uint32_t *corner = form->triangles[triangle];
    return norm(nearest_on_triangle(minus(form->points[corner[0]], local),
                                    minus(form->points[corner[1]], local),
                                    minus(form->points[corner[2]], local)));
}

static real distance_to_hull(const figure *hull, vec local)
{
    real nearest = HUGE_VALL;
    bool outside = false;
    for (uint32_t i = 0; i < hull->triangle_count; i++) {
        vec a = hull->points[hull->triangles[i][0]];
        vec normal = outer(minus(hull->points[hull->triangles[i][1]], a),
                           minus(hull->points[hull->triangles[i][2]], a));
        outside |= inner(normal, minus(local, a)) * inner(normal, minus(hull->centre, a)) < 0;
        nearest = fminl(nearest, distance_to_triangle(hull, i, local));
    }
    return outside ? nearest : -nearest;
}

/* `past` is how far a point is outside each pair of faces. */
static real distance_from_excess(vec past)
{
    return norm(V(fmaxl(past.x, 0), fmaxl(past.y, 0), fmaxl(past.z, 0))) +
           fminl(fmaxl(past.x, fmaxl(past.y, past.z)), 0);
}

real distance_to_piece(const figure *form, uint32_t piece, vec point)
{
    vec local = to_local(form->frame, minus(point, form->at));
    if (piece != WHOLE)
        return distance_to_triangle(form, piece, local);
    vec past = minus(V(fabsl(local.x), fabsl(local.y), fabsl(local.z)), form->half);
    switch (form->type) {
    case TAC_PLANE:
        return local.y;
    case TAC_HULL:
        return distance_to_hull(form, local);
    case TAC_CYLINDER:
        return distance_from_excess(V(hypotl(local.x, local.z) - form->half.x, past.y, -HUGE_VALL));
    default:
        return distance_from_excess(past) - form->radius;
    }
}

real distance_to_figure(const figure *form, vec point)
{
    if (!has_triangles(form))
        return distance_to_piece(form, WHOLE, point);
    real nearest = HUGE_VALL;
    for (uint32_t i = 0; i < form->triangle_count; i++)
        if (!form->is_hole[i])
            nearest = fminl(nearest, distance_to_piece(form, i, point));
    return nearest;
}

static vec local_support(const figure *form, uint32_t piece, vec along)
{
    if (form->point_count > 0) {
        uint32_t count = piece == WHOLE ? form->point_count : 3;
        vec best = form->points[piece == WHOLE ? 0 : form->triangles[piece][0]];
        for (uint32_t i = 1; i < count; i++) {
            vec point = form->points[piece == WHOLE ? i : form->triangles[piece][i]];
            best = inner(point, along) > inner(best, along) ? point : best;
        }
        return best;
    }
    vec corner = V(copysignl(form->half.x, along.x), copysignl(form->half.y, along.y),
                   copysignl(form->half.z, along.z));
    if (form->type != TAC_CYLINDER)
        return plus(corner, times(along, form->radius));
    real across = hypotl(along.x, along.z);
    real stretch = across > 0 ? form->half.x / across : 0;
    return V(along.x * stretch, corner.y, along.z * stretch);
}

static vec support(const figure *form, uint32_t piece, vec direction, vec from)
{
    vec local = local_support(form, piece, to_local(form->frame, direction));
    return plus(minus(form->at, from), to_parent(form->frame, local));
}

real extent_along(const figure *form, uint32_t piece, vec direction, vec from)
{
    if (form->type == TAC_PLANE)
        return norm(minus(direction, form->frame.axis[1])) < 1e-8L ? -distance_to_figure(form, from)
                                                                   : HUGE_VALL;
    return inner(support(form, piece, direction, from), direction);
}

typedef struct slide {
    const figure *probe;
    vec travel;
    real scale; /* of the probe, about its centre */
} slide;

static vec slide_support(const slide *moving, vec direction, vec from)
{
    vec centre = in_world(moving->probe, moving->probe->centre);
    vec point =
        plus(minus(centre, from), times(support(moving->probe, WHOLE, direction, centre), moving->scale));
    return inner(moving->travel, direction) > 0 ? plus(point, moving->travel) : point;
}

/* Gilbert's method, which looks for a plane between the two. It keeps the best of three triangles, and
 * never finds a plane if they overlap. */
static bool can_be_parted(const figure *form, uint32_t piece, const slide *moving)
{
    vec kept[3];
    vec nearest = V(1, 0, 0);
    for (int round = 0; round < 200 && norm(nearest) > 0; round++) {
        vec normal = unit(nearest);
        vec next =
            minus(slide_support(moving, times(normal, -1), form->at), support(form, piece, normal, form->at));
        if (inner(next, normal) > 0)
            return true;
        if (round == 0)
            kept[0] = kept[1] = kept[2] = next;
        int dropped = 0;
        for (int i = 0; i < 3; i++) {
            vec candidate = nearest_on_triangle(next, kept[(i + 1) % 3], kept[(i + 2) % 3]);
            if (i == 0 || norm(candidate) < norm(nearest)) {
                nearest = candidate;
                dropped = i;
            }
        }
        kept[dropped] = next;
    }
    return false;
}

bool stays_clear(const figure *form, const figure *probe, vec travel, real skin)
{
    const slide moving = {probe, travel, 1 - fminl(skin / probe->inner_radius, 1)};
    if (form->type == TAC_PLANE)
        return inner(slide_support(&moving, times(form->frame.axis[1], -1), form->at), form->frame.axis[1]) >
               0;
    if (!has_triangles(form))
        return can_be_parted(form, WHOLE, &moving);
    for (uint32_t i = 0; i < form->triangle_count; i++)
        if (!form->is_hole[i] && !can_be_parted(form, i, &moving))
            return false;
    return true;
}
