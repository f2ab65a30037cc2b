/* A swept box, made ready to be tested against many boxes with 64-bit products.
 *
 * The boxes lie on a grid. Every rounding makes the probe larger, by under 2^-16 of its travel and a few grid
 * steps, so it never misses what it touches. */
#pragma once

#include "geometry/built.h"

/* side[0] is the low corner and side[1] the high one, each rounded down: so is the probe. */
typedef struct tac_grid_box {
    int32_t side[2][3];
} tac_grid_box;

typedef struct tac_probe {
    tac_vec3 low, high; /* of all that is swept, exactly */

    /* Along each axis, a box's near side at x is reached at time x * rate - entry, and its far side is left
     * at x * rate - exit. */
    int64_t rate[3], entry[3], exit[3];
    int near_side[3];
    int64_t limit; /* the latest time of interest; below 0 when there is none */

    /* A share of the travel is reached at time (share - start) * 2^time_shift / 2^32. */
    tac_fixed start;
    int time_shift;
} tac_probe;

#define TAC_NEVER INT64_MAX

/* Sets `low` and `high` alone. False if the grid is out of reach. */
static inline bool bound_probe(tac_probe *probe, const tac_grid *grid, const tac_box_sweep *sweep)
{
    bool apart = false;
    for (int axis = 0; axis < 3; axis++) {
        tac_wide centre = part(sweep->centre, axis);
        tac_fixed half = part(sweep->half_extents, axis), travel = part(sweep->travel, axis);
        tac_fixed low = saturate(centre - half + least(travel, 0));
        tac_fixed high = saturate(centre + half + most(travel, 0));
        tac_fixed reach = part(grid->half_extents, axis);
        apart |= low > reach || high < -reach;
        *part_of(&probe->low, axis) = most(low, -reach);
        *part_of(&probe->high, axis) = least(high, reach);
    }
    return !apart;
}

/* Sets the rest, once the probe is bounded. */
void tac_aim_probe(tac_probe *probe, const tac_grid *grid, const tac_box_sweep *sweep);

/* When the probe first touches the box with these near and far sides, or TAC_NEVER. */
static inline int64_t time_between(const tac_probe *probe, const int32_t nearer[3], const int32_t farther[3])
{
    int64_t first = 0, last = probe->limit;
    first = most(first, nearer[0] * probe->rate[0] - probe->entry[0]);
    first = most(first, nearer[1] * probe->rate[1] - probe->entry[1]);
    first = most(first, nearer[2] * probe->rate[2] - probe->entry[2]);
    last = least(last, farther[0] * probe->rate[0] - probe->exit[0]);
    last = least(last, farther[1] * probe->rate[1] - probe->exit[1]);
    last = least(last, farther[2] * probe->rate[2] - probe->exit[2]);
    return first <= last ? first : TAC_NEVER;
}

static inline int64_t time_to_box(const tac_probe *probe, const tac_grid_box *box)
{
    const int *side = probe->near_side;
    int32_t nearer[3] = {box->side[side[0]][0], box->side[side[1]][1], box->side[side[2]][2]};
    int32_t farther[3] = {box->side[!side[0]][0], box->side[!side[1]][1], box->side[!side[2]][2]};
    return time_between(probe, nearer, farther);
}

/* Takes a visitor's answer. Two steps are added, so that a hit which ties with a rounded one is still met. */
static inline void shorten_probe(tac_probe *probe, tac_fixed share)
{
    if (share >= TAC_ONE)
        return;
    if (share < 0 || share + 2 < probe->start) {
        probe->limit = -1;
        return;
    }
    tac_wide time = (tac_wide)(share + 2 - probe->start) << probe->time_shift >> 32;
    probe->limit = least(probe->limit, saturate(time + 1));
}

static inline tac_grid_box grid_box(tac_vec3 low, tac_vec3 high, int shift)
{
    return (tac_grid_box){
        {{(int32_t)(low.x >> shift), (int32_t)(low.y >> shift), (int32_t)(low.z >> shift)},
         {(int32_t)(high.x >> shift), (int32_t)(high.y >> shift), (int32_t)(high.z >> shift)}}};
}

static inline tac_vec3 lowest_corner(const tac_vec3 corners[3])
{
    return least_each(corners[0], least_each(corners[1], corners[2]));
}

static inline tac_vec3 highest_corner(const tac_vec3 corners[3])
{
    return most_each(corners[0], most_each(corners[1], corners[2]));
}

static inline bool is_in_bounds(const tac_probe *probe, const tac_vec3 corners[3])
{
    tac_vec3 over = subtract(probe->high, lowest_corner(corners));
    tac_vec3 under = subtract(highest_corner(corners), probe->low);
    return (over.x | over.y | over.z | under.x | under.y | under.z) >= 0;
}

/* A part of a tree that is still to be walked. */
typedef struct tac_stop {
    int64_t time;
    uint32_t first, second;
} tac_stop;

/* Pushes a stop, keeping those from `base` up in order, with the earliest on top. Returns the new count. */
static inline uint32_t push_stop(tac_stop *stack, uint32_t base, uint32_t count, tac_stop stop)
{
    uint32_t at = count;
    for (; at > base && stack[at - 1].time < stop.time; at--)
        stack[at] = stack[at - 1];
    stack[at] = stop;
    return count + 1;
}
