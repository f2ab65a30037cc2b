#include "loop/tcp.h"

#include <stdlib.h>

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
    link->tcp->hub->context.tally.received[TAC_WAY_TCP] += (uint64_t)size;
    tac_peer_receive(link->peer, (tac_bytes){(const uint8_t *)buffer->base, (size_t)size});

    /* libuv would read up to 32 full buffers in a row, and let one client hold up a tick. */
    if (size == TAC_TCP_CHUNK || link->peer->held) {
        uv_read_stop(stream);
        link->resting = true;
        wake(link);
    }
}

/* While a frame is aside, what the client sent after it is still in the socket. Reading that finds the end
 * too. */
static void give_up_writing(connection *link)
{
    link->shut_down = true;
    if (link->peer && !link->peer->aside)
        drop(link);
}

static void send_more(connection *link);

static void on_written(uv_write_t *request, int status)
{
    connection *link = request->handle->data;
    link->writing = false;
    if (status < 0)
        give_up_writing(link);
    else if (link->peer)
        send_more(link);
}

/* Most chunks are one snapshot, which the socket takes at once. That saves a callback and a change to epoll.
 * A full chunk always goes by way of the loop, so that a large state holds up no tick. */
static int write_chunk(connection *link)
{
    uv_buf_t rest = uv_buf_init((char *)link->chunk.bytes, (unsigned)link->chunk.size);
    int taken = rest.len < TAC_TCP_CHUNK ? uv_try_write(stream_of(link), &rest, 1) : 0;
    if (taken > 0)
        rest = uv_buf_init(rest.base + taken, (unsigned)(rest.len - (size_t)taken));
    int status = rest.len > 0 ? uv_write(&link->write, stream_of(link), &rest, 1, on_written) : 0;
    link->writing = rest.len > 0 && status == 0;
    return status;
}

/* After the goodbye it only stops sending. Closing with input unread would reset the connection, and the
 * client might lose the goodbye. */
static void send_more(connection *link)
{
    int status = 0;
    while (status == 0 && !link->writing && !link->shut_down) {
        tac_buffer_clear(&link->chunk);
        tac_outbox_take(&link->peer->outbox, &link->chunk, TAC_TCP_CHUNK);
        link->tcp->hub->context.tally.sent[TAC_WAY_TCP] += link->chunk.size;
        if (link->chunk.failed) {
            status = UV_ENOMEM;
        } else if (link->chunk.size > 0) {
            status = write_chunk(link);
        } else if (link->peer->phase == TAC_PEER_DISMISSED) {
            status = uv_shutdown(&link->shutdown, stream_of(link), NULL);
            link->shut_down = true;
        } else {
            return;
        }
    }
    if (status != 0)
        give_up_writing(link);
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

static void on_waiting(void *owner)
{
    tac_tcp *tcp = owner;
    connection *link = calloc(1, sizeof *link);
    if (!link) {
        tac_listener_report(&tcp->listener, UV_ENOMEM);
        return;
    }
    char address[TAC_ADDRESS_SIZE];
    link->tcp = tcp;
    if (tac_listener_accept(&tcp->listener, &link->socket, address))
        link->peer = tac_peer_create(tcp->hub, address, (tac_link){wake, link});
    link->socket.data = link;
    link->resting = true;
    wake(link);
}

tac_status tac_tcp_listen(tac_tcp *tcp, uv_loop_t *loop, tac_hub *hub, struct sockaddr_storage *address,
                          tac_error *error)
{
    tac_listener_stop(&tcp->listener);
    tcp->hub = hub;
    tcp->listener =
        (tac_listener){.context = &hub->context, .scheme = "tcp", .on_waiting = on_waiting, .owner = tcp};
    return tac_listener_start(&tcp->listener, loop, address, error);
}
