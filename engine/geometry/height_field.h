/* A height field's cells, and the blocks of them whose lowest and highest heights are kept. */
#pragma once

#include "geometry/probe.h"

/* How many blocks of a level lie along a side of this many heights. Level 0 is the cells. */
static inline uint32_t blocks_along(uint32_t heights, int level)
{
    return ((heights - 2) >> level) + 1;
}

static inline uint32_t cell_material(const tac_geometry_source *field, uint32_t row, uint32_t column)
{
    return field->materials ? field->materials[(size_t)row * (field->columns - 1) + column] : 0;
}

/* On the grid. A hole has its low above its high, as does a block of nothing but holes. */
static inline tac_height_range block_range(const tac_built *built, int level, uint32_t row, uint32_t column)
{
    const tac_geometry_source *field = &built->geometry.source;
    if (level > 0)
        return built->levels[level][(size_t)row * blocks_along(field->columns, level) + column];
    if (cell_material(field, row, column) == TAC_HOLE)
        return (tac_height_range){INT32_MAX, INT32_MIN};
    const tac_fixed *back = field->heights + (size_t)row * field->columns + column;
    const tac_fixed *front = back + field->columns;
    tac_fixed low = least(least(back[0], back[1]), least(front[0], front[1])) - built->geometry.centre.y;
    tac_fixed high = most(most(back[0], back[1]), most(front[0], front[1])) - built->geometry.centre.y;
    return (tac_height_range){(int32_t)(low >> built->grid.shift), (int32_t)(high >> built->grid.shift)};
}
