/* The exchange has the shape of the Noise framework's NX pattern, and the cookie that of DTLS. */
#include "link/link.h"

#include <sodium.h>

enum { KEY = TAC_UDP_KEY_SIZE, HELLO_INTERVAL = 200 * TAC_UDP_MS, COOKIE_PERIOD = 30 * TAC_UDP_SECOND };

enum { SILENCE_BEFORE_KNOCKING = TAC_UDP_SECOND, ENOUGH_KNOCKS = 3 };

/* Where things are in a hello, in the reply with a cookie, and in a welcome. */
enum { VERSION_AT = 1, HELLO_KEY_AT = 2, HELLO_COOKIE_AT = HELLO_KEY_AT + KEY };
enum { REPLY_CONNECTION_AT = 2, REPLY_COOKIE_AT = 10, REPLY_SIZE = REPLY_COOKIE_AT + TAC_COOKIE_SIZE };
enum { WELCOME_KEY_AT = 1, WELCOME_IDENTITY_AT = 1 + KEY, WELCOME_TAG_AT = 1 + 2 * KEY };
_Static_assert((int)REPLY_SIZE <= TAC_HELLO_SIZE && TAC_WELCOME_SIZE <= TAC_HELLO_SIZE, "no amplification");

static void hash_address(crypto_generichash_state *state, const tac_udp_address *address)
{
    uint8_t rest[6];
    tac_store_big_endian(rest, (uint64_t)address->scope << 16 | address->port, sizeof rest);
    crypto_generichash_update(state, address->host, sizeof address->host);
    crypto_generichash_update(state, rest, sizeof rest);
}

static void bake_cookie(const tac_udp_gate *gate, tac_bytes hello, const tac_udp_address *from,
                        uint64_t period, uint8_t cookie[TAC_COOKIE_SIZE])
{
    uint8_t time[8];
    tac_store_big_endian(time, period, sizeof time);
    crypto_generichash_state state;
    crypto_generichash_init(&state, gate->cookie_key, KEY, TAC_COOKIE_SIZE);
    crypto_generichash_update(&state, time, sizeof time);
    hash_address(&state, from);
    crypto_generichash_update(&state, hello.bytes + HELLO_KEY_AT, KEY);
    crypto_generichash_final(&state, cookie, TAC_COOKIE_SIZE);
}

size_t tac_udp_demand_proof(const tac_udp_gate *gate, tac_bytes hello, const tac_udp_address *from,
                            uint64_t now, uint8_t reply[TAC_DATAGRAM_SIZE])
{
    uint8_t *cookie = reply + REPLY_COOKIE_AT, former[TAC_COOKIE_SIZE];
    bake_cookie(gate, hello, from, now / COOKIE_PERIOD, cookie);
    bake_cookie(gate, hello, from, now / COOKIE_PERIOD - 1, former);
    const uint8_t *shown = hello.bytes + HELLO_COOKIE_AT;
    if (hello.bytes[VERSION_AT] == TAC_UDP_VERSION &&
        (crypto_verify_16(shown, cookie) == 0 || crypto_verify_16(shown, former) == 0))
        return 0;
    reply[0] = TAC_DATAGRAM_COOKIE;
    reply[VERSION_AT] = TAC_UDP_VERSION;
    memcpy(reply + REPLY_CONNECTION_AT, hello.bytes + HELLO_KEY_AT, TAC_CONNECTION_SIZE);
    return REPLY_SIZE;
}

/* One end's halves of the two exchanges: with the server's fresh key, and with its identity. */
typedef struct exchanges {
    const uint8_t *secrets[2], *publics[2];
} exchanges;

/* False if a public key is of low order. */
static bool derive_keys(tac_udp_link *link, const uint8_t *welcome, exchanges halves)
{
    static const char label[] = "tactus udp 1";
    uint8_t shared[2 * KEY], keys[2 * KEY];
    bool sound = crypto_scalarmult(shared, halves.secrets[0], halves.publics[0]) == 0 &&
                 crypto_scalarmult(shared + KEY, halves.secrets[1], halves.publics[1]) == 0;
    if (sound) {
        crypto_generichash_state state;
        crypto_generichash_init(&state, NULL, 0, sizeof keys);
        crypto_generichash_update(&state, (const uint8_t *)label, sizeof label - 1);
        crypto_generichash_update(&state, link->handshake.client_public, KEY);
        crypto_generichash_update(&state, welcome + WELCOME_KEY_AT, WELCOME_TAG_AT - WELCOME_KEY_AT);
        crypto_generichash_update(&state, shared, sizeof shared);
        crypto_generichash_final(&state, keys, sizeof keys);
        memcpy(link->is_server ? link->receiving_key : link->sending_key, keys, KEY);
        memcpy(link->is_server ? link->sending_key : link->receiving_key, keys + KEY, KEY);
        sodium_memzero(&state, sizeof state);
    }
    sodium_memzero(shared, sizeof shared);
    sodium_memzero(keys, sizeof keys);
    return sound;
}

