/* Keeps the first hits in order, in the caller's room, whatever the order in which they are met. */
#pragma once

#include <tactus/query.h>

/* Until they are sorted the hits form a heap, with the last in order on top. */
void tac_keep_hit(tac_answer *answer, uint32_t capacity, const tac_hit *hit);
void tac_sort_hits(tac_answer *answer);
