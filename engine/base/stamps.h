/* Stamps say when each part of an array last changed, so that a copy can skip what two arrays still share. No
 * two changes have the same stamp, so equal stamps mean equal items. An item beyond the stamps always counts
 * as changed. */
#pragma once

#include "base/array.h"

/* So many stamps have one above them, which is the latest of theirs. */
enum { TAC_STAMPS_IN_PAGE = 64 };

typedef struct tac_stamps {
    TAC_ARRAY(uint64_t) of_runs, of_pages;
    uint64_t now;
} tac_stamps;

/* An array with stamps. Whatever writes to an item must TAC_STAMP it, before or after, on the calling thread.
 */
#define TAC_STAMPED_ARRAY(type)   \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
        tac_stamps stamps;        \
    }

/* Small items share a stamp. */
static inline uint32_t items_in_run(size_t item_size)
{
    return item_size >= 256 ? 1 : item_size >= 32 ? 4 : 16;
}

static inline void stamp_run(tac_stamps *stamps, uint32_t run)
{
    if (run < stamps->of_runs.count)
        stamps->of_runs.items[run] = stamps->of_pages.items[run / TAC_STAMPS_IN_PAGE] = stamps->now;
}

/* `slot` may be TAC_NONE. */
#define TAC_STAMP(array, slot) stamp_run(&(array).stamps, (slot) / items_in_run(sizeof((array).items[0])))

/* An item of base/chain.h, and its neighbours on one side. */
#define TAC_STAMP_LINKS(array, slot, side)                                     \
    (TAC_STAMP(array, slot), TAC_STAMP(array, (array).items[slot].next[side]), \
     TAC_STAMP(array, (array).items[slot].previous[side]))

/* Every item then counts as changed. */
static inline void forget_stamps(tac_stamps *stamps)
{
    stamps->of_runs.count = stamps->of_pages.count = 0;
}

/* Begins a change, and gives stamps to those of `count` items that have none. */
bool tac_extend_stamps(tac_stamps *stamps, const tac_host *host, uint32_t count, size_t item_size,
                       uint64_t now);

bool tac_reserve_stamps_like(tac_stamps *to, const tac_host *host, const tac_stamps *from);
void tac_release_stamps(tac_stamps *stamps, const tac_host *host);

/* Copies the stamps, and those of `count` items whose stamps differ. There is room for both. */
void tac_copy_changed(void *to_items, tac_stamps *to, const void *from_items, const tac_stamps *from,
                      uint32_t count, size_t item_size);
