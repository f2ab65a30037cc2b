/* The passes between a grid's faces and its equations. */
#pragma once

#include "fluids/grid/stencil.h"

/* A face that is less open is shut, and a surface is no nearer to a cell's middle than this share of a cell.
 * Both keep the equations well conditioned. */
enum { GRID_NARROWEST = TAC_ALL / 32, GRID_NEAREST_SURFACE_BITS = 5 };

static int32_t grid_largest(const int32_t *numbers, uint32_t count)
{
    narrow sizes = every(0);
    for (uint32_t i = 0; i < count; i += LANES)
        sizes = larger(sizes, size_of(load_lanes(numbers + i)));
    int64_t found = 0;
    for (int lane = 0; lane < LANES; lane++)
        found = most(found, lane_of(&sizes, lane));
    return (int32_t)found;
}

LANE_INLINE narrow grid_is_inside(const tac_flow *flow, ptrdiff_t i)
{
    return grid_equal(load_lanes(flow->kinds + i), TAC_INSIDE_CELL);
}

/* Inside the grid, with its middle in no solid. */
LANE_INLINE narrow grid_is_clear(const tac_flow *flow, ptrdiff_t i)
{
    narrow depth = larger(load_lanes(flow->still_depth + i), load_lanes(flow->moving_depth + i));
    return grid_is_inside(flow, i) & above(every(TAC_DEPTH_BAND), depth);
}

GRID_PASS(grid_mark_dead, tac_flow, grid.lattice)
{
    const tac_lattice lattice = job->grid.lattice;
    GRID_EACH_LANES (i, lattice) {
        narrow dead = grid_is_inside(job, i) & ~grid_is_clear(job, i);
        if (any(dead)) {
            GRID_EACH_AXIS (axis)
                dead &= ~(grid_is_clear(job, i - lattice.stride[axis]) |
                          grid_is_clear(job, i + lattice.stride[axis]));
        }
        store_lanes(job->dead + i, dead);
    }
}

/* The share of a cell's volume about a face that is solid, were the surface flat and square to an axis. */
LANE_INLINE narrow grid_cover(const int32_t *depths, ptrdiff_t before, ptrdiff_t after)
{
    narrow depth = sum(load_lanes(depths + before), load_lanes(depths + after)) >> 1;
    return clamped(sum(depth, every(TAC_ALL / 2 - TAC_DEPTH_BAND)), every(0), every(TAC_ALL));
}

GRID_PASS(grid_open_faces, tac_flow, grid.lattice)
{
    const tac_lattice lattice = job->grid.lattice;
    GRID_EACH_LANES (i, lattice) {
        GRID_EACH_AXIS (axis) {
            ptrdiff_t before = i - lattice.stride[axis];
            narrow is_real =
                (grid_is_inside(job, i) | grid_is_inside(job, before)) &
                grid_positive(smaller(load_lanes(job->kinds + i), load_lanes(job->kinds + before)));
            narrow still = grid_cover(job->still_depth, before, i);
            narrow left = difference(every(TAC_ALL), still);
            narrow moving = smaller(grid_cover(job->moving_depth, before, i), left);
            narrow open = difference(left, moving);
            narrow shut = load_lanes(job->dead + i) | load_lanes(job->dead + before) |
                          above(every(GRID_NARROWEST), open);
            store_lanes(job->open[axis] + i, is_real & ~shut & open);
            store_lanes(job->moving[axis] + i, is_real & choose(shut & above(moving, still), left, moving));
        }
    }
}

/* Pressure falls to 0 where the level does, so it is steeper across a surface than its difference says. */
LANE_INLINE narrow grid_surface_gain(narrow wetter, narrow drier)
{
    narrow drop = difference(wetter, drier);
    narrow depth = larger(wetter, drop >> GRID_NEAREST_SURFACE_BITS);
    return scaled(drop, reciprocal(depth, 0), LANE_UNIT - TAC_SHARE_BITS);
}

