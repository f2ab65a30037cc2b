/* The bandwidth of a scene's snapshots. bench/snapshots/run calls it. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "../scene_file.h"
#include "trial.h"

static const char usage[] =
    "Usage: tactus_bench_snapshots SCENE [--poses FILE] [--most KBITS] [--most-at-rest KBITS]\n"
    "Plays 30 s, waits up to 30 s for all to sleep, and plays 2 s more. --poses gets a line for each of the\n"
    "first ticks, with the rounded poses that changed. It exits 1 if the first row passes a given rate.\n";

enum {
    EXIT_BAD_INPUT = 2,
    BUSY_SECONDS = 30,
    SETTLING_SECONDS = 30,
    RESTING_SECONDS = 2,
    TRIALS = 4,
    BITS = 9
};

typedef struct bench {
    const char *path, *poses_path;
    double most, most_at_rest; /* 0 for no limit */

    tac_scene scene;
    tac_world *world;
    tac_view *view;
    trial trials[TRIALS];
    FILE *poses;
} bench;

static bool parse_options(char **words, bench *b)
{
    b->path = *words;
    for (words += b->path != NULL; *words; words += 2) {
        char *end = "";
        if (words[1] && strcmp(*words, "--poses") == 0)
            b->poses_path = words[1];
        else if (words[1] && strcmp(*words, "--most") == 0)
            b->most = strtod(words[1], &end);
        else if (words[1] && strcmp(*words, "--most-at-rest") == 0)
            b->most_at_rest = strtod(words[1], &end);
        else
            return false;
        if (*end != '\0')
            return false;
    }
    return b->path && *b->path != '-';
}

static tac_status start(bench *b, tac_error *error)
{
    tac_status status = tac_scene_build(&b->scene, NULL, NULL, &b->world, error);
    uint32_t rate = b->scene.settings.tick_rate;
    b->view = tac_view_create(rate);
    if (!b->view)
        return tac_out_of_memory(error);
    const tac_feed_config coded = {TAC_COMPACT, true, {BITS, BITS}, 0},
                          packed = {TAC_COMPACT, false, {BITS, BITS}, 0};
    b->trials[0] = (trial){.name = "coded, loopback", .config = coded, .round_trip = 1};
    b->trials[1] = (trial){.name = "coded, 100 ms", .config = coded, .round_trip = 1 + rate / 10};
    b->trials[2] = (trial){.name = "coded, 250 ms", .config = coded, .round_trip = 1 + rate / 4};
    b->trials[3] = (trial){.name = "packed, loopback", .config = packed, .round_trip = 1};
    for (int i = 0; status == TAC_OK && i < TRIALS; i++)
        status = start_trial(&b->trials[i], rate, error);
    return status;
}

/* A list of [id, seven words, asleep], from the snapshot that the first client has just applied. */
static void write_poses(const bench *b)
{
    const tac_replica *replica = &b->trials[0].replica;
    const tac_coded *snapshot = replica->kept.items[replica->kept.count - 1];
    fputc('[', b->poses);
    for (size_t i = 0; i < snapshot->bodies.count; i++) {
        const tac_coded_body *body = &snapshot->bodies.items[i];
        fprintf(b->poses, "%s[%" PRIu64, i > 0 ? "," : "", body->id);
        for (int word = 0; word < TAC_POSE_WORDS; word++)
            fprintf(b->poses, ",%" PRId32, body->motion.words[word]);
        fprintf(b->poses, ",%d]", body->motion.asleep);
    }
    fputs("]\n", b->poses);
}

static tac_status play(bench *b, uint32_t seconds, FILE *poses, tac_error *error)
{
    for (int i = 0; i < TRIALS; i++) {
        trial *t = &b->trials[i];
        t->bytes = t->snapshots = 0;
        t->writing = t->reading = 0;
    }
    tac_status status = TAC_OK;
    for (uint32_t tick = 0; status == TAC_OK && tick < seconds * b->scene.settings.tick_rate; tick++) {
        status = tac_scene_apply_due(&b->scene, b->world, NULL, error);
        if (status == TAC_OK)
            status = tac_world_step(b->world, error);
        if (status == TAC_OK)
            status = tac_view_update(b->view, b->world, tac_world_tick(b->world), error);
        for (int i = 0; status == TAC_OK && i < TRIALS; i++)
            status = advance_trial(&b->trials[i], b->view, b->world, error);
        if (status == TAC_OK && poses)
            write_poses(b);
    }
    return status;
}

static uint32_t count_awake(const tac_world *world)
{
    uint32_t awake = 0;
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(world, i, &body); i++)
        awake += !body.asleep;
    return awake;
}

static double kilobits_a_second(const trial *t, uint32_t seconds)
{
    return (double)t->bytes * 8 / 1000 / seconds;
}

static tac_status report(const bench *b, const char *phase, uint32_t seconds, double most, tac_error *error)
{
    printf("%s, ending with %" PRIu32 " of %" PRIu32 " bodies awake\n", phase, count_awake(b->world),
           tac_world_body_count(b->world));
    for (const trial *t = b->trials; t < b->trials + TRIALS; t++)
        printf("  %-18s %7.1f kbit/s in %4" PRIu64
               " snapshots, each %3.0f us to write and %3.0f us to read\n",
               t->name, kilobits_a_second(t, seconds), t->snapshots, t->writing * 1e6 / (double)t->snapshots,
               t->reading * 1e6 / (double)t->snapshots);
    if (most > 0 && kilobits_a_second(b->trials, seconds) > most)
        return tac_fail(error, TAC_ERROR_LIMIT, phase, "costs more than was allowed");
    return TAC_OK;
}

static tac_status run(bench *b, tac_error *error)
{
    tac_status status = start(b, error);
    if (status == TAC_OK)
        status = play(b, BUSY_SECONDS, b->poses, error);
    if (status == TAC_OK)
        status = report(b, "From the join", BUSY_SECONDS, b->most, error);
    for (int i = 0; status == TAC_OK && i < SETTLING_SECONDS && count_awake(b->world) > 0; i++)
        status = play(b, 1, NULL, error);
    if (status == TAC_OK)
        status = play(b, 1, NULL, error);
    if (status == TAC_OK)
        status = play(b, RESTING_SECONDS, NULL, error);
    return status == TAC_OK ? report(b, "At rest", RESTING_SECONDS, b->most_at_rest, error) : status;
}

int main(int argc, char **argv)
{
    bench b = {0};
    if (argc < 1 || !parse_options(argv + 1, &b)) {
        fputs(usage, stderr);
        return EXIT_BAD_INPUT;
    }
    tac_error error;
    if (read_scene(b.path, &b.scene, &error) != TAC_OK) {
        fprintf(stderr, "%s: %s: %s\n", b.path, error.field, error.message);
        return EXIT_BAD_INPUT;
    }
    b.poses = b.poses_path ? fopen(b.poses_path, "w") : NULL;
    tac_status status = b.poses_path && !b.poses
                            ? tac_fail(&error, TAC_ERROR_SYSTEM, "--poses", "cannot be opened")
                            : run(&b, &error);
    if (b.poses && fclose(b.poses) != 0 && status == TAC_OK)
        status = tac_fail(&error, TAC_ERROR_SYSTEM, "--poses", "cannot be written");
    if (status != TAC_OK)
        fprintf(stderr, "%s: %s\n", error.field, error.message);
    for (int i = 0; i < TRIALS; i++)
        end_trial(&b.trials[i]);
    tac_view_destroy(b.view);
    tac_world_destroy(b.world);
    tac_scene_free(&b.scene);
    return status == TAC_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
