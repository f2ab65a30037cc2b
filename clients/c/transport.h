/* How a session's messages cross a line. Times are microseconds. */
#pragma once

#include <tactus/client.h>
#include <tactus/internal/carrier.h>

#include "line.h"
#include "web/tls.h"
#include "web/websocket.h"

typedef struct tac_transport {
    uint32_t features; /* TAC_TRANSPORT_ */

    /* Starts afresh on a line that has just been opened. False if memory ran out. */
    bool (*start)(tac_client *client, uint64_t now);

    /* Takes what has come off the line, and returns whether there was any. */
    bool (*receive)(tac_client *client, uint64_t now);

    /* As tac_session_receive, of what was taken. */
    bool (*poll)(tac_client *client, uint64_t now, tac_notice *notice);

    void (*send)(tac_client *client, uint64_t now);
    bool (*has_unsent)(const tac_client *client); /* that waits for room in the socket */
} tac_transport;

extern const tac_transport tac_tcp_transport, tac_udp_transport, tac_websocket_transport;

/* The `poll` of those that fill `unread`. */
bool tac_transport_poll_unread(tac_client *client, uint64_t now, tac_notice *notice);

struct tac_client {
    tac_session *session;
    const tac_transport *transport;
    tac_url url;
    uint32_t link_number; /* that the line was opened for; 0 while it is closed */
    uint64_t session_due; /* ms; 0 when it has inputs to send */
    tac_notice held;      /* what tac_client_await_join waited for, until the next poll */

    tac_bytes unread; /* of TCP or WebSocket */
    tac_websocket websocket;
    tac_tls *tls; /* NULL but for wss:// */
    tac_buffer encrypted, decrypted;

    tac_carrier carrier; /* of UDP */
    bool has_server_key;
    uint8_t server_key[TAC_UDP_KEY_SIZE];

    tac_line line;
};
