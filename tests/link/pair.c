#include "link/pair.h"

#include <string.h>

#include <sodium.h>

static uint8_t byte_at(uint64_t place)
{
    return (uint8_t)(place * UINT64_C(0x9E3779B97F4A7C15) >> 56);
}

static void take_stream(void *context, tac_buffer *out, size_t most)
{
    side *end = context;
    size_t size = end->offered - end->taken < most ? (size_t)(end->offered - end->taken) : most;
    uint8_t *at = tac_buffer_reserve(out, most);
    for (size_t i = 0; i < size; i++)
        at[i] = byte_at(end->taken++);
    out->size += size;
}

/* A message is its number, and then bytes that follow from that and from its size. */
static void take_latest(void *context, tac_buffer *out)
{
    side *end = context;
    size_t size = end->latest_size;
    if (size == 0)
        return;
    uint32_t number = ++end->latest_count;
    uint8_t *at = tac_buffer_reserve(out, size);
    for (size_t i = 0; i < size; i++)
        at[i] = (uint8_t)(i < 4 ? number >> 8 * i : byte_at(i * number + size));
    out->size += size;
    end->latest_size = 0;
}

tac_udp_source source_of(side *end)
{
    return (tac_udp_source){end, take_stream, take_latest};
}

tac_udp_gate gate_for_tests(void)
{
    tac_udp_gate gate;
    tac_udp_start(NULL);
    memset(gate.identity_secret, 0x33, sizeof gate.identity_secret);
    memset(gate.cookie_key, 0x44, sizeof gate.cookie_key);
    crypto_scalarmult_base(gate.identity_public, gate.identity_secret);
    return gate;
}

static void fill_seed(uint8_t bytes[TAC_UDP_KEY_SIZE], uint8_t filler, uint64_t seed)
{
    for (size_t i = 0; i < TAC_UDP_KEY_SIZE; i++)
        bytes[i] = (uint8_t)(filler ^ seed >> i % 8 * 8);
}

void start_pair(pair *p, tac_impairment_config each_way, uint64_t seed)
{
    *p = (pair){.gate = gate_for_tests(),
                .address = {.host = {[10] = 0xFF, 0xFF, 127, 0, 0, 1}, .port = 50000},
                .seed = seed,
                .now = 1000 * SECOND};
    p->client.outward = tac_impairment_create(&each_way, 2 * seed);
    p->server.outward = tac_impairment_create(&each_way, 2 * seed + 1);
    uint8_t secret[TAC_UDP_KEY_SIZE];
    fill_seed(secret, 0x11, seed);
    p->client.link = tac_udp_dial(secret, p->gate.identity_public, source_of(&p->client), p->now);
}

void free_pair(pair *p)
{
    tac_udp_destroy(p->client.link);
    tac_udp_destroy(p->server.link);
    tac_impairment_destroy(p->client.outward);
    tac_impairment_destroy(p->server.outward);
}

void impair_pair(pair *p, tac_impairment_config each_way)
{
    tac_impairment_change(p->client.outward, &each_way);
    tac_impairment_change(p->server.outward, &each_way);
}

static void read_all(side *end)
{
    for (tac_bytes got; !end->deaf && (got = tac_udp_read_stream(end->link)).size > 0;)
        for (size_t i = 0; i < got.size; i++)
            end->wrong_bytes += got.bytes[i] != byte_at(end->read++);
    for (tac_bytes got; (got = tac_udp_read_latest(end->link)).size > 0; end->messages_read++) {
        uint32_t number = 0;
        for (size_t i = 0; i < got.size; i++) {
            if (i < 4)
                number |= (uint32_t)got.bytes[i] << 8 * i;
            else
                end->wrong_bytes += got.bytes[i] != byte_at(i * number + got.size);
        }
        if (number > end->newest_message)
            end->newest_message = number;
    }
}

static void receive_as_server(pair *p, tac_bytes datagram, uint64_t port)
{
    uint8_t reply[TAC_DATAGRAM_SIZE], secret[TAC_UDP_KEY_SIZE];
    tac_udp_address from = p->address;
    from.port = (uint16_t)port;
    uint64_t name = 0;
    bool hello = tac_udp_inspect(datagram, &name) == TAC_UDP_HELLO;
    size_t size = hello ? tac_udp_demand_proof(&p->gate, datagram, &from, p->now, reply) : 0;
    if (hello && size == 0 && !p->server.link) {
        fill_seed(secret, 0x22, p->seed);
        p->server.link = tac_udp_accept(&p->gate, datagram, &from, secret, source_of(&p->server), p->now);
        tac_udp_trust(p->server.link);
    }
    if (size == 0 && p->server.link)
        size = tac_udp_receive(p->server.link, datagram, &from, p->now, reply);
    if (size > 0)
        tac_impairment_put(p->server.outward, reply, size, port, p->now);
}

static uint64_t sooner(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static void act(pair *p, side *end, side *other)
{
    if (p->now < end->next_frame)
        return;
    end->next_frame = p->now + end->frame;
    tac_bytes got;
    uint64_t port = 0;
    while ((got.bytes = tac_impairment_take(other->outward, p->now, &got.size, &port))) {
        if (end == &p->server)
            receive_as_server(p, got, port);
        else if (port == p->address.port)
            tac_udp_receive(end->link, got, NULL, p->now, NULL);
    }
    if (!end->link)
        return;
    read_all(end);
    port = end == &p->server ? tac_udp_remote(end->link)->port : p->address.port;
    uint8_t datagram[TAC_DATAGRAM_SIZE];
    for (size_t size, count = 1; (size = tac_udp_send(end->link, p->now, datagram)) > 0; count++) {
        tac_impairment_put(end->outward, datagram, size, port, p->now);
        end->largest_datagram = size > end->largest_datagram ? size : end->largest_datagram;
        end->largest_burst = count > end->largest_burst ? count : end->largest_burst;
    }
}

static uint64_t due(const side *end, const side *other)
{
    if (end->frame > 0)
        return end->next_frame;
    return sooner(end->link ? tac_udp_due(end->link) : UINT64_MAX, tac_impairment_due(other->outward));
}

static void act_both(pair *p)
{
    act(p, &p->client, &p->server);
    act(p, &p->server, &p->client);
}

void step_pair(pair *p, uint64_t end)
{
    act_both(p);
    uint64_t next = sooner(end, sooner(due(&p->client, &p->server), due(&p->server, &p->client)));
    p->now = next > p->now ? next : p->now + 1;
    act_both(p);
}

void run_pair(pair *p, uint64_t duration)
{
    for (uint64_t end = p->now + duration; p->now < end;)
        step_pair(p, end);
}

uint64_t finish_pair(pair *p, uint64_t patience)
{
    uint64_t start = p->now;
    while (p->now < start + patience &&
           (!p->server.link || !tac_udp_is_open(p->server.link) || p->client.read < p->server.offered ||
            p->server.read < p->client.offered))
        step_pair(p, start + patience);
    return p->now - start;
}

tac_impairment_config network(uint64_t round_trip, uint32_t loss_percent)
{
    tac_impairment_config config = tac_impairment_config_default();
    config.delay = round_trip / 2;
    config.loss = loss_percent * TAC_PERCENT;
    return config;
}
