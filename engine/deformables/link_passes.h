/* The pass over links. Only a link's length has to be exact, so its direction is kept in 16 bits. */
#pragma once

#include "deformables/lane_points.h"

typedef struct link_work {
    narrow direction[3]; /* the span in Q3.12 units */
    narrow square;       /* of the span, Q7.24 */
    narrow pinned;       /* not 0 where an end is held */
    narrow pull;         /* how far each end moves for each unit of the span, Q7.24 m */
    const int32_t *group;
} link_work;

/* With a part of the span as h + l, its square is h² + 2 h l to within the last bit. */
LANE_INLINE void measure_links(link_work *work, const tac_block_job *job, const int32_t *group)
{
    narrow from[4], span[4], high[3];
    fetch_runs(from, job->points, row_in(group, TAC_LINK_A));
    span_from(span, from, job->points, row_in(group, TAC_LINK_B));
    narrow unit = load_lanes(row_in(group, TAC_LINK_UNIT)), limit = sum(unit, sum(unit, unit));
    for (int axis = 0; axis < 3; axis++) {
        span[axis] =
            times(clamped(span[axis], opposite(limit), limit), load_lanes(row_in(group, TAC_LINK_FACTOR)));
        work->direction[axis] = high[axis] = less_bits(span[axis], 16) & every(0xFFFF);
    }
    work->square = sum(short_dot(high, high), short_dot(high, span) >> 15);
    work->pinned = span[HELD];
    work->group = group;
}

/* 1 - 1 / sqrt(x), the share of its length by which a link is too long. Near 1 it is e / 2 - 3 e² / 8, with e
 * = x - 1. */
LANE_INLINE narrow excess_of(narrow square)
{
    narrow off = difference(square, every(WHOLE_LENGTH));
    narrow far = above(size_of(off), every(WHOLE_LENGTH / 8));
    narrow second = short_times(off >> 7, off >> 7) >> 13;
    narrow excess = difference(off >> 1, sum(second, sum(second, second)));
    return any(far) ? choose(far, difference(every(WHOLE_LENGTH), modest_inverse_root(square)), excess)
                    : excess;
}

LANE_INLINE void size_pulls(link_work *work, const tac_block_job *job)
{
    narrow excess =
        excess_of(scaled(work->square, load_lanes(row_in(work->group, TAC_LINK_INVERSE_SQUARE)), LANE_UNIT));
    narrow gain = choose(above(size_of(work->pinned), every(0)), every(job->gains[1]), every(job->gains[0]));
    narrow share = scaled(excess, gain, LENGTH_BITS + 1); /* Q2.29 */
    if (job->limits_strain) {
        /* Half of 1 - 2 (1 - excess). */
        narrow past = difference(excess, every(WHOLE_LENGTH / 2));
        share = choose(above(past, every(0)), larger(share, times(past, every(32))), share);
    }
    work->pull = scaled(share, load_lanes(row_in(work->group, TAC_LINK_UNIT)), LANE_UNIT - 1);
}

LANE_INLINE void move_ends(const link_work *work, int32_t *points)
{
    const int32_t *a = row_in(work->group, TAC_LINK_A), *b = row_in(work->group, TAC_LINK_B);
    narrow move[4];
    move_along(move, work->direction, work->pull);
    if (any(work->pinned)) {
        const narrow kept[4] = {move[0], move[1], move[2], move[3]};
        shift_runs_unless_held(points, a, kept, false);
        shift_runs_unless_held(points, b, kept, true);
    } else {
        shift_runs(points, a, move, false);
        shift_runs(points, b, move, true);
    }
}

static void solve_links(void *context, uint32_t begin, uint32_t end)
{
    const tac_block_job job = *(const tac_block_job *)context;
    link_work batch[ABREAST];
    for (size_t lane = (size_t)begin * TAC_BLOCK_LANES, last = end_of_groups(&job, TAC_LINK_ROWS, end);
         lane < last;) {
        link_work *past = batch;
        for (; past < batch + ABREAST && lane < last; lane += LANES)
            measure_links(past++, &job, group_at(&job, TAC_LINK_ROWS, lane));
        for (link_work *work = batch; work < past; work++)
            size_pulls(work, &job);
        for (const link_work *work = batch; work < past; work++)
            move_ends(work, job.points);
    }
}
