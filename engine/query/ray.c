/* A ray against one convex shape, in closed form. */
#include "query/search.h"

/* Round shapes are measured from where the line passes them, so no digits are lost to a distant origin. */
static tac_span through_ball(const tac_line *line, tac_vec3 centre, tac_fixed radius)
{
    tac_fixed middle = distance_to_pass(line, centre);
    tac_vec3 aside = subtract(point_along(line, middle), centre);
    tac_wide half_squared = wide_product(radius, radius) - wide_dot(aside, aside);
    if (half_squared < 0)
        return TAC_EMPTY_SPAN;
    tac_fixed half = square_root(half_squared);
    return (tac_span){middle - half, middle + half, subtract(aside, travel_along(line, half))};
}

static tac_vec3 without_y(tac_vec3 a)
{
    return (tac_vec3){a.x, 0, a.z};
}

/* An endless one along Y. Seen from above it is a ball, which the line crosses at a slower rate. */
static tac_span through_tube(const tac_line *line, tac_fixed radius)
{
    tac_fixed middle = distance_to_pass(line, TAC_ZERO);
    tac_vec3 from = without_y(point_along(line, middle));
    tac_vec3 across = without_y(line->heading);
    int64_t rate = length(across);
    if (rate == 0)
        return wide_dot(from, from) <= wide_product(radius, radius) ? TAC_WHOLE_LINE : TAC_EMPTY_SPAN;

    tac_line shadow = {from, tac_heading_of(across)};
    tac_span span = through_ball(&shadow, TAC_ZERO, radius);
    if (is_empty_span(&span))
        return span;
    return (tac_span){middle + distance_to_cover(span.enter, rate),
                      middle + distance_to_cover(span.leave, rate), span.normal};
}

static tac_span through_cylinder(const tac_line *line, tac_fixed radius, tac_fixed half_height)
{
    tac_span span = through_tube(line, radius);
    tac_clip_to_half_space(line, along_axis(1, TAC_ONE), half_height, &span);
    tac_clip_to_half_space(line, along_axis(1, -TAC_ONE), half_height, &span);
    return span;
}

/* Of two pieces of one convex solid. */
static tac_span join(tac_span a, tac_span b)
{
    if (is_empty_span(&a) || is_empty_span(&b))
        return is_empty_span(&a) ? b : a;
    tac_span first = b.enter < a.enter ? b : a;
    first.leave = most(a.leave, b.leave);
    return first;
}

static tac_span through_capsule(const tac_line *line, tac_fixed radius, tac_fixed half_height)
{
    tac_span caps = join(through_ball(line, along_axis(1, half_height), radius),
                         through_ball(line, along_axis(1, -half_height), radius));
    tac_span span = join(caps, through_cylinder(line, radius, half_height));
    if (is_empty_span(&span))
        return span;

    /* Where the pieces meet, rounding may pick the cylinder's flat end, which is no part of the surface. */
    tac_vec3 point = point_along(line, span.enter);
    span.normal = subtract(point, along_axis(1, within(point.y, half_height)));
    return span;
}

static tac_span through_hull(tac_search *search, const tac_line *line, const tac_hull *hull)
{
    tac_span near = through_ball(line, TAC_ZERO, hull->outer_radius + TAC_PROBE_PADDING);
    if (is_empty_span(&near))
        return near;
    spend(search, hull->face_count);
    tac_span span = TAC_WHOLE_LINE;
    for (uint32_t i = 0; i < hull->face_count && !is_empty_span(&span); i++)
        tac_clip_to_half_space(line, hull->faces[i].normal, hull->faces[i].offset, &span);
    return span;
}

static tac_span through_solid(tac_search *search, const tac_line *line, const tac_solid *solid)
{
    tac_span span = TAC_WHOLE_LINE;
    switch (solid->type) {
    case TAC_SPHERE:
        return through_ball(line, TAC_ZERO, solid->radius);
    case TAC_CAPSULE:
        return through_capsule(line, solid->radius, solid->core.y);
    case TAC_CYLINDER:
        return through_cylinder(line, solid->core.x, solid->core.y);
    case TAC_HULL:
        return through_hull(search, line, &solid->geometry->hull);
    case TAC_PLANE:
        tac_clip_to_half_space(line, along_axis(1, TAC_ONE), 0, &span);
        return span;
    case TAC_BOX:
        tac_clip_to_box(line, negate(solid->core), solid->core, &span);
        return span;
    case TAC_MESH:
    case TAC_HEIGHT_FIELD:
    case TAC_GEOMETRY:
        break;
    }
    return TAC_EMPTY_SPAN;
}

void tac_test_ray(tac_search *search, const tac_collider *shape, tac_touch *best)
{
    spend(search, TAC_WORK_OF_RAY);
    tac_line line = line_in_frame(&search->line, &shape->pose);
    if (is_triangulated(&shape->solid)) {
        tac_cast_at_triangles(search, shape->solid.geometry, &line, best);
        return;
    }
    tac_span span = through_solid(search, &line, &shape->solid);
    if (is_empty_span(&span) || span.leave < 0 || span.enter > search->horizon)
        return;
    best->inside = span.enter < 0;
    best->distance = most(span.enter, 0);
    best->normal = normalise(best->inside || is_zero(span.normal) ? negate(line.heading) : span.normal);
}
