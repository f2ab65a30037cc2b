/* The listener for HTTP and WebSocket, plain or over TLS. It accepts its own sockets and hands them to
 * libwebsockets, whose own listener binds every interface when it is asked for one by its address. */
#pragma once

#include <uv.h>

#include <tactus/server.h>

#include "web/exchange.h"

struct tac_hub;
typedef struct tac_web tac_web;

/* With a `service`, which may be NULL, that gets every request, and there are no pages or WebSockets.
 * `*web` is set even after a failure, unless memory ran out. Every call below takes NULL. */
tac_status tac_web_create(tac_web **web, uv_loop_t *loop, struct tac_hub *hub,
                          const tac_server_config *config, const tac_http_service *service, tac_error *error);

tac_status tac_web_listen(tac_web *web, struct sockaddr_storage address, tac_error *error);
void tac_web_stop_listening(tac_web *web);
const char *tac_web_url(const tac_web *web);

/* Of a listener with a service: its connections, and whether any has a reply yet to send. */
uint64_t tac_web_connection_count(const tac_web *web);
bool tac_web_is_replying(const tac_web *web);

/* NULL if it has no pages. It must have some before it is given another. */
const char *tac_web_page_url(const tac_web *web);
tac_status tac_web_add_page(tac_web *web, const char *name, tac_buffer *bytes, tac_error *error);

/* Acts on what has been queued for clients. Once for each pass of the loop. */
void tac_web_flush(tac_web *web);

/* Judges connections that have no peer, and looks for a new certificate. Call it with tac_hub_sweep. */
void tac_web_sweep(tac_web *web);

/* Closes its handles, which takes a pass of the loop. Run the loop dry, and then destroy it. */
void tac_web_close(tac_web *web);
void tac_web_destroy(tac_web *web);
