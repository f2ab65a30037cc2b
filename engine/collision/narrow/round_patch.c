/* A sphere or capsule against a sphere, capsule or box. B's core is a segment and A's is a box, either of
 * which may have collapsed, so one routine serves all five pairs. */
#include "collision/narrow/patch.h"

/* Cores nearer than a micrometre give no usable direction, and count as crossing. */
#define CROSSING (TAC_ONE >> 20)

/* A side of A whose normal has less than this along the contact's can end the line of contact. */
#define SIDEWAYS (TAC_ONE / 4)

/* The cosine within which a second point's own normal must match the contact's. */
#define ALIGNED TAC_FRACTION(95, 100)

/* The points centre + t * direction, for t from `low` to `high`. */
typedef struct segment {
    tac_vec3 centre, direction;
    tac_fixed low, high;
} segment;

static tac_vec3 point_at(const segment *line, tac_fixed t)
{
    return add_scaled(line->centre, line->direction, t);
}

/* From the nearest point of the box. */
static tac_vec3 away_from(tac_vec3 box, tac_vec3 point)
{
    return subtract(point, within_each(point, box));
}

/* Half the slope of the squared distance to the box. It rises with t, in straight pieces. */
static tac_fixed slope_at(const segment *line, tac_vec3 box, tac_fixed t)
{
    return dot(line->direction, away_from(box, point_at(line, t)));
}

/* Narrows the range to one straight piece of the slope, and takes that piece's root. */
static tac_fixed nearest_to_box(const segment *line, tac_vec3 box)
{
    tac_fixed low = line->low;
    tac_fixed high = line->high;
    tac_fixed low_slope = slope_at(line, box, low);
    if (low_slope >= 0)
        return low;
    tac_fixed high_slope = slope_at(line, box, high);
    if (high_slope <= 0)
        return high;

    for (int side = 0; side < 6; side++) {
        tac_fixed rate = part(line->direction, side / 2);
        tac_fixed extent = part(box, side / 2);
        tac_wide distance = widen((side % 2 ? extent : -extent) - part(line->centre, side / 2));
        if (extent == 0 || (distance < wide_product(low, rate)) == (distance < wide_product(high, rate)))
            continue;
        tac_fixed t = divide_wide(distance, rate);
        tac_fixed slope = slope_at(line, box, t);
        if (slope < 0) {
            low = t;
            low_slope = slope;
        } else {
            high = t;
            high_slope = slope;
        }
    }
    return low + divide_wide(wide_product(high - low, -low_slope), high_slope - low_slope);
}

/* Cuts off what overhangs the sides of the box that the normal runs along. False if nothing is left. */
static bool clip_to_sides(segment *line, tac_vec3 box, tac_vec3 normal)
{
    for (int axis = 0; axis < 3; axis++) {
        tac_fixed extent = part(box, axis);
        if (extent == 0 || magnitude(part(normal, axis)) > SIDEWAYS)
            continue;
        /* Mirrored, if need be, so that the coordinate rises with t. */
        tac_fixed rate = magnitude(part(line->direction, axis));
        tac_fixed centre = with_sign_of(part(line->centre, axis), part(line->direction, axis));
        tac_fixed from = centre + mul(rate, line->low);
        tac_fixed to = centre + mul(rate, line->high);
        if (from > extent || to < -extent)
            return false;
        if (from < -extent)
            line->low = most(line->low, divide(-extent - centre, rate));
        if (to > extent)
            line->high = least(line->high, divide(extent - centre, rate));
    }
    return true;
}

static void add_core_point(const tac_encounter *encounter, tac_patch *patch, tac_vec3 core,
                           tac_fixed distance)
{
    tac_fixed radius = encounter->b->radius;
    add_patch_point(encounter, patch, add_scaled(core, patch->normal, -radius),
                    distance - radius - encounter->a->radius);
}

