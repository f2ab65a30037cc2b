/* All that the client asks of the operating system. A port replaces platform_posix.c and nothing else. */
#pragma once

#include <tactus/error.h>

/* A non-blocking TCP connection. It tries each of its host's addresses in turn. */
typedef struct tac_socket tac_socket;

tac_status tac_socket_open(const char *host, const char *port, tac_socket **socket, tac_error *error);
void tac_socket_close(tac_socket *socket);

/* Neither waits: `moved` is 0 if nothing can go or has come, as while connecting. The end of the stream
 * is a failure. */
tac_status tac_socket_send(tac_socket *socket, const void *bytes, size_t size, size_t *moved,
                           tac_error *error);
tac_status tac_socket_receive(tac_socket *socket, void *bytes, size_t capacity, size_t *moved,
                              tac_error *error);

void tac_socket_wait(const tac_socket *socket, bool also_for_writing, uint32_t milliseconds);
intptr_t tac_socket_descriptor(const tac_socket *socket);

/* Milliseconds on a clock that never goes back. */
uint64_t tac_platform_now(void);
