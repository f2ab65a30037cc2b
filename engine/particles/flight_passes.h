/* The passes that take each particle alone. */
#pragma once

#include "lanes/lanes.h"
#include "particles/kernel.h"

LANE_INLINE narrow grain_size(const narrow vector[3])
{
    return larger(size_of(vector[0]), larger(size_of(vector[1]), size_of(vector[2])));
}

/* Gives the unit vector in Q1.30, and returns the length. `filling` brings that to between 2^28 and 2^30.
 * Zero gives zero. */
LANE_INLINE narrow grain_direction(const narrow vector[3], narrow filling, narrow unit[3])
{
    narrow filled[3];
    for (int axis = 0; axis < 3; axis++)
        filled[axis] = times(vector[axis], filling);
    narrow square = rounded(dot_lanes(filled, filled), 30);
    narrow small = above(every(1 << 28), square);
    narrow inverse = inverse_root(choose(small, times(square, every(4)), square));
    for (int axis = 0; axis < 3; axis++)
        unit[axis] = scaled(sum(filled[axis], filled[axis] & small), inverse, 29);
    return rounded(dot_lanes(unit, vector), LANE_UNIT);
}

LANE_INLINE narrow grain_speed_limited(narrow velocity)
{
    return clamped(velocity, every(-TAC_GRAIN_TOP_SPEED), every(TAC_GRAIN_TOP_SPEED));
}

/* Drag is taken at the end of the substep, so it is stable at any strength and has the true terminal speed.
 */
LANE_INLINE narrow grain_share_kept(const tac_airs *airs, int lane, const narrow against[3])
{
    narrow loss = load_lanes(airs->linear_loss + lane);
    narrow form = load_lanes(airs->form_loss + lane);
    if (!any(above(loss | form, every(0))))
        return every(1 << LANE_UNIT);
    narrow unit[3];
    const narrow half[3] = {against[0] >> 1, against[1] >> 1, against[2] >> 1};
    narrow half_speed = grain_direction(half, power_to_fill(grain_size(half), 29), unit);
    loss = sum(loss, scaled(half_speed, form, LANE_UNIT - 1));
    return reciprocal(sum(loss, every(1 << TAC_GRAIN_BITS)), TAC_GRAIN_BITS);
}

static void grains_feel_airs(const tac_swarm *swarm, uint32_t group, const tac_airs *airs, int32_t damping)
{
    narrow sweep_share = every((1 << LANE_UNIT) / (int32_t)swarm->sweeps);
    for (int lane = 0; lane < TAC_MOST_LANES; lane += LANES) {
        const void *from[LANES];
        void *to[LANES];
        for (int k = 0; k < LANES; k++) {
            from[k] = swarm->velocities + (size_t)group * TAC_MOST_LANES + lane + k;
            to[k] = swarm->gains + (size_t)group * TAC_MOST_LANES + lane + k;
        }
        narrow velocity[4];
        narrow against[3];
        gather_four(velocity, from, 0);
        for (int axis = 0; axis < 3; axis++)
            against[axis] = difference(velocity[axis], load_lanes(airs->flow[axis] + lane));
        narrow kept = grain_share_kept(airs, lane, against);
        for (int axis = 0; axis < 3; axis++) {
            narrow left = scaled(sum(against[axis], load_lanes(airs->fall[axis] + lane)), kept, LANE_UNIT);
            narrow after = scaled(sum(left, load_lanes(airs->flow[axis] + lane)), every(damping), LANE_UNIT);
            velocity[axis] =
                scaled(difference(grain_speed_limited(after), velocity[axis]), sweep_share, LANE_UNIT);
        }
        scatter_four(to, 0, velocity);
    }
}

/* The next four treat every number alike, so they run along the quads as they lie. */
#define EACH_GRAIN_NUMBER(at, begin, end)                                                         \
    for (size_t at = (size_t)(begin)*4 * TAC_MOST_LANES; (at) < (size_t)(end)*4 * TAC_MOST_LANES; \
         (at) += LANES)

static void grains_speed_up(void *context, uint32_t begin, uint32_t end)
{
    int32_t *velocities = (int32_t *)((const tac_swarm *)context)->velocities;
    const int32_t *gains = (const int32_t *)((const tac_swarm *)context)->gains;
    EACH_GRAIN_NUMBER (at, begin, end)
        store_lanes(velocities + at,
                    grain_speed_limited(sum(load_lanes(velocities + at), load_lanes(gains + at))));
}

static void grains_open_gains(void *context, uint32_t begin, uint32_t end)
{
    const int32_t *velocities = (const int32_t *)((const tac_swarm *)context)->velocities;
    int32_t *gains = (int32_t *)((const tac_swarm *)context)->gains;
    EACH_GRAIN_NUMBER (at, begin, end)
        store_lanes(gains + at, difference(load_lanes(gains + at), load_lanes(velocities + at)));
}

static void grains_close_gains(void *context, uint32_t begin, uint32_t end)
{
    int32_t *velocities = (int32_t *)((const tac_swarm *)context)->velocities;
    int32_t *gains = (int32_t *)((const tac_swarm *)context)->gains;
    EACH_GRAIN_NUMBER (at, begin, end) {
        narrow velocity = load_lanes(velocities + at);
        store_lanes(gains + at, sum(load_lanes(gains + at), velocity));
        store_lanes(velocities + at, grain_speed_limited(velocity));
    }
}

static void grains_move(void *context, uint32_t begin, uint32_t end)
{
    const tac_swarm *swarm = context;
    const int32_t *velocities = (const int32_t *)swarm->velocities;
    int32_t *shifts = (int32_t *)swarm->shifts;
    narrow time = every(swarm->sweep_time);
    EACH_GRAIN_NUMBER (at, begin, end)
        store_lanes(shifts + at,
                    sum(load_lanes(shifts + at), scaled(load_lanes(velocities + at), time, LANE_UNIT)));
}

LANE_INLINE narrow grain_is_between(narrow place, narrow reach, int32_t low, int32_t high)
{
    return above(sum(place, reach), every(low)) & above(every(high), difference(place, reach));
}

static uint64_t grains_fence_in(const tac_flock *flock, const tac_fence *fence)
{
    uint64_t inside = 0;
    for (int first = 0; first < TAC_FLOCK_SIZE; first += LANES) {
        narrow reach = load_lanes(flock->reaches + first);
        narrow hit = above(reach, every(0));
        narrow place[3];
        for (int axis = 0; axis < 3; axis++) {
            place[axis] = load_lanes(flock->places[axis] + first);
            hit &= grain_is_between(place[axis], reach, fence->low[axis], fence->high[axis]);
        }
        for (int k = 1; k < 4 && any(hit); k++) {
            const int32_t *axis = fence->axes[k % 3]; /* y first, which is all that a plane has */
            wide along = dot_lanes(place, (narrow[]){every(axis[0]), every(axis[1]), every(axis[2])});
            hit &= grain_is_between(rounded(along, LANE_UNIT), reach, fence->from[k % 3], fence->to[k % 3]);
        }
        inside |= (uint64_t)lane_bits(hit) << first;
    }
    return inside;
}
