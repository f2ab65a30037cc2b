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

LANE_INLINE void load_joint_terms(narrow head[8], narrow pin[PIN_SIZE], void *const items[LANES])
{
    static const tac_joint_terms none = {.pin.first_row = TAC_NOT_PINNED};
    for (size_t run = 0; run < 3; run++) {
        const void *addresses[LANES];
        for (int lane = 0; lane < LANES; lane++)
            addresses[lane] = (const char *)(items[lane] ? items[lane] : &none) + run * sizeof(int32_t[8]);
        gather(run == 0 ? head : pin + 8 * (run - 1), addresses);
    }
}

/* The levers in the world, as the bodies now stand, and the push that the gap between their ends asks for. */
LANE_INLINE void follow_pins(narrow levers[6], narrow pushes[3], const narrow pin[PIN_SIZE],
                             const narrow indices[2], const tac_lane_job *job)
{
    for (int side = 0; side < 2; side++) {
        narrow attitude[3][3];
        load_frame(attitude, job->joints->movers->attitudes, &indices[side]);
        for (int i = 0; i < 3; i++)
            levers[3 * side + i] = rounded(dot_lanes(attitude[i], pin + (side ? 3 : 0)), UNIT);
    }
    records moves;
    load_records(&moves, indices, job->moves);
    narrow stiffness = every((int32_t)(stiffness_of(job->joints->spring) >> 16));
    for (int i = 0; i < 3; i++) {
        narrow swung = rounded(
            minus(product(levers[3 + i], pin[PIN_METRES + 1]), product(levers[i], pin[PIN_METRES])), ARM);
        narrow error =
            sum(sum(pin[PIN_ERROR + i], swung), difference(moves.b[TAC_LINEAR + i], moves.a[TAC_LINEAR + i]));
        narrow push =
            scaled(stiffness, clamped(error, every(-(1 << ARM)), every(1 << ARM)), 16 + ARM - SPEED);
        pushes[i] = clamped(push, opposite(pin[PIN_FASTEST_PUSH]), pin[PIN_FASTEST_PUSH]);
    }
}

/* A pass visits the joints colour by colour, which the processor does not foresee. */
LANE_INLINE void fetch_terms_ahead(const tac_lane_job *job, uint32_t index, uint32_t end)
{
    for (uint32_t lane = 0; index + 1 < end && lane < LANES; lane++) {
        const char *terms = job->items[(index + 1) * LANES + lane];
        for (size_t at = 0; terms && at < offsetof(tac_joint_terms, joint) + TAC_CACHE_LINE;
             at += TAC_CACHE_LINE)
            __builtin_prefetch(terms + at);
    }
}
