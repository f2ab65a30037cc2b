/* A probe that stands still against one shape. An overlap is a closest point with no reach. */
#include "query/probe.h"

/* The first look at a mesh goes this share of its size past its bounds, and each next one twice as far. */
enum { FIRST_LOOK_SHIFT = 10 };

/* Between the probe's box and another, along each axis. */
static tac_vec3 gaps_to_box(const tac_trial *trial, tac_vec3 low, tac_vec3 high)
{
    tac_vec3 centre = trial->pose.position;
    tac_vec3 outside = most_each(subtract(low, centre), subtract(centre, high));
    return most_each(subtract(outside, trial->extents), TAC_ZERO);
}

/* A search would only come near the way out from about the axis, where all ways are nearly as short. */
static tac_gap gap_from_cylinder(tac_vec3 size, tac_vec3 centre, tac_fixed radius)
{
    tac_vec3 across = {centre.x, 0, centre.z};
    tac_vec3 outwards = is_zero(across) ? along_axis(0, TAC_ONE) : normalise(across);
    tac_vec3 endwards = along_axis(1, with_sign_of(TAC_ONE, centre.y));
    tac_fixed past_side = length(across) - size.x;
    tac_fixed past_end = magnitude(centre.y) - size.y;
    tac_gap gap = {most(past_side, past_end), past_side > past_end ? outwards : endwards, centre};
    if (past_side > 0 && past_end > 0) {
        tac_vec3 from_rim = add_scaled(scale(outwards, past_side), endwards, past_end);
        gap = (tac_gap){length(from_rim), normalise(from_rim), centre};
    }
    return (tac_gap){gap.distance - radius, gap.normal, add_scaled(centre, gap.normal, -radius)};
}

static tac_gap gap_to(const tac_trial *trial, const tac_solid *solid)
{
    if (solid->type == TAC_CYLINDER && trial->probe->type == TAC_SPHERE)
        return gap_from_cylinder(solid->core, trial->pose.position, trial->probe->radius);
    return tac_find_gap(solid, trial->probe, &trial->pose, trial->search->reach);
}

static void measure(const tac_trial *trial, const tac_target *target)
{
    tac_search *search = trial->search;
    spend(search, TAC_WORK_OF_BOX);
    tac_vec3 gaps = gaps_to_box(trial, target->low, target->high);
    if (target->solid.type != TAC_PLANE && !is_shorter(gaps, horizon_within_shape(search, trial->best) + 1))
        return;
    spend(search, TAC_WORK_OF_GAP);
    tac_gap gap = gap_to(trial, &target->solid);
    if (gap.distance <= search->reach)
        offer_gap(trial, target, &gap, most(gap.distance, 0), gap.distance < 0);
}

static tac_fixed visit(void *context, const tac_triangle *triangle)
{
    const tac_trial *trial = context;
    const tac_target target = target_of_triangle(triangle);
    measure(trial, &target);
    return horizon_within_shape(trial->search, trial->best) < 0 ? -1 : TAC_ONE;
}

/* Holds all within `radius` of the probe that is also in bounds `gaps` away. From afar that is a thin cap. */
static tac_box_sweep box_within(const tac_trial *trial, tac_vec3 gaps, tac_fixed radius)
{
    tac_wide spare = wide_product(radius, radius) - wide_dot(gaps, gaps);
    tac_vec3 reach = {square_root(spare + wide_product(gaps.x, gaps.x)),
                      square_root(spare + wide_product(gaps.y, gaps.y)),
                      square_root(spare + wide_product(gaps.z, gaps.z))};
    return (tac_box_sweep){trial->pose.position, add(trial->extents, reach), TAC_ZERO};
}

static void measure_triangles(tac_trial *trial, const tac_geometry *geometry)
{
    tac_vec3 gaps = gaps_to_box(trial, negate(geometry->half_extents), geometry->half_extents);
    tac_fixed nearest = length(gaps);
    tac_fixed radius = -1;
    tac_fixed look = most(largest_part(geometry->half_extents) >> FIRST_LOOK_SHIFT, TAC_PROBE_PADDING);
    for (; radius < horizon_within_shape(trial->search, trial->best); look *= 2) {
        radius = least(nearest + look, horizon_within_shape(trial->search, trial->best));
        const tac_box_sweep box = box_within(trial, gaps, radius);
        tac_visit_triangles(geometry, &box, visit, trial);
    }
}

void tac_test_nearest(tac_search *search, const tac_collider *shape, tac_touch *best)
{
    const tac_target target = target_of_solid(&shape->solid);
    for (uint32_t i = 0; i < search->probe_count && horizon_within_shape(search, best) >= 0; i++) {
        tac_trial trial = trial_of(search, &search->probes[i], &shape->pose, best);
        if (is_triangulated(&shape->solid))
            measure_triangles(&trial, shape->solid.geometry);
        else
            measure(&trial, &target);
    }
}
