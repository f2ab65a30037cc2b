/* The TCP transport: it turns sockets into the hub's peers. */
#pragma once

#include "loop/listener.h"

enum { TAC_TCP_CHUNK = 64 * 1024 };

typedef struct tac_tcp {
    tac_hub *hub;
    tac_listener listener;
    struct tac_connection *woken; /* those with something to do */
    char received[TAC_TCP_CHUNK];
} tac_tcp;

/* As tac_listener_start. */
tac_status tac_tcp_listen(tac_tcp *tcp, uv_loop_t *loop, tac_hub *hub, struct sockaddr_storage *address,
                          tac_error *error);

/* Sends what was queued since the last call. */
void tac_tcp_flush(tac_tcp *tcp);
