/* What sweeps, overlaps and closest points share: a probe and a triangle as collision/narrow/gap.h takes
 * them. */
#pragma once

#include "collision/narrow/gap.h"
#include "query/search.h"

/* A probe against one shape, in the shape's frame. */
typedef struct tac_trial {
    tac_search *search;
    const tac_solid *probe;
    tac_pose pose;
    tac_vec3 extents; /* of a box about the probe, padded */
    tac_touch *best;
} tac_trial;

static inline tac_trial trial_of(tac_search *search, const tac_probe *probe, const tac_pose *frame,
                                 tac_touch *best)
{
    tac_trial trial = {.search = search, .probe = &probe->solid, .best = best};
    trial.pose.position = into_frame(&frame->axes, subtract(probe->pose.position, frame->position));
    for (int i = 0; i < 3; i++)
        trial.pose.axes.axis[i] = into_frame(&frame->axes, probe->pose.axes.axis[i]);
    trial.extents = add(turned_extents(&probe->solid, &trial.pose.axes), all_axes(TAC_PROBE_PADDING));
    return trial;
}

/* A convex solid, a plane or one triangle, with a box about it unless it is a plane. */
typedef struct tac_target {
    tac_solid solid;
    tac_vec3 low, high;
    uint32_t triangle, material;
} tac_target;

static inline tac_target target_of_solid(const tac_solid *solid)
{
    tac_vec3 extents = add(solid->core, all_axes(solid->radius));
    return (tac_target){*solid, negate(extents), extents, TAC_NO_TRIANGLE, 0};
}

static inline tac_target target_of_triangle(const tac_triangle *triangle)
{
    const tac_vec3 *corners = triangle->corners;
    return (tac_target){{.type = TAC_TRIANGLE, .corners = corners},
                        least_each(corners[0], least_each(corners[1], corners[2])),
                        most_each(corners[0], most_each(corners[1], corners[2])),
                        triangle->index,
                        triangle->material};
}

/* Keeps the touch that a gap stands for, if it is the best so far. */
static inline void offer_gap(const tac_trial *trial, const tac_target *target, const tac_gap *gap,
                             tac_fixed distance, bool inside)
{
    const tac_touch touch = {.distance = distance,
                             .depth = inside ? -gap->distance : 0,
                             .point = add_scaled(gap->on_b, gap->normal, -gap->distance),
                             .normal = gap->normal,
                             .triangle = target->triangle,
                             .material = target->material,
                             .inside = inside};
    if (is_better_touch(&touch, trial->best))
        *trial->best = touch;
}
