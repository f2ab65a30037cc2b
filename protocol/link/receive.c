#include "link/link.h"

#include <sodium.h>

typedef struct reading {
    tac_udp_link *link;
    tac_cursor cursor;
    const tac_udp_address *from;
    uint64_t now;
    bool wants_ack;
    tac_repair repair;
} reading;

static bool is_elsewhere(const tac_udp_link *link, const tac_udp_address *from)
{
    return from && (memcmp(from->host, link->remote.host, sizeof from->host) != 0 ||
                    from->port != link->remote.port || from->scope != link->remote.scope);
}

static bool read_ack(reading *in)
{
    uint64_t newest = tac_cursor_number(&in->cursor);
    uint64_t delay = tac_cursor_number(&in->cursor) * TAC_UDP_MS;
    tac_bytes earlier = tac_cursor_counted(&in->cursor);
    if (in->cursor.failed || newest >= in->link->flights.end)
        return false;
    tac_flight_acknowledge(in->link, newest, delay, earlier, in->now);
    return true;
}

static bool read_window(reading *in, tac_outflow *outflow)
{
    uint64_t complete = tac_cursor_number(&in->cursor);
    uint64_t room = tac_cursor_number(&in->cursor);
    if (in->cursor.failed || complete > outflow->segments.end)
        return false;
    while (outflow->segments.first < complete)
        tac_outflow_acknowledge(outflow, outflow->segments.first);
    outflow->limit = tac_most(outflow->limit, complete + room);
    return true;
}

static bool read_segment(reading *in, tac_inflow *inflow)
{
    uint64_t number = tac_cursor_number(&in->cursor);
    tac_bytes bytes = tac_cursor_counted(&in->cursor);
    if (bytes.size == 0 || number >= tac_inflow_limit(inflow))
        return false;
    inflow->owes_window = true;
    if (!tac_inflow_put(inflow, number, bytes))
        tac_udp_end_for_memory(in->link);
    return true;
}

/* One a datagram, which bounds the work. */
static bool read_repair(reading *in)
{
    tac_inflow *inflow = &in->link->inflows[TAC_STREAM_RELIABLE];
    bool is_first = in->repair.members == 0;
    in->repair.first = tac_cursor_number(&in->cursor);
    in->repair.members = tac_cursor_number(&in->cursor);
    in->repair.sum = tac_cursor_counted(&in->cursor);
    inflow->owes_window = true;
    return is_first && tac_repair_is_sound(&in->repair, inflow);
}

/* Its sender may be waiting for a window that was lost. */
static bool read_ping(reading *in)
{
    for (size_t i = 0; i < TAC_STREAM_COUNT; i++)
        in->link->inflows[i].owes_window = in->link->inflows[i].window > 0;
    return true;
}

static bool read_message(reading *in)
{
    tac_bytes message = tac_cursor_counted(&in->cursor);
    if (message.size > 0)
        tac_lane_put(&in->link->lane, message);
    return message.size > 0;
}

static bool read_piece(reading *in)
{
    uint64_t message = tac_cursor_number(&in->cursor);
    uint64_t index = tac_cursor_number(&in->cursor);
    uint64_t count = tac_cursor_number(&in->cursor);
    tac_bytes piece = tac_cursor_counted(&in->cursor);
    return tac_lane_put_piece(&in->link->lane, message, index, count, piece);
}

static bool read_challenge(reading *in)
{
    tac_bytes challenge = tac_cursor_bytes(&in->cursor, TAC_CHALLENGE_SIZE);
    if (in->cursor.failed || in->link->is_server)
        return false;
    memcpy(in->link->response, challenge.bytes, challenge.size);
    in->link->owes_response = true;
    return true;
}

static bool read_response(reading *in)
{
    tac_bytes response = tac_cursor_bytes(&in->cursor, TAC_CHALLENGE_SIZE);
    if (in->cursor.failed || !in->link->is_server)
        return false;
    if (!is_elsewhere(in->link, in->from))
        return true;
    uint8_t expected[TAC_CHALLENGE_SIZE];
    tac_handshake_challenge(in->link, in->from, expected);
    if (sodium_memcmp(response.bytes, expected, sizeof expected) == 0)
        tac_handshake_move(in->link, in->from, in->now);
    return true;
}

