/* With four lanes, a run of four numbers fills a register. The instruction set's file gives `transpose`. */
#pragma once

#include <string.h>

LANE_INLINE void gather_four(narrow fields[4], const void *const from[LANES], size_t first)
{
    narrow runs[LANES];
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&runs[lane], (const int32_t *)from[lane] + first, sizeof(narrow));
    transpose(fields, runs);
}

LANE_INLINE void scatter_four(void *const to[LANES], size_t first, const narrow fields[4])
{
    narrow runs[LANES];
    transpose(runs, fields);
    for (int lane = 0; lane < LANES; lane++)
        memcpy((int32_t *)to[lane] + first, &runs[lane], sizeof(narrow));
}
