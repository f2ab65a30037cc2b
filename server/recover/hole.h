/* A disk may write the sectors of an unsynced tail in any order, so a power cut can leave zeros with records
 * after them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TAC_SECTOR_SIZE = 512 };

/* Whether the damaged record at `offset` of a file of `size` bytes lies in such a hole, with no seal after
 * it. If so, `later_ticks` gets how many ticks follow, which tells whether a sync must have covered it. */
bool tac_is_hole(int descriptor, uint64_t offset, uint64_t size, uint64_t *later_ticks);
