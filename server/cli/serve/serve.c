/* tactus serve: its settings, and which of them go together. start.c runs it. */
#include "serve/serve.h"

#include <stdlib.h>

#include <tactus/internal/token.h>

#include "common/network.h"
#include "common/scene_file.h"
#include "serve/log.h"
#include "subcommands.h"

enum { IDLE_SECONDS = 60 };

/* In the order of tac_agones_when_empty. */
static const char *const when_empty_choices[] = {"shutdown", "ready", "stay", NULL};

#define AT(member) offsetof(serve_options, member)
#define UNIT_COUNT "N", CLI_COUNT
#define UNIT_MILLISECONDS "MS", CLI_COUNT
#define UNIT_BYTES "SIZE", CLI_SIZE
#define LIMIT_FLAG(member, flag, unit, initial, least, most, text)             \
    {flag,           UNIT_##unit,   AT(limits) + offsetof(tac_limits, member), \
     .min = (least), .max = (most), .help = (text)},

/* clang-format off */
static const cli_flag flags[] = {
    {"--config", "FILE", CLI_TEXT, AT(config_file), .help = "Read settings from this JSON file."},
    {"--print-settings", NULL, CLI_SWITCH, AT(print_settings),
     .help = "Check the settings, print each that is given with its source, and exit."},
    {"--log-format", NULL, CLI_CHOICE, AT(log_format), .choices = cli_log_formats, .help = "How to write each line of the log."},
    {"--scene", "FILE", CLI_TEXT, AT(scene), .help = "The scene, if SCENE is not given."},
    {"--no-default-room", NULL, CLI_SWITCH, AT(no_default_room), .help = "Start with no room \"default\"."},
    {"--port", "N", CLI_COUNT, AT(port), .max = UINT16_MAX, .help = "The port for TCP and UDP; 0 picks a free one."},
    {"--web-port", "N", CLI_COUNT, AT(web_port), .max = UINT16_MAX,
     .help = "The port for WebSocket, rather than the one after --port; 0 picks a free one."},
    {"--no-websocket", NULL, CLI_SWITCH, AT(no_websocket), .help = "Serve TCP and UDP alone."},
    {"--api-port", "N", CLI_COUNT, AT(api_port), .max = UINT16_MAX,
     .help = "The port for the HTTP API, health checks and metrics, rather than the second after --port; 0 picks a free one."},
    {"--api-bind", "ADDRESS", CLI_TEXT, AT(config.api_address),
     .help = "Their address, which is loopback whatever --bind says. Any other needs a key or --insecure."},
    {"--api-tls", NULL, CLI_SWITCH, AT(config.api_tls), .help = "Serve them over https://, with --tls-certificate."},
    {"--no-api", NULL, CLI_SWITCH, AT(no_api), .help = "Serve none of them."},
    {"--viewer", "DIR", CLI_TEXT, AT(config.web_folder),
     .help = "Serve the files of this folder, as they are at the start, in place of the viewer."},
    {"--no-viewer", NULL, CLI_SWITCH, AT(no_viewer), .help = "Serve no pages."},
    {"--tls-certificate", "FILE", CLI_TEXT, AT(config.tls_certificate_file),
     .help = "Serve wss:// with this PEM chain. It is read again when it changes."},
    {"--tls-key", "FILE", CLI_TEXT, AT(config.tls_key_file), .help = "Its private key, if that is not in the same file."},
    {"--allow-hosts", "LIST", CLI_TEXT, AT(config.allowed_hosts),
     .help = "Names besides loopback by which WebSocket clients may call the server, or *."},
    {"--allow-origins", "LIST", CLI_TEXT, AT(config.allowed_origins),
     .help = "Web pages besides loopback that may connect, such as https://game.example, or *."},
    {"--record", "DIR", CLI_TEXT, AT(record), .help = "Write replays to this folder, and recover the unfinished matches in it."},
    {"--ticks", "N", CLI_COUNT, AT(ticks), .min = 1, .max = TAC_MAX_ID, .help = "Close the room \"default\" at this tick, and stop."},
    {"--bind", "ADDRESS", CLI_TEXT, AT(bind),
     .help = "The address to listen on. Any but loopback needs a key or --insecure."},
    {"--key-file", "FILE", CLI_TEXT, AT(config.key_file),
     .help = "The secret that players must give, in place of the variable TACTUS_KEY. It is read again when it changes."},
    {"--backend-key-file", "FILE", CLI_TEXT, AT(config.backend_key_file),
     .help = "The secret that backends must give, in place of the variable TACTUS_BACKEND_KEY. Likewise."},
    {"--token-keys", "PATH", CLI_TEXT, AT(config.token_keys),
     .help = "Take tokens signed with the keys in this file or folder, which is read again when it changes."},
    {"--token-audience", "NAME", CLI_TEXT, AT(config.token_audience), .help = "Take only tokens whose \"aud\" has this name."},
    {"--spent-tokens", "FILE", CLI_TEXT, AT(config.spent_tokens_file),
     .help = "Remember used tokens here, so that a restart lets none in again."},
    {"--max-spent-tokens", "N", CLI_COUNT, AT(config.max_spent_tokens), .min = 1, .max = UINT32_MAX,
     .help = "Used tokens that have not expired; past it, newcomers are told to retry."},
    {"--identity", "FILE", CLI_TEXT, AT(config.identity_file),
     .help = "The private key by which UDP clients know this server, rather than a new one."},
    {"--grants", "LIST", CLI_TEXT, AT(grants),
     .help = "What players may do, unless their token says: any of lockstep, teleport, scenery, meshes, "
             "definitions, world, messages and media, with commas between, or none."},
    {"--insecure", NULL, CLI_SWITCH, AT(insecure),
     .help = "Listen beyond loopback with no key. Anyone who can connect then controls the world."},
    {"--keep-bodies", NULL, CLI_SWITCH, AT(keep_bodies), .help = "Do not despawn the bodies of a player who leaves."},
    {"--keyframe-seconds", "N", CLI_COUNT, AT(keyframe_seconds), .min = 1, .max = UINT32_MAX,
     .help = "Seconds between whole worlds in the replay."},
    {"--rotate-seconds", "N", CLI_COUNT, AT(rotate_seconds), .max = UINT32_MAX,
     .help = "Seconds of a match in one replay file; 0 for no limit."},
    {"--idle-seconds", "N", CLI_COUNT, AT(idle_seconds), .max = UINT32_MAX,
     .help = "Unload a room other than \"default\" that has had no client for so long; 0 for never."},
    {"--signing-key", "FILE", CLI_TEXT, AT(config.signing_key_file),
     .help = "Sign replays, and receipts for the clients, with this private Ed25519 key."},
    {"--receipt-seconds", "N", CLI_COUNT, AT(config.receipt_seconds), .max = UINT32_MAX,
     .help = "Seconds between receipts; 0 for only those at a leave or a close."},
    {"--sync-every-tick", NULL, CLI_SWITCH, AT(sync_every_tick),
     .help = "Wait for the disk before announcing each tick, rather than sync once a second."},
    {"--record-if-able", NULL, CLI_SWITCH, AT(record_if_able),
     .help = "If the disk fails, go on unrecorded rather than pause."},
    {"--agones", NULL, CLI_SWITCH, AT(agones), .help = "Report to the Agones sidecar, on the port in AGONES_SDK_HTTP_PORT."},
    {"--agones-wait", "MS", CLI_COUNT, AT(config.agones_wait), .min = 1, .max = 86400000,
     .help = "How long an allocation holds a place for its room, and a server with no room waits for one."},
    {"--agones-when-empty", NULL, CLI_CHOICE, AT(agones_when_empty), .choices = when_empty_choices,
     .help = "What an allocated server does after that."},
    CLI_HOST_FLAGS(AT(host)),
    CLI_SCENE_LIMIT_FLAG(AT(scene_limit)),
    TAC_LIMITS(LIMIT_FLAG)
};
/* clang-format on */
_Static_assert(sizeof flags / sizeof *flags <= CLI_MOST_FLAGS, "raise CLI_MOST_FLAGS");

