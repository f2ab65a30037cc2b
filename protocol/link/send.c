#include "link/draft.h"

/* A datagram with less room than this is not worth topping up with a new segment. */
enum { LEAST_CUT = 64 };

enum { FAREWELL_REACH = 8 }; /* segments */

static bool write_segment(tac_udp_draft *out, size_t stream, uint64_t number)
{
    tac_udp_link *link = out->link;
    const tac_segment *segment = tac_segment_at(&link->outflows[stream].segments, number);
    tac_flight *flight = &out->flight;
    if (!tac_draft_fits(out, segment->size) || flight->segment_count == TAC_SEGMENTS_A_DATAGRAM)
        return false;
    tac_pen_number(&out->pen, TAC_PART_SEGMENT + stream);
    tac_pen_number(&out->pen, number);
    tac_pen_counted(&out->pen, segment->bytes, segment->size);
    flight->streams[flight->segment_count] = (uint8_t)stream;
    flight->segments[flight->segment_count++] = number;
    tac_outflow_sent(&link->outflows[stream], number, link->flights.end, out->now);
    if (stream == TAC_STREAM_RELIABLE)
        tac_redundancy_spend(link, segment->size, out->now);
    return true;
}

/* How large a new segment may be. */
static size_t room_for_segment(const tac_udp_draft *out, size_t stream)
{
    if (!tac_draft_fits(out, LEAST_CUT) || out->flight.segment_count == TAC_SEGMENTS_A_DATAGRAM ||
        !tac_outflow_has_room(&out->link->outflows[stream]))
        return 0;
    return (size_t)tac_least(tac_pen_room(&out->pen) - TAC_PART_OVERHEAD, TAC_SEGMENT_SIZE);
}

static void write_new_segment(tac_udp_draft *out, size_t stream, const uint8_t *bytes, size_t size)
{
    tac_outflow *outflow = &out->link->outflows[stream];
    if (tac_outflow_add(outflow, bytes, size))
        write_segment(out, stream, outflow->segments.end - 1);
    else
        tac_udp_end_for_memory(out->link);
}

/* Returns whether all are written, and so new data may follow. */
static bool write_lost(tac_udp_draft *out, size_t stream)
{
    tac_outflow *outflow = &out->link->outflows[stream];
    for (uint64_t number = 0; tac_outflow_find_lost(outflow, &number);) {
        if (!write_segment(out, stream, number))
            return false;
        out->link->counts.bytes_resent += tac_segment_at(&outflow->segments, number)->size;
    }
    return true;
}

static void write_stream(tac_udp_draft *out)
{
    tac_udp_link *link = out->link;
    size_t room = write_lost(out, TAC_STREAM_RELIABLE) ? room_for_segment(out, TAC_STREAM_RELIABLE) : 0;
    if (room == 0)
        return;
    tac_buffer_clear(&link->scratch);
    link->source.take_stream(link->source.context, &link->scratch, room);
    if (link->scratch.failed)
        tac_udp_end_for_memory(link);
    else if (link->scratch.size > 0)
        write_new_segment(out, TAC_STREAM_RELIABLE, link->scratch.bytes, link->scratch.size);
}

static bool has_latest(tac_udp_link *link)
{
    enum { KEPT_CAPACITY = 64 << 10 };
    tac_buffer *latest = &link->latest;
    if (link->latest_sent < latest->size)
        return true;
    if (latest->capacity > KEPT_CAPACITY)
        tac_buffer_free(latest);
    tac_buffer_clear(latest);
    tac_buffer_append(latest, (uint8_t[TAC_LENGTH_SIZE]){0}, TAC_LENGTH_SIZE);
    link->source.take_latest(link->source.context, latest);
    link->latest_sent = 0;
    bool unsendable = !link->is_server && latest->size > TAC_LENGTH_SIZE + TAC_MOST_PIECES * TAC_SEGMENT_SIZE;
    if (latest->failed || latest->size == TAC_LENGTH_SIZE || unsendable) {
        tac_buffer_clear(latest);
        return false;
    }
    tac_store_big_endian(latest->bytes, latest->size - TAC_LENGTH_SIZE, TAC_LENGTH_SIZE);
    return true;
}

