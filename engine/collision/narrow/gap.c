/* Distance by the method of Gilbert, Johnson and Keerthi, and by a closed form where there is one. */
#include "collision/narrow/gap.h"

#include "collision/narrow/difference.h"
#include "collision/narrow/patch.h"
#include "collision/narrow/support.h"

enum { MOST_SEARCHES = 48, MOST_SLIDES = 48 };

#define IN_TOUCH TAC_FRACTION(1, 20000)

/* Farther than any two things can be, and small enough to square. */
#define FAR TAC_WHOLE(100000000)

static tac_gap gap_from_plane(const tac_solid *b, const tac_pose *b_in_a)
{
    uint32_t hint = 0;
    tac_vec3 lowest = posed_support(b, b_in_a, along_axis(1, -TAC_ONE), &hint);
    lowest.y -= b->radius;
    return (tac_gap){lowest.y, along_axis(1, TAC_ONE), lowest};
}

/* False if a capsule's core is within a millimetre of A's: the patch then has no nearest point, or a rough
 * normal. So wide a slop leaves out its other points. */
static bool gap_from_rounded_box(const tac_solid *a, const tac_solid *b, const tac_pose *b_in_a, tac_gap *gap)
{
    tac_encounter encounter = {a, b, *b_in_a, FAR, FAR};
    tac_patch patch = {0};
    tac_find_round_patch(&encounter, &patch);
    *gap = (tac_gap){patch.separation, patch.normal, patch.points[0].on_b};
    return b->type == TAC_SPHERE || patch.separation + a->radius + b->radius > TAC_ONE >> 10;
}

static tac_vec3 first_direction(const tac_difference *difference)
{
    const tac_solid *a = &difference->a;
    tac_vec3 position = subtract(difference->b_in_a->position, difference->a_centre);
    tac_vec3 away =
        a->type == TAC_TRIANGLE
            ? subtract(exact_scale(position, 3), add(a->corners[0], add(a->corners[1], a->corners[2])))
            : subtract(position, within_each(position, shortened(a->core, 1)));
    return is_zero(away) ? along_axis(1, TAC_ONE) : normalise(away);
}

static tac_gap gap_between_cores(const tac_solid *a, const tac_solid *b, const tac_pose *b_in_a,
                                 tac_fixed margin)
{
    tac_difference difference = tac_difference_of(a, b, b_in_a);
    tac_simplex simplex;
    simplex.count = 0;
    simplex.direction = first_direction(&difference);
    simplex.distance = INT64_MAX;
    for (int search = 0; search < MOST_SEARCHES; search++) {
        tac_corner corner = tac_farthest_corner(&difference, negate(simplex.direction));
        int64_t at_least = exact_dot(simplex.direction, corner.at);
        if (off_grid(&difference, at_least - difference.tolerance) > margin)
            return (tac_gap){off_grid(&difference, at_least), simplex.direction, TAC_ZERO};
        if (simplex.distance - difference.tolerance <= at_least)
            break;

        simplex.corners[simplex.count++] = corner;
        tac_reduce_simplex(&simplex);
        if (simplex.distance == 0)
            return tac_find_overlap(&difference, &simplex);
    }
    /* So near, the direction from a corner or an edge is mostly rounding. */
    if (simplex.distance <= 8 * difference.tolerance)
        return tac_find_overlap(&difference, &simplex);

    tac_gap gap = {off_grid(&difference, simplex.distance), simplex.direction, TAC_ZERO};
    tac_nearest_on_b(simplex.corners, simplex.count, &gap.on_b);
    return gap;
}

tac_gap tac_find_gap(const tac_solid *a, const tac_solid *b, const tac_pose *b_in_a, tac_fixed margin)
{
    if (a->type == TAC_PLANE)
        return gap_from_plane(b, b_in_a);
    tac_gap gap;
    if (a->type <= TAC_BOX && b->type <= TAC_CAPSULE && gap_from_rounded_box(a, b, b_in_a, &gap))
        return gap;

    tac_fixed radii = a->radius + b->radius;
    gap = gap_between_cores(a, b, b_in_a, most(least(margin, FAR) + radii, 0));
    gap.distance -= radii;
    gap.on_b = add_scaled(gap.on_b, gap.normal, -b->radius);
    return gap;
}

/* Each slide stops at the plane that parts the solids now, so it cannot pass the first touch. */
bool tac_first_touch(const tac_solid *a, const tac_solid *b, const tac_pose *b_in_a, tac_vec3 travel,
                     tac_fixed *share, tac_gap *gap)
{
    tac_pose pose = *b_in_a;
    tac_fixed reach = length(travel);
    tac_vec3 direction = reach > 0 ? normalise(travel) : TAC_ZERO;
    tac_fixed slid = 0;
    for (int slide = 0; slide < MOST_SLIDES; slide++) {
        *gap = tac_find_gap(a, b, &pose, reach - slid + IN_TOUCH);
        if (gap->distance <= IN_TOUCH) {
            *share = slid > 0 ? divide(slid, reach) : 0;
            return true;
        }
        tac_fixed closing = -dot(gap->normal, direction);
        if (closing <= 0 || mul(closing, reach - slid) < gap->distance - IN_TOUCH / 2)
            return false;

        /* From far away the grid is coarse, so the last thousandth is left for a closer look. */
        tac_fixed clear =
            gap->distance - most(IN_TOUCH / 8, gap->distance > TAC_WHOLE(16) ? gap->distance / 1024 : 0);
        slid = least(slid + divide(clear, closing), reach);
        pose.position = add_scaled(b_in_a->position, direction, slid);
    }
    return false;
}
