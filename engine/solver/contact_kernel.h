/* The passes of the contact solver, written once for any number of lanes. Substeps, soft contacts, the
 * relax pass and friction at the middle of the patch are Erin Catto's scheme, from Box2D and Box3D.
 *
 * A block skips work that none of its lanes needs. That work must then be without effect on a lane that
 * does not need it, or results would depend on which contacts share a block. */
#pragma once

#include "solver/contact_prepare.h"

/* Overlaps part no faster than this. */
enum { FASTEST_PUSH = 3 << SPEED };

/* Every spring asks for the fastest push by this overlap; the bound keeps the product in range. */
enum { DEEPEST_GAP = -(1 << ARM) };

enum { BIAS_RATE = 16 };

/* The points of one patch are strongly coupled, and one sweep over them would overshoot the rebound. */
enum { BOUNCE_SWEEPS = 8 };

LANE_INLINE void push(records *bodies, int field, const narrow on_a[3], const narrow on_b[3], narrow share_b,
                      narrow impulse)
{
    narrow to_b = scaled(share_b, impulse, UNIT);
    narrow to_a = difference(impulse, to_b);
    for (int i = 0; i < 3; i++) {
        bodies->a[field + i] = difference(bodies->a[field + i], scaled(on_a[i], to_a, ARM));
        bodies->b[field + i] = sum(bodies->b[field + i], scaled(on_b[i], to_b, ARM));
    }
}

/* Applies the spin of a row's new impulse, and returns the change for the caller to apply along the axis. */
LANE_INLINE narrow set_impulse(records *bodies, const block *contacts, row *of, narrow impulse)
{
    narrow change = difference(impulse, of->impulse);
    of->impulse = impulse;
    push(bodies, TAC_SPIN, of->arm_a, of->arm_b, contacts->share_b, change);
    return change;
}

/* Several impulses, summed in 64 bits and rounded once. */
typedef struct total_push {
    wide a[3], b[3];
} total_push;

LANE_INLINE total_push push_of(const narrow on_a[3], const narrow on_b[3], narrow share_b, narrow impulse)
{
    narrow to_b = scaled(share_b, impulse, UNIT);
    narrow to_a = difference(impulse, to_b);
    total_push total;
    for (int i = 0; i < 3; i++) {
        total.a[i] = product(on_a[i], to_a);
        total.b[i] = product(on_b[i], to_b);
    }
    return total;
}

LANE_INLINE void add_push(total_push *total, const narrow on_a[3], const narrow on_b[3], narrow share_b,
                          narrow impulse)
{
    total_push more = push_of(on_a, on_b, share_b, impulse);
    for (int i = 0; i < 3; i++) {
        total->a[i] = plus(total->a[i], more.a[i]);
        total->b[i] = plus(total->b[i], more.b[i]);
    }
}

LANE_INLINE void apply_push(records *bodies, int field, const total_push *total)
{
    for (int i = 0; i < 3; i++) {
        bodies->a[field + i] = difference(bodies->a[field + i], rounded(total->a[i], ARM));
        bodies->b[field + i] = sum(bodies->b[field + i], rounded(total->b[i], ARM));
    }
}

/* Pushes along the normal and both tangents at once. */
LANE_INLINE void push_along_axes(records *bodies, const block *contacts, const narrow impulses[3])
{
    for (int i = 0; i < 3; i++) {
        const narrow parts[3] = {contacts->axis[0][i], contacts->axis[1][i], contacts->axis[2][i]};
        narrow impulse = rounded(dot_lanes(parts, impulses), ARM);
        narrow to_b = scaled(contacts->share_b, impulse, UNIT);
        bodies->a[TAC_LINEAR + i] = difference(bodies->a[TAC_LINEAR + i], difference(impulse, to_b));
        bodies->b[TAC_LINEAR + i] = sum(bodies->b[TAC_LINEAR + i], to_b);
    }
}

