/* Points in the lanes, and the arithmetic that the passes share. Sums wrap, so even a state from a hostile
 * file gives the same bits everywhere. */
#pragma once

#include "deformables/deformable.h"
#include "deformables/kernel.h"
#include "lanes/quads.h"

enum {
    LENGTH_BITS = TAC_LENGTH_BITS,
    WHOLE_LENGTH = 1 << LENGTH_BITS,
    INVERSE_BITS = 20,
    GIVE_BITS = 14,
    HELD = 3
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `block` and `lane` are being declared */
#define EACH_LANE_OF_BLOCKS(block, lane, begin, end)         \
    for (size_t block = (begin); (block) < (end); (block)++) \
        for (int lane = 0; (lane) < TAC_BLOCK_LANES; (lane) += LANES)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Points in the lanes, and where they came from. */
typedef struct lane_points {
    narrow at[4];
    void *places[LANES];
} lane_points;

LANE_INLINE void fetch_points(lane_points *found, const int32_t *points, const int32_t *offsets)
{
    locate_quads(found->places, points, offsets);
    gather_four(found->at, (const void *const *)found->places, 0);
}

LANE_INLINE narrow is_free(const lane_points *found)
{
    return ~(found->at[HELD] >> 31);
}

/* Those that are held stay. */
LANE_INLINE void shift_points(lane_points *moved, const narrow by[3], bool backwards)
{
    for (int axis = 0; axis < 3; axis++) {
        narrow shift = is_free(moved) & by[axis];
        moved->at[axis] = backwards ? difference(moved->at[axis], shift) : sum(moved->at[axis], shift);
    }
    scatter_four(moved->places, 0, moved->at);
}

/* As shift_runs. Few constraints are at a pin, so this is kept out of the way of the rest. */
static __attribute__((noinline)) void shift_runs_unless_held(int32_t *points, const int32_t *offsets,
                                                             const narrow by[4], bool backwards)
{
    lane_points moved;
    narrow fields[4];
    transpose(fields, by);
    fetch_points(&moved, points, offsets);
    shift_points(&moved, fields, backwards);
}

/* As runs: a direction in Q3.12, times a length of under 64 m. */
LANE_INLINE void move_along(narrow runs[4], const narrow direction[3], narrow length)
{
    narrow move[4] = {[HELD] = every(0)};
    for (int axis = 0; axis < 3; axis++)
        move[axis] = sum(times(short_times(direction[axis], length >> 15), every(8)),
                         less_bits(short_times(direction[axis], length & every(0x7FFF)), 12));
    transpose(runs, move);
}

/* ---- Batches ---- */

/* A constraint's arithmetic is one long chain. So a few groups of lanes are taken through each stage
 * together, and the processor has others to work on while it waits. They are of one colour. */
enum { ABREAST = 4 };

/* Where a group's first row starts. Each next row is TAC_BLOCK_LANES farther. */
LANE_INLINE const int32_t *group_at(const tac_block_job *job, size_t row_count, size_t lane)
{
    return job->blocks[lane / TAC_BLOCK_LANES * row_count] + lane % TAC_BLOCK_LANES;
}

LANE_INLINE const int32_t *row_in(const int32_t *group, size_t row)
{
    return group + row * TAC_BLOCK_LANES;
}

/* Past the last group before block `end` that has a constraint. No block is empty. */
LANE_INLINE size_t end_of_groups(const tac_block_job *job, size_t row_count, uint32_t end)
{
    if (end == 0)
        return 0;
    const tac_block_row *rows = job->blocks + (end - 1) * row_count;
    size_t lanes = TAC_BLOCK_LANES;
    while (lanes > LANES && rows[0][lanes - LANES] == rows[1][lanes - LANES])
        lanes -= LANES;
    return (end - 1) * (size_t)TAC_BLOCK_LANES + lanes;
}

/* ---- Lengths ---- */

/* From one point to another, held to a limit on each axis, in metres and in units of a length. */
LANE_INLINE void span_between(narrow metres[3], narrow units[3], const lane_points *from,
                              const lane_points *to, narrow limit, narrow inverse)
{
    for (int axis = 0; axis < 3; axis++) {
        metres[axis] = clamped(difference(to->at[axis], from->at[axis]), opposite(limit), limit);
        units[axis] = scaled(metres[axis], inverse, INVERSE_BITS);
    }
}

/* 1 / sqrt(x) in Q7.24, for an x of 0 to 27. It is never too large, is within 1% from 0.15 on, and is exact
 * to the fourth order about 1. The first guess is the highest of four tangents, whose slopes are powers of
 * two. */
LANE_INLINE narrow modest_inverse_root(narrow x)
{
    narrow twice = sum(x, x);
    narrow guess = larger(larger(difference(every(3 * WHOLE_LENGTH), sum(twice, twice)),
                                 difference(every(3 * WHOLE_LENGTH / 2), x >> 1)),
                          larger(difference(every(3 * WHOLE_LENGTH / 4), x >> 4),
                                 difference(every(3 * WHOLE_LENGTH / 8), x >> 7)));
    narrow excess =
        difference(every(WHOLE_LENGTH), scaled(scaled(x, guess, LENGTH_BITS), guess, LENGTH_BITS));
    return sum(guess, scaled(guess, excess, LENGTH_BITS + 1));
}

/* 1 / x in Q17.14, likewise from tangents, for an x of 0 or more. */
LANE_INLINE narrow modest_inverse(narrow x)
{
    x = smaller(x, every(512 << GIVE_BITS));
    narrow guess = difference(every(8 << GIVE_BITS), times(x, every(16)));
    for (int halvings = 0; halvings <= 8; halvings += 2)
        guess = larger(guess, difference(every(2 << GIVE_BITS >> halvings), x >> 2 * halvings));
    return guess;
}

LANE_INLINE narrow square_of(const narrow units[3])
{
    return rounded(dot_lanes(units, units), LENGTH_BITS);
}
