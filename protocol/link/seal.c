#include "link/link.h"

#include <sodium.h>

typedef struct nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_IETF_NPUBBYTES];
} nonce;

static nonce nonce_of(uint64_t number)
{
    nonce made = {{0}};
    tac_store_big_endian(made.bytes + sizeof made.bytes - TAC_NUMBER_SIZE, number, TAC_NUMBER_SIZE);
    return made;
}

void tac_seal(const uint8_t *key, uint64_t number, uint8_t *datagram, size_t header_size, size_t size)
{
    nonce once = nonce_of(number);
    crypto_aead_chacha20poly1305_ietf_encrypt(datagram + header_size, NULL, datagram + header_size, size,
                                              datagram, header_size, NULL, once.bytes, key);
}

bool tac_unseal(const uint8_t *key, uint64_t number, tac_bytes datagram, size_t header_size, uint8_t *plain)
{
    nonce once = nonce_of(number);
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, datagram.bytes + header_size,
                                                     datagram.size - header_size, datagram.bytes, header_size,
                                                     once.bytes, key) == 0;
}

static size_t header_size_of(bool to_server)
{
    return 1 + (to_server ? TAC_CONNECTION_SIZE : 0) + TAC_NUMBER_SIZE;
}

tac_pen tac_seal_begin(const tac_udp_link *link, uint8_t *datagram)
{
    return (tac_pen){datagram + header_size_of(!link->is_server),
                     datagram + TAC_DATAGRAM_SIZE - TAC_TAG_SIZE};
}

size_t tac_seal_finish(tac_udp_link *link, uint8_t *datagram, const tac_pen *pen, const tac_flight *flight,
                       uint64_t now)
{
    uint64_t number = link->flights.end;
    size_t header_size = header_size_of(!link->is_server), size = (size_t)(pen->at - datagram) + TAC_TAG_SIZE;
    if (number > UINT32_MAX) {
        tac_udp_end(link, TAC_ERROR_SYSTEM, "the connection has used up its datagram numbers");
        link->farewells = 0;
        return 0;
    }
    if (!tac_flight_add(link, flight, size, now)) {
        tac_udp_end_for_memory(link);
        link->farewells = 0;
        return 0;
    }
    datagram[0] = link->is_server ? TAC_DATAGRAM_TO_CLIENT : TAC_DATAGRAM_TO_SERVER;
    if (!link->is_server)
        memcpy(datagram + 1, link->handshake.client_public, TAC_CONNECTION_SIZE);
    tac_store_big_endian(datagram + header_size - TAC_NUMBER_SIZE, number, TAC_NUMBER_SIZE);
    tac_seal(link->sending_key, number, datagram, header_size, size - header_size - TAC_TAG_SIZE);
    link->counts.datagrams_sent++;
    link->counts.bytes_sent += size;
    return size;
}

static bool looks_sealed(tac_bytes datagram, bool to_server)
{
    return datagram.size > header_size_of(to_server) + TAC_TAG_SIZE && datagram.size <= TAC_DATAGRAM_SIZE &&
           datagram.bytes[0] == (to_server ? TAC_DATAGRAM_TO_SERVER : TAC_DATAGRAM_TO_CLIENT);
}

bool tac_seal_open(const tac_udp_link *link, tac_bytes datagram, uint64_t *number,
                   uint8_t plain[TAC_DATAGRAM_SIZE], size_t *size)
{
    size_t header_size = header_size_of(link->is_server);
    if (!looks_sealed(datagram, link->is_server))
        return false;
    *number = tac_load_big_endian(datagram.bytes + header_size - TAC_NUMBER_SIZE, TAC_NUMBER_SIZE);
    *size = datagram.size - header_size - TAC_TAG_SIZE;
    return tac_receipts_is_new(&link->receipts, *number) &&
           tac_unseal(link->receiving_key, *number, datagram, header_size, plain);
}

tac_udp_kind tac_udp_inspect(tac_bytes datagram, uint64_t *connection)
{
    bool hello = datagram.size == TAC_HELLO_SIZE && datagram.bytes[0] == TAC_DATAGRAM_HELLO;
    if (!hello && !looks_sealed(datagram, true))
        return TAC_UDP_JUNK;
    *connection = tac_load_big_endian(datagram.bytes + (hello ? 2 : 1), TAC_CONNECTION_SIZE);
    return hello ? TAC_UDP_HELLO : TAC_UDP_SEALED;
}
