/* A ray against a mesh or height field, after Woop, Benthin and Wald, "Watertight Ray/Triangle
 * Intersection". Each corner is projected along the ray, by a rounding that depends on that corner alone.
 * Which side of an edge the ray passes is then the exact sign of one product, which the two triangles of
 * the edge share, so no ray slips between them. */
#include "query/search.h"

/* Holds the rounding of a projection, in steps of Q32.32. */
enum { ROUNDING = 16 };

typedef struct cast {
    tac_search *search;
    const tac_line *line;
    int forward, right, up; /* axes; the heading is longest along the first */
    tac_fixed share;
    tac_touch *best;
    tac_vec3 corners[3]; /* of the best */
} cast;

typedef struct shadow {
    tac_fixed x, y;
} shadow;

static shadow project(const cast *ray, tac_vec3 corner)
{
    tac_vec3 offset = subtract(corner, ray->line->origin);
    tac_vec3 heading = ray->line->heading;
    tac_fixed ahead = part(offset, ray->forward);
    int64_t rate = part(heading, ray->forward);
    return (shadow){from_heading_product(wide_product(part(offset, ray->right), rate) -
                                         wide_product(ahead, part(heading, ray->right))),
                    from_heading_product(wide_product(part(offset, ray->up), rate) -
                                         wide_product(ahead, part(heading, ray->up)))};
}

static tac_wide side_of(shadow from, shadow to)
{
    return wide_product(from.x, to.y) - wide_product(from.y, to.x);
}

static tac_wide wide_magnitude(tac_wide a)
{
    return a < 0 ? -a : a;
}

/* How many bits a number that is not negative must drop to fit in 60. */
static int excess_bits(tac_wide a)
{
    uint64_t high = (uint64_t)(a >> 60);
    return high ? 64 - __builtin_clzll(high) : 0;
}

/* `weights` are of one sign, and not all zero. */
static tac_fixed weighted_distance(const tac_line *line, const tac_vec3 corners[3], const tac_wide weights[3])
{
    int dropped = excess_bits(wide_magnitude(weights[0] + weights[1] + weights[2]));
    tac_wide sum = 0;
    int64_t total = 0;
    for (int i = 0; i < 3; i++) {
        int64_t weight = (int64_t)(wide_magnitude(weights[i]) >> dropped);
        sum += wide_product(weight, distance_to_pass(line, corners[i]));
        total += weight;
    }
    return divide_wide(sum, total);
}

static bool pierce(const cast *ray, const tac_vec3 corners[3], tac_fixed *distance)
{
    shadow a = project(ray, corners[0]);
    shadow b = project(ray, corners[1]);
    shadow c = project(ray, corners[2]);
    const tac_wide weights[3] = {side_of(b, c), side_of(c, a), side_of(a, b)};
    bool left = weights[0] < 0 || weights[1] < 0 || weights[2] < 0;
    bool right = weights[0] > 0 || weights[1] > 0 || weights[2] > 0;
    if (left == right) /* outside it, or in its plane */
        return false;
    *distance = weighted_distance(ray->line, corners, weights);
    return true;
}

static tac_fixed visit(void *context, const tac_triangle *triangle)
{
    cast *ray = context;
    spend(ray->search, TAC_WORK_OF_BOX);
    tac_fixed distance = 0;
    if (!pierce(ray, triangle->corners, &distance) || distance < -ROUNDING / 4)
        return ray->search->horizon < 0 ? -1 : ray->share;

    tac_touch touch = {
        .distance = most(distance, 0), .triangle = triangle->index, .material = triangle->material};
    if (is_better_touch(&touch, ray->best)) {
        *ray->best = touch;
        memcpy(ray->corners, triangle->corners, sizeof ray->corners);
        ray->share = share_of_interest(ray->search, ray->best);
    }
    return ray->share;
}

/* From the exact cross product, so that a sliver's is as good as any. */
static tac_vec3 normal_of(const tac_vec3 corners[3])
{
    tac_vec3 a = subtract(corners[1], corners[0]);
    tac_vec3 b = subtract(corners[2], corners[0]);
    tac_wide x = side_of((shadow){a.y, a.z}, (shadow){b.y, b.z});
    tac_wide y = side_of((shadow){a.z, a.x}, (shadow){b.z, b.x});
    tac_wide z = side_of((shadow){a.x, a.y}, (shadow){b.x, b.y});
    int dropped = excess_bits(wide_magnitude(x) | wide_magnitude(y) | wide_magnitude(z));
    return normalise(
        (tac_vec3){(tac_fixed)(x >> dropped), (tac_fixed)(y >> dropped), (tac_fixed)(z >> dropped)});
}

void tac_cast_at_triangles(tac_search *search, const tac_geometry *geometry, const tac_line *line,
                           tac_touch *best)
{
    tac_vec3 size = absolute(line->heading);
    int forward = size.x >= size.y && size.x >= size.z ? 0 : 1 + (size.z > size.y);
    cast ray = {.search = search,
                .line = line,
                .forward = forward,
                .right = (forward + 1) % 3,
                .up = (forward + 2) % 3,
                .share = share_of_interest(search, best),
                .best = best};
    const tac_box_sweep sweep = {line->origin, all_axes(ROUNDING), travel_along(line, search->reach)};
    tac_visit_triangles(geometry, &sweep, visit, &ray);
    if (best->triangle == TAC_NO_TRIANGLE)
        return;
    tac_vec3 normal = normal_of(ray.corners);
    best->normal = wide_dot(normal, line->heading) > 0 ? negate(normal) : normal;
}
