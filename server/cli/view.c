#include <tactus/internal/pages.h>
#include <tactus/internal/replay.h>
#include <tactus/server.h>

#include "common/beside.h"
#include "common/input.h"
#include "subcommands.h"

typedef struct view_options {
    uint64_t port, size_limit;
    const char *viewer;
} view_options;

#define AT(member) offsetof(view_options, member)

static const cli_flag flags[] = {
    {"--port", "N", CLI_COUNT, AT(port), .max = UINT16_MAX, .help = "The page's port; 0 picks a free one."},
    {"--viewer", "DIR", CLI_TEXT, AT(viewer),
     .help = "The viewer's files, if they are not with the program."},
    {"--max-replay-size", "SIZE", CLI_SIZE, AT(size_limit), .min = 1, .max = UINT32_MAX,
     .help = "The largest file to take. The page holds all of it."},
};

static size_t read_bytes(void *context, void *bytes, size_t size)
{
    tac_bytes *rest = context;
    size_t taken = size < rest->size ? size : rest->size;
    if (taken > 0) {
        memcpy(bytes, rest->bytes, taken);
        *rest = (tac_bytes){rest->bytes + taken, rest->size - taken};
    }
    return taken;
}

/* The page finds any later damage, and shows what comes before it. */
static tac_status check_header(const tac_buffer *file, tac_error *error)
{
    tac_bytes rest = {file->bytes, file->size};
    tac_replay_reader *reader = NULL;
    tac_replay_header header;
    tac_status status = tac_replay_reader_create(&(tac_replay_source){read_bytes, &rest, 0}, &reader, error);
    if (status == TAC_OK)
        status = tac_replay_read_header(reader, &header, error);
    tac_replay_reader_destroy(reader);
    return status;
}

static cli_exit read_replay(const char *path, uint64_t size_limit, tac_buffer *bytes)
{
    tac_error error;
    cli_exit status = cli_read_file(path, size_limit, "--max-replay-size", bytes);
    if (status == CLI_SUCCESS && check_header(bytes, &error) != TAC_OK)
        return cli_fail(cli_input_name(path), &error);
    return status;
}

static tac_status show(const view_options *options, tac_buffer *replay, tac_error *error)
{
    tac_server_config config = tac_server_config_default();
    config.port = 0;
    config.web_port = (int32_t)options->port;
    config.web_folder = options->viewer;
    config.stop_on_signals = true;
    tac_server *server = NULL;
    tac_status status = tac_server_create(&config, &server, error);
    if (status == TAC_OK)
        status = tac_server_add_page(server, "/match.replay", replay, error);
    if (status == TAC_OK) {
        printf("%s/#replay\n", tac_server_page_url(server));
        fflush(stdout);
        status = tac_server_run(server, error);
    }
    tac_server_destroy(server);
    return status;
}

static cli_exit view_main(const cli_subcommand *self, int count, char **words)
{
    view_options options = {.size_limit = UINT64_C(1) << 30};
    cli_arguments arguments;
    if (!cli_parse(self, count, words, &options, &arguments))
        return arguments.exit;
    tac_error error;
    cli_path found;
    tac_buffer replay = {0};
    cli_exit status = read_replay(arguments.operands[0], options.size_limit, &replay);
    if (!options.viewer && cli_find_viewer(&found))
        options.viewer = found.text;
    if (status == CLI_SUCCESS &&
        (options.viewer ? show(&options, &replay, &error)
                        : tac_fail(&error, TAC_ERROR_NOT_FOUND, NULL, CLI_NO_VIEWER)) != TAC_OK)
        status = cli_fail("tactus view", &error);
    tac_buffer_free(&replay);
    return status;
}

const cli_subcommand cli_view = {
    .name = "view",
    .operands = "REPLAY",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Shows a replay in a browser.",
    .details = "It prints an address on loopback to open, and serves until SIGTERM or Ctrl-C.\n"
               "\n"
               "Exit status: 0 a clean stop; 2 bad usage, a file that is not a replay, or no viewer.\n",
    .flags = flags,
    .flag_count = sizeof flags / sizeof *flags,
    .main = view_main,
};
