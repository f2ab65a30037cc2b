#include <tactus/internal/reach.h>

#include <math.h>

#include <tactus/convert.h>

double tac_magnitude(tac_vec3 vector)
{
    double x = tac_to_double(vector.x), y = tac_to_double(vector.y), z = tac_to_double(vector.z);
    return sqrt(x * x + y * y + z * z);
}

static double extent_of_height_field(const tac_shape *shape)
{
    double height = 0;
    for (size_t i = 0; i < (size_t)shape->rows * shape->columns; i++)
        height = fmax(height, fabs(tac_to_double(shape->heights[i])));
    return hypot(height, hypot(tac_to_double(shape->spacing[0]) * (shape->columns - 1),
                               tac_to_double(shape->spacing[1]) * (shape->rows - 1)));
}

static double extent_of(const tac_shape *shape)
{
    double furthest = 0;
    switch (shape->type) {
    case TAC_SPHERE:
        return tac_to_double(shape->radius);
    case TAC_CAPSULE:
        return tac_to_double(shape->radius + shape->half_height);
    case TAC_CYLINDER:
        return tac_magnitude((tac_vec3){shape->radius, shape->half_height, 0});
    case TAC_BOX:
        return tac_magnitude(shape->half_extents);
    case TAC_HEIGHT_FIELD:
        return extent_of_height_field(shape);
    case TAC_HULL:
    case TAC_MESH:
        for (uint32_t i = 0; i < shape->point_count; i++)
            furthest = fmax(furthest, tac_magnitude(shape->points[i]));
        return furthest;
    case TAC_PLANE:
    case TAC_GEOMETRY:
        break;
    }
    return INFINITY;
}

double tac_shape_reach(const tac_shape *shape)
{
    return tac_magnitude(shape->position) + extent_of(shape);
}
