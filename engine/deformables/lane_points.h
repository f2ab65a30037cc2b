/* Points in the lanes, and the arithmetic that the passes share. Sums wrap, so even a state from a hostile
 * file gives the same bits everywhere. */
#pragma once

#include "deformables/deformable.h"
#include "deformables/kernel.h"
#include "lanes/lanes.h"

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

LANE_INLINE void fetch_points(lane_points *found, const int32_t *points, const int32_t *indices)
{
    for (int lane = 0; lane < LANES; lane++)
        found->places[lane] = (void *)(points + 4 * (size_t)(uint32_t)indices[lane]);
    gather_four(found->at, (const void *const *)found->places, 0);
}

LANE_INLINE void shift_points(lane_points *moved, const narrow by[3], bool backwards)
{
    for (int axis = 0; axis < 3; axis++) {
        narrow shift = ~moved->at[HELD] & by[axis];
        moved->at[axis] = backwards ? difference(moved->at[axis], shift) : sum(moved->at[axis], shift);
    }
    scatter_four(moved->places, 0, moved->at);
}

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
