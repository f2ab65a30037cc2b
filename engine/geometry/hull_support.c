/* The vertex of a hull that is farthest along a direction. */
#include "geometry/geometry.h"
#include "geometry/sketch_heights.h"

/* Exact: the lengths are within 2^29.8 and 2^33. */
static inline int64_t height_of(const tac_hull_point *point, tac_vec3 direction)
{
    return point->x * direction.x + point->y * direction.y + point->z * direction.z;
}

static uint32_t scan(const tac_hull *hull, tac_vec3 direction)
{
    uint32_t best = 0;
    int64_t highest = height_of(&hull->points[0], direction);
    for (uint32_t i = 1; i < hull->vertex_count; i++) {
        int64_t height = height_of(&hull->points[i], direction);
        best = height > highest ? i : best;
        highest = most(highest, height);
    }
    return best;
}

static uint32_t pick_from_sketch(const tac_hull *hull, tac_vec3 direction)
{
    tac_heights depths;
    measure_sketch(&hull->sketch, negate(direction), &depths);
    uint32_t left = lowest_points(&hull->sketch, &depths);
    uint32_t best = first_bit(left);
    while ((left &= left - 1) != 0)
        if (height_of(&hull->points[first_bit(left)], direction) > height_of(&hull->points[best], direction))
            best = first_bit(left);
    return best;
}

/* The links are the edges of a surface that is exactly convex, which merged faces are not. So a vertex with
 * none higher beside it is the top, unless all beside it are level with it. */
static uint32_t climb(const tac_hull *hull, tac_vec3 direction, uint32_t start)
{
    uint32_t best = start;
    int64_t highest = height_of(&hull->points[start], direction), lowest = highest;
    for (uint32_t from = UINT32_MAX; from != best;) {
        from = best;
        for (uint32_t link = hull->first_link[from]; link < hull->first_link[from + 1]; link++) {
            int64_t height = height_of(&hull->points[hull->links[link]], direction);
            best = height > highest ? hull->links[link] : best;
            highest = most(highest, height);
            lowest = least(lowest, height);
        }
    }
    return lowest < highest ? best : scan(hull, direction);
}

uint32_t tac_hull_support(const tac_hull *hull, tac_vec3 direction, uint32_t start)
{
    if (hull->sketch.count > 0)
        return pick_from_sketch(hull, direction);
    return climb(hull, direction, start < hull->vertex_count ? start : 0);
}
