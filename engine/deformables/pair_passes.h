/* The passes of self-collision. */
#pragma once

#include "deformables/lane_points.h"

/* This bounds the work when very many points are pressed together. */
enum { MOST_LOOKS_IN_A_RUN = 64 };

/* Of the way from a place in the order to those from `first` on, in cells squared. Anything far is just far.
 */
LANE_INLINE narrow squares_from(int32_t *const places[3], uint32_t own, uint32_t first)
{
    narrow total = every(0);
    for (int axis = 0; axis < 3; axis++) {
        narrow apart = difference(load_lanes(places[axis] + first), every(places[axis][own]));
        apart = smaller(size_of(apart), every(4 << TAC_BIN_BITS));
        total = sum(total, times(apart, apart));
    }
    return total;
}

LANE_INLINE void search_run(const tac_search_job *job, uint32_t own, uint32_t begin, uint32_t end)
{
    enum { CELL_SQUARED = 1 << 2 * TAC_BIN_BITS };
    static const tac_block_row in_turn = {0, 1, 2, 3, 4, 5, 6, 7};
    tac_touched *found = &job->touched[own];
    end = end < begin + MOST_LOOKS_IN_A_RUN ? end : begin + MOST_LOOKS_IN_A_RUN;
    for (uint32_t first = begin; first < end; first += LANES) {
        narrow touching =
            above(every((int32_t)(end - first)), load_lanes(in_turn)) &
            above(every(CELL_SQUARED), squares_from(job->bins.places, own, first)) &
            above(squares_from(job->at_rest, own, first), every(CELL_SQUARED + CELL_SQUARED / 64));
        for (uint32_t bits = lane_bits(touching); bits != 0 && found->count < TAC_MOST_TOUCHED;
             bits &= bits - 1)
            found->places[found->count++] = first + (uint32_t)__builtin_ctz(bits);
    }
}

/* Each point looks at the later points of its own row of cells, and at four of the eight rows about that. */
static void search_pairs(void *context, uint32_t begin, uint32_t end)
{
    static const int rows[5][2] = {{0, 0}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};
    const tac_search_job job = *(const tac_search_job *)context;
    for (uint32_t own = begin; own < end; own++) {
        const int32_t place[3] = {job.bins.places[0][own], job.bins.places[1][own], job.bins.places[2][own]};
        job.touched[own].count = 0;
        for (int row = 0; row < 5; row++) {
            const tac_bin_runs runs =
                runs_about(&job.bins, bin_near(&job.bins, place, rows[row][0], rows[row][1]));
            for (int half = 0; half < 2; half++)
                search_run(&job, own, row == 0 && runs.begin[half] <= own ? own + 1 : runs.begin[half],
                           runs.end[half]);
        }
    }
}

/* Halves a vector, up to 15 times, until no part is over the limit. It keeps its direction, and needs no
 * division. */
LANE_INLINE void halve_to_fit(narrow vector[3], narrow limit)
{
    narrow size = larger(size_of(vector[0]), larger(size_of(vector[1]), size_of(vector[2])));
    for (int halvings = 8; halvings > 0; halvings /= 2) {
        narrow over = above(size >> (halvings - 1), limit);
        size = choose(over, size >> halvings, size);
        for (int axis = 0; axis < 3; axis++)
            vector[axis] = choose(over, vector[axis] >> halvings, vector[axis]);
    }
}

/* Parts two points along the line on which they lay before the substep, so that one that has gone through is
 * put back on its own side. */
LANE_INLINE void part_pair(narrow moves[3], const narrow now[3], const narrow was[3], narrow friction)
{
    narrow square = square_of(was);
    narrow inverse = modest_inverse_root(square);
    narrow normal[3], slip[3];
    for (int axis = 0; axis < 3; axis++) {
        normal[axis] = scaled(was[axis], inverse, LENGTH_BITS);
        slip[axis] = difference(now[axis], was[axis]);
    }
    narrow closing = opposite(rounded(dot_lanes(normal, slip), LENGTH_BITS));
    narrow overlap = difference(every(WHOLE_LENGTH), scaled(square, inverse, LENGTH_BITS));
    narrow depth = larger(sum(closing, overlap), every(0));
    narrow grip = scaled(depth, friction, LENGTH_BITS);
    for (int axis = 0; axis < 3; axis++)
        slip[axis] = sum(slip[axis], scaled(normal[axis], closing, LENGTH_BITS));
    halve_to_fit(slip, grip);
    for (int axis = 0; axis < 3; axis++)
        moves[axis] = difference(scaled(normal[axis], depth, LENGTH_BITS), slip[axis]);
}

static void solve_pairs(void *context, uint32_t begin, uint32_t end)
{
    const tac_block_job job = *(const tac_block_job *)context;
    narrow limit = every(3 * job.apart), inverse = every(job.inverse_apart);
    EACH_LANE_OF_BLOCKS (block, lane, begin, end) {
        const tac_block_row *rows = job.blocks + block * 2;
        lane_points a, b, a_before, b_before;
        narrow metres[3], now[3], was[3];
        fetch_points(&a, job.points, rows[0] + lane);
        fetch_points(&b, job.points, rows[1] + lane);
        fetch_points(&a_before, job.before, rows[0] + lane);
        fetch_points(&b_before, job.before, rows[1] + lane);
        span_between(metres, now, &a, &b, limit, inverse);
        span_between(metres, was, &a_before, &b_before, limit, inverse);
        part_pair(metres, now, was, every(job.friction));
        for (int axis = 0; axis < 3; axis++)
            metres[axis] = scaled(metres[axis], every(job.apart), LENGTH_BITS + 1);
        shift_points(&a, metres, true);
        shift_points(&b, metres, false);
    }
}
