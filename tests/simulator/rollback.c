/* Times a client's rollback of eight ticks against single steps, in CPU time, on the scene that it reads from
 * standard input. Every tick of the scene is rolled back from once. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <tactus/internal/scene.h>

#include "session/prediction/predictor.h"
#include "simulator/stage.h"

enum { DEPTH = 8, TICKS = 1800 };

static double milliseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static tac_scene read_scene(void)
{
    tac_buffer text = {0};
    for (int byte; (byte = getchar()) != EOF;)
        tac_buffer_append(&text, &(uint8_t){(uint8_t)byte}, 1);
    tac_scene scene;
    tac_error error;
    if (tac_scene_read(text.bytes, text.size, &scene, &error) != TAC_OK) {
        (void)fprintf(stderr, "Usage: bench/scenes.py arena 1 | tactus_bench_rollback\n%s: %s\n", error.field,
                      error.message);
        exit(2);
    }
    tac_buffer_free(&text);
    return scene;
}

/* The very steps that a rollback takes, with nothing around them. */
static double time_bare_steps(tac_world *scratch, const tac_world *world)
{
    must(tac_world_copy(scratch, world, NULL) == TAC_OK, "copy a world");
    double began = milliseconds();
    for (int i = 0; i < DEPTH; i++)
        must(tac_world_step(scratch, NULL) == TAC_OK, "step");
    return milliseconds() - began;
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(void)
{
    tac_scene scene = read_scene();
    const tac_prediction settings = tac_prediction_default();
    tac_notices notices = {0};
    tac_world *world = NULL, *scratch = NULL;
    must(tac_world_create(NULL, NULL, &scratch, NULL) == TAC_OK, "make a world");
    tac_predictor *predictor = NULL;
    must(tac_scene_build(&scene, NULL, NULL, &world, NULL) == TAC_OK &&
             tac_predictor_create(&settings, NULL, &notices, &predictor, NULL) == TAC_OK,
         "build the scene");

    static double rollbacks[TICKS];
    double stepping = 0, rolling_back = 0, bare = 0;
    for (int tick = 1; tick <= TICKS; tick++) {
        must(tac_scene_apply_due(&scene, world, NULL, NULL) == TAC_OK, "play the scene");
        double began = milliseconds();
        must(tac_world_step(world, NULL) == TAC_OK, "step");
        double stepped = milliseconds();
        predictor->changed_at = 0;
        must(tac_predictor_run(predictor, world, tick + DEPTH, tick * 1000.0 / scene.settings.tick_rate,
                               NULL) == TAC_OK,
             "roll back");
        rolling_back += rollbacks[tick - 1] = milliseconds() - stepped;
        stepping += stepped - began;
        bare += time_bare_steps(scratch, world);
        for (tac_notice notice = tac_notice_default(); tac_notices_take(&notices, &notice);)
            continue;
    }
    must(predictor->steps == (uint64_t)DEPTH * TICKS, "replay every tick");
    qsort(rollbacks, TICKS, sizeof *rollbacks, compare_times);
    printf("a step: %.3f ms; a rollback of %d ticks: %.3f ms, which is %.2f steps\n"
           "rollbacks: %.3f ms at the median, %.3f at the 99th percentile, %.3f at worst\n",
           stepping / TICKS, DEPTH, rolling_back / TICKS, rolling_back / stepping, rollbacks[TICKS / 2],
           rollbacks[TICKS * 99 / 100], rollbacks[TICKS - 1]);
    printf("against the same steps alone, it is %.2f steps\n", DEPTH * rolling_back / bare);
    tac_world_destroy(scratch);
    tac_predictor_destroy(predictor);
    tac_notices_free(&notices);
    tac_world_destroy(world);
    tac_scene_free(&scene);
    return 0;
}
