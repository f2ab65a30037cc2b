/* An island's rows as one system, in 64 bits and in the units of solver/rows.h, and its solution.
 *
 * Sweeping rows one by one passes a heavy body's weight through a light one only by the ratio of their
 * masses in each sweep. Conjugate gradients find that slow mode in a few steps. So sweeps decide which rows
 * are at their bounds, and conjugate gradients solve for the rest. */
#pragma once

#include "state/world.h"

/* The linear part, then the spin. */
typedef struct tac_hard_speed {
    tac_vec3 parts[2];
} tac_hard_speed;

typedef struct tac_hard_row {
    uint32_t records[2];
    tac_vec3 axis, arms[2];
    tac_hard_speed responses[2]; /* what a unit of impulse does to each body */
    tac_fixed weight;            /* its reduced mass over the island's largest */
    tac_fixed diagonal;          /* what a unit of impulse does to its own speed */
    tac_fixed give;              /* the speed that a unit of impulse is allowed to cost */
    tac_fixed gain;              /* 1 / (diagonal + give), or a spring's `keep` */
    tac_fixed low, high, bias;   /* its speed plus the bias must lie from low to high */
    tac_fixed push;              /* of a spring */
    tac_fixed bound, impulse;
    bool is_spring;
    bool has_axis; /* otherwise it only turns */

    /* A row of friction is bounded by `grip` times the impulses of a run of rows. If it is `paired`, it and
     * the next are bounded together. */
    bool paired;
    uint32_t first_load, load_count;
    tac_fixed grip;

    int32_t *kept; /* the impulse in its block */

    /* For the conjugate gradients. */
    bool is_free;
    tac_fixed least, most, trial, residual, descent, heading, effect;
} tac_hard_row;

typedef struct tac_hard_system {
    tac_hard_row *rows;
    tac_hard_row **free_rows;         /* has room for all, and for a NULL after them */
    tac_hard_speed *speeds, *changes; /* by record */
    uint32_t row_count, record_count;
    uint32_t mass_ratio; /* of the heaviest body to the mean of those that it outweighs, or 0 */
    tac_fixed fastest;   /* the largest part of any body's velocity as the tick began */
} tac_hard_system;

/* A speed that no row reaches, and the largest impulse. */
#define TAC_HARD_OPEN TAC_WHOLE(1 << 24)
#define TAC_HARD_IMPULSE TAC_WHOLE(1 << 16)

void tac_apply_hard_row(const tac_hard_row *row, tac_fixed impulse, tac_hard_speed *speeds);

/* `allowed` is the most sweeps and steps that it may take. */
void tac_solve_hard_system(const tac_hard_system *system, uint32_t allowed);
