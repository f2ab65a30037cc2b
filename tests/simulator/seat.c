/* Carrying one client's bytes, as a transport and a network would. */
#include "simulator/stage.h"

enum { SEGMENT_SIZE = 1400, SEGMENTS_A_STEP = 16 };

static tac_impairment *lay_way(seat *place)
{
    tac_impairment *way = tac_impairment_create(&place->network, stage_roll(place->stage, UINT32_MAX));
    must(way != NULL, "make a network");
    return way;
}

seat *seat_add(stage *s, bool udp, tac_impairment_config network)
{
    must(s->seat_count < MOST_SEATS, "seat so many");
    seat *place = &s->seats[s->seat_count++];
    network.stream = !udp;
    *place =
        (seat){.stage = s, .udp = udp, .network = network, .clock_offset = stage_roll(s, 100000 * SECONDS)};
    place->up = lay_way(place);
    place->down = lay_way(place);
    return place;
}

static uint64_t own_time(const seat *place)
{
    return place->stage->now + place->clock_offset;
}

double seat_time(const seat *place)
{
    return (double)own_time(place) / MILLISECONDS;
}

static bool is_cut(const seat *place)
{
    return place->stage->now < place->cut_until;
}

void seat_start(seat *place, const tac_join *join)
{
    must(tac_session_create(join, own_time(place) / MILLISECONDS, &place->session, NULL) == TAC_OK,
         "make a session");
    tac_session_set_transport(place->session,
                              TAC_TRANSPORT_REDIALS | (place->udp ? TAC_TRANSPORT_LATEST_LANE : 0));
    place->carrier.session = place->session;
    place->link_number = 0;
}

void seat_crash(seat *place)
{
    tac_carrier_hang_up(&place->carrier);
    tac_session_destroy(place->session);
    place->session = NULL;
}

void seat_reset(seat *place)
{
    tac_error cause;
    tac_fail(&cause, TAC_ERROR_SYSTEM, NULL, "the link was reset");
    if (place->session)
        tac_session_fail(place->session, &cause);
}

static void close_pipe(stream_pipe *pipe)
{
    if (pipe->peer)
        tac_peer_destroy(pipe->peer);
    tac_impairment_destroy(pipe->up);
    tac_impairment_destroy(pipe->down);
    *pipe = (stream_pipe){0};
}

void seat_free(seat *place)
{
    seat_crash(place);
    for (size_t i = 0; i < PIPES_A_SEAT; i++)
        close_pipe(&place->pipes[i]);
    tac_impairment_destroy(place->up);
    tac_impairment_destroy(place->down);
}

static stream_pipe *current_pipe(seat *place)
{
    return &place->pipes[place->dials % PIPES_A_SEAT];
}

static void ignore_wake(void *context)
{
    (void)context;
}

static void dial(seat *place)
{
    stage *s = place->stage;
    place->dials++;
    if (place->udp) {
        uint8_t seed[TAC_UDP_KEY_SIZE];
        s->hub.random(s, seed, sizeof seed);
        must(tac_carrier_dial(&place->carrier, seed, s->hub.keys.identity_public, own_time(place)), "dial");
        return;
    }
    stream_pipe *pipe = current_pipe(place);
    close_pipe(pipe);
    pipe->up = lay_way(place);
    pipe->down = lay_way(place);
    pipe->peer = tac_peer_create(&s->hub, "a TCP client", (tac_link){ignore_wake, NULL});
    must(pipe->peer != NULL, "accept");
}

static void serve_pipe(seat *place, stream_pipe *pipe)
{
    stage *s = place->stage;
    tac_bytes piece;
    while (!pipe->peer->held && (piece.bytes = tac_impairment_take(pipe->up, s->now, &piece.size, NULL)))
        tac_peer_receive(pipe->peer, piece);
    for (int i = 0; i < SEGMENTS_A_STEP && !tac_outbox_is_empty(&pipe->peer->outbox); i++) {
        tac_buffer_clear(&s->bytes);
        tac_outbox_take(&pipe->peer->outbox, &s->bytes, 1 + stage_roll(s, SEGMENT_SIZE));
        must(tac_impairment_put(pipe->down, s->bytes.bytes, s->bytes.size, 0, s->now), "send");
    }
}

