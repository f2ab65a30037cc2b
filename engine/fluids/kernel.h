/* The passes of smoke and liquid. Each runs over a range of rows unless it says otherwise, and writes nothing
 * that another range reads. */
#pragma once

#include "fluids/grid/flow.h"

/* An arithmetic pass on one tier. */
typedef struct tac_tier_job {
    const tac_tier *tier;
    const int32_t *from;
    int32_t *to;
    int32_t gain;
    uint64_t *sums; /* a range leaves its part of a dot product in its first row's, and 0 in the others */
} tac_tier_job;

/* Pressure's numbers are those of speeds, less `shift` bits. */
typedef struct tac_face_job {
    const tac_flow *flow;
    int32_t *const *faces; /* may be NULL for `measure_outflow` */
    const int32_t *swell;  /* may be NULL */
    int shift;
    int32_t limit;
} tac_face_job;

typedef struct tac_grid_kernel {
    int32_t (*largest)(const int32_t *numbers, uint32_t count);

    /* These take a tac_flow. */
    tac_task *mark_dead, *open_faces, *weigh_faces, *find_leaks;

    /* A tac_face_job. */
    tac_task *measure_outflow, *apply_pressure;

    /* A tac_tier_job. Those between two tiers run on the one that they write. */
    tac_task *coarsen, *invert, *start_guess, *smooth, *find_residual, *gather_residual, *spread_guess;
    tac_task *respond, *dot, *add_scaled, *scale_and_add, *rescale;

    /* See smoke/step.h. */
    tac_task *trace, *correct, *diffuse, *lift;

    /* See liquid/step.h. */
    tac_task *splat, *average, *find_fill, *find_level, *find_excess, *extend, *prepare_moves, *move;
} tac_grid_kernel;
