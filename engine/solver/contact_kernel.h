/* The passes of the contact solver, written once for any number of lanes. Substeps, soft contacts, the
 * relax pass and friction at the middle of the patch are Erin Catto's scheme, from Box2D and Box3D.
 *
 * A block skips work that none of its lanes needs. That work must then be without effect on a lane that
 * does not need it, or results would depend on which contacts share a block. */
#pragma once

#include "base/invariant.h"
#include "solver/contact_prepare.h"

/* Every spring asks for the fastest push by this overlap; the bound keeps the product in range. */
enum { DEEPEST_GAP = -(1 << ARM) };

enum { BIAS_RATE = 16 };

/* With the constant bound, compilers unroll it. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `k` is being declared */
#define EACH_POINT(k, used) for (int k = 0; (k) < TAC_MAX_POINTS && (k) < (used); (k)++)

/* A contact whose impulses change by less than this in a sweep needs no other. */
enum { SETTLED = (1 << SPEED) / 128, MOST_SWEEPS = 8 };

/* Gives a row its new impulse, and returns the change, whose spin is added to `total`. */
LANE_INLINE narrow set_impulse(total_push *total, const records *bodies, const block *contacts, row *of,
                               narrow impulse)
{
    narrow change = difference(impulse, of->impulse);
    of->impulse = impulse;
    add_push(total, bodies, contacts, of, change);
    return change;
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

/* The points of a patch while they are solved. The bodies take the result only at the end. */
typedef struct patch_solution {
    narrow speeds[TAC_MAX_POINTS];  /* before it, with the bias */
    narrow changes[TAC_MAX_POINTS]; /* of the impulses, so far */
} patch_solution;

/* One sweep over the points of the lanes in `unsettled`. Returns each lane's largest change after its first
 * point's. */
LANE_INLINE narrow sweep_points(patch_solution *patch, const block *contacts, const point_law laws[],
                                int used, bool soft, bool is_first, narrow unsettled)
{
    narrow largest = every(0);
    EACH_POINT (k, used) {
        const row *point = &contacts->points[k].row;
        wide from_others = product(every(0), every(0));
        EACH_POINT (other, is_first ? k : used)
            if (other != k)
                from_others = plus(from_others, product(contacts->couplings[coupling_between(k, other)],
                                                        patch->changes[other]));
        narrow speed =
            is_first && k == 0 ? patch->speeds[k] : sum(patch->speeds[k], rounded(from_others, WEIGHT));
        narrow impulse = difference(point->impulse, scaled(point->gain, speed, UNIT));
        if (soft)
            impulse = difference(impulse, scaled(laws[k].softness, impulse, UNIT));
        impulse = clamped(impulse, every(0), soft ? every(LARGEST_IMPULSE) : laws[k].ceiling);
        narrow before = is_first ? every(0) : patch->changes[k];
        narrow step = unsettled & difference(difference(impulse, point->impulse), before);
        patch->changes[k] = sum(before, step);
        if (k > 0)
            largest = larger(largest, size_of(step));
    }
    return largest;
}

/* The points of a patch are strongly coupled. One sweep is enough for a resting contact, which starts from
 * its last impulses, but would leave a box that lands flat spinning and walking off. So a lane sweeps
 * again while its impulses still change. Applies their spin, and returns the change in their total. */
LANE_INLINE narrow settle_points(records *speeds, block *contacts, const point_law laws[], int used,
                                 bool soft)
{
    patch_solution patch;
    narrow linear = sum(along(contacts->axis[0], speeds), contacts->drift);
    EACH_POINT (k, used)
        patch.speeds[k] = sum(sum(linear, laws[k].bias), turning(&contacts->points[k].row, speeds));
    narrow unsettled =
        above(sweep_points(&patch, contacts, laws, used, soft, true, every(-1)), every(SETTLED));
    for (int sweep = 1; sweep < MOST_SWEEPS && any(unsettled); sweep++)
        unsettled = above(sweep_points(&patch, contacts, laws, used, soft, false, unsettled), every(SETTLED));

    reload();
    total_push spin = no_push();
    narrow added = every(0);
    EACH_POINT (k, used) {
        row *point = &contacts->points[k].row;
        added =
            sum(added, set_impulse(&spin, speeds, contacts, point, sum(point->impulse, patch.changes[k])));
    }
    apply_push(speeds, &spin);
    return added;
}

LANE_INLINE narrow solve_points(records *speeds, block *contacts, const tac_solver_terms *terms, bool soft)
{
    point_law laws[TAC_MAX_POINTS];
    int used = contacts->points_used;
    INVARIANT(used > 0);
    EACH_POINT (k, used)
        laws[k] = law_of(contacts, &contacts->points[k], terms, soft);
    narrow added = settle_points(speeds, contacts, laws, used, soft);
    for (int k = 0; k < used && contacts->bounces; k++)
        contacts->pressed[k] |= contacts->points[k].row.impulse;
    return added;
}

LANE_INLINE void solve_block(block *contacts, const tac_lane_job *job, bool has_a)
{
    records speeds;
    load_sides(&speeds, contacts->records, job->speeds, has_a);
    narrow added = solve_points(&speeds, contacts, job->terms, true);
    reload();
    push(&speeds, TAC_LINEAR, contacts->axis[0], contacts->axis[0], contacts->share_b, added);
    store_records(&speeds, contacts->records, job->speeds);
}

static void solve_contacts(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        block *contacts = (block *)job->blocks + i;
        if (job->streams && i + 1 < end)
            prefetch(contacts + 1, offsetof(block, friction));
        if (contacts->has_a)
            solve_block(contacts, job, true);
        else
            solve_block(contacts, job, false);
    }
}

