/* A gap that opens between a body and another solid has no points at first. Taken for air, it would suck the
 * body back. So one that only liquid can reach counts as thin liquid, which draws points in. */
#include "fluids/liquid/step.h"

enum { WIDEST_GAP = 2, THIN_FILL = TAC_ALL * 5 / 8 };

static bool is_clear(const tac_flow *flow, int32_t cell)
{
    return flow->kinds[cell] == TAC_INSIDE_CELL &&
           most(flow->still_depth[cell], flow->moving_depth[cell]) < TAC_DEPTH_BAND;
}

static bool is_in_gap(const tac_flow *flow, int32_t cell, int32_t across)
{
    int width = 1;
    for (int32_t step = -across; step <= across; step += 2 * across)
        for (int32_t next = cell + step; width <= WIDEST_GAP && is_clear(flow, next); next += step)
            width++;
    return width <= WIDEST_GAP;
}

/* Looks along the gap each way, to its mouths. */
static bool is_flooded(const tac_tank *tank, int32_t cell, int across)
{
    const tac_flow *flow = &tank->flow;
    const int32_t *stride = flow->grid.lattice.stride;
    bool flooded = false;
    for (int way = 0; way < 2 * flow->grid.lattice.axes; way++) {
        int32_t step = way % 2 ? stride[way / 2] : -stride[way / 2];
        int32_t mouth = cell;
        while (way / 2 != across && is_clear(flow, mouth) && is_in_gap(flow, mouth, stride[across]))
            mouth += step;
        if (mouth == cell || (!is_clear(flow, mouth) && flow->kinds[mouth] != TAC_OPEN_CELL))
            continue;
        if (tank->fill[mouth] <= TAC_ALL / 2)
            return false;
        flooded = true;
    }
    return flooded;
}

void tac_flood_gaps(tac_tank *tank)
{
    const tac_flow *flow = &tank->flow;
    const tac_lattice *lattice = &flow->grid.lattice;
    for (int32_t cell = 0; flow->patch_count > 0 && cell < (int32_t)lattice->count; cell++) {
        if (flow->moving_depth[cell] == 0 || tank->fill[cell] >= THIN_FILL || !is_clear(flow, cell))
            continue;
        for (int axis = 0; axis < lattice->axes; axis++)
            if (is_in_gap(flow, cell, lattice->stride[axis]) && is_flooded(tank, cell, axis))
                tank->fill[cell] = THIN_FILL;
    }
}
