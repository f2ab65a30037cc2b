#include "socket.h"

#include <tactus/internal/errors.h>

enum { FIRST_TURN = 500000, DATAGRAM_BUFFER = 1 << 20 };

tac_status tac_socket_init(tac_socket *socket, const tac_url *url, tac_error *error)
{
    tac_system_start();
    *socket = (tac_socket){.descriptor = TAC_NO_DESCRIPTOR, .datagrams = url->scheme == TAC_SCHEME_UDP};
    struct addrinfo hints = {.ai_socktype = socket->datagrams ? SOCK_DGRAM : SOCK_STREAM,
                             .ai_flags = AI_NUMERICSERV};
    int code = getaddrinfo(url->host, url->port, &hints, &socket->addresses);
    if (code != 0)
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "cannot look up %q: %s", url->host,
                        gai_strerror(code));
    socket->current = socket->addresses;
    for (const struct addrinfo *address = socket->addresses; address; address = address->ai_next)
        socket->address_count++;
    return TAC_OK;
}

void tac_socket_free(tac_socket *socket)
{
    tac_socket_close(socket);
    if (socket->addresses)
        freeaddrinfo(socket->addresses);
    tac_system_stop();
}

void tac_socket_close(tac_socket *socket)
{
    if (socket->descriptor != TAC_NO_DESCRIPTOR)
        tac_system_close(socket->descriptor);
    socket->descriptor = TAC_NO_DESCRIPTOR;
    socket->connected = false;
}

static void set_option(const tac_socket *socket, int level, int option, int value)
{
    (void)setsockopt(socket->descriptor, level, option, (const void *)&value, sizeof value);
}

/* Returns the system's code for a failure, or 0. */
static int start_connecting(tac_socket *socket)
{
    tac_socket_close(socket);
    socket->turn_ends = tac_system_now() + socket->turn_length;
    socket->descriptor = tac_system_open(socket->current);
    if (socket->descriptor == TAC_NO_DESCRIPTOR)
        return tac_system_failure();
    if (socket->datagrams)
        set_option(socket, SOL_SOCKET, SO_RCVBUF, DATAGRAM_BUFFER);
    else
        set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    bool done =
        connect(socket->descriptor, socket->current->ai_addr, (socklen_t)socket->current->ai_addrlen) == 0;
    return done ? 0 : tac_system_failure();
}

static int start_next_address(tac_socket *socket)
{
    socket->current = socket->current->ai_next ? socket->current->ai_next : socket->addresses;
    return start_connecting(socket);
}

/* `code` is why the current address has failed, or 0 if it has not. */
static tac_status skip_failed_addresses(tac_socket *socket, int code, tac_error *error)
{
    while (code != 0 && ++socket->failures < socket->address_count)
        code = start_next_address(socket);
    if (code == 0)
        return TAC_OK;
    tac_socket_close(socket);
    return tac_system_fail(code, "cannot connect", error);
}

tac_status tac_socket_open(tac_socket *socket, tac_error *error)
{
    socket->failures = 0;
    socket->turn_length = FIRST_TURN;
    return skip_failed_addresses(socket, start_connecting(socket), error);
}

static tac_status go_on_connecting(tac_socket *socket, tac_error *error)
{
    if (socket->descriptor == TAC_NO_DESCRIPTOR)
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "cannot connect");
    if (socket->connected)
        return TAC_OK;
    if (socket->datagrams && socket->address_count > 1 && tac_system_now() >= socket->turn_ends) {
        socket->turn_length *= 2;
        socket->failures = 0;
        return skip_failed_addresses(socket, start_next_address(socket), error);
    }
    if (socket->datagrams || !tac_system_wait(socket->descriptor, true, 0))
        return TAC_OK;
    int code = 0;
    socklen_t size = sizeof code;
    if (getsockopt(socket->descriptor, SOL_SOCKET, SO_ERROR, (void *)&code, &size) != 0)
        code = tac_system_failure();
    socket->connected = code == 0;
    return skip_failed_addresses(socket, code, error);
}

/* Anyone can forge a report that a port is closed, so once the server has answered, only silence ends UDP. */
static tac_status judge_failure(tac_socket *socket, tac_error *error)
{
    int code = tac_system_failure();
    if (socket->datagrams)
        return socket->connected ? TAC_OK : skip_failed_addresses(socket, code, error);
    return code == 0 ? TAC_OK : tac_system_fail(code, "the connection was lost", error);
}

tac_status tac_socket_send(tac_socket *socket, const void *bytes, size_t size, size_t *moved,
                           tac_error *error)
{
    *moved = socket->datagrams ? size : 0;
    tac_status status = go_on_connecting(socket, error);
    if (status != TAC_OK || !(socket->connected || socket->datagrams))
        return status;
    ptrdiff_t result = tac_system_send(socket->descriptor, bytes, size);
    if (result < 0)
        return judge_failure(socket, error);
    *moved = (size_t)result;
    return TAC_OK;
}

tac_status tac_socket_receive(tac_socket *socket, void *bytes, size_t capacity, size_t *moved,
                              tac_error *error)
{
    *moved = 0;
    tac_status status = socket->datagrams && socket->descriptor != TAC_NO_DESCRIPTOR
                            ? TAC_OK
                            : go_on_connecting(socket, error);
    if (status != TAC_OK || !(socket->connected || socket->datagrams))
        return status;
    ptrdiff_t result = tac_system_receive(socket->descriptor, bytes, capacity);
    if (result < 0)
        return judge_failure(socket, error);
    if (result == 0 && !socket->datagrams)
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "the server closed the connection without a goodbye");
    socket->connected = true;
    *moved = (size_t)result;
    return TAC_OK;
}
