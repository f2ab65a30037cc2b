/* What `tactus serve` is told. */
#pragma once

#include <tactus/server.h>

#include "common/host_flags.h"
#include "serve/settings.h"

typedef struct serve_options {
    tac_server_config config; /* for the flags that go into it as they are */
    const char *config_file, *scene;
    bool print_settings, no_default_room;
    uint32_t log_format;
    uint64_t port, web_port, api_port, ticks;
    bool no_websocket, no_api;
    bool agones;
    uint32_t agones_when_empty;
    const char *bind;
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

/* In start.c: serves until it is stopped, or prints why not. Either key may be NULL. */
cli_exit cli_start_server(const cli_settings *settings, serve_options *options, const char *key,
                          const char *backend_key);
