/* Times one scene, stage by stage. bench/run calls it for each of the standard ones. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <tactus/convert.h>

#include "measure.h"
#include "scene_file.h"

static const char usage[] =
    "Usage: tactus_bench SCENE --ticks N [FLAG...]\n"
    "The first tick is not timed, so N is at least 2.\n"
    "  --threads N\n"
    "  --simd off    use the portable kernels\n"
    "  --avx512 off  use AVX2 in its place\n"
    "  --points on   with --json, add the points of the first medium at every tenth tick\n"
    "  --stages off  leave the stages untimed, which saves about 10 microseconds a tick\n"
    "  --memory on   count the world's memory, which spoils the times\n"
    "  --json\n";

enum { EXIT_BAD_INPUT = 2 };

typedef struct bench_options {
    const char *path;
    bench_plan plan;
    bool json;
} bench_options;

static bool parse_count(const char *text, uint32_t *count)
{
    char *end = NULL;
    unsigned long long value = strtoull(text, &end, 10);
    *count = (uint32_t)value;
    return *end == '\0' && value >= 1 && value <= UINT32_MAX;
}

static bool parse_switch(const char *text, bool *on)
{
    *on = strcmp(text, "on") == 0;
    return *on || strcmp(text, "off") == 0;
}

static bool parse_flag(const char *flag, const char *value, bench_plan *plan)
{
    if (strcmp(flag, "--ticks") == 0)
        return parse_count(value, &plan->ticks);
    if (strcmp(flag, "--threads") == 0)
        return parse_count(value, &plan->threads);
    if (strcmp(flag, "--stages") == 0)
        return parse_switch(value, &plan->stages);
    if (strcmp(flag, "--memory") == 0)
        return parse_switch(value, &plan->memory);
    if (strcmp(flag, "--points") == 0)
        return parse_switch(value, &plan->points);
    if (strcmp(flag, "--avx512") == 0)
        return parse_switch(value, &plan->avx512);
    return strcmp(flag, "--simd") == 0 && parse_switch(value, &plan->simd);
}

static bool parse_options(char **words, bench_options *options)
{
    for (; *words; words++) {
        if (strcmp(*words, "--json") == 0)
            options->json = true;
        else if (**words != '-' && !options->path)
            options->path = *words;
        else if (words[1] && parse_flag(words[0], words[1], &options->plan))
            words++;
        else
            return false;
    }
    return options->path && options->plan.ticks >= 2;
}

static double per_tick(const step_profile *profile, double total)
{
    return total / (double)profile->steps;
}

static void print_text(const bench_plan *plan, const bench_result *result)
{
    const step_profile *profile = &result->profile;
    printf("  run       %" PRIu32 " ticks, %s kernel, threads: %" PRIu32 "\n", plan->ticks, result->kernel,
           plan->threads);
    printf("  tick      %.3f ms of %s time, slowest %.3f\n", per_tick(profile, profile->total),
           profile->clock == CLOCK_MONOTONIC ? "wall" : "CPU", profile->slowest);
    for (int stage = 0; stage < TAC_STAGE_COUNT && plan->stages; stage++)
        printf("%s %s %.3f%s", stage > 0 ? "," : "  stages   ", tac_stage_name(stage),
               per_tick(profile, profile->stages[stage]), stage + 1 == TAC_STAGE_COUNT ? "\n" : "");
    printf("  bodies    %" PRIu32 ", %.0f awake on average, ending from y = %.2f to %.2f\n", result->bodies,
           result->mean_awake, result->lowest, result->highest);
    printf("  memory    %.1f MB at the peak\n", peak_megabytes());
    if (plan->memory)
        printf("  world     %zu bytes written of %zu reserved, with %" PRIu32 " contacts\n",
               result->at_end.written, result->at_end.reserved, result->at_end.contacts);
    printf("  checksum  %016" PRIx64 "\n", result->checksum);
}

static void print_json(const bench_plan *plan, const bench_result *result)
{
    const step_profile *profile = &result->profile;
    printf("{\"ticks\": %" PRIu32 ", \"kernel\": \"%s\", \"threads\": %" PRIu32, plan->ticks, result->kernel,
           plan->threads);
    printf(", \"ms_per_tick\": %.4f, \"slowest_ms\": %.4f, \"stages\": {", per_tick(profile, profile->total),
           profile->slowest);
    for (int stage = 0; stage < TAC_STAGE_COUNT && plan->stages; stage++)
        printf("%s\"%s\": %.4f", stage > 0 ? ", " : "", tac_stage_name(stage),
               per_tick(profile, profile->stages[stage]));
    printf("}, \"bodies\": %" PRIu32 ", \"mean_awake\": %.0f, \"lowest\": %.4f, \"highest\": %.4f",
           result->bodies, result->mean_awake, result->lowest, result->highest);
    for (size_t i = 0, count = (size_t)result->point_count * result->pose_count; i < count; i++)
        printf("%s[%.7f, %.7f, %.7f]%s", i == 0 ? ", \"points\": [" : ", ",
               tac_to_double(result->points[i].x), tac_to_double(result->points[i].y),
               tac_to_double(result->points[i].z), i + 1 == count ? "]" : "");
    if (plan->memory)
        printf(", \"first_bytes\": %zu, \"bytes\": %zu, \"reserved_bytes\": %zu, \"contacts\": %" PRIu32,
               result->at_start.written, result->at_end.written, result->at_end.reserved,
               result->at_end.contacts);
    printf(", \"peak_megabytes\": %.1f, \"checksum\": \"%016" PRIx64 "\"}\n", peak_megabytes(),
           result->checksum);
}

static int report_error(const char *path, const tac_error *error)
{
    fprintf(stderr, "%s: %s%s%s\n", path, error->field, error->field[0] ? ": " : "", error->message);
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv)
{
    bench_options options = {.plan = {.threads = 1, .simd = true, .avx512 = true, .stages = true}};
    if (argc < 1 || !parse_options(argv + 1, &options)) {
        fputs(usage, stderr);
        return EXIT_BAD_INPUT;
    }
    tac_scene scene;
    tac_error error;
    if (read_scene(options.path, &scene, &error) != TAC_OK)
        return report_error(options.path, &error);
    bench_result result;
    tac_status status = measure(&scene, &options.plan, &result, &error);
    tac_scene_free(&scene);
    if (status != TAC_OK)
        return report_error(options.path, &error);
    (options.json ? print_json : print_text)(&options.plan, &result);
    free(result.points);
    return EXIT_SUCCESS;
}
