/* Turns the options of `tactus serve` into a running server. */
#include "serve/serve.h"

#include "common/beside.h"
#include "common/input.h"
#include "common/network.h"
#include "common/scene_file.h"
#include "serve/log.h"
#include "serve/spool.h"

/* For the replay, the listener and libuv's own, and for newcomers who must be told to retry. */
enum { SPARE_DESCRIPTORS = 64 };

static const unsigned char built_in_scene[] = {
#include "arena_json.inl"
};

/* Each recorded room holds a file open. They are left up to a quarter of what there is, and the API, whose
 * callers may each hold one too, an eighth. */
static void fit_connections_to_system(tac_limits *limits, bool records)
{
    uint64_t descriptors = cli_allow_many_sockets();
    uint64_t replays = limits->max_rooms < descriptors / 4 ? limits->max_rooms : descriptors / 4;
    if (limits->max_api_connections > descriptors / 16)
        limits->max_api_connections = descriptors / 16 + 1;
    uint64_t spare = SPARE_DESCRIPTORS + 2 * limits->max_api_connections + (records ? replays : 0);
    if (descriptors >= limits->max_connections + spare || descriptors <= spare)
        return;
    limits->max_connections = descriptors - spare;
    tac_error warning;
    tac_fail(&warning, TAC_OK, NULL, "the system allows %U open files (ulimit -n), so only %U connections",
             descriptors, limits->max_connections);
    cli_log(NULL, TAC_LOG_WARNING, warning.message);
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
        cli_log(NULL, TAC_LOG_INFO, line);
    }
    for (uint32_t i = 0; tac_server_url(server, i); i++)
        cli_log_address(tac_server_url(server, i));
    if (tac_server_api_url(server))
        cli_log_address(tac_server_api_url(server));
    if (tac_server_page_url(server))
        cli_log_address(tac_server_page_url(server));
    fflush(stdout);
}

/* The library names a field of its config where the user knows a flag. */
static cli_exit fail_to_create(const cli_settings *settings, tac_error *error)
{
    static const char *const flags[][2] = {{"address", "--bind"},
                                           {"key_file", "--key-file"},
                                           {"backend_key_file", "--backend-key-file"},
                                           {"record_directory", "--record"},
                                           {"signing_key_file", "--signing-key"},
                                           {"token_keys", "--token-keys"},
                                           {"identity_file", "--identity"},
                                           {"spent_tokens_file", "--spent-tokens"}};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        if (strcmp(error->field, flags[i][0]) == 0) {
            snprintf(error->field, sizeof error->field, "%s", flags[i][1]);
            return cli_fail_setting(settings, error);
        }
    }
    return cli_fail("tactus serve", error);
}

/* `room` may be NULL. */
static cli_exit run_server(const cli_settings *settings, const tac_server_config *config,
                           const tac_room_config *room, const char *scene_name)
{
    tac_server *server = NULL;
    tac_error error;
    if (tac_server_create(config, &server, &error) != TAC_OK)
        return fail_to_create(settings, &error);
    cli_exit status = CLI_SUCCESS;
    /* A room that is set aside is named in the log when the rest are taken up. */
    tac_status added = room ? tac_server_add_room(server, room, &error) : TAC_OK;
    if (added != TAC_OK && (added != TAC_ERROR_DAMAGED || room->stops_server)) {
        bool is_of_scene = added != TAC_ERROR_SYSTEM && added != TAC_ERROR_DAMAGED &&
                           (added != TAC_ERROR_TAKEN || error.field[0]);
        status = cli_fail(is_of_scene ? scene_name : "tactus serve", &error);
    } else {
        announce(server, config);
        cli_spool_start();
        tac_status ran = tac_server_run(server, &error);
        cli_spool_end();
        if (ran != TAC_OK)
            status = cli_fail("tactus serve", &error);
    }
    tac_server_destroy(server);
    return status;
}

static cli_exit serve_scene(const cli_settings *settings, const serve_options *options,
                            tac_server_config config)
{
    const char *path = options->scene;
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
        status = run_server(settings, &config, options->no_default_room ? NULL : &room,
                            path ? cli_input_name(path) : "the built-in scene");
    tac_thread_pool_destroy(pool);
    tac_scene_free(&scene);
    return status;
}

cli_exit cli_start_server(const cli_settings *settings, serve_options *options, const char *key,
                          const char *backend_key)
{
    tac_server_config config = options->config;
    fit_connections_to_system(&options->limits, options->record != NULL);

    config.address = options->bind;
    config.port = (uint16_t)options->port;
    config.websocket = !options->no_websocket;
    if (options->web_port != CLI_UNSET)
        config.web_port = (int32_t)options->web_port;
    config.api = !options->no_api;
    if (options->api_port != CLI_UNSET)
        config.api_port = (int32_t)options->api_port;
    cli_path viewer;
    if (config.websocket && !options->no_viewer && !config.web_folder) {
        if (cli_find_viewer(&viewer))
            config.web_folder = viewer.text;
        else
            cli_log(NULL, TAC_LOG_INFO, CLI_NO_VIEWER);
    }
    config.key = key;
    config.backend_key = backend_key;
    config.insecure = options->insecure;
    config.stop_on_signals = true;
    config.limits = &options->limits;
    config.log = cli_log;
    return serve_scene(settings, options, config);
}
