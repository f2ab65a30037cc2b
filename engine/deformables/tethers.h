/* A tether keeps a point from going farther from a pin than the shortest way along the edges. So a long cloth
 * does not stretch under its own weight. After "Long Range Attachments", by Kim, Chentanez and Müller, 2012.
 */
#pragma once

#include "deformables/deformable.h"
#include "deformables/kernel.h"

enum { TAC_MOST_TETHERED_HOLDERS = 4 };

/* Each point has one to the nearest pin of each of the first few holders. */
bool tac_reserve_tethers(const tac_world *world, tac_medium *medium);
void tac_measure_tethers(const tac_medium *medium, tac_carver *carver);
void tac_find_tethers(const tac_world *world, tac_medium *medium, tac_carver scratch);

/* With the point after the last, which empty lanes name. */
static inline uint32_t point_blocks_of(const tac_medium *medium)
{
    return point_count_of(medium) / TAC_BLOCK_LANES + 1;
}

/* Those of one holder. Where a point has none, the inverse of its length is 0. */
typedef struct tac_tethers {
    int32_t first_pin;
    int32_t unused[TAC_BLOCK_LANES - 1];
    tac_block_row blocks[];
} tac_tethers;

static inline uint32_t numbers_in_tethers(const tac_medium *medium)
{
    return (point_blocks_of(medium) * TAC_TETHER_ROWS + 1) * TAC_BLOCK_LANES;
}

/* NULL past the last holder's. */
static inline tac_tethers *tethers_at(const tac_medium *medium, uint32_t index)
{
    const tac_buffer *all = &medium->arrays[TAC_DEFORMABLE_TETHERS];
    size_t first = (size_t)index * numbers_in_tethers(medium);
    return first < all->count ? (tac_tethers *)(all->items + first) : NULL;
}

static inline int32_t *tether_number(tac_tethers *tethers, uint32_t point, int row)
{
    return &tethers
                ->blocks[point / TAC_BLOCK_LANES * TAC_TETHER_ROWS + (uint32_t)row][point % TAC_BLOCK_LANES];
}
