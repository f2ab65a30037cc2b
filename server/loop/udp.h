/* The UDP transport's socket and timer. libuv's own UDP cannot say which of a host's addresses a datagram
 * came to, or reply from that one, and a client or its router drops a reply from any other. */
#pragma once

#include <uv.h>

#include "hub/udp_endpoint.h"

/* Starts zeroed. */
typedef struct tac_udp {
    tac_udp_endpoint endpoint;
    int descriptor;
    uv_poll_t watcher;
    uv_timer_t timer;
    bool is_ipv6;
    char url[TAC_ADDRESS_SIZE + 8];
    uint8_t received[TAC_DATAGRAM_SIZE + 1];
} tac_udp;

/* After TAC_ERROR_TAKEN, which means that the port is in use, it may be called again with another. The
 * loop's owner closes its handles, and calls tac_udp_free before freeing the hub. */
tac_status tac_udp_listen(tac_udp *udp, uv_loop_t *loop, tac_hub *hub, const struct sockaddr_storage *address,
                          tac_error *error);
void tac_udp_free(tac_udp *udp);

/* Once for each pass of the loop, as tac_tcp_flush. It does nothing unless it is listening. */
void tac_udp_flush(tac_udp *udp);
