/* What the passes over particles share. */
#pragma once

#include "lanes/lanes.h"
#include "particles/kernel.h"

LANE_INLINE narrow grain_size(const narrow vector[3])
{
    return larger(size_of(vector[0]), larger(size_of(vector[1]), size_of(vector[2])));
}

/* Gives the unit vector in Q1.30, and returns the length. `filling` brings that to between 2^28 and 2^30.
 * Zero gives zero. */
LANE_INLINE narrow grain_direction(const narrow vector[3], narrow filling, narrow unit[3])
{
    narrow filled[3];
    for (int axis = 0; axis < 3; axis++)
        filled[axis] = times(vector[axis], filling);
    narrow square = rounded(dot_lanes(filled, filled), 30);
    narrow small = above(every(1 << 28), square);
    narrow inverse = inverse_root(choose(small, times(square, every(4)), square));
    for (int axis = 0; axis < 3; axis++)
        unit[axis] = scaled(sum(filled[axis], filled[axis] & small), inverse, 29);
    return rounded(dot_lanes(unit, vector), LANE_UNIT);
}

LANE_INLINE narrow grain_speed_limited(narrow velocity)
{
    return clamped(velocity, every(-TAC_GRAIN_TOP_SPEED), every(TAC_GRAIN_TOP_SPEED));
}
