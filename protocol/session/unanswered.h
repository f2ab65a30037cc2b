/* Numbered frames that have had no answer. Even one that the server has received is kept, since a crash may
 * make it forget. */
#pragma once

#include <tactus/internal/list.h>
#include <tactus/internal/wire.h>

typedef struct tac_sent_frame {
    uint64_t number;
    uint8_t *bytes; /* NULL once it is answered */
    size_t size;
} tac_sent_frame;

/* Starts zeroed. */
typedef struct tac_unanswered {
    TAC_LIST(tac_sent_frame) frames;
    size_t count, size; /* of those that are not answered; the second in bytes */
} tac_unanswered;

void tac_unanswered_free(tac_unanswered *kept);

/* Numbers must rise. False if memory ran out, and nothing is then kept. */
bool tac_unanswered_keep(tac_unanswered *kept, uint64_t number, tac_bytes frame);

/* False if it was not kept. */
bool tac_unanswered_drop(tac_unanswered *kept, uint64_t number);

/* Appends those whose number is above `after`. */
void tac_unanswered_write(const tac_unanswered *kept, uint64_t after, tac_buffer *out);
