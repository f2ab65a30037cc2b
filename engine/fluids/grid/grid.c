#include "fluids/grid/grid.h"

#include "media/load.h"

tac_grid tac_grid_of(const tac_world *world, const tac_medium *medium, const tac_fluid_grid *settings)
{
    tac_vec3 size = {settings->spacing * settings->columns, settings->spacing * settings->rows,
                     settings->spacing * settings->layers};
    tac_vec3 low = add_scaled(medium->state.origin, size, -TAC_HALF);
    return (tac_grid){lattice_of(settings->layers > 1 ? 3 : 2, (int32_t)settings->columns,
                                 (int32_t)settings->rows, (int32_t)settings->layers),
                      low, add(low, size), settings->spacing, settings->spacing * world->state.tick_rate};
}

void tac_bound_grid(const tac_world *world, tac_medium *medium, const tac_fluid_grid *settings)
{
    const tac_grid grid = tac_grid_of(world, medium, settings);
    medium->state.low = grid.low;
    medium->state.high = grid.high;
}

tac_status tac_check_loaded_grid(const tac_world *world, const tac_medium *medium,
                                 const tac_fluid_grid *settings, tac_error *error)
{
    if (medium->state.cells != cells_in(settings))
        return tac_refuse_medium("cells", error);
    if (largest_part(medium->state.origin) > TAC_MAX_POSITION)
        return tac_refuse_medium("origin", error);
    const tac_grid grid = tac_grid_of(world, medium, settings);
    if (!is_zero(subtract(medium->state.low, grid.low)))
        return tac_refuse_medium("low", error);
    return is_zero(subtract(medium->state.high, grid.high)) ? TAC_OK : tac_refuse_medium("high", error);
}

/* The last cell whose middle is no farther along an axis, or one well outside the grid. */
static int32_t cell_before(const tac_grid *grid, tac_vec3 point, int axis)
{
    tac_fixed offset =
        within(part(point, axis) - part(grid->low, axis), 2 * TAC_LONGEST_GRID * grid->spacing);
    return (int32_t)((divide(offset, grid->spacing) + TAC_HALF) >> 32);
}

tac_block tac_block_between(const tac_grid *grid, tac_vec3 low, tac_vec3 high, int32_t ghosts)
{
    tac_block block = inner_block(&grid->lattice);
    for (int axis = 0; axis < grid->lattice.axes; axis++) {
        block.low[axis] = (int32_t)most(cell_before(grid, low, axis) + 1, 1 - ghosts);
        block.high[axis] = (int32_t)least(cell_before(grid, high, axis), block.high[axis] + ghosts);
    }
    return block;
}
