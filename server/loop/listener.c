#include "loop/listener.h"

#include <stdio.h>
#include <stdlib.h>

#include "loop/address.h"

enum { BACKLOG = 4096 };

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

void tac_discard_socket(uv_tcp_t *socket)
{
    uv_close((uv_handle_t *)socket, free_handle);
}

void tac_listener_report(tac_listener *listener, int code)
{
    TAC_LOG_LIMITED(listener->context, TAC_LOG_WARNING, "cannot accept a connection: %s", uv_strerror(code));
}

void tac_listener_retry(tac_listener *listener)
{
    if (listener->socket && listener->has_waiting)
        listener->on_waiting(listener->owner);
}

static void on_connection(uv_stream_t *socket, int status)
{
    tac_listener *listener = socket->data;
    tac_context_set_time(listener->context, uv_hrtime());
    listener->has_waiting = status == 0;
    tac_listener_retry(listener);
    if (status != 0)
        tac_listener_report(listener, status);
}

tac_status tac_listener_start(tac_listener *listener, uv_loop_t *loop, struct sockaddr_storage *address,
                              tac_error *error)
{
    tac_listener_stop(listener);
    uv_tcp_t *socket = listener->socket = malloc(sizeof *socket);
    if (!socket)
        return tac_out_of_memory(error);
    uv_tcp_init(loop, socket);
    socket->data = listener;
    int size = sizeof *address;
    int code = uv_tcp_bind(socket, (struct sockaddr *)address, 0);
    if (code == 0)
        code = uv_listen((uv_stream_t *)socket, BACKLOG, on_connection);
    if (code == 0)
        code = uv_tcp_getsockname(socket, (struct sockaddr *)address, &size);
    char text[TAC_ADDRESS_SIZE];
    tac_address_format(address, text, sizeof text);
    (void)snprintf(listener->url, sizeof listener->url, "%s://%s", listener->scheme, text);
    if (code != 0)
        return tac_fail(error, code == UV_EADDRINUSE ? TAC_ERROR_TAKEN : TAC_ERROR_SYSTEM, NULL,
                        "cannot listen on %s: %s", listener->url, uv_strerror(code));
    return TAC_OK;
}

void tac_listener_stop(tac_listener *listener)
{
    if (listener->socket)
        tac_discard_socket(listener->socket);
    listener->socket = NULL;
}

/* Left alone, the kernel would queue megabytes of stale snapshots for a slow reader. */
static void tune(uv_tcp_t *socket)
{
    uv_tcp_nodelay(socket, 1);
#ifdef TCP_NOTSENT_LOWAT
    uv_os_fd_t descriptor = -1;
    int most_unsent = 16 * 1024;
    if (uv_fileno((uv_handle_t *)socket, &descriptor) == 0)
        (void)setsockopt(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &most_unsent, sizeof most_unsent);
#endif
}

bool tac_listener_accept(tac_listener *listener, uv_tcp_t *socket, char address[TAC_ADDRESS_SIZE])
{
    struct sockaddr_storage far_end;
    int size = sizeof far_end;
    listener->has_waiting = false;
    uv_tcp_init(listener->socket->loop, socket);
    if (uv_accept((uv_stream_t *)listener->socket, (uv_stream_t *)socket) != 0 ||
        uv_tcp_getpeername(socket, (struct sockaddr *)&far_end, &size) != 0)
        return false;
    tac_address_format(&far_end, address, TAC_ADDRESS_SIZE);
    tune(socket);
    return true;
}