static tac_status parse_grants(const char *list, uint32_t *grants, tac_error *error)
{
    *grants = 0;
    char word[CLI_WORD_SIZE];
    while (cli_next_word(&list, word)) {
        uint32_t flag = 0;
        if (strcmp(word, "none") != 0 && tac_grant_by_name(word, &flag, error) != TAC_OK) {
            tac_error_within(error, "--grants");
            return TAC_ERROR_INVALID;
        }
        *grants |= flag;
    }
    return TAC_OK;
}

static const char default_grants[] = "lockstep";

/* Ignoring one of these would leave the server less guarded than its user thinks. */
static tac_status check_flags_apply(const serve_options *options, bool has_key, tac_error *error)
{
    const tac_server_config *config = &options->config;
    const char *tokens = config->token_keys ? NULL : "needs --token-keys PATH";
    const char *web = options->no_websocket ? "cannot go with --no-websocket" : NULL;
    const char *api = options->no_api ? "cannot go with --no-api" : NULL;
    const char *agones = options->agones ? NULL : "needs --agones";
    const char *record = options->record ? NULL : "needs --record DIR";
    const struct {
        const char *flag;
        bool given;
        const char *objection;
    } rows[] = {
        {"--grants", options->grants != default_grants,
         has_key || config->token_keys
             ? NULL
             : "limits the players who give a key; set one with --key-file or TACTUS_KEY"},
        {"--token-audience", config->token_audience, tokens},
        {"--spent-tokens", config->spent_tokens_file, tokens},
        {"--tls-key", config->tls_key_file,
         config->tls_certificate_file ? NULL : "needs --tls-certificate FILE"},
        {"--tls-certificate", config->tls_certificate_file, config->api_tls ? NULL : web},
        {"--api-port", options->api_port != CLI_UNSET, api},
        {"--api-bind", config->api_address, api},
        {"--api-tls", config->api_tls, config->tls_certificate_file ? api : "needs --tls-certificate FILE"},
        {"--viewer", config->web_folder, options->no_viewer ? "cannot go with --no-viewer" : web},
        {"--web-port", options->web_port != CLI_UNSET, web},
        {"--ticks", options->ticks > 0, options->no_default_room ? "cannot go with --no-default-room" : NULL},
        {"--signing-key", config->signing_key_file, record},
        {"--agones-wait", config->agones_wait != tac_server_config_default().agones_wait, agones},
        {"--agones-when-empty", options->agones_when_empty != TAC_AGONES_EMPTY_SHUTDOWN, agones},
        {"--sync-every-tick", options->sync_every_tick, record},
        {"--record-if-able", options->record_if_able, record},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (rows[i].given && rows[i].objection)
            return tac_fail(error, TAC_ERROR_INVALID, rows[i].flag, "%s", rows[i].objection);
    return TAC_OK;
}

/* The server reads a key's file itself, and again when it changes. A variable or standard input is read here,
 * into `key`, and `path` is then cleared. */
static cli_exit choose_key(const cli_settings *settings, const char *flag, const char *variable,
                           const char **path, cli_key *key)
{
    cli_source source = cli_source_of(settings, flag);
    const char *value = getenv(variable);
    bool is_in_variable = value && *value && source != CLI_FROM_FLAG;
    key->text[0] = '\0';
    if (is_in_variable && source == CLI_FROM_VARIABLE) {
        tac_error error;
        tac_fail(&error, TAC_ERROR_INVALID, flag, "cannot go with %s", variable);
        return cli_fail_setting(settings, &error);
    }
    if (!is_in_variable && (!*path || strcmp(*path, "-") != 0))
        return CLI_SUCCESS;
    *path = NULL;
    return cli_read_key(is_in_variable ? NULL : "-", variable, key);
}

static tac_status find_agones(serve_options *options, tac_error *error)
{
    static const cli_flag variable = {
        .name = "AGONES_SDK_HTTP_PORT", .type = CLI_COUNT, .min = 1, .max = UINT16_MAX};
    if (!options->agones)
        return TAC_OK;
    const char *text = getenv(variable.name);
    uint64_t port = 0;
    tac_status status = cli_read_value(&variable, text && *text ? text : "9358", &port, error);
    options->config.agones_port = (uint16_t)port;
    options->config.agones_when_empty = (tac_agones_when_empty)options->agones_when_empty;
    return status;
}

static cli_exit serve_with(const cli_settings *settings, serve_options *options)
{
    cli_set_log_format((cli_log_format)options->log_format);
    cli_warn_of_variables(settings);
    tac_server_config *config = &options->config;
    cli_key key, backend_key;
    if (choose_key(settings, "--key-file", "TACTUS_KEY", &config->key_file, &key) != CLI_SUCCESS ||
        choose_key(settings, "--backend-key-file", "TACTUS_BACKEND_KEY", &config->backend_key_file,
                   &backend_key) != CLI_SUCCESS)
        return CLI_BAD_INPUT;
    tac_error error;
    if (parse_grants(options->grants, &config->grants, &error) != TAC_OK ||
        find_agones(options, &error) != TAC_OK ||
        check_flags_apply(options, config->key_file || cli_key_text(&key), &error) != TAC_OK)
        return cli_fail_setting(settings, &error);
    if (!options->print_settings)
        return cli_start_server(settings, options, cli_key_text(&key), cli_key_text(&backend_key));
    cli_print_settings(settings);
    return CLI_SUCCESS;
}

static cli_exit serve_main(const cli_subcommand *self, int count, char **words)
{
    tac_server_config config = tac_server_config_default();
    serve_options options = {.config = config,
                             .port = config.port,
                             .web_port = CLI_UNSET,
                             .api_port = CLI_UNSET,
                             .bind = config.address,
                             .grants = default_grants,
                             .keyframe_seconds = tac_room_config_default().keyframe_seconds,
                             .rotate_seconds = tac_room_config_default().rotate_seconds,
                             .idle_seconds = IDLE_SECONDS,
                             .host.threads = 1,
                             .scene_limit = CLI_SCENE_LIMIT,
                             .limits = tac_limits_default()};
    cli_arguments arguments;
    if (!cli_parse(self, count, words, &options, &arguments))
        return arguments.exit;
    cli_settings settings;
    cli_exit status = cli_read_settings(&settings, self, &arguments, &options);
    if (arguments.operand_count > 0)
        options.scene = arguments.operands[0];
    if (status == CLI_SUCCESS)
        status = serve_with(&settings, &options);
    cli_settings_free(&settings);
    return status;
}

const cli_subcommand cli_serve = {
    .name = "serve",
    .operands = "[SCENE]",
    .max_operands = 1,
    .summary = "Runs the server, with the scene as the room \"default\".",
    .details =
        "SCENE is a JSON file, or - for standard input; without one it serves a walled arena. Once it\n"
        "listens it prints each address. The log goes to standard error. SIGTERM or Ctrl-C seals the\n"
        "replays, says goodbye to the clients and exits. Recorded rooms go on at the next start, even\n"
        "after a crash.\n"
        "\n"
        "Each flag is also a variable and a key of the --config file: --max-rooms is TACTUS_MAX_ROOMS and\n"
        "\"max_rooms\". A flag beats a variable, which beats the file.\n"
        "\n"
        "Examples:\n"
        "  tactus serve --record replays\n"
        "  tactus serve scene.json --bind 0.0.0.0 --key-file secret.txt\n"
        "\n"
        "Exit status: 0 a clean stop; 2 a bad setting or scene, an address that cannot be used, or a\n"
        "replay that could not be written.\n",
    .flags = flags,
    .flag_count = sizeof flags / sizeof *flags,
    .main = serve_main,
};