static void renew_path_key(tac_udp_link *link)
{
    uint8_t former[KEY];
    memcpy(former, link->path_key, KEY);
    crypto_generichash(link->path_key, KEY, former, KEY, NULL, 0);
}

tac_udp_link *tac_udp_accept(const tac_udp_gate *gate, tac_bytes hello, const tac_udp_address *from,
                             const uint8_t seed[TAC_UDP_KEY_SIZE], tac_udp_source source, uint64_t now)
{
    tac_udp_link *link = tac_udp_create(true, source, now);
    if (!link)
        return NULL;
    uint8_t *client = link->handshake.client_public, *welcome = link->handshake.welcome;
    memcpy(client, hello.bytes + HELLO_KEY_AT, KEY);
    welcome[0] = TAC_DATAGRAM_WELCOME;
    crypto_scalarmult_base(welcome + WELCOME_KEY_AT, seed);
    memcpy(welcome + WELCOME_IDENTITY_AT, gate->identity_public, KEY);
    if (!derive_keys(link, welcome, (exchanges){{seed, gate->identity_secret}, {client, client}})) {
        tac_udp_destroy(link);
        return NULL;
    }
    tac_seal(link->sending_key, 0, welcome, WELCOME_TAG_AT, 0);
    link->remote = *from;
    crypto_generichash(link->path_key, KEY, seed, KEY, NULL, 0);
    return link;
}

tac_udp_link *tac_udp_dial(const uint8_t seed[TAC_UDP_KEY_SIZE], const uint8_t *server_key,
                           tac_udp_source source, uint64_t now)
{
    tac_udp_link *link = tac_udp_create(false, source, now);
    if (!link)
        return NULL;
    tac_handshake *handshake = &link->handshake;
    memcpy(handshake->client_secret, seed, KEY);
    crypto_scalarmult_base(handshake->client_public, seed);
    handshake->checks_server = server_key != NULL;
    if (server_key)
        memcpy(handshake->server_key, server_key, KEY);
    handshake->hello_at = now;
    return link;
}

size_t tac_handshake_send(tac_udp_link *link, uint64_t now, uint8_t *datagram)
{
    tac_handshake *handshake = &link->handshake;
    if (link->is_server || now < handshake->hello_at)
        return 0;
    handshake->hello_at = now + HELLO_INTERVAL;
    handshake->is_knocking = link->open;
    memset(datagram, 0, TAC_HELLO_SIZE);
    datagram[0] = TAC_DATAGRAM_HELLO;
    datagram[VERSION_AT] = TAC_UDP_VERSION;
    memcpy(datagram + HELLO_KEY_AT, handshake->client_public, KEY);
    memcpy(datagram + HELLO_COOKIE_AT, handshake->cookie, TAC_COOKIE_SIZE);
    return TAC_HELLO_SIZE;
}

static void take_cookie(tac_udp_link *link, const uint8_t *reply, uint64_t now)
{
    tac_handshake *handshake = &link->handshake;
    if (memcmp(reply + REPLY_CONNECTION_AT, handshake->client_public, TAC_CONNECTION_SIZE) != 0)
        return;
    if (reply[VERSION_AT] != TAC_UDP_VERSION) {
        tac_fail(&link->ending, TAC_ERROR_VERSION, NULL,
                 "the server speaks version %u of the UDP link, and this client version %u; try tcp://",
                 (uint32_t)reply[VERSION_AT], (uint32_t)TAC_UDP_VERSION);
    } else if (memcmp(handshake->cookie, reply + REPLY_COOKIE_AT, TAC_COOKIE_SIZE) != 0) {
        memcpy(handshake->cookie, reply + REPLY_COOKIE_AT, TAC_COOKIE_SIZE);
        handshake->hello_at = now;
    }
}