static void warm_start(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (const block *contacts = (block *)job->blocks + begin; contacts < (block *)job->blocks + end;
         contacts++) {
        int used = lane_of(&contacts->points_used, 0);
        const row *slide = contacts->slide;
        narrow impulses[3] = {every(0), slide[0].impulse, slide[1].impulse};
        total_push spin = push_of(slide[0].arm_a, slide[0].arm_b, contacts->share_b, slide[0].impulse);
        add_push(&spin, slide[1].arm_a, slide[1].arm_b, contacts->share_b, slide[1].impulse);
        if (used > 1)
            add_push(&spin, contacts->twist.arm_a, contacts->twist.arm_b, contacts->share_b,
                     contacts->twist.impulse);
        for (int k = 0; k < used; k++) {
            const row *point = &contacts->points[k].row;
            add_push(&spin, point->arm_a, point->arm_b, contacts->share_b, point->impulse);
            impulses[0] = sum(impulses[0], point->impulse);
        }

        records speeds;
        load_records(&speeds, contacts, job->speeds);
        apply_push(&speeds, TAC_SPIN, &spin);
        push_along_axes(&speeds, contacts, impulses);
        store_records(&speeds, contacts, job->speeds);
    }
}

/* The shares sum to one, so an impulse changes the closing speed by exactly itself, and the points can
 * share one linear update. Returns that change, and gives their total impulse. */
LANE_INLINE narrow solve_points(records *speeds, block *contacts, const tac_solver_terms *terms, bool soft,
                                narrow *total)
{
    narrow zero = every(0);
    narrow bias_rate = choose(contacts->grounded, every(terms->against_ground.bias_rate),
                              every(terms->between_bodies.bias_rate));
    narrow softness = choose(contacts->grounded, every(terms->against_ground.softness),
                             every(terms->between_bodies.softness));
    narrow before = along(contacts->axis[0], speeds);
    narrow added = zero;
    *total = zero;
    for (int k = 0; k < lane_of(&contacts->points_used, 0); k++) {
        point_row *point = &contacts->points[k];
        /* A point that is apart may close its gap in this substep and no more. */
        narrow apart = above(point->gap, zero);
        narrow bias = times(clamped(point->gap, zero, every(terms->widest_gap)) >> (ARM - SPEED),
                            every(terms->substep_rate));
        if (soft) {
            narrow overlap = clamped(point->gap, every(DEEPEST_GAP), zero);
            bias =
                sum(bias, larger(scaled(bias_rate, overlap, BIAS_RATE + ARM - SPEED), every(-FASTEST_PUSH)));
        }
        narrow speed = sum(sum(before, bias), sum(added, turning(&point->row, speeds)));
        narrow impulse = difference(point->row.impulse, scaled(point->row.gain, speed, UNIT));
        if (soft)
            impulse = difference(impulse, scaled(~apart & softness, impulse, UNIT));
        impulse = clamped(impulse, zero, every(LARGEST_IMPULSE));
        added = sum(added, set_impulse(speeds, contacts, &point->row, impulse));
        *total = sum(*total, impulse);
        if (lane_of(&contacts->bounces, 0))
            contacts->pressed[k] |= impulse;
    }
    return added;
}

static void solve(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (block *contacts = (block *)job->blocks + begin; contacts < (block *)job->blocks + end; contacts++) {
        records speeds;
        narrow total;
        load_records(&speeds, contacts, job->speeds);
        narrow added = solve_points(&speeds, contacts, job->terms, true, &total);
        push(&speeds, TAC_LINEAR, contacts->axis[0], contacts->axis[0], contacts->share_b, added);
        store_records(&speeds, contacts, job->speeds);
    }
}

/* Scales a pair of impulses down to the friction limit. */
LANE_INLINE void keep_in_cone(narrow impulse[2], narrow limit)
{
    narrow loaded = above(limit, every(0));
    narrow x = loaded & impulse[0];
    narrow y = loaded & impulse[1];
    impulse[0] = x;
    impulse[1] = y;

    /* Only a block that may be sliding pays for square roots. */
    narrow room = difference(limit, smaller(larger(x, opposite(x)), limit));
    narrow outside = above(x, limit) | above(opposite(limit), x) | above(y, room) | above(opposite(room), y);
    if (!any(outside))
        return;
    for (int lane = 0; lane < LANES; lane++) {
        int64_t along_x = lane_of(&x, lane);
        int64_t along_y = lane_of(&y, lane);
        int64_t most_impulse = lane_of(&limit, lane);
        uint64_t square = (uint64_t)(along_x * along_x) + (uint64_t)(along_y * along_y);
        if (square <= (uint64_t)(most_impulse * most_impulse))
            continue;
        tac_fixed factor = over_root(most_impulse, tac_root_of(square));
        set_lane(&impulse[0], lane, (int32_t)round_off(along_x * factor, 32));
        set_lane(&impulse[1], lane, (int32_t)round_off(along_y * factor, 32));
    }
}

