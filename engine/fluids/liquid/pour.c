/* An inflow pours from endless rows of sites that move at its velocity. A site gets a point as it comes in,
 * so the flow is the speed times the area, however short the substep. */
#include "fluids/liquid/step.h"

static bool is_in_stream(const tac_lattice *lattice, const tac_inflow *inflow, const int32_t place[3])
{
    for (int axis = 0; axis < lattice->axes; axis++)
        if (place[axis] < TAC_FIRST_PLACE || place[axis] > last_place(lattice, axis))
            return false;
    return inflow_holds(inflow, place);
}

static void hold_points(const tac_points *points, const tac_inflow *inflow)
{
    for (uint32_t i = 0; i < points->count; i++) {
        int32_t place[3];
        place_of_point(points, i, place);
        if (inflow_holds(inflow, place))
            for (int axis = 0; axis < points->axes; axis++)
                points->velocity[axis][i] = inflow->flow[axis];
    }
}

void tac_pour(tac_tank *tank, const tac_inflow_state *state, uint32_t index)
{
    const tac_flow *flow = &tank->flow;
    const tac_lattice *lattice = &flow->grid.lattice;
    const tac_inflow inflow = tac_inflow_on(&flow->grid, state);
    hold_points(&tank->points, &inflow);

    tac_block sites = {{0, 0, 0}, {0, 0, 0}};
    int32_t offset[3] = {0, 0, 0};
    int32_t move[3] = {0, 0, 0};
    for (int axis = 0; axis < lattice->axes; axis++) {
        int64_t before = (int64_t)inflow.flow[axis] * index / flow->substeps;
        int64_t after = (int64_t)inflow.flow[axis] * (index + 1) / flow->substeps;
        uint64_t travelled = (uint64_t)inflow.flow[axis] * flow->world->state.tick + (uint64_t)after;
        offset[axis] = (int32_t)((travelled + TAC_POINT_RADIUS) % TAC_POINT_GAP);
        move[axis] = (int32_t)(after - before);
        sites.low[axis] = 2 * inflow.block.low[axis];
        sites.high[axis] = 2 * inflow.block.high[axis] + 1;
    }
    TAC_EACH_CELL (site, sites) {
        int32_t place[3];
        int32_t earlier[3];
        for (int axis = 0; axis < 3; axis++) {
            place[axis] = site[axis] * TAC_POINT_GAP + offset[axis];
            earlier[axis] = place[axis] - move[axis];
        }
        if (tank->points.count == tank->points.room)
            return;
        if (is_in_stream(lattice, &inflow, place) && !is_in_stream(lattice, &inflow, earlier) &&
            depth_near(flow, place) < TAC_DEPTH_BAND)
            tac_add_point(&tank->points, place, inflow.flow);
    }
}
