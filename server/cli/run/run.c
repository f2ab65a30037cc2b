/* tactus run: steps a scene with no network. */
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include <uv.h>

#include "common/host_flags.h"
#include "common/input.h"
#include "common/scene_file.h"
#include "run/recorder.h"
#include "run/state_json.h"
#include "subcommands.h"
#include "terminal/progress.h"

#define MOST_TICKS ((UINT64_C(1) << 53) - 1)

typedef struct run_options {
    uint64_t ticks;
    bool json, trace;
    cli_host_options host;
    uint64_t restore_every;
    const char *record;
    uint64_t keyframe_every;
    uint64_t scene_limit;
} run_options;

/* clang-format off */
static const cli_flag flags[] = {
    {"--ticks", "N", CLI_COUNT, offsetof(run_options, ticks), .max = MOST_TICKS, .required = true,
     .help = "How many steps to take; 0 only checks the scene."},
    {"--json", NULL, CLI_SWITCH, offsetof(run_options, json),
     .help = "Print the last state as one line of JSON, with ms_per_tick added."},
    {"--trace", NULL, CLI_SWITCH, offsetof(run_options, trace),
     .help = "Print every state, from tick 0, a line each."},
    CLI_HOST_FLAGS(offsetof(run_options, host)),
    {"--restore-every", "N", CLI_COUNT, offsetof(run_options, restore_every), .min = 1, .max = MOST_TICKS,
     .help = "Every N ticks, save the world, destroy it, load it and go on. The result must not change."},
    {"--record", "FILE", CLI_TEXT, offsetof(run_options, record),
     .help = "Write a replay, in place of any file of that name."},
    {"--keyframe-every", "N", CLI_COUNT, offsetof(run_options, keyframe_every), .min = 1, .max = MOST_TICKS,
     .help = "Ticks between whole worlds in the replay."},
    CLI_SCENE_LIMIT_FLAG(offsetof(run_options, scene_limit)),
};
/* clang-format on */

typedef struct runner {
    const run_options *options;
    const char *subject; /* the scene's name in messages */
    tac_scene scene;
    tac_host host;
    tac_world *world;
    cli_recorder recorder;
    cli_progress progress;
    tac_buffer scratch;
    uint64_t timed_ns, timed_ticks;
} runner;

static void on_played(void *context, const tac_scene_command *command, const tac_error *refusal)
{
    runner *run = context;
    cli_record_command(&run->recorder, command, refusal);
    if (!refusal)
        return;
    tac_error warning;
    tac_fail(&warning, refusal->status, refusal->field, "refused at tick %U: %s", command->tick,
             refusal->message);
    cli_progress_clear(&run->progress);
    cli_warn(run->subject, &warning);
}

static cli_exit halt(runner *run, const tac_error *cause, uint64_t tick)
{
    tac_error error;
    tac_fail(&error, cause->status, cause->field, "%s (the run stopped at tick %U)", cause->message, tick);
    cli_progress_clear(&run->progress);
    return cli_fail(run->subject, &error);
}

static double ms_per_tick(const runner *run)
{
    return run->timed_ticks > 0 ? (double)run->timed_ns / 1e6 / (double)run->timed_ticks : 0;
}

static cli_exit print_state(runner *run)
{
    uint64_t tick = tac_world_tick(run->world);
    bool with_time = run->options->json && tick == run->options->ticks;
    if (!with_time && !run->options->trace)
        return CLI_SUCCESS;
    double time = ms_per_tick(run);
    tac_buffer *line = &run->scratch;
    tac_buffer_clear(line);
    tac_error error;
    if (cli_append_state(line, &run->scene, run->world, with_time ? &time : NULL, &error) != TAC_OK)
        return halt(run, &error, tick);
    if (with_time)
        cli_progress_clear(&run->progress);
    if (fwrite(line->bytes, 1, line->size, stdout) != line->size)
        return cli_fail_errno("standard output", "cannot write");
    return CLI_SUCCESS;
}

static void print_summary(const runner *run)
{
    uint32_t moving = 0;
    uint32_t asleep = 0;
    tac_body_info body = tac_body_info_default();
    for (uint32_t i = 0; tac_world_body_at(run->world, i, &body); i++) {
        moving += body.type != TAC_STATIC && !body.asleep;
        asleep += body.type != TAC_STATIC && body.asleep;
    }
    uint64_t tick = tac_world_tick(run->world);
    printf("tick      %" PRIu64 " (%.2f s)\n", tick, (double)tick / run->scene.settings.tick_rate);
    printf("bodies    %" PRIu32 " awake, %" PRIu32 " asleep, %" PRIu32 " static\n", moving, asleep,
           tac_world_body_count(run->world) - moving - asleep);
    printf("checksum  %016" PRIx64 "\n", tac_world_checksum(run->world));
    if (run->timed_ticks > 0)
        printf("time      %.3f ms a tick\n", ms_per_tick(run));
}

