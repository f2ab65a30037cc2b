/* The linear shallow-water equations, stepped by turns: heights from flows, and then flows from heights. */
#pragma once

#include "lanes/lanes.h"
#include "waves/kernel.h"

#define EACH_WAVE_CELL(at, pond, begin, end) \
    for (size_t at = pond_cell(pond, 0, begin), past = pond_cell(pond, 0, end); (at) < past; (at) += LANES)

LANE_INLINE narrow wave_limited(narrow value)
{
    return clamped(value, every(-TAC_HIGHEST_WAVE), every(TAC_HIGHEST_WAVE));
}

/* A face is as deep as the shallower of its cells. */
LANE_INLINE narrow wave_face_depth(const tac_pond *pond, size_t at, size_t step)
{
    return smaller(load_lanes(pond->depths + at), load_lanes(pond->depths + at - step));
}

static void waves_displace(void *context, uint32_t begin, uint32_t end)
{
    const tac_wave_job job = *(const tac_wave_job *)context;
    EACH_WAVE_CELL (at, &job.pond, begin, end) {
        narrow now = load_lanes(job.displacing + at);
        narrow gained = difference(now, load_lanes(job.pond.displaced + at));
        store_lanes(job.pond.heights + at, wave_limited(sum(load_lanes(job.pond.heights + at), gained)));
        store_lanes(job.pond.displaced + at, now);
    }
}

/* Both cells of a face work out the same number, so what one loses the other gains, to the bit. */
LANE_INLINE narrow wave_crossing(const tac_wave_job *job, int way, size_t at, narrow *flux)
{
    *flux = scaled(load_lanes(job->pond.flows[way] + at),
                   wave_face_depth(&job->pond, at, pond_step(&job->pond, way)), LANE_UNIT);
    return scaled(*flux, every(job->courant), LANE_UNIT);
}

/* Water that is rising pushes as though it had risen a little more, which is a viscosity. */
static void waves_fill(void *context, uint32_t begin, uint32_t end)
{
    const tac_wave_job job = *(const tac_wave_job *)context;
    EACH_WAVE_CELL (at, &job.pond, begin, end) {
        narrow height = load_lanes(job.pond.heights + at);
        narrow rising = every(0);
#pragma GCC unroll 2
        for (int way = 0; way < 2; way++) {
            narrow fluxes[2];
            height =
                sum(height, difference(wave_crossing(&job, way, at, &fluxes[0]),
                                       wave_crossing(&job, way, at + pond_step(&job.pond, way), &fluxes[1])));
            rising = sum(rising, difference(fluxes[0], fluxes[1]) >> 1);
        }
        height = wave_limited(height);
        store_lanes(job.pond.heights + at, height);
        store_lanes(job.heads + at, sum(height, scaled(rising, every(job.smoothing), LANE_UNIT - 1)));
    }
}

/* Waves shorten and steepen as the water runs out, until the grid cannot carry them. So in the last eighth of
 * the depth the bed drags on them, as a beach does. */
LANE_INLINE narrow wave_share_kept(const tac_wave_job *job, narrow depth)
{
    narrow shoaling = larger(difference(every(1 << (LANE_UNIT - 3)), depth), every(0));
    return difference(every(job->kept), times(shoaling >> 15, every(job->beaching >> 12)));
}

static void waves_drive(void *context, uint32_t begin, uint32_t end)
{
    const tac_wave_job job = *(const tac_wave_job *)context;
    EACH_WAVE_CELL (at, &job.pond, begin, end) {
#pragma GCC unroll 2
        for (int way = 0; way < 2; way++) {
            size_t step = pond_step(&job.pond, way);
            narrow depth = wave_face_depth(&job.pond, at, step);
            narrow fall = difference(load_lanes(job.heads + at - step), load_lanes(job.heads + at));
            narrow flow =
                rounded(plus(product(load_lanes(job.pond.flows[way] + at), wave_share_kept(&job, depth)),
                             product(fall, every(job.courant))),
                        LANE_UNIT);
            store_lanes(job.pond.flows[way] + at, wave_limited(flow) & above(depth, every(0)));
        }
    }
}

/* What is displaced is summed in two halves, which a row cannot overflow. */
static void waves_tally(void *context, uint32_t begin, uint32_t end)
{
    const tac_wave_job job = *(const tac_wave_job *)context;
    for (uint32_t row = begin; row < end; row++) {
        narrow crest = every(0);
        narrow wet = every(0);
        narrow halves[2] = {every(0), every(0)};
        EACH_WAVE_CELL (at, &job.pond, row, row + 1) {
            narrow displaced = load_lanes(job.pond.displaced + at);
            crest = larger(crest, load_lanes(job.pond.heights + at));
            wet = difference(wet, above(load_lanes(job.pond.depths + at), every(0)));
            halves[0] = sum(halves[0], displaced & every(0xFFFF));
            halves[1] = sum(halves[1], displaced >> 16);
        }
        tac_wave_tally tally = {0};
        for (int lane = 0; lane < LANES; lane++) {
            tally.crest = (int32_t)most(tally.crest, lane_of(&crest, lane));
            tally.wet_cells += lane_of(&wet, lane);
            tally.displaced += lane_of(&halves[0], lane) + lane_of(&halves[1], lane) * INT64_C(0x10000);
        }
        job.tallies[row] = tally;
    }
}

static const tac_wave_kernel wave_kernel = {
    .displace = waves_displace, .fill = waves_fill, .drive = waves_drive, .tally = waves_tally};