static bool write_large(tac_udp_draft *out)
{
    tac_udp_link *link = out->link;
    size_t size =
        (size_t)tac_least(room_for_segment(out, TAC_STREAM_LARGE), link->latest.size - link->latest_sent);
    if (size > 0)
        write_new_segment(out, TAC_STREAM_LARGE, link->latest.bytes + link->latest_sent, size);
    link->latest_sent += size;
    return size > 0 && !tac_udp_ending(link);
}

static bool write_piece(tac_udp_draft *out, size_t count)
{
    tac_udp_link *link = out->link;
    size_t from = (size_t)tac_most(link->latest_sent, TAC_LENGTH_SIZE);
    size_t size = (size_t)tac_least(link->latest.size - from, TAC_SEGMENT_SIZE);
    size_t index = (from - TAC_LENGTH_SIZE) / TAC_SEGMENT_SIZE;
    if (!tac_draft_fits(out, size))
        return false;
    tac_pen_number(&out->pen, count == 1 ? TAC_PART_MESSAGE : TAC_PART_PIECE);
    if (count > 1) {
        tac_pen_number(&out->pen, link->latest_count);
        tac_pen_number(&out->pen, index);
        tac_pen_number(&out->pen, count);
        link->latest_count += index + 1 == count;
    }
    tac_pen_counted(&out->pen, link->latest.bytes + from, size);
    link->latest_sent = from + size;
    return true;
}

static void write_latest(tac_udp_draft *out)
{
    tac_udp_link *link = out->link;
    for (bool going = write_lost(out, TAC_STREAM_LARGE);
         going && tac_draft_fits(out, LEAST_CUT) && has_latest(link);) {
        size_t count = (link->latest.size - TAC_LENGTH_SIZE + TAC_SEGMENT_SIZE - 1) / TAC_SEGMENT_SIZE;
        going = count > TAC_MOST_PIECES ? write_large(out) : write_piece(out, count);
    }
}

/* When both lanes have plenty, they take turns at going first. */
static void write_data(tac_udp_draft *out)
{
    tac_udp_link *link = out->link;
    const uint8_t *start = out->pen.at;
    const tac_ring *segments = &link->outflows[TAC_STREAM_RELIABLE].segments;
    uint64_t end = segments->end;
    if (link->stream_goes_first)
        write_stream(out);
    write_latest(out);
    if (!link->stream_goes_first)
        write_stream(out);
    tac_redundancy_write(out, out->pen.at > start, segments->end > end);
    if (out->pen.at > start)
        link->stream_goes_first = !link->stream_goes_first;
}

/* The oldest segment is the one that the receiver is most likely to be waiting for. */
static void write_probe(tac_udp_draft *out)
{
    tac_udp_link *link = out->link;
    link->probes++;
    link->waiting_since = out->now;
    for (size_t i = 0; i < TAC_STREAM_COUNT; i++) {
        const tac_ring *segments = &link->outflows[i].segments;
        if (segments->first < segments->end && write_segment(out, i, segments->first))
            link->counts.bytes_resent += tac_segment_at(segments, segments->first)->size;
    }
    tac_pen_number(&out->pen, TAC_PART_PING);
}

static bool has_window_news(const tac_inflow *inflow)
{
    return inflow->window > 0 && tac_inflow_limit(inflow) >= inflow->told_limit + inflow->window / 4;
}

static bool must_acknowledge(const tac_udp_link *link, uint64_t now)
{
    return link->receipts.due <= now || link->owes_response || has_window_news(&link->inflows[0]) ||
           has_window_news(&link->inflows[1]);
}

