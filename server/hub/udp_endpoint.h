/* The UDP transport but for its socket: it turns datagrams into the hub's peers. It takes its time from the
 * hub's context, and its randomness from the hub. */
#pragma once

#include <tactus/internal/link.h>

#include "hub/peer.h"
#include "hub/udp_roster.h"

/* Where its datagrams go, and how addresses are written in the log. */
typedef struct tac_udp_outlet {
    void (*send)(void *context, tac_bytes datagram, const tac_udp_address *to);
    void (*format)(const tac_udp_address *address, char *text, size_t size); /* may be NULL */
    void *context;
} tac_udp_outlet;

enum { TAC_UDP_HOST_BUCKETS = 1024 };

typedef struct tac_udp_endpoint {
    tac_hub *hub;
    tac_udp_outlet outlet;
    tac_udp_gate gate;
    tac_udp_roster roster;
    uint64_t unconfirmed;                        /* handshakes that their clients have not finished */
    tac_bucket handshakes[TAC_UDP_HOST_BUCKETS]; /* by a keyed hash of the host */
} tac_udp_endpoint;

/* It must not move afterwards. */
void tac_udp_endpoint_init(tac_udp_endpoint *endpoint, tac_hub *hub, tac_udp_outlet outlet);

/* Drops every connection without a word. It may have been zeroed and never started. */
void tac_udp_endpoint_free(tac_udp_endpoint *endpoint);

void tac_udp_endpoint_receive(tac_udp_endpoint *endpoint, tac_bytes datagram, const tac_udp_address *from);

/* Gives the peers what has come, and sends what they have. Call it after receiving, after anything else that
 * the hub does, and at the time that it returns, which may be TAC_NEVER. */
uint64_t tac_udp_endpoint_flush(tac_udp_endpoint *endpoint);
