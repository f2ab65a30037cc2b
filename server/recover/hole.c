#include "recover/hole.h"

#include <stdlib.h>
#include <unistd.h>

#include <tactus/internal/replay.h>

/* More is not taken for a few seconds of a match. */
enum { LONGEST_TAIL = 64 << 20 };

/* In whole sectors, but for the first, which may begin with what an earlier write left in it. */
static uint64_t count_blank_bytes(const uint8_t *bytes, size_t size, uint64_t offset)
{
    uint64_t count = 0;
    bool is_blank = true;
    for (size_t i = 0, start = 0; i < size; i++) {
        is_blank &= bytes[i] == 0;
        if ((offset + i + 1) % TAC_SECTOR_SIZE != 0)
            continue;
        count += is_blank ? i + 1 - start : 0;
        is_blank = true;
        start = i + 1;
    }
    return count;
}

bool tac_find_hole(int descriptor, uint64_t offset, uint64_t size, tac_hole *hole)
{
    size_t length = size > offset && size - offset <= LONGEST_TAIL ? (size_t)(size - offset) : 0;
    uint8_t *tail = length > 0 ? malloc(length) : NULL;
    bool is_hole = tail && pread(descriptor, tail, length, (off_t)offset) == (ssize_t)length;
    if (is_hole) {
        const tac_replay_remains remains = tac_replay_find_remains(tail, length, offset);
        is_hole = !remains.has_seal && count_blank_bytes(tail, remains.first, offset) > 0;
        *hole = (tac_hole){count_blank_bytes(tail, length, offset), remains.ticks};
    }
    free(tail);
    return is_hole;
}
