/* Weighs a scene's step against a copy of its world, against what threads can share of it, and against the
 * same step among sleeping bodies. The worlds are stepped in turn, so that a busy machine slows them alike.
 */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <tactus/world.h>

#include "scene_file.h"

static const char usage[] = "Usage: tactus_bench_costs SCENE TICKS [SLEEPERS]\n"
                            "SLEEPERS adds so many cubes at rest, and leaves the first 60 ticks untimed.\n";

enum { EXIT_BAD_INPUT = 2, TICKS_TO_SLEEP = 60, SLEEPERS_IN_ROW = 300 };

/* In milliseconds of CPU time. */
typedef struct costs {
    double step, copy, crowded_step, watched_step, shared;
    uint64_t jobs;
} costs;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void check(tac_status status, const tac_error *error)
{
    if (status == TAC_OK)
        return;
    fprintf(stderr, "%s%s%s\n", error->field, error->field[0] ? ": " : "", error->message);
    exit(EXIT_BAD_INPUT);
}

/* A job of one range stays on the calling thread in any pool. */
static void time_job(void *context, tac_task *task, void *job, uint32_t count, uint32_t grain)
{
    costs *so_far = context;
    double began = now();
    task(job, 0, count);
    if (count / grain < 2)
        return;
    so_far->shared += now() - began;
    so_far->jobs++;
}

static double timed_step(const tac_scene *scene, tac_world *world)
{
    tac_error error;
    check(tac_scene_apply_due(scene, world, NULL, &error), &error);
    double began = now();
    check(tac_world_step(world, &error), &error);
    return now() - began;
}

static double timed_copy(tac_world *to, const tac_world *from)
{
    tac_error error;
    double began = now();
    check(tac_world_copy(to, from, &error), &error);
    return now() - began;
}

static void spawn_box(tac_world *world, tac_body_type type, tac_vec3 position, tac_vec3 half_extents)
{
    tac_shape box = tac_shape_default(TAC_BOX);
    box.half_extents = half_extents;
    tac_command command = tac_command_default(TAC_SPAWN);
    command.spawn.type = type;
    command.spawn.position = position;
    command.spawn.shapes = &box;
    command.spawn.shape_count = 1;
    tac_error error;
    check(tac_world_apply(world, &command, NULL, &error), &error);
}

/* On a floor of their own, 50 m under the scene. */
static void add_sleepers(tac_world *world, long count)
{
    const tac_fixed half = TAC_ONE / 2, floor = -TAC_WHOLE(50);
    spawn_box(world, TAC_STATIC, (tac_vec3){0, floor - half, 0},
              (tac_vec3){TAC_WHOLE(2 * SLEEPERS_IN_ROW), half,
                         TAC_WHOLE(2 * (count / SLEEPERS_IN_ROW + SLEEPERS_IN_ROW))});
    for (long i = 0; i < count; i++)
        spawn_box(world, TAC_DYNAMIC,
                  (tac_vec3){TAC_WHOLE(2 * (i % SLEEPERS_IN_ROW) - SLEEPERS_IN_ROW), floor + half,
                             TAC_WHOLE(2 * (i / SLEEPERS_IN_ROW) - SLEEPERS_IN_ROW)},
                  (tac_vec3){half, half, half});
}

static void report(const costs *total, double ticks, long sleepers)
{
    printf("step      %.3f ms\n", total->step / ticks);
    if (sleepers > 0)
        printf("crowded   %.3f ms among %ld sleepers, %.2f times as long\n", total->crowded_step / ticks,
               sleepers, total->crowded_step / total->step);
    printf("copy      %.3f ms, %.1f%% of a step\n", total->copy / ticks, 100 * total->copy / total->step);
    if (sleepers > 0)
        return;
    double serial = 1 - total->shared / total->watched_step;
    printf("threads   %.1f%% serial, %.0f jobs a tick: at best %.2f times as fast on two\n", 100 * serial,
           (double)total->jobs / ticks, 2 / (1 + serial));
}

int main(int argc, char **argv)
{
    long ticks = argc == 3 || argc == 4 ? strtol(argv[2], NULL, 10) : 0;
    long sleepers = argc == 4 ? strtol(argv[3], NULL, 10) : 0;
    /* The first copies are whole, and allocate. */
    long untimed = sleepers > 0 ? TICKS_TO_SLEEP : 3;
    if (ticks <= untimed || sleepers < 0 || sleepers > 1000000) {
        fputs(usage, stderr);
        return EXIT_BAD_INPUT;
    }
    costs total = {0};
    tac_host watching = tac_host_default();
    watching.parallel_for = time_job;
    watching.parallel_context = &total;
    tac_scene scene;
    tac_error error;
    tac_world *plain = NULL, *other = NULL, *copy = NULL;
    check(read_scene(argv[1], &scene, &error), &error);
    scene.settings.max_bodies += (uint32_t)sleepers + 1;
    check(tac_scene_build(&scene, NULL, NULL, &plain, &error), &error);
    check(tac_scene_build(&scene, sleepers > 0 ? NULL : &watching, NULL, &other, &error), &error);
    check(tac_world_create(NULL, NULL, &copy, &error), &error);
    if (sleepers > 0)
        add_sleepers(other, sleepers);
    for (long tick = 0; tick < ticks; tick++) {
        if (tick == untimed)
            total = (costs){0};
        *(sleepers > 0 ? &total.crowded_step : &total.watched_step) += timed_step(&scene, other);
        if (sleepers > 0)
            total.copy += timed_copy(copy, other);
        total.step += timed_step(&scene, plain);
        if (sleepers == 0)
            total.copy += timed_copy(copy, plain);
    }
    report(&total, (double)(ticks - untimed), sleepers);
    tac_world_destroy(copy);
    tac_world_destroy(other);
    tac_world_destroy(plain);
    tac_scene_free(&scene);
    return EXIT_SUCCESS;
}
