/* A connection from its accepting to its end. */
#include "web/connection.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static void adopt(tac_web *web, int descriptor, const char *address)
{
    tac_web_connection *link = calloc(1, sizeof *link);
    if (!link) {
        close(descriptor);
        return;
    }
    /* It closes the descriptor if it fails. */
    link->socket = lws_adopt_socket_vhost(web->host, descriptor);
    if (!link->socket) {
        free(link);
        return;
    }
    lws_set_opaque_user_data(link->socket, link);
    link->web = web;
    link->since = web->hub->context.awake;
    memcpy(link->address, address, sizeof link->address);
    link->counted = !web->service.begin;
    web->hub->connections += link->counted;
    web->count++;
    link->next = web->connections;
    if (link->next)
        link->next->previous = link;
    web->connections = link;
}

/* A service's callers are counted apart, so that a full house of players does not fail a health check. */
static bool has_place(const tac_web *web)
{
    const tac_limits *limits = &web->hub->context.limits;
    return web->service.begin ? web->count < limits->max_api_connections + TAC_WEB_SPARE_CONNECTIONS
                              : web->hub->connections < limits->max_connections + TAC_WEB_SPARE_CONNECTIONS;
}

/* Not F_DUPFD_CLOEXEC: ThreadSanitizer does not see that make a descriptor, and takes it for the last of its
 * number. */
static int duplicate(int descriptor)
{
    int copy = dup(descriptor);
    if (copy >= 0)
        (void)fcntl(copy, F_SETFD, FD_CLOEXEC);
    return copy;
}

/* libuv parts with no socket, so libwebsockets gets a copy. */
void tac_web_accept(void *owner)
{
    tac_web *web = owner;
    uv_tcp_t *socket = malloc(sizeof *socket);
    if (!socket) {
        tac_listener_report(&web->listener, UV_ENOMEM);
        return;
    }
    char address[TAC_ADDRESS_SIZE] = "";
    uv_os_fd_t descriptor = -1;
    if (tac_listener_accept(&web->listener, socket, address) && has_place(web) &&
        uv_fileno((uv_handle_t *)socket, &descriptor) == 0)
        descriptor = duplicate(descriptor);
    tac_discard_socket(socket);
    if (descriptor >= 0)
        adopt(web, descriptor, address);
}

void tac_web_wake(void *connection)
{
    tac_web_connection *link = connection;
    if (link->woken)
        return;
    link->woken = true;
    link->next_woken = link->web->woken;
    link->web->woken = link;
}

void tac_web_cut(tac_web_connection *link)
{
    if (link->socket && !link->cut) {
        (void)shutdown(lws_get_socket_fd(link->socket), SHUT_RDWR);
        if (link->resting)
            lws_rx_flow_control(link->socket, true);
        lws_callback_on_writable(link->socket);
    }
    link->cut = true;
}

static void free_connection(tac_web_connection *link)
{
    *(link->previous ? &link->previous->next : &link->web->connections) = link->next;
    if (link->next)
        link->next->previous = link->previous;
    free(link);
}

static bool should_be_silent(const tac_web_connection *link)
{
    tac_http_phase phase = link->http.phase;
    return link->sends_page ||
           ((phase == TAC_HTTP_WORKING || phase == TAC_HTTP_FINISHING) && !tac_request_has_more(link));
}

static bool has_unread_input(const tac_web_connection *link)
{
    char byte;
    return recv(lws_get_socket_fd(link->socket), &byte, 1, MSG_PEEK | MSG_DONTWAIT) >= 0;
}

/* Between a request that has no body and the end of its reply, libwebsockets 4.1 watches for input but reads
 * none. So if the caller hangs up or sends more, the loop spins. Counting its passes finds that soon, and
 * costs little otherwise. */
static void cut_talkers(tac_web *web)
{
    enum { LEAST_PASSES = 64, PASSES_FOR_EACH = 8 };
    if (++web->flushes < LEAST_PASSES + PASSES_FOR_EACH * web->count)
        return;
    web->flushes = 0;
    for (tac_web_connection *link = web->connections; link; link = link->next) {
        if (link->socket && !link->has_moved && should_be_silent(link) && has_unread_input(link))
            tac_web_cut(link);
        link->has_moved = false;
    }
}

void tac_web_flush(tac_web *web)
{
    if (web)
        cut_talkers(web);
    while (web && web->woken) {
        tac_web_connection *link = web->woken;
        web->woken = link->next_woken;
        if (link->peer)
            tac_websocket_tend(link);
        link->woken = false;
        if (!link->socket)
            free_connection(link);
    }
}

static bool is_overdue(const tac_web_connection *link)
{
    const tac_context *context = &link->web->hub->context;
    if (link->web->service.begin)
        return link->socket && tac_exchange_is_overdue(link);
    return !link->peer && context->awake - link->since > context->limits.handshake_timeout * TAC_MILLISECOND;
}

void tac_web_sweep(tac_web *web)
{
    if (!web)
        return;
    tac_listener_retry(&web->listener);
    for (tac_web_connection *link = web->connections; link; link = link->next)
        if (is_overdue(link))
            tac_web_cut(link);
    if (web->secure)
        tac_certificate_poll(&web->certificate, web->loop);
}
