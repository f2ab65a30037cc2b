#include "loop/tcp.h"

#include <stdio.h>
#include <stdlib.h>

#include "loop/address.h"

enum { BACKLOG = 4096 };

typedef struct tac_connection {
    uv_tcp_t socket;
    tac_tcp *tcp;
    tac_peer *peer; /* NULL once closing */
    struct tac_connection *next_woken;
    bool woken, resting, writing, shut_down;
    uv_write_t write;
    uv_shutdown_t shutdown;
    tac_buffer chunk; /* being written; all else stays in the outbox, where a snapshot can be replaced */
} connection;

static uv_stream_t *stream_of(connection *link)
{
    return (uv_stream_t *)&link->socket;
}

static void wake(void *context)
{
    connection *link = context;
    if (link->woken)
        return;
    link->woken = true;
    link->next_woken = link->tcp->woken;
    link->tcp->woken = link;
}

static void free_connection(uv_handle_t *handle)
{
    connection *link = handle->data;
    tac_buffer_free(&link->chunk);
    free(link);
}

/* Only the flush closes the socket, so a connection is never freed while it is on the woken list. */
static void drop(connection *link)
{
    if (!link->peer)
        return;
    tac_peer_destroy(link->peer);
    link->peer = NULL;
    wake(link);
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    connection *link = handle->data;
    *buffer = uv_buf_init(link->tcp->received, TAC_TCP_CHUNK);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer)
{
    connection *link = stream->data;
    if (size < 0)
        drop(link);
    if (size <= 0 || !link->peer)
        return;
    tac_context_set_time(&link->tcp->hub->context, uv_hrtime());
    tac_peer_receive(link->peer, (tac_bytes){(const uint8_t *)buffer->base, (size_t)size});

    /* libuv would read up to 32 full buffers in a row, and let one client hold up a tick. */
    if (size == TAC_TCP_CHUNK || link->peer->held) {
        uv_read_stop(stream);
        link->resting = true;
        wake(link);
    }
}

static void send_more(connection *link);

static void on_written(uv_write_t *request, int status)
{
    connection *link = request->handle->data;
    link->writing = false;
    if (status < 0)
        drop(link);
    else if (link->peer)
        send_more(link);
}

/* After the goodbye it only stops sending. Closing with input unread would reset the connection, and the
 * client might lose the goodbye. */
static void send_more(connection *link)
{
    if (link->writing || link->shut_down)
        return;
    tac_buffer_clear(&link->chunk);
    tac_outbox_take(&link->peer->outbox, &link->chunk, TAC_TCP_CHUNK);
    int status = link->chunk.failed ? UV_ENOMEM : 0;
    if (status == 0 && link->chunk.size > 0) {
        uv_buf_t buffer = uv_buf_init((char *)link->chunk.bytes, (unsigned)link->chunk.size);
        status = uv_write(&link->write, stream_of(link), &buffer, 1, on_written);
        link->writing = status == 0;
    } else if (status == 0 && link->peer->phase == TAC_PEER_DISMISSED) {
        status = uv_shutdown(&link->shutdown, stream_of(link), NULL);
        link->shut_down = true;
    }
    if (status != 0)
        drop(link);
}

static void tend(connection *link)
{
    if (link->peer && link->peer->phase == TAC_PEER_ABANDONED)
        drop(link);
    if (link->peer && link->resting && !link->peer->held) {
        link->resting = false;
        if (uv_read_start(stream_of(link), lend_buffer, on_read) != 0)
            drop(link);
    }
    if (link->peer)
        send_more(link);
    if (link->peer)
        link->woken = false;
    else
        uv_close((uv_handle_t *)&link->socket, free_connection);
}

void tac_tcp_flush(tac_tcp *tcp)
{
    while (tcp->woken) {
        connection *link = tcp->woken;
        tcp->woken = link->next_woken;
        tend(link);
    }
}

/* Left alone, the kernel would queue megabytes of stale snapshots for a slow reader. */
static void tune(connection *link)
{
    uv_tcp_nodelay(&link->socket, 1);
#ifdef TCP_NOTSENT_LOWAT
    uv_os_fd_t descriptor = -1;
    int most_unsent = 16 * 1024;
    if (uv_fileno((uv_handle_t *)&link->socket, &descriptor) == 0)
        (void)setsockopt(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &most_unsent, sizeof most_unsent);
#endif
}

static tac_peer *meet(connection *link)
{
    struct sockaddr_storage address;
    int size = sizeof address;
    if (uv_tcp_getpeername(&link->socket, (struct sockaddr *)&address, &size) != 0)
        return NULL;
    char text[TAC_ADDRESS_SIZE];
    tac_address_format(&address, text, sizeof text);
    tune(link);
    return tac_peer_create(link->tcp->hub, text, (tac_link){wake, link});
}

static void on_connection(uv_stream_t *listener, int status)
{
    tac_tcp *tcp = listener->data;
    tac_context *context = &tcp->hub->context;
    tac_context_set_time(context, uv_hrtime());
    connection *link = status == 0 ? calloc(1, sizeof *link) : NULL;
    if (!link) {
        TAC_LOG_LIMITED(context, TAC_LOG_WARNING, "cannot accept a connection: %s",
                        uv_strerror(status == 0 ? UV_ENOMEM : status));
        return;
    }
    uv_tcp_init(listener->loop, &link->socket);
    link->socket.data = link;
    link->tcp = tcp;
    if (uv_accept(listener, stream_of(link)) == 0)
        link->peer = meet(link);
    link->resting = true;
    wake(link);
}

tac_status tac_tcp_listen(tac_tcp *tcp, uv_loop_t *loop, tac_hub *hub, const tac_server_config *config,
                          tac_error *error)
{
    tcp->hub = hub;
    uv_tcp_init(loop, &tcp->listener);
    tcp->listener.data = tcp;
    struct sockaddr_storage address;
    tac_status status = tac_address_parse(config->address, config->port, &address, error);
    if (status != TAC_OK)
        return status;
    char text[TAC_ADDRESS_SIZE];
    tac_address_format(&address, text, sizeof text);
    if (!tac_address_is_loopback(&address) && !tac_keys_are_set(&hub->keys) && !config->insecure)
        return tac_fail(error, TAC_ERROR_FORBIDDEN, NULL,
                        "listening on %s with no key would let anyone control the world; set a key with "
                        "--key-file or TACTUS_KEY, or pass --insecure",
                        text);

    int size = sizeof address;
    int code = uv_tcp_bind(&tcp->listener, (struct sockaddr *)&address, 0);
    if (code == 0)
        code = uv_listen((uv_stream_t *)&tcp->listener, BACKLOG, on_connection);
    if (code == 0)
        code = uv_tcp_getsockname(&tcp->listener, (struct sockaddr *)&address, &size);
    if (code != 0)
        return tac_fail(error, TAC_ERROR_SYSTEM, NULL, "cannot listen on %s: %s", text, uv_strerror(code));
    tac_address_format(&address, text, sizeof text);
    (void)snprintf(tcp->url, sizeof tcp->url, "tcp://%s", text);
    return TAC_OK;
}

void tac_tcp_stop_listening(tac_tcp *tcp)
{
    if (tcp->hub && !uv_is_closing((uv_handle_t *)&tcp->listener))
        uv_close((uv_handle_t *)&tcp->listener, NULL);
}
