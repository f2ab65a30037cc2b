/* What each substep does to the bodies. Here the lanes hold the parts of one body's record. */
#pragma once

#include "solver/stance_kernel.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `at` is being declared */
#define EACH_PART(at) for (int at = 0; (at) < TAC_RECORD_SIZE; (at) += LANES)

LANE_INLINE narrow parts_of(const tac_body_record *record, int first)
{
    narrow parts;
    memcpy(&parts, record->parts + first, sizeof parts);
    return parts;
}

LANE_INLINE void set_parts(tac_body_record *record, int first, narrow parts)
{
    memcpy(record->parts + first, &parts, sizeof parts);
}

LANE_INLINE void add_to_parts(tac_body_record *record, int first, narrow more)
{
    set_parts(record, first, sum(parts_of(record, first), more));
}

/* With no part above `safe`, half of the top speed, neither vector can be longer than it. */
LANE_INLINE void keep_to_top_speed(const tac_mover_job *job, const tac_body_record *speeds, uint32_t index,
                                   narrow safe)
{
    narrow fast = every(0);
    EACH_PART (at) {
        narrow speed = parts_of(speeds, at);
        fast |= above(speed, safe) | above(opposite(safe), speed);
    }
    if (any(fast))
        tac_limit_mover(job, index);
}

/* Applies forces and damping, and then warm starts the contacts and the plain ball joints. Their impulses are
 * those that they ended the last substep with, so each body simply gets again what they added to its speed in
 * that one. */
static void kick_movers(void *context, uint32_t begin, uint32_t end)
{
    const tac_mover_job own = *(const tac_mover_job *)context;
    const narrow safe = every(own.terms->top_speed / 2);
    const narrow warm = every(-own.warm);
    const narrow whole = every(1 << TAC_REST_BITS);
    for (uint32_t i = begin; i < end; i++) {
        tac_mover *mover = &own.movers[i];
        tac_body_record *speeds = &own.speeds[i + 1];
        const tac_mover_forces *forces = forces_on(&own, i);
        tac_body_record pushes;
        EACH_PART (at) {
            narrow speed = parts_of(speeds, at);
            set_parts(&pushes, at, warm & difference(speed, parts_of(&own.unpushed[i + 1], at)));
            narrow rest = parts_of(&mover->rest, at);
            narrow loss = parts_of(&forces->loss, at);
            if (any(loss)) {
                wide lost = product(speed, loss);
                narrow upper = rounded(lost, UNIT);
                narrow lower = difference(rounded(lost, UNIT - TAC_REST_BITS), times(upper, whole));
                speed = difference(speed, upper);
                rest = difference(rest, sum(lower, scaled(rest, loss, UNIT)));
            }
            rest = sum(rest, parts_of(&forces->kick_rest, at));
            narrow carry = sum(rest, whole >> 1) >> TAC_REST_BITS;
            set_parts(&mover->rest, at, difference(rest, times(carry, whole)));
            set_parts(speeds, at, sum(speed, sum(parts_of(&forces->kick, at), carry)));
        }
        keep_to_top_speed(context, &own.speeds[i + 1], i, safe);
        EACH_PART (at) {
            set_parts(&own.unpushed[i + 1], at, parts_of(speeds, at));
            add_to_parts(speeds, at, parts_of(&pushes, at));
        }
    }
}

/* Turns `unpushed` into the push, or that back. What is done between the two is so left out of the push: the
 * other joints build new rows in each substep, and warm start themselves. */
static void swap_pushes(void *context, uint32_t begin, uint32_t end)
{
    const tac_mover_job own = *(const tac_mover_job *)context;
    for (uint32_t record = begin + 1; record <= end; record++)
        EACH_PART (at)
            set_parts(&own.unpushed[record], at,
                      difference(parts_of(&own.speeds[record], at), parts_of(&own.unpushed[record], at)));
}

static void advance_movers(void *context, uint32_t begin, uint32_t end)
{
    const tac_mover_job own = *(const tac_mover_job *)context;
    const narrow safe = every(own.terms->top_speed / 2);
    const narrow substep = every(own.terms->substep);
    for (uint32_t i = begin; i < end; i++) {
        tac_mover *mover = &own.movers[i];
        keep_to_top_speed(context, &own.speeds[i + 1], i, safe);
        EACH_PART (at) {
            narrow speed = parts_of(&own.speeds[i + 1], at);
            narrow fine = times(speed & every((1 << TAC_FINE_BITS) - 1), every(1 << TAC_REST_BITS));
            add_to_parts(&mover->travel, at, speed >> TAC_FINE_BITS);
            add_to_parts(&mover->fine_travel, at, sum(fine, parts_of(&mover->rest, at)));
            add_to_parts(&own.moves[i + 1], at, scaled(speed, substep, 32 + SPEED - ARM));
        }
    }
    if (own.has_joints)
        advance_stances(context, begin, end);
}
