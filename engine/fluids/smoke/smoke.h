/* Air on a grid, and the smoke that it carries. */
#pragma once

#include "commands/rules.h"
#include "fluids/grid/grid.h"

#define TAC_MAX_BUOYANCY TAC_WHOLE(100)
#define TAC_MAX_FADING TAC_WHOLE(1000)
#define TAC_MAX_VISCOSITY TAC_WHOLE(1000)

typedef struct tac_smoke_state {
    tac_id medium;
    tac_fluid_grid grid;
    tac_vec3 wind;
    tac_fixed buoyancy, fading, viscosity;
    uint64_t has_wind;
    uint32_t sides[6]; /* low and high, of each axis */
} tac_smoke_state;

/* Its arrays follow the three of velocity, and lie as its lattice says. Swell is the outflow from each cell
 * that a blast has left. */
enum { TAC_SMOKE_DENSITY = TAC_CENTRES, TAC_SMOKE_SWELL, TAC_SMOKE_ARRAYS };

extern const tac_kind tac_smoke_kind;
extern const tac_medium_rules tac_smoke_rules;
extern const tac_op_rules tac_spawn_smoke_rules;

/* In the grid's units. */
void tac_smoke_wind(const tac_world *world, const tac_medium *medium, int32_t wind[3]);

void tac_measure_smoke(const tac_world *world, const tac_medium *medium, tac_carver *carver);
bool tac_step_smoke(tac_world *world, tac_medium *medium, tac_carver scratch);
