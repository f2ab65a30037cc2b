/* What both ends expect a word to be: first from the past, and then from how wrong that was next door. All
 * sums wrap. */
#pragma once

#include "snapshot/media/head.h"

enum { TAC_LEAD_BITS = 8, TAC_LEAD_SHIFT = 4, TAC_NEIGHBOUR_BITS = 2, TAC_MOST_NEIGHBOURS = 2 };

typedef struct tac_plan {
    bool uses_base;
    uint32_t lead;       /* sixteenths of the change from `older` to `base` that it goes on by */
    uint32_t neighbours; /* in how many directions */
} tac_plan;

/* An earlier part, lined up with the one that is being coded. */
typedef struct tac_past {
    const uint32_t *words;
    uint32_t count;
} tac_past;

typedef struct tac_guesser {
    tac_plan plan;
    tac_past base, older;
    uint32_t across, along; /* how far back a word's two neighbours are */
} tac_guesser;

/* It needs only the likeness's head, and for the head itself not even that. The other two may be NULL. */
tac_guesser tac_guesser_for(const tac_likeness *likeness, const tac_likeness *base, const tac_likeness *older,
                            tac_likeness_part part);

/* It reads the words before number `i`. */
static inline uint32_t tac_guess_from_past(const tac_guesser *guesser, const uint32_t *words, uint32_t i)
{
    if (!guesser->plan.uses_base)
        return 0;
    if (i >= guesser->base.count)
        return i >= guesser->across ? words[i - guesser->across] : 0;
    uint32_t base = guesser->base.words[i],
             change = i < guesser->older.count ? base - guesser->older.words[i] : 0;
    return base +
           (uint32_t)((int32_t)(change * guesser->plan.lead + (1 << TAC_LEAD_SHIFT) / 2) >> TAC_LEAD_SHIFT);
}

/* `misses` holds what the guess from the past lacked, for each word before number `i`. */
static inline uint32_t tac_guess_from_neighbours(const tac_guesser *guesser, const uint32_t *misses,
                                                 uint32_t i)
{
    uint32_t across = guesser->across, along = guesser->along;
    uint32_t guess = guesser->plan.neighbours > 0 && i >= across ? misses[i - across] : 0;
    if (guesser->plan.neighbours > 1 && i >= across + along)
        guess += misses[i - along] - misses[i - along - across];
    return guess;
}
