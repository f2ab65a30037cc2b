/* A client's end of a WebSocket (RFC 6455), with no socket. It turns the session's frames, which have a
 * length before each, into binary messages and back. libwebsockets would bring a loop of its own into
 * every game. */
#pragma once

#include <tactus/internal/wire.h>

#include "web/upgrade.h"

/* Starts zeroed. */
typedef struct tac_websocket {
    bool open;         /* the server has agreed to it */
    tac_error ending;  /* TAC_OK until it has ended */
    tac_buffer output; /* for the socket; its owner takes from the front */

    char accept[TAC_UPGRADE_ACCEPT_SIZE];
    tac_buffer input;  /* the start of the reply, or of a frame */
    tac_buffer frames; /* for the session: `whole` bytes, and then the start of a message */
    size_t whole;

    uint64_t unwrapped; /* bytes of the message being sent that have yet to be masked */
    uint8_t mask[4];
    uint8_t mask_at;
    bool owes_pong;
    uint8_t ping_size, ping[125];
} tac_websocket;

/* Drops all that it held, and queues the request. */
void tac_websocket_start(tac_websocket *websocket, const tac_url *url);
void tac_websocket_free(tac_websocket *websocket);

/* Adds to the output, and returns how many of the bytes it took. */
size_t tac_websocket_wrap(tac_websocket *websocket, tac_bytes frames);

/* Returns the frames that the input completes, which last until the next call. */
tac_bytes tac_websocket_unwrap(tac_websocket *websocket, tac_bytes input);
