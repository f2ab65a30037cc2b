/* What the transports over TCP have in common. */
#pragma once

#include <uv.h>

#include "hub/peer.h"

/* Set the first four, and zero the rest. */
typedef struct tac_listener {
    tac_context *context;
    const char *scheme;
    void (*on_waiting)(void *owner); /* it must call tac_listener_accept, unless memory has run out */
    void *owner;

    uv_tcp_t *socket; /* NULL unless it is listening */
    bool has_waiting; /* a connection that has not been accepted */
    char url[TAC_ADDRESS_SIZE + 8];
} tac_listener;

/* Port 0 in the address becomes the one that was picked. TAC_ERROR_TAKEN means that the port is in use. It
 * may be called again, and then gives up its earlier address. */
tac_status tac_listener_start(tac_listener *listener, uv_loop_t *loop, struct sockaddr_storage *address,
                              tac_error *error);
void tac_listener_stop(tac_listener *listener);

/* Accepts a connection into `socket`, sets it up for small timely writes, and names its far end. The socket
 * must be closed whatever the result. */
bool tac_listener_accept(tac_listener *listener, uv_tcp_t *socket, char address[TAC_ADDRESS_SIZE]);

/* libuv stops listening for as long as a connection is left waiting, so call this now and then. */
void tac_listener_retry(tac_listener *listener);

/* `code` is libuv's. */
void tac_listener_report(tac_listener *listener, int code);

/* Closes a socket that came from malloc, and frees it. */
void tac_discard_socket(uv_tcp_t *socket);
