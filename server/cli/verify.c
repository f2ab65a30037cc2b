/* tactus verify: simulates replays again. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <sys/stat.h>

#include <tactus/replay.h>

#include "host_flags.h"
#include "input.h"
#include "progress.h"
#include "subcommands.h"
#include "verify_json.h"

typedef struct verify_options {
    cli_host_options host;
    uint64_t block_limit;
    bool json;
} verify_options;

/* clang-format off */
static const cli_flag flags[] = {
    {"--json", NULL, CLI_SWITCH, offsetof(verify_options, json), .help = "Print one line of JSON for each replay."},
    CLI_HOST_FLAGS(offsetof(verify_options, host)),
    {"--max-block-size", "SIZE", CLI_SIZE, offsetof(verify_options, block_limit), .min = 1,
     .max = UINT64_C(1) << 40, .help = "Refuse a replay with a larger block, once decompressed."},
};
/* clang-format on */

typedef struct replay_file {
    FILE *file;
    int read_errno;
    uint64_t bytes_read;
    cli_progress progress;
} replay_file;

static size_t read_file(void *context, void *bytes, size_t size)
{
    replay_file *replay = context;
    size_t got = fread(bytes, 1, size, replay->file);
    if (got < size && ferror(replay->file))
        replay->read_errno = errno;
    replay->bytes_read += got;
    cli_progress_update(&replay->progress, replay->bytes_read);
    return got;
}

static uint64_t size_of(FILE *file)
{
    struct stat facts;
    return fstat(fileno(file), &facts) == 0 && S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
}

static void print_cause(const tac_error *cause)
{
    fprintf(stderr, "%s%s%s\n", cause->field, cause->field[0] ? ": " : "", cause->message);
}

static void print_last_good_tick(const tac_replay_report *report)
{
    if (report->has_ticks)
        fprintf(stderr, "  last good tick: %" PRIu64 "\n", report->last_tick);
    else
        fputs("  last good tick: none\n", stderr);
}

static cli_exit print_verified(const char *subject, const tac_replay_report *report)
{
    cli_print_text(stdout, subject);
    printf(": verified ticks %" PRIu64 " to %" PRIu64 ", checksum %016" PRIx64 ", %s\n", report->first_tick,
           report->last_tick, report->checksum,
           report->position.sealed ? "sealed" : "unsealed: still being recorded, or cut short");
    printf("  commands applied: %" PRIu64 ", refused: %" PRIu64 ", joins: %" PRIu64 ", keyframes: %" PRIu64
           "\n",
           report->applied, report->refused, report->joins, report->keyframes);
    fputs("  chain: ", stdout);
    for (size_t i = 0; i < TAC_CHAIN_SIZE; i++)
        printf("%02x", report->position.chain[i]);
    putchar('\n');
    return fflush(stdout) == 0 ? CLI_SUCCESS : cli_fail_errno("standard output", "cannot write");
}

static cli_exit print_diverged(const char *subject, const tac_replay_report *report)
{
    cli_print_text(stderr, subject);
    fprintf(stderr, ": diverges at tick %" PRIu64 ": ", report->differing_tick);
    print_cause(&report->cause);
    print_last_good_tick(report);
    if (report->difference.status != TAC_OK) {
        fprintf(stderr, "  the keyframe of tick %" PRIu64 " against the simulation: ", report->compared_tick);
        print_cause(&report->difference);
    }
    if (report->later_damage.status != TAC_OK) {
        fprintf(stderr, "  it is also damaged at byte %" PRIu64 ": ", report->position.offset);
        print_cause(&report->later_damage);
    }
    return CLI_CHECK_FAILED;
}

static cli_exit print_damaged(const char *subject, const tac_replay_report *report)
{
    cli_print_text(stderr, subject);
    fprintf(stderr, ": %s at byte %" PRIu64 ": ", report->position.torn ? "torn" : "damaged",
            report->position.offset);
    print_cause(&report->cause);
    print_last_good_tick(report);
    return CLI_CHECK_FAILED;
}

static cli_exit print_other_revision(const char *subject, const tac_replay_report *report)
{
    cli_print_text(stderr, subject);
    fprintf(stderr,
            ": intact from tick %" PRIu64 " to %" PRIu64 "%s, but not simulated: ", report->first_tick,
            report->last_tick, report->position.sealed ? "" : " and unsealed");
    print_cause(&report->cause);
    return CLI_OTHER_REVISION;
}

