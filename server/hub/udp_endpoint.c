#include "hub/udp_endpoint.h"

#include <stdlib.h>

#include <sodium.h>

enum { MICROSECOND = 1000, HANDSHAKE_BURST = 5, LARGEST_LATEST = 1 << 30 };

/* For one connection at a time, so that a join cannot hold up a tick. */
enum { MOST_AT_ONCE = 64 };

typedef struct connection {
    tac_udp_entry entry;
    tac_udp_endpoint *endpoint;
    tac_udp_link *link;
    tac_peer *peer;    /* NULL until the client has shown that it has the keys */
    uint64_t given_up; /* when, if it has not */
} connection;

static uint64_t link_time(const tac_udp_endpoint *endpoint)
{
    return endpoint->hub->context.now / MICROSECOND;
}

static void wake(void *context)
{
    connection *client = context;
    tac_udp_roster_schedule(&client->endpoint->roster, &client->entry, 0);
}

static void take_stream(void *context, tac_buffer *out, size_t most)
{
    tac_outbox_take(&((connection *)context)->peer->outbox, out, most);
}

static void take_latest(void *context, tac_buffer *out)
{
    tac_outbox_take_latest(&((connection *)context)->peer->outbox, out);
}

static void forget(connection *client)
{
    if (client->peer)
        tac_peer_destroy(client->peer);
    else
        client->endpoint->unconfirmed--;
    tac_udp_roster_remove(&client->endpoint->roster, &client->entry);
    tac_udp_destroy(client->link);
    free(client);
}

void tac_udp_endpoint_init(tac_udp_endpoint *endpoint, tac_hub *hub, tac_udp_outlet outlet)
{
    *endpoint = (tac_udp_endpoint){.hub = hub, .outlet = outlet};
    memcpy(endpoint->gate.identity_public, hub->keys.identity_public, TAC_UDP_KEY_SIZE);
    memcpy(endpoint->gate.identity_secret, hub->keys.identity_secret, TAC_UDP_KEY_SIZE);
    hub->random(hub->random_context, endpoint->gate.cookie_key, sizeof endpoint->gate.cookie_key);
    hub->random(hub->random_context, endpoint->roster.key, sizeof endpoint->roster.key);
}

void tac_udp_endpoint_free(tac_udp_endpoint *endpoint)
{
    for (tac_udp_entry *entry; (entry = tac_udp_roster_soonest(&endpoint->roster));)
        forget((connection *)entry);
    free(endpoint->roster.heap.items);
    sodium_memzero(endpoint, sizeof *endpoint);
}

/* A handshake costs three X25519 operations. One IPv6 subscriber has a whole /64. */
static bool may_shake_hands(tac_udp_endpoint *endpoint, const tac_udp_address *from)
{
    tac_context *context = &endpoint->hub->context;
    bool is_ipv4 = sodium_is_zero(from->host, 10);
    uint64_t hash = tac_udp_roster_hash(&endpoint->roster, from->host, is_ipv4 ? 16 : 8);
    uint64_t rate = context->limits.udp_handshake_rate;
    return endpoint->unconfirmed < context->limits.max_connections &&
           tac_bucket_take(&endpoint->handshakes[hash % TAC_UDP_HOST_BUCKETS], 1, rate,
                           HANDSHAKE_BURST * rate, context->now);
}

static connection *accept_hello(tac_udp_endpoint *endpoint, uint64_t name, tac_bytes hello,
                                const tac_udp_address *from)
{
    tac_hub *hub = endpoint->hub;
    connection *client = may_shake_hands(endpoint, from) ? malloc(sizeof *client) : NULL;
    if (!client)
        return NULL;
    uint8_t seed[TAC_UDP_KEY_SIZE];
    hub->random(hub->random_context, seed, sizeof seed);
    tac_udp_source source = {client, take_stream, take_latest};
    uint64_t given_up = hub->context.now + hub->context.limits.silence_timeout * TAC_MILLISECOND;
    *client = (connection){{.name = name, .due = given_up},
                           endpoint,
                           tac_udp_accept(&endpoint->gate, hello, from, seed, source, link_time(endpoint)),
                           NULL,
                           given_up};
    sodium_memzero(seed, sizeof seed);
    if (client->link && tac_udp_roster_add(&endpoint->roster, &client->entry)) {
        endpoint->unconfirmed++;
        return client;
    }
    tac_udp_destroy(client->link);
    free(client);
    return NULL;
}

