/* The passes of the contact solver, written once for any number of lanes. Substeps, soft contacts, the
 * relax pass and friction at the middle of the patch are Erin Catto's scheme, from Box2D and Box3D.
 *
 * A block skips work that none of its lanes needs. That work must then be without effect on a lane that
 * does not need it, or results would depend on which contacts share a block. */
#pragma once

#include "solver/contact_prepare.h"

/* Every spring asks for the fastest push by this overlap; the bound keeps the product in range. */
enum { DEEPEST_GAP = -(1 << ARM) };

enum { BIAS_RATE = 16 };

/* A contact whose impulses change by less than this in a sweep needs no other. */
enum { SETTLED = (1 << SPEED) / 128, MOST_SWEEPS = 8 };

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

static void warm_start_contacts(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (const block *contacts = (block *)job->blocks + begin; contacts < (block *)job->blocks + end;
         contacts++) {
        int used = lane_of(&contacts->points_used, 0);
        const row *slide = contacts->slide;
        narrow impulses[3] = {every(0), slide[0].impulse, slide[1].impulse};
        total_push spin = push_of(slide[0].arm_a, slide[0].arm_b, contacts->share_b, slide[0].impulse);
        add_push(&spin, slide[1].arm_a, slide[1].arm_b, contacts->share_b, slide[1].impulse);
        for (const row *roll = contacts->roll; lane_of(&contacts->rolls, 0) && roll < contacts->roll + 2;
             roll++)
            add_push(&spin, roll->arm_a, roll->arm_b, contacts->share_b, roll->impulse);
        if (lane_of(&contacts->twists, 0))
            add_push(&spin, contacts->twist.arm_a, contacts->twist.arm_b, contacts->share_b,
                     contacts->twist.impulse);
        for (int k = 0; k < used; k++) {
            const row *point = &contacts->points[k].row;
            add_push(&spin, point->arm_a, point->arm_b, contacts->share_b, point->impulse);
            impulses[0] = sum(impulses[0], point->impulse);
        }

        records speeds;
        load_records(&speeds, contacts->records, job->speeds);
        apply_push(&speeds, TAC_SPIN, &spin);
        push_along_axes(&speeds, contacts, impulses);
        store_records(&speeds, contacts->records, job->speeds);
    }
}

/* How a point's impulse answers its speed. */
typedef struct point_law {
    narrow bias;
    narrow softness; /* in a soft pass */
    narrow ceiling;  /* in a rigid one */
} point_law;

LANE_INLINE point_law law_of(const block *contacts, const point_row *point, const tac_solver_terms *terms,
                             bool soft)
{
    /* A point that is apart may close its gap in this substep and no more. */
    narrow zero = every(0);
    narrow apart = above(point->gap, every(TOUCHING));
    narrow clear = clamped(point->gap, zero, every(terms->widest_gap));
    point_law law = {times(clear >> (ARM - SPEED), every(terms->substep_rate)), zero, zero};
    if (!soft) {
        /* One that has not begun to bear must not brake now for a substep that its plane was not made for. */
        law.ceiling = (~apart | above(point->row.impulse, zero)) & every(LARGEST_IMPULSE);
        return law;
    }
    const tac_spring *ground = &terms->against_ground;
    const tac_spring *bodies = &terms->between_bodies;
    narrow rate = choose(contacts->grounded, every(ground->bias_rate), every(bodies->bias_rate));
    narrow parting = scaled(rate, clamped(point->gap, every(DEEPEST_GAP), zero), BIAS_RATE + ARM - SPEED);
    law.bias = sum(law.bias, larger(parting, every(-FASTEST_PUSH)));
    law.softness = ~apart & choose(contacts->grounded, every(ground->softness), every(bodies->softness));
    return law;
}

/* One sweep over the points of the lanes in `unsettled`. The shares sum to one, so an impulse changes the
 * closing speed by exactly itself: the points share one linear update, which `linear` gathers. Returns
 * each lane's largest change after its first point's. */
LANE_INLINE narrow sweep_points(records *speeds, block *contacts, const point_law laws[], bool soft,
                                narrow unsettled, narrow *linear)
{
    narrow largest = every(0);
    for (int k = 0; k < lane_of(&contacts->points_used, 0); k++) {
        row *point = &contacts->points[k].row;
        narrow speed = sum(sum(*linear, laws[k].bias), turning(point, speeds));
        narrow impulse = difference(point->impulse, scaled(point->gain, speed, UNIT));
        if (soft)
            impulse = difference(impulse, scaled(laws[k].softness, impulse, UNIT));
        impulse = clamped(impulse, every(0), soft ? every(LARGEST_IMPULSE) : laws[k].ceiling);
        impulse = choose(unsettled, impulse, point->impulse);
        narrow change = set_impulse(speeds, contacts, point, impulse);
        *linear = sum(*linear, change);
        if (k > 0)
            largest = larger(largest, larger(change, opposite(change)));
    }
    return largest;
}

/* The points of a patch are strongly coupled. One sweep is enough for a resting contact, which starts from
 * its last impulses, but would leave a box that lands flat spinning and walking off. So a lane sweeps
 * again while its impulses still change. Returns the change in their total. */
