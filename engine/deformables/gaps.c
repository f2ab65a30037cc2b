/* Each segment or triangle near a small body meets it at the place that is nearest to the body's middle. */
#include "deformables/motion.h"

/* A body is small if its largest inner ball is under so many of a point's radii. */
enum { SMALL_IN_RADII = 8 };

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

static void collide_element(const tac_deformation *run, const tac_obstacle *obstacle, tac_fixed friction,
                            const uint32_t *element)
{
    uint32_t count = run->own.corners;
    tac_vec3 corners[3] = {{0}};
    tac_fixed weights[3], squares = 0;
    for (uint32_t i = 0; i < count; i++)
        corners[i] = widened_vector(slot_of(run->points, element[i]), TAC_LENGTH_BITS);
    tac_vec3 origin = run->medium->state.origin;
    weigh_corners(corners, count,
                  within_each(subtract(obstacle->pose.position, origin), all_axes(TAC_WHOLE(128))), weights);

    tac_flier place = {origin, origin, 0};
    for (uint32_t i = 0; i < count; i++) {
        place.from = add_scaled(place.from, widened_vector(slot_of(run->before, element[i]), TAC_LENGTH_BITS),
                                weights[i]);
        place.to = add_scaled(place.to, corners[i], weights[i]);
        squares += mul(weights[i], weights[i]);
    }
    place.mass = divide(run->point_mass, squares);
    tac_vec3 shift = tac_shift_out_of(run, obstacle, friction, &place);
    for (uint32_t i = 0; i < count && !is_zero(shift); i++)
        put_point(slot_of(run->points, element[i]),
                  add_scaled(corners[i], shift, divide(weights[i], squares)));
}

void tac_close_gaps(const tac_deformation *run)
{
    uint32_t corners = run->own.corners, count = corners < 4 ? element_count_of(run->medium) : 0;
    const tac_obstacle *last = run->obstacles.items + run->obstacles.count;
    for (const tac_obstacle *obstacle = run->obstacles.items; obstacle < last && count > 0; obstacle++) {
        tac_fixed size = obstacle->shape->inner_radius;
        if (!obstacle->body->moves || size == 0 || size > SMALL_IN_RADII * run->own.radius)
            continue;
        mark_sides(run, obstacle);
        tac_fixed friction = friction_with(run, obstacle);
        const uint32_t *element = element_at(run->medium, 0);
        for (uint32_t i = 0; i < count; i++, element += corners)
            if ((run->sides[element[0]] & run->sides[element[1]] & run->sides[element[corners - 1]]) == 0)
                collide_element(run, obstacle, friction, element);
    }
}
