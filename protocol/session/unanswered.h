/* Numbered frames that the server may not have received, kept for sending again after a resume. */
#pragma once

#include <tactus/wire.h>

/* Starts zeroed, and its owner frees `records`. */
typedef struct tac_unanswered {
    tac_buffer records;
    size_t first; /* where the oldest starts */
} tac_unanswered;

/* Numbers must rise. False if memory ran out, and nothing is then kept. */
bool tac_unanswered_keep(tac_unanswered *kept, uint64_t number, tac_bytes frame);

/* The stream is ordered, so an answer to one shows that the server has all those before it too. */
void tac_unanswered_drop_through(tac_unanswered *kept, uint64_t number);
void tac_unanswered_write(const tac_unanswered *kept, tac_buffer *out);

static inline size_t tac_unanswered_size(const tac_unanswered *kept)
{
    return kept->records.size - kept->first;
}
