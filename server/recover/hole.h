/* A disk may write the sectors of an unsynced tail in any order, so a power cut can leave zeros with records
 * after them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TAC_SECTOR_SIZE = 512 };

/* From a damaged record to the end of its file. These tell whether a sync must have covered that. */
typedef struct tac_hole {
    uint64_t blank_bytes, later_ticks;
} tac_hole;

/* Whether the damaged record at `offset` of a file of `size` bytes lies in such a hole, with no seal after
 * it. */
bool tac_find_hole(int descriptor, uint64_t offset, uint64_t size, tac_hole *hole);
