/* The two ends of a reliable stream, which travels as numbered segments. */
#pragma once

#include "link/format.h"
#include "link/ring.h"

enum { TAC_REPAIR_REACH = 16 }; /* segments */

typedef struct tac_segment {
    uint8_t *bytes; /* NULL once acknowledged; at the receiver, until it has come */
    uint16_t size;
    uint8_t repairs; /* that it has been in */
    bool lost;
    uint32_t datagram; /* the last to carry it */
    uint64_t sent_at;
} tac_segment;

static inline tac_segment *tac_segment_at(const tac_ring *segments, uint64_t number)
{
    return tac_ring_at(segments, number, sizeof(tac_segment));
}

typedef struct tac_outflow {
    tac_ring segments; /* from the first that is not acknowledged */
    uint64_t limit;    /* the first that the receiver has no room for */
    uint64_t lost_count, lost_from;
} tac_outflow;

void tac_outflow_free(tac_outflow *outflow);
bool tac_outflow_has_room(const tac_outflow *outflow);

/* It gets the number `segments.end - 1`. False if memory ran out. */
bool tac_outflow_add(tac_outflow *outflow, const uint8_t *bytes, size_t size);

void tac_outflow_acknowledge(tac_outflow *outflow, uint64_t number);

/* It counts only if no later datagram has carried the segment. */
void tac_outflow_lose(tac_outflow *outflow, uint64_t number, uint64_t datagram);

/* The oldest that waits to be sent again. */
bool tac_outflow_find_lost(tac_outflow *outflow, uint64_t *number);
void tac_outflow_sent(tac_outflow *outflow, uint64_t number, uint64_t datagram, uint64_t now);

typedef struct tac_inflow {
    tac_ring segments; /* from the first that is not read */
    uint64_t complete; /* all before it have come */
    uint64_t window, told_limit;
    bool owes_window;                   /* to the next acknowledgement */
    tac_segment read[TAC_REPAIR_REACH]; /* the last few, by number, for repairs to build on */
} tac_inflow;

void tac_inflow_free(tac_inflow *inflow);
uint64_t tac_inflow_limit(const tac_inflow *inflow);

/* For a number below the limit. False if memory ran out. */
bool tac_inflow_put(tac_inflow *inflow, uint64_t number, tac_bytes bytes);
tac_bytes tac_inflow_read(tac_inflow *inflow);

/* NULL if it has not come, or was read too long ago. */
const tac_segment *tac_inflow_recall(const tac_inflow *inflow, uint64_t number);
