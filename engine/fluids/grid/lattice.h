/* How a grid lies in flat arrays, and the formats of its numbers. Lengths are in cells and times in ticks.
 *
 * Cells count from 1 on each axis, with one ghost before them and two after. Cell i spans i to i + 1, and a
 * face has the index of the cell after it. */
#pragma once

#include "base/scratch.h"
#include "lanes/sets.h"

enum {
    TAC_FLOW_BITS = 20,  /* of places and speeds */
    TAC_SHARE_BITS = 12, /* of depths, and shares of a face or a cell */
    TAC_GAIN_BITS = 24,  /* of factors, and of smoke */
    TAC_CELL = 1 << TAC_FLOW_BITS,
    TAC_ALL = 1 << TAC_SHARE_BITS,
    TAC_UNIT_GAIN = 1 << TAC_GAIN_BITS,

    TAC_LONGEST_GRID = 1024,      /* so that a place fits 31 bits */
    TAC_TOP_FLOW = 64 * TAC_CELL, /* on each axis, so that the sum over a cell's faces fits */
    TAC_MOST_GRID_SUBSTEPS = 16,
    TAC_CENTRES = 3 /* in place of an axis: an array of cells, and not of faces */
};

typedef struct tac_lattice {
    int axes; /* 2 or 3 */
    int32_t cells[3];
    int32_t stride[3]; /* a row is whole lanes; z has 0 in 2D */
    uint32_t lines;    /* rows in a layer */
    uint32_t rows, count;
} tac_lattice;

/* Of cells, with both ends. */
typedef struct tac_block {
    int32_t low[3], high[3];
} tac_block;

/* NOLINTBEGIN(bugprone-macro-parentheses): `at` is being declared */
#define TAC_EACH_CELL(at, block)                                                    \
    for (int32_t at[3] = {0, 0, (block).low[2]}; at[2] <= (block).high[2]; at[2]++) \
        for (at[1] = (block).low[1]; at[1] <= (block).high[1]; at[1]++)             \
            for (at[0] = (block).low[0]; at[0] <= (block).high[0]; at[0]++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline uint32_t in_whole_lanes(uint32_t count)
{
    return (count + TAC_MOST_LANES - 1) / TAC_MOST_LANES * TAC_MOST_LANES;
}

static inline tac_lattice lattice_of(int axes, int32_t columns, int32_t rows, int32_t layers)
{
    int32_t width = (int32_t)in_whole_lanes((uint32_t)columns + 3);
    int32_t lines = rows + 3;
    int32_t all_rows = axes == 3 ? lines * (layers + 3) : lines;
    return (tac_lattice){axes,
                         {columns, rows, layers},
                         {1, width, axes == 3 ? width * lines : 0},
                         (uint32_t)lines,
                         (uint32_t)all_rows,
                         (uint32_t)(all_rows * width)};
}

static inline int32_t cell_index(const tac_lattice *lattice, const int32_t at[3])
{
    return at[0] + at[1] * lattice->stride[1] + at[2] * lattice->stride[2];
}

static inline tac_block inner_block(const tac_lattice *lattice)
{
    return (tac_block){{1, 1, 1}, {lattice->cells[0], lattice->cells[1], lattice->cells[2]}};
}

/* It has margins, so that a pass may read the neighbours of every index. */
static inline int32_t *carve_cells(tac_carver *carver, const tac_lattice *lattice)
{
    uint32_t margin = (uint32_t)lattice->stride[lattice->axes - 1] + TAC_MOST_LANES;
    int32_t *numbers = carve(carver, lattice->count + 2 * (uint64_t)margin, sizeof *numbers);
    return numbers ? numbers + margin : NULL;
}
