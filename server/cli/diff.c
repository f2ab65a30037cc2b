/* tactus diff: names the first tick, object and field at which two histories part. */
#include <inttypes.h>

#include <tactus/internal/desync.h>

#include "common/timeline.h"
#include "subcommands.h"
#include "terminal/progress.h"

typedef struct diff_options {
    uint64_t size_limit;
} diff_options;

static const cli_flag flags[] = {
    {"--max-size", "SIZE", CLI_SIZE, offsetof(diff_options, size_limit), .min = 1, .max = UINT64_C(1) << 40,
     .help = "Refuse a larger saved world, or a replay with a larger block."},
};

static uint64_t tick_of(const cli_timeline *line)
{
    return tac_world_tick(line->world);
}

static cli_exit compare_worlds(const tac_world *a, const tac_world *b)
{
    tac_error difference;
    tac_status status = tac_world_diff(a, b, &difference);
    if (status != TAC_ERROR_DESYNC)
        return status == TAC_OK ? CLI_SUCCESS : cli_fail("tactus diff", &difference);
    printf("tick %" PRIu64 ": %s: %s\n", tac_world_tick(a), difference.field, difference.message);
    return CLI_CHECK_FAILED;
}

/* A replay stores few whole states, so a difference can be named only where its simulation repeats it. */
static cli_exit check_faithful(const cli_timeline *line)
{
    if (tac_world_checksum(line->world) == line->checksum)
        return CLI_SUCCESS;
    printf("tick %" PRIu64 ": ", tick_of(line));
    cli_print_text(stdout, line->name);
    puts(" records a checksum that its own commands do not give; \"tactus verify\" says more");
    return CLI_CHECK_FAILED;
}

static cli_exit compare_tick(const cli_timeline *a, const cli_timeline *b)
{
    cli_exit status = check_faithful(a);
    if (status == CLI_SUCCESS)
        status = check_faithful(b);
    return status == CLI_SUCCESS && a->checksum != b->checksum ? compare_worlds(a->world, b->world) : status;
}

static cli_exit compare_timelines(cli_timeline *a, cli_timeline *b)
{
    cli_progress progress = cli_progress_start("ticks", 0);
    uint64_t compared = 0, last = 0;
    cli_exit status = CLI_SUCCESS;
    while (status == CLI_SUCCESS && !a->ended && !b->ended) {
        uint64_t tick_a = tick_of(a), tick_b = tick_of(b);
        if (tick_a == tick_b) {
            status = compare_tick(a, b);
            last = tick_a;
            cli_progress_update(&progress, ++compared);
        }
        if (status == CLI_SUCCESS && tick_a <= tick_b)
            status = cli_timeline_advance(a);
        if (status == CLI_SUCCESS && tick_b <= tick_a)
            status = cli_timeline_advance(b);
    }
    cli_progress_clear(&progress);
    if (status != CLI_SUCCESS)
        return status;
    if (compared == 0) {
        const cli_timeline *early = a->ended ? a : b, *late = a->ended ? b : a;
        printf("no tick in common: one ends at %" PRIu64 ", and the other starts at %" PRIu64 "\n",
               tick_of(early), tick_of(late));
        return CLI_CHECK_FAILED;
    }
    printf("the same from tick %" PRIu64 " to %" PRIu64 "%s\n", last + 1 - compared, last,
           a->ended && b->ended ? "" : ", where one of them ends");
    return CLI_SUCCESS;
}

/* Makes one timeline of the client's world in a report, and another of the server's. */
static cli_exit split_report(cli_timeline *client, cli_timeline *server)
{
    tac_desync_report report;
    tac_error error;
    if (tac_desync_report_read(client->bytes.bytes, client->bytes.size, &report, &error) != TAC_OK ||
        tac_world_load(report.client.bytes, report.client.size, NULL, &client->world, &error) != TAC_OK ||
        tac_world_load(report.server.bytes, report.server.size, NULL, &server->world, &error) != TAC_OK)
        return cli_fail(client->name, &error);
    printf("the checksums first differed at tick %" PRIu64 "; the client against the server:\n", report.tick);
    client->checksum = tac_world_checksum(client->world);
    server->checksum = tac_world_checksum(server->world);
    return CLI_SUCCESS;
}

static cli_exit diff_main(const cli_subcommand *self, int count, char **words)
{
    diff_options options = {.size_limit = TAC_REPLAY_BLOCK_LIMIT};
    cli_arguments arguments;
    if (!cli_parse(self, count, words, &options, &arguments))
        return arguments.exit;
    cli_timeline lines[2] = {{0}};
    cli_exit status = CLI_SUCCESS;
    bool alone = arguments.operand_count == 1;
    for (int i = 0; status == CLI_SUCCESS && i < arguments.operand_count; i++) {
        status = cli_timeline_open(&lines[i], arguments.operands[i], options.size_limit);
        if (status == CLI_SUCCESS && alone != (lines[i].world == NULL)) {
            tac_error error;
            tac_fail(&error, TAC_ERROR_INVALID, NULL,
                     "give two saved worlds or replays, or one desync report");
            status = cli_fail_usage(self, &error);
        }
    }
    if (status == CLI_SUCCESS && alone)
        status = split_report(&lines[0], &lines[1]);
    if (status == CLI_SUCCESS)
        status = compare_timelines(&lines[0], &lines[1]);
    cli_timeline_close(&lines[0]);
    cli_timeline_close(&lines[1]);
    return status;
}

const cli_subcommand cli_diff = {
    .name = "diff",
    .operands = "FILE [FILE]",
    .min_operands = 1,
    .max_operands = 2,
    .summary = "Names the first tick, object and field at which two worlds or replays differ.",
    .details =
        "Each FILE is a saved world or a replay, and they are compared at the ticks that both have.\n"
        "One FILE alone is a client's desync report.\n"
        "\n"
        "Example:\n"
        "  tactus diff before.replay after.replay\n"
        "\n"
        "Exit status: 0 the same; 1 they differ, or share no tick; 2 bad usage, or a file that cannot be\n"
        "read; 3 a replay was recorded under another physics revision.\n",
    .flags = flags,
    .flag_count = sizeof flags / sizeof *flags,
    .main = diff_main,
};
