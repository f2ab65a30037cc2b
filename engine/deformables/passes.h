/* The passes of kernel.h. */
#pragma once

#include "deformables/pair_passes.h"

static void glide_points(void *context, uint32_t begin, uint32_t end)
{
    const tac_glide_job job = *(const tac_glide_job *)context;
    for (size_t i = (size_t)begin * 4 * TAC_BLOCK_LANES; i < (size_t)end * 4 * TAC_BLOCK_LANES; i += LANES) {
        narrow now =
            clamped(load_lanes(job.points + i), every(-TAC_DEFORMABLE_RANGE), every(TAC_DEFORMABLE_RANGE));
        narrow move = sum(difference(now, load_lanes(job.before + i)),
                          sum(load_lanes(job.kicks + i), every(job.dither)) >> TAC_KICK_BITS);
        store_lanes(job.before + i, now);
        store_lanes(job.points + i, sum(now, clamped(move, every(-job.longest), every(job.longest))));
    }
}

static void solve_links(void *context, uint32_t begin, uint32_t end)
{
    const tac_block_job job = *(const tac_block_job *)context;
    EACH_LANE_OF_BLOCKS(block, lane, begin, end)
    {
        const tac_block_row *rows = job.blocks + block * TAC_LINK_ROWS;
        lane_points a, b;
        narrow span[3], units[3];
        fetch_points(&a, job.points, rows[TAC_LINK_A] + lane);
        fetch_points(&b, job.points, rows[TAC_LINK_B] + lane);
        span_between(span, units, &a, &b, load_lanes(rows[TAC_LINK_LIMIT] + lane),
                     load_lanes(rows[TAC_LINK_INVERSE] + lane));
        narrow excess = difference(every(WHOLE_LENGTH), modest_inverse_root(square_of(units)));
        narrow gain = choose(a.at[HELD] | b.at[HELD], every(job.gains[1]), every(job.gains[0]));
        narrow share = scaled(excess, gain, LENGTH_BITS);
        if (job.limits_strain) {
            /* Half of 1 - 2 (1 - excess), in Q1.30. */
            narrow past = difference(excess, every(WHOLE_LENGTH / 2));
            share = choose(above(past, every(0)), larger(share, times(past, every(64))), share);
        }
        for (int axis = 0; axis < 3; axis++)
            span[axis] = scaled(span[axis], share, LANE_UNIT);
        shift_points(&a, span, false);
        shift_points(&b, span, true);
    }
}

LANE_INLINE wide free_square(const narrow gradient[3], const lane_points *corner)
{
    narrow held = corner->at[HELD];
    const narrow free[3] = {~held & gradient[0], ~held & gradient[1], ~held & gradient[2]};
    return dot_lanes(free, free);
}

/* With edges e1, e2 and e3 from the first corner, six times the volume is D = e1.(e2 x e3). Its gradients g
 * are cross products, and G is the sum of their squares. Each corner moves by -g (D - rest) / max(G, G / 2 +
 * compliance). */
static void solve_volumes(void *context, uint32_t begin, uint32_t end)
{
    const tac_block_job job = *(const tac_block_job *)context;
    EACH_LANE_OF_BLOCKS(block, lane, begin, end)
    {
        const tac_block_row *rows = job.blocks + block * TAC_VOLUME_ROWS;
        narrow size = load_lanes(rows[TAC_VOLUME_SIZE] + lane);
        narrow gain = load_lanes(rows[TAC_VOLUME_GAIN] + lane);
        lane_points corners[4];
        narrow edges[3][3], gradients[4][3], metres[3];
        for (int i = 0; i < 4; i++)
            fetch_points(&corners[i], job.points, rows[i] + lane);
        for (int i = 0; i < 3; i++)
            span_between(metres, edges[i], &corners[0], &corners[i + 1], sum(size, size),
                         load_lanes(rows[TAC_VOLUME_INVERSE] + lane));
        for (int axis = 0; axis < 3; axis++) {
            for (int i = 0; i < 3; i++)
                gradients[i + 1][axis] =
                    rounded(cross_part(edges[(i + 1) % 3], edges[(i + 2) % 3], axis), LENGTH_BITS);
            gradients[0][axis] =
                opposite(sum(gradients[1][axis], sum(gradients[2][axis], gradients[3][axis])));
        }

        wide squares = free_square(gradients[0], &corners[0]);
        for (int i = 1; i < 4; i++)
            squares = plus(squares, free_square(gradients[i], &corners[i]));
        narrow stiff = scaled(rounded(squares, 28), gain, 20 + LENGTH_BITS - GIVE_BITS);
        narrow divisor = larger(stiff, sum(stiff >> 1, load_lanes(rows[TAC_VOLUME_GIVE] + lane)));
        narrow lack = difference(load_lanes(rows[TAC_VOLUME_REST] + lane),
                                 rounded(dot_lanes(edges[0], gradients[1]), LENGTH_BITS));
        narrow step = scaled(scaled(scaled(lack, modest_inverse(divisor), GIVE_BITS), gain, LENGTH_BITS),
                             size, LENGTH_BITS);

        /* The first corner takes the opposite of the others' moves as they were rounded, so momentum is
         * exact. */
        narrow total[3] = {every(0), every(0), every(0)};
        for (int i = 1; i < 4; i++) {
            for (int axis = 0; axis < 3; axis++) {
                metres[axis] = scaled(gradients[i][axis], step, LENGTH_BITS);
                total[axis] = sum(total[axis], metres[axis]);
            }
            shift_points(&corners[i], metres, false);
        }
        shift_points(&corners[0], total, true);
    }
}

static void solve_tethers(void *context, uint32_t begin, uint32_t end)
{
    const tac_block_job job = *(const tac_block_job *)context;
    EACH_LANE_OF_BLOCKS(block, lane, begin, end)
    {
        static const tac_block_row in_turn = {0, 1, 2, 3, 4, 5, 6, 7};
        const tac_block_row *rows = job.blocks + block * TAC_TETHER_ROWS;
        lane_points pin, point;
        narrow span[3], units[3];
        fetch_points(&pin, job.before, rows[TAC_TETHER_PIN] + lane);
        fetch_points(&point, job.points + block * 4 * TAC_BLOCK_LANES, in_turn + lane);
        span_between(span, units, &pin, &point, load_lanes(rows[TAC_TETHER_LIMIT] + lane),
                     load_lanes(rows[TAC_TETHER_INVERSE] + lane));
        narrow square = square_of(units);
        narrow taut = above(square, every(WHOLE_LENGTH));
        if (!any(taut))
            continue;
        narrow excess = taut & difference(every(WHOLE_LENGTH), modest_inverse_root(square));
        for (int axis = 0; axis < 3; axis++)
            span[axis] = scaled(span[axis], excess, LENGTH_BITS);
        shift_points(&point, span, true);
    }
}

static const tac_deformable_kernel deformable_kernel = {glide_points,  search_pairs,  solve_links,
                                                        solve_volumes, solve_tethers, solve_pairs};
