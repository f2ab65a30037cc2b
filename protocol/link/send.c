#include "link/link.h"

/* A small segment is repeated before it is known to be lost, while the stream and its repeats together stay
 * within the budget, in bytes a second. */
enum { BUDGET = 8000, BUDGET_DEPTH = 250 * TAC_UDP_MS, LARGEST_REPEATED = 400, MOST_REPEATS = 2 };
enum { REPEAT_REACH = 8, LEAST_REPEAT_GAP = 4 * TAC_UDP_MS, LONGEST_REPEAT_GAP = 25 * TAC_UDP_MS };

/* A datagram with less room than this is not worth topping up with a new segment. */
enum { LEAST_CUT = 64 };

typedef struct draft {
    tac_udp_link *link;
    tac_pen pen;
    tac_flight flight;
    uint64_t now;
} draft;

static bool fits(const draft *out, size_t size)
{
    return tac_pen_room(&out->pen) >= TAC_PART_OVERHEAD + size;
}

static bool write_segment(draft *out, size_t stream, uint64_t number)
{
    tac_udp_link *link = out->link;
    const tac_segment *segment = tac_segment_at(&link->outflows[stream].segments, number);
    tac_flight *flight = &out->flight;
    if (!fits(out, segment->size) || flight->segment_count == TAC_SEGMENTS_A_DATAGRAM)
        return false;
    tac_pen_number(&out->pen, TAC_PART_SEGMENT + stream);
    tac_pen_number(&out->pen, number);
    tac_pen_counted(&out->pen, segment->bytes, segment->size);
    flight->streams[flight->segment_count] = (uint8_t)stream;
    flight->segments[flight->segment_count++] = number;
    tac_outflow_sent(&link->outflows[stream], number, link->flights.end, out->now);
    if (stream == TAC_STREAM_RELIABLE) {
        uint64_t spent = tac_most(link->budget_spent_until, out->now);
        link->budget_spent_until = tac_least(spent + (uint64_t)segment->size * TAC_UDP_SECOND / BUDGET,
                                             out->now + 2 * (uint64_t)BUDGET_DEPTH);
    }
    return true;
}

/* How large a new segment may be. */
static size_t room_for_segment(const draft *out, size_t stream)
{
    if (!fits(out, LEAST_CUT) || out->flight.segment_count == TAC_SEGMENTS_A_DATAGRAM ||
        !tac_outflow_has_room(&out->link->outflows[stream]))
        return 0;
    return (size_t)tac_least(tac_pen_room(&out->pen) - TAC_PART_OVERHEAD, TAC_SEGMENT_SIZE);
}

static void write_new_segment(draft *out, size_t stream, const uint8_t *bytes, size_t size)
{
    tac_outflow *outflow = &out->link->outflows[stream];
    if (tac_outflow_add(outflow, bytes, size))
        write_segment(out, stream, outflow->segments.end - 1);
    else
        tac_udp_end_for_memory(out->link);
}

/* Returns whether all are written, and so new data may follow. */
static bool write_lost(draft *out, size_t stream)
{
    tac_outflow *outflow = &out->link->outflows[stream];
    for (uint64_t number = 0; tac_outflow_find_lost(outflow, &number);) {
        if (!write_segment(out, stream, number))
            return false;
        out->link->counts.bytes_resent += tac_segment_at(&outflow->segments, number)->size;
    }
    return true;
}

static void write_stream(draft *out)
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

static bool write_large(draft *out)
{
    tac_udp_link *link = out->link;
    size_t size =
        (size_t)tac_least(room_for_segment(out, TAC_STREAM_LARGE), link->latest.size - link->latest_sent);
    if (size > 0)
        write_new_segment(out, TAC_STREAM_LARGE, link->latest.bytes + link->latest_sent, size);
    link->latest_sent += size;
    return size > 0 && !tac_udp_ending(link);
}

