/* A row of the solver, and what contacts and joints both do with one, in the widest lanes at hand.
 *
 * Take a row with direction n between bodies A and B, each with mass m, principal axes R, radii of
 * gyration k and lever r. A change of variables makes mass and size drop out:
 *
 *   spin, as a speed        w = k * (R' omega)                     Q11.20
 *   arm, a pure number      a = R' (r x n) / k                     Q7.24
 *   shares, summing to one  sB = mA / (mA + mB), sA = 1 - sB       Q1.30
 *   impulse, as a speed     u = lambda / (the reduced mass)        Q11.20
 *   gain, in (0, 1]         g = 1 / (1 + sA aA.aA + sB aB.aB)      Q1.30
 *
 * The row's speed is c = n.(vB - vA) + aB.wB - aA.wA. Solving it is du = -g (c + bias), and then
 * vB += sB du n and wB += sB du aB, with the opposite for A. So 32 bits serve a pebble and a ship alike.
 *
 * Speeds are clamped to 500 m/s each substep and so is each impulse, which leaves a row's terms room in
 * ±2,048. Should a hit at those very limits go past it, sums wrap, and do so alike everywhere. */
#pragma once

#include "lanes/lanes.h"
#include "solver/kernel.h"

enum { SPEED = TAC_SPEED_BITS, ARM = TAC_LENGTH_BITS, UNIT = TAC_UNIT_BITS };
enum { LARGEST_IMPULSE = 500 << SPEED };

typedef struct row {
    narrow arm_a[3], arm_b[3], gain, impulse;
} row;

/* The records of both bodies. */
typedef struct records {
    narrow a[TAC_RECORD_SIZE], b[TAC_RECORD_SIZE];
    bool has_a; /* false if A is the ground in every lane, which saves half of the work */
} records;

/* From TAC_LINEAR or from TAC_SPIN on. Other threads are reading the ground's record, so what is meant for it
 * goes nowhere. */
LANE_INLINE void store_halves(const narrow fields[TAC_RECORD_SIZE], tac_body_record *to,
                              const narrow *indices, size_t first)
{
    reload();
    tac_body_record nowhere;
    void *addresses[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        uint32_t index = (uint32_t)lane_of(indices, lane);
        addresses[lane] = index == TAC_GROUND ? &nowhere : to + index;
    }
    for (size_t half = first; half <= TAC_SPIN; half += TAC_SPIN)
        scatter_four(addresses, half,
                     (const narrow[4]){fields[half], fields[half + 1], fields[half + 2], every(0)});
}

LANE_INLINE void load_side(narrow fields[TAC_RECORD_SIZE], const tac_body_record *from, const narrow *indices)
{
    load_four(fields + TAC_LINEAR, from, sizeof *from, indices, TAC_LINEAR);
    load_four(fields + TAC_SPIN, from, sizeof *from, indices, TAC_SPIN);
}

LANE_INLINE void load_sides(records *bodies, const narrow indices[2], const tac_body_record *from, bool has_a)
{
    bodies->has_a = has_a;
    if (has_a)
        load_side(bodies->a, from, &indices[0]);
    for (int i = 0; i < TAC_RECORD_SIZE && !has_a; i++)
        bodies->a[i] = every(0);
    load_side(bodies->b, from, &indices[1]);
}

LANE_INLINE void load_records(records *bodies, const narrow indices[2], const tac_body_record *from)
{
    load_sides(bodies, indices, from, true);
}

LANE_INLINE void store_records(const records *bodies, const narrow indices[2], tac_body_record *to)
{
    if (bodies->has_a)
        store_halves(bodies->a, to, &indices[0], TAC_LINEAR);
    store_halves(bodies->b, to, &indices[1], TAC_LINEAR);
}

