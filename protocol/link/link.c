#include "link/link.h"

#include <stdlib.h>

#include <sodium.h>

/* In segments: about 9 MB and 580 kB. */
enum { CLIENT_WINDOW = 8192, TRUSTED_WINDOW = 512 };
enum { CLIENT_LANE = 1 << 20, SERVER_LANE = 16 << 10, FAREWELLS = 3 };

tac_status tac_udp_start(tac_error *error)
{
    return sodium_init() >= 0 ? TAC_OK : tac_fail(error, TAC_ERROR_SYSTEM, NULL, "cannot start libsodium");
}

void tac_udp_random_seed(uint8_t seed[TAC_UDP_KEY_SIZE])
{
    randombytes_buf(seed, TAC_UDP_KEY_SIZE);
}

tac_udp_link *tac_udp_create(bool is_server, tac_udp_source source, uint64_t now)
{
    tac_udp_link *link = calloc(1, sizeof *link);
    if (!link)
        return NULL;
    link->is_server = is_server;
    link->source = source;
    link->flights.first = link->flights.end = 1; /* the welcome's tag has used 0 */
    link->redundancy.due = TAC_UDP_NEVER;
    link->lane.most_waiting = is_server ? SERVER_LANE : CLIENT_LANE;
    tac_receipts_init(&link->receipts, now);
    tac_pace_init(&link->pace, now);
    for (size_t i = 0; i < TAC_STREAM_COUNT; i++) {
        bool exists = i == TAC_STREAM_RELIABLE;
        link->outflows[i].limit = exists || is_server ? TAC_FIRST_WINDOW : 0;
        link->inflows[i].told_limit = exists || !is_server ? TAC_FIRST_WINDOW : 0;
        link->inflows[i].window = is_server ? link->inflows[i].told_limit : CLIENT_WINDOW;
    }
    return link;
}

void tac_udp_destroy(tac_udp_link *link)
{
    if (!link)
        return;
    for (size_t i = 0; i < TAC_STREAM_COUNT; i++) {
        tac_inflow_free(&link->inflows[i]);
        tac_outflow_free(&link->outflows[i]);
    }
    tac_lane_free(&link->lane);
    free(link->mender.equations);
    free(link->flights.items);
    tac_buffer_free(&link->latest);
    tac_buffer_free(&link->scratch);
    sodium_memzero(link, sizeof *link);
    free(link);
}

void tac_udp_trust(tac_udp_link *link)
{
    link->inflows[TAC_STREAM_RELIABLE].window = TRUSTED_WINDOW;
}

void tac_udp_end(tac_udp_link *link, tac_status status, const char *why)
{
    if (tac_udp_ending(link))
        return;
    tac_fail(&link->ending, status, NULL, "%s", why);
    link->farewells = link->open ? FAREWELLS : 0;
}

void tac_udp_end_for_memory(tac_udp_link *link)
{
    tac_error error;
    tac_udp_end(link, tac_out_of_memory(&error), error.message);
}

void tac_udp_close(tac_udp_link *link)
{
    tac_udp_end(link, TAC_ERROR_SYSTEM, "the connection was closed");
}

const tac_error *tac_udp_ending(const tac_udp_link *link)
{
    return link->ending.status != TAC_OK ? &link->ending : NULL;
}

tac_bytes tac_udp_read_stream(tac_udp_link *link)
{
    return tac_inflow_read(&link->inflows[TAC_STREAM_RELIABLE]);
}

tac_bytes tac_udp_read_latest(tac_udp_link *link)
{
    tac_bytes message;
    tac_error error;
    if (tac_lane_read(&link->lane, &link->inflows[TAC_STREAM_LARGE], &message, &error) != TAC_OK)
        tac_udp_end(link, error.status, error.message);
    return message;
}

const tac_udp_address *tac_udp_remote(const tac_udp_link *link)
{
    return &link->remote;
}

bool tac_udp_is_open(const tac_udp_link *link)
{
    return link->open;
}

bool tac_udp_is_drained(const tac_udp_link *link)
{
    const tac_ring *segments = &link->outflows[TAC_STREAM_RELIABLE].segments;
    return segments->first == segments->end;
}

tac_udp_counts tac_udp_count(const tac_udp_link *link)
{
    tac_udp_counts counts = link->counts;
    counts.round_trip = link->pace.measured ? link->pace.round_trip : 0;
    return counts;
}
