#include "loop/udp.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "loop/address.h"

/* Reads in a row are bounded, so that a flood cannot hold up a tick. */
enum { SOCKET_BUFFER = 4 << 20, MOST_READS = 256 };

typedef union control_space {
    struct cmsghdr aligned;
    uint8_t bytes[CMSG_SPACE(sizeof(struct in6_pktinfo))];
} control_space;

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

static void attach(struct msghdr *message, int level, int type, const void *value, size_t size)
{
    struct cmsghdr *control = CMSG_FIRSTHDR(message);
    control->cmsg_level = level;
    control->cmsg_type = type;
    control->cmsg_len = CMSG_LEN(size);
    memcpy(CMSG_DATA(control), value, size);
    message->msg_controllen = CMSG_SPACE(size);
}

/* One that the system has no room for is lost, like any other. */
static void send_datagram(void *context, tac_bytes datagram, const tac_udp_address *to)
{
    const tac_udp *udp = context;
    struct sockaddr_storage system = to_system(to, udp->is_ipv6);
    control_space space = {.bytes = {0}};
    struct msghdr message = {.msg_name = &system,
                             .msg_namelen =
                                 udp->is_ipv6 ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in),
                             .msg_iov = &(struct iovec){(void *)datagram.bytes, datagram.size},
                             .msg_iovlen = 1,
                             .msg_control = &space,
                             .msg_controllen = sizeof space};
    struct in6_pktinfo six = {0};
    struct in_pktinfo four = {0};
    memcpy(&six.ipi6_addr, to->local, sizeof to->local);
    memcpy(&four.ipi_spec_dst, to->local + sizeof ipv4_prefix, sizeof four.ipi_spec_dst);
    if (udp->is_ipv6)
        attach(&message, IPPROTO_IPV6, IPV6_PKTINFO, &six, sizeof six);
    else
        attach(&message, IPPROTO_IP, IP_PKTINFO, &four, sizeof four);
    if (sendmsg(udp->descriptor, &message, 0) > 0)
        udp->endpoint.hub->context.tally.sent[TAC_WAY_UDP] += datagram.size;
}

static void note_local_address(struct msghdr *message, tac_udp_address *address)
{
    const struct cmsghdr *control = CMSG_FIRSTHDR(message);
    if (control && control->cmsg_level == IPPROTO_IPV6 && control->cmsg_type == IPV6_PKTINFO)
        memcpy(address->local, CMSG_DATA(control) + offsetof(struct in6_pktinfo, ipi6_addr),
               sizeof address->local);
    if (control && control->cmsg_level == IPPROTO_IP && control->cmsg_type == IP_PKTINFO)
        memcpy(address->local + sizeof ipv4_prefix,
               CMSG_DATA(control) + offsetof(struct in_pktinfo, ipi_addr), sizeof(struct in_addr));
}

static void on_readable(uv_poll_t *watcher, int status, int events)
{
    (void)events;

    /* libuv stops the watcher when the socket has an error, which the read below clears. */
    if (status < 0)
        uv_poll_start(watcher, UV_READABLE, on_readable);
    tac_udp *udp = watcher->data;
    for (int reads = 0; reads < MOST_READS; reads++) {
        struct sockaddr_storage from = {0};
        control_space space;
        struct msghdr message = {.msg_name = &from,
                                 .msg_namelen = sizeof from,
                                 .msg_iov = &(struct iovec){udp->received, sizeof udp->received},
                                 .msg_iovlen = 1,
                                 .msg_control = &space,
                                 .msg_controllen = sizeof space};
        ssize_t size = recvmsg(udp->descriptor, &message, 0);
        if (size < 0)
            return;
        tac_context_set_time(&udp->endpoint.hub->context, uv_hrtime());
        tac_udp_address address = from_system((const struct sockaddr *)&from);
        note_local_address(&message, &address);
        udp->endpoint.hub->context.tally.received[TAC_WAY_UDP] += (uint64_t)size;
        tac_udp_endpoint_receive(&udp->endpoint, (tac_bytes){udp->received, (size_t)size}, &address);
    }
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

static int set_option(int descriptor, int level, int option, int value)
{
    return setsockopt(descriptor, level, option, &value, sizeof value);
}

/* Returns libuv's code. */
static int open_socket(tac_udp *udp, uv_loop_t *loop, const struct sockaddr_storage *address)
{
    int descriptor = socket(address->ss_family, SOCK_DGRAM, 0);
    if (descriptor < 0)
        return uv_translate_sys_error(errno);
    bool six = udp->is_ipv6 = address->ss_family == AF_INET6;

    /* The system may grant less. */
    (void)set_option(descriptor, SOL_SOCKET, SO_RCVBUF, SOCKET_BUFFER);
    (void)set_option(descriptor, SOL_SOCKET, SO_SNDBUF, SOCKET_BUFFER);
    bool bound = fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 &&
                 set_option(descriptor, six ? IPPROTO_IPV6 : IPPROTO_IP, six ? IPV6_RECVPKTINFO : IP_PKTINFO,
                            1) == 0 &&
                 bind(descriptor, (const struct sockaddr *)address,
                      six ? sizeof(struct sockaddr_in6) : sizeof(struct sockaddr_in)) == 0;
    int code = bound ? uv_poll_init(loop, &udp->watcher, descriptor) : uv_translate_sys_error(errno);
    if (code == 0)
        udp->descriptor = descriptor;
    else
        close(descriptor);
    return code;
}

tac_status tac_udp_listen(tac_udp *udp, uv_loop_t *loop, tac_hub *hub, const struct sockaddr_storage *address,
                          tac_error *error)
{
    char text[TAC_ADDRESS_SIZE];
    tac_address_format(address, text, sizeof text);
    int code = open_socket(udp, loop, address);
    if (code != 0)
        return tac_fail(error, code == UV_EADDRINUSE ? TAC_ERROR_TAKEN : TAC_ERROR_SYSTEM, NULL,
                        "cannot listen on udp://%s: %s", text, uv_strerror(code));
    udp->watcher.data = udp;
    uv_poll_start(&udp->watcher, UV_READABLE, on_readable);
    uv_timer_init(loop, &udp->timer);
    (void)snprintf(udp->url, sizeof udp->url, "udp://%s", text);
    tac_udp_endpoint_init(&udp->endpoint, hub, (tac_udp_outlet){send_datagram, format, udp});
    return TAC_OK;
}

void tac_udp_free(tac_udp *udp)
{
    if (udp->endpoint.hub)
        close(udp->descriptor);
    tac_udp_endpoint_free(&udp->endpoint);
}