LANE_INLINE narrow settle_points(records *speeds, block *contacts, const point_law laws[], bool soft)
{
    narrow before = sum(along(contacts->axis[0], speeds), contacts->drift);
    narrow linear = before;
    narrow unsettled = above(sweep_points(speeds, contacts, laws, soft, every(-1), &linear), every(SETTLED));
    for (int sweep = 1; sweep < MOST_SWEEPS && any(unsettled); sweep++)
        unsettled = above(sweep_points(speeds, contacts, laws, soft, unsettled, &linear), every(SETTLED));
    return difference(linear, before);
}

LANE_INLINE narrow solve_points(records *speeds, block *contacts, const tac_solver_terms *terms, bool soft)
{
    point_law laws[TAC_MAX_POINTS];
    int used = lane_of(&contacts->points_used, 0);
    for (int k = 0; k < used; k++)
        laws[k] = law_of(contacts, &contacts->points[k], terms, soft);
    narrow added = settle_points(speeds, contacts, laws, soft);
    for (int k = 0; k < used && lane_of(&contacts->bounces, 0); k++)
        contacts->pressed[k] |= contacts->points[k].row.impulse;
    return added;
}

static void solve_contacts(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (block *contacts = (block *)job->blocks + begin; contacts < (block *)job->blocks + end; contacts++) {
        records speeds;
        load_records(&speeds, contacts->records, job->speeds);
        narrow added = solve_points(&speeds, contacts, job->terms, true);
        push(&speeds, TAC_LINEAR, contacts->axis[0], contacts->axis[0], contacts->share_b, added);
        store_records(&speeds, contacts->records, job->speeds);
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

LANE_INLINE narrow stopping_impulse(const row *of, const records *speeds)
{
    return difference(of->impulse, scaled(of->gain, turning(of, speeds), UNIT));
}

/* Friction resists twisting by the patch's size; rolling resistance resists twisting and rolling alike. */
LANE_INLINE void solve_turning(records *speeds, block *contacts, narrow friction, narrow load)
{
    narrow most_twist = scaled(contacts->twist_lever, friction, ARM);
    if (lane_of(&contacts->rolls, 0)) {
        narrow most_roll = friction_limit(contacts->rolling_resistance, load);
        narrow impulses[2] = {stopping_impulse(&contacts->roll[0], speeds),
                              stopping_impulse(&contacts->roll[1], speeds)};
        keep_in_cone(impulses, most_roll);
        for (int k = 0; k < 2; k++)
            set_impulse(speeds, contacts, &contacts->roll[k], impulses[k]);
        most_twist = sum(most_twist, most_roll);
    }
    narrow impulse = stopping_impulse(&contacts->twist, speeds);
    set_impulse(speeds, contacts, &contacts->twist, clamped(impulse, opposite(most_twist), most_twist));
}

LANE_INLINE void solve_friction(records *speeds, block *contacts, narrow changes[2])
{
    narrow load = note_load(contacts);
    narrow limit = friction_limit(contacts->friction, load);
    if (lane_of(&contacts->twists, 0))
        solve_turning(speeds, contacts, limit, load);

    narrow impulses[2];
    for (int k = 0; k < 2; k++) {
        const row *slide = &contacts->slide[k];
        narrow speed =
            difference(sum(along(contacts->axis[1 + k], speeds), turning(slide, speeds)), contacts->belt[k]);
        impulses[k] = difference(slide->impulse, scaled(slide->gain, speed, UNIT));
    }
    keep_in_cone(impulses, limit);
    for (int k = 0; k < 2; k++)
        changes[k] = set_impulse(speeds, contacts, &contacts->slide[k], impulses[k]);
}

/* Bodies do not move between this pass and the next solve, so both use the gaps found here. */
static void relax_contacts(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (block *contacts = (block *)job->blocks + begin; contacts < (block *)job->blocks + end; contacts++) {
        measure_gaps(contacts, job);

        /* The normal's linear change does not reach the tangents, so it can wait for theirs. */
        narrow changes[3];
        records bodies;
        load_records(&bodies, contacts->records, job->speeds);
        changes[0] = solve_points(&bodies, contacts, job->terms, false);
        solve_friction(&bodies, contacts, changes + 1);
        push_along_axes(&bodies, contacts, changes);
        store_records(&bodies, contacts->records, job->speeds);
    }
}

/* Runs after the impulses are stored, so the next tick does not warm start with a bounce. */
static void bounce_contacts(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (block *contacts = (block *)job->blocks + begin; contacts < (block *)job->blocks + end; contacts++) {
        if (!lane_of(&contacts->bounces, 0))
            continue;
        records speeds;
        load_records(&speeds, contacts->records, job->speeds);
        point_law laws[TAC_MAX_POINTS];
        for (int k = 0; k < lane_of(&contacts->points_used, 0); k++) {
            narrow hit = above(contacts->rebound[k], every(0)) & above(contacts->pressed[k], every(0));
            contacts->points[k].row.gain &= hit;
            laws[k] = (point_law){opposite(contacts->rebound[k]), every(0), every(LARGEST_IMPULSE)};
        }
        narrow added = settle_points(&speeds, contacts, laws, false);
        void *const *pairs = job->items + (contacts - (block *)job->blocks) * LANES;
        for (int lane = 0; lane < LANES && pairs[lane]; lane++) {
            int32_t *borne = &((tac_pair *)pairs[lane])->terms.borne;
            *borne = (int32_t)most(0, least((int64_t)*borne + lane_of(&added, lane), INT32_MAX));
        }
        push(&speeds, TAC_LINEAR, contacts->axis[0], contacts->axis[0], contacts->share_b, added);
        store_records(&speeds, contacts->records, job->speeds);
    }
}