static bool write_piece(draft *out, size_t count)
{
    tac_udp_link *link = out->link;
    size_t from = (size_t)tac_most(link->latest_sent, TAC_LENGTH_SIZE);
    size_t size = (size_t)tac_least(link->latest.size - from, TAC_SEGMENT_SIZE);
    size_t index = (from - TAC_LENGTH_SIZE) / TAC_SEGMENT_SIZE;
    if (!fits(out, size))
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

static void write_latest(draft *out)
{
    tac_udp_link *link = out->link;
    for (bool going = write_lost(out, TAC_STREAM_LARGE); going && fits(out, LEAST_CUT) && has_latest(link);) {
        size_t count = (link->latest.size - TAC_LENGTH_SIZE + TAC_SEGMENT_SIZE - 1) / TAC_SEGMENT_SIZE;
        going = count > TAC_MOST_PIECES ? write_large(out) : write_piece(out, count);
    }
}

/* A second repeat needs half the budget left, so that it never crowds out a first. */
static bool may_repeat(const tac_udp_link *link, const tac_segment *segment, uint64_t now)
{
    return segment->bytes && segment->size <= LARGEST_REPEATED && segment->repeats < MOST_REPEATS &&
           link->budget_spent_until <= now + (BUDGET_DEPTH >> segment->repeats);
}

/* Repeats ride with other data where they can, and go by themselves once they have waited long enough. */
static void write_repeats(draft *out, bool riding)
{
    tac_udp_link *link = out->link;
    const tac_ring *segments = &link->outflows[TAC_STREAM_RELIABLE].segments;
    if (!riding && out->now < link->repeat_at)
        return;
    link->repeat_at = TAC_UDP_NEVER;
    uint64_t reach =
        out->now < link->lossy_until ? tac_least(segments->end - segments->first, REPEAT_REACH) : 0;
    for (uint64_t number = segments->end; number-- > segments->end - reach;) {
        tac_segment *segment = tac_segment_at(segments, number);
        if (may_repeat(link, segment, out->now) && out->now >= segment->sent_at + LEAST_REPEAT_GAP &&
            write_segment(out, TAC_STREAM_RELIABLE, number)) {
            segment->repeats++;
            link->counts.bytes_repeated += segment->size;
        }
        if (may_repeat(link, segment, out->now))
            link->repeat_at = tac_least(link->repeat_at, segment->sent_at + LONGEST_REPEAT_GAP);
    }
}

/* When both lanes have plenty, they take turns at going first. */
static void write_data(draft *out)
{
    tac_udp_link *link = out->link;
    const uint8_t *start = out->pen.at;
    if (link->stream_goes_first)
        write_stream(out);
    write_latest(out);
    if (!link->stream_goes_first)
        write_stream(out);
    write_repeats(out, out->pen.at > start);
    if (out->pen.at > start)
        link->stream_goes_first = !link->stream_goes_first;
}

/* The oldest segment is the one that the receiver is most likely to be waiting for. */
static void write_probe(draft *out)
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

static void write_acknowledgement(draft *out)
{
    tac_udp_link *link = out->link;
    tac_receipts_write(&link->receipts, &out->pen, out->now);
    for (size_t i = 0; i < TAC_STREAM_COUNT; i++) {
        tac_inflow *inflow = &link->inflows[i];
        if (i == TAC_STREAM_LARGE && inflow->segments.end == 0 && !has_window_news(inflow))
            continue;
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

static size_t send_farewell(draft *out, uint8_t *datagram)
{
    tac_udp_link *link = out->link;
    if (link->farewells == 0)
        return 0;
    link->farewells--;
    const tac_ring *segments = &link->outflows[TAC_STREAM_RELIABLE].segments;
    uint64_t reach = tac_least(segments->end - segments->first, REPEAT_REACH);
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
    draft out = {.link = link, .pen = tac_seal_begin(link, datagram), .now = now};
    if (tac_udp_ending(link))
        return send_farewell(&out, datagram);
    if (!link->open)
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
    uint64_t data = link->held_back ? tac_pace_next(&link->pace) : link->repeat_at;
    return tac_least(tac_least(link->receipts.due, data),
                     tac_least(tac_flight_loss_due(link), tac_flight_probe_due(link)));
}
