/* The passes that take each particle alone. */
#pragma once

#include "particles/lane_vectors.h"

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

/* This treats every number alike, so it runs along the quads as they lie. */
LANE_INLINE void grains_fly(const tac_swarm *swarm, uint32_t begin, uint32_t end, bool moves, bool speeds_up)
{
    int32_t *velocities = (int32_t *)swarm->velocities, *gains = (int32_t *)swarm->gains;
    int32_t *shifts = (int32_t *)swarm->shifts;
    narrow time = every(swarm->sweep_time);
    for (size_t at = (size_t)begin * 4 * TAC_MOST_LANES; at < (size_t)end * 4 * TAC_MOST_LANES; at += LANES) {
        narrow velocity = load_lanes(velocities + at), gain = load_lanes(gains + at);
        if (moves) {
            gain = sum(gain, velocity);
            velocity = grain_speed_limited(velocity);
            store_lanes(shifts + at, sum(load_lanes(shifts + at), scaled(velocity, time, LANE_UNIT)));
        }
        if (speeds_up) {
            velocity = grain_speed_limited(sum(velocity, gain));
            store_lanes(gains + at, difference(gain, velocity));
        }
        store_lanes(velocities + at, velocity);
    }
}

static void grains_speed_up(void *context, uint32_t begin, uint32_t end)
{
    grains_fly(context, begin, end, false, true);
}

static void grains_move_and_speed_up(void *context, uint32_t begin, uint32_t end)
{
    grains_fly(context, begin, end, true, true);
}

static void grains_move(void *context, uint32_t begin, uint32_t end)
{
    grains_fly(context, begin, end, true, false);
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

static const tac_particle_kernel particle_kernel = {grains_feel_airs, grains_speed_up,
                                                    grains_move_and_speed_up, grains_move, grains_fence_in};
