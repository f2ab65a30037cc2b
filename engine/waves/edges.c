#include "waves/edges.h"

typedef struct edge {
    size_t first, step;
    uint32_t count;
    int32_t *outflows;
} edge;

static edge edge_of(const tac_pond *pond, int side)
{
    uint32_t columns = pond->state->columns;
    uint32_t rows = pond->state->rows;
    if (side < 2)
        return (edge){pond_cell(pond, side == 0 ? 0 : columns - 1, 0), pond->stride, rows,
                      pond->outflows + (side == 0 ? 0 : rows)};
    return (edge){pond_cell(pond, 0, side == 2 ? 0 : rows - 1), 1, columns,
                  pond->outflows + 2 * (size_t)rows + (side == 2 ? 0 : columns)};
}

void tac_drain_edges(const tac_wave_job *job)
{
    const tac_pond *pond = &job->pond;
    for (int side = 0; side < 4; side++) {
        const edge along = edge_of(pond, side);
        for (size_t i = 0, at = along.first; i < along.count; i++, at += along.step) {
            int64_t flux = round_off((int64_t)along.outflows[i] * pond->depths[at], TAC_UNIT_BITS);
            pond->heights[at] =
                wave_number(pond->heights[at] - round_off(flux * job->courant, TAC_UNIT_BITS));
        }
    }
}

/* An outflow is driven by the fall over the half cell to the edge, where the height is that of a wave which
 * carries this very flow away. The flow is taken midway through its change, so little is reflected. */
void tac_drive_edges(const tac_wave_job *job, tac_fixed swell)
{
    const tac_pond *pond = &job->pond;
    tac_fixed courant = widened(job->courant, TAC_UNIT_BITS);
    int32_t depth = 0;
    tac_fixed local = 0; /* the Courant number at that depth */
    for (int side = 0; side < 4; side++) {
        const edge along = edge_of(pond, side);
        int64_t coming = side == 0 ? round_off(2 * swell, 32 - TAC_WAVE_BITS) : 0;
        for (size_t i = 0, at = along.first; i < along.count; i++, at += along.step) {
            if (pond->depths[at] != depth) {
                depth = pond->depths[at];
                local = mul(courant, square_root(widen(widened(depth, TAC_UNIT_BITS))));
            }
            int64_t driven =
                along.outflows[i] * (TAC_ONE - local) / 2 + (pond->heights[at] - coming) * courant;
            along.outflows[i] = depth > 0 ? wave_number(driven / ((TAC_ONE + local) / 2)) : 0;
        }
    }
}
