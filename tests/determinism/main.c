/* Plays every scene and compares it with its pin. See docs/development.md. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "crew.h"
#include "play.h"

static const char usage[] =
    "Usage: determinism [--threads N] [--portable | --avx2] [--openings] [--expect-kernel NAME] [PINS]\n"
    "Compares every scene with its line in the file PINS. With no file, prints such lines.\n"
    "--openings plays only the first third of each, for builds that are slow.\n";

enum { MOST_SCENES = 64, LINE_SIZE = 128, EXIT_USAGE = 2 };

/* Sorted by name. */
static const scene_script *scenes[MOST_SCENES];
static size_t scene_count;

void register_scene(const scene_script *scene)
{
    if (scene_count == MOST_SCENES)
        abort();
    size_t place = scene_count++;
    for (; place > 0 && strcmp(scenes[place - 1]->name, scene->name) > 0; place--)
        scenes[place] = scenes[place - 1];
    scenes[place] = scene;
}

typedef struct run_options {
    uint32_t threads;
    bool portable, avx2, openings;
    const char *kernel;
    const char *pins;
} run_options;

static bool parse_options(char **arguments, run_options *options)
{
    for (; *arguments; arguments++) {
        if (strcmp(*arguments, "--portable") == 0)
            options->portable = true;
        else if (strcmp(*arguments, "--avx2") == 0)
            options->avx2 = true;
        else if (strcmp(*arguments, "--openings") == 0)
            options->openings = true;
        else if (strcmp(*arguments, "--threads") == 0 && arguments[1])
            options->threads = (uint32_t)strtoul(*++arguments, NULL, 10);
        else if (strcmp(*arguments, "--expect-kernel") == 0 && arguments[1])
            options->kernel = *++arguments;
        else if (**arguments != '-' && !options->pins)
            options->pins = *arguments;
        else
            return false;
    }
    return options->threads >= 1 && options->threads <= CREW_MOST_THREADS;
}

/* Whether a line of the file starts so. */
static bool is_pinned(const char *line, const char *path)
{
    FILE *pins = fopen(path, "r");
    if (!pins) {
        perror(path);
        return false;
    }
    char pin[LINE_SIZE];
    bool found = false;
    while (!found && fgets(pin, sizeof pin, pins))
        found = strncmp(pin, line, strlen(line)) == 0;
    fclose(pins);
    if (!found)
        fprintf(stderr, "%s is not in %s\n", line, path);
    return found;
}

static bool check_scene(const scene_script *scene, const tac_host *host, const run_options *options)
{
    scene_outcome outcome = play_scene(scene, host, options->openings);
    char line[LINE_SIZE];
    int size = snprintf(line, sizeof line, "%-12s %016" PRIx64, scene->name, outcome.opening);
    if (!options->openings)
        snprintf(line + size, sizeof line - (size_t)size, " %016" PRIx64 " %016" PRIx64, outcome.checksums,
                 outcome.saved);
    puts(line);

    bool lively = options->openings || census_reaches(&outcome.counts, &scene->least, scene->name);
    bool pinned = !options->pins || is_pinned(line, options->pins);
    bool right_kernel = !options->kernel || strcmp(outcome.kernel, options->kernel) == 0;
    if (!right_kernel)
        fprintf(stderr, "%s ran on the %s kernel, not %s\n", scene->name, outcome.kernel, options->kernel);
    return lively && pinned && right_kernel;
}

static bool check_scenes(const run_options *options, thread_crew *crew)
{
    tac_host host = tac_host_default();
    host.portable = options->portable;
    host.no_avx512 = options->avx2;
    host.parallel_for = crew ? crew_parallel_for : NULL;
    host.parallel_context = crew;
    bool passed = scene_count > 0;
    for (size_t i = 0; i < scene_count; i++)
        passed = check_scene(scenes[i], &host, options) && passed;
    return passed;
}

static bool check_scenes_on_threads(const run_options *options)
{
    thread_crew *crew = crew_start(options->threads);
    if (!crew) {
        fputs("cannot start the threads\n", stderr);
        return false;
    }
    bool passed = check_scenes(options, crew);
    if (crew_ranges_done(crew) == 0) {
        fputs("the engine gave the threads no work\n", stderr);
        passed = false;
    }
    crew_stop(crew);
    return passed;
}

int main(int argc, char **argv)
{
    run_options options = {.threads = 1};
    if (argc < 1 || !parse_options(argv + 1, &options)) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    bool passed = options.threads > 1 ? check_scenes_on_threads(&options) : check_scenes(&options, NULL);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
