/* Points of liquid in a tank. They carry its velocity, and a grid finds its pressure. */
#pragma once

#include "commands/rules.h"
#include "fluids/grid/grid.h"

typedef struct tac_liquid_state {
    tac_id medium;
    tac_fluid_grid grid;
    tac_fixed flip, drift_correction;
    uint32_t count;
    uint32_t gone; /* the points of the fill, if some were in solids and the others have been listed anew */
    uint64_t is_fresh; /* it has not yet taken a tick */
} tac_liquid_state;

/* Three arrays of places and three of velocities, with room for all its points in whole lanes. In 2D those of
 * z are empty. */
enum { TAC_LIQUID_PLACES = 0, TAC_LIQUID_VELOCITIES = 3, TAC_LIQUID_ARRAYS = 6 };

/* At rest a cell has two points along each axis. */
enum { TAC_POINT_GAP = TAC_CELL / 2, TAC_POINT_RADIUS = TAC_POINT_GAP / 2 };

typedef struct tac_points {
    int32_t *places[3], *velocity[3];
    uint32_t count, room;
    int axes;
} tac_points;

extern const tac_kind tac_liquid_kind;
extern const tac_medium_rules tac_liquid_rules;
extern const tac_op_rules tac_spawn_liquid_rules;

tac_points tac_points_of(const tac_world *world, const tac_medium *medium);

/* Needs room. It is put up to its radius off its place, since rows of points would part into stripes. */
void tac_add_point(tac_points *points, const int32_t place[3], const int32_t velocity[3]);

static inline void place_of_point(const tac_points *points, uint32_t index, int32_t place[3])
{
    for (int axis = 0; axis < 3; axis++)
        place[axis] = axis < points->axes ? points->places[axis][index] : 0;
}

void tac_measure_liquid(const tac_world *world, const tac_medium *medium, tac_carver *carver);
bool tac_step_liquid(tac_world *world, tac_medium *medium, tac_carver scratch);
