/* Joints that hold two anchors together, followed in the lanes. */
#pragma once

#include "solver/joint_terms.h"
#include "solver/rows.h"

/* Where a tac_pin_terms has each field, after its levers. */
enum {
    PIN_METRES = 6,
    PIN_SCALE = 8,
    PIN_ERROR = 9,
    PIN_FIRST_ROW = 12,
    PIN_FASTEST_PUSH = 13,
    PIN_TWIST_SCALES = 14
};
enum { PIN_SIZE = 16 };

/* Where the first run of a tac_joint_terms has each. */
enum { TERMS_RECORDS = 0, TERMS_SHARE_B = 2, TERMS_ROW_COUNT = 3, TERMS_ROOTS = 4, TERMS_INVERSE_ROOTS = 6 };

/* Of a tac_joint_terms or a tac_ball_terms, which both begin with a run of eight and the pin. */
LANE_INLINE void load_joint_terms(narrow head[8], narrow pin[PIN_SIZE], const tac_lane_job *job,
                                  uint32_t index)
{
    static const tac_joint_terms none = {.pin.first_row = TAC_NOT_PINNED};
    const void *addresses[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        const void *item = item_in(job, (size_t)index * LANES + lane);
        addresses[lane] = item ? item : &none;
    }
    gather(head, addresses);
    for (size_t first = 0; first < PIN_SIZE; first += 4)
        gather_four(pin + first, addresses, 8 + first);
}

/* The levers in the world, as the bodies now stand, and the push that the gap between their ends asks for. */
LANE_INLINE void follow_pins(narrow levers[6], narrow pushes[3], const narrow pin[PIN_SIZE],
                             const narrow indices[2], const tac_lane_job *job)
{
    narrow moves[2][3];
    for (int side = 0; side < 2; side++) {
        narrow attitude[3][4];
        load_frame(attitude, job->movers->attitudes, &indices[side]);
        for (int i = 0; i < 3; i++) {
            levers[3 * side + i] = rounded(dot_lanes(attitude[i], pin + (side ? 3 : 0)), UNIT);
            moves[side][i] = attitude[i][3];
        }
    }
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
