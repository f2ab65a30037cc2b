#pragma once

#include <tactus/scene.h>

#include "profile.h"

typedef struct bench_plan {
    uint32_t ticks; /* 2 or more, since the first is not timed */
    uint32_t threads;
    bool portable;
    bool whole_ticks; /* the stages are not timed */
} bench_plan;

typedef struct bench_result {
    step_profile profile;
    const char *kernel;
    uint64_t checksum;
    uint32_t bodies;        /* dynamic ones, at the end */
    double lowest, highest; /* the heights of their origins */
    double mean_awake;
} bench_result;

tac_status measure(const tac_scene *scene, const bench_plan *plan, bench_result *result, tac_error *error);
