#include "recover/hole.h"

#include <stdlib.h>
#include <unistd.h>

#include <tactus/internal/replay.h>

/* More is not taken for a few seconds of a match. */
enum { LONGEST_TAIL = 64 << 20 };

/* The first sector may begin with what an earlier write left in it. */
static bool has_blank_sector(const uint8_t *bytes, size_t size, uint64_t offset)
{
    bool is_blank = true;
    for (size_t i = 0; i < size; i++) {
        is_blank &= bytes[i] == 0;
        if ((offset + i + 1) % TAC_SECTOR_SIZE != 0)
            continue;
        if (is_blank)
            return true;
        is_blank = true;
    }
    return false;
}

bool tac_is_hole(int descriptor, uint64_t offset, uint64_t size, uint64_t *later_ticks)
{
    size_t length = size > offset && size - offset <= LONGEST_TAIL ? (size_t)(size - offset) : 0;
    uint8_t *tail = length > 0 ? malloc(length) : NULL;
    bool is_hole = tail && pread(descriptor, tail, length, (off_t)offset) == (ssize_t)length;
    if (is_hole) {
        const tac_replay_remains remains = tac_replay_find_remains(tail, length, offset);
        is_hole = !remains.has_seal && has_blank_sector(tail, remains.first, offset);
        *later_ticks = is_hole ? remains.ticks : 0;
    }
    free(tail);
    return is_hole;
}
