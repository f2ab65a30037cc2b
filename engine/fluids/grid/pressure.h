/* Solves for pressure by conjugate gradients, with a multigrid cycle as the preconditioner. */
#pragma once

#include "fluids/grid/lattice.h"

/* The longest grid halves ten times. */
enum { TAC_MOST_TIERS = 11, TAC_INVERSE_BITS = 20 };

/* The equations at one coarseness. Pressure p drives `links` times its difference through a face between
 * cells of fluid, and `leak` times p out through a free surface or an open side. */
typedef struct tac_tier {
    tac_lattice lattice;
    int32_t *links[3], *leak;
    int32_t *diagonal, *inverse; /* both 0 for a cell that takes no part */
    int32_t *wanted;             /* the outflow still to be driven */
    int32_t *guess, *spare;
} tac_tier;

typedef struct tac_pressure {
    tac_tier tiers[TAC_MOST_TIERS];
    uint32_t tier_count;
    int32_t *values, *direction, *response;
    uint64_t *sums; /* one for each row */

    /* The cells of each pocket that has no leak, followed by a number of 0 or less. */
    int32_t *pockets;
    uint32_t pocket_length;
} tac_pressure;

struct tac_flow;

tac_pressure tac_carve_pressure(const tac_lattice *lattice, tac_carver *carver);

/* From the first tier's links and leaks. */
void tac_build_tiers(struct tac_flow *flow);

void tac_find_pockets(struct tac_flow *flow);

/* No pressure can change a pocket's volume unless a body yields, so this takes out each such pocket's mean.
 */
void tac_balance_pockets(const tac_pressure *pressure, int32_t *numbers, bool with_bodies);

/* Gives `values` for the first tier's `wanted`, which it uses up. It stops when the error in the flow is
 * `bits` bits smaller. */
void tac_solve_pressure(struct tac_flow *flow, bool with_bodies, int bits);
