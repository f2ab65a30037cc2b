/* The staggered grid that smoke and liquid share: its settings, and where its cells are in the world. */
#pragma once

#include <tactus/fluid.h>

#include "fluids/grid/lattice.h"
#include "media/medium.h"

#define TAC_FINEST_GRID TAC_FRACTION(1, 1000)
#define TAC_COARSEST_GRID TAC_WHOLE(10)
#define TAC_DENSEST_FLUID TAC_WHOLE(100000)

/* clang-format off */

/* Numbers 2 to 7 of a kind whose struct has a tac_fluid_grid named `grid`. */
#define GRID_COLUMNS(record)                                                    \
    COLUMN(record, 2, grid.columns, UINT32, 2, TAC_LONGEST_GRID),               \
    COLUMN(record, 3, grid.rows, UINT32, 2, TAC_LONGEST_GRID),                  \
    COLUMN(record, 4, grid.layers, UINT32, 1, TAC_LONGEST_GRID),                \
    COLUMN(record, 5, grid.max_substeps, UINT32, 1, TAC_MOST_GRID_SUBSTEPS),    \
    COLUMN(record, 6, grid.spacing, FIXED, TAC_FINEST_GRID, TAC_COARSEST_GRID), \
    COLUMN(record, 7, grid.density, FIXED, 0, TAC_DENSEST_FLUID)

/* clang-format on */

typedef struct tac_grid {
    tac_lattice lattice;
    tac_vec3 low, high;
    tac_fixed spacing;
    tac_fixed pace; /* a cell a tick, in m/s */
} tac_grid;

static inline uint64_t cells_in(const tac_fluid_grid *settings)
{
    return (uint64_t)settings->columns * settings->rows * settings->layers;
}

tac_grid tac_grid_of(const tac_world *world, const tac_medium *medium, const tac_fluid_grid *settings);

/* For a medium that is being built. */
void tac_bound_grid(const tac_world *world, tac_medium *medium, const tac_fluid_grid *settings);

/* For one that has been loaded. */
tac_status tac_check_loaded_grid(const tac_world *world, const tac_medium *medium,
                                 const tac_fluid_grid *settings, tac_error *error);

/* The cells whose middles are in a box of the world. It may reach `ghosts` cells past the sides. */
tac_block tac_block_between(const tac_grid *grid, tac_vec3 low, tac_vec3 high, int32_t ghosts);

/* From m/s, held to the top flow. */
static inline int32_t flow_of(const tac_grid *grid, tac_fixed speed)
{
    return (int32_t)within(round_off(divide(speed, grid->pace), 32 - TAC_FLOW_BITS), TAC_TOP_FLOW);
}

/* In 2D, every place is in the middle of the layer. */
static inline tac_vec3 point_of_place(const tac_grid *grid, const int32_t place[3])
{
    tac_vec3 cells = widened_vector(place, TAC_FLOW_BITS);
    cells = subtract(cells, all_axes(TAC_ONE));
    cells.z = grid->lattice.axes == 3 ? cells.z : TAC_HALF;
    return add_scaled(grid->low, cells, grid->spacing);
}

/* The middle of a cell's face on an axis, or of the cell for TAC_CENTRES. */
static inline tac_vec3 point_of_cell(const tac_grid *grid, const int32_t at[3], int face)
{
    int32_t place[3];
    for (int axis = 0; axis < 3; axis++)
        place[axis] = at[axis] * TAC_CELL + (axis == face ? 0 : TAC_CELL / 2);
    return point_of_place(grid, place);
}

/* From Q32.32, for a factor under 128. */
static inline int32_t gain_of(tac_fixed factor)
{
    return (int32_t)round_off(factor, 32 - TAC_GAIN_BITS);
}
