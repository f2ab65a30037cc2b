/* Joints that hold two anchors together, followed in the lanes. */
#pragma once

#include "solver/joint_terms.h"
#include "solver/rows.h"

/* Where a tac_anchoring has each field, after its levers, and a tac_pin_terms after that. */
enum { PIN_METRES = 6, PIN_ERROR = 8, PIN_FASTEST_PUSH = 11, ANCHORING_SIZE = 12 };
enum { PIN_SCALE = 12, PIN_FIRST_ROW = 13, PIN_TWIST_SCALES = 14, PIN_SIZE = 16 };

/* The first `count` numbers of a block's items, or of `none` for an empty lane. */
LANE_INLINE void load_items(narrow *fields, size_t count, const tac_lane_job *job, uint32_t index,
                            const void *none)
{
    const void *addresses[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        const void *item = item_in(job, (size_t)index * LANES + lane);
        addresses[lane] = item ? item : none;
    }
    for (size_t first = 0; first < count; first += 4)
        gather_four(fields + first, addresses, first);
}

LANE_INLINE void rotate_lanes(narrow out[3], const narrow rotation[4], const narrow a[3])
{
    narrow twice[3];
    for (int i = 0; i < 3; i++)
        twice[i] = rounded(cross_part(rotation, a, i), UNIT - 1);
    for (int i = 0; i < 3; i++)
        out[i] =
            sum(a[i], rounded(plus(product(rotation[3], twice[i]), cross_part(rotation, twice, i)), UNIT));
}

/* The levers in the world, as the bodies now stand. */
LANE_INLINE void turn_levers(narrow levers[6], const narrow pin[ANCHORING_SIZE], const narrow indices[2],
                             const tac_lane_job *job)
{
    for (size_t side = 0; side < 2; side++) {
        narrow rotation[4];
        load_four(rotation, job->movers->rotations, sizeof(tac_packed_rotation), &indices[side], 0);
        rotate_lanes(levers + 3 * side, rotation, pin + 3 * side);
    }
}

/* Those, and the push that the gap between their ends asks for. */
LANE_INLINE void follow_pins(narrow levers[6], narrow pushes[3], const narrow pin[ANCHORING_SIZE],
                             const narrow indices[2], const tac_lane_job *job)
{
    turn_levers(levers, pin, indices, job);
    narrow moves[2][4];
    for (int side = 0; side < 2; side++)
        load_four(moves[side], job->moves, sizeof *job->moves, &indices[side], TAC_LINEAR);
    narrow stiffness = every((int32_t)(stiffness_of(job->joints->spring) >> 16));
    for (int i = 0; i < 3; i++) {
        narrow swung = rounded(
            minus(product(levers[3 + i], pin[PIN_METRES + 1]), product(levers[i], pin[PIN_METRES])), ARM);
        narrow error = sum(sum(pin[PIN_ERROR + i], swung), difference(moves[1][i], moves[0][i]));
        narrow push =
            scaled(stiffness, clamped(error, every(-(1 << ARM)), every(1 << ARM)), 16 + ARM - SPEED);
        pushes[i] = clamped(push, opposite(pin[PIN_FASTEST_PUSH]), pin[PIN_FASTEST_PUSH]);
    }
}
