/* With four lanes, a run of four numbers fills a register. */
#pragma once

#include <string.h>

LANE_INLINE void load_runs(narrow runs[4], const void *const from[LANES], size_t first)
{
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&runs[lane], (const int32_t *)from[lane] + first, sizeof(narrow));
}

LANE_INLINE void store_runs(void *const to[LANES], size_t first, const narrow runs[4])
{
    for (int lane = 0; lane < LANES; lane++)
        memcpy((int32_t *)to[lane] + first, &runs[lane], sizeof(narrow));
}
