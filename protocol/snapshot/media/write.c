/* Coding a likeness. Each part takes whichever plan does best on a sample of it. */
#include <stdlib.h>

#include <tactus/internal/pack.h>

#include "snapshot/coding/range.h"
#include "snapshot/media/bits.h"
#include "snapshot/media/guess.h"

enum { SAMPLES = 512 };

/* Works out only the misses that this word's guess reads. */
static uint32_t residue_at(const tac_guesser *guesser, const uint32_t *words, uint32_t *misses, uint32_t i)
{
    const uint32_t backs[] = {0, guesser->across, guesser->along, guesser->across + guesser->along};
    for (int n = 0; n < 1 << guesser->plan.neighbours; n++)
        if (i >= backs[n])
            misses[i - backs[n]] = words[i - backs[n]] - tac_guess_from_past(guesser, words, i - backs[n]);
    return misses[i] - tac_guess_from_neighbours(guesser, misses, i);
}

/* The stride is prime to 6, so that it meets every axis and corner. */
static uint32_t sampled_cost(const tac_guesser *guesser, const tac_words *part, uint32_t *misses)
{
    uint32_t cost = 0, stride = part->count / SAMPLES / 6 * 6 + 1;
    for (uint32_t i = 0; i < part->count; i += stride)
        cost += tac_bit_length(tac_fold(residue_at(guesser, (const uint32_t *)part->items, misses, i)));
    return cost;
}

static tac_plan choose_plan(tac_guesser guesser, const tac_words *part, uint32_t lead, uint32_t *misses)
{
    const tac_plan pasts[] = {{false, 0, 0}, {true, 0, 0}, {true, lead, 0}, {true, 3 * lead / 4, 0}};
    size_t past_count = guesser.base.count == 0    ? 1
                        : guesser.older.count == 0 ? 2
                                                   : sizeof pasts / sizeof *pasts;
    tac_plan best = pasts[0];
    uint32_t least = UINT32_MAX;
    for (size_t i = 0; i < past_count; i++) {
        for (guesser.plan = pasts[i]; guesser.plan.neighbours <= TAC_MOST_NEIGHBOURS;
             guesser.plan.neighbours++) {
            uint32_t cost = sampled_cost(&guesser, part, misses);
            best = cost < least ? guesser.plan : best;
            least = cost < least ? cost : least;
        }
    }
    return best;
}

static void write_part(tac_bit_writer *writer, tac_guesser guesser, const tac_words *part, uint32_t lead)
{
    const uint32_t *words = (const uint32_t *)part->items;
    bool is_same = part->count <= guesser.base.count &&
                   memcmp(words, guesser.base.words, part->count * sizeof *words) == 0;
    tac_write_bits(writer, is_same, 1);
    uint32_t *misses = is_same ? NULL : calloc(part->count, sizeof *misses);
    writer->out->failed |= !is_same && !misses;
    if (!misses)
        return;

    guesser.plan = choose_plan(guesser, part, lead, misses);
    tac_write_bits(writer, guesser.plan.uses_base, 1);
    tac_write_bits(writer, guesser.plan.lead, TAC_LEAD_BITS);
    tac_write_bits(writer, guesser.plan.neighbours, TAC_NEIGHBOUR_BITS);
    for (uint32_t i = 0; i < part->count; i++)
        misses[i] = words[i] - tac_guess_from_past(&guesser, words, i);
    for (uint32_t i = part->count; i-- > 0;)
        misses[i] -= tac_guess_from_neighbours(&guesser, misses, i);
    tac_write_run(writer, misses, part->count);
    free(misses);
}

/* What would carry a steady motion on. */
static uint32_t steady_lead(const tac_likeness *likeness, const tac_likeness *base, const tac_likeness *older)
{
    if (!base || !older || older->tick >= base->tick)
        return 0;
    uint64_t span = base->tick - older->tick;
    uint64_t lead = (((likeness->tick - base->tick) << TAC_LEAD_SHIFT) + span / 2) / span;
    return lead < 1 << TAC_LEAD_BITS ? (uint32_t)lead : 0;
}

static size_t begin_record(tac_buffer *out, uint32_t items, tac_id medium)
{
    size_t begun = out->size;
    tac_buffer_append(out, (const uint8_t[TAC_FRAME_HEADER_SIZE]){0}, TAC_FRAME_HEADER_SIZE);
    tac_pack_list(out, items);
    tac_pack_whole(out, medium);
    return begun;
}

void tac_likeness_write(tac_buffer *out, const tac_likeness *likeness, const tac_likeness *base,
                        const tac_likeness *older)
{
    tac_buffer coded = {0};
    tac_bit_writer writer = {.out = &coded};
    for (tac_likeness_part part = TAC_PART_HEAD; part < TAC_PART_COUNT; part++)
        if (likeness->parts[part].count > 0)
            write_part(&writer, tac_guesser_for(likeness, base, base ? older : NULL, part),
                       &likeness->parts[part], steady_lead(likeness, base, older));
    tac_finish_bits(&writer);

    out->failed |= coded.failed;
    size_t begun = begin_record(out, 4, likeness->id);
    tac_pack_whole(out, likeness->tick);
    tac_pack_text(out, likeness->name);
    tac_pack_bytes(out, coded.bytes, coded.size);
    tac_message_end(out, begun);
    tac_buffer_free(&coded);
}

void tac_likeness_write_removal(tac_buffer *out, tac_id medium)
{
    tac_message_end(out, begin_record(out, 1, medium));
}
