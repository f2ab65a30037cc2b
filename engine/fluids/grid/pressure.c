#include "fluids/grid/bodies.h"
#include "fluids/kernel.h"

/* Each round lowers the kinetic energy of the fluid and the bodies, so stopping here is safe. */
enum { MOST_ROUNDS = 32 };

/* Two Jacobi sweeps with these weights make the Chebyshev polynomial that best damps the eigenvalues from 1/2
 * to 2, which are those that the next tier cannot see. */
static const int32_t sweep_gains[2] = {TAC_UNIT_GAIN / 1000 * 562, TAC_UNIT_GAIN / 1000 * 1390};

static tac_tier carve_tier(const tac_lattice *lattice, tac_carver *carver)
{
    tac_tier tier = {.lattice = *lattice};
    for (int axis = 0; axis < lattice->axes; axis++)
        tier.links[axis] = carve_cells(carver, lattice);
    int32_t **arrays[] = {&tier.leak, &tier.diagonal, &tier.inverse, &tier.wanted, &tier.guess, &tier.spare};
    for (uint32_t i = 0; i < TAC_COUNT_OF(arrays); i++)
        *arrays[i] = carve_cells(carver, lattice);
    return tier;
}

tac_pressure tac_carve_pressure(const tac_lattice *lattice, tac_carver *carver)
{
    tac_pressure made = {.tier_count = 1};
    made.tiers[0] = carve_tier(lattice, carver);
    for (tac_lattice next = *lattice; next.cells[0] * next.cells[1] * next.cells[2] > 1;) {
        next =
            lattice_of(next.axes, (next.cells[0] + 1) / 2, (next.cells[1] + 1) / 2, (next.cells[2] + 1) / 2);
        made.tiers[made.tier_count++] = carve_tier(&next, carver);
    }
    made.values = carve_cells(carver, lattice);
    made.direction = carve_cells(carver, lattice);
    made.response = carve_cells(carver, lattice);
    made.sums = carve(carver, lattice->rows, sizeof *made.sums);
    made.pockets = carve(carver, 2 * (uint64_t)lattice->count, sizeof *made.pockets);
    return made;
}

static void run(const tac_flow *flow, tac_task *pass, tac_tier_job job)
{
    run_on_rows(flow->world, &job.tier->lattice, pass, &job);
}

void tac_build_tiers(tac_flow *flow)
{
    for (uint32_t i = 0; i < flow->pressure.tier_count; i++) {
        const tac_tier_job job = {.tier = &flow->pressure.tiers[i]};
        if (i > 0)
            run(flow, flow->kernel->coarsen, job);
        run(flow, flow->kernel->invert, job);
    }
}

/* Makes a tier's `guess` a rough answer to its `wanted`. The way up mirrors the way down, since conjugate
 * gradients need a symmetric preconditioner. */
static void cycle(const tac_flow *flow, const tac_tier *tier)
{
    const tac_grid_kernel *kernel = flow->kernel;
    const tac_tier *coarse = tier + 1;
    run(flow, kernel->start_guess, (tac_tier_job){tier, NULL, tier->spare, sweep_gains[0], NULL});
    run(flow, kernel->smooth, (tac_tier_job){tier, tier->spare, tier->guess, sweep_gains[1], NULL});
    if (coarse < flow->pressure.tiers + flow->pressure.tier_count) {
        run(flow, kernel->find_residual, (tac_tier_job){tier, tier->guess, tier->spare, 0, NULL});
        run(flow, kernel->gather_residual, (tac_tier_job){coarse, tier->spare, coarse->wanted, 0, NULL});
        cycle(flow, coarse);
        run(flow, kernel->spread_guess, (tac_tier_job){tier, coarse->guess, tier->guess, 0, NULL});
    }
    run(flow, kernel->smooth, (tac_tier_job){tier, tier->guess, tier->spare, sweep_gains[1], NULL});
    run(flow, kernel->smooth, (tac_tier_job){tier, tier->spare, tier->guess, sweep_gains[0], NULL});
}

/* `job` has the two arrays. */
static int64_t dot_of(const tac_flow *flow, tac_tier_job job)
{
    job.sums = flow->pressure.sums;
    run(flow, flow->kernel->dot, job);
    uint64_t total = 0;
    for (uint32_t row = 0; row < job.tier->lattice.rows; row++)
        total += job.sums[row];
    return (int64_t)total;
}

