/* The server as a library. `tactus serve` is a thin program on it; a game links it to add rules as hooks.
 * docs/server.md is the manual. */
#pragma once

#include <tactus/grants.h>
#include <tactus/rules.h>
#include <tactus/scene.h>
#include <tactus/server_limits.h>

/* ---- Rooms ---- */

enum { TAC_LONGEST_ROOM_NAME = 64 };

/* docs/rooms.md explains a room's life. */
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

    /* With a `record_directory`, the room outlives its server. A stop suspends it, and adding it again takes
     * it up from its replay, with the scene and world that it had. */
    bool durable;
    bool paused;             /* it makes no tick until it is resumed */
    bool stops_server;       /* when it closes */
    uint32_t idle_seconds;   /* with no client for so long, its time stops and it unloads; 0 for never */
    uint32_t rotate_seconds; /* of ticks in one replay file; 0 for no limit */
    tac_bytes saved_world;   /* to start from, in place of the scene's first state */
} tac_room_config;

static inline tac_room_config tac_room_config_default(void)
{
    tac_room_config config;
    memset(&config, 0, sizeof config);
    config.size = sizeof config;
    config.name = TAC_DEFAULT_ROOM;
    config.keyframe_seconds = 60;
    config.rotate_seconds = 3600;
    return config;
}

/* ---- The server ---- */

typedef enum tac_log_level { TAC_LOG_INFO = 0, TAC_LOG_WARNING = 1 } tac_log_level;

/* What a server that Agones has allocated does once it has no room left. */
typedef enum tac_agones_when_empty {
    TAC_AGONES_EMPTY_SHUTDOWN,
    TAC_AGONES_EMPTY_READY,
    TAC_AGONES_EMPTY_STAY
} tac_agones_when_empty;

/* Nothing is kept of what it points to. */
typedef struct tac_server_config {
    uint32_t size;
    const char *address; /* numeric, IPv4 or IPv6 */
    uint16_t port;       /* for TCP and UDP; 0 picks a free one */

    /* With neither key and no `token_keys`, anyone may join in any role. Otherwise a client needs a
     * token or a key, which for a backend is `backend_key`. */
    const char *key, *backend_key;
    uint32_t grants; /* of players who join with `key`, or with a token that has no "allow" */
    bool insecure;   /* listen beyond loopback with no key */

    /* SIGTERM drains; SIGINT or a second signal stops. It replaces the program's own handlers of the two, and
     * tac_server_destroy leaves the system's defaults. */
    bool stop_on_signals;
    const tac_limits *limits; /* NULL for the defaults */

    /* Gets one line of text with no control characters, on the thread that called in. May be NULL. A line
     * about a room starts with "room NAME: ", and no text of a client's can start a line. */
    void (*log)(void *context, tac_log_level level, const char *line);
    void *log_context;

    /* docs/tokens.md explains these. Each text may be NULL. */
    const char *token_keys; /* a file or folder, read again each second */
    const char *token_audience;
    const char *spent_tokens_file; /* keeps used tokens out after a restart */
    const char *identity_file;     /* the X25519 key by which UDP clients know it; otherwise a new one */
    uint64_t max_spent_tokens;

    bool websocket;
    int32_t web_port;                                /* 0 picks a free one */
    const char *tls_certificate_file, *tls_key_file; /* PEM, read again each second; NULL for no TLS */
    const char *allowed_hosts, *allowed_origins;     /* besides loopback, with commas between */
    const char *web_folder; /* its files, read now, are served as pages; NULL for none */

    /* What rooms start from that open while it runs. If that is `durable`, it takes up every such room in the
     * `record_directory`. Its scene, and the contexts of its hooks and host, must outlive the server. May be
     * NULL. */
    const tac_room_config *rooms;
    bool stays_open; /* with no room */

    const char *key_file, *backend_key_file; /* in place of those keys, and read again each second */

    /* docs/evidence.md explains these. */
    const char *signing_key_file; /* the private Ed25519 key that signs seals and receipts; NULL for none */
    uint64_t receipt_seconds;     /* between a room's receipts; 0 for only those at a leave or a close */
    /* The HTTP API, health checks and metrics of docs/api.md, on a port of their own. They imply
     * `stays_open`. */
    bool api;
    bool api_tls;            /* with the certificate above */
    int32_t api_port;        /* 0 picks a free one */
    const char *api_address; /* NULL for loopback, whatever `address` is */

    /* docs/kubernetes.md explains these. */
    uint16_t agones_port; /* the REST port of the Agones sidecar, on loopback; 0 for no Agones */
    tac_agones_when_empty agones_when_empty;
    uint64_t agones_wait; /* ms for an allocated room to be opened, and with none before it counts as empty */
} tac_server_config;

/* As `web_port`, the one after `port`, and as `api_port` the one after that; or a free one if `port` is 0. */
enum { TAC_NEXT_PORT = -1 };

static inline tac_server_config tac_server_config_default(void)
{
    tac_server_config config;
    memset(&config, 0, sizeof config);
    config.size = sizeof config;
    config.address = "127.0.0.1";
    config.port = TAC_DEFAULT_PORT;
    config.max_spent_tokens = 1000000;
    config.receipt_seconds = 10;
    config.agones_wait = 30000;
    config.websocket = true;
    config.web_port = config.api_port = TAC_NEXT_PORT;
    config.grants = TAC_GRANT_LOCKSTEP;
    return config;
}

typedef struct tac_server tac_server;

/* Starts listening. It makes the process ignore SIGPIPE and SIGXFSZ, unless they are already handled.
 * `config` may be NULL for the defaults. */
TAC_API tac_status tac_server_create(const tac_server_config *config, tac_server **server, tac_error *error);
TAC_API void tac_server_destroy(tac_server *server);

/* Builds the room's world and starts its replay. Call it before tac_server_run. For a durable room,
 * TAC_ERROR_DAMAGED means that its replay has been set aside, untouched. */
TAC_API tac_status tac_server_add_room(tac_server *server, const tac_room_config *config, tac_error *error);

/* Where it listens, such as "tcp://127.0.0.1:7777": TCP, UDP, and then WebSocket. NULL past the last. */
TAC_API const char *tac_server_url(const tac_server *server, uint32_t index);

/* Such as "http://127.0.0.1:7779/v1"; NULL without `api`. */
TAC_API const char *tac_server_api_url(const tac_server *server);

/* Such as "http://127.0.0.1:7778"; NULL without a `web_folder`. */
TAC_API const char *tac_server_page_url(const tac_server *server);

enum { TAC_SERVER_KEY_TEXT_SIZE = 44 }; /* in base64url, with its NUL */

/* The public key by which UDP clients know it, as a token's "server_key" spells it. */
TAC_API void tac_server_key(const tac_server *server, char text[TAC_SERVER_KEY_TEXT_SIZE]);

/* Serves until it is stopped or every room has closed. Fails if a replay could not be sealed. */
TAC_API tac_status tac_server_run(tac_server *server, tac_error *error);

/* Asks for a clean stop. Any thread may call it, a hook or a signal handler too, until the server is
 * destroyed. */
TAC_API void tac_server_stop(tac_server *server);

/* The same, but it first turns new players away and waits up to `drain_timeout` for the rest to leave. */
TAC_API void tac_server_drain(tac_server *server);
