#include "measure.h"

#include <stdlib.h>

#include <tactus/convert.h>
#include <tactus/threads.h>

/* Reading every body disturbs the caches, so it is done on few ticks. */
enum { TICKS_BETWEEN_SURVEYS = 20, TICKS_BETWEEN_POSES = 10 };

/* Returns how many dynamic bodies are awake. */
static uint32_t survey(const tac_world *world, bench_result *result)
{
    uint32_t awake = 0;
    result->bodies = 0;
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++) {
        if (body.type != TAC_DYNAMIC)
            continue;
        double height = tac_to_double(body.position.y);
        if (result->bodies == 0 || height < result->lowest)
            result->lowest = height;
        if (result->bodies == 0 || height > result->highest)
            result->highest = height;
        result->bodies++;
        awake += !body.asleep;
    }
    return awake;
}

static tac_status keep_points(const tac_world *world, bench_result *result, tac_error *error)
{
    tac_medium_info medium = tac_medium_info_default();
    if (!tac_world_medium_at(world, 0, &medium))
        return TAC_OK;
    result->point_count = result->points ? result->point_count : medium.point_count;
    size_t kept = (size_t)result->pose_count * result->point_count;
    tac_vec3 *points = realloc(result->points, (kept + result->point_count + 1) * sizeof *points);
    if (!points)
        return tac_out_of_memory(error);
    result->points = points;
    result->pose_count += tac_world_medium_points(world, medium.id, 0, result->point_count, points + kept) ==
                          result->point_count;
    return TAC_OK;
}

static tac_status timed_step(const tac_scene *scene, tac_world *world, step_profile *profile,
                             tac_error *error)
{
    tac_status status = tac_scene_apply_due(scene, world, NULL, error);
    if (status != TAC_OK)
        return status;
    profile_begin_step(profile);
    status = tac_world_step(world, error);
    profile_end_step(profile);
    return status;
}

static tac_status play(const tac_scene *scene, tac_world *world, const bench_plan *plan, const ledger *blocks,
                       bench_result *result, tac_error *error)
{
    double awake = 0, surveys = 0;
    uint32_t ticks = plan->ticks;
    for (uint32_t done = 0; done < ticks; done++) {
        /* The first tick finds every pair and allocates, which no later one does. */
        if (done == 1)
            result->profile = profile_on(result->profile.clock);
        tac_status status = timed_step(scene, world, &result->profile, error);
        if (status == TAC_OK && plan->points && (done + 1) % TICKS_BETWEEN_POSES == 0)
            status = keep_points(world, result, error);
        if (status != TAC_OK)
            return status;
        if (blocks && (done == 0 || done + 1 == ticks))
            *(done == 0 ? &result->at_start : &result->at_end) = footprint_of(world, blocks);
        if ((ticks - 1 - done) % TICKS_BETWEEN_SURVEYS == 0) {
            awake += survey(world, result);
            result->mean_awake = awake / ++surveys;
        }
    }
    result->checksum = tac_world_checksum(world);
    result->kernel = tac_world_kernel_name(world);
    return TAC_OK;
}

tac_status measure(const tac_scene *scene, const bench_plan *plan, bench_result *result, tac_error *error)
{
    /* CPU time leaves out other programs, but would add the threads together. */
    clockid_t clock = plan->threads == 1 ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC;
    *result = (bench_result){.profile = profile_on(clock)};

    tac_thread_pool *pool = NULL;
    tac_status status = tac_thread_pool_create(plan->threads, &pool, error);
    if (status != TAC_OK)
        return status;
    tac_host host = tac_host_default();
    host.portable = !plan->simd;
    host.no_avx512 = !plan->avx512;
    host.on_stage = plan->stages ? profile_on_stage : NULL;
    host.stage_context = &result->profile;
    tac_thread_pool_lend(pool, &host);

    ledger blocks = {0};
    host.reallocate = plan->memory ? ledger_reallocate : NULL;
    host.memory_context = &blocks;

    tac_world *world = NULL;
    status = tac_scene_build(scene, &host, NULL, &world, error);
    if (status == TAC_OK) {
        status = play(scene, world, plan, plan->memory ? &blocks : NULL, result, error);
        tac_world_destroy(world);
    }
    tac_thread_pool_destroy(pool);
    return status;
}
