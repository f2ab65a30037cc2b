/* The server as a library. `tactus serve` is a thin program on it; a game links it to add rules as hooks.
 * docs/server.md is the manual. */
#pragma once

#include <tactus/grants.h>
#include <tactus/rules.h>
#include <tactus/scene.h>
#include <tactus/server_limits.h>
#include <tactus/wire.h>

/* ---- Rooms ---- */

typedef struct tac_room_config {
    uint32_t size;
    const char *name;             /* 1 to 64 letters, digits, "-" and "_" */
    const tac_scene *scene;       /* must outlive the server; NULL for an empty world */
    const tac_host *host;         /* may be NULL */
    const tac_hooks *hooks;       /* may be NULL */
    uint64_t last_tick;           /* the room closes after it; 0 for never */
    const char *record_directory; /* made if missing; NULL for no replay */
    uint32_t keyframe_seconds;
    bool sync_every_tick; /* rather than once a second */
    bool record_if_able;  /* when the replay cannot be written, go on without it rather than pause */
    bool keep_bodies;     /* of players who leave */
} tac_room_config;

static inline tac_room_config tac_room_config_default(void)
{
    tac_room_config config;
    memset(&config, 0, sizeof config);
    config.size = sizeof config;
    config.name = TAC_DEFAULT_ROOM;
    config.keyframe_seconds = 60;
    return config;
}

/* ---- The server ---- */

typedef enum tac_log_level { TAC_LOG_INFO, TAC_LOG_WARNING } tac_log_level;

/* Nothing is kept of what it points to. */
typedef struct tac_server_config {
    uint32_t size;
    const char *address; /* numeric, IPv4 or IPv6 */
    uint16_t port;       /* 0 picks a free one */

    /* With neither key, anyone may join in any role. With either, a player needs one of them and a
     * backend needs `backend_key`. */
    const char *key, *backend_key;
    uint32_t grants; /* of players who join with `key` */
    bool insecure;   /* listen beyond loopback with no key */

    bool stop_on_signals;     /* SIGTERM and SIGINT */
    const tac_limits *limits; /* NULL for the defaults */

    /* Gets one line of text with no control characters, on the thread that called in. May be NULL. */
    void (*log)(void *context, tac_log_level level, const char *line);
    void *log_context;
} tac_server_config;

static inline tac_server_config tac_server_config_default(void)
{
    tac_server_config config;
    memset(&config, 0, sizeof config);
    config.size = sizeof config;
    config.address = "127.0.0.1";
    config.port = TAC_DEFAULT_PORT;
    config.grants = TAC_GRANT_LOCKSTEP;
    return config;
}

typedef struct tac_server tac_server;

/* Starts listening. It makes the process ignore SIGPIPE and SIGXFSZ, unless they are already handled.
 * `config` may be NULL for the defaults. */
TAC_API tac_status tac_server_create(const tac_server_config *config, tac_server **server, tac_error *error);
TAC_API void tac_server_destroy(tac_server *server);

/* Builds the room's world and starts its replay. Call it before tac_server_run. */
TAC_API tac_status tac_server_add_room(tac_server *server, const tac_room_config *config, tac_error *error);

/* Where it listens, such as "tcp://127.0.0.1:7777". NULL past the last. */
TAC_API const char *tac_server_url(const tac_server *server, uint32_t index);

/* Serves until it is stopped or every room has closed. Fails if a replay could not be sealed. */
TAC_API tac_status tac_server_run(tac_server *server, tac_error *error);

/* Asks for a clean stop. Any thread may call it, a hook too, until the server is destroyed. */
TAC_API void tac_server_stop(tac_server *server);
