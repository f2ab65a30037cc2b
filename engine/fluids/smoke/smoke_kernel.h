/* The passes of smoke. Advection is MacCormack's: a trace back along the flow, and a trace of that forwards
 * again, which shows the first one's error. */
#pragma once

#include "fluids/grid/stencil.h"
#include "fluids/smoke/step.h"

/* How far the air goes in a substep, at the job's faces or centres. */
LANE_INLINE narrow smoke_travel(const tac_smoke_job *job, ptrdiff_t i, int axis)
{
    const int32_t *stride = job->flow->grid.lattice.stride;
    const int32_t *speeds = job->flow->velocity[axis] + i;
    if (axis == job->face)
        return scaled(load_lanes(speeds), every(job->time), TAC_GAIN_BITS);
    const int32_t *before = job->face == TAC_CENTRES ? speeds : speeds - stride[job->face];
    narrow total = sum(sum(load_lanes(speeds), load_lanes(speeds + stride[axis])),
                       sum(load_lanes(before), load_lanes(before + stride[axis])));
    return scaled(total, every(job->time), TAC_GAIN_BITS + 2);
}

GRID_PASS(smoke_trace, tac_smoke_job, flow->grid.lattice)
{
    const tac_smoke_job own = *job;
    const tac_lattice lattice = own.flow->grid.lattice;
    for (uint32_t row = first; row < end; row++)
        for (int32_t column = 0; column < lattice.stride[1]; column += LANES) {
            ptrdiff_t i = (ptrdiff_t)row * lattice.stride[1] + column;
            narrow places[3];
            grid_places(&lattice, row, column, places);
            GRID_EACH_AXIS (axis)
                places[axis] = difference(places[axis], smoke_travel(&own, i, axis));
            const grid_sample found = grid_sample_at(&lattice, own.from, own.face, places, axes);
            store_lanes(own.traced + i, found.value);
            store_lanes(own.low + i, found.low);
            store_lanes(own.high + i, found.high);
        }
}

/* The result is held between the numbers that it was traced to, so nothing can grow. */
GRID_PASS(smoke_correct, tac_smoke_job, flow->grid.lattice)
{
    const tac_smoke_job own = *job;
    const tac_lattice lattice = own.flow->grid.lattice;
    for (uint32_t row = first; row < end; row++)
        for (int32_t column = 0; column < lattice.stride[1]; column += LANES) {
            ptrdiff_t i = (ptrdiff_t)row * lattice.stride[1] + column;
            narrow value = load_lanes(own.traced + i);
            narrow low = load_lanes(own.low + i);
            narrow high = load_lanes(own.high + i);
            if (any(above(high, low))) {
                narrow places[3];
                grid_places(&lattice, row, column, places);
                GRID_EACH_AXIS (axis)
                    places[axis] = sum(places[axis], smoke_travel(&own, i, axis));
                narrow back = grid_sample_at(&lattice, own.traced, own.face, places, axes).value;
                value = clamped(sum(value, difference(load_lanes(own.from + i), back) >> 1), low, high);
            }
            if (own.face == TAC_CENTRES)
                value = scaled(value, every(own.gain), TAC_GAIN_BITS) & ~load_lanes(own.flow->dead + i);
            store_lanes(own.to + i, value);
        }
}

/* Shut faces keep their solid's velocity, so that the air clings to it. */
GRID_PASS(smoke_diffuse, tac_smoke_job, flow->grid.lattice)
{
    const tac_smoke_job own = *job;
    const tac_lattice lattice = own.flow->grid.lattice;
    GRID_EACH_LANES (i, lattice) {
        narrow here = load_lanes(own.from + i);
        narrow excess = every(0);
        GRID_EACH_AXIS (axis)
            excess = sum(excess, sum(difference(load_lanes(own.from + i - lattice.stride[axis]), here),
                                     difference(load_lanes(own.from + i + lattice.stride[axis]), here)));
        narrow is_open = grid_positive(load_lanes(own.flow->open[own.face] + i));
        store_lanes(own.to + i, sum(here, is_open & scaled(excess, every(own.gain), TAC_GAIN_BITS)));
    }
}

/* `from` is the smoke. It also stops the air at shut faces. */
static void smoke_lift(void *given, uint32_t first, uint32_t end)
{
    const tac_smoke_job job = *(const tac_smoke_job *)given;
    const tac_lattice lattice = job.flow->grid.lattice;
    GRID_EACH_LANES (i, lattice) {
        narrow smoke = sum(load_lanes(job.from + i), load_lanes(job.from + i - lattice.stride[job.face]));
        narrow speed = sum(load_lanes(job.to + i), scaled(smoke, every(job.gain), TAC_GAIN_BITS + 1));
        store_lanes(job.to + i, grid_within(speed, TAC_TOP_FLOW) &
                                    grid_positive(load_lanes(job.flow->open[job.face] + i)));
    }
}
