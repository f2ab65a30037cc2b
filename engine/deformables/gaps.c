/* Each segment or triangle near a slender shape meets it at the place that is nearest to the shape's spine.
 */
#include "deformables/motion.h"

enum { SLENDER_IN_EDGES = 3 };

/* Gives each point a bit for each side of the obstacle's box that it stayed beyond. */
static void mark_sides(const tac_deformation *run, const tac_obstacle *obstacle)
{
    int32_t low[3], high[3];
    put_in_medium(run, low, subtract(obstacle->low, all_axes(run->own.radius)));
    put_in_medium(run, high, add(obstacle->high, all_axes(run->own.radius)));
    for (uint32_t i = 0; i < run->count; i++) {
        const int32_t *now = slot_of(run->points, i), *was = slot_of(run->before, i);
        int sides = 0;
        for (int axis = 0; axis < 3; axis++)
            sides = sides << 2 | ((now[axis] < low[axis]) & (was[axis] < low[axis])) << 1 |
                    ((now[axis] > high[axis]) & (was[axis] > high[axis]));
        run->sides[i] = (uint8_t)sides;
    }
}

/* They are 0 to 1 and sum to 1. For a place that is beside a triangle they give one on its rim. */
static void weigh_corners(const tac_vec3 *corners, uint32_t count, tac_vec3 place, tac_fixed weights[3])
{
    tac_vec3 first = subtract(corners[1], corners[0]);
    tac_vec3 normal = count == 3 ? cross(first, subtract(corners[2], corners[0])) : TAC_ZERO;
    normal = is_zero(normal) ? normal : normalise(normal);
    tac_fixed total = 0;
    for (uint32_t i = 0; i < count; i++) {
        tac_vec3 next = subtract(corners[(i + 1) % count], place);
        tac_fixed weight = count == 2 ? dot(next, i == 0 ? first : negate(first))
                                      : dot(cross(next, subtract(corners[(i + 2) % 3], place)), normal);
        total += weights[i] = most(weight, 0) + 1;
    }
    for (uint32_t i = 0; i < count; i++)
        weights[i] = divide(weights[i], total);
}

/* The nearest point of the middle of a ball, or of the line along the middle of a pole. */
static tac_vec3 spine_near(const tac_obstacle *obstacle, tac_vec3 point)
{
    const tac_solid *solid = &obstacle->shape->solid;
    tac_vec3 spine =
        most_each(subtract(solid->core, all_axes(obstacle->shape->inner_radius - solid->radius)), TAC_ZERO);
    tac_vec3 local = into_frame(&obstacle->pose.axes, subtract(point, obstacle->pose.position));
    return add(obstacle->pose.position, out_of_frame(&obstacle->pose.axes, within_each(local, spine)));
}

static void collide_face(const tac_deformation *run, const tac_obstacle *obstacle, tac_fixed friction,
                         const uint32_t *face)
{
    uint32_t count = corners_of_face(run->medium);
    tac_vec3 corners[3] = {{0}};
    tac_fixed weights[3], squares = 0;
    for (uint32_t i = 0; i < count; i++)
        corners[i] = widened_vector(slot_of(run->points, face[i]), TAC_LENGTH_BITS);
    tac_vec3 origin = run->medium->state.origin;
    tac_vec3 middle = add(origin, scale(add(corners[0], add(corners[1], corners[2])), TAC_ONE / count));
    weigh_corners(corners, count,
                  within_each(subtract(spine_near(obstacle, middle), origin), all_axes(TAC_WHOLE(128))),
                  weights);

    tac_flier place = {origin, origin, 0};
    for (uint32_t i = 0; i < count; i++) {
        place.from = add_scaled(place.from, widened_vector(slot_of(run->before, face[i]), TAC_LENGTH_BITS),
                                weights[i]);
        place.to = add_scaled(place.to, corners[i], weights[i]);
        squares += mul(weights[i], weights[i]);
    }
    place.mass = divide(run->point_mass, squares);
    tac_vec3 shift = tac_shift_out_of(run, obstacle, friction, &place);
    for (uint32_t i = 0; i < count && !is_zero(shift); i++)
        put_point(slot_of(run->points, face[i]), add_scaled(corners[i], shift, divide(weights[i], squares)));
}

/* By the middle one of its three sizes. */
static bool is_slender(const tac_deformation *run, const tac_obstacle *obstacle)
{
    const tac_solid *solid = &obstacle->shape->solid;
    tac_vec3 core = solid->core;
    tac_fixed middle = most(least(core.x, core.y), least(most(core.x, core.y), core.z));
    return obstacle->shape->inner_radius > 0 && middle + solid->radius < SLENDER_IN_EDGES * run->own.edge;
}

void tac_close_gaps(const tac_deformation *run)
{
    const tac_buffer *faces = outside_of(run->medium);
    uint32_t corners = corners_of_face(run->medium);
    const tac_obstacle *last = run->obstacles.items + run->obstacles.count;
    for (const tac_obstacle *obstacle = run->obstacles.items; obstacle < last; obstacle++) {
        if (!is_slender(run, obstacle))
            continue;
        mark_sides(run, obstacle);
        tac_fixed friction = friction_with(run, obstacle);
        for (uint32_t i = 0; i < faces->count; i += corners) {
            const uint32_t *face = (const uint32_t *)faces->items + i;
            if ((run->sides[face[0]] & run->sides[face[1]] & run->sides[face[corners - 1]]) == 0)
                collide_face(run, obstacle, friction, face);
        }
    }
}
