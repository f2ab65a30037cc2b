#include "particles/airs.h"

#include "fields/fields.h"
#include "particles/touches.h"

enum { GRAIN = 128 };

/* Times a particle's own mass. */
#define MOST_DISPLACED TAC_WHOLE(10000)

typedef struct airs_job {
    const tac_swarm *swarm;
    bool is_even;
    tac_airs even;
    tac_fixed exposure; /* a ball's frontal area over its mass, times the substep */
    int32_t damping;
} airs_job;

static int32_t loss_from(const airs_job *job, tac_fixed drag, int bits, tac_fixed limit)
{
    return (int32_t)round_off(least(to_fixed_saturated(wide_product(drag, job->exposure)), limit), 32 - bits);
}

static void sample(const airs_job *job, tac_vec3 place, tac_airs *airs, int lane)
{
    const tac_emitter_state *emitter = job->swarm->emitter;
    const tac_ambience felt = tac_ambience_at(job->swarm->world, place);
    tac_fixed weight = emitter->gravity_scale;
    if (felt.buoyant_density > 0)
        weight -= least(divide(felt.buoyant_density, emitter->density), MOST_DISPLACED);
    tac_vec3 fall = to_grain_units(scale(felt.gravity, weight / job->swarm->substep_rate));
    tac_vec3 flow = to_grain_units(felt.flow);
    for (int axis = 0; axis < 3; axis++) {
        airs->fall[axis][lane] = (int32_t)within(part(fall, axis), TAC_GRAIN_TOP_SPEED);
        airs->flow[axis][lane] = (int32_t)within(part(flow, axis), TAC_GRAIN_TOP_SPEED);
    }
    airs->linear_loss[lane] = loss_from(job, felt.linear_drag, TAC_GRAIN_BITS, TAC_WHOLE(256));
    airs->form_loss[lane] = loss_from(job, felt.form_drag, TAC_UNIT_BITS, TAC_ONE);
}

static void feel_range(void *context, uint32_t begin, uint32_t end)
{
    const airs_job *job = context;
    tac_airs airs = job->even;
    for (uint32_t group = begin; group < end; group++) {
        for (int lane = 0; !job->is_even && lane < TAC_MOST_LANES; lane++)
            sample(job, place_in_swarm(job->swarm, group * TAC_MOST_LANES + (uint32_t)lane), &airs, lane);
        job->swarm->kernel->feel_airs(job->swarm, group, &airs, job->damping);
    }
}

void tac_feel_fields(const tac_swarm *swarm)
{
    const tac_emitter_state *emitter = swarm->emitter;
    airs_job job = {
        .swarm = swarm,
        .is_even = tac_ambience_is_even(swarm->world),
        .exposure = divide(3 * TAC_ONE / 4, mul(emitter->radius, emitter->density)) / swarm->substep_rate,
        .damping =
            (int32_t)(tac_decay(emitter->linear_damping / swarm->substep_rate) >> (32 - TAC_UNIT_BITS))};
    for (int lane = 0; job.is_even && lane < TAC_MOST_LANES; lane++)
        sample(&job, TAC_ZERO, &job.even, lane);
    run_parallel(swarm->world, feel_range, &job, lane_groups(swarm->count), GRAIN);
}
