/* The living particles as a substep works on them. A substep finds what each may touch, and then takes some
 * sweeps: each speeds them up, solves every contact once, and moves them. */
#pragma once

#include "lanes/sets.h"
#include "particles/particles.h"

/* A vector and a spare number, as the lanes gather it. */
typedef struct tac_quad {
    int32_t parts[4];
} tac_quad;

typedef struct tac_swarm {
    const tac_world *world;
    const struct tac_particle_kernel *kernel;
    const struct tac_grain_pair_kernel *pair_kernel;
    tac_medium *medium;
    const tac_emitter_state *emitter;

    uint32_t sweeps;
    int32_t substep_rate, sweep_rate;
    int32_t sweep_time; /* Q1.30 */
    int32_t radius;

    /* These have one more group of lanes than the count needs, all 0, for padding to point at. */
    uint32_t count;
    uint32_t *order;  /* each one's index in the medium */
    tac_quad *places; /* where the substep began */
    tac_quad *shifts; /* since then */
    tac_quad *velocities;
    tac_quad *gains; /* of velocity in each sweep: from the fields, and what the last had from neighbours */
} tac_swarm;

static inline uint32_t lane_groups(uint32_t count)
{
    return (count + TAC_MOST_LANES - 1) / TAC_MOST_LANES;
}
