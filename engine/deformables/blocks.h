/* Constraints in blocks of eight, coloured so that no two of a colour share a point. The colours follow from
 * the order of the constraints alone, so lanes and threads change nothing. */
#pragma once

#include "lanes/sets.h"
#include "state/world.h"

enum { TAC_BLOCK_LANES = TAC_MOST_LANES, TAC_POINT_COLOURS = 256 };

/* One number of each constraint of a block. A block's first rows name its points, by their offsets in bytes.
 */
typedef int32_t tac_block_row[TAC_BLOCK_LANES];

enum { TAC_POINT_BYTES = 4 * sizeof(int32_t) };

static inline uint32_t point_named(const tac_block_row row, size_t lane)
{
    return (uint32_t)row[lane] / TAC_POINT_BYTES;
}

typedef struct tac_block_set {
    uint32_t colour_count, rows;
    uint32_t first_block[TAC_POINT_COLOURS +
                         6]; /* of each colour, and one past the last; the rest aligns the rows */
    tac_block_row numbers[];
} tac_block_set;

/* The colours that a point has been given. */
typedef struct tac_palette {
    uint64_t words[TAC_POINT_COLOURS / 64];
} tac_palette;

typedef struct tac_block_order {
    const uint32_t *items; /* `corners` points each */
    uint32_t count, corners, rows;
    uint32_t point_count;  /* an empty lane names the point after the last, and has all else 0 */
    tac_palette *palettes; /* working memory for each point */
    uint8_t *colours;      /* and for each item */
} tac_block_order;

/* The most numbers that a set of so many constraints takes. */
uint64_t tac_most_block_numbers(uint64_t count, uint32_t rows);

/* Fills the rows of points, and clears the others. Leaves out a constraint for which no colour is left, and
 * then returns one of its points. Otherwise TAC_NONE. */
uint32_t tac_fill_blocks(const tac_block_order *order, tac_block_set *set);

static inline uint32_t block_count_of(const tac_block_set *set)
{
    return set->first_block[set->colour_count];
}

static inline uint32_t numbers_in(const tac_block_set *set)
{
    return (uint32_t)(sizeof *set / sizeof(int32_t)) + block_count_of(set) * set->rows * TAC_BLOCK_LANES;
}

/* What a pass over blocks is given. Each point is four numbers, of which the last is the complement of its
 * index if a firm pin holds it, and otherwise 0. So two points differ in that number if either is held. */
typedef struct tac_block_job {
    const tac_block_row *blocks;
    int32_t *points;
    const int32_t *before; /* the points at the start of the substep */
    /* Q1.30: the share of a link's error that each of its points takes up, and that one does if the other is
     * held. */
    int32_t gains[2];
    bool limits_strain; /* however soft, a link grows no longer than twice its length */

    /* Of self-collision. */
    int32_t apart, inverse_apart; /* Q7.24 m, and Q11.20 per m */
    int32_t friction;             /* Q7.24 */
} tac_block_job;

/* Colour by colour. */
void tac_run_blocks(const tac_world *world, const tac_block_set *set, tac_task *pass, tac_block_job job);
