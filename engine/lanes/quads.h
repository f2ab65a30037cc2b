/* Arrays of quads, which are a vector and one more number. Each lane names a quad by its offset in bytes.
 *
 * A constraint between quads needs only their difference, and gives only a change. So those are transposed,
 * and the quads stay as runs. */
#pragma once

#include "lanes/lanes.h"

LANE_INLINE void locate_quads(void *places[LANES], const void *quads, const int32_t *offsets)
{
    for (int lane = 0; lane < LANES; lane++)
        places[lane] = (char *)quads + (uint32_t)offsets[lane];
}

LANE_INLINE void fetch_runs(narrow runs[4], const void *quads, const int32_t *offsets)
{
    void *places[LANES];
    locate_quads(places, quads, offsets);
    load_runs(runs, (const void *const *)places, 0);
}

/* As fields: these quads less the runs `from`. */
LANE_INLINE void span_from(narrow span[4], const narrow from[4], const void *quads, const int32_t *offsets)
{
    narrow runs[4];
    fetch_runs(runs, quads, offsets);
    for (int i = 0; i < 4; i++)
        runs[i] = difference(runs[i], from[i]);
    transpose(span, runs);
}

/* Adds runs to the quads, or takes them away. */
LANE_INLINE void shift_runs(void *quads, const int32_t *offsets, const narrow by[4], bool backwards)
{
    void *places[LANES];
    narrow runs[4];
    locate_quads(places, quads, offsets);
    load_runs(runs, (const void *const *)places, 0);
    for (int i = 0; i < 4; i++)
        runs[i] = backwards ? difference(runs[i], by[i]) : sum(runs[i], by[i]);
    store_runs(places, 0, runs);
}