/* A capsule that lies along A rests on the two ends of the line of contact. */
static void add_line_ends(const tac_encounter *encounter, tac_patch *patch, segment line, tac_fixed nearest)
{
    tac_vec3 box = encounter->a->core;
    if (!clip_to_sides(&line, box, patch->normal))
        return;
    for (int end = 0; end < 2; end++) {
        tac_fixed t = end ? line.high : line.low;
        tac_vec3 core = point_at(&line, t);
        tac_vec3 away = away_from(box, core);
        tac_fixed height = dot(away, patch->normal);
        bool out_of_reach = height - encounter->a->radius - encounter->b->radius > encounter->margin;
        if (magnitude(t - nearest) < encounter->slop || out_of_reach || height <= 0)
            continue;
        tac_root distance = tac_root_of(wide_dot(away, away));
        if (height > mul(distance.value, ALIGNED))
            add_patch_point(encounter, patch,
                            add_scaled(core, vector_over_root(away, distance), -encounter->b->radius),
                            distance.value - encounter->a->radius - encounter->b->radius);
    }

    /* Between two ends that are as near, the nearest point would only wander. */
    if (patch->count == 3 &&
        least(patch->points[1].gap, patch->points[2].gap) < patch->separation + encounter->slop / 16)
        patch->points[0] = patch->points[--patch->count];
}

/* How far the segment is clear of the box along the unit `axis`, which is turned to point towards it. */
static tac_fixed clearance(const segment *line, tac_vec3 box, tac_vec3 *axis)
{
    if (wide_dot(*axis, line->centre) < 0)
        *axis = negate(*axis);
    return dot(*axis, line->centre) - dot(absolute(*axis), box) -
           mul(magnitude(dot(*axis, line->direction)), line->high);
}

/* Where the segment passes the edge along `axis` that the box turns towards `normal`. */
static tac_fixed passing_edge(const segment *line, tac_vec3 box, int axis, tac_vec3 normal)
{
    tac_vec3 corner = {with_sign_of(box.x, normal.x), with_sign_of(box.y, normal.y),
                       with_sign_of(box.z, normal.z)};
    tac_vec3 across = cross(normal, along_axis(axis, TAC_ONE));
    tac_fixed rate = dot(line->direction, across);
    return rate == 0 ? 0 : within(divide(dot(subtract(corner, line->centre), across), rate), line->high);
}

/* The cores cross, so they part the shortest way: through a face of the box, or past one of its edges.
 * Y is tried first, so that coincident solids always part the same way. */
static void part_crossing_cores(const tac_encounter *encounter, tac_patch *patch, segment line,
                                tac_fixed inside)
{
    tac_vec3 box = encounter->a->core;
    tac_fixed best = -TAC_HUGE;
    int way = 0;
    for (int i = 1; i <= 6; i++) {
        tac_vec3 axis = along_axis(i % 3, TAC_ONE);
        if (i > 3) {
            axis = cross(axis, line.direction);
            if (is_shorter(axis, TAC_ONE / 128))
                continue;
            axis = normalise(axis);
        }
        tac_fixed clear = clearance(&line, box, &axis);
        if (clear > best + (i > 3 ? encounter->slop / 16 : 0)) {
            best = clear;
            patch->normal = axis;
            way = i;
        }
    }

    patch->separation = best - encounter->a->radius - encounter->b->radius;
    bool is_box = encounter->a->type == TAC_BOX;
    if (is_box && way > 3)
        inside = passing_edge(&line, box, way % 3, patch->normal);
    if (!is_box || way > 3 || line.high == 0 || !clip_to_sides(&line, box, patch->normal)) {
        add_core_point(encounter, patch, point_at(&line, inside), best);
        return;
    }
    for (int end = 0; end < 2; end++) {
        tac_vec3 core = point_at(&line, end ? line.high : line.low);
        add_core_point(encounter, patch, core, dot(patch->normal, core) - dot(absolute(patch->normal), box));
    }
}

void tac_find_round_patch(const tac_encounter *encounter, tac_patch *patch)
{
    tac_vec3 box = encounter->a->core;
    tac_fixed half = encounter->b->core.y;
    segment line = {encounter->b_in_a.position, half > 0 ? encounter->b_in_a.axes.axis[1] : TAC_ZERO, -half,
                    half};
    tac_fixed nearest = half > 0 ? nearest_to_box(&line, box) : 0;
    tac_vec3 core = half > 0 ? point_at(&line, nearest) : line.centre;
    tac_vec3 away = away_from(box, core);

    if (is_shorter(away, CROSSING)) {
        part_crossing_cores(encounter, patch, line, nearest);
        return;
    }

    tac_root distance = tac_root_of(wide_dot(away, away));
    patch->separation = distance.value - encounter->a->radius - encounter->b->radius;
    if (patch->separation > encounter->margin)
        return;
    patch->normal = vector_over_root(away, distance);
    add_core_point(encounter, patch, core, distance.value);
    if (half > 0)
        add_line_ends(encounter, patch, line, nearest);
}
