/* The arithmetic of the pressure solver. A coarse cell is the two fine ones on each axis that end at twice
 * its own number. */
#pragma once

#include "fluids/grid/stencil.h"

/* Keeps an inverse in range. */
enum { TIER_LEAST_DIAGONAL = 16 };

/* The fine rows under a coarse one: the first, and then those after it in y, in z and in both. False for a
 * row of ghosts. */
LANE_INLINE bool tier_rows_under(const tac_tier *coarse, uint32_t row, ptrdiff_t starts[4], int axes)
{
    const tac_lattice *fine = &coarse[-1].lattice;
    int32_t y = (int32_t)(row % coarse->lattice.lines);
    int32_t z = axes == 3 ? (int32_t)(row / coarse->lattice.lines) : 1;
    for (int32_t i = 0; i < 4; i++)
        starts[i] = (2 * y - 1 + i % 2) * fine->stride[1] + (2 * z - 1 + i / 2) * fine->stride[2] + 1;
    return y >= 1 && y <= coarse->lattice.cells[1] && z >= 1 && z <= coarse->lattice.cells[2];
}

/* Sums the fine numbers under each of a row's cells. With an axis, only those on its low side. */
LANE_INLINE void tier_sum_under(int32_t *restrict to, int32_t count, const int32_t *restrict from,
                                const ptrdiff_t starts[4], int face, int axes)
{
    const int corners = 1 << axes;
    for (ptrdiff_t x = 0; x < count; x++) {
        uint32_t total = 0;
#pragma GCC unroll 8
        for (int corner = 0; corner < corners; corner++)
            if (!(corner >> face & 1))
                total += (uint32_t)from[starts[corner / 2] + 2 * x + corner % 2];
        to[x] = (int32_t)total;
    }
}

/* A sum alone would make the coarse equations twice too stiff, since its cells are twice as far apart. */
LANE_INLINE void tier_halve(int32_t *numbers, int32_t count)
{
    for (int32_t x = 0; x < count; x++)
        numbers[x] = (int32_t)(((uint32_t)numbers[x] + 1) / 2);
}

GRID_PASS(tier_coarsen, tac_tier_job, tier->lattice)
{
    const tac_tier *tier = job->tier;
    int32_t count = tier->lattice.cells[0];
    for (uint32_t row = first; row < end; row++) {
        ptrdiff_t starts[4];
        ptrdiff_t at = (ptrdiff_t)row * tier->lattice.stride[1] + 1;
        if (!tier_rows_under(tier, row, starts, axes))
            continue;
        GRID_EACH_AXIS (axis) {
            tier_sum_under(tier->links[axis] + at, count, tier[-1].links[axis], starts, axis, axes);
            tier_halve(tier->links[axis] + at, count);
        }
        tier_sum_under(tier->leak + at, count, tier[-1].leak, starts, TAC_CENTRES, axes);
        tier_halve(tier->leak + at, count);
    }
}

GRID_PASS(tier_gather_residual, tac_tier_job, tier->lattice)
{
    const tac_lattice *lattice = &job->tier->lattice;
    for (uint32_t row = first; row < end; row++) {
        ptrdiff_t starts[4];
        if (tier_rows_under(job->tier, row, starts, axes))
            tier_sum_under(job->to + (ptrdiff_t)row * lattice->stride[1] + 1, lattice->cells[0], job->from,
                           starts, TAC_CENTRES, axes);
    }
}

LANE_INLINE void tier_add_twice(int32_t *restrict to, const int32_t *restrict from, int32_t count)
{
    for (ptrdiff_t x = 0; x < count; x++) {
        to[2 * x] = (int32_t)((uint32_t)to[2 * x] + (uint32_t)from[x]);
        to[2 * x + 1] = (int32_t)((uint32_t)to[2 * x + 1] + (uint32_t)from[x]);
    }
}

GRID_PASS(tier_spread_guess, tac_tier_job, tier->lattice)
{
    const tac_lattice *fine = &job->tier->lattice;
    const tac_lattice *coarse = &job->tier[1].lattice;
    for (uint32_t row = first; row < end; row++) {
        const int32_t over[3] = {1, (int32_t)(row % fine->lines + 1) / 2,
                                 axes == 3 ? (int32_t)(row / fine->lines + 1) / 2 : 1};
        tier_add_twice(job->to + (ptrdiff_t)row * fine->stride[1] + 1, job->from + cell_index(coarse, over),
                       coarse->cells[0]);
    }
}

GRID_PASS(tier_invert, tac_tier_job, tier->lattice)
{
    const tac_tier tier = *job->tier;
    const int32_t usual = 2 * axes * TAC_ALL;
    GRID_EACH_LANES (i, tier.lattice) {
        narrow diagonal = load_lanes(tier.leak + i);
        GRID_EACH_AXIS (axis)
            diagonal = sum(diagonal, sum(load_lanes(tier.links[axis] + i),
                                         load_lanes(tier.links[axis] + i + tier.lattice.stride[axis])));
        narrow inverse = every((int32_t)(UINT32_MAX / (uint32_t)usual));
        if (any(grid_positive(diagonal) & ~grid_equal(diagonal, usual)))
            for (int lane = 0; lane < LANES; lane++)
                set_lane(
                    &inverse, lane,
                    (int32_t)(UINT32_MAX / (uint32_t)most(lane_of(&diagonal, lane), TIER_LEAST_DIAGONAL)));
        store_lanes(tier.diagonal + i, diagonal);
        store_lanes(tier.inverse + i, inverse & grid_positive(diagonal));
    }
}

