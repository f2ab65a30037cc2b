/* What the passes over a grid are written with. */
#pragma once

#include "fluids/kernel.h"
#include "lanes/lanes.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and a type */

/* Begins a task whose body is compiled once for 2D and once for 3D. It has `job`, `first`, `end` and `axes`.
 * `lattice` is the path from the job to its lattice. */
#define GRID_PASS(name, type, lattice)                                                   \
    LANE_INLINE void name##_in(const type *job, uint32_t first, uint32_t end, int axes); \
    static void name(void *given, uint32_t first, uint32_t end)                          \
    {                                                                                    \
        const type *job = given;                                                         \
        if (job->lattice.axes == 2)                                                      \
            name##_in(job, first, end, 2);                                               \
        else                                                                             \
            name##_in(job, first, end, 3);                                               \
    }                                                                                    \
    LANE_INLINE void name##_in(const type *job, uint32_t first, uint32_t end, int axes)

/* Through the rows from `first` to `end`. */
#define GRID_EACH_LANES(i, lattice)                                \
    for (ptrdiff_t i = (ptrdiff_t)first * (lattice).stride[1],     \
                   i##_end = (ptrdiff_t)end * (lattice).stride[1]; \
         i < i##_end; i += LANES)

#define GRID_EACH_AXIS(axis) _Pragma("GCC unroll 3") for (int axis = 0; axis < axes; axis++)

/* NOLINTEND(bugprone-macro-parentheses) */

LANE_INLINE narrow grid_positive(narrow a)
{
    return above(a, every(0));
}

LANE_INLINE narrow grid_equal(narrow a, int32_t value)
{
    return ~(above(a, every(value)) | above(every(value), a));
}

LANE_INLINE narrow grid_within(narrow a, int32_t limit)
{
    return clamped(a, every(-limit), every(limit));
}

/* The mean of up to six numbers from their sum, or 0 of none. */
LANE_INLINE narrow grid_mean(narrow total, narrow count)
{
    narrow share = every(0);
    for (int32_t n = 1; n <= 6; n++)
        share = choose(above(count, every(n - 1)), every((1 << LANE_UNIT) / n), share);
    return scaled(total, share, LANE_UNIT);
}

/* The places of consecutive numbers, in the indices of their own array. */
LANE_INLINE void grid_places(const tac_lattice *lattice, uint32_t row, int32_t column, narrow places[3])
{
    static const int32_t ramp[TAC_MOST_LANES] = {0, 1, 2, 3, 4, 5, 6, 7};
    places[0] = times(sum(every(column), load_lanes(ramp)), every(TAC_CELL));
    places[1] = every((int32_t)(row % lattice->lines) * TAC_CELL);
    places[2] = every((int32_t)(row / lattice->lines) * TAC_CELL);
}

typedef struct grid_sample {
    narrow value, low, high; /* the least and the most of the numbers that it lies between */
} grid_sample;

LANE_INLINE grid_sample grid_between(grid_sample a, grid_sample b, narrow share)
{
    return (grid_sample){sum(a.value, scaled(difference(b.value, a.value), share, TAC_FLOW_BITS)),
                         smaller(a.low, b.low), larger(a.high, b.high)};
}

LANE_INLINE grid_sample grid_along_row(const int32_t *numbers, const narrow *index, narrow share)
{
    narrow run[4];
    load_four(run, numbers, sizeof *numbers, index, 0);
    return grid_between((grid_sample){run[0], run[0], run[0]}, (grid_sample){run[1], run[1], run[1]}, share);
}

LANE_INLINE grid_sample grid_across_layer(const int32_t *numbers, int32_t width, const narrow *index,
                                          const narrow shares[3])
{
    return grid_between(grid_along_row(numbers, index, shares[0]),
                        grid_along_row(numbers + width, index, shares[0]), shares[1]);
}

/* Interpolates an array of faces or centres at any places, given in its own indices. */
LANE_INLINE grid_sample grid_sample_at(const tac_lattice *lattice, const int32_t *numbers, int face,
                                       const narrow places[3], int axes)
{
    narrow index = every(0);
    narrow shares[3] = {index, index, index};
    GRID_EACH_AXIS (axis) {
        int32_t last = (lattice->cells[axis] + 1 + (axis == face)) * TAC_CELL - 1;
        narrow place = clamped(places[axis], every(0), every(last));
        narrow whole = place >> TAC_FLOW_BITS;
        shares[axis] = place & every(TAC_CELL - 1);
        index = sum(index, axis == 0 ? whole : times(whole, every(lattice->stride[axis])));
    }
    grid_sample nearer = grid_across_layer(numbers, lattice->stride[1], &index, shares);
    if (axes == 2)
        return nearer;
    return grid_between(nearer,
                        grid_across_layer(numbers + lattice->stride[2], lattice->stride[1], &index, shares),
                        shares[2]);
}
