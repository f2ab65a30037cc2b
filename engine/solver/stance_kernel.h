/* Turns the bodies that have joints, one in each lane. */
#pragma once

#include "solver/rows.h"
#include "solver/stance.h"

/* As change_by of dynamics/spin.h, in Q1.30 and with the terms that so few bits can show. */
LANE_INLINE void change_by_lanes(narrow change[4], const narrow turn[3])
{
    const int32_t one = 1 << UNIT;
    narrow square = rounded(dot_lanes(turn, turn), UNIT);
    narrow sine = difference(
        every(one / 2),
        scaled(square, difference(every(one / 48), scaled(square, every(one / 3840), UNIT)), UNIT));
    for (int i = 0; i < 3; i++)
        change[i] = scaled(turn[i], sine, UNIT);
    change[3] = scaled(square, difference(scaled(square, every(one / 384), UNIT), every(one / 8)), UNIT);
}

/* A record may be in several lanes. */
static void turn_stances(const tac_mover_job *job, const narrow *indices)
{
    narrow frame[3][4];
    narrow spin[4];
    narrow rotation[4];
    load_frame(frame, job->frames, indices);
    load_four(spin, job->speeds, sizeof *job->speeds, indices, TAC_SPIN);
    load_four(rotation, job->rotations, sizeof *job->rotations, indices, 0);

    narrow turn[3];
    narrow slight = every(-1);
    for (int i = 0; i < 3; i++) {
        const narrow column[3] = {frame[0][i], frame[1][i], frame[2][i]};
        turn[i] = scaled(rounded(dot_lanes(column, spin), ARM), frame[TAC_TURN_PER_SPEED][3], SPEED);
        slight &= above(frame[TAC_SLIGHT_SPIN][3], size_of(spin[i]));
    }
    narrow by[4];
    narrow after[4];
    change_by_lanes(by, turn);
    for (int i = 0; i < 3; i++)
        after[i] =
            sum(rotation[i], rounded(plus(plus(product(by[3], rotation[i]), product(by[i], rotation[3])),
                                          cross_part(by, rotation, i)),
                                     UNIT));
    after[3] = sum(rotation[3], rounded(minus(product(by[3], rotation[3]), dot_lanes(by, rotation)), UNIT));

    void *addresses[LANES];
    for (int lane = 0; lane < LANES; lane++)
        addresses[lane] = &job->rotations[lane_of(indices, lane)];
    for (int lane = 0; lane < LANES && any(~slight); lane++) {
        if (lane_of(&slight, lane))
            continue;
        const tac_packed_rotation own = tac_stance_after(job, (uint32_t)lane_of(indices, lane));
        for (int i = 0; i < 4; i++)
            set_lane(&after[i], lane, own.parts[i]);
    }
    scatter_four(addresses, 0, after);
}

/* After the move, for those of a range of movers that have joints. */
LANE_INLINE void advance_stances(const tac_mover_job *job, uint32_t begin, uint32_t end)
{
    narrow indices = every(0);
    int count = 0;
    for (uint32_t record = begin + 1; record <= end; record++) {
        if (!has_joints(job, record))
            continue;
        if (count == 0)
            indices = every((int32_t)record);
        set_lane(&indices, count, (int32_t)record);
        count = (count + 1) % LANES;
        if (count == 0)
            turn_stances(job, &indices);
    }
    if (count > 0)
        turn_stances(job, &indices);
}
