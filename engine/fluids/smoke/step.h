/* What a step of smoke gives its passes. */
#pragma once

#include "fluids/grid/flow.h"

/* On one array of faces or centres. */
typedef struct tac_smoke_job {
    const tac_flow *flow;
    int face;
    const int32_t *from;
    int32_t *to;
    int32_t gain; /* the share of smoke that stays, of a difference that spreads, or the lift of smoke */
    int32_t time; /* of a substep, in ticks */
    int32_t *traced, *low, *high;
} tac_smoke_job;

/* Sets the ghosts of an array, and the faces of walls and inlets. `outside` is the value of what comes in. */
void tac_fill_sides(const tac_flow *flow, int32_t *numbers, int face, int32_t outside);
