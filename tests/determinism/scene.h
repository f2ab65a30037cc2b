#pragma once

#include "builder.h"
#include "census.h"

typedef struct scene_script {
    const char *name;
    uint32_t ticks;
    uint32_t tick_rate;
    uint32_t substeps;      /* 0 for the default */
    tac_fixed max_position; /* likewise */
    void (*build)(scene_builder *builder);
    void (*before_step)(scene_builder *builder, uint32_t tick); /* may be NULL; the first tick is 1 */
    census_counts least;
} scene_script;

extern const scene_script tumble_scene, ziggurat_scene, raft_scene, grit_scene, boulders_scene;
extern const scene_script playground_scene, naps_scene, rubble_scene;
extern const scene_script gates_scene, lookouts_scene, quarry_scene;
