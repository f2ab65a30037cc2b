/* tactus verify: simulates replays again. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "common/host_flags.h"
#include "common/input.h"
#include "subcommands.h"
#include "terminal/progress.h"
#include "verify/findings.h"

typedef struct verify_options {
    cli_host_options host;
    uint64_t block_limit;
    bool json, allow_unsealed;
    const char *key, *receipts;
} verify_options;

/* clang-format off */
static const cli_flag flags[] = {
    {"--json", NULL, CLI_SWITCH, offsetof(verify_options, json), .help = "Print one line of JSON for each replay and receipt."},
    {"--key", "PATH", CLI_TEXT, offsetof(verify_options, key),
     .help = "Demand the signature of this public key, or of one in this folder."},
    {"--receipt", "FILE", CLI_TEXT, offsetof(verify_options, receipts),
     .help = "Demand that the replays hold each receipt in this file, of which there is one a line."},
    {"--allow-unsealed", NULL, CLI_SWITCH, offsetof(verify_options, allow_unsealed),
     .help = "Accept an unsealed replay that goes on past its last receipt."},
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

static void print_hex(const char *label, const uint8_t *bytes, size_t size, const char *remark)
{
    printf("  %s: ", label);
    for (size_t i = 0; i < size; i++)
        printf("%02x", bytes[i]);
    puts(remark);
}

static void print_proof(const cli_finding *file)
{
    const tac_replay_part *part = &file->part;
    if (part->signature == TAC_SIGNATURE_HOLDS)
        print_hex("signed by", part->signer.bytes, TAC_PUBLIC_KEY_SIZE,
                  file->is_trusted ? ", the given key" : ", which could be anyone's; --key checks it");
    if (file->receipts == 0)
        return;
    printf("  receipts: %" PRIu64 ", which prove ticks %" PRIu64 " to %" PRIu64
           " to be those that were played\n",
           file->receipts, part->report.first_tick, file->receipted_tick);
    if (!file->is_trusted)
        printf("  nothing proves what came after tick %" PRIu64 ", or that the match ended\n",
               file->receipted_tick);
}

static void print_verified(const cli_finding *file)
{
    const tac_replay_report *report = &file->part.report;
    cli_print_text(stdout, file->subject);
    printf(": verified ticks %" PRIu64 " to %" PRIu64 ", checksum %016" PRIx64 ", %s\n", report->first_tick,
           report->last_tick, report->checksum,
           report->position.sealed ? "sealed" : "unsealed: still being recorded, or cut short");
    printf("  commands applied: %" PRIu64 ", refused: %" PRIu64 ", joins: %" PRIu64 ", keyframes: %" PRIu64
           "\n",
           report->applied, report->refused, report->joins, report->keyframes);
    if (file->part.has_follows)
        print_hex("follows", file->part.follows, TAC_CHAIN_SIZE, "");
    print_hex("chain", report->position.chain, TAC_CHAIN_SIZE, "");
    if (report->position.continues)
        puts("  continues: the match goes on in another part, or is suspended");
    print_proof(file);
    fflush(stdout);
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

static cli_exit print_any_failure(const cli_finding *file)
{
    const tac_replay_report *report = &file->part.report;
    switch (file->part.verdict) {
    case TAC_VERDICT_VERIFIED:
        return CLI_SUCCESS;
    case TAC_VERDICT_DIVERGED:
        return print_diverged(file->subject, report);
    case TAC_VERDICT_DAMAGED:
        return print_damaged(file->subject, report);
    case TAC_VERDICT_OTHER_REVISION:
        return print_other_revision(file->subject, report);
    case TAC_VERDICT_UNREADABLE:
        break;
    }
    return print_unreadable(file->subject, report);
}

static void note_unreadable(cli_finding *file, const char *action, int code)
{
    file->part = (tac_replay_part){.verdict = TAC_VERDICT_UNREADABLE};
    tac_fail(&file->part.report.cause, TAC_ERROR_SYSTEM, action, "%s", strerror(code));
}

static void examine(cli_findings *all, const char *path, const tac_host *host, const verify_options *options)
{
    cli_finding *file = &all->files[all->file_count++];
    file->subject = cli_input_name(path);
    replay_file replay = {.file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb")};
    if (!replay.file) {
        note_unreadable(file, "cannot open", errno);
        return;
    }
    replay.progress = cli_progress_start("bytes", size_of(replay.file));
    const tac_replay_source source = {read_file, &replay, options->block_limit};
    tac_replay_examine(&source, host, all->receipts.items, all->held, all->receipts.count, &file->part);
    cli_progress_clear(&replay.progress);
    cli_close_input(replay.file);

    /* To the reader a failed read looks like the end, so its verdict means nothing. */
    if (replay.read_errno != 0)
        note_unreadable(file, "cannot read", replay.read_errno);
    else
        cli_count_receipts(all, file);
}

static cli_exit verify_files(cli_findings *all, const cli_arguments *arguments, const tac_host *host,
                             const verify_options *options)
{
    for (int i = 0; i < arguments->operand_count; i++) {
        cli_finding *file = &all->files[i];
        examine(all, arguments->operands[i], host, options);
        file->status = print_any_failure(file);
        cli_judge_signature(all, file);
        if (file->status == CLI_SUCCESS && !options->json)
            print_verified(file);
    }
    cli_judge_parts(all);
    cli_judge_receipts(all);

    cli_exit status = CLI_SUCCESS;
    for (size_t i = 0; i < all->file_count; i++)
        status = cli_worse(status, all->files[i].status);
    for (size_t i = 0; i < all->of_receipts.count; i++)
        status = cli_worse(status, all->of_receipts.items[i].status);
    if (options->json)
        return cli_worse(status, cli_print_findings(all));
    cli_print_matches(all);
    return fflush(stdout) == 0 && !ferror(stdout)
               ? status
               : cli_worse(status, cli_fail_errno("standard output", "cannot write"));
}

static cli_exit prepare(cli_findings *all, const cli_subcommand *self, const verify_options *options,
                        size_t count)
{
    tac_error error;
    if ((options->receipts && !options->key) || (options->allow_unsealed && !options->receipts)) {
        tac_fail(&error, TAC_ERROR_INVALID, options->receipts ? "--receipt" : "--allow-unsealed", "needs %s",
                 options->receipts ? "--key PATH" : "--receipt FILE");
        return cli_fail_usage(self, &error);
    }
    all->allows_unsealed = options->allow_unsealed;
    all->files = calloc(count, sizeof *all->files);
    if (!all->files) {
        tac_out_of_memory(&error);
        return cli_fail("tactus verify", &error);
    }
    cli_exit status = options->key ? cli_load_keys(all, options->key) : CLI_SUCCESS;
    return status == CLI_SUCCESS && options->receipts ? cli_load_receipts(all, options->receipts) : status;
}

static cli_exit verify_main(const cli_subcommand *self, int count, char **words)
{
    verify_options options = {.host.threads = 1, .block_limit = TAC_REPLAY_BLOCK_LIMIT};
    cli_arguments arguments;
    if (!cli_parse(self, count, words, &options, &arguments))
        return arguments.exit;
    cli_findings all = {0};
    tac_host host;
    tac_thread_pool *pool = NULL;
    cli_exit status = prepare(&all, self, &options, (size_t)arguments.operand_count);
    if (status == CLI_SUCCESS)
        status = cli_start_host(&options.host, &host, &pool);
    if (status == CLI_SUCCESS && all.files)
        status = verify_files(&all, &arguments, &host, &options);
    tac_thread_pool_destroy(pool);
    tac_keyring_destroy(all.keys);
    free(all.files);
    free(all.receipts.items);
    free(all.of_receipts.items);
    free(all.held);
    return status;
}

const cli_subcommand cli_verify = {
    .name = "verify",
    .operands = "REPLAY...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "Simulates each replay again and compares every checksum.",
    .details = "A REPLAY is a file that --record wrote, or - for standard input. Parts of one match must\n"
               "follow one another, and may be given in any order.\n"
               "\n"
               "Examples:\n"
               "  tactus verify replays/*.replay\n"
               "  tactus verify match.replay --threads 8 --json\n"
               "  tactus verify replays/*.replay --key signing.pem.pub --receipt ada.receipt\n"
               "\n"
               "Exit status: 0 all verify; 1 one diverges, is damaged, or fails the key, a receipt or the\n"
               "part before it; 2 bad usage, or a file that is no replay, key or receipt; 3 one is intact\n"
               "but was recorded under another physics revision.\n",
    .flags = flags,
    .flag_count = sizeof flags / sizeof *flags,
    .main = verify_main,
};