static bool read_close(reading *in)
{
    tac_udp_end(in->link, TAC_ERROR_SYSTEM,
                in->link->is_server ? "the client closed the connection"
                                    : "the server closed the connection without a goodbye");
    in->link->farewells = 0;
    return true;
}

/* False if it breaks the rules. */
static bool read_part(reading *in)
{
    uint64_t type = tac_cursor_number(&in->cursor);
    in->wants_ack |= type == TAC_PART_PING || type >= TAC_PART_SEGMENT;
    switch (type) {
    case TAC_PART_ACK:
        return read_ack(in);
    case TAC_PART_PING:
        return read_ping(in);
    case TAC_PART_CLOSE:
        return read_close(in);
    case TAC_PART_CHALLENGE:
        return read_challenge(in);
    case TAC_PART_RESPONSE:
        return read_response(in);
    case TAC_PART_WINDOW + TAC_STREAM_RELIABLE:
    case TAC_PART_WINDOW + TAC_STREAM_LARGE:
        return read_window(in, &in->link->outflows[type - TAC_PART_WINDOW]);
    case TAC_PART_SEGMENT + TAC_STREAM_RELIABLE:
    case TAC_PART_SEGMENT + TAC_STREAM_LARGE:
        return read_segment(in, &in->link->inflows[type - TAC_PART_SEGMENT]);
    case TAC_PART_MESSAGE:
        return read_message(in);
    case TAC_PART_PIECE:
        return read_piece(in);
    case TAC_PART_REPAIR:
        return read_repair(in);
    default:
        return false;
    }
}

/* It is no larger than the smallest datagram that a client can send. */
static size_t write_challenge(tac_udp_link *link, const tac_udp_address *address, uint64_t now,
                              uint8_t *reply)
{
    _Static_assert(TAC_CHALLENGE_SIZE <= TAC_CONNECTION_SIZE, "no amplification");
    uint8_t challenge[TAC_CHALLENGE_SIZE];
    tac_handshake_challenge(link, address, challenge);
    tac_pen pen = tac_seal_begin(link, reply);
    tac_pen_number(&pen, TAC_PART_CHALLENGE);
    tac_pen_bytes(&pen, challenge, sizeof challenge);
    return tac_seal_finish(link, reply, &pen, NULL, now);
}

size_t tac_udp_receive(tac_udp_link *link, tac_bytes datagram, const tac_udp_address *from, uint64_t now,
                       uint8_t reply[TAC_DATAGRAM_SIZE])
{
    if (tac_udp_ending(link))
        return 0;
    uint8_t plain[TAC_DATAGRAM_SIZE];
    reading in = {.link = link, .cursor.rest.bytes = plain, .from = from, .now = now};
    uint64_t number = 0;
    bool has_keys = link->open || link->is_server;
    if (!has_keys || !tac_seal_open(link, datagram, &number, plain, &in.cursor.rest.size)) {
        tac_handshake_hear_knock(link, datagram);
        return link->open ? 0 : tac_handshake_receive(link, datagram, now, reply);
    }

    link->open = true;
    tac_handshake_note_heard(link, now);
    link->counts.datagrams_received++;
    link->counts.bytes_received += datagram.size;
    in.repair.datagram = number;
    bool sound = true;
    while (sound && in.cursor.rest.size > 0 && !tac_udp_ending(link))
        sound = read_part(&in);
    if (!sound || !tac_mend(&link->mender, &link->inflows[TAC_STREAM_RELIABLE], &in.repair))
        tac_udp_end(link, TAC_ERROR_DAMAGED, "an authentic datagram breaks the rules of the UDP link");
    bool newest = number > link->receipts.newest;
    tac_receipts_note(&link->receipts, number, in.wants_ack, now);
    return newest && is_elsewhere(link, from) && !tac_udp_ending(link)
               ? write_challenge(link, from, now, reply)
               : 0;
}
