/* Decoding a likeness, which may come from anyone. */
#include <stdlib.h>

#include "snapshot/media/album.h"
#include "snapshot/media/bits.h"
#include "snapshot/media/guess.h"

static tac_status damaged(const char *why, tac_error *error)
{
    return tac_fail(error, TAC_ERROR_DAMAGED, "media", "%s", why);
}

static tac_status read_changes(tac_bit_reader *reader, tac_guesser guesser, tac_words *part, tac_error *error)
{
    guesser.plan.uses_base = tac_read_bits(reader, 1);
    guesser.plan.lead = tac_read_bits(reader, TAC_LEAD_BITS);
    guesser.plan.neighbours = tac_read_bits(reader, TAC_NEIGHBOUR_BITS);
    uint32_t *words = (uint32_t *)part->items;
    tac_read_run(reader, words, part->count);
    if (reader->damaged || guesser.plan.neighbours > TAC_MOST_NEIGHBOURS)
        return damaged("a record is cut short, or has a code that means nothing", error);
    for (uint32_t i = 0; i < part->count; i++)
        words[i] += tac_guess_from_neighbours(&guesser, words, i);
    for (uint32_t i = 0; i < part->count; i++)
        words[i] += tac_guess_from_past(&guesser, words, i);
    return TAC_OK;
}

static tac_status read_part(tac_bit_reader *reader, tac_guesser guesser, tac_words *part, uint32_t count,
                            tac_error *error)
{
    bool is_same = count > 0 && tac_read_bits(reader, 1);
    if (is_same ? count > guesser.base.count : !tac_could_hold_run(reader, count))
        return damaged("a record has more words than it or its base can hold", error);
    if (!tac_words_make(part, count))
        return tac_out_of_memory(error);
    if (is_same)
        memcpy(part->items, guesser.base.words, count * sizeof *part->items);
    return is_same || count == 0 ? TAC_OK : read_changes(reader, guesser, part, error);
}

static tac_status check_faces(const tac_likeness *likeness, tac_error *error)
{
    const tac_words *faces = &likeness->parts[TAC_PART_FACES];
    for (uint32_t i = 0; i < faces->count; i++)
        if ((uint32_t)faces->items[i] >= likeness->parts[TAC_PART_GAPS].count)
            return damaged("a face names a point that there is not", error);
    return TAC_OK;
}

tac_status tac_likeness_read(tac_likeness *likeness, tac_album_page past, tac_bytes coded,
                             uint64_t most_words, tac_error *error)
{
    tac_bit_reader reader = {.input = coded};
    for (tac_likeness_part part = TAC_PART_HEAD; part < TAC_PART_COUNT; part++) {
        uint32_t count = part == TAC_PART_HEAD ? TAC_HEAD_WORDS : tac_part_length(head_of(likeness), part);
        if (count > most_words)
            return tac_fail(error, TAC_ERROR_LIMIT, "media", "they hold more than this client takes");
        most_words -= count;
        tac_status status = read_part(&reader, tac_guesser_for(likeness, past.newest, past.older, part),
                                      &likeness->parts[part], count, error);
        if (status != TAC_OK)
            return status;
        if (!tac_head_is_sound(head_of(likeness)))
            return damaged("a medium's counts or precision are out of range", error);
    }
    return check_faces(likeness, error);
}
