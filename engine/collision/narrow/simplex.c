/* The point of a segment, triangle or tetrahedron that is nearest the origin, by signed volumes. */
#include "collision/narrow/difference.h"

/* Some of a simplex's corners, in their order. A search of these moves no corner. */
typedef struct side {
    const tac_corner *corners[4];
    int count;
    tac_vec3 direction;
    int64_t distance;
} side;

static void reduce(side *simplex);

static void aim(side *simplex, tac_vec3 direction)
{
    simplex->distance = 0;
    if (is_zero(direction))
        return;
    simplex->direction = normalise(direction);
    simplex->distance = most(exact_dot(simplex->direction, simplex->corners[0]->at), 1);
}

/* Drops low bits, so that another cross product fits. */
static tac_vec3 to_31_bits(tac_vec3 a)
{
    int excess = (int)most(33 - __builtin_clzll((uint64_t)largest_part(a) | 1), 0);
    return (tac_vec3){a.x >> excess, a.y >> excess, a.z >> excess};
}

static void reduce_segment(side *simplex)
{
    tac_vec3 a = simplex->corners[0]->at;
    tac_vec3 b = simplex->corners[1]->at;
    tac_vec3 edge = subtract(b, a);
    if (exact_dot(a, edge) < 0 && exact_dot(b, edge) > 0) {
        aim(simplex, exact_cross(edge, to_31_bits(exact_cross(a, b))));
        return;
    }
    simplex->corners[0] = simplex->corners[exact_dot(a, edge) < 0];
    simplex->count = 1;
    aim(simplex, simplex->corners[0]->at);
}

/* The origin is beyond the side opposite each corner whose weight is not above 0. Takes the nearest. The last
 * corner was added for being nearer than the rest, so the side without it serves only if no other does. */
static void reduce_to_side(side *simplex, const tac_wide weights[])
{
    const side whole = *simplex;
    simplex->distance = INT64_MAX;
    for (int dropped = 0; dropped < whole.count; dropped++) {
        if (weights[dropped] > 0 || (dropped == whole.count - 1 && simplex->distance < INT64_MAX))
            continue;
        side rest = {.count = whole.count - 1};
        for (int i = 0; i < rest.count; i++)
            rest.corners[i] = whole.corners[i + (i >= dropped)];
        reduce(&rest);
        if (rest.distance < simplex->distance)
            *simplex = rest;
    }
}

/* Returns the normal, of any length. */
static tac_vec3 weigh_triangle(const tac_vec3 *a, const tac_vec3 *b, const tac_vec3 *c, tac_wide weights[3])
{
    tac_vec3 areas[3] = {exact_cross(*b, *c), exact_cross(*c, *a), exact_cross(*a, *b)};
    tac_vec3 normal = add(areas[0], add(areas[1], areas[2]));
    for (int i = 0; i < 3; i++)
        weights[i] = wide_dot(normal, areas[i]);
    return normal;
}

static void reduce_triangle(side *simplex)
{
    tac_wide weights[3];
    tac_vec3 normal =
        weigh_triangle(&simplex->corners[0]->at, &simplex->corners[1]->at, &simplex->corners[2]->at, weights);
    if (weights[0] <= 0 || weights[1] <= 0 || weights[2] <= 0) {
        reduce_to_side(simplex, weights);
        return;
    }
    tac_wide height = wide_dot(normal, simplex->corners[0]->at);
    if (height == 0)
        normal = TAC_ZERO;
    aim(simplex, height < 0 ? negate(normal) : normal);
}

static void reduce_tetrahedron(side *simplex)
{
    const tac_corner *const *corners = simplex->corners;
    tac_vec3 first = exact_cross(corners[0]->at, corners[1]->at);
    tac_vec3 last = exact_cross(corners[2]->at, corners[3]->at);
    tac_wide weights[4] = {wide_dot(corners[1]->at, last), -wide_dot(corners[0]->at, last),
                           wide_dot(corners[3]->at, first), -wide_dot(corners[2]->at, first)};
    tac_wide volume = weights[0] + weights[1] + weights[2] + weights[3];
    bool inside = volume != 0;
    for (int i = 0; i < 4; i++) {
        weights[i] *= (volume > 0) - (volume < 0);
        inside &= weights[i] >= 0;
    }
    if (inside)
        simplex->distance = 0;
    else
        reduce_to_side(simplex, weights);
}

static void reduce(side *simplex)
{
    if (simplex->count == 1)
        aim(simplex, simplex->corners[0]->at);
    else if (simplex->count == 2)
        reduce_segment(simplex);
    else if (simplex->count == 3)
        reduce_triangle(simplex);
    else
        reduce_tetrahedron(simplex);
}

void tac_reduce_simplex(tac_simplex *simplex)
{
    tac_corner *corners = simplex->corners;
    side nearest = {{corners, corners + 1, corners + 2, corners + 3}, simplex->count, TAC_ZERO, 0};
    reduce(&nearest);
    for (int i = 0; i < nearest.count; i++)
        if (nearest.corners[i] != &corners[i])
            corners[i] = *nearest.corners[i];
    simplex->count = nearest.count;
    simplex->direction = nearest.direction;
    simplex->distance = nearest.distance;
}

bool tac_nearest_on_b(const tac_corner corners[], int count, tac_vec3 *on_b)
{
    tac_wide weights[3] = {1, 0, 0};
    if (count == 3) {
        weigh_triangle(&corners[0].at, &corners[1].at, &corners[2].at, weights);
    } else if (count == 2) {
        tac_vec3 edge = subtract(corners[1].at, corners[0].at);
        weights[0] = exact_dot(corners[1].at, edge);
        weights[1] = -exact_dot(corners[0].at, edge);
    }

    bool between = true;
    tac_wide total = 0;
    for (int i = 0; i < 3; i++) {
        between &= weights[i] >= 0;
        weights[i] = weights[i] > 0 ? weights[i] : 0;
        total += weights[i];
    }
    uint64_t high = (uint64_t)(total >> 61);
    int excess = high ? 64 - __builtin_clzll(high) : 0;
    *on_b = corners[0].on_b;
    for (int i = 1; i < 3; i++)
        if (weights[i] > 0)
            *on_b = add_scaled(*on_b, subtract(corners[i].on_b, corners[0].on_b),
                               divide((tac_fixed)(weights[i] >> excess), (tac_fixed)(total >> excess)));
    return between;
}
