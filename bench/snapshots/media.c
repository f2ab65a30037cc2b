/* What a scene's media cost a snapshot client and the server: see docs/snapshot-media.md. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <tactus/internal/likeness.h>

#include "../scene_file.h"

enum { SECONDS = 10, MEDIA_RATE = 20, MOST_MEDIA = 64 };

typedef struct tally {
    tac_likeness *newest[MOST_MEDIA], *older[MOST_MEDIA];
    double bytes, words, rounding, coding;
} tally;

static double milliseconds(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

/* A medium is known by its place in the list, which holds for scenes that despawn none. */
static void show(tally *sums, const tac_world *world, uint32_t index, const tac_medium_info *medium)
{
    double began = milliseconds();
    tac_likeness *base = sums->newest[index], *likeness = tac_likeness_take(world, medium, base);
    if (!likeness)
        abort();
    bool is_same = base && tac_likenesses_match(likeness, base);
    double rounded = milliseconds();
    sums->rounding += rounded - began;
    sums->words += likeness->parts[TAC_PART_POINTS].count + likeness->parts[TAC_PART_CELLS].count;
    if (is_same) {
        tac_likeness_destroy(likeness);
        return;
    }
    tac_buffer record = {0};
    tac_likeness_write(&record, likeness, base, sums->older[index]);
    sums->coding += milliseconds() - rounded;
    sums->bytes += (double)record.size;
    tac_buffer_free(&record);
    tac_likeness_destroy(sums->older[index]);
    sums->older[index] = base;
    sums->newest[index] = likeness;
}

static void require(tac_status status, const char *path, const tac_error *error)
{
    if (status == TAC_OK)
        return;
    fprintf(stderr, "%s: %s\n", path, error->message);
    exit(EXIT_FAILURE);
}

static void measure(const char *path)
{
    tac_scene scene;
    tac_world *world = NULL;
    tac_error error;
    require(read_scene(path, &scene, &error), path, &error);
    require(tac_scene_build(&scene, NULL, NULL, &world, &error), path, &error);
    tac_settings settings = tac_settings_default();
    tac_world_settings(world, &settings);
    tally sums = {0};
    tac_medium_info medium = tac_medium_info_default();
    for (uint32_t tick = 1; tick <= SECONDS * settings.tick_rate; tick++) {
        require(tac_scene_apply_due(&scene, world, NULL, &error), path, &error);
        require(tac_world_step(world, &error), path, &error);
        for (uint32_t i = 0; tick * MEDIA_RATE % settings.tick_rate < MEDIA_RATE && i < MOST_MEDIA &&
                             tac_world_medium_at(world, i, &medium);
             i++)
            show(&sums, world, i, &medium);
    }
    const double rounds = SECONDS * MEDIA_RATE;
    printf("%s: %.0f numbers, %.0f kbit/s, %.1f bits a number, %.2f ms to round and %.2f ms to code\n", path,
           sums.words / rounds, 8 * sums.bytes / SECONDS / 1000, 8 * sums.bytes / sums.words,
           sums.rounding / rounds, sums.coding / rounds);
    for (size_t i = 0; i < MOST_MEDIA; i++) {
        tac_likeness_destroy(sums.newest[i]);
        tac_likeness_destroy(sums.older[i]);
    }
    tac_world_destroy(world);
    tac_scene_free(&scene);
}

int main(int count, char **arguments)
{
    for (int i = 1; i < count; i++)
        measure(arguments[i]);
    return count > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
