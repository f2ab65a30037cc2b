/* tactus serve: runs the server. */
#include <time.h>

#include <tactus/server.h>

#include "beside.h"
#include "host_flags.h"
#include "input.h"
#include "network.h"
#include "scene_file.h"
#include "subcommands.h"

/* For the replay, the listener and libuv's own, and for newcomers who must be told to retry. */
enum { SPARE_DESCRIPTORS = 64 };

enum { IDLE_SECONDS = 60 };

static const unsigned char built_in_scene[] = {
#include "arena_json.inl"
};

typedef struct serve_options {
    tac_server_config config; /* for the flags that go into it as they are */
    uint64_t port, web_port, ticks;
    bool no_websocket;
    const char *bind, *key_file, *backend_key_file;
    bool insecure, keep_bodies;
    const char *grants;
    bool no_viewer;
    const char *record;
    uint64_t keyframe_seconds, rotate_seconds, idle_seconds;
    bool sync_every_tick, record_if_able;
    cli_host_options host;
    uint64_t scene_limit;
    tac_limits limits;
} serve_options;

#define AT(member) offsetof(serve_options, member)
#define UNIT_COUNT "N", CLI_COUNT
#define UNIT_MILLISECONDS "MS", CLI_COUNT
#define UNIT_BYTES "SIZE", CLI_SIZE
#define LIMIT_FLAG(member, flag, unit, initial, least, most, text)             \
    {flag,           UNIT_##unit,   AT(limits) + offsetof(tac_limits, member), \
     .min = (least), .max = (most), .help = (text)},

/* clang-format off */
static const cli_flag flags[] = {
    {"--port", "N", CLI_COUNT, AT(port), .max = UINT16_MAX, .help = "The port for TCP and UDP; 0 picks a free one."},
    {"--web-port", "N", CLI_COUNT, AT(web_port), .max = UINT16_MAX,
     .help = "The port for WebSocket, rather than the one after --port; 0 picks a free one."},
    {"--no-websocket", NULL, CLI_SWITCH, AT(no_websocket), .help = "Serve TCP and UDP alone."},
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
    {"--record", "DIR", CLI_TEXT, AT(record), .help = "Write replays to this folder, and take up the rooms that are left in it."},
    {"--ticks", "N", CLI_COUNT, AT(ticks), .min = 1, .max = TAC_MAX_ID, .help = "Close the room \"default\" at this tick, and stop."},
    {"--bind", "ADDRESS", CLI_TEXT, AT(bind),
     .help = "The address to listen on. Any but loopback needs a key or --insecure."},
    {"--key-file", "FILE", CLI_TEXT, AT(key_file),
     .help = "The secret that players must give, in place of the variable TACTUS_KEY."},
    {"--backend-key-file", "FILE", CLI_TEXT, AT(backend_key_file),
     .help = "The secret that backends must give, in place of the variable TACTUS_BACKEND_KEY."},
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
    {"--sync-every-tick", NULL, CLI_SWITCH, AT(sync_every_tick),
     .help = "Wait for the disk before announcing each tick, rather than sync once a second."},
    {"--record-if-able", NULL, CLI_SWITCH, AT(record_if_able),
     .help = "If the disk fails, go on unrecorded rather than pause."},
    CLI_HOST_FLAGS(AT(host)),
    CLI_SCENE_LIMIT_FLAG(AT(scene_limit)),
    TAC_LIMITS(LIMIT_FLAG)
};
/* clang-format on */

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
        {"--tls-certificate", config->tls_certificate_file, web},
        {"--viewer", config->web_folder, options->no_viewer ? "cannot go with --no-viewer" : web},
        {"--web-port", options->web_port != CLI_UNSET, web},
        {"--sync-every-tick", options->sync_every_tick, record},
        {"--record-if-able", options->record_if_able, record},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        if (rows[i].given && rows[i].objection)
            return tac_fail(error, TAC_ERROR_INVALID, rows[i].flag, "%s", rows[i].objection);
    return TAC_OK;
}

static void print_log_line(void *context, tac_log_level level, const char *line)
{
    (void)context;
    char when[32] = "";
    struct tm parts;
    if (gmtime_r(&(time_t){time(NULL)}, &parts))
        strftime(when, sizeof when, "%Y-%m-%dT%H:%M:%SZ", &parts);
    fprintf(stderr, "%s %s%s\n", when, level == TAC_LOG_WARNING ? "warning: " : "", line);
}

/* Each recorded room holds a file open. They are left up to a quarter of what there is. */
static void fit_connections_to_system(tac_limits *limits, bool records)
{
    uint64_t descriptors = cli_allow_many_sockets();
    uint64_t replays = limits->max_rooms < descriptors / 4 ? limits->max_rooms : descriptors / 4;
    uint64_t spare = SPARE_DESCRIPTORS + (records ? replays : 0);
    if (descriptors >= limits->max_connections + spare || descriptors <= spare)
        return;
    limits->max_connections = descriptors - spare;
    tac_error warning;
    tac_fail(&warning, TAC_OK, NULL, "the system allows %U open files (ulimit -n), so only %U connections",
             descriptors, limits->max_connections);
    print_log_line(NULL, TAC_LOG_WARNING, warning.message);
}

