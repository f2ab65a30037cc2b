/* tactus inspect: lists and exports what a replay holds. */
#include <limits.h>
#include <unistd.h>

#include "inspect/inspection.h"
#include "subcommands.h"

typedef struct inspect_options {
    uint32_t listing, format;
    bool scene, world;
    cli_filter filter;
    uint64_t tick, block_limit;
} inspect_options;

#define AT(member) offsetof(inspect_options, member)

static const char *const listings[] = {"players", "commands", "refusals", "entries", "bodies", NULL};
static const char *const formats[] = {"text", "jsonl", "csv", NULL};

/* clang-format off */
static const cli_flag flags[] = {
    {"--list", NULL, CLI_CHOICE, AT(listing), .choices = listings,
     .help = "Entries are commands, joins, leaves, messages and loans. Bodies are listed at each tick."},
    {"--format", NULL, CLI_CHOICE, AT(format), .choices = formats, .help = "Columns, JSON lines or CSV."},
    {"--scene", NULL, CLI_SWITCH, AT(scene), .help = "Print the world of --tick as a scene."},
    {"--world", NULL, CLI_SWITCH, AT(world), .help = "Write it as a saved world, which is exact."},
    {"--player", "NAME", CLI_TEXT, AT(filter.player), .help = "Only what players of this name sent or spawned."},
    {"--issuer", "N", CLI_COUNT, AT(filter.issuer), .max = UINT32_MAX,
     .help = "The same by number: 0 is the scene, and 1 the server."},
    {"--tick", "N", CLI_COUNT, AT(tick), .max = TAC_MAX_ID, .help = "Only this tick."},
    {"--from", "N", CLI_COUNT, AT(filter.from), .max = TAC_MAX_ID, .help = "Nothing before this tick."},
    {"--to", "N", CLI_COUNT, AT(filter.to), .max = TAC_MAX_ID, .help = "Nothing after this tick."},
    {"--max-block-size", "SIZE", CLI_SIZE, AT(block_limit), .min = 1, .max = UINT64_C(1) << 40,
     .help = "Refuse a replay with a larger block, once decompressed."},
};
/* clang-format on */

static tac_status settle_options(inspect_options *options, tac_error *error)
{
    cli_filter *filter = &options->filter;
    bool has_tick = options->tick != CLI_UNSET;
    if (has_tick && (filter->from > 0 || filter->to != CLI_UNSET))
        return tac_fail(error, TAC_ERROR_INVALID, "--tick", "cannot go with --from or --to");
    if (filter->from > filter->to)
        return tac_fail(error, TAC_ERROR_INVALID, "--from", "is after --to");
    const char *export = options->scene ? "--scene" : options->world ? "--world" : NULL;
    if (options->scene && options->world)
        return tac_fail(error, TAC_ERROR_INVALID, "--scene", "cannot go with --world");
    if (options->world && isatty(STDOUT_FILENO))
        return tac_fail(error, TAC_ERROR_INVALID, "--world", "is not text; send it to a file with >FILE");
    if (export && !has_tick)
        return tac_fail(error, TAC_ERROR_INVALID, export, "needs --tick N");
    if (export && (options->listing != CLI_LIST_PLAYERS || options->format != CLI_FORMAT_TEXT ||
                   filter->player || filter->issuer != CLI_UNSET))
        return tac_fail(error, TAC_ERROR_INVALID, export,
                        "cannot go with --list, --format, --player or --issuer");
    if (has_tick)
        filter->from = filter->to = options->tick;
    return TAC_OK;
}

static void print_chosen(cli_inspection *look, const inspect_options *options)
{
    cli_format format = (cli_format)options->format;
    if (options->scene)
        cli_export_scene(look);
    else if (options->world)
        cli_export_world(look);
    else if (options->listing == CLI_LIST_PLAYERS)
        cli_list_players(look, format);
    else if (options->listing == CLI_LIST_BODIES)
        cli_list_bodies(look, format);
    else
        cli_list_entries(look, (cli_listing)options->listing, format);
}

/* An empty list for a mistyped name or tick would read as "they did nothing". */
static cli_exit check_filter_was_met(const cli_inspection *look)
{
    const cli_filter *filter = &look->filter;
    tac_error error;
    if (!look->has_ticks)
        tac_fail(&error, TAC_ERROR_NOT_FOUND, NULL, "it starts after tick %U", filter->to);
    else if (look->last_tick < filter->from)
        tac_fail(&error, TAC_ERROR_NOT_FOUND, NULL, "it ends at tick %U, before tick %U", look->last_tick,
                 filter->from);
    else if (filter->player && !look->found_player)
        tac_fail(&error, TAC_ERROR_NOT_FOUND, "--player", "nobody named %q has joined by tick %U",
                 filter->player, look->last_tick);
    else
        return CLI_SUCCESS;
    return cli_fail(look->name, &error);
}

static void warn_of_unknown_names(const cli_inspection *look)
{
    tac_error warning;
    tac_fail(&warning, TAC_OK, NULL,
             "the match began in an earlier part; give that too, for the names of those who joined in it");
    cli_warn(look->name, &warning);
}

static cli_exit inspect_main(const cli_subcommand *self, int count, char **words)
{
    inspect_options options = {.filter = {.issuer = CLI_UNSET, .to = CLI_UNSET},
                               .tick = CLI_UNSET,
                               .block_limit = TAC_REPLAY_BLOCK_LIMIT};
    cli_arguments arguments;
    if (!cli_parse(self, count, words, &options, &arguments))
        return arguments.exit;
    tac_error error;
    if (settle_options(&options, &error) != TAC_OK)
        return cli_fail_usage(self, &error);
    cli_inspection look = {.filter = options.filter, .block_limit = options.block_limit};
    bool exports = options.scene || options.world;
    cli_exit status = cli_inspection_open(&look, arguments.operands, (size_t)arguments.operand_count,
                                          exports || options.listing == CLI_LIST_BODIES);
    if (status == CLI_SUCCESS) {
        if (look.header.follows && !exports)
            warn_of_unknown_names(&look);
        print_chosen(&look, &options);
        status = look.status;
    }
    if (status == CLI_SUCCESS)
        status = fflush(stdout) != 0 || ferror(stdout) ? cli_fail_errno("standard output", "cannot write")
                                                       : check_filter_was_met(&look);
    cli_inspection_close(&look);
    return status;
}

const cli_subcommand cli_inspect = {
    .name = "inspect",
    .operands = "REPLAY...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "Lists a replay's players, commands and refusals, or exports some of its ticks.",
    .details =
        "Several files are the parts of one match, in any order.\n"
        "\n"
        "Examples:\n"
        "  tactus inspect match.replay\n"
        "  tactus inspect match.replay --list refusals --player ada\n"
        "  tactus inspect match.replay --list bodies --from 600 --to 660 --format csv\n"
        "  tactus inspect match.replay --tick 600 --scene >scene.json\n"
        "\n"
        "Exit status: 0 success; 1 the replay is damaged or diverges; 2 bad usage, or no such tick or\n"
        "player; 3 it would have to simulate another physics revision.\n",
    .flags = flags,
    .flag_count = sizeof flags / sizeof *flags,
    .main = inspect_main,
};
