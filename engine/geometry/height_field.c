/* Builds a height field's pyramid of height ranges. Its triangles are made as they are visited. */
#include "geometry/height_field.h"

#include <tactus/internal/errors.h>

static void bound_field(tac_built *built)
{
    const tac_geometry_source *field = &built->geometry.source;
    tac_fixed low = TAC_HUGE, high = -TAC_HUGE;
    for (uint32_t i = 0; i < field->rows * field->columns; i++) {
        low = least(low, field->heights[i]);
        high = most(high, field->heights[i]);
    }
    tac_set_bounds(
        built, (tac_vec3){0, low, 0},
        (tac_vec3){field->spacing_x * (field->columns - 1), high, field->spacing_z * (field->rows - 1)});
}

static size_t blocks_in(const tac_geometry_source *field, int level)
{
    return (size_t)blocks_along(field->rows, level) * blocks_along(field->columns, level);
}

static void fill_level(tac_built *built, int level, tac_height_range *ranges)
{
    const tac_geometry_source *field = &built->geometry.source;
    for (size_t i = 0; i < blocks_in(field, level); i++)
        ranges[i] = (tac_height_range){INT32_MAX, INT32_MIN};

    uint32_t rows = blocks_along(field->rows, level - 1), columns = blocks_along(field->columns, level - 1);
    for (uint32_t row = 0; row < rows; row++) {
        tac_height_range *parents = ranges + (size_t)(row / 2) * blocks_along(field->columns, level);
        for (uint32_t column = 0; column < columns; column++) {
            tac_height_range child = block_range(built, level - 1, row, column);
            tac_height_range *parent = &parents[column / 2];
            parent->low = (int32_t)least(parent->low, child.low);
            parent->high = (int32_t)most(parent->high, child.high);
        }
    }
    built->levels[level] = ranges;
}

tac_status tac_build_height_field(tac_built *built, tac_error *error)
{
    const tac_geometry_source *field = &built->geometry.source;
    if (field->materials && built->geometry.material_count == 0)
        return tac_fail(error, TAC_ERROR_INVALID, "heights",
                        "leaves no surface: every cell is a hole; fill one, or leave the shape out");
    bound_field(built);

    size_t count = 0;
    for (int level = 1; level < TAC_HEIGHT_LEVELS; level++)
        count += blocks_in(field, level);
    tac_height_range *ranges = tac_allocate_derived(built, count * sizeof *ranges);
    if (!ranges)
        return tac_out_of_memory(error);
    for (int level = 1; level < TAC_HEIGHT_LEVELS; level++) {
        fill_level(built, level, ranges);
        ranges += blocks_in(field, level);
    }
    return TAC_OK;
}
