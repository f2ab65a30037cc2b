#include "fluids/smoke/step.h"

typedef struct side {
    tac_grid_side type;
    const int32_t *crossing; /* the velocity through it, at the index of a ghost beside it */
    int32_t sign;            /* of an outward velocity */
    int32_t inwards;         /* a step of the index */
    tac_block ghosts;
} side;

/* A wall has no friction, and what leaves is taken to go on as it is. */
static void fill_beside(const tac_lattice *lattice, side edge, int32_t *numbers, int32_t outside)
{
    TAC_EACH_CELL (at, edge.ghosts) {
        int32_t ghost = cell_index(lattice, at);
        bool enters = edge.type != TAC_SIDE_WALL && edge.sign * edge.crossing[ghost] <= 0;
        numbers[ghost] = enters ? outside : numbers[ghost + edge.inwards];
    }
}

static void fill_across(const tac_lattice *lattice, side edge, int32_t *speeds, int32_t outside)
{
    TAC_EACH_CELL (at, edge.ghosts) {
        int32_t ghost = cell_index(lattice, at) - (edge.sign > 0 ? edge.inwards : 0);
        int32_t face = ghost + edge.inwards;
        if (edge.type != TAC_SIDE_OPEN)
            speeds[face] = edge.type == TAC_SIDE_INLET ? outside : 0;
        speeds[ghost] = edge.type == TAC_SIDE_OPEN && edge.sign * speeds[face] <= 0 ? outside : speeds[face];
    }
}

void tac_fill_sides(const tac_flow *flow, int32_t *numbers, int face, int32_t outside)
{
    const tac_lattice lattice = flow->grid.lattice;
    tac_block all = inner_block(&lattice);
    for (int axis = 0; axis < lattice.axes; axis++) {
        all.low[axis] = 0;
        all.high[axis]++;
    }
    for (int axis = 0; axis < lattice.axes; axis++) {
        int32_t stride = lattice.stride[axis];
        side edges[2] = {{flow->sides[axis][0], flow->velocity[axis] + stride, -1, stride, all},
                         {flow->sides[axis][1], flow->velocity[axis], 1, -stride, all}};
        edges[0].ghosts.high[axis] = all.low[axis];
        edges[1].ghosts.low[axis] = all.high[axis];
        for (int end = 0; end < 2; end++)
            (axis == face ? fill_across : fill_beside)(&lattice, edges[end], numbers, outside);
    }
}
