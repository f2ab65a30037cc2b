#include "watch/darkroom.h"

#include <stdlib.h>

/* For one medium in one round. Clients with yet another past share a record that builds on nothing. */
enum { MOST_PASTS = 3 };

static void free_strip(tac_strip *strip)
{
    for (size_t i = 0; i < TAC_LIKENESSES_KEPT; i++)
        tac_likeness_destroy(strip->likenesses[i]);
}

void tac_darkroom_free(tac_darkroom *darkroom)
{
    tac_darkroom_deliver(darkroom);
    free(darkroom->prints.items);
    for (size_t i = 0; i < darkroom->strips.count; i++)
        free_strip(&darkroom->strips.items[i]);
    free(darkroom->strips.items);
}

static void renew(tac_strip *strip, const tac_world *world, const tac_medium_info *medium)
{
    tac_likeness **kept = strip->likenesses, *likeness = tac_likeness_take(world, medium, kept[0]);
    strip->first_print = 0;
    if (!likeness || (kept[0] && tac_likenesses_match(likeness, kept[0]))) {
        tac_likeness_destroy(likeness);
        return;
    }
    tac_likeness_destroy(kept[TAC_LIKENESSES_KEPT - 1]);
    for (size_t i = TAC_LIKENESSES_KEPT - 1; i > 0; i--)
        kept[i] = kept[i - 1];
    kept[0] = likeness;
}

void tac_darkroom_take(tac_darkroom *darkroom, const tac_world *world)
{
    tac_strips before = darkroom->strips, after = {0};
    bool has_room = TAC_LIST_RESERVE(after, tac_world_medium_count(world));
    size_t old = 0;
    tac_medium_info medium = tac_medium_info_default();
    darkroom->words = 0;
    for (uint32_t i = 0; has_room && tac_world_medium_at(world, i, &medium); i++) {
        while (old < before.count && before.items[old].likenesses[0]->id < medium.id)
            free_strip(&before.items[old++]);
        bool is_known = old < before.count && before.items[old].likenesses[0]->id == medium.id;
        tac_strip strip = is_known ? before.items[old++] : (tac_strip){0};
        renew(&strip, world, &medium);
        if (!strip.likenesses[0])
            continue;
        after.items[after.count++] = strip;
        for (int part = 0; part < TAC_PART_COUNT; part++)
            darkroom->words += strip.likenesses[0]->parts[part].count;
    }
    while (old < before.count)
        free_strip(&before.items[old++]);
    free(before.items);
    darkroom->strips = after;
}

static const tac_likeness *likeness_at(const tac_strip *strip, uint64_t tick)
{
    for (size_t i = 0; i < TAC_LIKENESSES_KEPT && strip->likenesses[i]; i++)
        if (strip->likenesses[i]->tick == tick)
            return strip->likenesses[i];
    return NULL;
}

tac_packet *tac_darkroom_order(tac_darkroom *darkroom, tac_strip *strip, uint64_t base, uint64_t older)
{
    tac_print wanted = {strip->likenesses[0], likeness_at(strip, base), NULL, strip->first_print, NULL, {0}};
    wanted.older = wanted.base ? likeness_at(strip, older) : NULL;
    size_t pasts = 0;
    for (size_t at = strip->first_print; at > 0; at = darkroom->prints.items[at - 1].next) {
        const tac_print *print = &darkroom->prints.items[at - 1];
        if (print->base == wanted.base && print->older == wanted.older)
            return print->packet;
        pasts += print->base != NULL;
    }
    if (wanted.base && pasts >= MOST_PASTS)
        return tac_darkroom_order(darkroom, strip, 0, 0);
    wanted.packet = TAC_LIST_RESERVE(darkroom->prints, 1) ? tac_packet_promise() : NULL;
    if (wanted.packet) {
        darkroom->prints.items[darkroom->prints.count++] = wanted;
        strip->first_print = darkroom->prints.count;
    }
    return wanted.packet;
}

void tac_darkroom_code(tac_darkroom *darkroom)
{
    for (size_t i = 0; i < darkroom->prints.count; i++) {
        tac_print *print = &darkroom->prints.items[i];
        tac_likeness_write(&print->record, print->likeness, print->base, print->older);
    }
}

void tac_darkroom_deliver(tac_darkroom *darkroom)
{
    for (size_t i = 0; i < darkroom->prints.count; i++) {
        tac_print *print = &darkroom->prints.items[i];
        tac_packet_fulfil(print->packet, &print->record);
        tac_packet_release(print->packet);
    }
    darkroom->prints.count = 0;
}