static cli_exit load_scene(const char *path, uint64_t limit, tac_scene *scene)
{
    if (path)
        return cli_load_scene(path, limit, scene);
    tac_error error;
    if (tac_scene_read(built_in_scene, sizeof built_in_scene, scene, &error) != TAC_OK)
        return cli_fail("the built-in scene", &error);
    return CLI_SUCCESS;
}

static void announce(const tac_server *server, const tac_server_config *config)
{
    if (config->token_keys || config->identity_file) {
        char key[TAC_SERVER_KEY_TEXT_SIZE], line[2 * TAC_SERVER_KEY_TEXT_SIZE];
        tac_server_key(server, key);
        snprintf(line, sizeof line, "the server key is %s", key);
        print_log_line(NULL, TAC_LOG_INFO, line);
    }
    for (uint32_t i = 0; tac_server_url(server, i); i++)
        puts(tac_server_url(server, i));
    if (tac_server_page_url(server))
        puts(tac_server_page_url(server));
    fflush(stdout);
}

static cli_exit run_server(const tac_server_config *config, const tac_room_config *room,
                           const char *scene_name)
{
    tac_server *server = NULL;
    tac_error error;
    if (tac_server_create(config, &server, &error) != TAC_OK)
        return cli_fail("tactus serve", &error);
    cli_exit status = CLI_SUCCESS;
    /* A room that is set aside is named in the log when the rest are taken up. */
    tac_status added = tac_server_add_room(server, room, &error);
    if (added != TAC_OK && (added != TAC_ERROR_DAMAGED || room->stops_server)) {
        bool is_of_scene = added != TAC_ERROR_SYSTEM && added != TAC_ERROR_DAMAGED &&
                           (added != TAC_ERROR_TAKEN || error.field[0]);
        status = cli_fail(is_of_scene ? scene_name : "tactus serve", &error);
    } else {
        announce(server, config);
        if (tac_server_run(server, &error) != TAC_OK)
            status = cli_fail("tactus serve", &error);
    }
    tac_server_destroy(server);
    return status;
}

static cli_exit serve_scene(const serve_options *options, tac_server_config config, const char *path)
{
    tac_scene scene = {0};
    tac_host host = tac_host_default();
    tac_thread_pool *pool = NULL;
    tac_room_config room = tac_room_config_default();
    room.host = &host;
    room.record_directory = options->record;
    room.keyframe_seconds = (uint32_t)options->keyframe_seconds;
    room.sync_every_tick = options->sync_every_tick;
    room.record_if_able = options->record_if_able;
    room.keep_bodies = options->keep_bodies;
    room.durable = true;
    room.rotate_seconds = (uint32_t)options->rotate_seconds;
    tac_room_config others = room;
    others.idle_seconds = (uint32_t)options->idle_seconds;
    config.rooms = &others;
    config.stays_open = true;
    room.scene = others.scene = &scene;
    room.last_tick = options->ticks;
    room.stops_server = options->ticks > 0;

    cli_exit status = load_scene(path, options->scene_limit, &scene);
    if (status == CLI_SUCCESS)
        status = cli_start_host(&options->host, &host, &pool);
    if (status == CLI_SUCCESS)
        status = run_server(&config, &room, path ? cli_input_name(path) : "the built-in scene");
    tac_thread_pool_destroy(pool);
    tac_scene_free(&scene);
    return status;
}

static cli_exit serve_main(const cli_subcommand *self, int count, char **words)
{
    tac_server_config config = tac_server_config_default();
    serve_options options = {.config = config,
                             .port = config.port,
                             .web_port = CLI_UNSET,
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
    config = options.config;
    tac_error error;
    if (parse_grants(options.grants, &config.grants, &error) != TAC_OK)
        return cli_fail_usage(self, &error);
    cli_key key, backend_key;
    if (cli_read_key(options.key_file, "TACTUS_KEY", &key) != CLI_SUCCESS ||
        cli_read_key(options.backend_key_file, "TACTUS_BACKEND_KEY", &backend_key) != CLI_SUCCESS)
        return CLI_BAD_INPUT;
    if (check_flags_apply(&options, cli_key_text(&key) != NULL, &error) != TAC_OK)
        return cli_fail_usage(self, &error);
    fit_connections_to_system(&options.limits, options.record != NULL);

    config.address = options.bind;
    config.port = (uint16_t)options.port;
    config.websocket = !options.no_websocket;
    if (options.web_port != CLI_UNSET)
        config.web_port = (int32_t)options.web_port;
    cli_path viewer;
    if (config.websocket && !options.no_viewer && !config.web_folder) {
        if (cli_find_viewer(&viewer))
            config.web_folder = viewer.text;
        else
            print_log_line(NULL, TAC_LOG_INFO, CLI_NO_VIEWER);
    }
    config.key = cli_key_text(&key);
    config.backend_key = cli_key_text(&backend_key);
    config.insecure = options.insecure;
    config.stop_on_signals = true;
    config.limits = &options.limits;
    config.log = print_log_line;
    return serve_scene(&options, config, arguments.operand_count > 0 ? arguments.operands[0] : NULL);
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
        "Examples:\n"
        "  tactus serve --record replays\n"
        "  tactus serve scene.json --bind 0.0.0.0 --key-file secret.txt\n"
        "\n"
        "Exit status: 0 a clean stop; 2 bad usage, a bad scene, an address that cannot be used, or a\n"
        "replay that could not be written.\n",
    .flags = flags,
    .flag_count = sizeof flags / sizeof *flags,
    .main = serve_main,
};
