/* A handshake one datagram at a time, with the fixed secrets of the vectors in docs/udp.md. */
#pragma once

#include "link/pair.h"

#define START (1000 * SECOND)

typedef struct datagram {
    uint8_t bytes[TAC_DATAGRAM_SIZE];
    size_t size;
} datagram;

/* What an end has yet to send; either may be NULL. */
typedef struct lines {
    const char *stream, *latest;
} lines;

/* It must not move. */
typedef struct talk {
    tac_udp_gate gate;
    tac_udp_address address;
    tac_udp_link *client, *server;
    lines client_lines, server_lines;
    datagram hello, cookie, proof, welcome;
} talk;

static inline tac_bytes bytes_of(const datagram *sent)
{
    return (tac_bytes){sent->bytes, sent->size};
}

datagram next_from(tac_udp_link *link);

/* Each returns the reply. */
datagram ask_gate(const talk *t, const datagram *hello, const tac_udp_address *from, uint64_t now);
datagram give_server(talk *t, const datagram *sent, const tac_udp_address *from);
void give_client(talk *t, const datagram *sent);

/* Goes as far as the welcome, which the client has yet to be given. The server's fresh secret is 32 times
 * `server_filler`. With NULL the client expects the right key. */
void shake_hands(talk *t, uint8_t server_filler, const uint8_t *expected_key);

/* Until both are open. */
void open_talk(talk *t);
void free_talk(talk *t);
