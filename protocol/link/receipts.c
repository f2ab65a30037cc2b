#include "link/receipts.h"

enum { MOST_OWED = 4, LEAST_COVERED = 16 };

static bool was_seen(const tac_receipts *receipts, uint64_t number)
{
    return receipts->seen[number % TAC_REPLAY_WINDOW / 8] >> number % 8 & 1;
}

static void mark(tac_receipts *receipts, uint64_t number, bool seen)
{
    uint8_t *byte = &receipts->seen[number % TAC_REPLAY_WINDOW / 8];
    *byte = (uint8_t)((*byte & ~(1U << number % 8)) | (unsigned)seen << number % 8);
}

void tac_receipts_init(tac_receipts *receipts, uint64_t now)
{
    *receipts = (tac_receipts){.newest_at = now, .due = TAC_UDP_NEVER};
    mark(receipts, 0, true);
}

bool tac_receipts_is_new(const tac_receipts *receipts, uint64_t number)
{
    return number > receipts->newest ||
           (receipts->newest - number < TAC_REPLAY_WINDOW && !was_seen(receipts, number));
}

void tac_receipts_note(tac_receipts *receipts, uint64_t number, bool wants_ack, uint64_t now)
{
    bool in_order = number == receipts->newest + 1;
    if (number > receipts->newest) {
        for (uint64_t i = tac_least(number - receipts->newest, TAC_REPLAY_WINDOW); i-- > 0;)
            mark(receipts, number - i, false);
        receipts->newest = number;
        receipts->newest_at = now;
    }
    mark(receipts, number, true);
    receipts->oldest[0] = tac_least(receipts->oldest[0], number);
    if (!wants_ack)
        return;
    bool urgent = ++receipts->owed >= MOST_OWED || !in_order;
    receipts->due = tac_least(receipts->due, urgent ? now : now + TAC_LONGEST_ACK_DELAY);
}

void tac_receipts_write(tac_receipts *receipts, tac_pen *pen, uint64_t now)
{
    uint64_t newest = receipts->newest, covered = LEAST_COVERED;
    for (size_t i = 0; i < TAC_ACK_REPEATS; i++)
        covered = tac_most(covered, newest - tac_least(receipts->oldest[i], newest));
    size_t size = (size_t)tac_least((tac_least(covered, newest) + 7) / 8, TAC_REPLAY_WINDOW / 8 - 1);
    uint8_t earlier[TAC_REPLAY_WINDOW / 8] = {0};
    for (uint64_t i = 0; i < 8 * size && i < newest; i++)
        earlier[i / 8] |= (uint8_t)(was_seen(receipts, newest - 1 - i) << i % 8);

    tac_pen_number(pen, TAC_PART_ACK);
    tac_pen_number(pen, newest);
    tac_pen_number(pen, tac_least((now - receipts->newest_at) / TAC_UDP_MS, UINT16_MAX));
    tac_pen_counted(pen, earlier, size);

    memmove(receipts->oldest + 1, receipts->oldest, sizeof receipts->oldest - sizeof *receipts->oldest);
    receipts->oldest[0] = newest;
    receipts->owed = 0;
    receipts->due = TAC_UDP_NEVER;
}
