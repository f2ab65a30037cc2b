#include "watch/reel.h"

#include <stdlib.h>

void tac_reel_clear(tac_reel *reel)
{
    for (size_t i = reel->first; i < reel->records.count; i++)
        tac_packet_release(reel->records.items[i]);
    free((void *)reel->records.items);
    free(reel->shown.items);
    *reel = (tac_reel){.interval = reel->interval,
                       .throttle = {.tick_rate = reel->throttle.tick_rate, .budget = reel->throttle.budget}};
}

static bool add_record(tac_reel *reel, tac_packet *record)
{
    if (!record || !TAC_LIST_RESERVE(reel->records, 1))
        return false;
    reel->records.items[reel->records.count++] = tac_packet_share(record);
    return true;
}

/* They come first, so that the client never holds more than the world has. */
static bool add_removals(tac_reel *reel, const tac_strips *strips, const bool *hidden)
{
    tac_buffer removals = {0};
    size_t kept = 0, at = 0;
    for (size_t i = 0; i < reel->shown.count; i++) {
        const tac_shown shown = reel->shown.items[i];
        while (at < strips->count && strips->items[at].likenesses[0]->id < shown.id)
            at++;
        if (at < strips->count && strips->items[at].likenesses[0]->id == shown.id && !(hidden && hidden[at]))
            reel->shown.items[kept++] = shown;
        else
            tac_likeness_write_removal(&removals, shown.id);
    }
    if (kept == reel->shown.count)
        return true;
    reel->shown.count = kept;
    tac_packet *packet = tac_packet_adopt(&removals);
    bool added = add_record(reel, packet);
    tac_packet_release(packet);
    return added;
}

bool tac_reel_load(tac_reel *reel, tac_darkroom *darkroom, const bool *hidden)
{
    bool sound = add_removals(reel, &darkroom->strips, hidden);
    tac_shown_list before = reel->shown, after = {0};
    for (size_t i = 0, old = 0; sound && i < darkroom->strips.count; i++) {
        tac_strip *strip = &darkroom->strips.items[i];
        const tac_likeness *likeness = strip->likenesses[0];
        if (hidden && hidden[i])
            continue;
        bool is_known = old < before.count && before.items[old].id == likeness->id;
        tac_shown shown = is_known ? before.items[old++] : (tac_shown){.id = likeness->id};
        if (shown.newest != likeness->tick) {
            sound = add_record(reel, tac_darkroom_order(darkroom, strip, shown.newest, shown.older));
            shown = (tac_shown){shown.id, likeness->tick, shown.newest};
        }
        sound = sound && TAC_LIST_ADD(after, shown);
    }
    free(before.items);
    reel->shown = after;
    return sound;
}

/* Of the records that have been coded. One whose promise was broken sets `is_broken`. */
static uint64_t bytes_ready(const tac_reel *reel, bool *is_broken)
{
    uint64_t size = 0;
    for (size_t i = reel->first; i < reel->records.count && !reel->records.items[i]->promised; i++) {
        size += reel->records.items[i]->frame.size;
        *is_broken |= reel->records.items[i]->frame.size == 0;
    }
    return size - reel->offset;
}

static void unwind(tac_reel *reel, tac_buffer *out, size_t size)
{
    while (size > 0) {
        tac_packet *record = reel->records.items[reel->first];
        size_t left = record->frame.size - reel->offset, part = left < size ? left : size;
        tac_buffer_append(out, record->frame.bytes + reel->offset, part);
        size -= part;
        reel->offset = part < left ? reel->offset + part : 0;
        if (part == left) {
            tac_packet_release(record);
            reel->first++;
        }
    }
    if (reel->first == reel->records.count)
        reel->first = reel->records.count = 0;
}

void tac_reel_play(tac_reel *reel, tac_outbox *outbox, uint64_t tick)
{
    if (tac_reel_is_spent(reel) || outbox->media)
        return;
    tac_buffer piece = {0};
    unwind(reel, &piece, tac_throttle_take(&reel->throttle, bytes_ready(reel, &piece.failed)));
    if (piece.size == 0 && !piece.failed)
        return;
    const tac_message message = {.type = TAC_MESSAGE_MEDIA,
                                 .spelling = outbox->spelling,
                                 .echo = tac_throttle_start_timing(&reel->throttle, tick),
                                 .payload = {piece.bytes, piece.size}};
    tac_outbox_give_media(outbox, piece.failed ? NULL : tac_packet_of(&message));
    tac_buffer_free(&piece);
}
