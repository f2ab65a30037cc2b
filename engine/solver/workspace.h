/* One group's working memory. */
#pragma once

#include "solver/colours.h"
#include "solver/joint_terms.h"
#include "solver/mover.h"

/* Its links of one kind. */
typedef struct tac_lanes {
    tac_colouring colouring;
    uint32_t *colours; /* by record */
    tac_link *links;   /* by lane */
    char *items;       /* what they index */
    size_t item_size;
    char *blocks;
    size_t lane_size; /* in bytes */
} tac_lanes;

typedef struct tac_workspace {
    tac_mover_job movers;
    tac_joint_job joint_job;
    tac_lanes lanes[TAC_LINK_KINDS];
    uint8_t *bins;
    void *hard; /* for the global solve */
} tac_workspace;

/* Reads only the group's counts. */
tac_workspace tac_carve_workspace(tac_carver *carver, const tac_group *group);
uint64_t tac_size_of_workspace(const tac_group *group);

/* Enough for all the groups that so much can make. */
uint64_t tac_most_workspace(const tac_world *world, tac_census count);
