/* A non-blocking TCP or UDP socket that tries each of its host's addresses, and can be opened again. */
#pragma once

#include "system.h"
#include "url.h"

typedef struct tac_socket {
    tac_descriptor descriptor;
    bool datagrams;
    bool connected; /* for datagrams: one has come from this address */
    struct addrinfo *addresses;
    const struct addrinfo *current;
    uint32_t address_count, failures;

    /* UDP cannot tell an address that leads nowhere from a slow one, so each has a turn, and turns grow. */
    uint64_t turn_ends, turn_length;
} tac_socket;

/* Looks up the host, which may wait. It must be freed even after a failure. */
tac_status tac_socket_init(tac_socket *socket, const tac_url *url, tac_error *error);
void tac_socket_free(tac_socket *socket);

/* Starts with the address that it used last. */
tac_status tac_socket_open(tac_socket *socket, tac_error *error);
void tac_socket_close(tac_socket *socket);

/* Neither waits: `moved` is 0 if nothing can go or has come, as while connecting. The end of a stream is a
 * failure. A datagram that cannot go counts as moved, and lost. */
tac_status tac_socket_send(tac_socket *socket, const void *bytes, size_t size, size_t *moved,
                           tac_error *error);
tac_status tac_socket_receive(tac_socket *socket, void *bytes, size_t capacity, size_t *moved,
                              tac_error *error);
