#include "platform.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include <tactus/arena.h>

struct tac_socket {
    int descriptor;
    bool connected;
    struct addrinfo *addresses;
    const struct addrinfo *untried;
};

static tac_status fail_with(int code, const char *action, tac_error *error)
{
    char meaning[128] = "unknown error";
    (void)strerror_r(code, meaning, sizeof meaning);
    return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "%s: %s", action, meaning);
}

static bool start_connecting(int descriptor, const struct addrinfo *address)
{
    int on = 1;
    return fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 && fcntl(descriptor, F_SETFL, O_NONBLOCK) == 0 &&
           setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
           (connect(descriptor, address->ai_addr, address->ai_addrlen) == 0 || errno == EINPROGRESS ||
            errno == EINTR);
}

/* `code` is why the last address failed, in case there is no other. */
static tac_status try_next_address(tac_socket *link, int code, tac_error *error)
{
    for (;;) {
        if (link->descriptor >= 0)
            close(link->descriptor);
        link->descriptor = -1;
        const struct addrinfo *address = link->untried;
        if (!address)
            return fail_with(code, "cannot connect", error);
        link->untried = address->ai_next;
        link->descriptor = socket(address->ai_family, address->ai_socktype, address->ai_protocol);
        if (link->descriptor >= 0 && start_connecting(link->descriptor, address))
            return TAC_OK;
        code = errno;
    }
}

tac_status tac_socket_open(const char *host, const char *port, tac_socket **socket, tac_error *error)
{
    tac_socket *made = malloc(sizeof *made);
    if (!made)
        return tac_out_of_memory(error);
    *made = (tac_socket){.descriptor = -1};
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    int code = getaddrinfo(host, port, &hints, &made->addresses);
    made->untried = made->addresses;
    tac_status status = code == 0 ? try_next_address(made, 0, error)
                                  : tac_fail(error, TAC_ERROR_SYSTEM, NULL, "cannot look up %q: %s", host,
                                             gai_strerror(code));
    if (status == TAC_OK)
        *socket = made;
    else
        tac_socket_close(made);
    return status;
}

void tac_socket_close(tac_socket *socket)
{
    if (!socket)
        return;
    if (socket->descriptor >= 0)
        close(socket->descriptor);
    if (socket->addresses)
        freeaddrinfo(socket->addresses);
    free(socket);
}

static tac_status finish_connecting(tac_socket *socket, tac_error *error)
{
    if (socket->descriptor < 0)
        return fail_with(ENOTCONN, "cannot connect", error);
    struct pollfd watched = {.fd = socket->descriptor, .events = POLLOUT};
    if (socket->connected || poll(&watched, 1, 0) <= 0)
        return TAC_OK;
    int code = 0;
    socklen_t size = sizeof code;
    if (getsockopt(socket->descriptor, SOL_SOCKET, SO_ERROR, &code, &size) != 0)
        code = errno;
    socket->connected = code == 0;
    return socket->connected ? TAC_OK : try_next_address(socket, code, error);
}

static tac_status count_moved(ssize_t result, size_t *moved, tac_error *error)
{
    if (result >= 0)
        *moved = (size_t)result;
    else if (errno != EAGAIN && errno != EINTR)
        return fail_with(errno, "the connection was lost", error);
    return TAC_OK;
}

tac_status tac_socket_send(tac_socket *socket, const void *bytes, size_t size, size_t *moved,
                           tac_error *error)
{
    *moved = 0;
    tac_status status = finish_connecting(socket, error);
    if (!socket->connected)
        return status;
    return count_moved(send(socket->descriptor, bytes, size, MSG_NOSIGNAL), moved, error);
}

tac_status tac_socket_receive(tac_socket *socket, void *bytes, size_t capacity, size_t *moved,
                              tac_error *error)
{
    *moved = 0;
    tac_status status = finish_connecting(socket, error);
    if (!socket->connected)
        return status;
    ssize_t result = recv(socket->descriptor, bytes, capacity, 0);
    if (result == 0)
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "the server closed the connection without a goodbye");
    return count_moved(result, moved, error);
}

void tac_socket_wait(const tac_socket *socket, bool also_for_writing, uint32_t milliseconds)
{
    struct pollfd watched = {.fd = socket->descriptor,
                             .events = also_for_writing ? POLLIN | POLLOUT : POLLIN};
    (void)poll(&watched, 1, milliseconds < INT_MAX ? (int)milliseconds : INT_MAX);
}

intptr_t tac_socket_descriptor(const tac_socket *socket)
{
    return socket->descriptor;
}

uint64_t tac_platform_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000 + (uint64_t)time.tv_nsec / 1000000;
}
