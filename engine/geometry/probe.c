#include "geometry/probe.h"

/* The longest part of the travel gets a rate of 2^18 or more, and no part gets one over 2^37. A rate times a
 * coordinate is then within 2^61, and either limit bends the path by no more than 2^-18 of its length. */
enum { RATE_BITS = 18, FASTEST_RATE_BITS = 37, LONGEST_TRAVEL_BITS = 42 };

/* The padding grows with the travel, so a travel much longer than the grid is cut down to a stretch that
 * covers it. The stretch begins at share `*start`, and is the travel halved as often as is returned. */
static int find_stretch(const tac_grid *grid, const tac_box_sweep *sweep, tac_fixed *start)
{
    *start = 0;
    int axis = longest_axis(sweep->travel);
    tac_fixed travel = part(sweep->travel, axis);
    tac_fixed reach = saturate((tac_wide)part(grid->half_extents, axis) + part(sweep->half_extents, axis));
    int halvings = (int)least(bit_length((uint64_t)magnitude(travel)) - bit_length((uint64_t)reach) - 3, 30);
    if (travel == 0 || halvings <= 0)
        return 0;

    tac_fixed behind = travel > 0 ? -part(sweep->centre, axis) : part(sweep->centre, axis);
    if (behind > reach)
        *start = (tac_fixed)least(saturate(widen(behind - reach) / magnitude(travel)), TAC_ONE);
    return halvings;
}

void tac_aim_probe(tac_probe *probe, const tac_grid *grid, const tac_box_sweep *sweep)
{
    int halvings = find_stretch(grid, sweep, &probe->start);
    int shift = grid->shift;
    int travel_shift = (int)least(shift + halvings, 63);
    int travel_bits = bit_length((uint64_t)(largest_part(sweep->travel) >> travel_shift) + 1);
    int time_bits = (int)least(travel_bits, LONGEST_TRAVEL_BITS) + RATE_BITS;
    probe->limit = INT64_C(1) << time_bits;
    probe->time_shift = time_bits + halvings;

    int64_t slowest = INT64_C(1) << most(time_bits - FASTEST_RATE_BITS, 0);
    int64_t padding = (INT64_C(1) << most(travel_bits - RATE_BITS, 0)) + 4;
    for (int axis = 0; axis < 3; axis++) {
        tac_fixed travel = part(sweep->travel, axis);
        tac_wide origin = (part(sweep->centre, axis) + (wide_product(travel, probe->start) >> 32)) >> shift;
        tac_wide half = (tac_wide)(part(sweep->half_extents, axis) >> shift) + padding;
        int64_t rate = probe->limit / most(magnitude(travel) >> travel_shift, slowest);
        probe->near_side[axis] = travel < 0;
        probe->rate[axis] = with_sign_of(rate, travel);
        probe->entry[axis] = saturate(origin * probe->rate[axis] + half * rate);
        probe->exit[axis] = saturate(origin * probe->rate[axis] - half * rate);

        /* Only a box thousands of times the grid's size travels so far. It meets everything at once. */
        if (travel_bits > LONGEST_TRAVEL_BITS) {
            probe->entry[axis] = TAC_HUGE;
            probe->exit[axis] = -TAC_HUGE;
        }
    }
}