void seat_serve(seat *place)
{
    stage *s = place->stage;
    tac_udp_address from = {.host = {[10] = 255, 255, 10, 0, 0, (uint8_t)(place - s->seats)}};
    uint64_t port = 0;
    for (tac_bytes datagram;
         (datagram.bytes = tac_impairment_take(place->up, s->now, &datagram.size, &port));) {
        from.port = (uint16_t)port;
        tac_udp_endpoint_receive(&s->endpoint, datagram, &from);
    }
    for (stream_pipe *pipe = place->pipes; pipe < place->pipes + PIPES_A_SEAT; pipe++) {
        if (pipe->peer && !is_cut(place))
            serve_pipe(place, pipe);
        const tac_peer *peer = pipe->peer;
        if (peer && (peer->phase == TAC_PEER_ABANDONED ||
                     (peer->phase == TAC_PEER_DISMISSED && tac_outbox_is_empty(&peer->outbox)))) {
            tac_peer_destroy(pipe->peer);
            pipe->peer = NULL;
        }
    }
}

static void tell(seat *place, const tac_notice *notice)
{
    if (place->hear)
        place->hear(place, notice);
}

static void poll_datagrams(seat *place)
{
    uint64_t now = place->stage->now, port = 0;
    tac_carrier *carrier = &place->carrier;
    for (tac_bytes datagram; (datagram.bytes = tac_impairment_take(place->down, now, &datagram.size, &port));)
        if (carrier->link && port == place->dials)
            tac_udp_receive(carrier->link, datagram, NULL, own_time(place), NULL);
    tac_notice notice = tac_notice_default();
    while (tac_carrier_poll(carrier, own_time(place), &notice))
        tell(place, &notice);

    uint8_t datagram[TAC_DATAGRAM_SIZE];
    for (size_t size; carrier->link && (size = tac_udp_send(carrier->link, own_time(place), datagram)) > 0;)
        if (!is_cut(place))
            must(tac_impairment_put(place->up, datagram, size, place->dials, now), "send");
}

static bool is_connected(const seat *place)
{
    return place->link_number != 0 && place->link_number == tac_session_link_number(place->session) &&
           !is_cut(place);
}

static void poll_stream(seat *place)
{
    uint64_t now = place->stage->now;
    stream_pipe *pipe = current_pipe(place);
    tac_notice notice = tac_notice_default();
    tac_bytes piece = {0};
    do {
        while (tac_session_receive(place->session, &piece, own_time(place) / MILLISECONDS, &notice))
            tell(place, &notice);
    } while (is_connected(place) && (piece.bytes = tac_impairment_take(pipe->down, now, &piece.size, NULL)));
    if (!is_connected(place))
        return;
    tac_bytes output = tac_session_output(place->session);
    if (output.size > 0)
        must(tac_impairment_put(pipe->up, output.bytes, output.size, 0, now), "send");
    tac_session_sent(place->session, output.size);
    if (!pipe->peer && tac_impairment_due(pipe->down) == UINT64_MAX)
        seat_reset(place);
}

void seat_poll(seat *place)
{
    if (!place->session)
        return;
    tac_session_advance(place->session, own_time(place) / MILLISECONDS);
    uint32_t wanted = tac_session_link_number(place->session);
    if (wanted != place->link_number) {
        tac_carrier_hang_up(&place->carrier);
        place->link_number = wanted;
        if (wanted != 0)
            dial(place);
    }
    if (place->udp)
        poll_datagrams(place);
    else
        poll_stream(place);
}
