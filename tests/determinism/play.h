#pragma once

#include "scene.h"

typedef struct scene_outcome {
    uint64_t checksums; /* of every tick, folded */
    uint64_t saved;     /* the bytes of the last state, folded: what a late joiner would be sent */
    const char *kernel;
    census_counts counts;
} scene_outcome;

scene_outcome play_scene(const scene_script *scene, const tac_host *host);
