#include "collision/narrow/difference.h"

#include "collision/narrow/support.h"

enum { GRID_BITS = 29 };

/* Whatever of a box is nearest to B, or must be left to get B out, lies close to the box's nearest point
 * to B's centre. Leaving out the rest keeps the grid fine for a pebble on a floor a kilometre wide. */
static void crop_box(tac_difference *difference, tac_fixed b_size)
{
    tac_vec3 box = difference->a.core;
    tac_vec3 position = difference->b_in_a->position;
    tac_vec3 nearest = within_each(position, box);
    tac_fixed apart = largest_part(subtract(nearest, position));
    tac_vec3 room = all_axes(4 * (b_size + difference->b->radius) + apart + TAC_ONE);
    if (apart == 0 || largest_part(box) < room.x)
        return;
    tac_vec3 low = within_each(subtract(nearest, room), box);
    tac_vec3 high = within_each(add(nearest, room), box);
    difference->a.core = scale(subtract(high, low), TAC_HALF);
    difference->a_centre = subtract(high, difference->a.core);
}

tac_difference tac_difference_of(const tac_solid *a, const tac_solid *b, const tac_pose *b_in_a)
{
    tac_difference difference = {.a = *a, .b = b, .b_in_a = b_in_a};
    tac_fixed b_size = rough_length(b->core);
    if (a->type == TAC_BOX)
        crop_box(&difference, b_size);

    tac_fixed span =
        largest_part(subtract(b_in_a->position, difference.a_centre)) + largest_part(difference.a.core);
    if (a->type == TAC_TRIANGLE) {
        span = 0;
        for (int i = 0; i < 3; i++)
            span = most(span, largest_part(subtract(b_in_a->position, a->corners[i])));
    }
    int bits = 64 - __builtin_clzll((uint64_t)(span + b_size + 16));
    difference.shift = (int)within(most(bits - GRID_BITS, 1), 31);

    /* A polyhedron's search ends by itself. A curved core's would not: it stops at a millionth of its radius,
     * and at 4 micrometres if that is less. */
    tac_fixed radius = bend_of_core(a);
    if (bend_of_core(b) > 0 && (radius == 0 || bend_of_core(b) < radius))
        radius = bend_of_core(b);
    difference.tolerance = (2 + (least(radius, TAC_WHOLE(4)) >> (20 + difference.shift))) << 32;
    return difference;
}

tac_corner tac_farthest_corner(tac_difference *difference, tac_vec3 direction)
{
    tac_vec3 on_a =
        add(difference->a_centre, tac_support(&difference->a, negate(direction), &difference->hints[0]));
    tac_vec3 on_b = posed_support(difference->b, difference->b_in_a, direction, &difference->hints[1]);
    tac_vec3 at = subtract(on_b, on_a);
    int shift = difference->shift;
    return (tac_corner){{round_off(at.x, shift), round_off(at.y, shift), round_off(at.z, shift)}, on_b};
}