/* The outflow that pressures drive. */
LANE_INLINE narrow tier_outflow(const tac_tier *tier, const int32_t *values, ptrdiff_t i, int axes)
{
    narrow diagonal = load_lanes(tier->diagonal + i);
    if (!any(grid_positive(diagonal)))
        return every(0);
    wide total = product(diagonal, load_lanes(values + i));
    GRID_EACH_AXIS (axis) {
        const int32_t *links = tier->links[axis] + i;
        int32_t next = axis == 0 ? 1 : tier->lattice.stride[axis];
        total = minus(total, plus(product(load_lanes(links), load_lanes(values + i - next)),
                                  product(load_lanes(links + next), load_lanes(values + i + next))));
    }
    return rounded(total, TAC_SHARE_BITS);
}

LANE_INLINE narrow tier_relaxed(narrow residual, narrow inverse, narrow gain)
{
    return scaled(residual, scaled(inverse, gain, TAC_GAIN_BITS), TAC_INVERSE_BITS);
}

static void tier_start_guess(void *given, uint32_t first, uint32_t end)
{
    const tac_tier_job job = *(const tac_tier_job *)given;
    const tac_tier tier = *job.tier;
    GRID_EACH_LANES (i, tier.lattice)
        store_lanes(job.to + i,
                    tier_relaxed(load_lanes(tier.wanted + i), load_lanes(tier.inverse + i), every(job.gain)));
}

GRID_PASS(tier_smooth, tac_tier_job, tier->lattice)
{
    const tac_tier_job own = *job;
    const tac_tier tier = *own.tier;
    GRID_EACH_LANES (i, tier.lattice) {
        narrow inverse = load_lanes(tier.inverse + i);
        narrow residual = difference(load_lanes(tier.wanted + i), tier_outflow(&tier, own.from, i, axes));
        store_lanes(own.to + i, sum(load_lanes(own.from + i) & grid_positive(inverse),
                                    tier_relaxed(residual, inverse, every(own.gain))));
    }
}

GRID_PASS(tier_find_residual, tac_tier_job, tier->lattice)
{
    const tac_tier_job own = *job;
    const tac_tier tier = *own.tier;
    GRID_EACH_LANES (i, tier.lattice)
        store_lanes(own.to + i,
                    difference(load_lanes(tier.wanted + i), tier_outflow(&tier, own.from, i, axes)));
}

GRID_PASS(tier_respond, tac_tier_job, tier->lattice)
{
    const tac_tier_job own = *job;
    const tac_tier tier = *own.tier;
    GRID_EACH_LANES (i, tier.lattice)
        store_lanes(own.to + i, tier_outflow(&tier, own.from, i, axes));
}

/* Of `from` and `to`. The sum wraps, so neither the lanes nor the ranges can change it. */
static void tier_dot(void *given, uint32_t first, uint32_t end)
{
    const tac_tier_job job = *(const tac_tier_job *)given;
    wide total = product(every(0), every(0));
    GRID_EACH_LANES (i, job.tier->lattice)
        total = plus(total, product(load_lanes(job.from + i), load_lanes(job.to + i)));
    uint64_t parts[LANES];
    memcpy(parts, &total, sizeof parts);
    memset(job.sums + first, 0, (end - first) * sizeof *job.sums);
    for (int lane = 0; lane < LANES; lane++)
        job.sums[first] += parts[lane];
}

static void tier_add_scaled(void *given, uint32_t first, uint32_t end)
{
    const tac_tier_job job = *(const tac_tier_job *)given;
    GRID_EACH_LANES (i, job.tier->lattice)
        store_lanes(job.to + i, sum(load_lanes(job.to + i),
                                    scaled(load_lanes(job.from + i), every(job.gain), TAC_GAIN_BITS)));
}

static void tier_scale_and_add(void *given, uint32_t first, uint32_t end)
{
    const tac_tier_job job = *(const tac_tier_job *)given;
    GRID_EACH_LANES (i, job.tier->lattice)
        store_lanes(job.to + i, sum(scaled(load_lanes(job.to + i), every(job.gain), TAC_GAIN_BITS),
                                    load_lanes(job.from + i)));
}

/* This gain has TAC_SHARE_BITS. */
static void tier_rescale(void *given, uint32_t first, uint32_t end)
{
    const tac_tier_job job = *(const tac_tier_job *)given;
    GRID_EACH_LANES (i, job.tier->lattice)
        store_lanes(job.to + i, scaled(load_lanes(job.to + i), every(job.gain), TAC_SHARE_BITS));
}
