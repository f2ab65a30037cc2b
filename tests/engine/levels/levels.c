#include "engine/levels/levels.h"

#include <stdlib.h>

static void *zeroed(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    assert_that(memory);
    return until_test_ends(memory, free);
}

tac_shape cylinder(real radius, real half_height)
{
    tac_shape shape = tac_shape_default(TAC_CYLINDER);
    shape.radius = fixed_of(radius);
    shape.half_height = fixed_of(half_height);
    return shape;
}

tac_shape rock(uint32_t points, real radius)
{
    tac_vec3 *cloud = zeroed(points, sizeof *cloud);
    for (uint32_t i = 0; i < points; i++)
        cloud[i] = vec3_of(times(random_direction(), radius));
    tac_shape shape = tac_shape_default(TAC_HULL);
    shape.points = cloud;
    shape.point_count = points;
    return shape;
}

tac_shape flat_mesh(uint32_t cells, real cell_size)
{
    uint32_t row = cells + 1;
    tac_vec3 *points = zeroed((size_t)row * row, sizeof *points);
    uint32_t(*triangles)[6] = zeroed((size_t)cells * cells, sizeof *triangles);
    for (uint32_t z = 0; z < row; z++)
        for (uint32_t x = 0; x < row; x++) {
            uint32_t at = z * row + x;
            points[at] = vec3_of(times(V(x - cells / 2.0L, 0, z - cells / 2.0L), cell_size));
            const uint32_t cell[6] = {at, at + row, at + 1, at + 1, at + row, at + row + 1};
            if (x < cells && z < cells)
                memcpy(triangles[z * cells + x], cell, sizeof cell);
        }
    tac_shape shape = tac_shape_default(TAC_MESH);
    shape.points = points;
    shape.point_count = row * row;
    shape.triangles = triangles[0];
    shape.triangle_count = 2 * cells * cells;
    return shape;
}

tac_shape room_mesh(real side)
{
    static const uint32_t walls[] = {0, 2, 6, 0, 6, 4, 1, 7, 3, 1, 5, 7, 0, 5, 1, 0, 4, 5,
                                     2, 3, 7, 2, 7, 6, 0, 1, 3, 0, 3, 2, 4, 7, 5, 4, 6, 7};
    tac_shape shape = tac_shape_default(TAC_MESH);
    shape.points = cube_hull(side).points;
    shape.point_count = 8;
    shape.triangles = walls;
    shape.triangle_count = COUNT(walls) / 3;
    return shape;
}

tac_shape land(uint32_t cells, real cell_size, real (*height)(real x, real z))
{
    uint32_t row = cells + 1;
    tac_fixed *heights = zeroed((size_t)row * row, sizeof *heights);
    for (uint32_t z = 0; z < row; z++)
        for (uint32_t x = 0; x < row; x++)
            heights[z * row + x] = fixed_of(height(x * cell_size, z * cell_size));
    tac_shape shape = tac_shape_default(TAC_HEIGHT_FIELD);
    shape.heights = heights;
    shape.rows = shape.columns = row;
    shape.spacing[0] = shape.spacing[1] = fixed_of(cell_size);
    return shape;
}
