/* Shallow water on a staggered grid: a height in each cell, and a flow across each face between two. */
#pragma once

#include "lanes/sets.h"
#include "media/medium.h"

typedef struct tac_waves_state {
    tac_id medium;
    tac_fixed spacing, depth, damping, smoothing;
    tac_fixed density, drag_coefficient, linear_drag;
    tac_fixed swell, swell_period;
    tac_fixed swell_phase; /* in turns */
    tac_fixed level;       /* by how much bodies have raised the still surface */
    uint32_t columns, rows;
    uint64_t edges;
} tac_waves_state;

/* All but the last have a number for each cell of the padded grid. A flow is a velocity times
 * sqrt(depth / g), which makes it a height: in a wave that runs one way it equals the wave's. */
enum {
    TAC_WAVE_HEIGHTS,   /* over the origin, where a body is in the way as though it were water */
    TAC_WAVE_FLOWS_X,   /* into a cell from the one before it along x */
    TAC_WAVE_FLOWS_Z,   /* and along z */
    TAC_WAVE_DISPLACED, /* the part of a height that is bodies */
    TAC_WAVE_DEPTHS,    /* shares of the full depth, Q1.30; 0 on land and in the padding */
    TAC_WAVE_OUTFLOWS   /* across absorbing edges: those of low x, high x, low z and high z */
};

/* Heights and flows are Q7.24. */
enum { TAC_WAVE_BITS = 24, TAC_HIGHEST_WAVE = 32 << TAC_WAVE_BITS, TAC_MAX_WAVE_CELLS = 4096 };

#define TAC_MIN_WAVE_SPACING TAC_FRACTION(1, 100)
#define TAC_MAX_WAVE_SPACING TAC_WHOLE(100)
#define TAC_MIN_WAVE_DEPTH TAC_FRACTION(1, 100)
#define TAC_MAX_WAVE_DEPTH TAC_WHOLE(1000)
#define TAC_MAX_SMOOTHING TAC_FRACTION(1, 10)
#define TAC_MAX_SWELL TAC_WHOLE(10)
#define TAC_MIN_SWELL_PERIOD TAC_FRACTION(1, 10)
#define TAC_MAX_SWELL_PERIOD TAC_WHOLE(1000)

extern const tac_kind tac_waves_kind;
extern const tac_medium_rules tac_wave_rules;

/* A medium of waves, laid open. The medium's origin is the corner of the still surface with lowest x and z.
 */
typedef struct tac_pond {
    const tac_waves_state *state;
    tac_vec3 origin;
    uint32_t stride; /* from one row to the next. There is land past each row, and a row of it at each end. */
    int32_t *heights, *flows[2], *displaced, *depths, *outflows;
    tac_fixed gravity;
    tac_fixed wave_speed;     /* at the full depth */
    tac_fixed speed_per_flow; /* in 1/s */
} tac_pond;

tac_pond tac_pond_of(const tac_world *world, const tac_medium *medium, const tac_waves_state *state);

/* The length of an array. */
uint64_t tac_wave_array_length(const tac_waves_state *state, uint32_t number);

static inline uint32_t pond_stride(const tac_waves_state *state)
{
    return (state->columns / TAC_MOST_LANES + 1) * TAC_MOST_LANES;
}

static inline size_t pond_cell(const tac_pond *pond, uint32_t column, uint32_t row)
{
    return (size_t)(row + 1) * pond->stride + column;
}

/* The step from a cell to the next along x, for 0, or along z. */
static inline size_t pond_step(const tac_pond *pond, int way)
{
    return way == 0 ? 1 : pond->stride;
}

/* Of the still surface, in the world. */
static inline tac_vec3 pond_cell_middle(const tac_pond *pond, uint32_t column, uint32_t row)
{
    tac_fixed spacing = pond->state->spacing;
    return add(pond->origin, (tac_vec3){spacing * column + spacing / 2, 0, spacing * row + spacing / 2});
}

static inline int32_t wave_number(int64_t value)
{
    return (int32_t)within(value, TAC_HIGHEST_WAVE);
}

/* The flow that stands for a velocity. */
static inline int32_t wave_flow(const tac_pond *pond, tac_fixed velocity)
{
    return pond->speed_per_flow > 0
               ? wave_number(round_off(divide(velocity, pond->speed_per_flow), 32 - TAC_WAVE_BITS))
               : 0;
}

/* Sets the medium's `low` and `high`. `crest` is the greatest height. */
void tac_bound_waves(tac_medium *medium, const tac_waves_state *state, int32_t crest);