/* Only one who has seen the hello can make a welcome whose tag holds, so nobody else can end the attempt. */
static void take_welcome(tac_udp_link *link, tac_bytes welcome, uint64_t now)
{
    tac_handshake *handshake = &link->handshake;
    const uint8_t *secret = handshake->client_secret, *identity = welcome.bytes + WELCOME_IDENTITY_AT;
    uint8_t nothing[1];
    if (!derive_keys(link, welcome.bytes,
                     (exchanges){{secret, secret}, {welcome.bytes + WELCOME_KEY_AT, identity}}) ||
        !tac_unseal(link->receiving_key, 0, welcome, WELCOME_TAG_AT, nothing))
        return;
    sodium_memzero(handshake->client_secret, KEY);
    if (handshake->checks_server && crypto_verify_32(identity, handshake->server_key) != 0) {
        tac_fail(&link->ending, TAC_ERROR_FORBIDDEN, "server_key",
                 "the server has another key than the expected one, so nothing was sent to it");
        return;
    }
    link->open = true;
    memset(handshake->cookie, 0, sizeof handshake->cookie);
    tac_handshake_note_heard(link, now);
    link->receipts.due = now;
}

size_t tac_handshake_receive(tac_udp_link *link, tac_bytes datagram, uint64_t now, uint8_t *reply)
{
    if (link->is_server && datagram.size == TAC_HELLO_SIZE && datagram.bytes[0] == TAC_DATAGRAM_HELLO &&
        memcmp(datagram.bytes + HELLO_KEY_AT, link->handshake.client_public, KEY) == 0) {
        memcpy(reply, link->handshake.welcome, TAC_WELCOME_SIZE);
        return TAC_WELCOME_SIZE;
    }
    if (!link->is_server && datagram.size == REPLY_SIZE && datagram.bytes[0] == TAC_DATAGRAM_COOKIE)
        take_cookie(link, datagram.bytes, now);
    if (!link->is_server && datagram.size == TAC_WELCOME_SIZE && datagram.bytes[0] == TAC_DATAGRAM_WELCOME)
        take_welcome(link, datagram, now);
    return 0;
}

uint64_t tac_handshake_knock_due(const tac_udp_link *link)
{
    return !link->is_server && link->probes > 0 ? link->handshake.hello_at : TAC_UDP_NEVER;
}

void tac_handshake_note_heard(tac_udp_link *link, uint64_t now)
{
    link->handshake.hello_at = now + SILENCE_BEFORE_KNOCKING;
    link->handshake.answered_knocks = 0;
    link->handshake.is_knocking = false;
}

/* Only one who can see the link's datagrams knows its name, and that one can as well drop them. */
void tac_handshake_hear_knock(tac_udp_link *link, tac_bytes datagram)
{
    tac_handshake *handshake = &link->handshake;
    if (!handshake->is_knocking || datagram.size != REPLY_SIZE || datagram.bytes[0] != TAC_DATAGRAM_COOKIE ||
        memcmp(datagram.bytes + REPLY_CONNECTION_AT, handshake->client_public, TAC_CONNECTION_SIZE) != 0)
        return;
    handshake->is_knocking = false;
    if (++handshake->answered_knocks == ENOUGH_KNOCKS)
        tac_udp_end(link, TAC_ERROR_SYSTEM, "the server no longer knows this connection");
}

void tac_handshake_challenge(const tac_udp_link *link, const tac_udp_address *address,
                             uint8_t challenge[TAC_CHALLENGE_SIZE])
{
    uint8_t hash[crypto_generichash_BYTES_MIN];
    crypto_generichash_state state;
    crypto_generichash_init(&state, link->path_key, KEY, sizeof hash);
    hash_address(&state, address);
    crypto_generichash_final(&state, hash, sizeof hash);
    memcpy(challenge, hash, TAC_CHALLENGE_SIZE);
}

/* A new port alone is a NAT's doing, and leaves the path as it was. */
void tac_handshake_move(tac_udp_link *link, const tac_udp_address *address, uint64_t now)
{
    if (memcmp(link->remote.host, address->host, sizeof address->host) != 0)
        tac_pace_restart(&link->pace, now);
    link->remote = *address;
    link->probes = 0;
    renew_path_key(link);
}
