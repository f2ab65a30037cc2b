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

void register_scene(const scene_script *scene);

/* SCENE(variable) = {...}; adds a scene to the program. */
#define SCENE(variable)                                                \
    static const scene_script variable;                                \
    __attribute__((constructor)) static void register_##variable(void) \
    {                                                                  \
        register_scene(&(variable));                                   \
    }                                                                  \
    static const scene_script variable
