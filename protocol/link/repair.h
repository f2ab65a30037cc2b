/* Making good a lost segment without a round trip. A repair is a weighted sum of the last few small segments,
 * so any one repair stands in for any one of them, and any two for any two. The idea is that of
 * sliding-window linear codes (RFC 8681). */
#pragma once

#include "link/stream.h"

enum {
    TAC_LARGEST_REPAIRED = 400,
    TAC_TERM_HEADER = 2, /* a segment's size goes before its bytes */
    TAC_LARGEST_SUM = TAC_TERM_HEADER + TAC_LARGEST_REPAIRED
};

typedef struct tac_repair {
    uint64_t datagram; /* that carries it, from which the weights follow */
    uint64_t first;
    uint64_t members; /* bit i: segment `first` + i is in the sum. 0 if there is no repair. */
    tac_bytes sum;
} tac_repair;

/* Works out the sum, in `place`. Its members must be small, and not yet acknowledged. */
void tac_repair_add_up(tac_repair *repair, const tac_outflow *outflow, uint8_t place[TAC_LARGEST_SUM]);

/* Whether it keeps the rules. */
bool tac_repair_is_sound(const tac_repair *repair, const tac_inflow *inflow);

/* The repairs that are not yet enough. Starts zeroed, and its owner frees `equations`. */
typedef struct tac_mender {
    struct tac_equation *equations;
    uint32_t count;
    uint64_t first; /* no segment before it is an unknown */
} tac_mender;

/* Call it after each datagram, before the stream is read. It adds to the stream whatever can now be worked
 * out, and returns false if that cannot be a segment. For want of memory it leaves a loss to the sender. */
bool tac_mend(tac_mender *mender, tac_inflow *inflow, const tac_repair *repair);