/* A friction of up to 100 times an impulse of up to 2,000 would not fit. */
LANE_INLINE narrow friction_limit(narrow friction, narrow load)
{
    narrow too_much = above(scaled(friction, load, 32), every((LARGEST_IMPULSE >> (32 - ARM)) - 1));
    return choose(too_much, every(LARGEST_IMPULSE), scaled(friction, load, ARM));
}

LANE_INLINE void solve_friction(records *speeds, block *contacts, narrow load, narrow changes[2])
{
    narrow limit = friction_limit(contacts->friction, load);
    if (lane_of(&contacts->points_used, 0) > 1) {
        row *twist = &contacts->twist;
        narrow most_twist = scaled(contacts->twist_lever, limit, ARM);
        narrow impulse = difference(twist->impulse, scaled(twist->gain, turning(twist, speeds), UNIT));
        set_impulse(speeds, contacts, twist, clamped(impulse, opposite(most_twist), most_twist));
    }

    narrow impulses[2];
    for (int k = 0; k < 2; k++) {
        const row *slide = &contacts->slide[k];
        narrow speed = sum(along(contacts->axis[1 + k], speeds), turning(slide, speeds));
        impulses[k] = difference(slide->impulse, scaled(slide->gain, speed, UNIT));
    }
    keep_in_cone(impulses, limit);
    for (int k = 0; k < 2; k++)
        changes[k] = set_impulse(speeds, contacts, &contacts->slide[k], impulses[k]);
}

/* Bodies do not move between this pass and the next solve, so both use the gaps found here. */
static void relax(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (block *contacts = (block *)job->blocks + begin; contacts < (block *)job->blocks + end; contacts++) {
        records bodies;
        load_records(&bodies, contacts, job->moves);
        narrow parted = along(contacts->axis[0], &bodies);
        for (int k = 0; k < lane_of(&contacts->points_used, 0); k++) {
            point_row *point = &contacts->points[k];
            point->gap = sum(point->first_gap, sum(parted, turning(&point->row, &bodies)));
        }

        /* The normal's linear change does not reach the tangents, so it can wait for theirs. */
        narrow changes[3];
        narrow load;
        load_records(&bodies, contacts, job->speeds);
        changes[0] = solve_points(&bodies, contacts, job->terms, false, &load);
        solve_friction(&bodies, contacts, load, changes + 1);
        push_along_axes(&bodies, contacts, changes);
        store_records(&bodies, contacts, job->speeds);
    }
}

/* Runs after the impulses are stored, so the next tick does not warm start with a bounce. */
static void bounce(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (block *contacts = (block *)job->blocks + begin; contacts < (block *)job->blocks + end; contacts++) {
        if (!lane_of(&contacts->bounces, 0))
            continue;
        records speeds;
        load_records(&speeds, contacts, job->speeds);
        narrow zero = every(0);
        narrow before = along(contacts->axis[0], &speeds);
        narrow added = zero;
        for (int sweep = 0; sweep < BOUNCE_SWEEPS; sweep++)
            for (int k = 0; k < lane_of(&contacts->points_used, 0); k++) {
                row *point = &contacts->points[k].row;
                narrow hit = above(contacts->rebound[k], zero) & above(contacts->pressed[k], zero);
                narrow excess =
                    difference(sum(sum(before, added), turning(point, &speeds)), contacts->rebound[k]);
                narrow impulse = difference(point->impulse, scaled(hit & point->gain, excess, UNIT));
                added = sum(added, set_impulse(&speeds, contacts, point,
                                               clamped(impulse, zero, every(LARGEST_IMPULSE))));
            }
        push(&speeds, TAC_LINEAR, contacts->axis[0], contacts->axis[0], contacts->share_b, added);
        store_records(&speeds, contacts, job->speeds);
    }
}

#define KERNEL_NAMED(name)                                                                              \
    {                                                                                                   \
        name, LANES,                                                                                    \
        {                                                                                               \
            [TAC_PASS_PREPARE] = prepare, [TAC_PASS_WARM_START] = warm_start, [TAC_PASS_SOLVE] = solve, \
            [TAC_PASS_RELAX] = relax, [TAC_PASS_STORE] = store, [TAC_PASS_BOUNCE] = bounce              \
        }                                                                                               \
    }
