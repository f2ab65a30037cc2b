/* The WebSocket transport: each binary message is one of the protocol's. */
#include "web/connection.h"

/* One large message should not keep its memory for as long as the connection lasts. */
enum { MOST_KEPT_BYTES = 64 * 1024 };

int tac_websocket_open(tac_web_connection *link)
{
    tac_hub *hub = link->web->hub;
    hub->connections -= link->counted;
    link->counted = false;
    link->peer = tac_peer_create(hub, link->address, (tac_link){tac_web_wake, link});
    return link->peer ? 0 : -1;
}

void tac_websocket_drop(tac_web_connection *link)
{
    if (!link->peer)
        return;
    tac_peer_destroy(link->peer);
    link->peer = NULL;
    link->since = link->web->hub->context.awake;
    tac_buffer_free(&link->pieces);
}

static void gather(tac_web_connection *link, tac_bytes piece, bool is_last)
{
    tac_buffer *pieces = &link->pieces;
    if (is_last && pieces->size == 0) {
        tac_peer_receive_message(link->peer, piece, NULL);
        return;
    }
    tac_buffer_append(pieces, piece.bytes, piece.size);
    if (pieces->failed)
        tac_peer_dismiss(link->peer, TAC_REASON_UNREADY, "out of memory");
    if (!is_last)
        return;
    tac_peer_receive_message(link->peer, (tac_bytes){pieces->bytes, pieces->size}, pieces);
    pieces->size = 0;
    if (pieces->capacity > MOST_KEPT_BYTES)
        tac_buffer_free(pieces);
}

/* A frame is judged by the length that it declares, as soon as its first byte has come. */
int tac_websocket_receive(tac_web_connection *link, tac_bytes piece)
{
    tac_peer *peer = link->peer;
    if (!peer)
        return -1;
    peer->hub->context.tally.received[TAC_WAY_WEBSOCKET] += piece.size;
    uint64_t known = link->pieces.size + piece.size, declared = lws_remaining_packet_payload(link->socket);
    if (!tac_peer_expect(peer, declared > UINT64_MAX - known ? UINT64_MAX : known + declared))
        return 0;
    if (lws_frame_is_binary(link->socket))
        gather(link, piece, declared == 0 && lws_is_final_fragment(link->socket));
    else
        tac_peer_dismiss(peer, TAC_REASON_BAD_FRAME,
                         "got a text message where MessagePack in a binary one was due");
    if (peer->held)
        tac_web_wake(link);
    return 0;
}

/* Returns how many bytes it sent, or -1. */
static int send_piece(tac_web_connection *link, size_t most)
{
    tac_buffer *chunk = &link->web->chunk;
    tac_buffer_clear(chunk);
    if (!tac_buffer_reserve(chunk, LWS_PRE + most))
        return -1;
    chunk->size = LWS_PRE;
    bool ends = tac_outbox_take_message(&link->peer->outbox, chunk, most);
    size_t size = chunk->size - LWS_PRE;
    if (size == 0)
        return 0;
    link->web->hub->context.tally.sent[TAC_WAY_WEBSOCKET] += size;
    int kind = lws_write_ws_flags(LWS_WRITE_BINARY, !link->in_message, ends);
    link->in_message = !ends;
    return lws_write(link->socket, chunk->bytes + LWS_PRE, size, (enum lws_write_protocol)kind) < 0
               ? -1
               : (int)size;
}

/* libwebsockets would queue without end what the socket does not take. So it is left one piece at most, and
 * the rest stays in the outbox, where a snapshot can be replaced. */
int tac_websocket_send(tac_web_connection *link)
{
    /* Each message is a system call, and counts as this many bytes at least. */
    enum { LEAST_COST = 256 };
    if (!link->peer)
        return -1;
    const tac_outbox *outbox = &link->peer->outbox;
    if (link->peer->phase >= TAC_PEER_DISMISSED && tac_outbox_is_empty(outbox)) {
        lws_close_reason(link->socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
        return -1;
    }
    for (int cost = 0;
         cost < TAC_WEB_CHUNK && !tac_outbox_is_empty(outbox) && !lws_partial_buffered(link->socket);) {
        int sent = send_piece(link, TAC_WEB_CHUNK);
        if (sent < 0)
            return -1;
        cost += sent + LEAST_COST;
    }
    tac_web_wake(link);
    return 0;
}

/* Reading is stopped only here, between reads, so libwebsockets never has input to put by. */
void tac_websocket_tend(tac_web_connection *link)
{
    const tac_peer *peer = link->peer;
    if (peer->phase == TAC_PEER_ABANDONED) {
        tac_websocket_drop(link);
        tac_web_cut(link);
        return;
    }
    if (peer->held != link->resting) {
        link->resting = peer->held;
        lws_rx_flow_control(link->socket, !link->resting);
    }
    if (peer->phase == TAC_PEER_DISMISSED || !tac_outbox_is_empty(&peer->outbox))
        lws_callback_on_writable(link->socket);
}