void tac_udp_endpoint_receive(tac_udp_endpoint *endpoint, tac_bytes datagram, const tac_udp_address *from)
{
    uint8_t reply[TAC_DATAGRAM_SIZE];
    uint64_t name = 0, now = link_time(endpoint);
    tac_udp_kind kind = tac_udp_inspect(datagram, &name);
    if (kind == TAC_UDP_JUNK)
        return;
    size_t size =
        kind == TAC_UDP_HELLO ? tac_udp_demand_proof(&endpoint->gate, datagram, from, now, reply) : 0;
    if (size == 0) {
        connection *client = (connection *)tac_udp_roster_find(&endpoint->roster, name);
        if (!client && kind == TAC_UDP_HELLO)
            client = accept_hello(endpoint, name, datagram, from);
        if (!client)
            return;
        size = tac_udp_receive(client->link, datagram, from, now, reply);
        wake(client);
    }
    if (size > 0)
        endpoint->outlet.send(endpoint->outlet.context, (tac_bytes){reply, size}, from);
}

static bool meet(connection *client)
{
    tac_udp_endpoint *endpoint = client->endpoint;
    char text[TAC_ADDRESS_SIZE] = "a UDP client";
    if (endpoint->outlet.format)
        endpoint->outlet.format(tac_udp_remote(client->link), text, sizeof text);
    client->peer = tac_peer_create(endpoint->hub, text, (tac_link){wake, client});
    if (!client->peer)
        return false;
    client->peer->outbox.latest_limit = LARGEST_LATEST;
    endpoint->unconfirmed--;
    return true;
}

/* A link that has ended is about to be destroyed, so what it holds must wait behind the aside instead. */
static bool may_read(const connection *client)
{
    return !client->peer->held || (client->peer->aside && tac_udp_ending(client->link));
}

/* Returns whether it stopped with more to read. */
static bool deliver(connection *client)
{
    tac_peer *peer = client->peer;
    size_t count = 0;
    for (tac_bytes bytes;
         count < MOST_AT_ONCE && may_read(client) && (bytes = tac_udp_read_stream(client->link)).size > 0;
         count++)
        tac_peer_receive(peer, bytes);
    for (tac_bytes message; (message = tac_udp_read_latest(client->link)).size > 0;)
        tac_peer_receive_latest(peer, message);
    if (peer->phase == TAC_PEER_JOINED)
        tac_udp_trust(client->link);
    return count == MOST_AT_ONCE;
}

/* Returns whether it stopped with more to send. */
static bool send_all(connection *client)
{
    const tac_udp_outlet *outlet = &client->endpoint->outlet;
    uint8_t datagram[TAC_DATAGRAM_SIZE];
    for (size_t count = 0; count < MOST_AT_ONCE; count++) {
        size_t size = tac_udp_send(client->link, link_time(client->endpoint), datagram);
        if (size == 0)
            return false;
        outlet->send(outlet->context, (tac_bytes){datagram, size}, tac_udp_remote(client->link));
    }
    return true;
}

static bool has_said_all(const connection *client)
{
    const tac_peer *peer = client->peer;
    return peer->phase == TAC_PEER_ABANDONED ||
           (peer->phase == TAC_PEER_DISMISSED && tac_outbox_is_empty(&peer->outbox) &&
            tac_udp_is_drained(client->link));
}

/* Returns when it is next due, or 0 if it is over. */
static uint64_t tend(connection *client)
{
    uint64_t now = client->endpoint->hub->context.now;
    if (!tac_udp_is_open(client->link))
        return now < client->given_up ? client->given_up : 0;
    if (!client->peer && !meet(client))
        return 0;
    bool more = deliver(client);
    if (has_said_all(client))
        tac_udp_close(client->link);
    more |= send_all(client);
    if (!more && tac_udp_ending(client->link))
        return 0;
    uint64_t due = more ? 0 : tac_udp_due(client->link);
    if (due == UINT64_MAX)
        return TAC_NEVER;
    return due * MICROSECOND > now ? due * MICROSECOND : now + MICROSECOND;
}

uint64_t tac_udp_endpoint_flush(tac_udp_endpoint *endpoint)
{
    for (tac_udp_entry *entry; (entry = tac_udp_roster_soonest(&endpoint->roster));) {
        if (entry->due > endpoint->hub->context.now)
            return entry->due;
        uint64_t due = tend((connection *)entry);
        if (due == 0)
            forget((connection *)entry);
        else
            tac_udp_roster_schedule(&endpoint->roster, entry, due);
    }
    return TAC_NEVER;
}
