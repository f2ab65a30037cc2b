#include "snapshot/media/guess.h"

static tac_past line_up(const tac_likeness *earlier, const tac_likeness *likeness, tac_likeness_part part)
{
    if (!earlier)
        return (tac_past){NULL, 0};
    const tac_words *words = &earlier->parts[part];
    uint64_t width = part == TAC_PART_POINTS ? 3 : part == TAC_PART_GAPS;
    uint64_t gone = width > 0 ? width * tac_points_gone_between(earlier, likeness) : 0;
    if (gone >= words->count)
        return (tac_past){NULL, 0};
    return (tac_past){(const uint32_t *)words->items + gone, words->count - (uint32_t)gone};
}

tac_guesser tac_guesser_for(const tac_likeness *likeness, const tac_likeness *base, const tac_likeness *older,
                            tac_likeness_part part)
{
    tac_guesser guesser = {.base = line_up(base, likeness, part),
                           .older = line_up(older, likeness, part),
                           .across = 1,
                           .along = 1};
    if (part == TAC_PART_POINTS)
        guesser.across = guesser.along = 3;
    else if (part == TAC_PART_FACES) /* a grid's triangles come in pairs */
        guesser.across = guesser.along = 2 * (uint32_t)head_of(likeness)[TAC_HEAD_CORNERS];
    else if (part == TAC_PART_CELLS)
        guesser.along = (uint32_t)head_of(likeness)[TAC_HEAD_CELLS];
    return guesser;
}
