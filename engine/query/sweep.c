/* A moving probe against one shape. */
#include "query/probe.h"

typedef struct sweep {
    tac_trial trial;
    tac_line path; /* of the probe's centre */
} sweep;

static void sweep_at_plane(const sweep *moving, const tac_target *plane)
{
    const tac_trial *trial = &moving->trial;
    spend(trial->search, TAC_WORK_OF_GAP);
    tac_gap gap = tac_find_gap(&plane->solid, trial->probe, &trial->pose, TAC_HUGE);
    if (gap.distance <= 0) {
        offer_gap(trial, plane, &gap, 0, gap.distance < 0);
        return;
    }
    int64_t rate = -moving->path.heading.y;
    tac_fixed distance = rate > 0 ? distance_to_cover(gap.distance, rate) : TAC_HUGE;
    if (distance > trial->search->horizon)
        return;
    const tac_gap closed = {0, gap.normal, add(gap.on_b, travel_along(&moving->path, distance))};
    offer_gap(trial, plane, &closed, distance, false);
}

/* Only the stretch where their boxes overlap is swept, so a long way there costs no precision. */
static void sweep_at_target(const sweep *moving, const tac_target *target)
{
    const tac_trial *trial = &moving->trial;
    tac_span near = {0, trial->search->reach, TAC_ZERO};
    spend(trial->search, TAC_WORK_OF_RAY);
    tac_clip_to_box(&moving->path, subtract(target->low, trial->extents), add(target->high, trial->extents),
                    &near);
    if (is_empty_span(&near) || near.enter > horizon_within_shape(trial->search, trial->best))
        return;

    spend(trial->search, TAC_WORK_OF_SWEEP);
    const tac_pose start = {point_along(&moving->path, near.enter), trial->pose.axes};
    tac_fixed stretch = near.leave - near.enter;
    tac_fixed share = 0;
    tac_gap gap;
    if (!tac_first_touch(&target->solid, trial->probe, &start, travel_along(&moving->path, stretch), &share,
                         &gap))
        return;
    tac_fixed distance = near.enter + mul(stretch, share);
    offer_gap(trial, target, &gap, distance, distance == 0 && gap.distance < 0);
}

static tac_fixed visit(void *context, const tac_triangle *triangle)
{
    const sweep *moving = context;
    const tac_target target = target_of_triangle(triangle);
    sweep_at_target(moving, &target);
    return share_of_interest(moving->trial.search, moving->trial.best);
}

void tac_test_sweep(tac_search *search, const tac_collider *shape, tac_touch *best)
{
    const tac_target target = target_of_solid(&shape->solid);
    for (uint32_t i = 0; i < search->probe_count && horizon_within_shape(search, best) >= 0; i++) {
        sweep moving = {.trial = trial_of(search, &search->probes[i], &shape->pose, best)};
        moving.path =
            (tac_line){moving.trial.pose.position, into_frame(&shape->pose.axes, search->line.heading)};
        if (is_triangulated(&shape->solid)) {
            const tac_box_sweep box = {moving.path.origin, moving.trial.extents,
                                       travel_along(&moving.path, search->reach)};
            tac_visit_triangles(shape->solid.geometry, &box, visit, &moving);
        } else if (shape->solid.type == TAC_PLANE) {
            sweep_at_plane(&moving, &target);
        } else {
            sweep_at_target(&moving, &target);
        }
    }
}
