/* Losses are found by time and silence by probes, much as in QUIC (RFC 9002). */
#include "link/draft.h"

enum { MOST_FLIGHTS = 16384, SLOWEST_PROBING = 250 * TAC_UDP_MS };

static tac_flight *flight_at(const tac_udp_link *link, uint64_t number)
{
    return tac_ring_at(&link->flights, number, sizeof(tac_flight));
}

static void forget_settled(tac_udp_link *link)
{
    while (link->flights.first < link->flights.end && flight_at(link, link->flights.first)->size == 0)
        link->flights.first++;
}

static void lose_oldest(tac_udp_link *link, uint64_t now)
{
    uint64_t number = link->flights.first;
    tac_flight *flight = flight_at(link, number);
    for (size_t i = 0; i < flight->segment_count; i++)
        tac_outflow_lose(&link->outflows[flight->streams[i]], flight->segments[i], number);
    link->pace.in_flight -= flight->size;
    link->counts.datagrams_lost++;
    tac_redundancy_learn(link, true, now);
    flight->size = 0;
    forget_settled(link);
}

bool tac_flight_add(tac_udp_link *link, const tac_flight *flight, size_t size, uint64_t now)
{
    if (link->flights.end - link->flights.first == MOST_FLIGHTS)
        lose_oldest(link, now);
    tac_flight *added = tac_ring_reach(&link->flights, link->flights.end, sizeof *added);
    if (added && flight) {
        if (link->pace.in_flight == 0)
            link->waiting_since = now;
        *added = *flight;
        added->size = (uint16_t)size;
        added->stamp = tac_pace_sent(&link->pace, size, now);
    }
    forget_settled(link);
    return added != NULL;
}

static bool is_in_flight(const tac_udp_link *link, uint64_t number)
{
    return tac_ring_has(&link->flights, number) && flight_at(link, number)->size > 0;
}

static void deliver(tac_udp_link *link, uint64_t number, uint64_t now)
{
    if (!is_in_flight(link, number))
        return;
    tac_flight *flight = flight_at(link, number);
    for (size_t i = 0; i < flight->segment_count; i++)
        tac_outflow_acknowledge(&link->outflows[flight->streams[i]], flight->segments[i]);
    tac_redundancy_learn(link, false, now);
    tac_pace_delivered(&link->pace, &flight->stamp, flight->size, now);
    flight->size = 0;
    link->waiting_since = now;
    link->probes = 0;
}

static bool is_marked(tac_bytes earlier, uint64_t back)
{
    return back == 0 || earlier.bytes[(back - 1) / 8] >> (back - 1) % 8 & 1;
}

void tac_flight_acknowledge(tac_udp_link *link, uint64_t newest, uint64_t delay, tac_bytes earlier,
                            uint64_t now)
{
    if (is_in_flight(link, newest))
        tac_pace_measure(&link->pace, now - flight_at(link, newest)->stamp.sent_at, delay, now);
    uint64_t reach = newest - tac_least(link->flights.first, newest);
    for (uint64_t back = tac_least(8 * earlier.size, reach) + 1; back-- > 0;)
        if (is_marked(earlier, back))
            deliver(link, newest - back, now);
    link->newest_acknowledged = tac_most(link->newest_acknowledged, newest);
    forget_settled(link);
}

uint64_t tac_flight_loss_due(const tac_udp_link *link)
{
    if (link->flights.first >= tac_least(link->newest_acknowledged, link->flights.end))
        return TAC_UDP_NEVER;
    return flight_at(link, link->flights.first)->stamp.sent_at + tac_pace_loss_delay(&link->pace);
}

void tac_flight_find_losses(tac_udp_link *link, uint64_t now)
{
    while (tac_flight_loss_due(link) <= now)
        lose_oldest(link, now);
}

/* The news that a full window has opened may be lost, so that is probed for too. */
static bool is_waiting(const tac_udp_link *link)
{
    for (size_t i = 0; i < TAC_STREAM_COUNT; i++)
        if (link->outflows[i].limit > 0 && !tac_outflow_has_room(&link->outflows[i]))
            return true;
    return link->pace.in_flight > 0;
}

/* Probes back off only a little: a player is waiting for the outage to end. */
uint64_t tac_flight_probe_due(const tac_udp_link *link)
{
    if (!is_waiting(link))
        return TAC_UDP_NEVER;
    uint64_t delay = tac_pace_probe_delay(&link->pace);
    if (link->probes > 0)
        delay = tac_least(delay << tac_least(link->probes, 4), SLOWEST_PROBING);
    return link->waiting_since + delay;
}
