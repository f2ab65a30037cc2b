/* The inside of a link. handshake.c makes its keys, seal.c uses them, receive.c and send.c read and write the
 * parts of datagrams, and flight.c follows what became of each. */
#pragma once

#include "link/lane.h"
#include "link/pace.h"
#include "link/receipts.h"
#include "link/repair.h"

enum { TAC_SEGMENTS_A_DATAGRAM = 6 };

/* A datagram that was sent. */
typedef struct tac_flight {
    tac_pace_stamp stamp;
    uint16_t size; /* 0 if it wants no acknowledgement, or its fate is known */
    uint8_t segment_count;
    uint8_t streams[TAC_SEGMENTS_A_DATAGRAM];
    uint64_t segments[TAC_SEGMENTS_A_DATAGRAM];
} tac_flight;

typedef struct tac_handshake {
    uint8_t client_public[TAC_UDP_KEY_SIZE]; /* its first bytes name the connection */
    uint8_t client_secret[TAC_UDP_KEY_SIZE], server_key[TAC_UDP_KEY_SIZE], cookie[TAC_COOKIE_SIZE];
    bool checks_server;
    uint64_t hello_at;        /* once open: the earliest knock */
    bool is_knocking;         /* the last knock has had no answer */
    uint32_t answered_knocks; /* since the last authentic datagram */
    uint8_t welcome[TAC_WELCOME_SIZE];
} tac_handshake;

/* See redundancy.c. */
typedef struct tac_redundancy {
    uint64_t loss;   /* the share of datagrams lately, in 65,536ths */
    uint32_t earned; /* of the next repair, likewise */
    uint64_t lossy_until, spent_until;
    uint64_t due; /* when a repair goes by itself */
} tac_redundancy;

struct tac_udp_link {
    bool is_server, open;
    tac_handshake handshake;
    uint8_t sending_key[TAC_UDP_KEY_SIZE], receiving_key[TAC_UDP_KEY_SIZE];
    tac_udp_source source;
    tac_udp_counts counts;
    tac_error ending;
    uint32_t farewells; /* closing datagrams still to send */

    tac_udp_address remote;
    uint8_t path_key[TAC_UDP_KEY_SIZE]; /* changes with each move, so that no old response serves again */
    uint8_t response[TAC_CHALLENGE_SIZE];
    bool owes_response;

    tac_receipts receipts;
    tac_inflow inflows[TAC_STREAM_COUNT];
    tac_mender mender;
    tac_lane lane;

    tac_pace pace;
    tac_ring flights; /* `end` is the next datagram's number */
    uint64_t newest_acknowledged;
    uint64_t waiting_since; /* for an acknowledgement */
    uint32_t probes;
    bool held_back;
    tac_outflow outflows[TAC_STREAM_COUNT];

    tac_buffer latest; /* the message being sent, with its length before it */
    size_t latest_sent;
    uint64_t latest_count;
    bool stream_goes_first;
    tac_buffer scratch;
    tac_redundancy redundancy;
};

/* ---- link.c ---- */

tac_udp_link *tac_udp_create(bool is_server, tac_udp_source source, uint64_t now);

/* Keeps the first cause, and tells the other end. */
void tac_udp_end(tac_udp_link *link, tac_status status, const char *why);
void tac_udp_end_for_memory(tac_udp_link *link);

/* ---- handshake.c ---- */

size_t tac_handshake_send(tac_udp_link *link, uint64_t now, uint8_t *datagram);
size_t tac_handshake_receive(tac_udp_link *link, tac_bytes datagram, uint64_t now, uint8_t *reply);

/* A server that has restarted drops the link's datagrams without a word. So a client that is not being
 * acknowledged knocks with hellos, and ends the link if those alone are answered. */
uint64_t tac_handshake_knock_due(const tac_udp_link *link);
void tac_handshake_note_heard(tac_udp_link *link, uint64_t now);
void tac_handshake_hear_knock(tac_udp_link *link, tac_bytes datagram);

/* What a client must echo from `address` to move there. */
void tac_handshake_challenge(const tac_udp_link *link, const tac_udp_address *address,
                             uint8_t challenge[TAC_CHALLENGE_SIZE]);
void tac_handshake_move(tac_udp_link *link, const tac_udp_address *address, uint64_t now);

/* ---- seal.c ---- */

/* Encrypts `size` bytes in place after the header, and puts the tag after them. */
void tac_seal(const uint8_t *key, uint64_t number, uint8_t *datagram, size_t header_size, size_t size);
bool tac_unseal(const uint8_t *key, uint64_t number, tac_bytes datagram, size_t header_size, uint8_t *plain);

/* Where the parts of the next datagram go. */
tac_pen tac_seal_begin(const tac_udp_link *link, uint8_t *datagram);

/* Seals it, records its flight and returns its size; 0 if that has ended the link. */
size_t tac_seal_finish(tac_udp_link *link, uint8_t *datagram, const tac_pen *pen, const tac_flight *flight,
                       uint64_t now);

/* False unless the datagram is for this end, authentic and new. */
bool tac_seal_open(const tac_udp_link *link, tac_bytes datagram, uint64_t *number,
                   uint8_t plain[TAC_DATAGRAM_SIZE], size_t *size);

/* ---- flight.c ---- */

/* `flight` is NULL for a datagram that wants no acknowledgement. False if memory ran out. */
bool tac_flight_add(tac_udp_link *link, const tac_flight *flight, size_t size, uint64_t now);
void tac_flight_acknowledge(tac_udp_link *link, uint64_t newest, uint64_t delay, tac_bytes earlier,
                            uint64_t now);
void tac_flight_find_losses(tac_udp_link *link, uint64_t now);
uint64_t tac_flight_loss_due(const tac_udp_link *link);
uint64_t tac_flight_probe_due(const tac_udp_link *link);
