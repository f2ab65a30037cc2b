#include "collision/triangles/cloud.h"

#include "math/narrow.h"

/* In steps of a sketch: far past any height, and small enough to multiply. */
#define FARTHEST (INT64_C(1) << 30)

static void sketch_box(tac_sketch *sketch, tac_vec3 core)
{
    begin_sketch(sketch, rough_length(core));
    for (int axis = 0; axis < 3; axis++) {
        tac_shorts is_low = ((tac_shorts){0, 1, 2, 3, 4, 5, 6, 7} & eight_of((int16_t)(1 << axis))) == 0;
        sketch->parts[0][axis] = eight_of(sketched(sketch, part(core, axis))) ^ is_low;
    }
    sketch->count = 8;
}

void tac_begin_cloud(tac_cloud *cloud, const tac_solid *solid, const tac_axes *axes)
{
    cloud->solid = solid;
    cloud->axes = axes;
    cloud->posed = 0;
    cloud->sketch = NULL;
    if (solid->type == TAC_BOX) {
        sketch_box(&cloud->of_box, solid->core);
        cloud->sketch = &cloud->of_box;
    } else if (solid->type == TAC_HULL && solid->geometry->hull.sketch.count > 0) {
        cloud->sketch = &solid->geometry->hull.sketch;
    }
}

tac_vec3 tac_cloud_point(tac_cloud *cloud, uint32_t index)
{
    if (cloud->posed >> index & 1)
        return cloud->points[index];
    cloud->posed |= 1U << index;
    tac_vec3 core = cloud->solid->core;
    tac_vec3 at = cloud->solid->type == TAC_HULL
                      ? cloud->solid->geometry->hull.vertices[index].position
                      : (tac_vec3){index & 1 ? core.x : -core.x, index & 2 ? core.y : -core.y,
                                   index & 4 ? core.z : -core.z};
    return cloud->points[index] = out_of_frame(cloud->axes, at);
}

void tac_measure_cloud(const tac_cloud *cloud, tac_vec3 direction, tac_heights *heights)
{
    /* 32 fraction bits times 28. */
    const tac_vec3 *axis = cloud->axes->axis;
    direction = shortened(direction, 4);
    tac_vec3 own = {exact_dot(axis[0], direction), exact_dot(axis[1], direction),
                    exact_dot(axis[2], direction)};
    measure_sketch(cloud->sketch, shortened(own, 28), heights);
}

tac_vec3 tac_lowest_of_cloud(tac_cloud *cloud, const tac_heights *heights, tac_vec3 normal)
{
    uint32_t left = lowest_points(cloud->sketch, heights);
    tac_vec3 lowest = tac_cloud_point(cloud, first_bit(left));
    while ((left &= left - 1) != 0) {
        tac_vec3 other = tac_cloud_point(cloud, first_bit(left));
        if (dot(subtract(other, lowest), normal) < 0)
            lowest = other;
    }
    return lowest;
}

/* Seen along an edge, the triangle and its margin lie below `level` in height and below `edge` in their run
 * outwards. A line through that corner clears the solid if it passes under every vertex. */
static bool clears_corner(const tac_sketch *sketch, const tac_heights *heights, int64_t level,
                          const tac_heights *runs, int64_t edge)
{
    uint32_t low = points_under(sketch, heights, level), over = points_under(sketch, runs, edge);
    if (low & over)
        return false;
    int64_t steepest_drop = 0, steepest_run = 1;
    for (; low != 0; low &= low - 1) {
        int64_t drop = level - sketched_height(heights, first_bit(low));
        int64_t run = sketched_height(runs, first_bit(low)) - edge;
        if (drop * steepest_run > steepest_drop * run) {
            steepest_drop = drop;
            steepest_run = run;
        }
    }
    bool clear = true;
    for (; over != 0; over &= over - 1)
        clear &= (sketched_height(heights, first_bit(over)) - level) * steepest_run >=
                 (edge - sketched_height(runs, first_bit(over))) * steepest_drop;
    return clear;
}

bool tac_cloud_clears_triangle(const tac_cloud *cloud, const tac_heights *heights, const tac_vec3 corners[3],
                               uint32_t edges, tac_vec3 normal, tac_fixed near, tac_vec3 travel)
{
    const tac_sketch *sketch = cloud->sketch;
    int64_t level = steps_over(sketch, dot(normal, corners[0]) + near + most(-dot(normal, travel), 0));
    for (; edges != 0; edges &= edges - 1) {
        /* From a third to all of unit length, which saves a root. */
        uint32_t i = first_bit(edges);
        tac_vec3 outward = cross(subtract(corners[(i + 1) % 3], corners[i]), normal);
        int excess = 32 - __builtin_clzll((uint64_t)rough_length(outward) | 1);
        outward = excess > 0 ? shortened(outward, excess) : exact_scale(outward, INT64_C(1) << -excess);
        if (dot(outward, subtract(corners[(i + 2) % 3], corners[i])) > 0)
            outward = negate(outward);
        tac_fixed margin = mul(near, rough_length(outward)) + most(-dot(outward, travel), 0);
        tac_heights runs;
        tac_measure_cloud(cloud, outward, &runs);
        if (clears_corner(sketch, heights, within(level, FARTHEST), &runs,
                          within(steps_over(sketch, dot(outward, corners[i]) + margin), FARTHEST)))
            return true;
    }
    return false;
}
