/* The words of a likeness's first part, which say what the others hold. */
#pragma once

#include <tactus/internal/likeness.h>

enum {
    TAC_HEAD_TYPE,
    TAC_HEAD_REVISION,
    TAC_HEAD_GONE_LOW,
    TAC_HEAD_GONE_HIGH,
    TAC_HEAD_POINTS,
    TAC_HEAD_POINT_BITS,
    TAC_HEAD_RADIUS,
    TAC_HEAD_FACES,
    TAC_HEAD_CORNERS,
    TAC_HEAD_CELLS,
    TAC_HEAD_CELL_BITS = TAC_HEAD_CELLS + 3,
    TAC_HEAD_SPACING,
    TAC_HEAD_LOW,
    TAC_HEAD_HIGH = TAC_HEAD_LOW + 3,
    TAC_HEAD_WORDS = TAC_HEAD_HIGH + 3
};

/* Fraction bits: of the box, and the most of a point; of the radius and the spacing; the most of a cell. */
enum { TAC_BOX_BITS = 11, TAC_SIZE_BITS = 20, TAC_MOST_CELL_BITS = 16 };

static inline const int32_t *head_of(const tac_likeness *likeness)
{
    return likeness->parts[TAC_PART_HEAD].items;
}

static inline tac_fixed number_of_word(int32_t word, int32_t bits)
{
    return word * (TAC_ONE >> bits);
}

/* Whether its counts are within what a world can hold, and its precisions within range. */
bool tac_head_is_sound(const int32_t *head);

/* For a sound head. */
uint32_t tac_part_length(const int32_t *head, tac_likeness_part part);

/* Gives a part that many words, all 0. False if memory ran out. */
bool tac_words_make(tac_words *words, uint32_t count);

/* How many of its points were gone by the time of the later one; UINT32_MAX if that is all of them. */
uint32_t tac_points_gone_between(const tac_likeness *earlier, const tac_likeness *later);

/* For one that has none yet. False if memory ran out. */
bool tac_likeness_set_name(tac_likeness *likeness, const char *name);
