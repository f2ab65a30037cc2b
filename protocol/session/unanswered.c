#include "session/unanswered.h"

#include <stdlib.h>
#include <string.h>

#include <tactus/internal/search.h>

void tac_unanswered_free(tac_unanswered *kept)
{
    for (size_t i = 0; i < kept->frames.count; i++)
        free(kept->frames.items[i].bytes);
    free(kept->frames.items);
}

bool tac_unanswered_keep(tac_unanswered *kept, uint64_t number, tac_bytes frame)
{
    uint8_t *bytes = TAC_LIST_RESERVE(kept->frames, 1) ? malloc(frame.size) : NULL;
    if (!bytes)
        return false;
    memcpy(bytes, frame.bytes, frame.size);
    kept->frames.items[kept->frames.count++] = (tac_sent_frame){number, bytes, frame.size};
    kept->count++;
    kept->size += frame.size;
    return true;
}

static size_t place_of(const tac_unanswered *kept, uint64_t number)
{
    size_t low = 0;
    TAC_LOWER_BOUND(low, kept->frames.count, kept->frames.items[middle].number < number);
    return low;
}

static void sweep_answered(tac_unanswered *kept)
{
    tac_sent_frame *frames = kept->frames.items;
    size_t left = 0;
    for (size_t i = 0; i < kept->frames.count; i++)
        if (frames[i].bytes)
            frames[left++] = frames[i];
    kept->frames.count = left;
}

bool tac_unanswered_drop(tac_unanswered *kept, uint64_t number)
{
    size_t place = place_of(kept, number);
    tac_sent_frame *frame = place < kept->frames.count ? &kept->frames.items[place] : NULL;
    if (!frame || frame->number != number || !frame->bytes)
        return false;
    free(frame->bytes);
    frame->bytes = NULL;
    kept->size -= frame->size;
    if (2 * --kept->count < kept->frames.count)
        sweep_answered(kept);
    return true;
}

void tac_unanswered_write(const tac_unanswered *kept, uint64_t after, tac_buffer *out)
{
    for (size_t i = 0; i < kept->frames.count; i++) {
        const tac_sent_frame *frame = &kept->frames.items[i];
        if (frame->bytes && frame->number > after)
            tac_buffer_append(out, frame->bytes, frame->size);
    }
}
