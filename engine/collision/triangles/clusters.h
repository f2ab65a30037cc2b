/* Gathers the touches of many triangles into a few patches, one for each normal and material. */
#pragma once

#include "collision/narrow/approach.h"

enum { TAC_CLUSTER_POINTS = 16 };

typedef struct tac_cluster {
    tac_vec3 normal; /* of its most urgent touch */
    tac_fixed deepest, urgency;
    uint32_t material, count;
    bool mixed; /* of more than one touch */
    tac_touch_point points[TAC_CLUSTER_POINTS];
} tac_cluster;

typedef struct tac_clusters {
    const tac_approach *approach;
    uint32_t count;
    tac_cluster items[TAC_MAX_PATCHES];
} tac_clusters;

void tac_add_to_clusters(tac_clusters *clusters, const tac_touch *touch);

/* Returns how many touches it gives. */
uint32_t tac_finish_clusters(tac_clusters *clusters, tac_touch touches[TAC_MAX_PATCHES]);
