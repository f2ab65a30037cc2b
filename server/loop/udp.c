#include "loop/udp.h"

#include <stdio.h>

#include "loop/address.h"

enum { SOCKET_BUFFER = 4 << 20 };

static const uint8_t ipv4_prefix[12] = {[10] = 0xFF, [11] = 0xFF};

static tac_udp_address from_system(const struct sockaddr *system)
{
    tac_udp_address address = {0};
    if (system->sa_family == AF_INET6) {
        const struct sockaddr_in6 *six = (const struct sockaddr_in6 *)system;
        memcpy(address.host, &six->sin6_addr, sizeof address.host);
        address.scope = six->sin6_scope_id;
        address.port = ntohs(six->sin6_port);
    } else {
        const struct sockaddr_in *four = (const struct sockaddr_in *)system;
        memcpy(address.host, ipv4_prefix, sizeof ipv4_prefix);
        memcpy(address.host + sizeof ipv4_prefix, &four->sin_addr, sizeof four->sin_addr);
        address.port = ntohs(four->sin_port);
    }
    return address;
}

static struct sockaddr_storage to_system(const tac_udp_address *address, bool as_ipv6)
{
    struct sockaddr_storage system = {0};
    struct sockaddr_in6 six = {
        .sin6_family = AF_INET6, .sin6_port = htons(address->port), .sin6_scope_id = address->scope};
    struct sockaddr_in four = {.sin_family = AF_INET, .sin_port = htons(address->port)};
    memcpy(&six.sin6_addr, address->host, sizeof address->host);
    memcpy(&four.sin_addr, address->host + sizeof ipv4_prefix, sizeof four.sin_addr);
    if (as_ipv6)
        memcpy(&system, &six, sizeof six);
    else
        memcpy(&system, &four, sizeof four);
    return system;
}

static void format(const tac_udp_address *address, char *text, size_t size)
{
    struct sockaddr_storage system =
        to_system(address, memcmp(address->host, ipv4_prefix, sizeof ipv4_prefix) != 0);
    tac_address_format(&system, text, size);
}

/* One that the system has no room for is lost, like any other. */
static void send_datagram(void *context, tac_bytes datagram, const tac_udp_address *to)
{
    tac_udp *udp = context;
    struct sockaddr_storage system = to_system(to, udp->is_ipv6);
    uv_buf_t buffer = uv_buf_init((char *)datagram.bytes, (unsigned)datagram.size);
    (void)uv_udp_try_send(&udp->socket, &buffer, 1, (struct sockaddr *)&system);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    tac_udp *udp = handle->data;
    *buffer = uv_buf_init(udp->received, sizeof udp->received);
}

static void on_datagram(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer, const struct sockaddr *from,
                        unsigned flags)
{
    (void)flags;
    tac_udp *udp = socket->data;
    if (size <= 0 || !from)
        return;
    tac_context_set_time(&udp->endpoint.hub->context, uv_hrtime());
    tac_udp_address address = from_system(from);
    tac_udp_endpoint_receive(&udp->endpoint, (tac_bytes){(const uint8_t *)buffer->base, (size_t)size},
                             &address);
}

/* It only wakes the loop, which flushes on each pass. */
static void on_due(uv_timer_t *timer)
{
    (void)timer;
}

void tac_udp_flush(tac_udp *udp)
{
    if (!udp->endpoint.hub)
        return;
    tac_context *context = &udp->endpoint.hub->context;
    tac_context_set_time(context, uv_hrtime());
    uint64_t due = tac_udp_endpoint_flush(&udp->endpoint);
    if (due == TAC_NEVER)
        uv_timer_stop(&udp->timer);
    else
        uv_timer_start(&udp->timer, on_due, (due - context->now + TAC_MILLISECOND - 1) / TAC_MILLISECOND, 0);
}

tac_status tac_udp_listen(tac_udp *udp, uv_loop_t *loop, tac_hub *hub, const struct sockaddr_storage *address,
                          tac_error *error)
{
    if (!udp->started) {
        uv_udp_init(loop, &udp->socket);
        uv_timer_init(loop, &udp->timer);
        udp->socket.data = udp;
        udp->started = true;
    }
    char text[TAC_ADDRESS_SIZE];
    tac_address_format(address, text, sizeof text);
    int code = uv_udp_bind(&udp->socket, (const struct sockaddr *)address, 0);
    if (code == 0)
        code = uv_udp_recv_start(&udp->socket, lend_buffer, on_datagram);
    if (code != 0)
        return tac_fail(error, code == UV_EADDRINUSE ? TAC_ERROR_TAKEN : TAC_ERROR_SYSTEM, NULL,
                        "cannot listen on udp://%s: %s", text, uv_strerror(code));

    /* The system may grant less. */
    (void)uv_recv_buffer_size((uv_handle_t *)&udp->socket, &(int){SOCKET_BUFFER});
    (void)uv_send_buffer_size((uv_handle_t *)&udp->socket, &(int){SOCKET_BUFFER});
    udp->is_ipv6 = address->ss_family == AF_INET6;
    (void)snprintf(udp->url, sizeof udp->url, "udp://%s", text);
    tac_udp_endpoint_init(&udp->endpoint, hub, (tac_udp_outlet){send_datagram, format, udp});
    return TAC_OK;
}

void tac_udp_free(tac_udp *udp)
{
    tac_udp_endpoint_free(&udp->endpoint);
}
