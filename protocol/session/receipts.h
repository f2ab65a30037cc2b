/* The server's newest receipt, and the recent checksums that the next is held to. */
#pragma once

#include <tactus/internal/receipt.h>

enum { TAC_SHOWN_TICKS = 256 };

/* Starts zeroed. */
typedef struct tac_session_receipts {
    char newest[TAC_RECEIPT_TEXT_SIZE];
    uint64_t shown[TAC_SHOWN_TICKS]; /* by tick, going round */
    uint64_t shown_count, last_shown;
} tac_session_receipts;

/* What the server has said of a tick in lockstep. */
static inline void tac_session_receipts_note(tac_session_receipts *receipts, uint64_t tick, uint64_t checksum)
{
    receipts->shown_count = tick == receipts->last_shown + 1 ? receipts->shown_count + 1 : 1;
    receipts->last_shown = tick;
    receipts->shown[tick % TAC_SHOWN_TICKS] = checksum;
}