GRID_PASS(grid_weigh_faces, tac_flow, grid.lattice)
{
    const tac_lattice lattice = job->grid.lattice;
    GRID_EACH_LANES (i, lattice) {
        GRID_EACH_AXIS (axis) {
            ptrdiff_t before = i - lattice.stride[axis];
            narrow wetter = larger(load_lanes(job->level + i), load_lanes(job->level + before));
            narrow drier = smaller(load_lanes(job->level + i), load_lanes(job->level + before));
            narrow kind = larger(load_lanes(job->kinds + i), load_lanes(job->kinds + before));
            narrow open = load_lanes(job->open[axis] + i);
            narrow feels = grid_positive(open) & grid_positive(wetter) & above(every(TAC_INLET_CELL), kind);
            narrow at_surface = feels & ~grid_positive(drier);
            narrow gain = feels & every(TAC_ALL);
            if (any(at_surface))
                gain = choose(at_surface, grid_surface_gain(wetter, drier), gain);
            store_lanes(job->gains[axis] + i, gain);
            store_lanes(job->pressure.tiers[0].links[axis] + i, feels & ~at_surface & open);
        }
    }
}

LANE_INLINE narrow grid_leak_through(const tac_flow *flow, int axis, ptrdiff_t face)
{
    narrow passed = times(load_lanes(flow->open[axis] + face), load_lanes(flow->gains[axis] + face));
    return difference(passed >> TAC_SHARE_BITS, load_lanes(flow->pressure.tiers[0].links[axis] + face));
}

GRID_PASS(grid_find_leaks, tac_flow, grid.lattice)
{
    const tac_lattice lattice = job->grid.lattice;
    GRID_EACH_LANES (i, lattice) {
        narrow leak = every(0);
        GRID_EACH_AXIS (axis)
            leak = sum(leak, sum(grid_leak_through(job, axis, i),
                                 grid_leak_through(job, axis, i + lattice.stride[axis])));
        store_lanes(job->pressure.tiers[0].leak + i, leak & grid_positive(load_lanes(job->level + i)));
    }
}

GRID_PASS(grid_measure_outflow, tac_face_job, flow->grid.lattice)
{
    const tac_flow *flow = job->flow;
    const tac_tier *tier = &flow->pressure.tiers[0];
    GRID_EACH_LANES (i, tier->lattice) {
        wide wanted = product(job->swell ? load_lanes(job->swell + i) : every(0), every(TAC_ALL));
        for (int axis = 0; job->faces && axis < axes; axis++) {
            const int32_t *open = flow->open[axis] + i;
            const int32_t *speeds = job->faces[axis] + i;
            int32_t next = tier->lattice.stride[axis];
            wanted = plus(wanted, minus(product(load_lanes(open), load_lanes(speeds)),
                                        product(load_lanes(open + next), load_lanes(speeds + next))));
        }
        store_lanes(tier->wanted + i, rounded(wanted, TAC_SHARE_BITS + job->shift) &
                                          grid_positive(load_lanes(tier->diagonal + i)));
    }
}

GRID_PASS(grid_apply_pressure, tac_face_job, flow->grid.lattice)
{
    const tac_flow *flow = job->flow;
    const tac_lattice lattice = flow->grid.lattice;
    GRID_EACH_LANES (i, lattice) {
        const int32_t *values = flow->pressure.values + i;
        GRID_EACH_AXIS (axis) {
            narrow drop =
                grid_within(difference(load_lanes(values - lattice.stride[axis]), load_lanes(values)),
                            2 * TAC_TOP_FLOW >> job->shift);
            narrow change = scaled(times(drop, every(1 << job->shift)), load_lanes(flow->gains[axis] + i),
                                   TAC_SHARE_BITS);
            store_lanes(job->faces[axis] + i,
                        grid_within(sum(load_lanes(job->faces[axis] + i), change), job->limit));
        }
    }
}
