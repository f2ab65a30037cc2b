/* What the parts of the web listener share. */
#pragma once

#include <libwebsockets.h>

#include "loop/listener.h"
#include "web/certificate.h"
#include "web/origins.h"
#include "web/site.h"
#include "web/web.h"

/* The most that one connection is given to send in one pass of the loop. */
enum { TAC_WEB_CHUNK = 64 * 1024 };

typedef struct tac_web_connection {
    tac_web *web;
    struct lws *socket; /* NULL once libwebsockets has freed it */
    struct tac_web_connection *previous, *next, *next_woken;
    char address[TAC_ADDRESS_SIZE];
    uint64_t since; /* when it connected, lost its peer, or was last sent part of a page */
    bool woken, cut;
    bool counted; /* among the hub's connections, until a peer takes its place there */

    tac_bytes unsent_page;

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
    tac_web_connection *connections, *woken;
    tac_buffer chunk;
    tac_site site;
    char page_url[sizeof(tac_listener){0}.url + sizeof "http"];
};

/* Has the next flush look at it. */
void tac_web_wake(void *connection);

/* Ends it with no goodbye, whatever libwebsockets is waiting for. */
void tac_web_cut(tac_web_connection *link);

/* Those that return an int give libwebsockets its answer: 0 to go on, or -1 to close. */

/* ---- http.c ---- */

int tac_http_answer(tac_web_connection *link, const char *path);
int tac_http_send(tac_web_connection *link);
int tac_http_judge_upgrade(tac_web_connection *link, const char *protocol);

/* ---- websocket.c ---- */

int tac_websocket_open(tac_web_connection *link);
int tac_websocket_receive(tac_web_connection *link, tac_bytes piece);
int tac_websocket_send(tac_web_connection *link);
void tac_websocket_tend(tac_web_connection *link);
void tac_websocket_drop(tac_web_connection *link);
