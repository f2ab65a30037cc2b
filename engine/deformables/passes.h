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

/* A link's arithmetic is one long chain. So a few are taken through each stage together, and the processor
 * has others to work on while it waits. They are of one colour. */
enum { ABREAST = 4 };

typedef struct link_batch {
    lane_points a[ABREAST], b[ABREAST];
    narrow spans[ABREAST][3], shares[ABREAST];
} link_batch;

/* 1 - 1 / sqrt(x), the share of its length by which a link is too long. Near 1 it is e / 2 - 3 e² / 8, with e
 * = x - 1. */
LANE_INLINE narrow excess_of(narrow square)
{
    narrow off = difference(square, every(WHOLE_LENGTH));
    narrow far = above(size_of(off), every(WHOLE_LENGTH / 8));
    narrow second = times(off >> 7, off >> 7) >> 13;
    narrow excess = difference(off >> 1, sum(second, sum(second, second)));
    return any(far) ? choose(far, difference(every(WHOLE_LENGTH), modest_inverse_root(square)), excess)
                    : excess;
}

LANE_INLINE narrow share_of_link(const tac_block_job *job, narrow square, narrow held)
{
    narrow excess = excess_of(square);
    narrow share = scaled(excess, choose(held, every(job->gains[1]), every(job->gains[0])), LENGTH_BITS);
    narrow past = difference(excess, every(WHOLE_LENGTH / 2));
    if (!job->limits_strain)
        return share;
    /* Half of 1 - 2 (1 - excess), in Q1.30. */
    return choose(above(past, every(0)), larger(share, times(past, every(64))), share);
}

static void solve_links(void *context, uint32_t begin, uint32_t end)
{
    const tac_block_job job = *(const tac_block_job *)context;
    link_batch batch;
    for (size_t first = (size_t)begin * TAC_BLOCK_LANES, last = (size_t)end * TAC_BLOCK_LANES; first < last;
         first += (size_t)ABREAST * LANES) {
        size_t count = (last - first) / LANES < ABREAST ? (last - first) / LANES : ABREAST;
        for (size_t i = 0; i < count; i++) {
            size_t lane = (first + i * LANES) % TAC_BLOCK_LANES;
            const tac_block_row *rows = job.blocks + (first + i * LANES) / TAC_BLOCK_LANES * TAC_LINK_ROWS;
            narrow units[3];
            fetch_points(&batch.a[i], job.points, rows[TAC_LINK_A] + lane);
            fetch_points(&batch.b[i], job.points, rows[TAC_LINK_B] + lane);
            span_between(batch.spans[i], units, &batch.a[i], &batch.b[i],
                         load_lanes(rows[TAC_LINK_LIMIT] + lane), load_lanes(rows[TAC_LINK_INVERSE] + lane));
            batch.shares[i] = square_of(units);
        }
        for (size_t i = 0; i < count; i++)
            batch.shares[i] = share_of_link(&job, batch.shares[i], batch.a[i].at[HELD] | batch.b[i].at[HELD]);
        for (size_t i = 0; i < count; i++) {
            narrow move[3];
            for (int axis = 0; axis < 3; axis++)
                move[axis] = scaled(batch.spans[i][axis], batch.shares[i], LANE_UNIT);
            shift_points(&batch.a[i], move, false);
            shift_points(&batch.b[i], move, true);
        }
    }
}

/* With edges e1, e2 and e3 from the first corner, six times the volume is D = e1.(e2 x e3). Its gradients g
 * are cross products, and G is the sum of their squares. Each corner moves by -g (D - rest) / max(G, G / 2 +
 * compliance). Only D has to be exact, so the rest is done with short products. */
typedef struct volume_work {
    lane_points corners[4];
    narrow gradients[4][3], lack, step;
} volume_work;

LANE_INLINE narrow rough_cross_part(const narrow a[3], const narrow b[3], int axis)
{
    int j = (axis + 1) % 3, k = (axis + 2) % 3;
    return difference(times(a[j] >> 11, b[k] >> 11), times(a[k] >> 11, b[j] >> 11)) >> 2;
}

