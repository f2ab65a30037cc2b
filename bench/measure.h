#pragma once

#include <tactus/internal/scene.h>

#include "memory.h"
#include "profile.h"

typedef struct bench_plan {
    uint32_t ticks; /* 2 or more, since the first is not timed */
    uint32_t threads;
    bool simd, avx512, stages, memory, points; /* see the usage */
} bench_plan;

typedef struct bench_result {
    step_profile profile;
    footprint at_start, at_end; /* after the first tick and the last */
    const char *kernel;
    uint64_t checksum;
    uint32_t bodies;        /* dynamic ones, at the end */
    double lowest, highest; /* the heights of their origins */
    double mean_awake;
    tac_vec3 *points; /* of the first medium at every tenth tick, if asked for; the caller frees them */
    uint32_t point_count, pose_count;
} bench_result;

tac_status measure(const tac_scene *scene, const bench_plan *plan, bench_result *result, tac_error *error);