/* The two parts of a row's speed, or of its change in length. */
LANE_INLINE narrow along(const narrow axis[3], const records *bodies)
{
    narrow relative[3];
    for (int i = 0; i < 3; i++)
        relative[i] = difference(bodies->b[TAC_LINEAR + i], bodies->a[TAC_LINEAR + i]);
    return rounded(dot_lanes(axis, relative), ARM);
}

LANE_INLINE narrow turning(const row *of, const records *bodies)
{
    wide speed = dot_lanes(of->arm_b, bodies->b + TAC_SPIN);
    return rounded(bodies->has_a ? minus(speed, dot_lanes(of->arm_a, bodies->a + TAC_SPIN)) : speed, ARM);
}

LANE_INLINE narrow share_of(const records *bodies, narrow share_b, narrow impulse)
{
    return bodies->has_a ? scaled(share_b, impulse, UNIT) : impulse;
}

LANE_INLINE void push(records *bodies, int field, const narrow on_a[3], const narrow on_b[3], narrow share_b,
                      narrow impulse)
{
    narrow to_b = share_of(bodies, share_b, impulse);
    narrow to_a = difference(impulse, to_b);
    for (int i = 0; i < 3; i++) {
        if (bodies->has_a)
            bodies->a[field + i] = difference(bodies->a[field + i], scaled(on_a[i], to_a, ARM));
        bodies->b[field + i] = sum(bodies->b[field + i], scaled(on_b[i], to_b, ARM));
    }
}

LANE_INLINE narrow shared_dot(const narrow a[3], const narrow other_a[3], const narrow b[3],
                              const narrow other_b[3], narrow share_b, int bits)
{
    narrow of_a = rounded(dot_lanes(a, other_a), 2 * ARM - bits);
    narrow of_b = rounded(dot_lanes(b, other_b), 2 * ARM - bits);
    return sum(of_a, scaled(share_b, difference(of_b, of_a), UNIT));
}

/* sA aA.aA' + sB aB.aB': what the spin of one row's impulse adds to the speed of another, or to its own. */
LANE_INLINE narrow coupling_of(const row *one, const row *other, narrow share_b, bool has_a, int bits)
{
    return has_a ? shared_dot(one->arm_a, other->arm_a, one->arm_b, other->arm_b, share_b, bits)
                 : rounded(dot_lanes(one->arm_b, other->arm_b), 2 * ARM - bits);
}

/* The records of a block's links. */
LANE_INLINE void load_links(narrow indices[2], const tac_lane_job *job, uint32_t index)
{
    _Static_assert(sizeof(tac_link) == sizeof(int32_t[4]) && offsetof(tac_link, records) == sizeof(int32_t),
                   "a link is one run");
    const void *addresses[LANES];
    narrow fields[4];
    for (size_t lane = 0; lane < LANES; lane++)
        addresses[lane] = &job->links[(size_t)index * LANES + lane];
    gather_four(fields, addresses, 0);
    indices[0] = fields[1];
    indices[1] = fields[2];
}

typedef struct arm_frames {
    narrow a[3][4], b[3][4];
} arm_frames;

LANE_INLINE void load_frame(narrow frame[3][4], const tac_arm_frame *from, const narrow *indices)
{
    for (size_t i = 0; i < 3; i++)
        load_four(frame[i], from, sizeof *from, indices, 4 * i);
}

/* A pass visits its items colour by colour, which the processor does not foresee. This asks for some bytes of
 * each of a block's, if that is before `end`. */
LANE_INLINE void fetch_items(const tac_lane_job *job, uint32_t index, uint32_t end, size_t first, size_t size)
{
    for (size_t lane = 0; index < end && lane < LANES; lane++) {
        const char *item = item_in(job, (size_t)index * LANES + lane);
        if (item)
            prefetch(item + first, size);
    }
}

LANE_INLINE void cross_lanes(narrow out[3], const narrow a[3], const narrow b[3])
{
    for (int i = 0; i < 3; i++)
        out[i] = rounded(cross_part(a, b, i), ARM);
}
