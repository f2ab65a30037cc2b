/* Two links and a bad network between them, on a virtual clock. Every byte that they send follows from its
 * place, so the receiver checks each one. */
#pragma once

#include <tactus/internal/impairment.h>
#include <tactus/internal/link.h>

#define MS UINT64_C(1000)
#define SECOND UINT64_C(1000000)

typedef struct side {
    tac_udp_link *link;
    tac_impairment *outward;

    uint64_t offered, taken; /* bytes of the stream; raise the first to send */
    size_t latest_size;      /* of the message that waits, at least 4; 0 for none */
    uint32_t latest_count;

    bool deaf;      /* it leaves the stream unread */
    uint64_t frame; /* if not 0, it acts only so often, as a game does */
    uint64_t read, messages_read, wrong_bytes;
    uint32_t newest_message;
    uint64_t next_frame;
    size_t largest_datagram, largest_burst; /* the second is of those sent in one instant, in datagrams */
} side;

typedef struct pair {
    side client, server;
    tac_udp_gate gate;
    tac_udp_address address; /* the client's; what is sent to another is lost */
    uint64_t seed, now;
} pair;

tac_udp_source source_of(side *end);
tac_udp_gate gate_for_tests(void);

/* Dials. The same impairment applies in each direction. */
void start_pair(pair *p, tac_impairment_config each_way, uint64_t seed);
void free_pair(pair *p);
void impair_pair(pair *p, tac_impairment_config each_way);

/* Lets both act, and moves the clock to the next thing that happens, but not past `end`. */
void step_pair(pair *p, uint64_t end);
void run_pair(pair *p, uint64_t duration);

/* Until both are open and have read all that was offered. Returns how long that took, at most `patience`. */
uint64_t finish_pair(pair *p, uint64_t patience);

tac_impairment_config network(uint64_t round_trip, uint32_t loss_percent);
