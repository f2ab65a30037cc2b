/* What differs between systems. A port adds one file beside system_posix.c and system_windows.c. */
#pragma once

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
typedef SOCKET tac_descriptor;
#else
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
typedef int tac_descriptor;
#endif

#include <tactus/error.h>

#define TAC_NO_DESCRIPTOR ((tac_descriptor)-1)

/* Each start needs its stop, even after a failure. */
void tac_system_start(void);
void tac_system_stop(void);

/* Non-blocking, and not inherited by children. */
tac_descriptor tac_system_open(const struct addrinfo *address);
void tac_system_close(tac_descriptor descriptor);

/* As send and recv, with no signal. */
ptrdiff_t tac_system_send(tac_descriptor descriptor, const void *bytes, size_t size);
ptrdiff_t tac_system_receive(tac_descriptor descriptor, void *bytes, size_t capacity);

/* Of the last call that failed; 0 if it only would have had to wait. */
int tac_system_failure(void);
tac_status tac_system_fail(int code, const char *action, tac_error *error);

/* Returns whether it is ready or has failed. With no descriptor it sleeps. */
bool tac_system_wait(tac_descriptor descriptor, bool for_writing, uint32_t milliseconds);

/* Microseconds on a clock that never goes back. */
uint64_t tac_system_now(void);