/* The direction of a pair of numbers, in Q1.30. */
LANE_INLINE void direction_of(narrow unit[2], const narrow parts[2])
{
    const narrow limit = every((1 << UNIT) - 1);
    narrow power = power_to_fill(smaller(size_of(parts[0]) | size_of(parts[1]), limit), UNIT);
    for (int k = 0; k < 2; k++)
        unit[k] = times(clamped(parts[k], opposite(limit), limit), power);
    /* A quarter of the square, which is from 1 to 8. */
    narrow square = rounded(plus(product(unit[0], unit[0]), product(unit[1], unit[1])), 32);
    narrow small = above(every(1 << 28), square);
    narrow inverse = inverse_root(choose(small, times(square, every(4)), square));
    for (int k = 0; k < 2; k++)
        unit[k] = scaled(unit[k], choose(small, inverse, inverse >> 1), UNIT - 1);
}

/* Scales a pair of impulses down to the friction limit. */
LANE_INLINE void keep_in_cone(narrow impulse[2], narrow limit)
{
    for (int k = 0; k < 2; k++)
        impulse[k] &= above(limit, every(0));

    /* Only a block that may be sliding pays for square roots. */
    narrow outside = above(size_of(impulse[1]), difference(limit, size_of(impulse[0])));
    if (!any(outside))
        return;
    narrow at_limit[2];
    direction_of(at_limit, impulse);
    narrow too_long = every(0);
    for (int k = 0; k < 2; k++) {
        at_limit[k] = scaled(at_limit[k], limit, UNIT);
        too_long |= outside & above(size_of(impulse[k]), size_of(at_limit[k]));
    }
    for (int k = 0; k < 2; k++)
        impulse[k] = choose(too_long, at_limit[k], impulse[k]);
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
    if (contacts->rolls) {
        narrow most_roll = friction_limit(contacts->rolling_resistance, load);
        narrow impulses[2] = {stopping_impulse(&contacts->roll[0], speeds),
                              stopping_impulse(&contacts->roll[1], speeds)};
        keep_in_cone(impulses, most_roll);
        total_push spin = no_push();
        for (int k = 0; k < 2; k++)
            set_impulse(&spin, speeds, contacts, &contacts->roll[k], impulses[k]);
        apply_push(speeds, &spin);
        most_twist = sum(most_twist, most_roll);
    }
    narrow impulse = stopping_impulse(&contacts->twist, speeds);
    total_push spin = no_push();
    set_impulse(&spin, speeds, contacts, &contacts->twist,
                clamped(impulse, opposite(most_twist), most_twist));
    apply_push(speeds, &spin);
}

