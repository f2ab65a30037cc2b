/* Mirtich's conservative advancement: no point closes on the plane that parts two solids faster than a
 * known bound, so they can safely fly for as long as that bound takes to use up their gap. */
#include "collision/narrow/impact.h"

#include "collision/narrow/gap.h"
#include "collision/narrow/patch.h"
#include "collision/narrow/support.h"

enum { MOST_ADVANCES = 16 };

/* B's middle stays at least this far from A: 0.06 mm, many steps of the coarsest grid that a gap uses. */
#define LEAST_CLEARANCE (TAC_ONE >> 14)

/* Both flights, in the frame that A starts in. */
typedef struct chase {
    tac_solid a;
    tac_vec3 a_centre, a_turn;
    tac_fixed a_lever;
    bool one_sided;     /* A is a height field, which lets a body out from under it */
    tac_flying_solid b; /* its move is against A's */
    tac_fixed depth, inner_radius;
    tac_fixed share; /* the least so far */
} chase;

static tac_pose turned_about(const tac_pose *pose, tac_vec3 centre, tac_vec3 turn)
{
    if (is_zero(turn))
        return *pose;
    tac_axes by = tac_axes_of(tac_rotation_by(turn));
    tac_pose turned;
    turned.position = add(centre, out_of_frame(&by, subtract(pose->position, centre)));
    for (int i = 0; i < 3; i++)
        turned.axes.axis[i] = out_of_frame(&by, pose->axes.axis[i]);
    return turned;
}

static tac_pose b_in_a_at(const chase *pair, tac_fixed share)
{
    tac_pose pose = turned_about(&pair->b.pose, pair->b.centre, scale(pair->b.turn, share));
    pose.position = add_scaled(pose.position, pair->b.move, share);
    return turned_about(&pose, pair->a_centre, scale(pair->a_turn, -share));
}

/* How far any point of B within `reach` of its centre could close along `normal` in a whole tick. */
static tac_fixed closing_bound(const chase *pair, tac_vec3 normal, tac_fixed reach, tac_fixed share)
{
    tac_fixed own_turn = 0;
    if (!is_zero(pair->a_turn)) {
        normal = rotate(tac_rotation_by(scale(pair->a_turn, share)), normal);
        own_turn = to_fixed_saturated(wide_product(rough_length(cross(pair->a_turn, normal)), pair->a_lever));
    }
    return own_turn + mul(rough_length(cross(pair->b.turn, normal)), reach) - dot(normal, pair->b.move);
}

/* Any plane that parts the two will do, and two boxes have a quick way to one. */
static tac_gap gap_at(const chase *pair, const tac_solid *b, const tac_pose *pose, tac_fixed margin)
{
    if (pair->a.type != TAC_BOX || b->type != TAC_BOX)
        return tac_find_gap(&pair->a, b, pose, margin);
    tac_patch patch = {0};
    tac_separate_boxes(&(tac_encounter){&pair->a, b, *pose, margin, 0}, &patch);
    return (tac_gap){patch.separation, patch.normal, TAC_ZERO};
}

static tac_fixed height_along(const chase *pair, const tac_pose *pose, tac_vec3 normal)
{
    uint32_t hint = 0;
    return dot(normal, posed_support(pair->b.solid, pose, negate(normal), &hint));
}

/* Whether B stays above `target` along the first gap's normal, as most do that roll or slide. A point strays
 * from the line between its two ends by no more than an eighth of its acceleration. */
static bool stays_clear(const chase *pair, tac_gap gap, tac_fixed target)
{
    tac_fixed own = rough_length(pair->b.turn), other = rough_length(pair->a_turn);
    if (own + other > TAC_ONE)
        return false;
    tac_fixed arc = mul(own, pair->b.core_reach), move = rough_length(pair->b.move);
    tac_fixed lever = rough_length(subtract(pair->b.centre, pair->a_centre)) + move + pair->b.core_reach;
    tac_fixed stray = (mul(own, arc) + mul(other, 2 * (move + arc) + mul(other, lever))) / 8;
    if (gap.distance - stray <= target)
        return false;
    tac_pose last = b_in_a_at(pair, TAC_ONE);
    tac_fixed rise = height_along(pair, &last, gap.normal) - height_along(pair, &pair->b.pose, gap.normal);
    return gap.distance + rise - stray > target;
}

typedef struct advance {
    tac_fixed share;
    bool finished; /* otherwise it gave up there */
} advance;

/* From a first `gap` that is above `target`, flies on until the gap is within `tolerance` of it. */
static advance fly(const chase *pair, const tac_solid *b, tac_fixed reach, tac_gap gap, tac_fixed target,
                   tac_fixed tolerance)
{
    tac_fixed share = 0;
    for (int advances = 0; advances < MOST_ADVANCES; advances++) {
        tac_fixed closing = closing_bound(pair, gap.normal, reach, share);
        if (wide_product(closing, pair->share - share) <= widen(gap.distance - target))
            return (advance){pair->share, true};
        if (gap.distance - target <= tolerance)
            return (advance){share, true};
        share += divide(gap.distance - target, closing);
        tac_pose pose = b_in_a_at(pair, share);
        gap = gap_at(pair, b, &pose, TAC_HUGE);
    }
    return (advance){share, false};
}