/* Of two numbers above 0. Only rounding gives a large one. */
static int32_t ratio_of(int64_t a, int64_t b)
{
    return (int32_t)least(saturate((tac_wide)a * TAC_UNIT_GAIN / b), 8 * TAC_UNIT_GAIN);
}

/* Leaves a rough answer in `guess`, and returns about the sum of the squares of the faces' errors. */
static int64_t estimate(const tac_flow *flow, bool with_bodies)
{
    const tac_tier *tier = &flow->pressure.tiers[0];
    tac_balance_pockets(&flow->pressure, tier->wanted, with_bodies);
    cycle(flow, tier);
    tac_balance_pockets(&flow->pressure, tier->guess, with_bodies);
    return dot_of(flow, (tac_tier_job){.tier = tier, .from = tier->wanted, .to = tier->guess});
}

/* The bits that a first estimate leaves room to add. Without them a small smooth pressure would drive a flow
 * that rounds to nothing, and seem to cost nothing. */
static int spare_bits(const tac_flow *flow, int64_t error)
{
    enum { NUMBER_BITS = 26, ERROR_BITS = 42 };
    const tac_tier *tiers = flow->pressure.tiers;
    int64_t largest = flow->kernel->largest(tiers->guess, tiers->lattice.count);
    for (uint32_t i = 0; i < flow->pressure.tier_count; i++)
        largest = most(largest, flow->kernel->largest(tiers[i].wanted, tiers[i].lattice.count));
    int bits = 0;
    while (bits < TAC_SHARE_BITS && largest >> (NUMBER_BITS - bits) == 0 &&
           error >> (ERROR_BITS - 2 * bits) == 0)
        bits++;
    return bits;
}

/* Turns the direction towards the guess, and goes as far along it as lowers the energy. */
static bool descend(const tac_flow *flow, bool with_bodies, int64_t error, int32_t kept)
{
    const tac_grid_kernel *kernel = flow->kernel;
    const tac_pressure *pressure = &flow->pressure;
    const tac_tier *tier = &pressure->tiers[0];
    run(flow, kernel->scale_and_add, (tac_tier_job){tier, tier->guess, pressure->direction, kept, NULL});
    const tac_tier_job along = {tier, pressure->direction, pressure->response, 0, NULL};
    run(flow, kernel->respond, along);
    if (with_bodies)
        tac_add_yielding(flow, pressure->direction, pressure->response);
    int64_t stiffness = dot_of(flow, along);
    if (stiffness <= 0)
        return false;
    int32_t stride = ratio_of(error, stiffness);
    run(flow, kernel->add_scaled, (tac_tier_job){tier, pressure->direction, pressure->values, stride, NULL});
    run(flow, kernel->add_scaled, (tac_tier_job){tier, pressure->response, tier->wanted, -stride, NULL});
    return true;
}

void tac_solve_pressure(tac_flow *flow, bool with_bodies, int bits)
{
    const tac_tier *tier = &flow->pressure.tiers[0];
    int32_t *values = flow->pressure.values;
    memset(values, 0, tier->lattice.count * sizeof *values);
    int64_t error = estimate(flow, with_bodies);
    if (error <= tier->lattice.count) /* rounding leaves as much */
        return;

    int spare = spare_bits(flow, error);
    int64_t enough = most(tier->lattice.count, error >> 2 * bits) << 2 * spare;
    error <<= 2 * spare;
    run(flow, flow->kernel->rescale, (tac_tier_job){tier, NULL, tier->wanted, TAC_ALL << spare, NULL});
    run(flow, flow->kernel->rescale, (tac_tier_job){tier, NULL, tier->guess, TAC_ALL << spare, NULL});
    int32_t kept = 0;
    for (int round = 0; round < MOST_ROUNDS && descend(flow, with_bodies, error, kept); round++) {
        int64_t left = estimate(flow, with_bodies);
        if (left <= enough)
            break;
        kept = ratio_of(left, error);
        error = left;
    }
    run(flow, flow->kernel->rescale, (tac_tier_job){tier, NULL, values, TAC_ALL >> spare, NULL});
}
