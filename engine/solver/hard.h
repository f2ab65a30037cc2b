/* The global solve of a hard island. It takes the place of the warm start, solve and relax passes, and works
 * on the blocks that the portable kernel prepares and stores. */
#pragma once

#include "dynamics/islands.h"
#include "solver/mover.h"

typedef struct tac_hard_job {
    const tac_mover_job *movers;
    tac_lane_job contacts, joints;
    const tac_group *group;
    void *memory;
} tac_hard_job;

/* Of `memory`, in bytes. Reads only the group's counts. */
uint64_t tac_hard_island_size(const tac_group *group);

/* A soft solve comes before the move, and pushes errors away. The other comes after it. */
void tac_solve_hard_island(const tac_hard_job *job, bool soft);
