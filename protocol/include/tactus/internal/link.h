/* One encrypted connection over datagrams, with a reliable stream and a latest-wins lane. It has no socket,
 * clock or source of randomness: all three are passed in. Times are microseconds on a clock that never goes
 * back. docs/udp.md is the specification. */
#pragma once

#include <tactus/internal/wire.h>

enum { TAC_DATAGRAM_SIZE = 1200, TAC_UDP_KEY_SIZE = 32 };

typedef struct tac_udp_link tac_udp_link;

/* An IPv4 address is mapped into IPv6. */
typedef struct tac_udp_address {
    uint8_t host[16];
    uint32_t scope;
    uint16_t port;
    uint8_t local[16]; /* the address of ours that it dialled, which replies must come from; may be zero */
} tac_udp_address;

/* Asked just as a datagram is about to leave, so that nothing grows stale inside the link. */
typedef struct tac_udp_source {
    void *context;

    /* Appends up to `most` bytes of the stream. */
    void (*take_stream)(void *context, tac_buffer *out, size_t most);

    /* Appends one whole message, if there is one. */
    void (*take_latest)(void *context, tac_buffer *out);
} tac_udp_source;

/* Readies libsodium. Call it before anything else here; more calls do no harm. */
TAC_API tac_status tac_udp_start(tac_error *error);

/* From the operating system. */
TAC_API void tac_udp_random_seed(uint8_t seed[TAC_UDP_KEY_SIZE]);

/* ---- A client's end ---- */

/* `seed` must be secret and used only once. Nothing is taken from the source until the server has proved
 * that it is `server_key`; with NULL any server will do. NULL if memory ran out. */
TAC_API tac_udp_link *tac_udp_dial(const uint8_t seed[TAC_UDP_KEY_SIZE], const uint8_t *server_key,
                                   tac_udp_source source, uint64_t now);

/* ---- A server's end ---- */

typedef struct tac_udp_gate {
    uint8_t identity_public[TAC_UDP_KEY_SIZE], identity_secret[TAC_UDP_KEY_SIZE]; /* X25519 */
    uint8_t cookie_key[TAC_UDP_KEY_SIZE];                                         /* random */
} tac_udp_gate;

typedef enum tac_udp_kind { TAC_UDP_JUNK, TAC_UDP_HELLO, TAC_UDP_SEALED } tac_udp_kind;

/* Judges a client's datagram by its outside, and gives the connection that it names. */
TAC_API tac_udp_kind tac_udp_inspect(tac_bytes datagram, uint64_t *connection);

/* Returns 0 if the hello proves its address, and otherwise the size of the reply that asks it to. */
TAC_API size_t tac_udp_demand_proof(const tac_udp_gate *gate, tac_bytes hello, const tac_udp_address *from,
                                    uint64_t now, uint8_t reply[TAC_DATAGRAM_SIZE]);

/* For a proven hello, which must then also go to tac_udp_receive. NULL if its key is unusable or memory ran
 * out. */
TAC_API tac_udp_link *tac_udp_accept(const tac_udp_gate *gate, tac_bytes hello, const tac_udp_address *from,
                                     const uint8_t seed[TAC_UDP_KEY_SIZE], tac_udp_source source,
                                     uint64_t now);

/* The client's last proven address. */
TAC_API const tac_udp_address *tac_udp_remote(const tac_udp_link *link);

/* Lets the client have more of its stream on the way than the little that a join needs. */
TAC_API void tac_udp_trust(tac_udp_link *link);

/* ---- Either end ---- */

TAC_API void tac_udp_destroy(tac_udp_link *link);

/* Whatever is not authentic and new changes nothing. Returns the size of a reply for `from` alone, never
 * above the datagram's; mostly 0. A client passes NULL for `from` and `reply`. */
TAC_API size_t tac_udp_receive(tac_udp_link *link, tac_bytes datagram, const tac_udp_address *from,
                               uint64_t now, uint8_t reply[TAC_DATAGRAM_SIZE]);

/* Writes the next datagram and returns its size. Call it until that is 0: after receiving, after reading,
 * when the source has something new, and when it is due. */
TAC_API size_t tac_udp_send(tac_udp_link *link, uint64_t now, uint8_t datagram[TAC_DATAGRAM_SIZE]);
TAC_API uint64_t tac_udp_due(const tac_udp_link *link);

/* The next bytes of the stream, or the next latest-wins message; empty if there is none. They last until
 * the next call of the same function. While the stream is not read, its sender is held back. */
TAC_API tac_bytes tac_udp_read_stream(tac_udp_link *link);
TAC_API tac_bytes tac_udp_read_latest(tac_udp_link *link);

/* Both ends have the keys. */
TAC_API bool tac_udp_is_open(const tac_udp_link *link);

/* All that was taken from the source's stream has been acknowledged. */
TAC_API bool tac_udp_is_drained(const tac_udp_link *link);

/* The last few datagrams tell the other end, and repeat the end of the stream. They are not waited for. */
TAC_API void tac_udp_close(tac_udp_link *link);

/* Why it has ended, or NULL. What came before the end can still be read. */
TAC_API const tac_error *tac_udp_ending(const tac_udp_link *link);

typedef struct tac_udp_counts {
    uint64_t datagrams_sent, datagrams_received, datagrams_lost;
    uint64_t bytes_sent, bytes_received;   /* UDP payload */
    uint64_t bytes_resent, bytes_repeated; /* of the streams: after a loss, and as repairs ahead of one */
    uint64_t round_trip;
} tac_udp_counts;

TAC_API tac_udp_counts tac_udp_count(const tac_udp_link *link);
