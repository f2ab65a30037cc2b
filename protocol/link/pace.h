/* How fast to send. It follows the measured rate of delivery and not loss, which on Wi-Fi says little about
 * congestion: the idea of BBR (Cardwell and others, 2016). */
#pragma once

#include "link/format.h"

typedef enum tac_pace_phase {
    TAC_PACE_START, /* doubles each round trip, until the rate stops growing */
    TAC_PACE_DRAIN, /* empties the queue that going too fast has built */
    TAC_PACE_CRUISE,
    TAC_PACE_PROBE
} tac_pace_phase;

/* How things stood when a datagram left. */
typedef struct tac_pace_stamp {
    uint64_t sent_at, delivered, delivered_at, delivered_sent_at;
    bool idle; /* there was too little to send, so the rate says nothing against the path */
} tac_pace_stamp;

typedef struct tac_pace {
    bool measured;
    uint64_t round_trip, spread, last_round_trip;
    uint64_t least_round_trip[2], least_since; /* of this period and the one before */

    uint64_t in_flight, delivered; /* bytes */
    uint64_t delivered_at, delivered_sent_at;
    uint64_t idle_until; /* a count of delivered bytes, as is the next */
    uint64_t round_end;
    uint64_t best_rate[2]; /* bytes a second, of this cycle and the one before */
    uint64_t rate_to_beat;
    tac_pace_phase phase;
    uint32_t rounds; /* in this phase; at the start, without growth */

    uint64_t next_at; /* when the next datagram may leave */
    bool backlogged;
} tac_pace;

void tac_pace_init(tac_pace *pace, uint64_t now);

/* Forgets the path, but not what is in flight. */
void tac_pace_restart(tac_pace *pace, uint64_t now);

/* TAC_UDP_NEVER while too much is in flight. */
uint64_t tac_pace_next(const tac_pace *pace);

tac_pace_stamp tac_pace_sent(tac_pace *pace, size_t size, uint64_t now);

/* Says why the sender has stopped: it was held back, or has nothing more. */
void tac_pace_rest(tac_pace *pace, bool held_back);

void tac_pace_delivered(tac_pace *pace, const tac_pace_stamp *stamp, size_t size, uint64_t now);
void tac_pace_measure(tac_pace *pace, uint64_t round_trip, uint64_t ack_delay, uint64_t now);

/* How long after its sending an overtaken datagram counts as lost. */
uint64_t tac_pace_loss_delay(const tac_pace *pace);

/* How long to wait for any acknowledgement before probing. */
uint64_t tac_pace_probe_delay(const tac_pace *pace);
