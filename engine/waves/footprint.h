/* The patch of a pond through which a body and the water act on each other. It is a smooth weight over the
 * cells under the body, so a body may be far smaller than a cell, and feels no jolt as it crosses one. */
#pragma once

#include "waves/waves.h"

typedef struct tac_footprint {
    const tac_pond *pond;
    tac_vec3 middle;
    tac_vec3 across[2];         /* level; each takes an offset from the middle to between -1 and 1 */
    uint32_t first[2], last[2]; /* columns and rows */
} tac_footprint;

/* False if the body is beside the pond, under it, or wholly above `surface`, a height in the world. */
bool tac_find_footprint(const tac_world *world, const tac_pond *pond, const tac_body *body, tac_fixed surface,
                        tac_footprint *found);

enum { TAC_WEIGHT_BITS = 12 };

/* Gets each cell of water that has a weight. That is at most 1, and so is its sum over any grid 2^24. */
typedef void tac_cell_visitor(void *context, size_t cell, int64_t weight);

void tac_visit_footprint(const tac_footprint *print, tac_cell_visitor *visit, void *context);

/* Means over a footprint. */
typedef struct tac_water_sample {
    int64_t weight; /* the sum; the rest is 0 if it is */
    tac_fixed height, depth;
    tac_vec3 slope; /* along x and z */
    tac_vec3 velocity;
} tac_water_sample;

tac_water_sample tac_sample_water(const tac_footprint *print);

/* Whether a shape pushes water aside. */
bool tac_displaces(const tac_body *body, const tac_collider *shape);
