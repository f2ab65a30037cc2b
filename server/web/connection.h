/* What the parts of the web listener share. */
#pragma once

#include <libwebsockets.h>

#include "loop/listener.h"
#include "web/certificate.h"
#include "web/chunks.h"
#include "web/origins.h"
#include "web/site.h"
#include "web/web.h"

/* The most that one connection is given to send in one pass of the loop. */
enum { TAC_WEB_CHUNK = 64 * 1024 };

/* How long a connection is kept for a further request. Load balancers commonly keep theirs for 60. */
enum { TAC_HTTP_IDLE_SECONDS = 75 };

/* Past the limit on connections, this many more are let in to be told when to retry. */
enum { TAC_WEB_SPARE_CONNECTIONS = 32 };

typedef enum tac_http_phase {
    TAC_HTTP_IDLE,
    TAC_HTTP_READING, /* the body */
    TAC_HTTP_WORKING,
    TAC_HTTP_FINISHING, /* the whole reply has been written, and is on its way */
    TAC_HTTP_LINGERING  /* it has gone, and the rest of the body is thrown away */
} tac_http_phase;

/* Where an exchange stands. Starts zeroed. */
typedef struct tac_http_state {
    tac_http_phase phase;
    void *owner;
    bool has_served, is_head, is_last, is_long;

    bool is_chunked, expects_leave, has_ended;
    uint64_t unread, limit;
    tac_chunks chunks;
    tac_buffer body;

    tac_buffer out, content; /* they go in this order */
    size_t sent;             /* of the two */
} tac_http_state;

typedef struct tac_web_connection {
    tac_web *web;
    struct lws *socket; /* NULL once libwebsockets has freed it */
    struct tac_web_connection *previous, *next, *next_woken;
    char address[TAC_ADDRESS_SIZE];
    uint64_t since; /* when it connected, lost its peer, or was last sent part of a page */
    bool woken, cut;
    bool counted; /* among the hub's connections, until a peer takes its place there */

    bool sends_page;
    tac_bytes unsent_page;
    tac_http_state http;
    bool has_moved; /* it has been writable since the last look for callers who talk out of turn */

    tac_peer *peer;    /* while it is a WebSocket */
    tac_buffer pieces; /* of the message that is arriving */
    bool resting, in_message;
} tac_web_connection;

struct tac_web {
    uv_loop_t *loop;
    tac_hub *hub;
    tac_listener listener;
    struct lws_context *library; /* it sets this to NULL when it has gone */
    struct lws_vhost *host;
    tac_origin_rules rules;
    bool secure;
    tac_certificate certificate;
    SSL_CTX *unused_client;
    tac_http_service service; /* zeros if it has none */
    tac_web_connection *connections, *woken;
    uint64_t count, flushes;
    tac_buffer chunk;
    tac_site site;
    char page_url[sizeof(tac_listener){0}.url + sizeof "http"];
};

/* ---- library.c ---- */

tac_status tac_web_start_library(tac_web *web, tac_error *error);

/* ---- connection.c ---- */

/* The listener's `on_waiting`, whose owner is the tac_web. */
void tac_web_accept(void *owner);

/* Has the next flush look at it. */
void tac_web_wake(void *connection);

/* Ends it with no goodbye, whatever libwebsockets is waiting for. */
void tac_web_cut(tac_web_connection *link);

/* Those that return an int give libwebsockets its answer: 0 to go on, or -1 to close. */

/* ---- http.c ---- */

tac_status tac_http_check_caller(const tac_web_connection *link, tac_error *error);

/* Empties the listener's chunk, but for the room that libwebsockets needs before it; and sends that. */
tac_buffer *tac_http_begin_chunk(tac_web *web);
bool tac_http_send_chunk(tac_web_connection *link, enum lws_write_protocol kind);

int tac_http_answer(tac_web_connection *link, const char *path);
int tac_http_send(tac_web_connection *link);
int tac_http_judge_upgrade(tac_web_connection *link, char *protocol);

/* ---- request.c ---- */

int tac_request_begin(tac_web_connection *link, const char *path);
int tac_request_receive(tac_web_connection *link, tac_bytes piece);
int tac_request_end(tac_web_connection *link);
int tac_request_decline_upgrade(tac_web_connection *link, char *protocol);
bool tac_request_has_more(const tac_web_connection *link);

/* ---- reply.c ---- */

int tac_reply_send(tac_web_connection *link);
bool tac_exchange_is_overdue(const tac_web_connection *link);

/* Its owner, if it still has one, loses it. */
void tac_exchange_free(tac_web_connection *link);

/* ---- websocket.c ---- */

int tac_websocket_open(tac_web_connection *link);
int tac_websocket_receive(tac_web_connection *link, tac_bytes piece);
int tac_websocket_send(tac_web_connection *link);
void tac_websocket_tend(tac_web_connection *link);
void tac_websocket_drop(tac_web_connection *link);