static cli_exit print_unreadable(const char *subject, const tac_replay_report *report)
{
    tac_error error = report->cause;
    if (error.status == TAC_ERROR_LIMIT)
        tac_fail(&error, error.status, NULL, "at byte %U, %s; --max-block-size raises it",
                 report->position.offset, error.message);
    return cli_fail(subject, &error);
}

static cli_exit print_verdict(const cli_finding *finding, bool json)
{
    const char *subject = finding->subject;
    const tac_replay_report *report = &finding->report;
    switch (finding->verdict) {
    case TAC_VERDICT_VERIFIED:
        return json ? CLI_SUCCESS : print_verified(subject, report);
    case TAC_VERDICT_DIVERGED:
        return print_diverged(subject, report);
    case TAC_VERDICT_DAMAGED:
        return print_damaged(subject, report);
    case TAC_VERDICT_OTHER_REVISION:
        return print_other_revision(subject, report);
    case TAC_VERDICT_UNREADABLE:
        break;
    }
    return print_unreadable(subject, report);
}

static void note_unreadable(cli_finding *finding, const char *action, int code)
{
    finding->verdict = TAC_VERDICT_UNREADABLE;
    finding->report = (tac_replay_report){0};
    tac_fail(&finding->report.cause, TAC_ERROR_SYSTEM, action, "%s", strerror(code));
}

static void examine(const char *path, const tac_host *host, const verify_options *options,
                    cli_finding *finding)
{
    replay_file replay = {.file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb")};
    if (!replay.file) {
        note_unreadable(finding, "cannot open", errno);
        return;
    }
    replay.progress = cli_progress_start("bytes", size_of(replay.file));
    const tac_replay_source source = {read_file, &replay, options->block_limit};
    finding->verdict = tac_replay_verify(&source, host, &finding->report);
    cli_progress_clear(&replay.progress);
    cli_close_input(replay.file);

    /* To the reader a failed read looks like the end, so its verdict means nothing. */
    if (replay.read_errno != 0)
        note_unreadable(finding, "cannot read", replay.read_errno);
}

/* A failed check outweighs an unreadable file, which outweighs another revision. */
static cli_exit worse(cli_exit a, cli_exit b)
{
    return a == CLI_SUCCESS || (b != CLI_SUCCESS && b < a) ? b : a;
}

static cli_exit verify_file(const char *path, const tac_host *host, const verify_options *options)
{
    cli_finding finding = {.subject = cli_input_name(path)};
    examine(path, host, options, &finding);
    cli_exit status = print_verdict(&finding, options->json);
    return options->json ? worse(status, cli_print_finding(&finding, status)) : status;
}

static cli_exit verify_main(const cli_subcommand *self, int count, char **words)
{
    verify_options options = {.host.threads = 1, .block_limit = TAC_REPLAY_BLOCK_LIMIT};
    cli_arguments arguments;
    if (!cli_parse(self, count, words, &options, &arguments))
        return arguments.exit;
    tac_host host;
    tac_thread_pool *pool = NULL;
    if (cli_start_host(&options.host, &host, &pool) != CLI_SUCCESS)
        return CLI_BAD_INPUT;
    cli_exit status = CLI_SUCCESS;
    for (int i = 0; i < arguments.operand_count; i++)
        status = worse(status, verify_file(arguments.operands[i], &host, &options));
    tac_thread_pool_destroy(pool);
    return status;
}

const cli_subcommand cli_verify = {
    .name = "verify",
    .operands = "REPLAY...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "Simulates each replay again and compares every checksum.",
    .details = "A REPLAY is a file that --record wrote, or - for standard input.\n"
               "\n"
               "Examples:\n"
               "  tactus verify replays/*.replay\n"
               "  tactus verify match.replay --threads 8 --json\n"
               "\n"
               "Exit status: 0 all verify; 1 one diverges or is damaged; 2 bad usage, or a file that is not\n"
               "a replay; 3 one is intact but was recorded under another physics revision.\n",
    .flags = flags,
    .flag_count = sizeof flags / sizeof *flags,
    .main = verify_main,
};
