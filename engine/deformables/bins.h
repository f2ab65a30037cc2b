/* Points sorted into the cells of a grid, through a hash that keeps each row of cells together. */
#pragma once

#include "lanes/sets.h"
#include "state/world.h"

enum { TAC_BIN_BITS = 8 };

typedef struct tac_bins {
    uint32_t *first;  /* place in the order, for each bin and three more */
    uint32_t *bin_of; /* each point */
    uint32_t *order;  /* the points, by their bins */
    int32_t
        *places[3]; /* in that order, in cells with TAC_BIN_BITS fraction bits; lanes may read past the end */
    uint32_t mask;
    int64_t inverse_side;
} tac_bins;

tac_bins tac_carve_bins(uint32_t count, tac_carver *carver);

/* `points` has four numbers each. `side` is over 2^TAC_BIN_BITS of their unit. */
void tac_fill_bins(tac_bins *bins, const int32_t *points, uint32_t count, int32_t side);

static inline int32_t in_cells(const tac_bins *bins, int32_t coordinate)
{
    return (int32_t)(coordinate * bins->inverse_side >> 32);
}

/* Of the cell that is so many along y and z from a place's. Those before and after it along x are the bins
 * beside it. */
static inline uint32_t bin_near(const tac_bins *bins, const int32_t place[3], int y, int z)
{
    uint32_t row = (uint32_t)((place[1] >> TAC_BIN_BITS) + y) * 0x9E3779B1U +
                   (uint32_t)((place[2] >> TAC_BIN_BITS) + z) * 0x85EBCA77U;
    return ((uint32_t)(place[0] >> TAC_BIN_BITS) + (row >> 8)) & bins->mask;
}

/* The places in the order of three bins in a row. At either end of the table they wrap, and so come as two
 * runs. */
typedef struct tac_bin_runs {
    uint32_t begin[2], end[2];
} tac_bin_runs;

static inline tac_bin_runs runs_about(const tac_bins *bins, uint32_t bin)
{
    const uint32_t *first = bins->first;
    if (bin == 0)
        return (tac_bin_runs){{0, first[bins->mask]}, {first[2], first[bins->mask + 1]}};
    return (tac_bin_runs){{first[bin - 1], 0}, {first[bin + 2], bin == bins->mask ? first[1] : 0}};
}
