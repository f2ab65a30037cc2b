/* Water as a field of heights. docs/waves.md says how it behaves. */
#pragma once

#include <tactus/medium.h>

typedef enum tac_wave_edges { TAC_EDGES_REFLECT = 0, TAC_EDGES_ABSORB = 1 } tac_wave_edges;

typedef struct tac_spawn_waves {
    tac_medium_head head; /* its position is the middle of the still surface */
    tac_fixed size[2];    /* along x and z */
    tac_fixed spacing, depth;
    tac_wave_edges edges;
    tac_fixed damping, smoothing;
    tac_fixed density, drag_coefficient, linear_drag;
    tac_fixed swell, swell_period; /* the amplitude of waves that come in across the edge of lowest x */
} tac_spawn_waves;
