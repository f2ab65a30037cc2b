/* Walks a height field: cell by cell under a small box, and otherwise down its pyramid. */
#include "geometry/height_field.h"

enum { FEW_CELLS = 36, STACK_SIZE = 3 * TAC_HEIGHT_LEVELS + 2, LEVEL_SHIFT = 16 };

/* Both ends count. */
typedef struct cell_span {
    uint32_t first, last;
} cell_span;

typedef struct field_walk {
    const tac_built *built;
    tac_probe probe;
    cell_span rows, columns;
    tac_triangle_visitor *visit;
    void *context;
} field_walk;

/* From the field's corner. A coordinate on a grid line touches the cells on both sides. */
static cell_span cells_between(tac_fixed low, tac_fixed high, tac_fixed spacing, uint32_t heights)
{
    return (cell_span){(uint32_t)least(most(low - 1, 0) / spacing, heights - 2),
                       (uint32_t)least(most(high, 0) / spacing, heights - 2)};
}

static tac_fixed offer(const field_walk *walk, const tac_triangle *triangle)
{
    const tac_vec3 *corners = triangle->corners;
    if (least(corners[0].y, least(corners[1].y, corners[2].y)) > walk->probe.high.y ||
        most(corners[0].y, most(corners[1].y, corners[2].y)) < walk->probe.low.y)
        return TAC_ONE;
    return walk->visit(walk->context, triangle);
}

/* A cell's diagonal runs from [row + 1][column] to [row][column + 1]. */
static tac_fixed offer_cell(const field_walk *walk, uint32_t row, uint32_t column)
{
    const tac_geometry_source *field = &walk->built->geometry.source;
    uint32_t material = cell_material(field, row, column);
    if (material == TAC_HOLE)
        return TAC_ONE;

    tac_vec3 centre = walk->built->geometry.centre;
    const tac_fixed *back = field->heights + (size_t)row * field->columns + column;
    const tac_fixed *front = back + field->columns;
    tac_fixed x = column * field->spacing_x - centre.x, z = row * field->spacing_z - centre.z;
    tac_vec3 back_left = {x, back[0] - centre.y, z};
    tac_vec3 back_right = {x + field->spacing_x, back[1] - centre.y, z};
    tac_vec3 front_left = {x, front[0] - centre.y, z + field->spacing_z};
    tac_vec3 front_right = {x + field->spacing_x, front[1] - centre.y, z + field->spacing_z};

    uint32_t index = 2 * (row * (field->columns - 1) + column);
    tac_fixed share = offer(walk, &(tac_triangle){{back_left, front_left, back_right}, index, material});
    if (share < 0)
        return share;
    return least(share,
                 offer(walk, &(tac_triangle){{front_right, back_right, front_left}, index + 1, material}));
}

static void walk_cells(const field_walk *walk)
{
    for (uint32_t row = walk->rows.first; row <= walk->rows.last; row++)
        for (uint32_t column = walk->columns.first; column <= walk->columns.last; column++)
            if (offer_cell(walk, row, column) < 0)
                return;
}

static int64_t time_to_block(const field_walk *walk, int level, uint32_t row, uint32_t column)
{
    tac_height_range range = block_range(walk->built, level, row, column);
    if (range.low > range.high)
        return TAC_NEVER;

    const tac_geometry *geometry = &walk->built->geometry;
    const tac_geometry_source *field = &geometry->source;
    tac_vec3 low = {(column << level) * field->spacing_x, 0, (row << level) * field->spacing_z};
    tac_vec3 high = {least((column + 1) << level, field->columns - 1) * field->spacing_x, 0,
                     least((row + 1) << level, field->rows - 1) * field->spacing_z};
    tac_grid_box box =
        grid_box(subtract(low, geometry->centre), subtract(high, geometry->centre), walk->built->grid.shift);
    box.side[0][1] = range.low;
    box.side[1][1] = range.high;
    return time_to_box(&walk->probe, &box);
}

/* The two blocks of a level from `first` on, less any that lie outside the cells of interest. */
static cell_span blocks_from(uint32_t first, cell_span cells, int level)
{
    return (cell_span){(uint32_t)most(first, cells.first >> level),
                       (uint32_t)least(first + 1, cells.last >> level)};
}

/* A stop holds a block's level and row, and then its column. */
static uint32_t push_blocks(const field_walk *walk, int level, uint32_t first_row, uint32_t first_column,
                            tac_stop *stack, uint32_t base)
{
    cell_span rows = blocks_from(first_row, walk->rows, level);
    cell_span columns = blocks_from(first_column, walk->columns, level);
    uint32_t count = base;
    for (uint32_t row = rows.first; row <= rows.last; row++)
        for (uint32_t column = columns.first; column <= columns.last; column++) {
            tac_stop stop = {time_to_block(walk, level, row, column), (uint32_t)level << LEVEL_SHIFT | row,
                             column};
            if (stop.time != TAC_NEVER)
                count = push_stop(stack, base, count, stop);
        }
    return count;
}

/* Starts at a level where two blocks a side cover the cells of interest. */
static void walk_pyramid(field_walk *walk)
{
    cell_span rows = walk->rows, columns = walk->columns;
    int top = bit_length((rows.last - rows.first) | (columns.last - columns.first));
    tac_stop stack[STACK_SIZE];
    uint32_t count = push_blocks(walk, top, rows.first >> top, columns.first >> top, stack, 0);
    while (count > 0) {
        tac_stop stop = stack[--count];
        if (stop.time > walk->probe.limit)
            continue;
        int level = (int)(stop.first >> LEVEL_SHIFT);
        uint32_t row = stop.first & ((1U << LEVEL_SHIFT) - 1);
        if (level > 0)
            count = push_blocks(walk, level - 1, 2 * row, 2 * stop.second, stack, count);
        else
            shorten_probe(&walk->probe, offer_cell(walk, row, stop.second));
    }
}

void tac_visit_height_field(const tac_built *built, const tac_box_sweep *sweep, tac_triangle_visitor *visit,
                            void *context)
{
    const tac_geometry *geometry = &built->geometry;
    field_walk walk = {.built = built, .visit = visit, .context = context};
    if (!bound_probe(&walk.probe, &built->grid, sweep))
        return;
    tac_vec3 low = add(walk.probe.low, geometry->centre), high = add(walk.probe.high, geometry->centre);
    walk.columns = cells_between(low.x, high.x, geometry->source.spacing_x, geometry->source.columns);
    walk.rows = cells_between(low.z, high.z, geometry->source.spacing_z, geometry->source.rows);

    uint32_t cells = (walk.rows.last - walk.rows.first + 1) * (walk.columns.last - walk.columns.first + 1);
    /* A box that travels less than its own size meets most of the cells in its bounds. */
    bool lingers = largest_part(sweep->travel) <= least(sweep->half_extents.x, sweep->half_extents.z);
    if (cells == 1 || (cells <= FEW_CELLS && lingers)) {
        walk_cells(&walk);
    } else {
        tac_aim_probe(&walk.probe, &built->grid, sweep);
        walk_pyramid(&walk);
    }
}
