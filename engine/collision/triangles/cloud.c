#include "collision/triangles/cloud.h"

/* A length with 24 fraction bits times a direction with 30 fits for lengths under 512 m. */
enum { TO_LENGTH = 8, TO_DIRECTION = 2, DIRECTION_BITS = 30 };

/* More than any shape of a dynamic body spans. */
#define LARGEST TAC_WHOLE(256)

/* Distances are cut to 120 m, so that two multiply. Only a solid that is far away feels the cut. */
#define FARTHEST (INT64_C(120) << 24)

static int64_t along(const int64_t point[3], tac_vec3 direction)
{
    return (point[0] * direction.x + point[1] * direction.y + point[2] * direction.z) >> DIRECTION_BITS;
}

static tac_vec3 shortened(tac_vec3 a, int bits)
{
    return (tac_vec3){a.x >> bits, a.y >> bits, a.z >> bits};
}

void tac_pose_cloud(tac_cloud *cloud, const tac_solid *solid, const tac_axes *axes)
{
    const tac_hull *hull = solid->type == TAC_HULL ? &solid->geometry->hull : NULL;
    cloud->count = solid->type == TAC_BOX ? 8 : 0;
    if (hull && hull->vertex_count <= TAC_CLOUD_POINTS)
        cloud->count = hull->vertex_count;
    if (rough_length(solid->core) > LARGEST)
        cloud->count = 0;

    tac_vec3 rows[3];
    for (int k = 0; k < 3; k++)
        rows[k] = shortened(
            (tac_vec3){part(axes->axis[0], k), part(axes->axis[1], k), part(axes->axis[2], k)}, TO_DIRECTION);
    for (uint32_t i = 0; i < cloud->count; i++) {
        tac_vec3 core = solid->core;
        tac_vec3 at =
            hull ? hull->vertices[i].position
                 : (tac_vec3){i & 1 ? core.x : -core.x, i & 2 ? core.y : -core.y, i & 4 ? core.z : -core.z};
        const int64_t local[3] = {at.x >> TO_LENGTH, at.y >> TO_LENGTH, at.z >> TO_LENGTH};
        for (int k = 0; k < 3; k++)
            cloud->points[i][k] = along(local, rows[k]);
    }
}

uint32_t tac_measure_cloud(tac_cloud *cloud, tac_vec3 normal)
{
    /* The index rides in the low bits, so that the least is found without a branch. */
    tac_vec3 direction = shortened(normal, TO_DIRECTION);
    int64_t lowest = INT64_MAX;
    for (uint32_t i = 0; i < cloud->count; i++) {
        cloud->heights[i] = along(cloud->points[i], direction);
        lowest = least(lowest, cloud->heights[i] * TAC_CLOUD_POINTS + i);
    }
    return (uint32_t)(lowest & (TAC_CLOUD_POINTS - 1));
}

uint32_t tac_cloud_below(const tac_cloud *cloud, tac_fixed level)
{
    uint32_t low = 0;
    for (uint32_t i = 0; i < cloud->count; i++)
        low |= (uint32_t)(cloud->heights[i] <= level >> TO_LENGTH) << i;
    return low;
}

/* Seen along an edge, the triangle and its margin lie where height and outward distance are both 0 or less.
 * A line through that corner clears the solid if it passes under every vertex. */
static bool clears_corner(const tac_cloud *cloud, uint32_t low, int64_t level, tac_vec3 outward, int64_t edge)
{
    int64_t steepest_drop = 0;
    int64_t steepest_run = 1;
    for (uint32_t left = low; left != 0; left &= left - 1) {
        int i = __builtin_ctz(left);
        int64_t run = least(along(cloud->points[i], outward) - edge, FARTHEST);
        int64_t drop = level - cloud->heights[i];
        if (run <= 0 || drop > FARTHEST)
            return false;
        if (drop * steepest_run > steepest_drop * run) {
            steepest_drop = drop;
            steepest_run = run;
        }
    }
    bool clear = true;
    for (uint32_t i = 0; i < cloud->count; i++) {
        int64_t run = least(along(cloud->points[i], outward) - edge, FARTHEST);
        clear &= run >= -FARTHEST &&
                 within(cloud->heights[i] - level, FARTHEST) * steepest_run + steepest_drop * run >= 0;
    }
    return clear;
}

bool tac_cloud_clears_triangle(const tac_cloud *cloud, const tac_vec3 corners[3], tac_vec3 normal,
                               tac_fixed near, tac_vec3 travel)
{
    tac_fixed level = dot(normal, corners[0]) + near + most(-dot(normal, travel), 0);
    uint32_t low = tac_cloud_below(cloud, level);
    for (int i = 0; i < 3 && cloud->count > 0; i++) {
        /* From a third to all of unit length, which saves a root. */
        tac_vec3 outward = cross(subtract(corners[(i + 1) % 3], corners[i]), normal);
        int excess = 32 - __builtin_clzll((uint64_t)rough_length(outward) | 1);
        outward = excess > 0 ? shortened(outward, excess) : scale(outward, TAC_ONE << least(-excess, 24));
        if (wide_dot(outward, subtract(corners[(i + 2) % 3], corners[i])) > 0)
            outward = negate(outward);
        tac_fixed margin = mul(near, rough_length(outward)) + most(-dot(outward, travel), 0);
        if (clears_corner(cloud, low, level >> TO_LENGTH, shortened(outward, TO_DIRECTION),
                          (dot(outward, corners[i]) + margin) >> TO_LENGTH))
            return true;
    }
    return false;
}