static tac_status step(runner *run, tac_error *error)
{
    const tac_scene_listener listener = {on_played, run};
    tac_status status = tac_scene_apply_due(&run->scene, run->world, &listener, error);
    if (status != TAC_OK)
        return status;
    uint64_t start = uv_hrtime();
    status = tac_world_step(run->world, error);

    /* The first step finds every pair and sizes every array, so it counts only if it is alone. */
    if (tac_world_tick(run->world) > 1 || run->options->ticks == 1) {
        run->timed_ns += uv_hrtime() - start;
        run->timed_ticks++;
    }
    return status;
}

static tac_status restore(runner *run, tac_error *error)
{
    tac_buffer *saved = &run->scratch;
    tac_buffer_clear(saved);
    tac_buffer_append_world(saved, run->world);
    if (saved->failed)
        return tac_out_of_memory(error);
    tac_world_destroy(run->world);
    run->world = NULL;
    return tac_world_load(saved->bytes, saved->size, &run->host, &run->world, error);
}

static cli_exit advance(runner *run, uint64_t tick)
{
    const run_options *options = run->options;
    tac_error error;
    if (step(run, &error) != TAC_OK)
        return halt(run, &error, tick - 1);
    bool keyframe = tick % options->keyframe_every == 0 || tick == options->ticks;
    cli_exit status = cli_record_tick(&run->recorder, run->world, keyframe);

    /* Before restoring, because a loaded world has no events. */
    if (status == CLI_SUCCESS)
        status = print_state(run);
    bool restoring = options->restore_every > 0 && tick % options->restore_every == 0;
    if (status == CLI_SUCCESS && restoring && restore(run, &error) != TAC_OK)
        return halt(run, &error, tick);
    return status;
}

static cli_exit play(runner *run)
{
    const run_options *options = run->options;
    const tac_scene_listener listener = {on_played, run};
    tac_error error;
    if (tac_scene_build(&run->scene, &run->host, &listener, &run->world, &error) != TAC_OK)
        return cli_fail(run->subject, &error);
    if (options->record && cli_recorder_open(&run->recorder, options->record, run->world) != CLI_SUCCESS)
        return CLI_BAD_INPUT;

    /* A trace on the terminal is its own progress. */
    if (!options->trace || !isatty(STDOUT_FILENO))
        run->progress = cli_progress_start("ticks", options->ticks);
    cli_exit status = print_state(run);
    for (uint64_t tick = 1; tick <= options->ticks && status == CLI_SUCCESS; tick++) {
        cli_progress_update(&run->progress, tick - 1);
        status = advance(run, tick);
    }
    cli_progress_clear(&run->progress);
    return status;
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static cli_exit run_scene(const run_options *options, const char *path)
{
    runner run = {.options = options, .subject = cli_input_name(path)};
    tac_thread_pool *pool = NULL;
    cli_exit status = cli_load_scene(path, options->scene_limit, &run.scene);
    if (status == CLI_SUCCESS)
        status = cli_start_host(&options->host, &run.host, &pool);
    if (status == CLI_SUCCESS)
        status = play(&run);
    if (cli_recorder_close(&run.recorder) != CLI_SUCCESS)
        status = CLI_BAD_INPUT;
    if (status == CLI_SUCCESS && !options->json && !options->trace)
        print_summary(&run);
    tac_world_destroy(run.world);
    tac_thread_pool_destroy(pool);
    tac_buffer_free(&run.scratch);
    tac_scene_free(&run.scene);
    return status;
}

static cli_exit run_main(const cli_subcommand *self, int count, char **words)
{
    run_options options = {.host.threads = 1, .keyframe_every = 600, .scene_limit = CLI_SCENE_LIMIT};
    cli_arguments arguments;
    if (!cli_parse(self, count, words, &options, &arguments))
        return arguments.exit;
    if (options.record && is_same_file(options.record, arguments.operands[0])) {
        tac_error error;
        tac_fail(&error, TAC_ERROR_INVALID, "--record", "would overwrite the scene; name another file");
        return cli_fail_usage(self, &error);
    }
    return run_scene(&options, arguments.operands[0]);
}

const cli_subcommand cli_run = {
    .name = "run",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Steps a scene with no network, as fast as it can.",
    .details = "SCENE is a JSON file, or - for standard input.\n"
               "\n"
               "Examples:\n"
               "  tactus run scene.json --ticks 600 --json\n"
               "  tactus run scene.json --ticks 600 --record match.replay\n"
               "\n"
               "Exit status: 0 success; 2 bad usage, a bad scene, or a run that could not finish.\n",
    .flags = flags,
    .flag_count = sizeof flags / sizeof *flags,
    .main = run_main,
};
