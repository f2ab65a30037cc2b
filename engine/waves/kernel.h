/* The passes over a pond that run in lanes. Each takes a tac_wave_job, and runs over rows. */
#pragma once

#include "waves/waves.h"

typedef struct tac_wave_tally {
    int64_t displaced;
    int32_t crest, wet_cells;
} tac_wave_tally;

typedef struct tac_wave_job {
    tac_pond pond;
    int32_t courant;   /* the cells that a wave crosses in a substep, Q1.30 */
    int32_t smoothing; /* Q1.30, as are the next two */
    int32_t kept;      /* of a flow */
    int32_t beaching;  /* what it loses besides, at no depth */
    int32_t *heads;    /* what drives the flows: heights, with smoothing */
    int32_t *displacing;
    tac_wave_tally *tallies; /* for each row */
} tac_wave_job;

typedef struct tac_wave_kernel {
    tac_task *displace; /* replaces what is displaced, in the heights too */
    tac_task *fill;     /* moves the heights by the flows, and sets the heads */
    tac_task *drive;    /* changes the flows by the heads */
    tac_task *tally;
} tac_wave_kernel;
