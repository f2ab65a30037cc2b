/* The passes of kernel.h. */
#pragma once

#include "deformables/link_passes.h"
#include "deformables/pair_passes.h"
#include "deformables/volume_passes.h"

static void glide_points(void *context, uint32_t begin, uint32_t end)
{
    const tac_glide_job job = *(const tac_glide_job *)context;
    for (size_t i = (size_t)begin * 4 * TAC_BLOCK_LANES; i < (size_t)end * 4 * TAC_BLOCK_LANES; i += LANES) {
        narrow now =
            clamped(load_lanes(job.points + i), every(-TAC_DEFORMABLE_RANGE), every(TAC_DEFORMABLE_RANGE));
        narrow move = sum(difference(now, load_lanes(job.before + i)),
                          sum(load_lanes(job.kicks + i), every(job.dither)) >> TAC_KICK_BITS);
        store_lanes(job.before + i, now);
        store_lanes(job.points + i, sum(now, clamped(move, every(-job.longest), every(job.longest))));
    }
}

static void solve_tethers(void *context, uint32_t begin, uint32_t end)
{
    const tac_block_job job = *(const tac_block_job *)context;
    EACH_LANE_OF_BLOCKS (block, lane, begin, end) {
        const tac_block_row *rows = job.blocks + block * TAC_TETHER_ROWS;
        lane_points pin, point;
        narrow span[3], units[3];
        for (size_t i = 0, at = (size_t)lane; i < LANES; i++, at++) {
            pin.places[i] = (void *)(job.before + 4 * (size_t)rows[TAC_TETHER_PIN][at]);
            point.places[i] = job.points + 4 * (block * TAC_BLOCK_LANES + at);
        }
        gather_four(pin.at, (const void *const *)pin.places, 0);
        gather_four(point.at, (const void *const *)point.places, 0);
        span_between(span, units, &pin, &point, load_lanes(rows[TAC_TETHER_LIMIT] + lane),
                     load_lanes(rows[TAC_TETHER_INVERSE] + lane));
        narrow square = square_of(units);
        narrow taut = above(square, every(WHOLE_LENGTH));
        if (!any(taut))
            continue;
        narrow excess = taut & difference(every(WHOLE_LENGTH), modest_inverse_root(square));
        for (int axis = 0; axis < 3; axis++)
            span[axis] = scaled(span[axis], excess, LENGTH_BITS);
        shift_points(&point, span, true);
    }
}

static const tac_deformable_kernel deformable_kernel = {glide_points,  search_pairs,  solve_links,
                                                        solve_volumes, solve_tethers, solve_pairs};