/* The last resort, for a body that spins too fast to follow or is already deep. */
static void guard_middle(chase *pair)
{
    const tac_solid middle = {.type = TAC_SPHERE};
    tac_gap gap = tac_find_gap(&pair->a, &middle, &pair->b.pose, TAC_HUGE);
    if (gap.distance < LEAST_CLEARANCE / 4)
        return; /* it was put there, and must be free to leave */
    tac_fixed target =
        least(most(least(pair->inner_radius / 4, gap.distance / 2), LEAST_CLEARANCE), gap.distance);
    tac_fixed reach = rough_length(subtract(pair->b.pose.position, pair->b.centre));
    pair->share = fly(pair, &middle, reach, gap, target, target / 4).share;
}

static void chase_convex(chase *pair)
{
    tac_fixed farthest = rough_length(pair->b.move) +
                         mul(least(rough_length(pair->b.turn), 2 * TAC_ONE), pair->b.core_reach) +
                         mul(least(rough_length(pair->a_turn), 2 * TAC_ONE), pair->a_lever);
    tac_gap gap = gap_at(pair, pair->b.solid, &pair->b.pose, farthest);
    if (gap.distance > farthest)
        return;
    tac_fixed target = least(-pair->depth, gap.distance - pair->depth / 2);
    advance whole = {pair->share, true};
    if (closing_bound(pair, gap.normal, pair->b.core_reach, 0) > gap.distance - target &&
        !stays_clear(pair, gap, target))
        whole = fly(pair, pair->b.solid, pair->b.core_reach, gap, target, pair->depth / 4);
    if (whole.finished)
        pair->share = whole.share;
    if (!whole.finished || -target > pair->inner_radius * 3 / 4)
        guard_middle(pair);
}

static bool starts_behind(const chase *pair, const tac_triangle *triangle)
{
    tac_vec3 normal = tac_triangle_normal(triangle->corners);
    return wide_dot(normal, subtract(pair->b.pose.position, triangle->corners[0])) < 0;
}

static tac_fixed chase_triangle(void *context, const tac_triangle *triangle)
{
    chase *pair = context;
    pair->a.corners = triangle->corners;
    if (!pair->one_sided || !starts_behind(pair, triangle))
        chase_convex(pair);
    return pair->share;
}

/* A box that holds B throughout. */
static tac_box_sweep sweep_of(const chase *pair)
{
    const tac_flying_solid *b = &pair->b;
    tac_vec3 whole = all_axes(b->core_reach + b->solid->radius);
    tac_vec3 extents =
        add(turned_extents(b->solid, &b->pose.axes), absolute(subtract(b->pose.position, b->centre)));
    extents = add(extents, all_axes(mul(least(rough_length(b->turn), 2 * TAC_ONE), b->core_reach)));
    tac_fixed swing = mul(least(rough_length(pair->a_turn), 2 * TAC_ONE), pair->a_lever);
    return (tac_box_sweep){b->centre, add(within_each(extents, whole), all_axes(swing)), b->move};
}

tac_fixed tac_share_before_impact(const tac_flying_solid *a, const tac_flying_solid *b, tac_fixed depth,
                                  tac_fixed inner_radius)
{
    const tac_axes *frame = &a->pose.axes;
    chase pair = {.a = *a->solid,
                  .a_centre = into_frame(frame, subtract(a->centre, a->pose.position)),
                  .a_turn = into_frame(frame, a->turn),
                  .b = {.solid = b->solid,
                        .pose.position = into_frame(frame, subtract(b->pose.position, a->pose.position)),
                        .centre = into_frame(frame, subtract(b->centre, a->pose.position)),
                        .move = into_frame(frame, subtract(b->move, a->move)),
                        .turn = into_frame(frame, b->turn),
                        .core_reach = b->core_reach},
                  .depth = depth,
                  .inner_radius = inner_radius,
                  .share = TAC_ONE};
    for (int i = 0; i < 3; i++)
        pair.b.pose.axes.axis[i] = into_frame(frame, b->pose.axes.axis[i]);

    /* Of a large A, only the part that B can reach matters. */
    tac_fixed to_b = rough_length(subtract(pair.b.centre, pair.a_centre)) + rough_length(pair.b.move) +
                     b->core_reach + b->solid->radius;
    pair.a_lever = a->solid->type == TAC_PLANE ? to_b : least(a->core_reach, to_b);

    if (is_triangulated(a->solid)) {
        tac_box_sweep sweep = sweep_of(&pair);
        pair.a = (tac_solid){.type = TAC_TRIANGLE};
        pair.one_sided = a->solid->type == TAC_HEIGHT_FIELD;
        tac_visit_triangles(a->solid->geometry, &sweep, chase_triangle, &pair);
    } else {
        chase_convex(&pair);
    }
    return pair.share;
}