LANE_INLINE void measure_volumes(volume_work *work, const tac_block_job *job, const tac_block_row *rows,
                                 size_t lane)
{
    narrow size = load_lanes(rows[TAC_VOLUME_SIZE] + lane), edges[3][3], metres[3];
    for (int i = 0; i < 4; i++)
        fetch_points(&work->corners[i], job->points, rows[i] + lane);
    for (int i = 0; i < 3; i++)
        span_between(metres, edges[i], &work->corners[0], &work->corners[i + 1], sum(size, size),
                     load_lanes(rows[TAC_VOLUME_INVERSE] + lane));
    for (int axis = 0; axis < 3; axis++) {
        narrow first = work->gradients[1][axis] = rounded(cross_part(edges[1], edges[2], axis), LENGTH_BITS);
        narrow second = work->gradients[2][axis] = rough_cross_part(edges[2], edges[0], axis);
        narrow third = work->gradients[3][axis] = rough_cross_part(edges[0], edges[1], axis);
        work->gradients[0][axis] = opposite(sum(first, sum(second, third)));
    }
    work->lack = difference(load_lanes(rows[TAC_VOLUME_REST] + lane),
                            rounded(dot_lanes(edges[0], work->gradients[1]), LENGTH_BITS));
}

LANE_INLINE void size_step(volume_work *work, const tac_block_row *rows, size_t lane)
{
    narrow squares = every(0); /* Q11.20 */
    for (int i = 0; i < 4; i++) {
        narrow own = every(0);
        for (int axis = 0; axis < 3; axis++)
            own = sum(own, times(work->gradients[i][axis] >> 14, work->gradients[i][axis] >> 14));
        squares = sum(squares, ~work->corners[i].at[HELD] & own);
    }
    narrow gain = load_lanes(rows[TAC_VOLUME_GAIN] + lane);
    narrow stiff = scaled(squares, gain, 20 + LENGTH_BITS - GIVE_BITS);
    narrow divisor = larger(stiff, sum(stiff >> 1, load_lanes(rows[TAC_VOLUME_GIVE] + lane)));
    narrow step = scaled(scaled(work->lack, modest_inverse(divisor), GIVE_BITS), gain, LENGTH_BITS);
    work->step = scaled(step, load_lanes(rows[TAC_VOLUME_SIZE] + lane), LENGTH_BITS);
}

/* The first corner takes the opposite of the others' moves as they were rounded, so momentum is exact. */
LANE_INLINE void move_corners(volume_work *work)
{
    narrow total[3] = {every(0), every(0), every(0)}, move[3];
    for (int i = 1; i < 4; i++) {
        for (int axis = 0; axis < 3; axis++) {
            move[axis] = scaled(work->gradients[i][axis], work->step, LENGTH_BITS);
            total[axis] = sum(total[axis], move[axis]);
        }
        shift_points(&work->corners[i], move, false);
    }
    shift_points(&work->corners[0], total, true);
}

static void solve_volumes(void *context, uint32_t begin, uint32_t end)
{
    const tac_block_job job = *(const tac_block_job *)context;
    volume_work batch[ABREAST];
    for (size_t first = (size_t)begin * TAC_BLOCK_LANES, last = (size_t)end * TAC_BLOCK_LANES; first < last;
         first += (size_t)ABREAST * LANES) {
        size_t count = (last - first) / LANES < ABREAST ? (last - first) / LANES : ABREAST;
        for (size_t i = 0, at = first; i < count; i++, at += LANES)
            measure_volumes(&batch[i], &job, job.blocks + at / TAC_BLOCK_LANES * TAC_VOLUME_ROWS,
                            at % TAC_BLOCK_LANES);
        for (size_t i = 0, at = first; i < count; i++, at += LANES)
            size_step(&batch[i], job.blocks + at / TAC_BLOCK_LANES * TAC_VOLUME_ROWS, at % TAC_BLOCK_LANES);
        for (size_t i = 0; i < count; i++)
            move_corners(&batch[i]);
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
