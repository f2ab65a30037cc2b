/* The TCP transport: it turns sockets into the hub's peers. */
#pragma once

#include <uv.h>

#include "hub/peer.h"

enum { TAC_TCP_CHUNK = 64 * 1024 };

typedef struct tac_tcp {
    tac_hub *hub;
    uv_tcp_t listener;
    char url[TAC_ADDRESS_SIZE + 8];
    struct tac_connection *woken; /* those with something to do */
    char received[TAC_TCP_CHUNK];
} tac_tcp;

/* With no key, and unless the config says `insecure`, only a loopback address is accepted. Call
 * tac_tcp_stop_listening even after a failure. */
tac_status tac_tcp_listen(tac_tcp *tcp, uv_loop_t *loop, tac_hub *hub, const tac_server_config *config,
                          tac_error *error);
void tac_tcp_stop_listening(tac_tcp *tcp);

/* Sends what was queued since the last call. Once for each pass of the loop, so that all that a tick has
 * for a client goes in one write. */
void tac_tcp_flush(tac_tcp *tcp);