LANE_INLINE void solve_friction(records *speeds, block *contacts, narrow changes[2])
{
    narrow load = note_load(contacts);
    narrow limit = friction_limit(contacts->friction, load);
    if (contacts->twists)
        solve_turning(speeds, contacts, limit, load);

    narrow impulses[2];
    for (int k = 0; k < 2; k++) {
        const row *slide = &contacts->slide[k];
        narrow speed =
            difference(sum(along(contacts->axis[1 + k], speeds), turning(slide, speeds)), contacts->belt[k]);
        impulses[k] = difference(slide->impulse, scaled(slide->gain, speed, UNIT));
    }
    keep_in_cone(impulses, limit);
    reload();
    total_push spin = no_push();
    for (int k = 0; k < 2; k++)
        changes[k] = set_impulse(&spin, speeds, contacts, &contacts->slide[k], impulses[k]);
    apply_push(speeds, &spin);
}

/* Bodies do not move between this pass and the next solve, so both use the gaps found here. */
LANE_INLINE void relax_block(block *contacts, const tac_lane_job *job, bool has_a)
{
    measure_gaps(contacts, job, has_a);
    reload();

    /* The normal's linear change does not reach the tangents, so it can wait for theirs. */
    narrow changes[3];
    records bodies;
    load_sides(&bodies, contacts->records, job->speeds, has_a);
    changes[0] = solve_points(&bodies, contacts, job->terms, false);
    solve_friction(&bodies, contacts, changes + 1);
    reload();
    push_along_axes(&bodies, contacts, changes);
    store_records(&bodies, contacts->records, job->speeds);
}

static void relax_contacts(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (uint32_t i = begin; i < end; i++) {
        block *contacts = (block *)job->blocks + i;
        if (job->streams && i + 1 < end)
            prefetch(contacts + 1, offsetof(block, roll));
        if (job->streams && job->is_last)
            fetch_pairs(job, i, end);
        if (contacts->has_a)
            relax_block(contacts, job, true);
        else
            relax_block(contacts, job, false);
        if (job->is_last)
            store_contacts(context, i, i + 1);
    }
}

/* Runs after the impulses are stored, so the next tick does not warm start with a bounce. */
static void bounce_contacts(void *context, uint32_t begin, uint32_t end)
{
    const tac_lane_job *job = context;
    for (block *contacts = (block *)job->blocks + begin; contacts < (block *)job->blocks + end; contacts++) {
        if (!contacts->bounces)
            continue;
        records speeds;
        load_records(&speeds, contacts->records, job->speeds);
        point_law laws[TAC_MAX_POINTS];
        int used = contacts->points_used;
        EACH_POINT (k, used) {
            narrow hit = above(contacts->rebound[k], every(0)) & above(contacts->pressed[k], every(0));
            contacts->points[k].row.gain &= hit;
            laws[k] = (point_law){opposite(contacts->rebound[k]), every(0), every(LARGEST_IMPULSE)};
        }
        narrow added = settle_points(&speeds, contacts, laws, used, false);
        for (int lane = 0; lane < LANES; lane++) {
            tac_manifold *pair =
                item_in(job, (size_t)(contacts - (block *)job->blocks) * LANES + (size_t)lane);
            if (pair)
                pair->terms.borne =
                    (int32_t)most(0, least((int64_t)pair->terms.borne + lane_of(&added, lane), INT32_MAX));
        }
        push(&speeds, TAC_LINEAR, contacts->axis[0], contacts->axis[0], contacts->share_b, added);
        store_records(&speeds, contacts->records, job->speeds);
    }
}
