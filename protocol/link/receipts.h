/* Which datagrams have come: the replay window, and what to acknowledge. */
#pragma once

#include "link/format.h"

enum { TAC_REPLAY_WINDOW = 1024, TAC_ACK_REPEATS = 6, TAC_LONGEST_ACK_DELAY = 25 * TAC_UDP_MS };

typedef struct tac_receipts {
    uint64_t newest, newest_at;
    uint8_t seen[TAC_REPLAY_WINDOW / 8]; /* by number, modulo the window */

    /* The oldest number that came before each of the last few acknowledgements, the next one's first. */
    uint64_t oldest[TAC_ACK_REPEATS];
    uint32_t owed; /* datagrams that want an acknowledgement */
    uint64_t due;
} tac_receipts;

/* Number 0 counts as seen. */
void tac_receipts_init(tac_receipts *receipts, uint64_t now);

bool tac_receipts_is_new(const tac_receipts *receipts, uint64_t number);
void tac_receipts_note(tac_receipts *receipts, uint64_t number, bool wants_ack, uint64_t now);
void tac_receipts_write(tac_receipts *receipts, tac_pen *pen, uint64_t now);
