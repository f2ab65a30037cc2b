/* The passes that tell, from how crowded the points are, where a liquid's surface is and how far it has
 * drifted. They take a tac_tank. */
#pragma once

#include "fluids/grid/face_kernel.h"
#include "fluids/liquid/step.h"

/* A point's weight falls evenly to nothing a cell away. This is the share of it that lies behind a flat
 * surface, for a middle that is outside. The eighth of it that is behind a wall too does not count. */
LANE_INLINE narrow liquid_share_in_solid(const tac_flow *flow, const int32_t *depths, ptrdiff_t i, int axes)
{
    narrow depth = load_lanes(depths + i);
    narrow overlap = clamped(sum(depth, every(TAC_ALL - TAC_DEPTH_BAND)), every(0), every(TAC_ALL));
    if (!any(grid_positive(overlap)))
        return every(0);
    narrow behind_wall = every(0);
    GRID_EACH_AXIS (axis)
        for (int sign = -1; sign <= 1; sign += 2) {
            ptrdiff_t next = i + sign * flow->grid.lattice.stride[axis];
            behind_wall |= ~grid_is_inside(flow, next) &
                           above(difference(load_lanes(depths + next), depth), every(TAC_ALL * 3 / 4));
        }
    narrow share = times(overlap, overlap) >> (TAC_SHARE_BITS + 1);
    return larger(difference(share, behind_wall & every(TAC_ALL / 8)), every(0));
}

LANE_INLINE narrow liquid_room(const tac_flow *flow, ptrdiff_t i, int axes)
{
    return difference(every(TAC_ALL), sum(liquid_share_in_solid(flow, flow->still_depth, i, axes),
                                          liquid_share_in_solid(flow, flow->moving_depth, i, axes)));
}

/* Room counts as at least a quarter. */
GRID_PASS(liquid_find_fill, tac_tank, flow.grid.lattice)
{
    GRID_EACH_LANES (i, job->flow.grid.lattice) {
        narrow fill = load_lanes(job->crowding + i) & grid_is_clear(&job->flow, i);
        narrow room = any(grid_positive(fill)) ? liquid_room(&job->flow, i, axes) : every(TAC_ALL);
        if (any(above(every(TAC_ALL), room)))
            fill = scaled(fill, reciprocal(room, TAC_SHARE_BITS - 2), LANE_UNIT - 2);
        store_lanes(job->fill + i, fill);
    }
}

/* The surface is where cells are half full. A buried cell is as full as the clear ones beside it. */
GRID_PASS(liquid_find_level, tac_tank, flow.grid.lattice)
{
    const tac_flow *flow = &job->flow;
    GRID_EACH_LANES (i, flow->grid.lattice) {
        narrow fill = load_lanes(job->fill + i);
        narrow buried = grid_is_inside(flow, i) & ~grid_is_clear(flow, i);
        if (any(buried)) {
            narrow total = every(0);
            narrow count = every(0);
            GRID_EACH_AXIS (axis) {
                int32_t next = flow->grid.lattice.stride[axis];
                total = sum(total, sum(load_lanes(job->fill + i - next), load_lanes(job->fill + i + next)));
                count = difference(count, sum(grid_is_clear(flow, i - next), grid_is_clear(flow, i + next)));
            }
            fill = choose(buried, grid_mean(total, count), fill);
        }
        store_lanes(flow->level + i, difference(smaller(fill, every(TAC_ALL)), every(TAC_ALL / 2)));
    }
}

/* A cell at the surface is partly air, so it is never too thin. */
GRID_PASS(liquid_find_excess, tac_tank, flow.grid.lattice)
{
    const tac_flow *flow = &job->flow;
    GRID_EACH_LANES (i, flow->grid.lattice) {
        narrow thinnest = every(-TAC_ALL / 2) & ~grid_positive(load_lanes(flow->pressure.tiers[0].leak + i));
        narrow excess =
            clamped(difference(load_lanes(job->fill + i), every(TAC_ALL)), thinnest, every(TAC_ALL));
        excess = scaled(excess, every(job->correction), TAC_SHARE_BITS + TAC_GAIN_BITS - TAC_FLOW_BITS);
        store_lanes(job->excess + i, excess & grid_is_clear(flow, i));
    }
    (void)axes;
}
