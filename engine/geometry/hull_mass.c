/* A hull's volume and moments, as sums over the tetrahedra between its triangles and one point. */
#include "geometry/hull_draft.h"

/* Six times the volume, which is under 2^93 cubic steps. */
static tac_wide weight_of(const tac_hull_draft *draft, uint32_t triangle, tac_vec3 apex)
{
    return wide_dot(area_of(draft, triangle), subtract(start_of(draft, 3 * triangle), apex));
}

static tac_wide rounded_quotient(tac_wide a, tac_wide b)
{
    return (a + (a < 0 ? -b : b) / 2) / b;
}

/* Above 0, to be divided by. */
static tac_wide total_weight(const tac_hull_draft *draft)
{
    tac_wide total = 0;
    for (uint32_t i = 0; i < draft->triangle_count; i++)
        total += is_vacant(draft, i) ? 0 : weight_of(draft, i, TAC_ZERO);
    return total > 0 ? total : 1;
}

static tac_vec3 find_centroid(const tac_hull_draft *draft, tac_wide total)
{
    tac_wide moments[3] = {0};
    for (uint32_t i = 0; i < draft->triangle_count; i++) {
        if (is_vacant(draft, i))
            continue;
        tac_vec3 sum =
            add(start_of(draft, 3 * i), add(start_of(draft, 3 * i + 1), start_of(draft, 3 * i + 2)));
        for (int axis = 0; axis < 3; axis++)
            moments[axis] += weight_of(draft, i, TAC_ZERO) * part(sum, axis);
    }
    return (tac_vec3){(int64_t)rounded_quotient(moments[0], 4 * total),
                      (int64_t)rounded_quotient(moments[1], 4 * total),
                      (int64_t)rounded_quotient(moments[2], 4 * total)};
}

/* Rounded up. */
static int64_t find_radius(const tac_hull_draft *draft, tac_vec3 centroid)
{
    int64_t square = 1;
    for (uint32_t i = 0; i < draft->point_count; i++) {
        tac_vec3 offset = subtract(draft->points[i].position, centroid);
        if (draft->points[i].edge != TAC_NONE)
            square = most(square, grid_dot(offset, offset));
    }
    int64_t radius = square_root(square);
    return radius + (radius * radius < square);
}

/* Over a tetrahedron with a corner at the origin, the mean of x x' is a twentieth of the sum of p p', where
 * p is each other corner and then their sum. */
static tac_axes find_spread(const tac_hull_draft *draft, tac_vec3 centroid, tac_wide total, int64_t radius)
{
    tac_wide sums[3][3] = {{0}};
    for (uint32_t i = 0; i < draft->triangle_count; i++) {
        if (is_vacant(draft, i))
            continue;
        tac_wide share = rounded_quotient(weight_of(draft, i, centroid) * TAC_ONE, total);
        tac_vec3 terms[4] = {TAC_ZERO, TAC_ZERO, TAC_ZERO, TAC_ZERO};
        for (uint32_t corner = 0; corner < 3; corner++) {
            terms[corner] = subtract(start_of(draft, 3 * i + corner), centroid);
            terms[3] = add(terms[3], terms[corner]);
        }
        for (int term = 0; term < 4; term++)
            for (int row = 0; row < 3; row++)
                for (int column = 0; column < 3; column++)
                    sums[row][column] +=
                        share * wide_product(part(terms[term], row), part(terms[term], column));
    }

    tac_axes spread;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            *part_of(&spread.axis[row], column) =
                (tac_fixed)rounded_quotient(sums[row][column], 20 * wide_product(radius, radius));
    return spread;
}

/* A cubic step is 2^(3 shift - 96) m³. */
static tac_wide volume_of(tac_wide total, int shift)
{
    const tac_wide largest = (tac_wide)1 << (20 + 48);
    int excess = 48 - 3 * shift;
    tac_wide volume = total / 6;
    if (excess < 0)
        return volume > largest >> -excess ? largest : volume << -excess;
    volume = rounded_quotient(volume, (tac_wide)1 << excess);
    if (volume < 1)
        return 1;
    return volume < largest ? volume : largest;
}

tac_vec3 tac_weigh_hull(const tac_hull_draft *draft, tac_hull *hull)
{
    tac_wide total = total_weight(draft);
    tac_vec3 centroid = find_centroid(draft, total);
    int64_t radius = find_radius(draft, centroid);
    hull->volume = volume_of(total, draft->shift);
    hull->outer_radius = radius << draft->shift;
    hull->spread = find_spread(draft, centroid, total, radius);
    return centroid;
}
