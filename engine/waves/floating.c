#include "waves/floating.h"

#include "dynamics/sleep.h"
#include "fields/fluids.h"
#include "math/angle.h"
#include "state/channels.h"
#include "waves/footprint.h"

enum { GRAIN = 16 };

typedef struct floating_job {
    const tac_world *world;
    const tac_medium *medium;
    tac_pond pond;
    tac_filter filter;
} floating_job;

static floating_job job_for(const tac_world *world, const tac_medium *medium)
{
    return (floating_job){world, medium, tac_pond_of(world, medium, own_row_of(world, medium)),
                          tac_filter_of(world, &medium->state.responses)};
}

static bool may_float(const floating_job *job, const tac_body *body)
{
    tac_vec3 outside = most_each(subtract(job->medium->state.low, body->state.centre),
                                 subtract(body->state.centre, job->medium->state.high));
    if (!is_dynamic(body) || body->state.space != TAC_NO_ID ||
        largest_part(most_each(outside, TAC_ZERO)) > 2 * body->inertia.reach)
        return false;
    bool blocks = false;
    TAC_EACH_SHAPE (slot, job->world, body)
        blocks |= filters_block(&job->world->shapes.items[slot].filter, &job->filter);
    return blocks;
}

/* To a body the water is a field with a flat, tilted surface. Pressure rises straight down from that, so
 * buoyancy is square to it, and a body slides down a wave's face. */
static void float_body(const floating_job *job, const tac_body *body)
{
    const tac_world *world = job->world;
    const tac_waves_state *state = job->pond.state;
    tac_fixed time = TAC_WHOLE(world->state.substeps - 1) / 2 / substep_rate(world);
    tac_vec3 centre = add_scaled(body->state.centre, body->state.velocity, time);
    tac_footprint print;
    if (!tac_find_footprint(world, &job->pond, body,
                            job->medium->state.high.y + most(0, body->state.centre.y - centre.y), &print))
        return;
    const tac_water_sample sample = tac_sample_water(&print);
    if (sample.weight == 0)
        return;
    tac_vec3 up = {-sample.slope.x, TAC_ONE, -sample.slope.z};
    const tac_field_state water = {
        .type = TAC_WATER,
        .position = {print.middle.x, job->pond.origin.y + sample.height + mul(sample.velocity.y, time),
                     print.middle.z},
        .rotation = tac_rotation_between(along_axis(1, TAC_ONE), normalise(up)),
        .velocity = sample.velocity,
        .density = state->density,
        .drag_coefficient = state->drag_coefficient,
        .linear_drag = state->linear_drag};
    tac_float_body(world, body, &water, centre, limit_length(scale(up, -job->pond.gravity), TAC_MAX_GRAVITY));
}

static void float_range(void *context, uint32_t begin, uint32_t end)
{
    const floating_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        const tac_body *body = &job->world->bodies.items[job->world->awake.items[i]];
        if (may_float(job, body))
            float_body(job, body);
    }
}

void tac_float_on_waves(tac_world *world)
{
    for (uint32_t i = 0; i < row_count(world, TAC_KIND_WAVES); i++) {
        const tac_waves_state *state = tac_row_at(world, TAC_KIND_WAVES, i);
        const tac_medium medium = tac_living_medium(world, state->medium);
        floating_job job = job_for(world, &medium);
        run_parallel(world, float_range, &job, world->awake.count, GRAIN);
    }
}

void tac_wake_floaters(tac_world *world, const tac_medium *medium)
{
    const floating_job job = job_for(world, medium);
    for (uint32_t i = 0; i < world->by_id.count; i++)
        if (may_float(&job, &world->bodies.items[world->by_id.items[i]]))
            tac_rouse(world, world->by_id.items[i]);
}
