/* A liquid's working memory through one tick. */
#pragma once

#include "fluids/grid/flow.h"
#include "fluids/inflows.h"
#include "fluids/liquid/liquid.h"

enum {
    TAC_WEIGHT_BITS = 14,    /* a point's whole weight; times the top flow and the most points, it fits */
    TAC_UNKNOWN = INT32_MIN, /* in place of a face's velocity */
    TAC_LONGEST_MOVE = 4 * TAC_CELL /* in a substep, so that a point cannot miss the band about a solid */
};

/* What the points near a face or a centre add up to. */
typedef struct tac_tally {
    int64_t momentum, weight;
} tac_tally;

typedef struct tac_tank {
    tac_flow flow;
    tac_points points;
    int32_t fall[3]; /* the velocity that gravity adds in a substep */
    int32_t time;    /* of a substep, in ticks */
    int32_t flip, correction;
    int32_t top_speed;

    tac_tally *tallies[3 + 1]; /* one for each axis, and then the centres' */
    int32_t *gathered[3];      /* the points' mean velocity, or unknown */
    int32_t *falling[3];       /* that with gravity, on open faces */
    int32_t *crowding;         /* points about each centre, over those of liquid at rest */
    int32_t *fill;             /* the same, of the room that solids leave */
    int32_t *excess;
    int32_t *shifts[3], *spare;
    int32_t *starts[3]; /* of the points' last move */
} tac_tank;

/* Gives each unknown face the mean of its known neighbours. */
typedef struct tac_extension {
    const tac_lattice *lattice;
    const int32_t *from;
    int32_t *to;
    const int32_t *only;     /* may be NULL; where it is 0, a face counts as unknown */
    const int32_t *fallback; /* may be NULL; for faces that are still unknown */
    bool is_last;            /* those become 0, and then all get `added` */
    int32_t added;
} tac_extension;

/* Raises `fill` in the narrow gaps beside moving bodies. */
void tac_flood_gaps(tac_tank *tank);

/* Moves the points that have come into obstacles out again. */
void tac_collide_points(tac_tank *tank);

void tac_drop_buried_points(tac_tank *tank);

/* After substep `index`. */
void tac_pour(tac_tank *tank, const tac_inflow_state *state, uint32_t index);

/* In the solids of the cell that a place is in. It is 0 far from any, and TAC_DEPTH_BAND at a surface. */
static inline int32_t depth_near(const tac_flow *flow, const int32_t place[3])
{
    const int32_t at[3] = {place[0] >> TAC_FLOW_BITS, place[1] >> TAC_FLOW_BITS, place[2] >> TAC_FLOW_BITS};
    int32_t cell = cell_index(&flow->grid.lattice, at);
    return (int32_t)most(flow->still_depth[cell], flow->moving_depth[cell]);
}

/* The last place that a point may have on an axis. */
static inline int32_t last_place(const tac_lattice *lattice, int axis)
{
    return (lattice->cells[axis] + 1) * TAC_CELL - TAC_POINT_RADIUS;
}

enum { TAC_FIRST_PLACE = TAC_CELL + TAC_POINT_RADIUS };
