/* The pass over tetrahedra. With edges e1, e2 and e3 from the first corner, six times the volume is D =
 * e1.(e2 x e3). Its gradients g are cross products, and G is the sum of their squares. Each corner moves by
 * -g (D - rest) / max(G, G / 2 + compliance).
 *
 * Only D has to be exact. Each edge is split into 16 high bits and 16 low, and D is that of the high parts
 * plus the gradients times the low parts. What this leaves out is below its last bit. */
#pragma once

#include "deformables/lane_points.h"

typedef struct volume_work {
    narrow gradients[3][3]; /* at the last three corners, Q3.12 */
    narrow lack;            /* Q6.25 */
    narrow pinned;          /* not 0 where a corner is held */
    narrow step;            /* Q7.24 m */
    const int32_t *group;
} volume_work;

/* In Q2.29 units, and their upper halves. They are held to just under 2, so that a gradient is under 8. */
LANE_INLINE void measure_edges(volume_work *work, const int32_t *points, narrow edges[3][3],
                               narrow highs[3][3])
{
    narrow first[4], span[4], unit = load_lanes(row_in(work->group, TAC_VOLUME_UNIT));
    narrow limit = difference(sum(unit, unit), unit >> 6), pinned = every(0);
    fetch_runs(first, points, row_in(work->group, 0));
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        span_from(span, first, points, row_in(work->group, i + 1));
        pinned |= span[HELD];
        for (int axis = 0; axis < 3; axis++) {
            edges[i][axis] = times(clamped(span[axis], opposite(limit), limit),
                                   load_lanes(row_in(work->group, TAC_VOLUME_FACTOR)));
            highs[i][axis] = less_bits(edges[i][axis], 16) & every(0xFFFF);
        }
    }
    work->pinned = pinned;
}

LANE_INLINE void measure_volumes(volume_work *work, const int32_t *points, const int32_t *group)
{
    narrow edges[3][3], highs[3][3], gradient[3], dropped[3];
    narrow volume = every(0), of_lows = every(0);
    work->group = group;
    measure_edges(work, points, edges, highs);
    UNROLLED
    for (int i = 0; i < 3; i++) {
        const narrow *a = highs[(i + 1) % 3], *b = highs[(i + 2) % 3];
        UNROLLED
        for (int axis = 0; axis < 3; axis++) {
            int j = (axis + 1) % 3, k = (axis + 2) % 3;
            narrow exact = difference(short_times(a[j], b[k]), short_times(a[k], b[j]));
            narrow rough = less_bits(exact, 14);
            work->gradients[i][axis] = gradient[axis] = rough & every(0xFFFF);
            dropped[axis] = difference(exact, times(rough, every(1 << 14)));
        }
        of_lows = sum(of_lows, short_dot(gradient, edges[i]));
        if (i == 0)
            volume = sum(short_dot(highs[0], gradient), less_bits(short_dot(highs[0], dropped), 14));
    }
    work->lack = difference(load_lanes(row_in(group, TAC_VOLUME_REST)), sum(volume, less_bits(of_lows, 16)));
}

/* G, in Q11.20, over the corners that can move. */
LANE_INLINE narrow squares_of_gradients(const volume_work *work, const int32_t *points)
{
    narrow first[3], squares[4];
    for (int axis = 0; axis < 3; axis++) {
        narrow quarter = every(1 << 14);
        first[axis] = sum(sum(dot_halves(work->gradients[0][axis], quarter),
                              dot_halves(work->gradients[1][axis], quarter)),
                          dot_halves(work->gradients[2][axis], quarter)) >>
                      16;
    }
    squares[0] = short_dot(first, first);
    for (int i = 0; i < 3; i++) {
        const narrow *own = work->gradients[i];
        squares[i + 1] =
            sum(sum(dot_halves(own[0], own[0]), dot_halves(own[1], own[1])), dot_halves(own[2], own[2])) >> 4;
    }
    if (!any(work->pinned))
        return sum(sum(squares[0], squares[1]), sum(squares[2], squares[3]));
    narrow total = every(0);
    for (size_t i = 0; i < 4; i++) {
        lane_points corner;
        fetch_points(&corner, points, row_in(work->group, i));
        total = sum(total, is_free(&corner) & squares[i]);
    }
    return total;
}

LANE_INLINE void size_steps(volume_work *work, const int32_t *points)
{
    narrow gain = load_lanes(row_in(work->group, TAC_VOLUME_GAIN));
    narrow stiff = scaled(squares_of_gradients(work, points), gain, 20 + LENGTH_BITS - GIVE_BITS);
    narrow divisor = larger(stiff, sum(stiff >> 1, load_lanes(row_in(work->group, TAC_VOLUME_GIVE))));
    narrow step = scaled(scaled(work->lack, modest_inverse(divisor), GIVE_BITS + 1), gain, LENGTH_BITS);
    work->step = scaled(step, load_lanes(row_in(work->group, TAC_VOLUME_UNIT)), LENGTH_BITS);
}

LANE_INLINE void shift_corner(const volume_work *work, int32_t *points, size_t corner, const narrow by[4],
                              bool pinned)
{
    if (pinned) {
        const narrow kept[4] = {by[0], by[1], by[2], by[3]};
        shift_runs_unless_held(points, row_in(work->group, corner), kept, corner == 0);
    } else {
        shift_runs(points, row_in(work->group, corner), by, corner == 0);
    }
}

/* The first corner takes the opposite of the others' moves as they were rounded, so momentum is exact. */
LANE_INLINE void move_corners(const volume_work *work, int32_t *points, bool pinned)
{
    narrow total[4] = {every(0), every(0), every(0), every(0)}, move[4], step = work->step;
    UNROLLED
    for (size_t i = 0; i < 3; i++) {
        move_along(move, work->gradients[i], step);
        for (int run = 0; run < 4; run++)
            total[run] = sum(total[run], move[run]);
        shift_corner(work, points, i + 1, move, pinned);
    }
    shift_corner(work, points, 0, total, pinned);
}

static void solve_volumes(void *context, uint32_t begin, uint32_t end)
{
    const tac_block_job job = *(const tac_block_job *)context;
    volume_work batch[ABREAST];
    for (size_t lane = (size_t)begin * TAC_BLOCK_LANES, last = end_of_groups(&job, TAC_VOLUME_ROWS, end);
         lane < last;) {
        volume_work *past = batch;
        for (; past < batch + ABREAST && lane < last; lane += LANES)
            measure_volumes(past++, job.points, group_at(&job, TAC_VOLUME_ROWS, lane));
        for (volume_work *work = batch; work < past; work++)
            size_steps(work, job.points);
        for (const volume_work *work = batch; work < past; work++)
            if (any(work->pinned))
                move_corners(work, job.points, true);
            else
                move_corners(work, job.points, false);
    }
}