static void write_acknowledgement(tac_udp_draft *out)
{
    tac_udp_link *link = out->link;
    tac_receipts_write(&link->receipts, &out->pen, out->now);
    for (size_t i = 0; i < TAC_STREAM_COUNT; i++) {
        tac_inflow *inflow = &link->inflows[i];
        if (!inflow->owes_window && !has_window_news(inflow))
            continue;
        inflow->owes_window = false;
        inflow->told_limit = tac_inflow_limit(inflow);
        tac_pen_number(&out->pen, TAC_PART_WINDOW + i);
        tac_pen_number(&out->pen, inflow->complete);
        tac_pen_number(&out->pen, inflow->told_limit - inflow->complete);
    }
    if (link->owes_response) {
        tac_pen_number(&out->pen, TAC_PART_RESPONSE);
        tac_pen_bytes(&out->pen, link->response, TAC_CHALLENGE_SIZE);
        link->owes_response = false;
    }
}

static size_t send_farewell(tac_udp_draft *out, uint8_t *datagram)
{
    tac_udp_link *link = out->link;
    if (link->farewells == 0)
        return 0;
    link->farewells--;
    const tac_ring *segments = &link->outflows[TAC_STREAM_RELIABLE].segments;
    uint64_t reach = tac_least(segments->end - segments->first, FAREWELL_REACH);
    for (uint64_t number = segments->end; number-- > segments->end - reach;)
        if (tac_segment_at(segments, number)->bytes)
            write_segment(out, TAC_STREAM_RELIABLE, number);
    tac_pen_number(&out->pen, TAC_PART_CLOSE);
    return tac_seal_finish(link, datagram, &out->pen, NULL, out->now);
}

/* The server opens on the client's first datagram, so that one must be of a kind that is sent again. */
static bool must_confirm_keys(const tac_udp_link *link)
{
    return !link->is_server && link->counts.datagrams_sent == 0;
}

size_t tac_udp_send(tac_udp_link *link, uint64_t now, uint8_t datagram[TAC_DATAGRAM_SIZE])
{
    enum { ROOM_FOR_ACKNOWLEDGEMENT = TAC_REPLAY_WINDOW / 8 + 5 * TAC_PART_OVERHEAD };
    tac_udp_draft out = {.link = link, .pen = tac_seal_begin(link, datagram), .now = now};
    if (tac_udp_ending(link))
        return send_farewell(&out, datagram);
    if (!link->open || tac_handshake_knock_due(link) <= now)
        return tac_handshake_send(link, now, datagram);

    tac_flight_find_losses(link, now);
    const uint8_t *start = out.pen.at;
    link->held_back = tac_pace_next(&link->pace) > now;
    if (tac_flight_probe_due(link) <= now)
        write_probe(&out);
    if (!link->held_back)
        write_data(&out);
    if (out.pen.at == start && must_confirm_keys(link))
        tac_pen_number(&out.pen, TAC_PART_PING);
    bool has_data = out.pen.at > start;
    if (!has_data)
        tac_pace_rest(&link->pace, link->held_back);
    if ((must_acknowledge(link, now) || (has_data && link->receipts.owed > 0)) &&
        tac_pen_room(&out.pen) >= ROOM_FOR_ACKNOWLEDGEMENT)
        write_acknowledgement(&out);
    return out.pen.at > start ? tac_seal_finish(link, datagram, &out.pen, has_data ? &out.flight : NULL, now)
                              : 0;
}

uint64_t tac_udp_due(const tac_udp_link *link)
{
    if (tac_udp_ending(link))
        return link->farewells > 0 ? 0 : TAC_UDP_NEVER;
    if (!link->open)
        return link->is_server ? TAC_UDP_NEVER : link->handshake.hello_at;
    uint64_t data = link->held_back ? tac_pace_next(&link->pace) : link->redundancy.due;
    return tac_least(tac_least(tac_least(link->receipts.due, tac_handshake_knock_due(link)), data),
                     tac_least(tac_flight_loss_due(link), tac_flight_probe_due(link)));
}
